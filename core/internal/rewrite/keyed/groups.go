package keyed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/rewrite/spell"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/scenario"
)

// groupsAfter lists the groups that a filter could cut.
func groupsAfter(f *draft.Filter) (groups []*selection.Group) {
	for _, g := range f.Branch.Groups {
		after := slices.Contains(g.Below.Scans, f.Scan) && (len(f.Conditions) == 0 || slices.Contains(g.Below.Conditions, f.Conditions[0]))
		if after && !dropsCopies(f, g) {
			groups = append(groups, g)
		}
	}
	return groups
}

// dropsCopies reports whether a group only keeps the newest of a key's rows, or one of some equal rows. It needs no older row for that.
func dropsCopies(f *draft.Filter, g *selection.Group) bool {
	if len(f.Key) == 0 || slices.ContainsFunc(f.Key, func(t draft.Term) bool { return !slices.ContainsFunc(g.By, t.Value.Same) }) {
		return false
	}
	if g.Kind == selection.Picks {
		return g.Descending && (g.Order.Same(f.LoadTime.Value) || f.LoadTime.SQL == "" && g.Order.Same(f.EventTime.Value))
	}
	return isDistinct(g)
}

func isDistinct(g *selection.Group) bool {
	n, ok := g.Node.(*syntax.Select)
	return ok && n.Distinct && g.Kind == selection.Collapses && len(n.GroupBy) == 0 && !n.GroupByAll
}

// groupedBy is a value in which the rows of every group agree, for choice a period. Any test of it takes whole groups.
func (w *writer) groupedBy() (best draft.Term) {
	for _, g := range w.groups {
		for _, v := range g.By {
			t := w.filter.Spell(v)
			common := !slices.ContainsFunc(w.groups, func(other *selection.Group) bool { return !slices.ContainsFunc(other.By, v.Same) })
			if !common || t.SQL == "" || !w.ofDriver(v) {
				continue
			}
			if w.isEventTime(v) {
				return t
			}
			if best.SQL == "" {
				best = t
			}
		}
	}
	return best
}

func (w *writer) ofDriver(v selection.Value) bool {
	parts := selection.Ingredients(v)
	return len(parts) > 0 && !slices.ContainsFunc(parts, func(part selection.Value) bool {
		return part.Column.Scan != nil && part.Column.Scan != w.filter.Scan
	})
}

// isEventTime reports whether a value is the input's event time, or a period of it.
func (w *writer) isEventTime(v selection.Value) bool {
	return v.Origin == selection.FromColumn && !v.Aggregated && w.ofDriver(v) && strings.EqualFold(v.Column.Name, w.filter.Input.EventTime)
}

// storedTime is a column of the result that is made from the event time, for choice the partition's.
func (w *writer) storedTime() draft.Term {
	f := w.filter
	terms := []draft.Term{f.Output(w.Model.Selection().Partition.Field), f.EventTime}
	if w.To.Behaviour().Effect == strategy.Appends {
		// An append needs the finest time that there is.
		slices.Reverse(terms)
	}
	for _, v := range f.Branch.Outputs() {
		terms = append(terms, f.Spell(v))
	}
	for _, t := range terms {
		if t.SQL != "" && t.Stored != "" && w.isEventTime(t.Value) {
			return t
		}
	}
	return draft.Term{Stored: w.greatestOf(f.EventTime), Value: f.EventTime.Value, Type: f.EventTime.Type}
}

// windowTime is a time of which any range has whole groups.
func (w *writer) windowTime() draft.Term {
	if len(w.groups) == 0 {
		return w.storedTime()
	}
	if by := w.groupedBy(); by.SQL != "" && w.isEventTime(by.Value) {
		return by
	}
	return draft.Term{}
}

// kindOf goes by the input's declared type for a column as it is, since the warehouses name their times differently.
func (w *writer) kindOf(t draft.Term) spell.Kind {
	if column := t.Value.Column; column != nil && (t.Value.Plain() || t.Type == spell.Unknown) {
		for _, known := range w.filter.Input.Columns {
			if strings.EqualFold(known.Name, column.Name) && known.Type != "" {
				return w.dialect.KindOf(known.Type)
			}
		}
		return cmp.Or(t.Type, analysis.TimeKind(scenario.Column{Name: column.Name}))
	}
	return t.Type
}

func (w *writer) isPeriod(t draft.Term) bool {
	return w.kindOf(t) == spell.Date || t.Value.Grain() > moment.Exact
}
