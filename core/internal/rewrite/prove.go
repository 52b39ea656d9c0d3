package rewrite

import (
	"slices"

	"github.com/increlab/increlab/core/internal/advice/choice"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/rewrite/sampled"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Stopped is the code of a request that its caller ended.
const Stopped = "stopped"

// entrant is a rewrite that is worth a probe.
type entrant struct {
	scenario.Switched
	pane scenario.Pane
	// fault is on the sample rows, and has an excuse if the probe agrees that those events are given up.
	fault *sampled.Fault
}

// screen makes the cheap checks.
func (p *prover) screen(switched scenario.Switched) (e entrant, err error) {
	e = entrant{Switched: switched, pane: ownPane(p.judge.Compare(*switched.Scenario))}
	if err := p.review(e.pane); err != nil {
		return e, err
	}
	e.fault, err = p.onSamples(*e.Scenario, scenario.Events())
	return e, err
}

// onSamples refuses a rewrite that gets the user's rows wrong, unless that comes only of events which it gives up and the needs waive.
// The needs cannot waive an event that they cannot name, so rows that have one are the user's word that it happens.
func (p *prover) onSamples(s scenario.Scenario, givenUp []scenario.Event) (*sampled.Fault, error) {
	if same(s, p.Scenario) {
		return nil, nil
	}
	needs := p.Scenario.Needs
	waivable := map[scenario.Event]bool{
		scenario.LateRow: true, scenario.Update: !needs.Updates && !needs.Moves, scenario.MovedRow: !needs.Moves, scenario.Delete: !needs.Deletes,
	}
	fault, err := p.judge.OnSamples(sampled.Question{
		Before: p.Scenario, After: s, Roles: p.before.Inputs, Deduplicates: p.Fix == scenario.DuplicateKey,
		Waived: slices.DeleteFunc(slices.Clone(givenUp), func(event scenario.Event) bool { return p.Fix != "" || !waivable[event] }),
	})
	if err == nil && fault != nil && len(fault.Excuses) == 0 {
		err = draft.Cannot(p.describe(fault))
	}
	return fault, err
}

func (p *prover) describe(fault *sampled.Fault) messages.Text {
	if fault.Err != nil {
		return messages.New("switch.samples_fail", "run", fault.Run, "problem", textOf(fault.Err))
	}
	return messages.New("switch.samples_wrong", "run", fault.Run, "verdict", fault.Verdict.Describe(p.Language))
}

// prove fills in the proof and the cost, or says why the rewrite must not be offered. One that gives up tooMany events is of no use.
func (p *prover) prove(e entrant, tooMany int) (switched scenario.Switched, err error) {
	s, probed := *e.Scenario, p.before
	if !same(s, p.Scenario) {
		lost := func(soFar []scenario.EventResult) bool {
			return p.weigh(soFar) != nil || len(p.givenUp(soFar)) >= tooMany
		}
		if probed, err = p.judge.Probe(p.withRoles(s), lost); err != nil {
			return switched, err
		}
	}
	if err := p.weigh(probed.Events); err != nil {
		return switched, err
	}
	if e.Proof, e.GivesUp = probed.Events, p.givenUp(probed.Events); len(e.GivesUp) >= tooMany {
		return switched, errNoGain
	}
	if !p.judge.SameAnswer(p.Scenario, s) {
		return switched, draft.Cannot(messages.New("switch.other_answer"))
	}
	if e.fault != nil {
		if e.fault, err = p.onSamples(s, e.GivesUp); err != nil {
			return switched, err
		}
	}
	if e.Changes = append(e.Changes, p.losses(e)...); p.own.Cost != nil && e.pane.Cost != nil {
		e.Cost = &scenario.CostChange{Before: *p.own.Cost, After: *e.pane.Cost}
	}
	return e.Switched, nil
}

func (p *prover) givenUp(results []scenario.EventResult) (events []scenario.Event) {
	for _, result := range results {
		if isWorse(result, choice.ResultOf(p.before.Events, result.Event)) {
			events = append(events, result.Event)
		}
	}
	return events
}

// losses word what is given up, and what that does to the sample rows.
func (p *prover) losses(e entrant) (changes []scenario.Change) {
	for _, event := range e.GivesUp {
		loss := messages.New("switch.gives_up", "event", event.Title(p.Language),
			"before", choice.ResultOf(p.before.Events, event).Label, "after", choice.ResultOf(e.Proof, event).Label)
		reason := messages.New("switch.gives_up_other", "loss", loss)
		if choice.IsAsked(event) {
			reason = messages.New("switch.gives_up_need", "loss", loss)
		}
		changes = append(changes, scenario.Change{Code: scenario.GivenUp, Reason: reason.In(p.Language)})
	}
	if e.fault != nil {
		events := listed(e.fault.Excuses, func(event scenario.Event) string { return event.Title(p.Language) })
		reason := messages.New("switch.samples_excused", "fault", p.describe(e.fault), "events", events)
		changes = append(changes, scenario.Change{Code: scenario.WrongOnSamples, Reason: reason.In(p.Language)})
	}
	return changes
}

// review refuses a model that dbt would, or that has a warning. A mend may leave a warning that was there.
func (p *prover) review(pane scenario.Pane) error {
	if pane.Error != nil {
		return draft.Cannot(messages.New("switch.fails", "problem", pane.Error.Message))
	}
	if pane.ID != p.pane.Strategy.ID {
		return draft.Cannot(messages.New("switch.other_strategy", "id", p.pane.Strategy.ID))
	}
	for _, finding := range pane.Findings {
		old := p.Fix != "" && slices.ContainsFunc(p.own.Findings, func(had scenario.Finding) bool { return had.Code == finding.Code })
		if finding.Severity == scenario.Warning && !old {
			return draft.Cannot(messages.New("switch.warns", "problem", finding.Message))
		}
	}
	return nil
}

// withRoles holds the inputs to what the original's probe went by. Else a rewrite could pass by no longer showing what a column is for.
func (p *prover) withRoles(s scenario.Scenario) scenario.Scenario {
	// An event time that was only inferred must not cut an input to the batch.
	newBatches := p.pane.Strategy.Needs.Has(strategy.Batches) && !p.pane.Own
	s.Inputs = slices.Clone(s.Inputs)
	for _, known := range p.before.Inputs {
		at := slices.IndexFunc(s.Inputs, func(input scenario.Input) bool { return dbt.SameInput(input, known) })
		if at < 0 {
			at, s.Inputs = len(s.Inputs), append(s.Inputs, known)
			s.Inputs[at].EventTime = ""
		}
		input := &s.Inputs[at]
		input.Columns, input.Key, input.LoadedAt = known.Columns, known.Key, known.LoadedAt
		if input.EventTime == "" && !newBatches {
			input.EventTime = known.EventTime
		}
	}
	return s
}

// weigh names the first verdict that rules a rewrite out.
func (p *prover) weigh(results []scenario.EventResult) error {
	for _, result := range results {
		if p.accepts(result, choice.ResultOf(p.before.Events, result.Event)) {
			continue
		}
		title := result.Event.Title(p.Language)
		if result.Verdict == scenario.NotTried {
			return draft.Cannot(messages.New("switch.unproved", "event", title, "why", result.Message))
		}
		problem := messages.New("switch.breaks", "event", title, "why", result.Message)
		if result.Needed && result.Event != scenario.LateRow && choice.Standing(result) > 0 {
			problem = messages.New("switch.any_age", "problem", problem)
		}
		return draft.Cannot(problem)
	}
	return nil
}

func (p *prover) accepts(result, before scenario.EventResult) bool {
	switch {
	case result.Verdict == scenario.Holds:
		return true
	case result.Needed:
		// An event that no input can have is no danger, unless it is the rewrite that hides the input.
		return result.Event != scenario.Ordinary && result.Reason == "no_such_input" && before.Verdict == scenario.NotTried
	case result.Event == p.Fix:
		return choice.Standing(result) > choice.Standing(before)
	}
	return p.Fix == "" || !isWorse(result, before)
}

// isWorse also holds of a row that was stored twice and would now be lost, as a filter that drops it breaks no sooner.
func isWorse(result, before scenario.EventResult) bool {
	return choice.Standing(result) < choice.Standing(before) || before.Kind == "repeats" && result.Kind == "loses"
}
