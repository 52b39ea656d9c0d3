package worker

import "github.com/increlab/increlab/core/scenario"

// Switch rewrites a model and proves the result. The events in its answer have no controls.
var Switch = Verb[SwitchRequest, scenario.Switched]{route{"switch", Rows, false}}

// SwitchRequest has a scenario, and what core.SwitchOptions say of it.
type SwitchRequest struct {
	Scenario scenario.Scenario
	To       string
	Fix      scenario.Event
	Begin    string
	Original *scenario.Probed
}
