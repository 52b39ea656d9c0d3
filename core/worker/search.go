package worker

import (
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker/internal/delta"
)

// A probe takes seconds, so it is made a stretch at a time. The page shows verdicts as they come, and drops a search by not resuming it.
var (
	// Search begins a probe, in place of any other. web/glue/duckdb/worker.ts knows these two names, and that of Tally.
	Search = Verb[SearchRequest, struct{}]{route{"search", Rows, false}}
	Resume = Verb[struct{}, Searched]{route{"resume", Rows, true}}
)

// Regression makes a test of a witness.
var Regression = Verb[scenario.Scenario, RegressionAnswer]{route{"regression", Rows, false}}

// RegressionAnswer is the scenario, with the table that each run must leave.
type RegressionAnswer struct {
	Scenario scenario.Scenario
	Error    *scenario.Error
}

// SearchRequest probes the model's own strategy, and then perhaps the others.
type SearchRequest struct {
	Scenario scenario.Scenario
	AllPanes bool
}

// Searched is all that a search has found so far, without the controls. The own pane's events are only in Events.
type Searched struct {
	scenario.Probed
	// Interrupted says that there is no search to resume, as another request has had the engine.
	Done, Interrupted bool
}

// Pack spells it for a file that a page of the same build will read.
func (s Searched) Pack() []byte { return delta.Append(nil, &Searched{}, &s) }

// Unpack reads what Pack gave, and panics on anything else.
func (s *Searched) Unpack(packed []byte) { delta.Apply(s, packed) }
