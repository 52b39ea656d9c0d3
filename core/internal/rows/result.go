// Package rows is what a simulation finds, before it is worded. The packages below it do the finding.
package rows

import (
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/scenario"
)

// Simulation is a model's way through a timeline.
type Simulation struct {
	// Warehouse is the title of the one that the runs were on.
	Warehouse string
	Runs      []Run
	Inputs    []scenario.InputTable
	Assumed   []dbt.Assumption
	// Unsupplied is an input that was given no rows at all, or "".
	Unsupplied string
	// Err is why the simulation could not go on. What dbt or the warehouse refuses is in a Run.
	Err error
}

// Run is one run. Its result has the codes of its causes and of a verdict withheld, but no sentence, error or trace.
type Run struct {
	scenario.RunResult
	Err        error
	Statements []Statement
}

// Statement is the state after one statement or API call. Its snapshot has no step and no error.
type Statement struct {
	scenario.Snapshot
	Job dbt.Job
	Err error
}
