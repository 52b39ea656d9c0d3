package findings

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const listMismatch = "static_list_mismatch"

// mismatch is the partitions on which a list and a filter disagree in one run, oldest first.
type mismatch struct {
	unlisted, unselected []time.Time
}

func (m mismatch) found() bool { return len(m.unlisted)+len(m.unselected) > 0 }

func staticListMismatch(f *filter, b selection.Branch) []Finding {
	if !f.does(strategy.ReplacesListed) || f.Unknown("partitions", "partition_by") || f.Partition.Unit == moment.Exact || f.KeepsOwnRows() {
		return nil
	}
	listed, readable := f.listed()
	value := b.Output(f.Partition.Field)
	if other := firstThat(f.moving(b), (*selection.Condition).Lower); other != nil && !value.OfRun() && value.Origin != selection.FromLiteral &&
		(value.Origin != selection.FromColumn || value.Aggregated || !f.bounded(b, value)) {
		return f.listUnrelated(b, other, value)
	}
	if !readable || value.Origin != selection.FromColumn || value.Aggregated {
		return nil
	}
	place, copies := f.keyPlace("partitions"), f.Model.Partitioning().Copies
	if f.unfiltered(b) && len(b.Side) == 0 && !f.bounded(b, value) {
		if copies {
			return []Finding{note(listMismatch, place, messages.New("filter.list_copies_only"))}
		}
		return []Finding{warning(listMismatch, place, messages.New("filter.list_unfiltered"))}
	}
	if anti := b.Find(selection.AntiJoin); anti != nil && slices.Contains(b.Conditions, anti) && !f.bounded(b, value) {
		return []Finding{note(listMismatch, editable(place, f.place(anti.Node)), messages.New("filter.list_anti_join"))}
	}
	comparisons := on(value.Column, selection.Leaves(b.Conditions))
	if firstThat(comparisons, (*selection.Condition).Lower) == nil || !f.bounded(b, value) || b.Find(selection.Opaque) != nil {
		return nil
	}
	return f.judgeList(b, value, listed, comparisons)
}

// judgeList compares a list with the comparisons on the partition column, of which at least one is a lower bound.
func (f *filter) judgeList(b selection.Branch, value selection.Value, listed []selection.Listed, comparisons []*selection.Condition) []Finding {
	c, place, copies := firstThat(comparisons, (*selection.Condition).Lower), f.keyPlace("partitions"), f.Model.Partitioning().Copies
	if place.Source == nil {
		place = f.place(c.Node)
	}
	var sometimes []Finding
	for i, run := range f.listRuns(listed, comparisons) {
		m := f.compareList(b, value, listed, run)
		m.unselected = slices.DeleteFunc(m.unselected, func(start time.Time) bool { return f.anySideFills(start, run) })
		if copies && len(m.unselected) == 0 && len(m.unlisted) > 0 {
			return []Finding{note(listMismatch, place, messages.New("filter.list_not_copied", "partitions", f.spell(m.unlisted))).fixedBy(f.listFix(listed, c, m, run))}
		}
		if !m.found() {
			continue
		}
		sure := i == 0 || afterWatermark(c)
		found := []Finding{f.describeMismatch(m, sure, run, place).fixedBy(f.listFix(listed, c, m, run))}
		if !sure && (f.spoilsLoaded(m, run) || f.differsAllDay(b, value, listed, run)) {
			sure, found[0].Severity = true, scenario.Warning
		}
		if sure {
			return found
		}
		sometimes = append(sometimes, found...)
	}
	if len(sometimes) > 0 {
		return sometimes[:1]
	}
	if paused := (selection.Run{Now: f.Now, Newest: f.Now.AddDate(-2, 0, 0)}); len(f.compareList(b, value, listed, paused).unlisted) > 0 {
		return []Finding{note(listMismatch, place, messages.New("filter.list_after_pause"))}
	}
	return nil
}

// anySideFills reports whether some side of a UNION may select rows of a partition.
func (f *filter) anySideFills(start time.Time, run selection.Run) bool {
	return slices.ContainsFunc(f.Branches, func(b selection.Branch) bool {
		value := b.Output(f.Partition.Field)
		return value.Origin != selection.FromColumn || value.Aggregated || len(b.Window(value.Column, run).Intersect(f.rowsOf(value, start))) > 0
	})
}

// rowsOf is the values of the partition's column that fall in one partition.
func (f *filter) rowsOf(value selection.Value, start time.Time) selection.Window {
	partition := f.Partition.Of(value)
	return selection.Window{{From: partition.Reaches(start), To: partition.Reaches(f.Partition.Unit.After(start))}}
}

