package report

import (
	"github.com/increlab/increlab/core/internal/rows"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Simulation words what a simulation found.
func Simulation(found rows.Simulation, language messages.Language) scenario.Simulation {
	worded := scenario.Simulation{
		Runs: make([]scenario.RunResult, len(found.Runs)), Inputs: found.Inputs,
		Assumptions: Assumptions(found.Assumed, language), Error: Error(found.Err, language),
	}
	for i, run := range found.Runs {
		result := run.RunResult
		result.Error = Error(run.Err, language)
		var causes []scenario.Cause
		for _, cause := range run.Causes() {
			causes = append(causes, scenario.Cause{Code: cause.Code, Message: messages.New("cause."+cause.Code, "warehouse", found.Warehouse).In(language)})
		}
		if run.Verdict != nil {
			result.Verdict = new(*run.Verdict)
			result.Verdict.Summary, result.Verdict.Causes = run.Verdict.Describe(language), causes
		} else {
			why := messages.New("rows.no_verdict_"+run.NoVerdict.Code, "input", found.Unsupplied)
			result.NoVerdict = &scenario.NoVerdict{Code: run.NoVerdict.Code, Message: why.In(language), Causes: causes}
		}
		for _, statement := range run.Statements {
			statement.Step, statement.Error = statement.Job.Step(language), Error(statement.Err, language)
			result.Trace = append(result.Trace, statement.Snapshot)
		}
		worded.Runs[i] = result
	}
	return worded
}
