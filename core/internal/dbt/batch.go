package dbt

import (
	"time"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/isotime"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/messages"
)

const maxBatches = 100_000

// Batch is one period of a microbatch run, in UTC. The end is exclusive.
type Batch struct {
	ID         string
	Start, End time.Time

	first, last bool
}

// Bounds spells the start and the end as Python prints them.
func (b Batch) Bounds() (start, end string) {
	const layout = "2006-01-02 15:04:05+00:00"
	return b.Start.Format(layout), b.End.Format(layout)
}

func (b Batch) value() jinja.Value {
	return dict("id", jinja.String(b.ID), "event_time_start", python.NewUTCDatetime(b.Start), "event_time_end", python.NewUTCDatetime(b.End))
}

// schedule is a run's batches, each worked out when it is asked for.
type schedule struct {
	size       moment.Period
	start, end time.Time
	count      int
}

func (s schedule) batch(i int) *Batch {
	b := &Batch{Start: s.size.Add(s.start, i), End: s.size.Add(s.start, i+1), first: i == 0, last: i == s.count-1}
	if b.last {
		b.End = s.end
	}
	b.ID = s.size.ID(b.Start, "T")
	return b
}

func (m *Model) schedule(existing Kind) (schedule, error) {
	s := schedule{size: m.Config.BatchSize}
	start, end, windowed := m.window()
	// The batch that holds the clock is always run, even at its very first instant.
	s.end = s.size.Add(m.Now, 1)
	switch {
	case windowed:
		s.start, s.end = s.size.Floor(start), s.size.Ceiling(end)
	case m.isIncremental(existing, m.FullRefresh()):
		lookback, ok := m.lookback()
		if !ok {
			return s, m.badBatchKey("lookback", messages.New("dbt.wants_integer"))
		}
		s.start = s.size.Add(s.end, -lookback-1)
	default:
		begin, _ := m.Beginning()
		s.start = s.size.Floor(begin)
	}
	// A start past the end still makes one batch, of no time at all.
	s.count = max(1, s.size.Between(s.start, s.end))
	if s.count > maxBatches {
		return s, diag.New(diag.LimitExceeded, messages.New("dbt.too_many_batches"))
	}
	if s.start.Year() < 1 || max(s.start.Year(), s.end.Year()) > 9999 {
		return s, diag.New(MicrobatchConfig, messages.New("dbt.batches_out_of_range"))
	}
	return s, nil
}

func (m *Model) lookback() (int, bool) {
	switch value := m.Config.Lookback.Value.(type) {
	case jinja.Int:
		return int(max(-maxBatches, min(value, maxBatches))), true
	case jinja.BigInt:
		return value.Big().Sign() * maxBatches, true
	case jinja.Bool:
		return map[jinja.Bool]int{true: 1}[value], true
	}
	return 0, false
}

// Beginning gives the wall-clock fields of the begin config: dbt ignores an offset.
func (m *Model) Beginning() (time.Time, bool) {
	value := m.Config.Begin.Value
	if text, ok := value.(jinja.String); ok {
		return isotime.ParseWallClock(string(text))
	}
	begin, ok := python.AsTime(value)
	return begin, ok && value.TypeName() != "date"
}

func (m *Model) window() (start, end time.Time, ok bool) {
	start, hasStart := isotime.Parse(m.Scenario.Run.EventTimeStart)
	end, hasEnd := isotime.Parse(m.Scenario.Run.EventTimeEnd)
	return start, end, hasStart && hasEnd
}

// checkWindow is the command line's check, so it holds whatever the strategy.
func (m *Model) checkWindow() error {
	run := m.Scenario.Run
	if (run.EventTimeStart == "") != (run.EventTimeEnd == "") {
		return diag.New(InvalidEventTimeRange, messages.New("dbt.window_incomplete"))
	}
	if start, end, ok := m.window(); ok && !start.Before(end) {
		return diag.New(InvalidEventTimeRange, messages.New("dbt.window_backwards"))
	}
	return nil
}

func (m *Model) checkMicrobatch() error {
	if !m.Config.IsMicrobatch() {
		return nil
	}
	if _, ok := m.Config.EventTime.Value.(jinja.String); !ok {
		return m.badBatchKey("event_time", messages.New("dbt.wants_event_time"))
	}
	if _, ok := m.Beginning(); !ok {
		return m.badBatchKey("begin", messages.New("dbt.wants_begin"))
	}
	if !m.Config.BatchSize.Valid() {
		return m.badBatchKey("batch_size", messages.New("dbt.wants_batch_size"))
	}
	if _, ok := m.lookback(); !ok && m.Config.Lookback.Has() {
		return m.badBatchKey("lookback", messages.New("dbt.wants_integer"))
	}
	if m.Config.ConcurrentBatches.Has() && !isBoolOrMissing(m.Config.ConcurrentBatches.Value) {
		return m.badBatchKey("concurrent_batches", messages.New("dbt.wants_bool"))
	}
	return nil
}

func (m *Model) badBatchKey(key string, wanted messages.Text) error {
	problem := messages.New("dbt.microbatch_missing", "key", key, "wanted", wanted)
	if m.Config.Setting(key).Has() {
		problem = WrongType(key, wanted, m.Config.Setting(key).Value)
	}
	return diag.New(MicrobatchConfig, problem).At(m.Config.Place(key)).At(m.Config.Place("incremental_strategy"))
}
