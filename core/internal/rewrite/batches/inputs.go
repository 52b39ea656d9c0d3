package batches

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/advice/findings"
	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// driver is a reading of an input whose rows become the model's, and the column by which dbt must filter it.
type driver struct {
	scan   *selection.Scan
	column string
}

// drivers finds, for each side of a UNION, the input's column that the model's event time is made from.
func (r *rewriting) drivers() (all []driver, err error) {
	name := r.model().Config.EventTime.Text()
	for _, branch := range r.model().Selection().Branches {
		value := branch.Output(name)
		if err := r.followsBatches(name, value); err != nil {
			return nil, err
		}
		scan := cmp.Or(value.Column.Scan, soleOwner(branch, value.Column.Name))
		if scan == nil {
			return nil, draft.Cannot(messages.New("batches.ambiguous", "column", value.Column.Name))
		}
		if !slices.ContainsFunc(r.model().Direct(), func(input dbt.Input) bool { return scan.Input != nil && dbt.SameInput(input.Input, scan.Input.Input) }) {
			return nil, draft.Cannot(messages.New("batches.not_a_ref", "column", name))
		}
		if slices.ContainsFunc(branch.Groups, func(g *selection.Group) bool { return r.spansBatches(g, scan, value.Column) }) {
			return nil, draft.Cannot(messages.New("batches.spans_batches", "column", value.Column.Name))
		}
		all = append(all, driver{scan, value.Column.Name})
	}
	if len(all) == 0 {
		return nil, draft.Cannot(messages.New("batches.not_a_column", "column", name))
	}
	return all, nil
}

// followsBatches refuses an event time by which a row would be written to another batch than the one that reads it.
func (r *rewriting) followsBatches(name string, v selection.Value) error {
	const halfYear = 6
	now, size := r.Model.Now, r.model().Config.BatchSize
	grain, _ := moment.GrainNamed(string(size))
	switch {
	case v.Origin != selection.FromColumn || v.Column.Computed || v.Aggregated || v.Shift(now) != 0,
		v.Column.Type != typed.Unknown && !v.Column.Type.HasDate(), typed.PseudoColumn(v.Column.Name) != typed.Unknown:
		return draft.Cannot(messages.New("batches.not_a_column", "column", name))
	case v.Offset(now) != 0 || v.Offset(now.AddDate(0, halfYear, 0)) != 0:
		return draft.Cannot(messages.New("batches.other_zone", "column", name, "zone", v.Zone()))
	case v.Grain() > grain:
		return draft.Cannot(messages.New("batches.coarser", "column", name, "size", size))
	}
	return nil
}

// soleOwner is the one table of a join that can have a column which the SQL does not qualify, or nil.
func soleOwner(branch selection.Branch, column string) *selection.Scan {
	owners := slices.DeleteFunc(slices.Clone(branch.Scans), func(scan *selection.Scan) bool {
		return scan.Input == nil || !strings.EqualFold(scan.Input.EventTime, column)
	})
	if len(owners) != 1 {
		return nil
	}
	return owners[0]
}

// spansBatches reports whether a window takes together rows of an input that may be in several batches.
// Versions of one row are left to the probe, which cannot judge other groups: it takes what they go by for the input's key.
func (r *rewriting) spansBatches(g *selection.Group, scan *selection.Scan, column *selection.Column) bool {
	if !slices.Contains(g.Below.Scans, scan) || g.Kind != selection.Windows && g.Kind != selection.Picks {
		return false
	}
	if slices.ContainsFunc(g.By, func(by selection.Value) bool { return by.Column == column && r.followsBatches(column.Name, by) == nil }) {
		return false
	}
	goesBy := func(isKey func(string) bool) bool {
		return slices.ContainsFunc(g.By, func(by selection.Value) bool {
			return by.Origin == selection.FromColumn && by.Plain() && cmp.Or(by.Column.Scan, scan) == scan && isKey(by.Column.Name)
		})
	}
	byKey := len(scan.Input.Key) > 0 || goesBy(func(name string) bool { return naming.IsOwnKey(cmp.Or(scan.Input.Ref, scan.Input.Table), name) })
	for _, key := range scan.Input.Key {
		byKey = byKey && goesBy(func(name string) bool { return strings.EqualFold(name, key) })
	}
	// Versions that are sorted by the event time differ in it.
	return !byKey || g.Order.Column == column
}

