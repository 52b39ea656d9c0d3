package share

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/codes"
	"github.com/increlab/increlab/core/internal/dbt/configfile"
	"github.com/increlab/increlab/core/internal/dbt/vocabulary"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/internal/template/pyyaml"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// reach says whether a cut also takes out what the YAML says of other models, and the macros that nothing calls.
type reach struct{ otherModels, macros bool }

// cut is one scenario, less what its renderings did not read.
type cut struct {
	*panes.Renderings
	result scenario.Scenario
	// byName keeps what the Jinja names as well as what it read.
	byName bool
	named  names
	// dropped are the paths of the settings that are gone, and droppedYAML says that all of the YAML is.
	dropped     []string
	droppedYAML bool
}

func newCut(s scenario.Scenario, rendered *panes.Renderings, byName bool, reach reach) *cut {
	c := &cut{Renderings: rendered, result: s, byName: byName, named: names{}}
	file, document := readYAML(s)
	excerpt := configfile.Excerpt{Meta: func(scenario.Object) scenario.Object { return nil }}
	c.result.Inputs = c.inputs(s)
	c.result.Functions = slices.Clone(s.Functions)
	excerpt.Documented = strings.Contains(s.Model+s.Macros, "model.columns") || strings.Contains(s.Model+s.Macros, "model.description")
	var fileVars scenario.Object
	if file != nil {
		fileVars, excerpt.Inputs = file.EffectiveVars(), slices.Concat(rendered.Inputs, c.result.Inputs)
		if selection, err := file.Model(cmp.Or(s.Name, scenario.DefaultName), s.Path, excerpt.Inputs); err == nil && reach.otherModels {
			excerpt.Selection = &selection
		}
		c.named.add(file.Take(excerpt))
	}
	c.named.add([]any{s.Model, s.Override})
	for _, input := range c.result.Inputs {
		c.named.add([]any{input.Database, input.Schema, input.Identifier, input.Location, input.Model})
	}
	if macros := c.follow(s.Macros, slices.Concat(s.Vars, fileVars, runVars(s))); reach.macros {
		c.result.Macros = macros
	}
	c.result.Vars, c.result.Env = c.object(s.Vars, c.Reads.Vars, ""), c.object(s.Env, c.Reads.Env, "")
	c.result.Timeline = slices.Clone(s.Timeline)
	for i, run := range s.Timeline {
		c.result.Timeline[i].Vars = c.object(run.Vars, c.Reads.Vars, "")
	}
	c.result.Answers = c.answers(s.Answers)
	c.result.Override = c.withMeta(s.Override, c.Reads.Meta)
	for i, input := range c.result.Inputs {
		c.result.Inputs[i].Config = c.withMeta(input.Config, c.Reads.InputMeta)
	}
	for i, function := range s.Functions {
		c.result.Functions[i].Config = c.withMeta(function.Config, c.Reads.InputMeta)
	}
	if file == nil {
		c.dropUnreadableYAML()
		return c
	}
	fileVars = slices.DeleteFunc(fileVars, func(m scenario.Member) bool { _, beaten := s.Vars.Get(m.Key); return beaten })
	excerpt.Vars = c.object(fileVars, c.Reads.Vars, "")
	excerpt.Meta = func(meta scenario.Object) scenario.Object { return c.object(meta, c.Reads.Meta, "meta.") }
	if kept := file.Take(excerpt); !reflect.DeepEqual(kept, python.ToJSON(document.Value)) && !reflect.DeepEqual(kept, python.ToDatedJSON(document.Value)) {
		c.result.Config = codes.YAMLIgnoring(pyyaml.Spell(kept), codes.IgnoredInYAML(s.Config))
	}
	return c
}

// runVars are those of every run of the timeline.
func runVars(s scenario.Scenario) (all scenario.Object) {
	for _, run := range s.Timeline {
		all = append(all, run.Vars...)
	}
	return all
}

// readYAML gives no file for a text that is the model's error.
func readYAML(s scenario.Scenario) (*configfile.File, pyyaml.Document) {
	source := &diag.Source{Name: "config", Text: s.Config}
	document, err := pyyaml.LoadFragment(source)
	if err != nil {
		return nil, document
	}
	var ownKeys vocabulary.Keys
	if w, err := warehouse.Find(s.Adapter); err == nil {
		ownKeys = warehouse.ConfigKeys(w)
	}
	file, err := configfile.Read(source, document, ownKeys)
	if err != nil {
		return nil, document
	}
	return file, document
}

