package findings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

// batched lists the tables of a branch that dbt cuts to the batch.
func (f *filter) batched(b selection.Branch) []*selection.Scan {
	return slices.DeleteFunc(slices.Clone(b.Scans), func(scan *selection.Scan) bool { return !f.Model.CutToBatch(scan.Input) })
}

func eventTimeOf(scan *selection.Scan) string {
	return strings.ToLower(strings.Trim(scan.Input.EventTime, "`\""))
}

// cuts reports whether a value is made from the column by which a table is cut to the batch.
func cuts(scan *selection.Scan, v selection.Value) bool {
	return v.Origin == selection.FromColumn && cmp.Or(v.Column.Scan, scan) == scan && slices.ContainsFunc(columnNames(v), func(name string) bool {
		return strings.EqualFold(name, eventTimeOf(scan))
	})
}

func microbatchEventTimeDiffers(f *filter, b selection.Branch) []Finding {
	const code = "microbatch_event_time_differs"
	field, scans := f.Partition.Field, f.batched(b)
	if f.does(strategy.ReplacesWindow) {
		field = f.Model.Config.EventTime.Text()
	}
	// What an ephemeral model calls its event time is not what its own inputs do.
	if len(scans) == 0 || field == "" || !f.does(strategy.ReplacesPartitions, strategy.ReplacesWindow) || f.KeepsOwnRows() ||
		f.Unknown(f.Model.Partitioning().Key, "event_time") || slices.ContainsFunc(f.Model.Inlined, dbt.Input.Batched) {
		return nil
	}
	value := b.Output(field)
	if value.Origin != selection.FromColumn || value.Aggregated || value.Column.Computed || !naming.IsTime(field) && !value.Type().HasDate() && !f.does(strategy.ReplacesWindow) {
		return nil
	}
	scan := scans[0]
	for _, other := range scans {
		if slices.ContainsFunc(b.Alike(value), func(v selection.Value) bool { return cuts(other, v) }) {
			return nil
		}
		if other == value.Column.Scan {
			scan = other
		}
	}
	read, written := eventTimeOf(scan), value.Column.Name
	if naming.SameEvent(read, written) || strings.ContainsAny(read, "( :") {
		return nil
	}
	place := f.place(value.Node)
	if mayCoincide(read, written) || len(f.moving(b)) > 0 {
		return []Finding{note(code, place, messages.New("overlap.event_time_may_differ", "read", read, "written", written))}
	}
	return []Finding{warning(code, place, messages.New("overlap.event_time_differs", "read", read, "written", written))}
}

// mayCoincide reports whether one of two columns may be just the day of the other, as dt may be of ordered_at.
func mayCoincide(a, b string) bool {
	if naming.IsLoadTime(a) != naming.IsLoadTime(b) {
		return false
	}
	vagueA, vagueB := naming.Event(a) == "", naming.Event(b) == ""
	return vagueA && vagueB || naming.IsLoadTime(a) || (vagueA || vagueB) && naming.Kind(a) != naming.Kind(b) || naming.Period(a)+naming.Period(b) != ""
}

func microbatchLookupFiltered(f *filter, b selection.Branch) (found []Finding) {
	scans := f.batched(b)
	if len(scans) == 0 || len(b.Scans) < 2 || f.does(strategy.Unknown) {
		return nil
	}
	// The rows are those of the table that gives the model its event time.
	value := b.Output(f.Model.Config.EventTime.Text())
	main := scans[max(0, slices.IndexFunc(scans, func(scan *selection.Scan) bool { return cuts(scan, value) }))]
	pairs := selection.Equalities(slices.Concat(b.Conditions, b.Side))
	for _, scan := range scans {
		joinedOnTime := slices.ContainsFunc(pairs, func(pair [2]selection.Value) bool { return cuts(scan, pair[0]) })
		if scan.Input != main.Input && !joinedOnTime {
			message := messages.New("overlap.lookup_filtered", "name", scan.Input.Ref+scan.Input.Table, "column", scan.Input.EventTime)
			found = append(found, note("microbatch_lookup_filtered", f.place(scan.Node), message).fixedBy(f.renderFix(scan)))
		}
	}
	return found
}

// renderFix opts an input out of the batch's filter, where a tag holds nothing but its ref or source.
func (f *filter) renderFix(scan *selection.Scan) *Fix {
	place := editable(f.place(scan.Node))
	text := textAt(place)
	call := strings.Trim(text, "{}- \t\r\n")
	if !strings.HasPrefix(call, "ref(") && !strings.HasPrefix(call, "source(") || strings.IndexByte(call, ')') != len(call)-1 {
		return nil
	}
	return newFix(messages.New("overlap.fix_render"), []edit.Edit{insertion(place.Source, place.Start+strings.IndexByte(text, ')')+1, ".render()")})
}
