package findings

import (
	"slices"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

func microbatchTimeZone(f *filter, b selection.Branch) []Finding {
	const code = "microbatch_time_zone"
	config := f.Model.Config
	size := config.BatchSize
	if !config.IsMicrobatch() || !size.Valid() || !f.does(strategy.ReplacesPartitions, strategy.ReplacesWindow) || f.Unknown(f.Model.Partitioning().Key, "event_time") {
		return nil
	}
	field := f.Partition.Field
	if f.does(strategy.ReplacesWindow) {
		field = config.EventTime.Text()
	}
	value := b.Output(field)
	if value.Origin != selection.FromColumn || !slices.ContainsFunc(typicalTimes, func(t time.Time) bool {
		start := size.Floor(t)
		if f.does(strategy.ReplacesWindow) {
			return value.Offset(start)+value.Shift(start)%(24*time.Hour) != 0
		}
		partition := f.Partition.Of(value)
		return value.Offset(start)+value.Shift(start) != 0 && partition.At(start).Equal(partition.At(start.Add(-moment.Tick)))
	}) {
		return nil
	}
	place, message := f.place(value.Made), messages.New("filter.batch_zone", "field", field)
	eventTimes := f.eventTimesOf(b)
	switch {
	case slices.Contains(eventTimes, value.Column.Name), len(f.Model.Scenario.Inputs) == 0:
		return []Finding{warning(code, place, message)}
	case len(eventTimes) > 0:
		// The input's event_time may be a column that is already in the same zone.
		return []Finding{note(code, place, message)}
	}
	return nil
}

func (f *filter) eventTimesOf(b selection.Branch) (names []string) {
	for _, input := range f.Model.Inlined {
		if input.Batched() {
			names = append(names, strings.ToLower(input.EventTime))
		}
	}
	for _, scan := range b.Scans {
		if scan.Input != nil && scan.Input.Batched() {
			names = append(names, strings.ToLower(scan.Input.EventTime))
		}
	}
	return names
}

// microbatchKeepsFilter finds a window that is counted from the clock, which every batch but the first of a new table goes through.
func microbatchKeepsFilter(f *filter, b selection.Branch) []Finding {
	size := f.Model.Config.BatchSize
	begin, known := f.Model.Beginning()
	if !f.Model.Config.IsMicrobatch() || !known || !size.Valid() || f.Unknown("begin", "batch_size") || len(f.eventTimesOf(b)) == 0 {
		return nil
	}
	c := firstThat(selection.Leaves(b.Conditions), func(c *selection.Condition) bool {
		if !c.Lower() || c.Always || c.Bound.Origin != selection.FromClock {
			return false
		}
		// A watermark beside it, in an OR, is as old as the second batch when that runs.
		window := b.Window(c.Subject.Column, selection.Run{Now: f.Now, Newest: begin})
		return len(window) > 0 && window[0].From.After(size.Add(begin, 2))
	})
	if c == nil {
		return nil
	}
	return []Finding{warning("microbatch_keeps_filter", f.place(c.Node), messages.New("filter.batches_filtered"))}
}

// batchesCanSkip is window_can_skip for the window that dbt itself takes from the clock.
func batchesCanSkip(f *filter) []Finding {
	config := f.Model.Config
	lookback, isNumber := config.Lookback.Value.(jinja.Int)
	if !config.IsMicrobatch() || !isNumber || f.Unknown("lookback") || !slices.ContainsFunc(f.Branches, func(b selection.Branch) bool { return len(f.eventTimesOf(b)) > 0 }) {
		return nil
	}
	message := messages.New("filter.batches_can_skip", "lookback", int(lookback))
	if lookback == 0 {
		message = messages.New("filter.batches_no_lookback")
	}
	found := note("window_can_skip", editable(f.keyPlace("lookback"), f.keyPlace("batch_size")), message)
	if size := config.BatchSize; size.Valid() && !f.Unknown("batch_size") {
		found = f.ifLate(found, size.Floor(f.Now).Sub(size.Add(f.Now, -int(lookback))))
	}
	return []Finding{found}
}

// beforeBatches reports whether t is older than the batches of a regular run, which are all that it reads.
func (f *filter) beforeBatches(b selection.Branch, t time.Time, run selection.Run) bool {
	config := f.Model.Config
	size := config.BatchSize
	lookback, isNumber := config.Lookback.Value.(jinja.Int)
	return config.IsMicrobatch() && size.Valid() && isNumber && len(f.eventTimesOf(b)) > 0 && t.Before(size.Add(run.Now, -int(lookback)))
}
