package dbt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt/configfile"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const (
	// CTEPrefix starts the name under which dbt inlines an ephemeral model.
	CTEPrefix = "__dbt__cte__"
	// mostInlined also bounds the depth of a chain.
	mostInlined = 200
	// decidingKeys are those of an upstream model's config that change how it is read.
	decidingKeys = "materialized enabled event_time database schema alias"
)

// Direct lists the refs and sources that the model names itself, those that are inlined too. Microbatch filters no others.
func (m *Model) Direct() []Input {
	if len(m.Inlined) > 0 {
		return slices.Clone(m.direct)
	}
	return slices.DeleteFunc(slices.Clone(m.Inputs), Input.IsLiteral)
}

// UpstreamTexts lists the files that inputs have.
func UpstreamTexts(inputs []scenario.Input) (texts []string) {
	for _, input := range inputs {
		if input.Model != "" {
			texts = append(texts, input.Model)
		}
	}
	return texts
}

// Batched reports whether microbatch filters the input.
func (i Input) Batched() bool { return i.EventTime != "" && !i.indirect && !i.IsLiteral() }

// listedName is the ref under which a scenario lists this version of the input.
func (i Input) listedName() string { return i.Ref + i.version }

// upstreams reads the files of a model's inputs, and of the inputs of those that are ephemeral.
type upstreams struct {
	root *Model
	// read has each input whose file has been read, and chain the ephemeral ones that are being read.
	read  map[string]Input
	chain []string
	// met is what the ephemeral models read, and count how many they are.
	met   []Input
	count int
}

// readUpstreams puts in place of each ephemeral input what that reads.
func (m *Model) readUpstreams() error {
	if m.project.written.upstreams == "" {
		return nil
	}
	u := &upstreams{root: m, read: map[string]Input{}}
	if err := u.divide(m); err != nil {
		return err
	}
	for _, input := range u.met {
		same := func(other Input) bool { return SameInput(other.Input, input.Input) && other.version == input.version }
		switch input.indirect = true; {
		case slices.ContainsFunc(m.Inputs, same), slices.ContainsFunc(m.Inlined, same):
		case input.upstream != nil:
			m.Inlined = append(m.Inlined, input)
		default:
			m.Inputs = append(m.Inputs, input)
		}
	}
	return nil
}

// divide moves the ephemeral ones among a model's inputs to Inlined.
func (u *upstreams) divide(m *Model) error {
	var stored, direct []Input
	for _, input := range m.Inputs {
		input, err := u.describe(input)
		if err != nil {
			return calledFrom(err, m.placeOfRef(input))
		}
		if direct = append(direct, input); input.upstream != nil {
			m.Inlined = append(m.Inlined, input)
		} else {
			stored = append(stored, input)
		}
	}
	m.Inputs, m.direct = stored, direct
	return nil
}

func (m *Model) placeOfRef(input Input) diag.Place {
	for _, call := range m.Consulted.References {
		if call.Source == "" && (call.Name+call.Version == input.listedName() || call.Name == NodeName(input.Input)) {
			return m.editable(call.Place, call.Name)
		}
	}
	return diag.Place{}
}

// describe adds to an input what its file says.
func (u *upstreams) describe(input Input) (Input, error) {
	name := input.listedName()
	if known, ok := u.read[name]; ok {
		return known, nil
	}
	if at := slices.Index(u.chain, name); at >= 0 {
		return input, cycle(u.chain[at:])
	}
	if len(u.chain) > 0 && name == u.root.Name && input.Relation == u.root.This {
		return input, cycle(append([]string{name}, u.chain...))
	}
	listed := u.root.stated(scenario.Input{Ref: name})
	if input.Ref == "" || !hasSQLFile(listed) {
		return input, nil
	}
	model, err := u.root.parseUpstream(listed)
	if err != nil {
		return input, err
	}
	if !model.Config.Enabled {
		return input, templateError(messages.New("dbt.upstream_disabled", "name", name))
	}
	input.Relation, input.EventTime = model.This, cmp.Or(u.root.stated(input.Input).EventTime, model.Config.EventTime.Text())
	if model.Config.Materialized == "ephemeral" {
		input.Relation, input.upstream = Relation{Identifier: CTEPrefix + model.This.Identifier}, model
		err = u.follow(name, model)
	}
	u.read[name] = input
	return input, err
}

// hasSQLFile is false for a Python model, which is always a table, and whose config is not Jinja.
func hasSQLFile(input scenario.Input) bool {
	return strip(input.Model) != "" && PythonModel(input.Model) == nil
}

// doubtUnreadFile is for a ref that only a guess has led to, after the inputs' files were read.
func (c *context) doubtUnreadFile(name string) {
	if c.executing() && hasSQLFile(c.stated(scenario.Input{Ref: name})) {
		c.unreproduced(messages.New("dbt.upstream_unread", "name", name))
	}
}

