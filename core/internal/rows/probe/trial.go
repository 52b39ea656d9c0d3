package probe

import (
	"errors"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/invent"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// trial is a history, and what came of it. One that is neither wrong, earned nor blocked shows nothing.
type trial struct {
	history
	rows.Simulation
	// wrong counts, from 1, the first run that goes wrong. It is 0 if none does.
	wrong int
	// earned says that an incremental run brought new rows, and all were right.
	earned  bool
	blocked *obstacle
}

// obstacle is why there is no verdict.
type obstacle struct {
	reason  string
	message messages.Text
	place   diag.Place
}

// try runs a history on rows that are handed over as they are.
func (s *search) try(h history) trial {
	if s.stopped() {
		return trial{history: h, blocked: &obstacle{}}
	}
	if len(h.facts) == 0 {
		// The era has room for no row.
		return trial{history: h}
	}
	return s.judge(h, s.simulator.Run(s.model, h.simulated(s.world)))
}

// confirm runs a history as Run would, from its scenario.
func (s *search) confirm(h history) trial {
	if s.stopped() {
		return trial{history: h, blocked: &obstacle{}}
	}
	model, err := simulate.Parse(s.cache, s.scenarioOf(s.scenario, h), s.borrowed)
	if err != nil {
		return trial{history: h, blocked: refusal(err)}
	}
	return s.judge(h, s.simulator.Run(model, simulate.History{}))
}

// scenarioOf is a scenario with the history's rows and runs.
func (s *search) scenarioOf(base scenario.Scenario, h history) scenario.Scenario {
	tables := h.tables(s.world)
	base.Inputs, base.Timeline = slices.Clone(base.Inputs), h.timeline(s.world)
	for i, input := range base.Inputs {
		if table, made := tables[input.Name()]; made {
			base.Inputs[i].CSV = table.CSV()
		}
	}
	return base
}

func (s *search) judge(h history, found rows.Simulation) trial {
	t := trial{history: h, Simulation: found}
	s.assume(found.Assumed)
	if found.Err != nil {
		t.blocked = refusal(found.Err)
		return t
	}
	fromRows := h.event != scenario.EmptyStart
	for i, run := range found.Runs {
		differs := len(run.Missing)+len(run.Extra) > 0
		switch {
		case run.Err != nil:
			t.blocked = s.excuse(t, i)
		case run.NoVerdict != nil && run.NoVerdict.Code != "empty_table":
			t.blocked = &obstacle{reason: noVerdict, message: messages.New("rows.no_verdict_"+run.NoVerdict.Code, "input", found.Unsupplied)}
		case i == 0 && differs && !s.firstRunIsOwn():
			t.blocked = &obstacle{reason: noVerdict, message: messages.New("probe.first_run_differs")}
		case i == 0 && fromRows && len(run.Rows) == 0:
			return t
		case !differs:
			t.earned = t.earned || i > 0 && slices.ContainsFunc(run.Marks, isNew)
			continue
		}
		if t.earned = false; t.blocked == nil {
			t.wrong = i + 1
		}
		return t
	}
	return t
}

func isNew(mark scenario.RowMark) bool { return mark.Change == "inserted" || mark.Change == "updated" }

// writesLater reports whether a run after the first brought a row.
func (t trial) writesLater() bool {
	return len(t.Runs) > 1 && slices.ContainsFunc(t.Runs[1:], func(run rows.Run) bool { return slices.ContainsFunc(run.Marks, isNew) })
}

// firstRunIsOwn reports whether a first run does more than store the SELECT. If not, it can differ from a full refresh only by chance.
func (s *search) firstRunIsOwn() bool {
	return s.model.Config.IsMicrobatch() || s.model.Config.Setting(dbt.PostHook).True()
}

// excuse is nil if a run's failure is the model's fault, and not that of the rows or the types that were made up for it.
func (s *search) excuse(t trial, run int) *obstacle {
	err := t.Runs[run].Err
	known := refusal(err)
	unsuited := &obstacle{reason: firstRunFails, message: messages.New("probe.first_run_fails", "error", known.message), place: known.place}
	switch {
	case known.reason != refused:
		return known
	case run == 0 && t.event != scenario.EmptyStart:
		return unsuited
	case run == 0 || diag.CodeOf(err) == engine.MergeMultipleMatches:
		return nil
	case t.event == scenario.Ordinary && !s.declares(typesOf):
		return &obstacle{reason: noVerdict, message: messages.New("probe.fails_on_guesses", "error", known.message), place: known.place}
	}
	fresh := t.history
	fresh.runs = fresh.runs[run : run+1]
	if found := s.simulator.Run(s.model, fresh.simulated(s.world)); len(found.Runs) > 0 && found.Runs[0].Err != nil {
		return unsuited
	}
	return nil
}

// declares reports whether the user's scenario says something of every input, which then is no guess.
func (s *search) declares(says func(given scenario.Input, used *invent.Input) bool) bool {
	return !slices.ContainsFunc(s.world.Inputs, func(used *invent.Input) bool {
		return !slices.ContainsFunc(s.given, func(given scenario.Input) bool { return given.Name() == used.Name && says(given, used) })
	})
}

func typesOf(given scenario.Input, used *invent.Input) bool {
	return len(given.Columns) >= len(used.Columns) && !slices.ContainsFunc(given.Columns, func(c scenario.Column) bool { return c.Type == "" || !slices.Contains(used.Columns, c) })
}

func keyOf(given scenario.Input, used *invent.Input) bool {
	return len(given.Key) > 0 && !used.MayHaveOtherKey()
}

// refusal tells why an error stops the search.
func refusal(err error) *obstacle {
	o := &obstacle{reason: refused, message: messages.New("probe.verbatim", "text", err.Error())}
	if known, ok := errors.AsType[*diag.Error](err); ok {
		o.message, o.place = known.Message, known.Place
	}
	switch code := diag.CodeOf(err); {
	case code == duck.UnsupportedSQL || code == diag.Unsupported:
		o.reason = duck.UnsupportedSQL
	case code == simulate.NeedsRows || code == diag.LimitExceeded:
		o.reason = code
	case strings.HasPrefix(code, "needs_"):
		o.reason = simulate.NeedsValues
	}
	return o
}
