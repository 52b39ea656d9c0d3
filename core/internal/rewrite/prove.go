package rewrite

import (
	"slices"

	"github.com/increlab/increlab/core/internal/advice/choice"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// The codes of a request that makes no sense, and of one that its caller ended.
const (
	Usage   = "usage"
	Stopped = "stopped"
)

// prove fills in the proof and the cost, or says why the rewrite must not be offered.
func (p *prover) prove(switched *scenario.Switched) error {
	s := *switched.Scenario
	pane := ownPane(p.judge.Compare(s))
	if err := p.review(pane); err != nil {
		return err
	}
	probed := p.before
	if !same(s, p.Scenario) {
		var err error
		if probed, err = p.judge.Probe(p.withRoles(s), func(soFar []scenario.EventResult) bool { return p.weigh(soFar) != nil }); err != nil {
			return err
		}
	}
	if err := p.weigh(probed.Events); err != nil {
		return err
	}
	if !p.judge.SameAnswer(p.Scenario, s) {
		return draft.Cannot(messages.New("switch.other_answer"))
	}
	switched.Proof = probed.Events
	for _, result := range probed.Events {
		if before := choice.ResultOf(p.before.Events, result.Event); isWorse(result, before) {
			reason := messages.New("switch.gives_up", "event", result.Event.Title(p.Language), "before", before.Label, "after", result.Label)
			switched.GivesUp = append(switched.GivesUp, result.Event)
			switched.Changes = append(switched.Changes, scenario.Change{Code: "gives_up", Reason: reason.In(p.Language)})
		}
	}
	if p.own.Cost != nil && pane.Cost != nil {
		switched.Cost = &scenario.CostChange{Before: *p.own.Cost, After: *pane.Cost}
	}
	return nil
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
		return draft.Cannot(messages.New("switch.breaks", "event", title, "why", result.Message))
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
