// Package tools answers what the first screen does without: rows, exports, pasted lists and projects.
// It is in the module that loads on demand.
package tools

import (
	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
)

// New serves the verbs of worker.Tools, and those of worker.Rows and worker.Survey, which alone use the engine.
func New(engine core.Engine) worker.Server {
	server := worker.Server{}
	worker.Samples.Handle(server, respondSamples)
	worker.Paste.Handle(server, respondPaste)
	probing := &search{engine: engine}
	worker.Export.Handle(server, (&exporter{}).export)
	worker.ExportRows.Handle(server, (&exporter{probing: probing}).export)
	worker.Search.Handle(server, probing.begin)
	worker.Resume.Handle(server, probing.resume)
	worker.Rank.Handle(server, (&ranking{probing: probing}).step)
	worker.Tally.Handle(server, probing.tally)
	worker.Regression.Handle(server, func(s scenario.Scenario, language messages.Language) (answer worker.RegressionAnswer) {
		probing.end()
		answer.Scenario, answer.Error = core.Regression(s, engine, core.Options{Language: language})
		return answer
	})
	worker.Switch.Handle(server, func(request worker.SwitchRequest, language messages.Language) scenario.Switched {
		probing.end()
		options := core.SwitchOptions{Options: core.Options{Language: language}, To: request.To, Fix: request.Fix, Begin: request.Begin, Original: request.Original}
		switched := core.Switch(request.Scenario, engine, options)
		switched.Before, switched.Proof = withoutControls(switched.Before), withoutControls(switched.Proof)
		return switched
	})
	worker.Run.Handle(server, func(s scenario.Scenario, language messages.Language) scenario.Simulation {
		probing.end()
		return core.Run(s, engine, core.RunOptions{Options: core.Options{Language: language}})
	})
	worker.Try.Handle(server, func(request worker.TryRequest, language messages.Language) scenario.Trial {
		probing.end()
		var trial scenario.Trial
		if request.Across {
			trial = tryAcross(request.Scenario, request.Strategy, engine, language)
		} else {
			trial = core.Try(request.Scenario, engine, core.RunOptions{Options: core.Options{Language: language}, Trace: request.Traced != nil, Panes: request.Traced})
		}
		if request.VerdictsOnly {
			dropTables(trial)
		}
		return trial
	})
	return server
}

func dropTables(trial scenario.Trial) {
	for _, pane := range trial.Panes {
		for i, run := range pane.Runs {
			pane.Runs[i] = scenario.RunResult{Error: run.Error, Verdict: run.Verdict}
		}
	}
}
