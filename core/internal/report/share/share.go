// Package share cuts a link down to what its SQL needs, and says what is left in it.
// It goes by what renderings read, and renders each cut scenario again to see that the SQL is the same.
package share

import (
	"reflect"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// Trim gives a valid link with only what its SQL and its view need. The notes tell of what may have been needed, and is gone.
func Trim(link scenario.Link, withoutRows bool) (_ scenario.Link, notes []messages.Text) {
	view := link.View
	if isTableAlone(view) {
		link.View.Verdicts, link.View.Proof, link.View.Tried = nil, scenario.Proof{}, false
		return scenario.Link{Scenario: scenario.Scenario{Version: scenario.Version, Adapter: link.Scenario.Adapter, Model: anyModel}, View: link.View}, nil
	}
	withoutRows = withoutRows || view.Bare && !present.RestsOnRows(view)
	trim := func(s scenario.Scenario) scenario.Scenario {
		s, more := trimScenario(s, view)
		s.Scale = scaleFor(view, s.Scale)
		if notes = append(notes, more...); withoutRows {
			s.Inputs, s.Timeline = withoutSamples(s.Inputs), slices.Clone(s.Timeline)
			for i := range s.Timeline {
				s.Timeline[i].Expect = ""
			}
		}
		return s
	}
	link.Scenario = trim(link.Scenario)
	if link.View.Diff != nil && link.View.Diff.Pinned != nil {
		diff := *link.View.Diff
		diff.Pinned = new(trim(*diff.Pinned))
		link.View.Diff = &diff
	}
	if withoutRows {
		link.View.Verdicts, link.View.Rows = nil, false
		link.View.Tried = view.Tried && view.Show == "choose" // A ranking makes up its own rows.
	}
	return link, notes
}

// warehousesShown are those to which a view takes the model.
func warehousesShown(view scenario.View) []warehouse.Warehouse {
	return slices.DeleteFunc(slices.Clone(warehouse.All()), func(w warehouse.Warehouse) bool {
		if name := w.Traits().Name; view.Diff != nil {
			return view.Diff.Left.Warehouse != name && view.Diff.Right.Warehouse != name
		}
		return view.Show != "across"
	})
}

func trimScenario(s scenario.Scenario, view scenario.View) (scenario.Scenario, []messages.Text) {
	others := warehousesShown(view)
	s, notes := maskSecrets(s)
	// A rendering can only save a part from the cut, so none is made if nothing would go anyway. YAML is cut by the inputs that are met.
	if s.Config == "" && reflect.DeepEqual(newCut(s, &panes.Renderings{Reads: dbt.NewReads()}, false, reach{true, true}).result, s) {
		return s, notes
	}
	whole := panes.RenderAll(s, others)
	// On rows, a query gets its real result, which may lead where the supplied one does not. A search makes up its own rows.
	onRows := present.RestsOnRows(view) || slices.ContainsFunc(s.Inputs, func(input scenario.Input) bool { return input.CSV != "" })
	partial := whole.Partial || len(s.Answers) > 0 && onRows
	// So may a run's own vars.
	partial = partial || len(runVars(s)) > 0
	// Less YAML can mean another guess at the model's folder, and a macro can be called by a name that is computed.
	for _, reach := range []reach{{true, true}, {true, false}, {false, true}, {}} {
		c := newCut(s, whole, partial, reach)
		if reflect.DeepEqual(c.result, s) {
			return s, notes
		}
		if again := panes.RenderAll(c.result, others); again.Same(whole) {
			// What was read only for the sake of something that is gone, such as a meta's env_var, goes too.
			return newCut(c.result, again, partial, reach).result, append(notes, c.notes()...)
		}
	}
	whole.Partial = true
	c := newCut(s, whole, true, reach{})
	return c.result, append(notes, c.notes()...)
}

// withoutSamples keeps the columns that the rows stood for, as the SQL is made of them.
func withoutSamples(inputs []scenario.Input) []scenario.Input {
	inputs = slices.Clone(inputs)
	for i, input := range inputs {
		if len(input.Columns) == 0 && input.CSV != "" {
			table, _ := samples.Read(input) // Rows that cannot be read gave the SQL no columns either.
			inputs[i].Columns = table.Columns
		}
		inputs[i].CSV = ""
	}
	return inputs
}

// maskSecrets hides a secret's value where a var or another environment variable repeats it, as dbt does in its logs.
func maskSecrets(s scenario.Scenario) (scenario.Scenario, []messages.Text) {
	// A shorter value, such as "1" or "true", is there by chance.
	const shortestSecret = 6
	var pairs []string
	var plain scenario.Object
	for _, member := range s.Env {
		if !strings.HasPrefix(member.Key, dbt.SecretPrefix) {
			plain = append(plain, member)
		} else if text, _ := member.Value.(string); len(text) >= shortestSecret {
			pairs = append(pairs, text, mask)
		}
	}
	if len(plain) < len(s.Env) {
		s.Env = plain
	}
	if len(pairs) == 0 {
		return s, nil
	}
	before, hide := s, strings.NewReplacer(pairs...).Replace
	s.Env, _ = mapStrings(s.Env, hide).(scenario.Object)
	s.Vars, _ = mapStrings(s.Vars, hide).(scenario.Object)
	s.Timeline = slices.Clone(s.Timeline)
	for i, run := range s.Timeline {
		s.Timeline[i].Vars, _ = mapStrings(run.Vars, hide).(scenario.Object)
		s.Timeline[i].Expect = hide(run.Expect)
	}
	// An answer's query is rendered, so it repeats the values that went into it.
	s.Answers = slices.Clone(s.Answers)
	for i := range s.Answers {
		s.Answers[i].SQL = hide(s.Answers[i].SQL)
	}
	if reflect.DeepEqual(before, s) {
		return s, nil
	}
	return s, []messages.Text{messages.New("holds.masked", "mask", mask)}
}

const mask = "*****"

func mapStrings(value any, change func(string) string) any {
	switch value := value.(type) {
	case string:
		return change(value)
	case []any:
		value = slices.Clone(value)
		for i := range value {
			value[i] = mapStrings(value[i], change)
		}
		return value
	case scenario.Object:
		value = slices.Clone(value)
		for i := range value {
			value[i].Value = mapStrings(value[i].Value, change)
		}
		return value
	}
	return value
}