// spoilsLoaded reports whether a mismatch empties or repeats a partition that is over. The next run mends one that has only begun.
func (f *filter) spoilsLoaded(m mismatch, run selection.Run) bool {
	return slices.ContainsFunc(slices.Concat(m.unselected, m.unlisted), f.Partition.Unit.Floor(run.Now).After)
}

// differsAllDay reports whether no time of a run's day escapes a mismatch, so that any daily schedule meets it.
func (f *filter) differsAllDay(b selection.Branch, value selection.Value, listed []selection.Listed, run selection.Run) bool {
	if len(f.Branches) > 1 || slices.ContainsFunc(listed, func(l selection.Listed) bool { return l.Origin == selection.FromLiteral }) {
		return false
	}
	for hour := range 24 {
		now := moment.ByDay.Floor(run.Now).Add(time.Duration(hour)*time.Hour + time.Minute)
		if !f.compareList(b, value, listed, selection.Run{Now: now, Newest: now}).found() {
			return false
		}
	}
	return true
}

func (f *filter) bounded(b selection.Branch, value selection.Value) bool {
	return b.Window(value.Column, selection.Run{Now: f.Now, Newest: f.Now}).Bounded()
}

// listRuns begins with the scenario's own run. Other times of day show zones that differ, and a watermark may be of any age.
func (f *filter) listRuns(listed []selection.Listed, comparisons []*selection.Condition) []selection.Run {
	runs := []selection.Run{{Now: f.Now, Newest: f.Now.AddDate(0, 0, -1)}, {Now: f.Now, Newest: f.Now}}
	if slices.ContainsFunc(listed, func(l selection.Listed) bool { return l.Origin == selection.FromLiteral }) {
		return runs
	}
	nextDay := newYear.AddDate(0, 0, 1)
	return slices.Concat(runs, f.runs(comparisons), []selection.Run{{Now: newYear, Newest: newYear}, {Now: nextDay, Newest: nextDay}})
}

func (f *filter) compareList(b selection.Branch, value selection.Value, listed []selection.Listed, run selection.Run) (m mismatch) {
	// No list is this long, and a message names only the first few.
	const mostUnlisted = 400
	unit, partition, window := f.Partition.Unit, f.Partition.Of(value), b.Window(value.Column, run)
	starts := map[int64]bool{}
	for _, entry := range listed {
		// An entry that is not the start of a partition equals none.
		start := entry.At(run.Now)
		if !unit.Floor(start).Equal(start) || starts[start.Unix()] {
			continue
		}
		starts[start.Unix()] = true
		if rows := f.rowsOf(value, start); !rows[0].From.After(run.Now) && len(window.Intersect(rows)) == 0 {
			m.unselected = append(m.unselected, start)
		}
	}
	slices.SortFunc(m.unselected, time.Time.Compare)
	for _, r := range window.Before(run.Now.Add(moment.Tick)) {
		last := partition.At(r.To.Add(-moment.Tick))
		for start := partition.At(r.From); !start.After(last) && len(m.unlisted) < mostUnlisted; start = unit.After(start) {
			if !starts[start.Unix()] {
				starts[start.Unix()], m.unlisted = true, append(m.unlisted, start)
			}
		}
	}
	return m
}

func (f *filter) describeMismatch(m mismatch, sure bool, run selection.Run, place diag.Place) Finding {
	switch {
	case !sure:
		return note(listMismatch, place, messages.New("filter.list_sometimes", "time", run.Now.Format("2006-01-02 15:04")))
	case len(m.unlisted) == 0:
		return warning(listMismatch, place, messages.New("filter.list_wider", "partitions", f.spell(m.unselected)))
	case len(m.unselected) == 0:
		return warning(listMismatch, place, messages.New("filter.list_narrower", "partitions", f.spell(m.unlisted)))
	}
	return warning(listMismatch, place, messages.New("filter.list_both", "unlisted", f.spell(m.unlisted), "unselected", f.spell(m.unselected)))
}

func (f *filter) spell(partitions []time.Time) string {
	const most = 3
	layout := map[moment.Grain]string{moment.ByHour: "2006-01-02 15:00", moment.ByMonth: "2006-01", moment.ByYear: "2006"}[f.Partition.Unit]
	var names []string
	for _, start := range partitions[:min(most, len(partitions))] {
		names = append(names, start.Format(cmp.Or(layout, time.DateOnly)))
	}
	if len(partitions) > most {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}

// listUnrelated is for a filter that does not limit the partition column.
func (f *filter) listUnrelated(b selection.Branch, other *selection.Condition, value selection.Value) []Finding {
	if f.picksByChange(b, value) != nil {
		// partial_partition names the cause.
		return nil
	}
	found := note(listMismatch, editable(f.keyPlace("partitions"), f.place(other.Node)), messages.New("filter.list_unrelated", "field", f.Partition.Field))
	return []Finding{f.ifReachesOldRows(found, other, value)}
}
