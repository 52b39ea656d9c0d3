package probe

import (
	"slices"
	"time"

	"github.com/increlab/increlab/core/internal/rows/invent"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/scenario"
)

// history is a list of choices: when the runs are, and which rows there are. Leaving a fact out gives another history.
type history struct {
	event scenario.Event
	runs  []time.Time
	// facts are in the order in which a witness would rather have them.
	facts []fact
}

// fact is one row of an input that drives the model, and what befalls it.
type fact struct {
	input *invent.Input
	// group, 0 or 1, is shared by the rows of one customer. n is the row's number, which has that parity.
	group, n int
	at       time.Time
	// mishap is the event that befalls the row at when, or "" for none.
	mishap scenario.Event
	when   time.Time
	// way picks among the row's changes, and partner among the rows that it joins with.
	way, partner int
	// blank names the column that is NULL in a row with no key, if that is not the input's own key.
	blank string
}

// version is a row as its input holds it, from one time until another, which is zero for ever.
type version struct {
	invent.Row
	from, until time.Time
}

func (f fact) row() invent.Row { return f.input.Row(f.n, f.at, f.at) }

func changed(row invent.Row, way int, when time.Time) invent.Row {
	changes := row.Changes(when)
	if len(changes) == 0 {
		return row
	}
	return changes[way%len(changes)]
}

func (f fact) versions() []version {
	row := f.row()
	always, replaced := version{Row: row, from: f.at}, version{row, f.at, f.when}
	switch f.mishap {
	case scenario.LateRow:
		return []version{{Row: row.Moved(f.at, f.when), from: f.when}}
	case scenario.Tie:
		return []version{{Row: row, from: f.when}}
	case scenario.Update:
		return []version{replaced, {Row: changed(row, f.way, f.when), from: f.when}}
	case scenario.MovedRow:
		return []version{replaced, {Row: row.Moved(f.when, f.when), from: f.when}}
	case scenario.Delete:
		return []version{replaced}
	case scenario.DuplicateKey:
		second := changed(row, 0, f.when)
		// A time that is part of the key stays.
		if fresh := second.Moved(f.when, f.when); fresh.ID() == row.ID() {
			second = fresh
		}
		return []version{always, {Row: second, from: f.when}}
	case scenario.NullKey:
		if at := samples.ColumnAt(f.input.Columns, f.blank); at >= 0 {
			always.Row = row.Without(at)
		} else {
			always.Row, _ = row.WithoutKey()
		}
	}
	return []version{always}
}

// versions lists every row of every input. A joined row arrives with the first that refers to it.
func (h history) versions() []version {
	var all []version
	for _, f := range h.facts {
		all = append(all, f.versions()...)
	}
	slices.SortStableFunc(all, func(a, b version) int { return a.from.Compare(b.from) })
	joined := map[string]int{}
	join := func(v version) {
		for _, partner := range v.Partners() {
			if _, there := joined[partner.ID()]; !there {
				joined[partner.ID()], all = len(all), append(all, version{Row: partner, from: v.from})
			}
		}
	}
	for _, v := range all {
		join(v)
	}
	for _, f := range h.facts {
		partner, changes := f.changedPartner()
		if !changes {
			continue
		}
		if old := &all[joined[partner.ID()]]; old.until.IsZero() {
			next := version{Row: changed(old.Row, f.way, f.when), from: f.when}
			old.until = f.when
			all = append(all, next)
			join(next)
		}
	}
	return all
}

func (f fact) changedPartner() (invent.Row, bool) {
	if f.mishap == scenario.LookupChange {
		if partners := f.row().Partners(); f.partner < len(partners) {
			return partners[f.partner], true
		}
	}
	return invent.Row{}, false
}

// runsBefore counts the runs that are earlier than t.
func (h history) runsBefore(t time.Time) int {
	count, _ := slices.BinarySearchFunc(h.runs, t, time.Time.Compare)
	return count
}

// tables gives each input the rows that some run sees.
func (h history) tables(world *invent.World) map[string]samples.Table {
	tables := map[string]samples.Table{}
	for _, input := range world.Inputs {
		tables[input.Name] = input.Table()
	}
	for _, v := range h.versions() {
		first, last := h.runsBefore(v.from)+1, len(h.runs)
		if !v.until.IsZero() {
			last = h.runsBefore(v.until)
		}
		if first > last {
			continue
		}
		table := tables[v.Input.Name]
		table.Rows = append(table.Rows, samples.Row{Cells: v.Cells, FirstRun: first, LastRun: last % len(h.runs)})
		tables[v.Input.Name] = table
	}
	return tables
}

func (h history) timeline(world *invent.World) []scenario.Moment {
	moments := make([]scenario.Moment, len(h.runs))
	var previous time.Time
	for i, now := range h.runs {
		if i > 0 && h.runs[i-1].Before(now) {
			// A run that is made again has the vars that it had.
			previous = h.runs[i-1]
		}
		moments[i] = scenario.Moment{Now: now.Format(time.RFC3339), Vars: world.Vars(previous, now)}
	}
	return moments
}

// simulated is the history as the simulator takes it. A backfill begins before the oldest row, in any zone.
func (h history) simulated(world *invent.World) simulate.History {
	oldest := slices.MinFunc(h.facts, func(a, b fact) int { return a.at.Compare(b.at) })
	return simulate.History{Runs: h.timeline(world), Rows: h.tables(world), Backfill: world.Backfill(ago(oldest.at, 2))}
}

// numbered numbers the rows by their times, as a sequence would. It leaves out a row whose key an earlier fact has.
func (h history) numbered() history {
	h.facts = slices.Clone(h.facts)
	byTime := make([]*fact, len(h.facts))
	for i := range h.facts {
		byTime[i] = &h.facts[i]
	}
	slices.SortStableFunc(byTime, func(a, b *fact) int { return a.at.Compare(b.at) })
	next := map[*invent.Input]int{}
	for _, f := range byTime {
		if f.n = next[f.input]; h.event == scenario.EmptyStart {
			// Row 0 is the control's.
			f.n = max(f.n, 1)
		}
		f.n += (f.n + f.group) % 2
		next[f.input] = f.n + 1
	}
	taken := map[string]bool{}
	h.facts = slices.DeleteFunc(h.facts, func(f fact) bool {
		ids := []string{f.row().ID()}
		if f.mishap == scenario.MovedRow {
			ids = append(ids, f.row().Moved(f.when, f.when).ID())
		}
		if slices.ContainsFunc(ids, func(id string) bool { return taken[id] }) {
			return true
		}
		for _, id := range ids {
			taken[id] = true
		}
		return false
	})
	return h
}

// control is the history without its event: every run is on schedule, and nothing befalls any row.
func (h history) control(period time.Duration) history {
	// After a long pause, the runs that follow the last row add nothing but time.
	const enoughRuns = 40
	plain := history{event: scenario.Ordinary}
	var newest time.Time
	for _, f := range h.facts {
		if f.mishap == scenario.Tie {
			f.at = f.when
		}
		f.mishap, newest = "", later(newest, f.at)
		plain.facts = append(plain.facts, f)
	}
	if h.event == scenario.EmptyStart {
		plain.facts = append(plain.facts, fact{input: h.facts[0].input, at: h.runs[0].Add(-day)})
	}
	for now := h.runs[0]; !now.After(h.runs[len(h.runs)-1]); now = now.Add(period) {
		if plain.runs = append(plain.runs, now); len(plain.runs) >= enoughRuns && now.After(newest) {
			break
		}
	}
	return plain
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
