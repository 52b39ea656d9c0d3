package findings

import (
	"slices"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/messages"
)

// looksAhead reports whether a new row changes a window function's value for the earlier rows.
func looksAhead(g *selection.Group, c *cut) bool {
	switch {
	case g.Whole:
		return slices.Contains([]string{"sum", "count", "countif", "count_if", "avg"}, g.Function) || g.Function != "any_value" && takesLatest(g, c)
	case follows(g.Order, c):
		return (g.Function == "lead") != g.Descending
	}
	return g.Ranks() && isMeasure(g.Order)
}

// windowBeforeFilter judges a window that has all its rows, where the filter then leaves out some whose values have changed.
func (j grouping) windowBeforeFilter(g *selection.Group) []Finding {
	reduces := func(other *selection.Group) bool { return other.Reduces() && !slices.Contains(g.Below.Groups, other) }
	// A filter on a window's own value, such as valid_to, may well select the rows that changed.
	watches := func(c *selection.Condition) bool {
		return len(selection.GroupsIn(c.Subject)) > 0 && c.Subject.Column.Computed
	}
	if g.Tested || len(g.By) == 0 && g.Function != "lead" || slices.ContainsFunc(j.b.Groups, reduces) || slices.ContainsFunc(j.moving(j.b), watches) ||
		j.key != nil && within(j.key, g.By) || j.hookMayDelete() {
		return nil
	}
	filtered := *g
	filtered.Below = j.b
	c := j.cutOf(j.b, &filtered)
	if c == nil || c.Subject.Aggregated || !slices.Contains(g.Below.Scans, scanOf(c.Subject)) || !looksAhead(g, c) {
		return nil
	}
	// A lookback does for what is soon over, such as a session.
	lasts, back := len(g.By) > 0 && lasting(g.By, c.Condition), j.looksBack(c)
	if back && !lasts && c.period == nil {
		return nil
	}
	c.sure = c.sure && (lasts || c.period != nil || g.Function == "lead") && (!back || g.Function != "lead")
	return j.report(windowCode, g.Node, c, messages.New("group.window_stale", "call", g.Function+"()", "column", j.column(c)))
}
