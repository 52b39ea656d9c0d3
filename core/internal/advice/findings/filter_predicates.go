package findings

import (
	"slices"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

func predicateHidesRows(f *filter, b selection.Branch) []Finding {
	if !f.does(strategy.Merges, strategy.DeletesByKey) || !f.Behaviour.ReadsPredicates {
		return nil
	}
	predicates := selection.ReadPredicates(f.Model.Model)
	hiding := slices.DeleteFunc(selection.Leaves(predicates.Conditions), func(c *selection.Condition) bool {
		return !c.ReadsRow() || f.keyStaysWithin(b, predicates, c)
	})
	if predicates.Key == "" || len(hiding) == 0 {
		return nil
	}
	const code = "predicate_hides_rows"
	if c := firstThat(hiding, func(c *selection.Condition) bool {
		return f.selectsHidden(b, predicates, c) || f.hidesTouchedDay(b, predicates, c) || f.hidesTouchedParty(b, predicates, c)
	}); c != nil && !f.hookMayDelete() {
		return []Finding{warning(code, f.keyPlace(predicates.Key), messages.New("overlap.predicate_narrower", "column", c.Subject.Column.Name))}
	}
	if c := firstThat(hiding, func(c *selection.Condition) bool { return f.hidesQuietParty(b, predicates, c) }); c != nil && !f.hookMayDelete() {
		return []Finding{warning(code, f.keyPlace(predicates.Key), messages.New("overlap.predicate_on_group_time", "column", c.Subject.Column.Name))}
	}
	found := note(code, f.keyPlace(predicates.Key), messages.New("filter.predicate_hides"))
	if slices.ContainsFunc(hiding, func(c *selection.Condition) bool { return f.hidesChanges(predicates, c) }) {
		found = f.ifChanged(found)
	}
	return []Finding{found}
}

// selectsHidden reports whether every run selects rows that an earlier one loaded, and that a predicate keeps from being matched.
func (f *filter) selectsHidden(b selection.Branch, predicates selection.Predicates, c *selection.Condition) bool {
	if !c.Lower() || f.Model.Config.IsMicrobatch() || f.KeepsOwnRows() || b.Find(selection.AntiJoin) != nil || slices.ContainsFunc(selection.Leaves(b.Conditions), mayLimit) {
		return false
	}
	value, moving := b.Output(c.Subject.Column.Name), f.moving(b)
	if value.Origin != selection.FromColumn || value.Aggregated {
		return false
	}
	filtered := value.Column
	if len(moving) > 0 && marksArrival(moving[0].Subject) && !afterWatermark(moving[0]) {
		// What was loaded or changed on some day is at least that old.
		filtered = moving[0].Subject.Column
	}
	// With no filter, there may be no row as old as a fixed date. A date from outside may be any.
	if len(moving) == 0 && (!f.unfiltered(b) || c.Bound.Origin != selection.FromClock || f.givenRange(b) != nil) ||
		slices.ContainsFunc(moving, func(m *selection.Condition) bool {
			return m.Subject.Column != filtered || f.rendered(m.Bound) && !f.onClock(m.Bound) || hasUnknownWatermark(b, m)
		}) {
		return false
	}
	if len(moving) > 0 && !b.Window(filtered, selection.Run{Now: f.Now, Newest: f.Now}).Bounded() && !f.escapes(b, moving[0]) {
		return false
	}
	runs := f.runs(append(moving, c))
	if slices.ContainsFunc(moving, afterWatermark) {
		// On any schedule, the first run of a day finds a newest row from the day before.
		midnight := moment.ByDay.Floor(runs[0].Now)
		runs = []selection.Run{{Now: midnight.Add(time.Minute), Newest: midnight.Add(-time.Minute)}}
	}
	return !slices.ContainsFunc(runs, func(run selection.Run) bool {
		return predicates.Window(c.Subject.Column, run).Through(value).Covers(selectedAgain(b, filtered, run))
	})
}

// hidesTouchedParty reports whether a predicate on the clock stands beside a filter that takes all the rows of, say, each customer with a new one.
func (f *filter) hidesTouchedParty(b selection.Branch, predicates selection.Predicates, c *selection.Condition) bool {
	touched := f.onlyTouched(b)
	return touched != nil && naming.IsForeignKey(tableName(touched.Subject.Column.Scan), touched.Subject.Column.Name) &&
		c.Lower() && c.Bound.Origin == selection.FromClock &&
		b.Output(c.Subject.Column.Name).Origin == selection.FromColumn && predicates.Window(c.Subject.Column, selection.Run{Now: f.Now}).Bounded()
}

// hidesQuietParty reports whether a predicate is on, say, the time of a customer's last order, which is old in the table when the customer comes back.
func (f *filter) hidesQuietParty(b selection.Branch, predicates selection.Predicates, c *selection.Condition) bool {
	if !c.Lower() || c.Bound.Origin != selection.FromClock || f.inKey(c.Subject.Column.Name) || b.Find(selection.AntiJoin) != nil {
		return false
	}
	value := b.Output(c.Subject.Column.Name)
	g, newest := partyTime(b, value)
	// A first time stays as it is, so a filter on it can keep to what the predicate allows.
	return g != nil && (newest || !f.bounded(b, value)) && predicates.Window(c.Subject.Column, selection.Run{Now: f.Now}).Bounded()
}

// hidesTouchedDay reports whether a predicate hides yesterday from a filter that takes whole each day with a new row.
func (f *filter) hidesTouchedDay(b selection.Branch, predicates selection.Predicates, c *selection.Condition) bool {
	touched := f.onlyTouched(b)
	if touched == nil || !c.Lower() || b.Output(c.Subject.Column.Name).Column != touched.Subject.Column || naming.IsKey(touched.Subject.Column.Name) {
		return false
	}
	return len(predicates.Window(c.Subject.Column, selection.Run{Now: f.Now}).Before(moment.ByDay.Floor(f.Now))) == 0
}

// selectedAgain is the values of a column that a run selects and an earlier run has loaded.
func selectedAgain(b selection.Branch, column *selection.Column, run selection.Run) selection.Window {
	// Such a column has no values between two midnights.
	holdsDays := column.Type == typed.Unknown && naming.Kind(column.Name) == typed.Date
	if holdsDays {
		run.Newest = moment.ByDay.Floor(run.Newest)
	}
	selected := b.Window(column, run).Before(run.Now)
	switch {
	case len(selected) == 0:
		return nil
	case slices.ContainsFunc(b.Moving(), afterWatermark):
		selected = selected.Before(run.Newest.Add(moment.Tick))
	default:
		// The newest day of a window is selected for the first time.
		selected = selected.Before(selected[len(selected)-1].To.AddDate(0, 0, -1))
	}
	if holdsDays && len(selected) > 0 {
		return selected.Intersect(selection.Window{{From: moment.Step{Grain: moment.ByDay}.Undo(selected[0].From), To: run.Now}})
	}
	return selected
}

// hidesChanges reports whether a predicate is a bound that leaves out rows which are young enough to change.
func (f *filter) hidesChanges(predicates selection.Predicates, c *selection.Condition) bool {
	if !c.Lower() {
		return false
	}
	allowed := predicates.Window(c.Subject.Column, selection.Run{Now: f.Now, Newest: f.Now})
	return allowed.Bounded() && (f.lateness() == 0 || !allowed.Covers(selection.Window{{From: f.Now.Add(-f.lateness()), To: f.Now}}))
}

// keyStaysWithin reports whether a predicate is on a part of the key, and allows every value of it that a run selects.
func (f *filter) keyStaysWithin(b selection.Branch, predicates selection.Predicates, c *selection.Condition) bool {
	if c.Kind != selection.Compares || !f.inKey(c.Subject.Column.Name) {
		return false
	}
	value := b.Output(c.Subject.Column.Name)
	if value.Origin != selection.FromColumn || slices.ContainsFunc(b.Moving(), afterWatermark) {
		return false
	}
	return !slices.ContainsFunc(f.runs(append(b.Moving(), c)), func(run selection.Run) bool {
		selected, allowed := b.Window(value.Column, run), predicates.Window(c.Subject.Column, run).Through(value)
		return !allowed.Covers(selected.Before(run.Now))
	})
}

func (f *filter) inKey(column string) bool {
	return slices.ContainsFunc(f.Model.Config.UniqueKey.Texts(), func(name string) bool { return strings.EqualFold(name, column) })
}

// matchingMismatch is a static list's mistake, where it is the predicates that say what is deleted.
func matchingMismatch(f *filter, b selection.Branch) []Finding {
	if !f.does(strategy.ReplacesMatching) || f.Model.Config.IsMicrobatch() || len(f.Branches) > 1 || f.KeepsOwnRows() || b.Find(selection.Opaque) != nil {
		return nil
	}
	predicates := selection.ReadPredicates(f.Model.Model)
	if wider, _ := f.deletesBeyond(b, predicates); !wider {
		return nil
	}
	return []Finding{warning(listMismatch, f.keyPlace(predicates.Key), messages.New("filter.predicate_wider"))}
}

// deletesBeyond reports whether the tests that say what is deleted reach further back than the branch selects, and whether that can be told.
func (f *filter) deletesBeyond(b selection.Branch, tests selection.Predicates) (wider, known bool) {
	c := firstThat(selection.Leaves(tests.Conditions), (*selection.Condition).Lower)
	if c == nil || tests.Find(selection.Opaque) != nil {
		return false, false
	}
	value := b.Output(c.Subject.Column.Name)
	if value.Origin != selection.FromColumn || value.Aggregated {
		return false, false
	}
	run := selection.Run{Now: f.Now, Newest: f.Now}
	deleted := tests.Window(c.Subject.Column, run).Through(value).Before(f.Now)
	return !b.Window(value.Column, run).Covers(deleted), f.bounded(b, value)
}
