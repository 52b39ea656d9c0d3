package findings

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const appendOverlaps = "append_window_overlaps"

func appendWindowOverlaps(f *filter, b selection.Branch) []Finding {
	if !f.does(strategy.Appends) || f.Unknown("unique_key") || f.KeepsOwnRows() {
		return nil
	}
	found, filtered := cmp.Or(f.escapesByOr(b), f.oneSideRepeats(b), f.repeatsTouched(b)), true
	if found == nil {
		found, filtered = f.overlaps(b)
	}
	switch {
	case found == nil:
		return nil
	case f.hookMayDelete():
		return []Finding{note(appendOverlaps, found.Place, messages.New("filter.append_hook"))}
	case f.isSnapshot(b, filtered):
		return []Finding{f.ifRerun(note(appendOverlaps, found.Place, messages.New("filter.append_snapshot")))}
	}
	return []Finding{*found}
}

// overlaps judges a branch's bounds, and says whether it has any.
func (f *filter) overlaps(b selection.Branch) (mildest *Finding, filtered bool) {
	if b.Find(selection.Opaque) != nil || b.Find(selection.AntiJoin) != nil {
		return nil, false
	}
	moving := f.moving(b)
	// Every column's window must let a loaded row through for it to be repeated, so the mildest verdict stands.
	for i, c := range moving {
		if !c.Lower() || firstThat(on(c.Subject.Column, moving[:i]), (*selection.Condition).Lower) != nil {
			continue
		}
		found := f.repeats(b, on(c.Subject.Column, moving))
		if found == nil {
			return nil, true
		}
		if mildest == nil || found.Severity == scenario.Note {
			mildest = found
		}
	}
	if mildest == nil {
		return f.repeatsEverything(b), false
	}
	return mildest, true
}

// repeats judges the comparisons on one column, of which at least one is a lower bound.
func (f *filter) repeats(b selection.Branch, comparisons []*selection.Condition) *Finding {
	c := firstThat(comparisons, afterWatermark)
	if c == nil {
		return f.windowRepeats(b, comparisons)
	}
	column, runs := c.Subject.Column, f.runs(comparisons)
	if !slices.ContainsFunc(runs, func(run selection.Run) bool { return selectsLoaded(b.Window(column, run), run) }) {
		return nil
	}
	if !slices.ContainsFunc(runs, func(run selection.Run) bool { return selectsLoaded(b.WindowOf(c, run), run) }) {
		// The watermark is sound, and an OR lets other rows past it.
		return new(note(appendOverlaps, f.place(c.Node), messages.New("filter.append_either")))
	}
	stored, same := b.Stored(c)
	looksBack := lookback(c) > 0
	switch {
	case !same && !looksBack:
		return new(note(appendOverlaps, f.place(c.Node), messages.New("filter.append_other_column", "column", c.Bound.Column.Name)))
	case same && drift(c, stored) < 0 && !looksBack:
		// watermark_time_zone names the cause.
		return nil
	case looksBack:
		return new(warning(appendOverlaps, f.place(c.Node), messages.New("filter.append_lookback", "column", c.Bound.Column.Name)))
	}
	found := warning(appendOverlaps, f.place(c.Node), messages.New("filter.append_inclusive", "column", c.Bound.Column.Name))
	strict := *c
	strict.Op = ">"
	if !slices.ContainsFunc(runs, func(run selection.Run) bool { return selectsLoaded(b.WindowOf(&strict, run), run) }) {
		found.Fix = f.strictFix(c)
	}
	return &found
}

func selectsLoaded(w selection.Window, run selection.Run) bool {
	return len(w.Before(run.Newest.Add(moment.Tick))) > 0
}

