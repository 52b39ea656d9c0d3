package findings

import (
	"slices"
	"time"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

const partial = "partial_partition"

func partialPartition(f *filter, b selection.Branch) []Finding {
	field := f.Partition.Field
	if !f.does(strategy.ReplacesPartitions, strategy.ReplacesListed) || field == "" || f.Unknown(f.Model.Partitioning().Key) || f.KeepsOwnRows() || f.splitsInTime() {
		return nil
	}
	value, moving := b.Output(field), f.moving(b)
	if value.OfRun() || value.Origin == selection.FromLiteral {
		// Each run fills one partition of its own, and only what depends on the table can differ in a rerun.
		moving = slices.DeleteFunc(moving, func(c *selection.Condition) bool { return !afterWatermark(c) })
	}
	var related []*selection.Condition
	if value.Origin == selection.FromColumn && !value.Aggregated {
		for _, alike := range b.Alike(value) {
			comparisons := on(alike.Column, moving)
			if found := f.cutPartition(b, alike, comparisons); found != nil {
				return []Finding{*found}
			}
			related = append(related, comparisons...)
		}
		if anti := b.Find(selection.AntiJoin); anti != nil && slices.Contains(b.Conditions, anti) && !f.looksUpPartitions(anti, value) {
			if key := anti.Keys; len(key) == 1 && key[0].Column != value.Column && (key[0].Grain() >= moment.ByHour || namesPeriod(key[0])) {
				// Another column's days may coincide with the partitions.
				return []Finding{note(partial, f.place(anti.Node), messages.New("filter.partial_unrelated", "column", f.quote(key[0].Node), "field", field))}
			}
			return []Finding{warning(partial, f.place(anti.Node), messages.New("filter.partial_anti_join"))}
		}
	}
	if found := f.picksSomeRows(b, value); found != nil {
		return []Finding{*found}
	}
	if c := f.picksByChange(b, value); c != nil {
		return []Finding{warning(partial, f.place(c.Node), messages.New("overlap.partial_changes", "column", f.quote(c.Subject.Node), "field", field))}
	}
	unrelated := firstThat(moving, func(c *selection.Condition) bool {
		// Beside whole partitions, the same window on a joined table is only there to read less of it.
		joined := len(related) > 0 && c.Subject.Column.Scan != value.Column.Scan && !afterWatermark(c)
		return c.Lower() && !slices.Contains(related, c) && !joined && !picksPartitions(b, c, value)
	})
	switch {
	case unrelated != nil:
		found := note(partial, f.place(unrelated.Node), messages.New("filter.partial_unrelated", "column", f.quote(unrelated.Subject.Node), "field", field))
		return []Finding{f.ifReachesOldRows(found, unrelated, value)}
	case f.does(strategy.ReplacesPartitions) && value.Origin == selection.FromColumn && f.unfiltered(b) &&
		slices.ContainsFunc(f.Branches, func(other selection.Branch) bool { return len(f.moving(other)) > 0 }):
		return []Finding{note(partial, f.place(b.Scans[0].Node), messages.New("filter.partial_union"))}
	}
	return nil
}

func namesPeriod(v selection.Value) bool {
	return v.Origin == selection.FromColumn && v.Type() == typed.Unknown && naming.IsTime(v.Column.Name)
}

// unfiltered reports whether a branch surely selects the same rows as on the first run.
func (f *filter) unfiltered(b selection.Branch) bool {
	return len(b.Scans) > 0 && len(f.moving(b)) == 0 && b.Find(selection.Opaque) == nil && b.Find(selection.AntiJoin) == nil &&
		b.Find(selection.IfEmpty) == nil && !slices.ContainsFunc(b.Scans, func(scan *selection.Scan) bool { return !scan.Always })
}

// splitsInTime reports whether one side of a UNION takes the rows before some time, and so may complete what another begins.
func (f *filter) splitsInTime() bool {
	return len(f.Branches) > 1 && slices.ContainsFunc(f.Branches, func(b selection.Branch) bool {
		return slices.ContainsFunc(f.moving(b), func(c *selection.Condition) bool {
			return !c.Lower() && slices.ContainsFunc(f.Comparisons, func(other *selection.Condition) bool {
				return other.Lower() && other.Subject.Column != c.Subject.Column && other.Bound.At(f.Now).Equal(c.Bound.At(f.Now))
			})
		})
	})
}

func (f *filter) looksUpPartitions(anti *selection.Condition, value selection.Value) bool {
	grain := f.Partition.Of(value).Grain()
	return len(anti.Keys) > 0 && !slices.ContainsFunc(anti.Keys, func(key selection.Value) bool {
		return key.Column != value.Column || key.Grain() < grain
	})
}

// cutPartition looks for an edge of the window that has one partition on both sides.
func (f *filter) cutPartition(b selection.Branch, value selection.Value, comparisons []*selection.Condition) *Finding {
	if f.Partition.Type == typed.Int64 {
		if c := firstThat(comparisons, afterWatermark); c != nil && f.Partition.Width > 1 && value.Plain() && c.Bound.Plain() {
			return new(warning(partial, f.place(c.Node), messages.New("filter.partial_range", "width", f.Partition.Width)))
		}
		return nil
	}
	partition, runs := f.Partition.Of(value), f.runs(comparisons)
	if period := f.periodOf(value); period > moment.Exact && period >= partition.Grain() {
		// The column has one value in each partition, which a bound takes or leaves whole.
		return nil
	}
	for _, run := range runs {
		window := b.Window(value.Column, run)
		for _, c := range comparisons {
			edge, cuts := edgeWithin(b, c, partition, run)
			if !cuts || !f.replaces(partition.At(edge), run) || !slices.ContainsFunc(window, func(r selection.Range) bool { return r.From.Equal(edge) || r.To.Equal(edge) }) {
				continue
			}
			found := warning(partial, f.place(c.Node), f.describeCut(c, partition))
			if dropsFirstInstant(c, partition, edge) {
				found.Message = messages.New("filter.partial_first_instant", "unit", unitName(partition.Grain()))
			}
			if hasUnknownWatermark(b, c) || f.beforeBatches(b, edge, run) || mayCutNothing(c, partition, edge) ||
				dropsFirstInstant(c, partition, edge) && c.Bound.Origin != selection.FromClock {
				// The watermark may be the start of a partition for all that is known, only a backfill reaches the cut, or no row may be beyond it.
				found = note(partial, found.Place, found.Message)
			}
			whole, periods := *c, f.Partition
			if periods.Unit == moment.Exact {
				// The config names only a column, and the SELECT says what period each of its values is.
				periods.Unit = partition.Grain()
			}
			whole.Op, whole.Bound = ">=", periods.Of(c.Bound)
			if (c.Op == ">" || c.Op == ">=") && !slices.ContainsFunc(runs, func(run selection.Run) bool { _, cuts := cutBy(b, &whole, partition, run); return cuts }) {
				found.Fix = f.truncateFix(c, periods.Unit)
			}
			return &found
		}
	}
	return nil
}

// replaces reports whether a partition in which a run selects rows may be emptied first.
func (f *filter) replaces(start time.Time, run selection.Run) bool {
	if !f.does(strategy.ReplacesListed) {
		return true
	}
	listed, readable := f.listed()
	return !readable || slices.ContainsFunc(listed, func(entry selection.Listed) bool {
		// A literal entry holds only for the scenario's clock, and the run may be at another time.
		return entry.At(run.Now).Equal(start) || entry.Origin == selection.FromLiteral && !run.Now.Equal(f.Now)
	})
}

func hasUnknownWatermark(b selection.Branch, c *selection.Condition) bool {
	if c.Bound.Origin != selection.FromWatermark {
		return false
	}
	stored, same := b.Stored(c)
	return !same && (stored.Origin == selection.FromUnknown || stored.Origin == selection.FromColumn && stored.Column.Computed)
}

// mayCutNothing reports whether an edge is so near a period's start that there may be no row before it.
func mayCutNothing(c *selection.Condition, period selection.Value, edge time.Time) bool {
	return cutsOffStart(c, period, edge) && !dropsFirstInstant(c, period, edge)
}

// cutBy is edgeWithin, where some row can be expected before the edge.
func cutBy(b selection.Branch, c *selection.Condition, period selection.Value, run selection.Run) (time.Time, bool) {
	edge, cuts := edgeWithin(b, c, period, run)
	return edge, cuts && !mayCutNothing(c, period, edge)
}

// edgeWithin finds where a comparison divides a partition. An end that follows the clock divides none for good: later runs pass it.
func edgeWithin(b selection.Branch, c *selection.Condition, partition selection.Value, run selection.Run) (time.Time, bool) {
	inside := func(t time.Time) bool { return partition.At(t).Equal(partition.At(t.Add(-moment.Tick))) }
	for _, r := range b.WindowOf(c, run) {
		if r.To.Sub(r.From) == moment.Tick && !inside(r.From) {
			// A column that is to equal a partition's first instant holds no others.
			continue
		}
		if c.Lower() && inside(r.From) {
			return r.From, true
		}
		if (c.Op == "=" || c.Bound.Origin == selection.FromLiteral && !c.Always) && r.To.Before(run.Now.Add(-24*time.Hour)) && inside(r.To) && !endsPartition(r.To, partition) {
			return r.To, true
		}
	}
	return time.Time{}, false
}

// endsPartition allows for 23:59:59 as the end of a day.
func endsPartition(t time.Time, partition selection.Value) bool {
	return !partition.At(t).Equal(partition.At(t.Add(time.Second)))
}

func (f *filter) describeCut(c *selection.Condition, partition selection.Value) messages.Text {
	unit, t := unitName(partition.Grain()), typicalTimes[0]
	switch {
	case !c.Lower():
		return messages.New("filter.partial_end", "unit", unit)
	case c.Bound.Declared && c.Bound.Plain():
		return messages.New("filter.partial_max_partition", "unit", unit)
	case max(c.Subject.Grain(), c.Bound.Grain()) >= partition.Grain() && c.Subject.Offset(t) != partition.Offset(t):
		return messages.New("filter.partial_zone", "unit", unit)
	}
	return messages.New("filter.partial_start", "unit", unit)
}

func unitName(unit moment.Grain) messages.Text {
	switch unit {
	case moment.ByHour:
		return messages.New("filter.unit_hour")
	case moment.ByDay:
		return messages.New("filter.unit_day")
	case moment.ByMonth:
		return messages.New("filter.unit_month")
	case moment.ByYear:
		return messages.New("filter.unit_year")
	default:
		return messages.New("filter.unit_period")
	}
}
