package dense

import (
	"fmt"
	"slices"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

// FirstFault describes the first run that fails or leaves wrong rows, and is "" if there is none.
func FirstFault(t testkit.T, simulation scenario.Simulation) string {
	t.Helper()
	testkit.Check(t, simulation.Error)
	at := slices.IndexFunc(simulation.Runs, func(run scenario.RunResult) bool { return run.Error != nil || len(run.Missing)+len(run.Extra) > 0 })
	if at < 0 {
		return ""
	}
	run := simulation.Runs[at]
	return fmt.Sprintf("run %d, at %s: error %v, missing %s, extra %s", at+1, run.Now, run.Error, testkit.JSON(run.Missing), testkit.JSON(run.Extra))
}