var settingsKey = lazy.Regexp(`\b(vars|meta)["']?\s*:`)

// dropUnreadableYAML keeps a text that has a mistake, for the reader to see, unless it may hold settings.
func (c *cut) dropUnreadableYAML() {
	if c.droppedYAML = settingsKey().MatchString(c.result.Config); c.droppedYAML {
		c.result.Config = ""
	}
}

var versionSuffix = lazy.Regexp(`_v\d\w*$`)

// inputs keeps those that were met, and their versions.
func (c *cut) inputs(s scenario.Scenario) []scenario.Input {
	var mentioned names
	if c.byName {
		mentioned = names{}
		mentioned.add([]any{s.Model, s.Macros, s.Config, s.Vars, s.Override})
		mentioned.addUpstreams(s.Inputs)
	}
	sql := s.Model + s.Macros + strings.Join(dbt.UpstreamTexts(s.Inputs), "\n")
	kept := slices.DeleteFunc(slices.Clone(s.Inputs), func(input scenario.Input) bool {
		unversioned := input
		unversioned.Ref = versionSuffix().ReplaceAllString(input.Ref, "")
		if path := dbt.RelationPath(input.Relation); c.byName && input.Relation != "" && strings.Contains(sql, path[len(path)-1]) {
			return false
		}
		return !mentioned[unversioned.Ref+input.Table] && !mentioned[dbt.NodeName(input)] && !slices.ContainsFunc(c.Inputs, func(met scenario.Input) bool {
			return dbt.SameInput(met, input) || dbt.SameInput(met, unversioned)
		})
	})
	if len(kept) == 0 && len(s.Inputs) > 0 {
		return nil
	}
	return kept
}

// answers leaves out the results of queries that nothing sends. One that goes by position holds the place of the next.
func (c *cut) answers(all []scenario.Answer) []scenario.Answer {
	kept := all[:0:0]
	for at, answer := range all {
		if c.Partial || c.Asked[at] || answer.SQL == "" {
			kept = append(kept, answer)
		}
	}
	return kept
}

func (c *cut) withMeta(config scenario.Object, reads *jinja.Reads) scenario.Object {
	value, _ := config.Get("meta")
	meta, isMapping := value.(scenario.Object)
	if !isMapping || len(meta) == 0 {
		return config
	}
	return config.With("meta", append(scenario.Object{}, c.object(meta, reads, "meta.")...))
}

// object keeps the members that were read. One whose key alone was read is null.
func (c *cut) object(object scenario.Object, reads *jinja.Reads, path string) scenario.Object {
	kept := object[:0:0]
	for _, member := range object {
		switch read := reads.Key(member.Key); {
		case read.Taken || reads.Whole || c.byName && c.named[member.Key]:
			kept = append(kept, scenario.Member{Key: member.Key, Value: c.value(member.Value, read, path+member.Key+".")})
			continue
		case read.Named || reads.Listed:
			kept = append(kept, scenario.Member{Key: member.Key})
		}
		if member.Value != nil {
			c.dropped = append(c.dropped, path+member.Key)
		}
	}
	if len(kept) == 0 && len(object) > 0 && reads.Tested {
		return scenario.Object{{Key: object[0].Key}}
	}
	return kept
}

func (c *cut) value(value any, reads *jinja.Reads, path string) any {
	switch value := value.(type) {
	case []any:
		items := slices.Clone(value)
		for i, item := range items {
			items[i] = c.value(item, reads, path)
		}
		return items
	case scenario.Object:
		if (reads.Watched || c.byName) && !python.IsDate(value) {
			return c.object(value, reads, path)
		}
	}
	return value
}

func (c *cut) notes() (notes []messages.Text) {
	if c.droppedYAML {
		notes = append(notes, messages.New("holds.yaml_left_out"))
	}
	if c.byName && len(c.dropped) > 0 {
		notes = append(notes, messages.New("holds.partial", "names", list(c.dropped)))
	}
	return notes
}