func (u *upstreams) follow(name string, ephemeral *Model) error {
	if u.count++; u.count > mostInlined {
		return diag.New(diag.LimitExceeded, messages.New("dbt.too_many_inlined", "limit", mostInlined))
	}
	for i := range ephemeral.Inputs {
		if err := ephemeral.describeInput(&ephemeral.Inputs[i]); err != nil {
			return err
		}
	}
	u.chain = append(u.chain, name)
	err := u.divide(ephemeral)
	u.chain, u.met = u.chain[:len(u.chain)-1], append(u.met, ephemeral.direct...)
	return err
}

func cycle(names []string) error {
	return templateError(messages.New("dbt.ref_cycle", "chain", strings.Join(names, " → ")+" → "+names[0]))
}

// parseUpstream is Parse for an input's file. What that lacks is the model's concern only if it may change how the input is read.
func (m *Model) parseUpstream(listed scenario.Input) (*Model, error) {
	project, err := m.project.withModel(&diag.Source{Name: listed.File(), Text: listed.Model})
	if err != nil {
		return nil, err
	}
	upstream := m.beside(project, listed)
	upstream.Scenario.Placeholders = true
	if err := upstream.configure(listed); err != nil || !upstream.mayBeReadOtherwise() {
		return upstream, err
	}
	upstream = m.beside(project, listed)
	err = m.sharingDoubts(upstream, func() error { return upstream.configure(listed) })
	return upstream, err
}

// beside starts another model of the same project and run.
func (m *Model) beside(project *Project, listed scenario.Input) *Model {
	other := *m
	other.project, other.Name, other.Scenario.Path, other.Scenario.Node = project, NodeName(listed), listed.Path, listed.Node
	other.This = Relation{Database: m.Target.Database, Schema: m.Target.Schema, Identifier: other.Name}
	other.Config, other.Consulted = &Config{coreKeys: coreLayout.unset, values: jinja.NewDict()}, new(Consulted)
	other.Inputs, other.Inlined, other.Doubts, other.hooks = nil, nil, Doubts{}, nil
	return &other
}

// sharingDoubts does work on an upstream model, and takes on what that had to guess, but for its config.
func (m *Model) sharingDoubts(upstream *Model, work func() error) error {
	upstream.Doubts = m.Doubts.clone()
	upstream.Doubts.Config, upstream.Doubts.ConfigOrigins = nil, nil
	err := work()
	config, origins := m.Doubts.Config, m.Doubts.ConfigOrigins
	m.Doubts = upstream.Doubts
	m.Doubts.Config, m.Doubts.ConfigOrigins = config, origins
	return err
}

func (m *Model) mayBeReadOtherwise() bool {
	deciding := func(member scenario.Member) bool { return hasWord(decidingKeys, member.Key) }
	return slices.ContainsFunc(m.Doubts.Config, deciding) || m.Doubts.Needed && !m.Config.Setting("materialized").IsSet ||
		diag.HasPlaceholder(m.This.Path())
}

// configure collects an upstream model's config, and names its relation: the YAML, then the input's config, then each config() call.
func (m *Model) configure(listed scenario.Input) error {
	parsing := m.newContext(nil)
	if _, err := parsing.renderModel(); err != nil {
		return err
	}
	settings, err := m.renderSettings(slices.DeleteFunc(m.file.Input(listed), func(s configfile.Setting) bool {
		return !hasWord(decidingKeys, m.configKey(s.Key))
	}))
	if err != nil {
		return err
	}
	for _, member := range listed.Config {
		settings = append(settings, setting{key: m.configKey(member.Key), value: python.FromJSON(member.Value)})
	}
	for _, s := range parsing.settings {
		s.key = m.configKey(s.key)
		settings = append(settings, s)
	}
	config, err := mergeConfig(m.settleUnknowns(settings), m.Traits.MergedKeys)
	if err != nil {
		return err
	}
	listed.Config, _ = config.Object()
	m.This, err = m.relationOf("model", listed)
	m.Config = config
	config.watchMeta(m.project.Reads.Meta)
	return err
}

// uninlined lists the ephemeral inputs that are shown as tables, since the scenario lacks their SQL.
func (m *Model) uninlined() []Assumption {
	var found []Assumption
	for _, input := range m.Inputs {
		if kind, _ := input.Config.Get("materialized"); kind == "ephemeral" && strip(input.Model) == "" {
			found = append(found, Assumption{Code: "ephemeral_input", Name: input.Ref, Message: messages.New("dbt.ephemeral_unknown", "name", input.Ref)})
		}
	}
	return found
}
