package dbt

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// mostDoubts bounds each list, as a loop can ask for any number of vars.
const mostDoubts = 100

// Missing is something that the model uses and the scenario does not supply, not yet worded.
type Missing struct {
	scenario.Missing
	Text messages.Text
	At   diag.Place
	// turn counts the queries that came before an unanswered one in its build.
	turn int
}

// Same reports whether supplying one would supply the other.
func (m Missing) Same(other Missing) bool {
	if m.Kind == scenario.MissingAnswer && other.Kind == m.Kind {
		// A batch asks again what the one before it asked.
		return m.Index == other.Index || m.turn == other.turn && m.At.Start == other.At.Start
	}
	return m.Kind == other.Kind && m.Name == other.Name && (m.Input == nil) == (other.Input == nil)
}

// Doubts is what a model's renderings have carried on past, from parsing onwards.
type Doubts struct {
	Missing []Missing
	Assumed []Assumption
	// Needed says that a placeholder was made, without which dbt's rules would have stopped a rendering.
	Needed bool
	// Config has the config values that are unknown in whole or part, with placeholders in them.
	Config scenario.Object
	// ConfigOrigins has the layer that set each of them.
	ConfigOrigins map[string]string

	told []string
	// turned are the branches that go the unlikely way, because the likely one ends in an error.
	turned []spot
}

func (d Doubts) clone() Doubts {
	d.Missing, d.Assumed, d.told, d.turned = slices.Clone(d.Missing), slices.Clone(d.Assumed), slices.Clone(d.told), slices.Clone(d.turned)
	return d
}

// sameDoubts compares what renderings read and write, which the config's doubts are not.
func sameDoubts(a, b Doubts) bool {
	return a.Needed == b.Needed && slices.Equal(a.told, b.told) && slices.Equal(a.turned, b.turned) &&
		(len(a.Assumed)+len(a.Missing)+len(b.Missing) == 0 || reflect.DeepEqual(a.Assumed, b.Assumed) && reflect.DeepEqual(a.Missing, b.Missing))
}

// assume records an assumption, unless one with the same id is there.
func (d *Doubts) assume(id string, assumption Assumption) {
	if id = assumption.Code + " " + id; len(d.told) < mostDoubts && !slices.Contains(d.told, id) {
		d.told, d.Assumed = append(d.told, id), append(d.Assumed, assumption)
	}
}

func (m *Model) lack(missing Missing) {
	d := &m.Doubts
	d.Needed = true
	if len(d.Missing) < mostDoubts && !slices.ContainsFunc(d.Missing, missing.Same) {
		missing.At = m.editable(missing.At, missing.Name)
		d.Missing = append(d.Missing, missing)
		d.assume(missing.Name, Assumption{Code: "missing_" + string(missing.Kind), Name: missing.Name, Message: missing.Text})
	}
}

// editable finds a name in the user's texts, when it was met in one that has no editor, such as a hook.
func (m *Model) editable(place diag.Place, name string) diag.Place {
	if place.Source != nil && place.Source.Name != "" {
		return place
	}
	s := m.Scenario
	for _, source := range []diag.Source{{Name: "config", Text: s.Config}, {Name: "model", Text: s.Model}, {Name: "macros", Text: s.Macros}} {
		if !strings.Contains(source.Text, name) {
			continue
		}
		for _, t := range lex.Code(source.Text) {
			// YAML doubles the quotes inside its own, which leaves the name between two empty strings.
			rest, spelled := strings.CutPrefix(source.Text[t.Start:], name)
			if spelled && (strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "''")) {
				return diag.Place{Source: &source, Start: t.Start, End: t.Start + len(name)}
			}
			if t.Kind == lex.String && t.Unquoted() == name {
				return diag.Place{Source: &source, Start: t.Start + 1, End: t.Start + 1 + len(name)}
			}
		}
	}
	return diag.Place{}
}

// missingSetting stands for a var or an environment variable.
func (c *context) missingSetting(kind scenario.MissingKind, name string, text messages.Text, place diag.Place) jinja.Value {
	c.lack(Missing{Missing: scenario.Missing{Kind: kind, Name: name}, Text: text, At: place})
	return jinja.NewUnknown(name, nil)
}

// missingMacro stands for a macro, or a package, that the scenario does not define.
func (c *context) missingMacro(name string, place diag.Place) *jinja.Unknown {
	c.Doubts.Needed = true
	return jinja.NewUnknownName(name, func(use jinja.Use) {
		missing := Missing{Missing: scenario.Missing{Kind: scenario.MissingMacro, Name: use.Name}, At: place}
		if slices.ContainsFunc(c.Doubts.Missing, missing.Same) {
			return
		}
		missing.Text = messages.New("missing.macro", "name", use.Name)
		// A package's short name, such as ga4, is near to many of dbt's without being a typo.
		if use.Name == name || len(name) > 4 {
			missing.Text = diag.Suggest(missing.Text, name, c.globalNames())
		}
		if use.Call != nil {
			missing.At, missing.Parameters = use.Place, parameters(*use.Call)
		}
		c.lack(missing)
	})
}

