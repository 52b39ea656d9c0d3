// Package tour runs the sample rows under one strategy on every warehouse that has it.
package tour

import (
	"slices"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/core/scenario"
)

// Try gives a pane for each warehouse, whose ID is its adapter. run is core.Run.
func Try(s scenario.Scenario, strategy string, language messages.Language, run func(scenario.Scenario) scenario.Simulation) (trial scenario.Trial) {
	if trial.Error = s.Validate(language); trial.Error != nil {
		return trial
	}
	_, stops, err := panes.Across(new(analysis.Cache), s, panes.Wanted{Name: strategy})
	trial.Error = report.Error(err, language)
	for _, stop := range stops {
		if stop.Refusal != nil {
			continue
		}
		simulation := scenario.Simulation{Error: report.Error(stop.Err, language)}
		if stop.Err == nil {
			simulation = run(stop.Pane.Runnable(stop.Scenario))
		}
		// These are faults of the rows, or of the time that they take, on any warehouse.
		if e := simulation.Error; e != nil && (e.Code == simulate.NeedsRows || e.Code == diag.LimitExceeded) {
			return scenario.Trial{Error: e}
		}
		traits := stop.Warehouse.Traits()
		if stop.Away {
			simulation = untranslated(simulation, traits.Title, language)
		}
		trial.Panes = append(trial.Panes, scenario.PaneTrial{ID: traits.Name, Simulation: simulation})
	}
	return trial
}

// untranslated withholds the runs where a warehouse cannot read the user's own SQL: the rows that they lose say nothing of the strategy.
func untranslated(simulation scenario.Simulation, warehouse string, language messages.Language) scenario.Simulation {
	failures := rowsview.Errors(simulation)
	at := slices.IndexFunc(failures, func(e *scenario.Error) bool {
		return e.Line > 0 && (e.Code == "query_error" || e.Code == rowsview.UnsupportedSQL)
	})
	if at < 0 {
		return simulation
	}
	failure := *failures[at]
	why := messages.New("across.not_its_sql", "warehouse", warehouse, "line", failure.Line, "why", failure.Message)
	if failure.Code == rowsview.UnsupportedSQL {
		why = messages.New("across.not_run_here", "warehouse", warehouse, "line", failure.Line, "why", failure.Message)
	}
	failure.Message = why.In(language)
	return scenario.Simulation{Error: &failure}
}
