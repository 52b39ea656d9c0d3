// Package screen answers what the page asks as it opens and as the user types.
// It is in the module that every visit waits for, so it must not import core, whose rows and importers that would link.
package screen

import (
	"slices"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/report/share"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
)

// models plans scenarios, and keeps from one edit to the next what it has parsed.
type models struct{ cache *analysis.Cache }

// New serves the verbs of worker.Screen.
func New() worker.Server {
	server, kept := worker.Server{}, models{new(analysis.Cache)}
	worker.Compare.Handle(server, kept.compare(report.Extras{}))
	worker.Chart.Handle(server, kept.compare(report.Extras{Chart: true}))
	worker.Choose.Handle(server, kept.compare(report.Extras{Choice: true}))
	worker.Across.Handle(server, kept.across)
	worker.Support.Handle(server, func(_ struct{}, language messages.Language) scenario.Support { return panes.Support(language) })
	worker.Vocabulary.Handle(server, respondVocabulary)
	worker.Edit.Handle(server, respondEdit)
	worker.Share.Handle(server, func(request worker.ShareRequest, language messages.Language) scenario.Shared {
		return share.Link(request.Link, request.WithoutRows, language)
	})
	worker.Grids.Handle(server, readGrids)
	return server
}

// compare answers with the panes or, for a view that shows some extras in their place, with those.
func (m models) compare(extras report.Extras) func(worker.CompareRequest, messages.Language) scenario.Comparison {
	return func(request worker.CompareRequest, language messages.Language) scenario.Comparison {
		whole := m.plan(request, extras, language)
		if extras == (report.Extras{}) {
			return whole
		}
		for i := range whole.Panes {
			pane := &whole.Panes[i]
			if pane.Steps, pane.StepMaps = nil, nil; !extras.Chart { // The chart names the lines that have a warning.
				pane.Findings = nil
			}
		}
		return scenario.Comparison{Panes: whole.Panes, Costing: whole.Costing, Choice: whole.Choice, Error: whole.Error}
	}
}

func (m models) plan(request worker.CompareRequest, extras report.Extras, language messages.Language) (comparison scenario.Comparison) {
	if failure := request.Scenario.Validate(language); failure != nil {
		return scenario.Comparison{Error: failure}
	}
	if request.Warehouse == "" {
		comparison = report.CompareWith(m.cache, request.Scenario, extras, language)
	} else {
		comparison = report.On(m.cache, request.Scenario, request.Warehouse, language)
	}
	for i := range comparison.Panes {
		trim(&comparison.Panes[i])
	}
	comparison.Inputs = slices.Clone(comparison.Inputs)
	for i := range comparison.Inputs {
		comparison.Inputs[i].CSV = ""
	}
	for i := range comparison.Inlined {
		comparison.Inlined[i].CSV = ""
	}
	return comparison
}

func (m models) across(request worker.AcrossRequest, language messages.Language) scenario.Across {
	if failure := request.Scenario.Validate(language); failure != nil {
		return scenario.Across{Error: failure}
	}
	answer := report.Across(m.cache, request.Scenario, panes.Wanted{Name: request.Strategy, Exactly: true}, language)
	for i := range answer.Panes {
		trim(&answer.Panes[i].Pane)
	}
	return answer
}

// trim leaves of a pane's scenario what the page shows and does not have already.
func trim(pane *scenario.Pane) {
	pane.Scenario = scenario.Scenario{Adapter: pane.Scenario.Adapter, Override: pane.Scenario.Override}
}

func readGrids(requests []worker.GridRequest, language messages.Language) (answer worker.GridsAnswer) {
	for _, wanted := range requests {
		read := samples.ReadGrid(wanted.Input)
		grid := worker.Grid{Reading: worker.Reading{Types: read.Types, Row: read.Row, Column: read.Column}}
		if !wanted.CheckOnly {
			grid.Columns, grid.Rows = read.Columns, read.Rows
		}
		for _, note := range read.Notes {
			grid.Notes = append(grid.Notes, note.Message.In(language))
		}
		if read.Err != nil {
			grid.Problem = read.Err.Message.In(language)
		}
		answer.Grids = append(answer.Grids, grid)
	}
	return answer
}