// parameters names a macro's parameters so that it would accept a call.
func parameters(call jinja.Args) []string {
	var names []string
	for i := range call.Positional {
		name := fmt.Sprint("arg", i+1)
		for call.Keyword(name) != nil {
			name += "_"
		}
		names = append(names, name)
	}
	for _, keyword := range call.Keywords {
		if keyword.Name != "caller" && !strings.ContainsAny(keyword.Name, "?- ") {
			names = append(names, keyword.Name)
		}
	}
	return names
}

// missingAnswer stands for the result of the query just sent. It is missing only once the model looks at it.
func (c *context) missingAnswer(place diag.Place) jinja.Value {
	missing := Missing{At: place, turn: c.earlierQueries + len(c.queries)}
	missing.Kind, missing.Index = scenario.MissingAnswer, c.build.answerPlace()
	missing.SQL, missing.Name = c.build.jobs[len(c.build.jobs)-1].SQL, fmt.Sprint("query ", missing.turn+1)
	missing.Text = messages.New("missing.answer", "number", missing.turn+1)
	return jinja.NewUnknown("result of "+missing.Name, func(jinja.Use) { c.lack(missing) })
}

// unlisted is the relation of a NeedsColumns error.
type unlisted struct{ Relation }

func (u unlisted) Error() string { return u.Path() }

// UnknownColumns is a Connection's error for a relation, other than the model's own, whose columns it cannot list.
func UnknownColumns(relation Relation) error {
	return errors.Join(diag.New(NeedsColumns, messages.New("dbt.needs_input_columns", "relation", relation.Path())), unlisted{relation})
}

// MissingColumns describes the lack of a relation's columns. It is false for one that is neither the model nor an input.
func (m *Model) MissingColumns(relation Relation) (Missing, bool) {
	missing := Missing{Missing: scenario.Missing{Kind: scenario.MissingColumns, Name: m.Name}, Text: messages.New("missing.own_columns")}
	for _, input := range m.Inputs {
		if input.Relation == relation {
			missing.Name, missing.Input = input.Name(), new(input.Identity())
			missing.Text, missing.At = messages.New("missing.columns", "name", input.Name()), m.editable(diag.Place{}, input.Ref+input.Table+input.Input.Relation)
			return missing, true
		}
	}
	return missing, relation == m.This
}

func (m Missing) aboutColumns() string { return "columns of " + m.Name }

// StarPlaceholder is what the SQL has in place of the whole list of columns that is missing.
func (m Missing) StarPlaceholder() string { return diag.Placeholder(m.aboutColumns()) }

// excuse gives an Unknown for what increlab cannot know or cannot do, and nil for an error that is dbt's.
func (c *context) excuse(err error, operation string, place diag.Place) *jinja.Unknown {
	known, _ := errors.AsType[*diag.Error](err)
	switch diag.CodeOf(err) {
	case diag.Unsupported:
		c.unreproduced(known.Message)
	case NeedsColumns:
		relation := c.This
		if other, ok := errors.AsType[unlisted](err); ok {
			relation = other.Relation
		}
		missing, listed := c.MissingColumns(relation)
		if name := relation.Path(); !listed && c.Doubts.Needed && diag.HasPlaceholder(name) {
			// What its name depends on has been told, and must be supplied first.
			break
		} else if !listed {
			missing.Name, missing.Input, missing.Text = name, &scenario.Input{Relation: name}, messages.New("missing.columns", "name", name)
		}
		missing.At = place
		c.lack(missing)
		if strings.Contains(operation, "get_columns_in_relation(") {
			columns := jinja.NewUnknown(missing.aboutColumns(), nil)
			columns.Inclusive = true
			return columns
		}
	default:
		return nil
	}
	return jinja.NewUnknown(operation, nil)
}

func (c *context) unreproduced(reason messages.Text) {
	c.Doubts.Needed = true
	c.Doubts.assume(reason.String(), Assumption{Code: "unsupported", Message: messages.New("missing.unsupported", "reason", reason)})
}

// excusedLater is excuse for a value that may never be looked at.
func (c *context) excusedLater(err error) jinja.Value {
	about := "type"
	if feature, ok := errors.AsType[unsupportedFeature](err); ok {
		about = string(feature)
	}
	return jinja.NewUnknown(about, func(jinja.Use) { c.excuse(err, about, diag.Place{}) })
}

// unsupportedFeature is the feature of an Unsupported error.
type unsupportedFeature string

func (f unsupportedFeature) Error() string { return string(f) }
