package core

import (
	"cmp"

	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/report/probed"
	"github.com/increlab/increlab/core/internal/rows/probe"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/scenario"
)

// ProbeOptions are Options, and how far a search goes.
type ProbeOptions struct {
	Options
	// Panes are the IDs of the panes to search besides the model's own strategy. The ID "all" stands for every pane.
	Panes []string
	// Progress hears of each verdict as it is reached, with all that is known by then. Every pane is listed from the first call.
	Progress func(soFar scenario.Probed)
	// Stop is asked before each history. Once it says true, Probe returns the verdicts that it has.
	Stop func() bool
}

// Probe makes up histories of rows and runs, and looks for the smallest on which the model goes wrong. It is deterministic.
func Probe(s scenario.Scenario, engine Engine, options ProbeOptions) (result scenario.Probed) {
	defer report.OnBug(options.Language, func(bug *scenario.Error) { result = unprobed(bug) })
	simulator := &simulate.Simulator{Engine: engine}
	result = probeWith(simulator, s, options)
	result.Error = cmp.Or(result.Error, report.Error(simulator.Close(), options.Language))
	return result
}

// probeWith leaves the simulator open, with what it has worked out.
func probeWith(simulator *simulate.Simulator, s scenario.Scenario, options ProbeOptions) scenario.Probed {
	if failure := s.Validate(options.Language); failure != nil {
		return unprobed(failure)
	}
	search := probe.Options{Panes: options.Panes, Stop: options.Stop}
	if options.Progress != nil {
		search.Progress = func(soFar probe.Found) { options.Progress(probed.Report(soFar, options.Language)) }
	}
	return probed.Report(probe.Search(simulator, s, search), options.Language)
}

func unprobed(failure *scenario.Error) scenario.Probed {
	return scenario.Probed{Events: []scenario.EventResult{}, Assumptions: []scenario.Assumption{}, Error: failure}
}
