package overwrite

import (
	"math"
	"slices"
	"time"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/moment"
)

// reach is what today's filter selects.
type reach struct {
	// whole says that it takes a partition whole or not at all, and touched that it picks partitions by their recent rows.
	whole, touched bool
	// marked says that it goes by what the table holds, and so catches up after a pause. markedByField says that it takes that from the partition column.
	marked, markedByField bool
	// other says that it tests more than the partition column, and so may select rows of any age.
	other bool
	// runs has where it starts, at many times of a month.
	runs []start
}

// start is the oldest value that a run selects, and the present one.
type start struct{ oldest, present time.Time }

func reachOf(selected *selection.Selection, by partitions) reach {
	r := reach{whole: len(selected.Branches) > 0}
	for _, b := range selected.Branches {
		value, limited := b.Output(by.field), false
		if value.OfRun() {
			// Each run writes a snapshot of its own.
			continue
		}
		for _, c := range selection.Leaves(b.Conditions) {
			limited = r.read(b, c, value, by) || limited
		}
		r.whole = r.whole && limited
	}
	for _, b := range selected.Branches {
		var seen []*selection.Column
		for _, c := range b.Moving() {
			if c.Lower() && c.Bound.Origin != selection.FromLiteral && !slices.Contains(seen, c.Subject.Column) {
				seen = append(seen, c.Subject.Column)
				r.measure(b, c, by, selected.Now)
			}
		}
	}
	return r
}

// read notes one test, and reports whether it limits the partitions.
func (r *reach) read(b selection.Branch, c *selection.Condition, value selection.Value, by partitions) bool {
	onField := value.Origin == selection.FromColumn && !value.Aggregated && c.Subject.Column == value.Column
	switch {
	case c.Touched && onField:
		r.touched, r.other = true, true
		r.whole = r.whole && c.Subject.Grain() >= max(by.unit, value.Grain()) && c.Subject.Zone() == value.Zone()
		return true
	case c.Moves():
		marked := c.Bound.Origin == selection.FromWatermark
		r.marked, r.markedByField = r.marked || marked, r.markedByField || marked && onField
		r.other, r.whole = r.other || !onField, r.whole && onField && c.Bound.Origin != selection.FromLiteral
		return onField
	case c.Kind == selection.AntiJoin, c.Kind == selection.Opaque && !c.Steady:
		r.other, r.whole, r.marked = true, false, r.marked || b.Find(selection.AntiJoin) != nil
	}
	return false
}

// measure tries a lower bound on every day of a month, early and late, as zones and long partitions make it differ.
func (r *reach) measure(b selection.Branch, c *selection.Condition, by partitions, around time.Time) {
	value := b.Output(by.field)
	onField := value.Column == c.Subject.Column
	partition := selection.Partition{Unit: by.unit}.Of(value)
	for hours := 0; hours < 31*24; hours += 7 {
		now := moment.ByMonth.Floor(around).Add(time.Duration(hours)*time.Hour + time.Minute)
		window := b.Window(c.Subject.Column, selection.Run{Now: now, Newest: now})
		if len(window) == 0 || !window.Bounded() {
			r.whole = false
			continue
		}
		from := window[0].From
		each := start{from, now}
		if onField {
			each = start{value.At(from), now.Add(offset(by.zone, now))}
			r.whole = r.whole && partition.Reaches(partition.At(from)).Equal(from)
		}
		if onField && c.Bound.Origin == selection.FromWatermark {
			each.present = value.At(now)
		}
		r.runs = append(r.runs, each)
	}
}

// days is how far back a window of whole periods must start, never to be narrower than the filter.
func (r reach) days(by partitions) (most int) {
	for _, run := range r.runs {
		next := by.period.After(by.period.Floor(run.oldest))
		most = max(most, int(moment.ByDay.Floor(run.present).Sub(next)/day)+1)
	}
	return most
}

// covers reports whether every run selects the values of so many days back.
func (r reach) covers(by partitions, days int) bool {
	return !slices.ContainsFunc(r.runs, func(run start) bool {
		return run.oldest.After(by.period.Floor(run.present.AddDate(0, 0, -days)))
	})
}

// needed is the days that the needs ask for. A window on the clock must also reach back to the run before.
func (w *writer) needed(marked bool) int {
	days := w.Needs.LateDays
	if marked {
		return days
	}
	if scale := w.Scenario.Scale; scale.RunsPerDay != nil && *scale.RunsPerDay > 0 {
		return days + int(math.Ceil(1 / *scale.RunsPerDay))
	}
	return days + 1
}

// widths are the days to try. One more covers runs that fall on either side of midnight.
func (w *writer) widths(marked bool) []int {
	least, today := w.needed(marked)+w.by.behind, w.today.days(w.by)
	if today > least {
		return []int{today}
	}
	return []int{least, least + 1}
}
