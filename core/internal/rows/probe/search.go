package probe

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// The reasons for which an event is not tried, besides the codes of errors.
const (
	alreadyWrong   = "already_wrong"
	noSuchInput    = "no_such_input"
	keepsHistory   = "keeps_history"
	notIncremental = "not_incremental"
	firstRunFails  = "first_run_fails"
	noVerdict      = "no_verdict"
	refused        = "refused"
)

// search is that of one strategy.
type search struct {
	*prober
	scenario scenario.Scenario
	// borrowed says that another warehouse's statements are run over the model.
	borrowed bool
	model    *analysis.Model
	aim      aim
	// sweeps are the grace days that are still worth trying, and stood is the delay that the last event stood. One event teaches the next.
	sweeps []time.Time
	stood  int
}

// run reaches the verdict on each event after the ordinary day, and tells of all so far after each.
func (s *search) run(ordinary Result, tell func([]Result)) {
	results := []Result{ordinary}
	for _, event := range scenario.Events()[1:] {
		if s.stopped() {
			return
		}
		if s.OnlyNeeded && !s.result(event, scenario.NotTried).Needed {
			continue
		}
		tell(results)
		if ordinary.Verdict != scenario.Holds {
			results = append(results, s.after(ordinary, event))
			continue
		}
		result, wrongControl := s.event(event)
		if results = append(results, result); wrongControl != nil {
			// A control is an ordinary history.
			ordinary = s.ordinaryBreak(*wrongControl)
			for i := range results {
				results[i] = s.after(ordinary, results[i].Event)
			}
			results[0] = ordinary
		}
	}
	if !s.stopped() {
		tell(results)
	}
}

// after is the verdict on an event where an ordinary day does not hold.
func (s *search) after(ordinary Result, event scenario.Event) Result {
	if ordinary.Verdict == scenario.Breaks {
		return s.notTried(event, &obstacle{reason: alreadyWrong, message: messages.New("probe.already_wrong")})
	}
	return s.notTried(event, &obstacle{ordinary.Reason, ordinary.Text, ordinary.At})
}

func (s *search) ordinary() Result {
	found := s.findOrdinary()
	if found.blocked != nil && !s.scenario.Placeholders {
		// What is missing may be in no statement that touches a row. If it is in one, this names it.
		s.scenario.Placeholders = true
		found = s.findOrdinary()
	}
	if found.broken != nil {
		return s.ordinaryBreak(*found.broken)
	}
	return s.unbroken(scenario.Ordinary, found)
}

// findOrdinary also settles the aim, on the first era in which rows get through.
func (s *search) findOrdinary() (found finding) {
	var err error
	if s.model, err = simulate.Parse(s.cache, s.scenario, s.borrowed); err != nil {
		return finding{blocked: refusal(err)}
	}
	if config := s.model.Config; config.Materialized != "incremental" {
		message := messages.New("probe.not_incremental", "materialized", config.Materialized)
		return finding{blocked: &obstacle{notIncremental, message, config.Place("materialized")}}
	}
	if len(s.drivers(scenario.Ordinary)) == 0 {
		return finding{blocked: s.withoutInput()}
	}
	for _, s.aim = range aimAt(s.model).eras(s.world.Start) {
		s.sweeps = s.aim.graceDays()
		if found = s.find(scenario.Ordinary); found.broken != nil || found.blocked != nil || found.earned > 0 {
			break
		}
	}
	return found
}

// withoutInput blames what is missing, if anything is, as an unknown macro may hold the whole SELECT.
func (s *search) withoutInput() *obstacle {
	first := s.model.FirstRun()
	if _, err := first.CompileWhole(standin.New(first)); err == nil && len(first.Doubts.Missing) > 0 {
		return refusal(simulate.Lacking(first.Doubts))
	}
	return &obstacle{reason: noSuchInput, message: messages.New("probe.no_input")}
}

func (s *search) ordinaryBreak(broken trial) Result {
	if s.keepsHistory(broken) {
		return s.notTried(scenario.Ordinary, &obstacle{reason: keepsHistory, message: messages.New("probe.keeps_history")})
	}
	if len(s.world.Freed) > 0 {
		return s.notTried(scenario.Ordinary, s.unsureOfWindow())
	}
	witness := s.shrink(broken)
	if witness.wrong == 0 {
		return s.notTried(scenario.Ordinary, cmp.Or(witness.blocked, unsteady()))
	}
	if !s.declares(keyOf) && !witness.isOneList() && s.repeatsUniqueKey(witness) {
		message := messages.New("probe.key_unsuited")
		return s.notTried(scenario.Ordinary, &obstacle{noVerdict, message, s.model.Config.Place("unique_key")})
	}
	if !s.declares(typesOf) && witness.Runs[witness.wrong-1].Err == nil && !broken.writesLater() && !s.anyDayWrites() {
		// A filter that lets no made-up row through more likely wants another spelling of a value than loses every row.
		return s.unbroken(scenario.Ordinary, finding{})
	}
	return s.breaks(witness)
}

