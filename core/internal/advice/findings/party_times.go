package findings

import (
	"slices"

	"github.com/increlab/increlab/core/internal/analysis/selection"
)

// partyTime finds where a value takes one time out of all of a party's, such as a customer's first or last order's, and says whether that is the newest.
// The one in the table is of any age, and the newest is another whenever the party has a new row.
func partyTime(b selection.Branch, v selection.Value) (_ *selection.Group, newest bool) {
	made := selection.GroupsIn(v)
	for _, g := range b.Groups {
		var of selection.Value
		switch {
		case g.Kind == selection.Picks && v.Column == g.Order.Column:
			of, newest = g.Order, g.Descending
		case g.Kind == selection.Aggregates && (g.Function == "max" || g.Function == "min") && len(g.Args) == 1 && slices.Contains(made, g):
			of, newest = g.Args[0], g.Function == "max"
		}
		if of.Origin != selection.FromColumn {
			continue
		}
		if _, isTime := periodOf(of); isTime && ofParties(g, of) {
			return g, newest
		}
	}
	return nil, false
}

// ofParties reports whether each of the groups is one party's rows, of all time, in the table that a value is from.
func ofParties(g *selection.Group, v selection.Value) bool {
	on := &selection.Condition{Subject: v}
	keys := withoutCarried(selection.Periods(g.By), on)
	// A window that the first run has too makes each run's groups its own.
	return len(keys) > 0 && lasting(keys, on) && !slices.ContainsFunc(g.By, selection.Value.Unreadable) &&
		firstThat(selection.Leaves(g.Below.Conditions), func(c *selection.Condition) bool { return c.Lower() && c.Always }) == nil
}
