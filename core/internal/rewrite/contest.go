package rewrite

import (
	"errors"
	"math"
	"slices"

	"github.com/increlab/increlab/core/internal/advice/choice"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// choose takes the first candidate that is proved, and one that is right on the sample rows before one that has an excuse.
func (p *prover) choose() (scenario.Switched, error) {
	candidates, instead := p.candidates()
	var c contest
	var excused []entrant
	for _, candidate := range candidates {
		switch e, err := p.enter(candidate, &c); {
		case errors.Is(err, errNoGain):
		case err != nil:
			c.rejected = err
		case e.fault != nil:
			excused = append(excused, e)
		case p.decides(e, &c):
			return c.result(instead)
		}
	}
	if c.best.Scenario != nil {
		return c.best, nil
	}
	for _, e := range excused {
		if p.decides(e, &c) {
			break
		}
	}
	return c.result(instead)
}

// contest is how the candidates have fared so far.
type contest struct {
	tried    []scenario.Scenario
	best     scenario.Switched
	rejected error
}

// errNoGain is for a candidate that is no better than an earlier one. It is never shown.
var errNoGain = errors.New("no gain")

// enter writes a candidate, and makes the checks that take no probe.
func (p *prover) enter(candidate draft.Candidate, c *contest) (entrant, error) {
	switched, err := p.write(candidate)
	if err != nil {
		return entrant{}, err
	}
	if slices.ContainsFunc(c.tried, func(s scenario.Scenario) bool { return same(s, *switched.Scenario) }) {
		return entrant{}, errNoGain
	}
	c.tried = append(c.tried, *switched.Scenario)
	return p.screen(switched)
}

// decides proves an entrant, and reports whether that ends the contest. Where the needs say nothing, the one that gives up least wins.
func (p *prover) decides(e entrant, c *contest) bool {
	tooMany := math.MaxInt
	if c.best.Scenario != nil {
		tooMany = len(c.best.GivesUp)
	}
	switched, err := p.prove(e, tooMany)
	if err != nil {
		c.rejected = err
		return diag.CodeOf(err) == Stopped
	}
	c.best = switched
	return p.Scenario.Needs != scenario.Needs{} || !slices.ContainsFunc(switched.GivesUp, p.mayBeKept)
}

// mayBeKept is false for an event that the strategy gives up however the model is written, so that no other candidate is worth a probe for it.
func (p *prover) mayBeKept(event scenario.Event) bool {
	return choice.ResultOf(p.before.Events, event).Verdict != scenario.Holds || !choice.Misses(p.pane.Model.Behaviour(), event)
}

func (c *contest) result(instead error) (scenario.Switched, error) {
	switch {
	case diag.CodeOf(c.rejected) == Stopped:
		return scenario.Switched{}, c.rejected
	case c.best.Scenario == nil:
		return c.best, refusal(c.rejected, instead)
	}
	return c.best, nil
}

// refusal says why the last candidate fell, and what to write instead.
func refusal(rejected, instead error) error {
	advice := messages.New("switch.by_hand")
	if instead != nil {
		advice = textOf(instead)
	}
	if rejected == nil {
		return draft.Cannot(advice)
	}
	return draft.Cannot(messages.New("switch.refused", "why", textOf(rejected), "instead", advice))
}

func textOf(err error) messages.Text {
	if known, ok := errors.AsType[*diag.Error](err); ok {
		return known.Message
	}
	return messages.New("probe.verbatim", "text", err.Error())
}