// anyDayWrites reports whether an incremental run writes a row in any ordinary history.
func (s *search) anyDayWrites() bool {
	return slices.ContainsFunc(s.plans(scenario.Ordinary), func(p plan) bool { return s.try(p.write(p.deepest)).writesLater() })
}

// unsureOfWindow is for a fault that may be that of the windows that were made up.
func (s *search) unsureOfWindow() *obstacle {
	return &obstacle{reason: simulate.NeedsValues, message: messages.New("known.window_unsure", "names", strings.Join(s.world.Freed, ", "))}
}

func unsteady() *obstacle {
	return &obstacle{reason: noVerdict, message: messages.New("probe.unsteady")}
}

// event gives the verdict on any event but the ordinary day, or else a control that went wrong.
func (s *search) event(event scenario.Event) (Result, *trial) {
	if len(s.drivers(event)) == 0 {
		return s.notTried(event, lacking(event)), nil
	}
	found := s.find(event)
	if found.broken == nil {
		return s.unbroken(event, found), nil
	}
	if s.world.Spans() {
		// No scenario can give its full refresh other vars than its run, so there would be no witness.
		return s.notTried(event, s.unsureOfWindow()), nil
	}
	witness := s.shrink(*found.broken)
	if witness.wrong == 0 {
		return s.notTried(event, cmp.Or(witness.blocked, unsteady())), nil
	}
	control := s.confirm(witness.control(s.aim.period))
	switch {
	case control.wrong > 0:
		return Result{EventResult: scenario.EventResult{Event: event}}, &control
	case control.blocked != nil:
		return s.notTried(event, control.blocked), nil
	case slices.ContainsFunc(control.Runs, goesWrong):
		return s.notTried(event, unsteady()), nil
	}
	result := s.breaks(witness)
	result.Control = s.published(control.history)
	if found.days > 1 || found.standsHours {
		result.HoldsDays = new(found.days - 1)
	}
	if event == scenario.LateRow {
		result.Needed = result.Needed && found.days <= s.scenario.Needs.LateDays
	}
	return result, nil
}

func lacking(event scenario.Event) *obstacle {
	message := messages.New("probe.no_event_time")
	switch event {
	case scenario.DuplicateKey, scenario.NullKey:
		message = messages.New("probe.no_key")
	case scenario.LookupChange:
		message = messages.New("probe.no_lookup")
	case scenario.Update:
		message = messages.New("probe.no_values")
	case scenario.Tie:
		message = messages.New("probe.no_time")
	}
	return &obstacle{reason: noSuchInput, message: message}
}

// befell reports whether the history has its event. A row's mishap is left out where the row's key would be another's.
func (h history) befell() bool {
	return slices.Contains([]scenario.Event{scenario.Ordinary, scenario.Rerun, scenario.MissedRun, scenario.EmptyStart}, h.event) ||
		slices.ContainsFunc(h.facts, func(f fact) bool { return f.mishap != "" })
}

func (s *search) unbroken(event scenario.Event, found finding) Result {
	switch {
	case found.blocked != nil:
		return s.notTried(event, found.blocked)
	case found.earned == 0:
		return s.notTried(event, &obstacle{reason: simulate.NeedsRows, message: messages.New("probe.no_rows_through")})
	}
	result := s.result(event, scenario.Holds)
	result.Tried, result.Text = found.earned, messages.New("probe.held", "count", found.earned)
	return result
}

func (s *search) notTried(event scenario.Event, why *obstacle) Result {
	result := s.result(event, scenario.NotTried)
	result.Reason, result.Text, result.At = why.reason, why.message, why.place
	return result
}

func (s *search) breaks(witness trial) Result {
	result := s.result(witness.event, scenario.Breaks)
	result.Scenario, result.Run, result.Witness = s.published(witness.history), witness.wrong, witness.Simulation
	result.Kind, result.Cause, result.Text, result.At = s.explain(witness)
	return result
}

// published is the scenario that a reader is given. Borrowed statements are no scenario's own, so theirs is the user's, to be run in that pane.
func (s *search) published(h history) *scenario.Scenario {
	if s.borrowed {
		return new(s.scenarioOf(s.world.Scenario, h))
	}
	return new(s.scenarioOf(s.scenario, h))
}

func (s *search) result(event scenario.Event, verdict string) Result {
	needs := s.scenario.Needs
	needed := map[scenario.Event]bool{
		scenario.Ordinary: true, scenario.Rerun: needs.Reruns, scenario.LateRow: needs.LateDays > 0,
		scenario.Update: needs.Updates || needs.Moves, scenario.MovedRow: needs.Moves, scenario.Delete: needs.Deletes,
	}
	return Result{EventResult: scenario.EventResult{Event: event, Verdict: verdict, Needed: needed[event]}}
}
