package dbt

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/isotime"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/scenario"
)

// Model is a parsed model: its config is collected and its relation is named.
type Model struct {
	Scenario scenario.Scenario
	Adapter  Adapter
	Traits   *Traits
	Name     string
	Target   scenario.Target
	Now      time.Time
	Config   *Config
	This     Relation
	// Inputs are the refs and sources that parsing met, in order, with what the scenario says of each.
	// The tables that it lists by their relation come last.
	// In place of an ephemeral model are those that it reads.
	Inputs []Input
	// Inlined are the ephemeral models that it reads, itself or through others. Their relations are CTEs.
	Inlined   []Input
	Doubts    Doubts
	Consulted *Consulted

	project *Project
	file    configFile
	hooks   map[string][]hook
	// called is what config() was given while dbt parsed.
	called []setting
	// bare are the parts of a relation that the project does not quote.
	bare [3]bool
	// direct is Inputs as they were before any was inlined.
	direct []Input
	// recording is nil unless the model is being rendered.
	recording *recording
}

// Input is a ref, a source or a table named literally, and the relation that it names.
type Input struct {
	scenario.Input
	Relation Relation
	// Known are its columns: those listed, or else those of its sample rows.
	Known []scenario.Column

	// version ends the name of one version of a ref, as in "_v2". Each version is a relation of its own.
	version string
	// upstream is the model of one that is inlined, and indirect says that only such a model names it.
	upstream *Model
	indirect bool
}

// Parse is dbt's first rendering of the model, with execute false. s must have the texts that p was loaded from.
func (p *Project) Parse(s scenario.Scenario, adapter Adapter) (*Model, error) {
	m := &Model{Scenario: s, Adapter: adapter, Traits: adapter.Traits(), Name: cmp.Or(s.Name, scenario.DefaultName), project: p}
	m.Target = scenario.Target{
		Name:     cmp.Or(s.Target.Name, "dev"),
		Database: cmp.Or(s.Target.Database, m.Traits.DefaultDatabase),
		Schema:   cmp.Or(s.Target.Schema, "analytics"),
	}
	m.Now, _ = isotime.Parse(cmp.Or(s.Run.Now, scenario.DefaultNow))
	// While dbt parses, "this" does not follow alias or schema yet.
	m.This = Relation{m.Target.Database, m.Target.Schema, m.Name}
	m.Config, m.Consulted = &Config{coreKeys: coreLayout.unset, values: jinja.NewDict()}, new(Consulted)

	settings, err := m.collectSettings()
	if err != nil {
		return nil, err
	}
	if m.Config, err = mergeConfig(m.settleUnknowns(settings), m.Traits.MergedKeys); err != nil {
		return nil, err
	}
	m.Config.watchMeta(p.Reads.Meta)
	if m.This, err = m.nameRelation(m.subject()); err != nil {
		return nil, err
	}
	if err := m.parseHooks(); err != nil {
		return m, err
	}
	if err = m.applyConfigFile(); err == nil {
		err = m.readUpstreams()
	}
	m.addLiteralInputs()
	return m, err
}

func (m *Model) collectSettings() ([]setting, error) {
	if err := m.readConfigFile(); err != nil {
		return nil, err
	}
	parsing := m.newContext(nil)
	if _, err := parsing.renderModel(); err != nil {
		return nil, err
	}
	settings, err := m.yamlSettings()
	if err != nil {
		return nil, err
	}
	m.called, settings = parsing.settings, slices.Grow(settings, len(parsing.settings)+len(m.Scenario.Override))
	for _, s := range parsing.settings {
		s.key = m.configKey(s.key)
		settings = append(settings, s)
	}
	for _, member := range m.Scenario.Override {
		settings = append(settings, setting{m.configKey(member.Key), python.FromJSON(member.Value), origin{layer: "override"}})
	}
	return settings, nil
}

// FullRefresh is dbt's own should_full_refresh(): the config beats the flag.
func (m *Model) FullRefresh() bool {
	if m.Config.FullRefresh.Has() {
		return m.Config.FullRefresh.True()
	}
	return m.Scenario.Run.FullRefresh
}

// Flag reports whether a behaviour flag is on.
func (m *Model) Flag(name string) bool {
	value, _ := m.Scenario.Flags.Get(name)
	return jinja.Truth(python.FromJSON(value))
}

// Copy is the model with inputs and doubts of its own, for a run that must leave no trace.
func (m *Model) Copy() *Model {
	fresh := *m
	fresh.Inputs, fresh.Doubts = slices.Clip(m.Inputs), m.Doubts.clone()
	return &fresh
}

// isIncremental is is_incremental(), given what the warehouse holds.
func (m *Model) isIncremental(existing Kind, refreshes bool) bool {
	return existing == TableKind && m.Config.Materialized == "incremental" && !refreshes
}

// input finds a ref or a source among those met so far.
func (m *Model) input(wanted scenario.Input, version string) (Input, bool) {
	for _, inputs := range [][]Input{m.Inputs, m.Inlined} {
		if i := slices.IndexFunc(inputs, func(input Input) bool {
			return SameInput(input.Input, wanted) && input.version == version && !input.indirect
		}); i >= 0 {
			return inputs[i], true
		}
	}
	return Input{}, false
}

// SameInput reports whether two inputs name the same ref, source table or relation.
func SameInput(a, b scenario.Input) bool {
	return a.Ref == b.Ref && a.Source == b.Source && a.Table == b.Table && a.Relation == b.Relation
}

// calledFrom points an error in a text that has no editor at the place that led to it.
func calledFrom(err error, place diag.Place) error {
	if e, ok := errors.AsType[*diag.Error](err); ok && place.Source != nil {
		e.Callers = append(e.Callers, place)
		return e.At(place)
	}
	return err
}
