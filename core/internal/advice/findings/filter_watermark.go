package findings

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// lookback is how far before its watermark a comparison begins, by arithmetic on either side.
func lookback(c *selection.Condition) time.Duration {
	return c.Subject.Shift(typicalTimes[0]) - c.Bound.Shift(typicalTimes[0])
}

// drift is how far a watermark's zone is ahead of the compared value's. Hours added to a stored column are a zone made by hand.
func drift(c *selection.Condition, stored selection.Value) time.Duration {
	for _, t := range typicalTimes {
		ahead := stored.Offset(t) + stored.Shift(t)%(24*time.Hour) + c.Bound.Offset(t) - c.Subject.Offset(t)
		if ahead != 0 && ahead != c.Subject.Shift(t)-c.Bound.Shift(t) {
			return ahead
		}
	}
	return 0
}

func watermarkTimeZone(f *filter, b selection.Branch) (found []Finding) {
	const code = "watermark_time_zone"
	for _, c := range slices.DeleteFunc(b.Moving(), func(c *selection.Condition) bool { return !afterWatermark(c) }) {
		stored, same := b.Stored(c)
		ahead := drift(c, stored)
		if !same || ahead == 0 {
			continue
		}
		place, column := f.place(c.Node), c.Bound.Column.Name
		hours := strconv.FormatFloat(ahead.Abs().Hours(), 'f', -1, 64)
		finding := note(code, place, messages.New("filter.zone_harmless", "column", column, "hours", hours))
		switch {
		case ahead > 0 && skipsNewRows(b, c):
			finding = warning(code, place, messages.New("filter.zone_ahead", "column", column, "hours", hours))
		case ahead < 0 && f.does(strategy.Appends) && b.Find(selection.AntiJoin) == nil && b.Find(selection.Opaque) == nil:
			finding = warning(code, place, messages.New("filter.zone_behind", "column", column, "hours", hours))
		}
		found = append(found, finding.fixedBy(f.zoneFix(c, stored)))
	}
	return found
}

// skipsNewRows reports whether a watermark can begin after the newest row that is loaded.
func skipsNewRows(b selection.Branch, c *selection.Condition) bool {
	return slices.ContainsFunc(slices.Concat(typicalTimes, []time.Time{newYear}), func(t time.Time) bool {
		w := b.WindowOf(c, selection.Run{Now: t, Newest: t})
		return len(w) > 0 && w[0].From.After(t.Add(moment.Tick))
	})
}

func watermarkNull(f *filter) (found []Finding) {
	for _, c := range f.Comparisons {
		if afterWatermark(c) && !c.Bound.Guarded && !slices.ContainsFunc(f.alternatives(c), fillsEmptyTable) {
			message := messages.New("filter.watermark_null", "watermark", f.quote(c.Bound.Source))
			found = append(found, note("watermark_null", f.place(c.Bound.Source), message).fixedBy(f.coalesceFix(c)))
		}
	}
	return found
}

func watermarkLateRows(f *filter) (found []Finding) {
	for _, c := range f.Comparisons {
		if !afterWatermark(c) || c.Bound.Grain() > max(c.Subject.Grain(), moment.ByDay) || goesByArrival(c.Subject) ||
			slices.ContainsFunc(f.alternatives(c), f.letsLateRowsIn) {
			continue
		}
		message := messages.New("filter.late_rows", "column", f.quote(c.Subject.Node))
		if lookback(c) > 0 {
			message = messages.New("filter.short_lookback", "column", f.quote(c.Subject.Node))
		}
		// A lookback is taken to be long enough, unless the needs say otherwise.
		late := f.ifMissesLate(note("watermark_late_rows", f.place(c.Node), message), c, c.Subject, lookback(c))
		if lookback(c) <= 0 || late.Severity == scenario.Warning {
			found = append(found, late)
		}
	}
	if len(found) > 0 && f.hookDeletesNewest() {
		if f.lateness() == 0 {
			return nil
		}
		// How far the hook sets the watermark back is not worked out.
		return []Finding{note(found[0].Code, found[0].Place, messages.New("filter.hook_lookback"))}
	}
	return found
}

// watermarkSkipsTies is only a note, as the input may well arrive a whole day at a time.
func watermarkSkipsTies(f *filter, b selection.Branch) []Finding {
	c := firstThat(selection.Leaves(b.Conditions), func(c *selection.Condition) bool {
		if c.Kind == selection.AntiJoin {
			return len(c.Keys) == 1 && c.Keys[0].Origin == selection.FromColumn && c.Keys[0].Grain() >= moment.ByHour && !f.awaitsWholePeriods(b, c.Keys[0])
		}
		if !afterWatermark(c) || c.Subject.Grain() < moment.ByHour || f.awaitsWholePeriods(b, c.Subject) {
			return false
		}
		stored, same := b.Stored(c)
		return skipsNewRows(b, c) && (!same || drift(c, stored) == 0)
	})
	if c == nil || slices.ContainsFunc(f.alternatives(c), f.letsLateRowsIn) || f.hookDeletesNewest() {
		return nil
	}
	value := c.Subject
	if c.Kind == selection.AntiJoin {
		value = c.Keys[0]
	}
	found := note("watermark_skips_ties", f.place(c.Node), messages.New("filter.skips_ties", "unit", unitName(value.Grain())))
	return []Finding{f.ifMissesLate(found, c, value, 0)}
}

// awaitsWholePeriods reports whether the filter leaves out the period that is still going on.
func (f *filter) awaitsWholePeriods(b selection.Branch, v selection.Value) bool {
	run := f.runs(b.Moving())[0]
	run.Newest = run.Now.AddDate(-2, 0, 0)
	return len(b.Window(v.Column, run).Intersect(selection.Window{{From: run.Now, To: run.Now.Add(moment.Tick)}})) == 0
}

// longestPause is how long runs are taken to stop for at most, unnoticed.
const longestPause = 30 * 24 * time.Hour

func windowCanSkip(f *filter, b selection.Branch) []Finding {
	moving := f.moving(b)
	c := firstThat(moving, func(c *selection.Condition) bool { return c.Lower() && f.onClock(c.Bound) })
	if c == nil || f.does(strategy.ReplacesTable) || b.Output(f.Partition.Field).OfRun() {
		return nil
	}
	// After a long pause, a watermark that is ORed with the window still reaches back.
	run := f.runs(moving)[0]
	run.Newest = run.Now.AddDate(-100, 0, 0)
	window := b.Window(c.Subject.Column, run)
	if len(window) == 0 || window[0].From.Before(run.Newest.AddDate(1, 0, 0)) {
		return nil
	}
	width := window.Before(run.Now)
	if len(width) == 0 {
		return []Finding{note("window_can_skip", f.place(c.Node), messages.New("filter.window_ahead"))}
	}
	reach := width[len(width)-1].To.Sub(width[0].From)
	hours := reach.Hours()
	span := messages.New("filter.days", "count", int(math.Ceil(hours/24)))
	switch byDays := max(c.Subject.Grain(), c.Bound.Grain()) >= moment.ByDay; {
	case hours <= 1:
		span = messages.New("filter.one_hour")
	case hours < 48 && !byDays:
		span = messages.New("filter.hours", "count", int(math.Ceil(hours)))
	case hours <= 24:
		span = messages.New("filter.one_day")
	}
	found := note("window_can_skip", f.place(c.Node), messages.New("filter.window_can_skip", "span", span))
	if found = f.ifMissesLate(found, c, c.Subject, reach); found.Severity == scenario.Note && reach >= longestPause {
		return nil
	}
	return []Finding{found}
}
