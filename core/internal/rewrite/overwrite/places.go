package overwrite

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/messages"
)

// place is a filter, and the partition column as an expression there.
type place struct {
	filter *draft.Filter
	column string
	value  selection.Value
}

// findPlaces takes each side of a UNION, and each filtered input that is joined on the partition column.
func (w *writer) findPlaces(sides []*draft.Filter) {
	for _, side := range sides {
		term := side.Output(w.by.field)
		w.places = append(w.places, place{side, term.SQL, term.Value})
	}
	w.place = w.places[0]
	for _, side := range sides {
		for _, other := range side.Others {
			term := other.Alike(w.by.field)
			readTwice := slices.ContainsFunc(sides, func(s *draft.Filter) bool {
				return slices.ContainsFunc(s.Others, func(o *draft.Filter) bool { return o != other && o.SamePlace(other) })
			})
			if term.SQL == "" || other.Scan == side.Scan || readTwice || crossesPartitions(other, term.Value) {
				w.dropped = append(w.dropped, other)
			} else {
				w.places = append(w.places, place{other, term.SQL, term.Value})
			}
		}
	}
}

// crossesPartitions reports whether rows of a joined input that differ in a value are taken together, so that a filter on it would change the rest.
func crossesPartitions(f *draft.Filter, v selection.Value) bool {
	return slices.ContainsFunc(f.Branch.Groups, func(g *selection.Group) bool {
		return slices.Contains(g.Below.Scans, f.Scan) && !slices.ContainsFunc(g.By, func(by selection.Value) bool {
			return slices.ContainsFunc(f.Equals(by), v.Same)
		})
	})
}

func (w *writer) isSpelt() bool {
	return !slices.ContainsFunc(w.places, func(at place) bool { return at.column == "" })
}

// selectsNulls reports whether today's filter asks for the rows that have nothing in the column which the partitions are made from.
func (w *writer) selectsNulls() bool {
	return slices.ContainsFunc(w.Filtered().Selection().Branches, func(b selection.Branch) bool {
		column := b.Output(w.by.field).Column
		return slices.ContainsFunc(b.Conditions, func(whole *selection.Condition) bool {
			tests := selection.Leaves([]*selection.Condition{whole})
			return !w.onFirstRun(whole) && slices.ContainsFunc(tests, func(c *selection.Condition) bool { return c.Kind == selection.IfNull && c.Tested() == column })
		})
	})
}

func (w *writer) onFirstRun(c *selection.Condition) bool {
	return c.Node != nil && strings.Contains(w.Filtered().First().SQL, w.Filtered().Selection().Text(c.Node))
}

// from is the test of a lower bound.
func from(bound string) func(place) string {
	return func(at place) string { return at.column + " >= " + bound }
}

// replacing puts one test at every place.
func (w *writer) replacing(code string, test func(place) string, reason messages.Text) draft.Candidate {
	candidate := draft.Candidate{Changes: []draft.Change{{Code: code, Reason: reason}}}
	for _, at := range w.places {
		sql := test(at)
		// No bound or list selects a NULL, so without today's test those rows would be lost.
		if w.selectsNulls() {
			sql = "(" + sql + " or " + at.column + " is null)"
		}
		candidate = candidate.With(draft.Candidate{Edits: at.filter.Replace(sql)})
	}
	return candidate.With(draft.RemoveOthers(w.dropped))
}