// windowRepeats judges bounds that know nothing of what is loaded. It takes runs to be daily, unless the bounds move more seldom.
func (f *filter) windowRepeats(b selection.Branch, comparisons []*selection.Condition) *Finding {
	c := firstThat(comparisons, (*selection.Condition).Lower)
	place, run := f.place(c.Node), f.runs(comparisons)[0]
	window := b.Window(c.Subject.Column, run)
	switch {
	case len(window) == 0:
		return nil
	case !window.Bounded():
		return new(note(appendOverlaps, place, messages.New("filter.append_either")))
	case f.rendered(c.Bound) && !f.onClock(c.Bound):
		return new(f.ifRerun(note(appendOverlaps, place, messages.New("filter.append_given"))))
	case c.Bound.Origin == selection.FromLiteral && !f.rendered(c.Bound):
		return new(warning(appendOverlaps, place, messages.New("filter.append_fixed")))
	}
	period := max(moment.ByDay, c.Bound.Grain(), c.Subject.Grain())
	var later []selection.Range
	for _, r := range window {
		later = append(later, selection.Range{From: period.After(r.From), To: period.After(r.To)})
	}
	next := selection.Union(later)
	if c.Bound.Origin == selection.FromClock {
		next = b.Window(c.Subject.Column, selection.Run{Now: period.After(run.Now)})
	}
	if window.Closed() && len(window.Intersect(next)) == 0 {
		return new(f.ifRerun(note(appendOverlaps, place, messages.New("filter.append_rerun"))))
	}
	return new(warning(appendOverlaps, place, messages.New("filter.append_window")))
}

// repeatsEverything judges a branch that no lower bound limits.
func (f *filter) repeatsEverything(b selection.Branch) *Finding {
	limitsSide := slices.ContainsFunc(selection.Leaves(b.Side), func(c *selection.Condition) bool { return c.Kind == selection.Opaque || c.Moves() })
	// A table that only incremental runs read may hold nothing but new rows.
	readsDelta := slices.ContainsFunc(b.Scans, func(scan *selection.Scan) bool { return !scan.Always })
	if len(b.Scans) == 0 || limitsSide || readsDelta || b.Find(selection.IfEmpty) != nil || f.Model.Config.IsMicrobatch() {
		return nil
	}
	if c := f.givenRange(b); c != nil {
		return new(f.ifRerun(note(appendOverlaps, f.place(c.Node), messages.New("filter.append_given"))))
	}
	place := f.place(b.Scans[0].Node)
	if slices.ContainsFunc(b.Outputs(), selection.Value.Unreadable) {
		// What could not be read may date a snapshot.
		return new(note(appendOverlaps, place, messages.New("filter.append_unfiltered")))
	}
	return new(warning(appendOverlaps, place, messages.New("filter.append_unfiltered")))
}

// isSnapshot reports whether rows carry the run's date. Beside a filter, a mere time of loading does not make a snapshot.
func (f *filter) isSnapshot(b selection.Branch, filtered bool) bool {
	if filtered && slices.ContainsFunc(f.moving(b), afterWatermark) {
		return false
	}
	ofRun := func(v selection.Value) bool { return v.OfRun() || v.Origin == selection.FromLiteral && f.rendered(v) }
	if f.Own && f.Partition.Field != "" && ofRun(b.Output(f.Partition.Field)) {
		return true
	}
	return slices.ContainsFunc(b.Outputs(), func(v selection.Value) bool {
		dated := v.Grain() >= moment.ByDay || v.Origin == selection.FromLiteral && v.At(f.Now).Equal(moment.ByDay.Floor(v.At(f.Now)))
		return ofRun(v) && (dated || !filtered)
	})
}

// givenRange finds the start of a range whose two ends Jinja prints on every run, as it does a scheduler's vars.
func (f *filter) givenRange(b selection.Branch) *selection.Condition {
	given := slices.DeleteFunc(selection.Leaves(b.Conditions), func(c *selection.Condition) bool { return c.Kind != selection.Compares || !f.rendered(c.Bound) })
	return firstThat(given, func(c *selection.Condition) bool {
		return c.Lower() && slices.ContainsFunc(on(c.Subject.Column, given), func(end *selection.Condition) bool { return end.Op[0] != '>' })
	})
}

// repeatsTouched judges a filter that takes whole days or customers, for which each new row brings its old neighbours.
func (f *filter) repeatsTouched(b selection.Branch) *Finding {
	c := f.onlyTouched(b)
	if c == nil {
		return nil
	}
	column, input := c.Subject.Column.Name, c.Subject.Column.Scan.Input
	isDay := c.Subject.Grain() >= moment.ByHour || naming.Kind(column) == typed.Date
	if naming.IsDelivery(column) || !isDay && (input == nil || !naming.IsForeignKey(input.Ref+input.Table, column)) {
		return nil
	}
	return new(warning(appendOverlaps, f.place(c.Node), messages.New("overlap.append_touched", "column", f.quote(c.Subject.Node))))
}
