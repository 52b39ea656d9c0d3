package choice

import (
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

func (q Question) reason(code string, args ...any) scenario.Reason {
	return scenario.Reason{Code: code, Message: messages.New("choice.reason_"+code, args...).In(q.Language)}
}

// shown is a reason, with rows of the kind that prove it.
func (q Question) shown(code string, c Candidate, rows sample) scenario.Reason {
	reason := q.reason(code)
	reason.Failure = rows.failure(c, code)
	return reason
}

// objections lists what rules a candidate out.
func (q Question) objections(c Candidate) (reasons []scenario.Reason) {
	if c.Strategy.Elsewhere != "" {
		reasons = append(reasons, q.reason("unsupported"))
	}
	if c.Reshaped {
		return append(reasons, q.reason("overridden"))
	}
	does := c.handling()
	if c.Effect == strategy.Unknown || c.Effect == strategy.ReplacesTable {
		return append(reasons, q.reason(does.name))
	}
	for _, objection := range []struct {
		holds bool
		code  string
		rows  sample
	}{
		{q.Updates && Misses(c.Behaviour, scenario.Update), "misses_updates", sample{updated: true}},
		{q.Moves && Misses(c.Behaviour, scenario.MovedRow) && !Misses(c.Behaviour, scenario.Update), "misses_moves", sample{moved: true}},
		{q.Deletes && Misses(c.Behaviour, scenario.Delete), "misses_deletes", sample{deleted: true}},
		{q.LateDays > 0 && does.rerun == scenario.No, "window_repeats", sample{late: true}},
		{q.Reruns && does.rerun == scenario.No, "rerun_repeats", sample{rerun: true}},
	} {
		if objection.holds {
			reasons = append(reasons, q.shown(objection.code, c, objection.rows))
		}
	}
	return reasons
}

// merit says why a candidate that fits does.
func (q Question) merit(c Candidate) scenario.Reason {
	if c.batched() {
		return q.reason("batches", "effect", messages.New("choice.batch_"+batchEffect(c)))
	}
	return q.reason(c.handling().name)
}

func batchEffect(c Candidate) string {
	switch {
	case c.keyed():
		return "keyed"
	case c.Effect == strategy.Appends:
		return "appends"
	}
	return "replaces"
}

// missesEmptied reports whether a deletion goes unseen when it takes a partition's last row.
func (q Question) missesEmptied(c Candidate) bool {
	return q.Deletes && c.handling().deletes == scenario.Partly
}

// missesMoved reports whether a row can move to a time that no batch selects.
func (q Question) missesMoved(c Candidate) bool { return q.Moves && c.batched() }

func (q Question) caveats(c Candidate) (caveats []scenario.Reason) {
	if q.missesEmptied(c) {
		caveats = append(caveats, q.shown("misses_emptied", c, sample{emptied: true}))
	}
	note := func(holds bool, code string) {
		if holds {
			caveats = append(caveats, q.reason(code))
		}
	}
	note(q.missesMoved(c), "moves_past_batches")
	note(q.Updates && c.keyed() && !c.batched(), "filter_on_change")
	if q.LateDays > 0 {
		caveats = append(caveats, q.window(c))
	}
	note(q.Backfills && !c.batched(), "backfill_by_hand")
	note(!c.Atomic, "not_atomic")
	return append(caveats, q.faults(c)...)
}

// faults says how the model, as it is written, goes wrong under the candidate.
func (q Question) faults(c Candidate) (faults []scenario.Reason) {
	if c.Pane.Error != nil {
		faults = append(faults, q.reason("pane_fails"))
	}
	if c.Pane.WarnsOfRows() {
		faults = append(faults, q.reason("pane_warns"))
	}
	return faults
}

// windowDays is how far back a daily run must select: a row may wait a day for the run, on top of being late.
func windowDays(lateDays int) int { return lateDays + 1 }

func (q Question) window(c Candidate) scenario.Reason {
	days := windowDays(q.LateDays)
	switch {
	case c.batched():
		return q.reason("needs_lookback", "days", days, "lookback", lookback(days, c.BatchSize))
	case c.Effect == strategy.ReplacesListed:
		return q.reason("needs_list", "days", days)
	case c.Effect == strategy.ReplacesMatching:
		return q.reason("needs_predicate", "days", days)
	}
	return q.reason("needs_window", "days", days)
}

// lookback counts the batches that cover so many days, even in the shortest months and years.
func lookback(days int, size moment.Period) int {
	if size == moment.Hour {
		return days * 24
	}
	length := max(1, map[moment.Period]int{moment.Month: 28, moment.Year: 365}[size])
	return (days + length - 1) / length
}