// timeInputs gives each driving input its event_time. One that it has stays, as other models may go by it.
func (r *rewriting) timeInputs() error {
	drivers, err := r.drivers()
	if err != nil {
		return err
	}
	for _, d := range drivers {
		input := d.scan.Input.Input
		at := slices.IndexFunc(r.inputs, func(listed scenario.Input) bool { return dbt.SameInput(listed, input) })
		if at < 0 {
			at, r.inputs = len(r.inputs), append(r.inputs, input.Identity())
		}
		switch given := cmp.Or(input.EventTime, r.inputs[at].EventTime); {
		case given == "":
			r.inputs[at].EventTime = d.column
			r.explain("input_event_time", messages.New("batches.input_event_time", "input", input.Name(), "column", d.column))
		case !strings.EqualFold(strings.Trim(given, "`\""), d.column):
			return draft.Cannot(messages.New("batches.other_event_time", "input", input.Name(), "given", given, "column", d.column))
		}
	}
	return r.read(r.text)
}

// spareLookups opts every other reading of an input out of the batch's filter.
func (r *rewriting) spareLookups() error {
	drivers, err := r.drivers()
	if err != nil {
		return err
	}
	m := r.model()
	var edits []edit.Edit
	var refusal error
	syntax.Inspect(m.Incremental().Script(), func(n syntax.Node) bool {
		source, _ := n.(*syntax.Source)
		input := r.inputOf(source)
		if input == nil || !input.Batched() || slices.ContainsFunc(drivers, func(d driver) bool { return d.scan.Node.Range().Within(source.Range()) }) {
			return true
		}
		place := m.Incremental().Origins.Place(source.Of.Range().Start, source.Of.Range().End)
		switch end, bare := bareCall(place); {
		case bare:
			if spared := edit.Replace(place.Source, end, end, ".render()"); !slices.Contains(edits, spared) {
				edits = append(edits, spared)
				r.explain("lookup_unfiltered", messages.New("batches.lookup_unfiltered", "input", input.Name()))
			}
		case place.Source == nil || !lex.Code(place.Source.Text[place.Start:place.End]).Has("render"):
			refusal = draft.Cannot(messages.New("batches.lookup_stays", "input", input.Name()))
		}
		return true
	})
	if refusal != nil {
		return refusal
	}
	if err := r.apply(edits); err != nil {
		return err
	}
	for _, d := range drivers {
		// Unfiltered, every batch would write all of the input's rows.
		if !r.model().CutToBatch(d.scan.Input) {
			return draft.Cannot(messages.New("batches.not_a_ref", "column", d.column))
		}
	}
	return nil
}

func (r *rewriting) inputOf(source *syntax.Source) *dbt.Input {
	if source == nil {
		return nil
	}
	if path, named := source.Of.(*syntax.Path); named {
		return r.model().InputAt(path.Names())
	}
	return nil
}

// bareCall is where the call ends, in a tag of the model that holds nothing but a ref or a source.
func bareCall(place diag.Place) (end int, bare bool) {
	if place.Source == nil || place.Source.Name != "model" {
		return 0, false
	}
	code := lex.Code(place.Source.Text[place.Start:place.End])
	if !code.Calls(0, "ref") && !code.Calls(0, "source") || len(code.Bracketed(1)) != len(code)-1 {
		return 0, false
	}
	return place.Start + code[len(code)-1].End(), true
}

// bracketAliased mends an alias that would follow the one which some adapters give a filtered input.
func (r *rewriting) bracketAliased() error {
	user := &findings.User{Scenario: r.pane.Scenario, Model: r.model().Model}
	var edits []edit.Edit
	for _, found := range user.Subject(r.model(), r.pane.Outcome, true).Findings() {
		if found.Code == "microbatch_input_alias" && found.Fix != nil {
			edits = append(edits, found.Fix.Edits...)
		}
	}
	if len(edits) == 0 {
		return nil
	}
	r.explain("input_bracketed", messages.New("batches.input_bracketed"))
	return r.apply(edits)
}
