package core

import "github.com/increlab/increlab/core/scenario"

// SwitchOptions are Options, and what to rewrite the model for. One of To and Fix is set.
type SwitchOptions struct {
	Options
	// To is the ID of a pane. Fix is an event that the model must come to stand, under its own strategy.
	To  string
	Fix scenario.Event
	// Begin is a microbatch's first day. Without it the model's own stays, or else it covers the scale's days kept.
	Begin string
	// Original, unless nil, is what Probe gave for this scenario, which is then not probed again.
	Original *scenario.Probed
	// Progress hears of the verdicts so far on the model as it is, as candidate 0, and then on each candidate.
	Progress func(candidate int, soFar []scenario.EventResult)
	// Stop is asked before each history. Once it says true, Switch gives the error "stopped".
	Stop func() bool
}

// Switch rewrites a model, its filter included, and offers the result only if Probe finds that it meets the scenario's needs.
func Switch(s scenario.Scenario, engine Engine, options SwitchOptions) (result scenario.Switched) {
	return scenario.Switched{Error: &scenario.Error{Code: "cannot_rewrite"}}
}
