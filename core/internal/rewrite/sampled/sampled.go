// Package sampled holds a rewrite to the user's own sample rows and timeline, which may have what no made-up history does.
package sampled

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/rows"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/scenario"
)

// Question is a rewrite, and what it need not stand.
type Question struct {
	Before, After scenario.Scenario
	// Roles are the inputs with their keys and times, by which the events in their rows are told.
	Roles []scenario.Input
	// Waived are the events that may go wrong. A late row is one only past the needs' late days.
	Waived []scenario.Event
	// Deduplicates says that the rewrite is meant to drop rows from the full refresh too.
	Deduplicates bool
}

// Fault is the first run that a rewrite gets wrong where the original is right.
type Fault struct {
	// Run counts from 1. It fails with Err, or else leaves the wrong rows that Verdict counts.
	Run     int
	Err     error
	Verdict scenario.Verdict
	// Excuses are the waived events that the rows have, if the rewrite is right once they are taken out.
	Excuses []scenario.Event
}

// Check gives nil if the rewrite does no worse than the original, as where the original has no rows to run on.
func Check(simulator *simulate.Simulator, cache *analysis.Cache, q Question) *Fault {
	if !slices.ContainsFunc(q.Before.Inputs, func(input scenario.Input) bool { return input.CSV != "" }) {
		return nil
	}
	original, err := simulate.Parse(cache, q.Before, false)
	if err != nil {
		return nil
	}
	run := func(history simulate.History) rows.Simulation {
		rewritten, err := simulate.Parse(cache, q.After, false)
		if err != nil {
			return rows.Simulation{Err: err}
		}
		return simulator.Run(rewritten, history)
	}
	before := simulator.Run(original, simulate.History{})
	fault := q.firstFault(before, run(simulate.History{}))
	if fault == nil {
		return nil
	}
	if calm, met := q.withoutWaived(cache, before.Runs); len(met) > 0 {
		if before = simulator.Run(original, calm); before.Err == nil && q.firstFault(before, run(calm)) == nil {
			fault.Excuses = met
		}
	}
	return fault
}

func (q Question) firstFault(before, after rows.Simulation) *Fault {
	for i, was := range before.Runs {
		if was.Err != nil || was.NoVerdict != nil && slices.Contains([]string{"random_rows", "after_unsupported"}, was.NoVerdict.Code) {
			continue
		}
		if i >= len(after.Runs) {
			return &Fault{Run: i + 1, Err: after.Err}
		}
		if now := after.Runs[i]; now.Err != nil {
			return &Fault{Run: i + 1, Err: now.Err}
		} else if worse := q.setback(was.RunResult, now.RunResult); !worse.Matches() {
			return &Fault{Run: i + 1, Verdict: worse}
		}
	}
	return nil
}

// setback counts what is wrong with a run, provided that it has a fault which the original's lacks.
func (q Question) setback(was, now scenario.RunResult) scenario.Verdict {
	before, own := *cmp.Or(was.Verdict, &scenario.Verdict{}), *cmp.Or(now.Verdict, &scenario.Verdict{})
	if q.Deduplicates && own.Matches() {
		return own
	}
	leftOut := slices.Concat(was.LeftOut, now.LeftOut)
	count := func(run scenario.RunResult, table []scenario.Row) bag {
		return rows.Counts(run.Columns, leftOut, table)
	}
	dropped := count(was, was.Rows).less(count(was, was.Extra)).less(count(now, now.Rows)).size()
	// A row that the original lacks may as well be there in an old version.
	spoilt := count(now, now.Extra).less(count(was, was.Extra)).size() > len(was.Missing) || own.Repeated > before.Repeated
	switch {
	case dropped == 0 && !spoilt:
		return scenario.Verdict{}
	case own.Matches():
		// Its own full refresh lacks those rows too, as before a microbatch's begin.
		return scenario.Verdict{Lost: dropped}
	}
	return own
}

// bag counts each row.
type bag map[string]int

func (b bag) less(other bag) bag {
	for row, count := range b {
		b[row] = max(0, count-other[row])
	}
	return b
}

func (b bag) size() (total int) {
	for _, count := range b {
		total += count
	}
	return total
}
