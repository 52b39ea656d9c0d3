package state

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/form"
)

const unknownStrategy = "invalid_strategy"

// Across is one strategy on every warehouse.
type Across struct {
	// Answer is the last one that had panes, and Error what is wrong with a later one.
	Answer scenario.Across
	Error  *scenario.Error
	// Comparison holds the Answer's panes under IDs of their own, for all that explains a pane.
	Comparison scenario.Comparison
	// Active is the warehouse last chosen: the only one shown on a narrow screen.
	Active string

	answered scenario.Scenario
	document string
}

// AcceptAcross takes the answer about a scenario of a document, unless another document is on show by now.
func (s *State) AcceptAcross(document string, asked scenario.Scenario, answer scenario.Across) {
	if document != s.ID {
		return
	}
	if answer.Error != nil && answer.Error.Code == unknownStrategy && answer.Strategy != "" && answer.Strategy == s.View.Strategy {
		s.View.Strategy = "" // A link named it, and the view asks again for the model's own.
		return
	}
	s.Across = s.AcrossOnShow()
	a := &s.Across
	if a.document, a.Error = document, answer.Error; len(answer.Panes) == 0 {
		return
	}
	a.Answer, a.answered, a.Comparison = answer, asked, s.Result.Comparison
	a.Comparison.Panes, a.Comparison.SourceMaps = nil, answer.SourceMaps
	for _, shown := range answer.Panes {
		shown.ID = present.AcrossPaneID(shown.Adapter)
		a.Comparison.Panes = append(a.Comparison.Panes, shown.Pane)
	}
}

// AcrossOnShow is Across, but for an answer that is about another document.
func (s *State) AcrossOnShow() Across {
	if s.Across.document != s.ID || len(s.Result.Comparison.Panes) == 0 {
		return Across{Active: s.Across.Active}
	}
	return s.Across
}

// ActiveWarehouse is the one last chosen, or else the scenario's.
func (s *State) ActiveWarehouse() string {
	return cmp.Or(s.Across.Active, form.WarehouseOf(s.LastGood()).ID)
}

// OnShow is the comparison whose panes the page shows.
func (s *State) OnShow() *scenario.Comparison {
	if s.View.Mode == ModeAcross {
		return &s.Across.Comparison
	}
	return &s.Result.Comparison
}

func (a *Across) current() scenario.WarehousePane {
	for _, shown := range a.Answer.Panes {
		if shown.Current {
			return shown
		}
	}
	return scenario.WarehousePane{}
}

// finds reports whether a pane of this very scenario has a finding.
func (a *Across) finds(now scenario.Scenario, has func(scenario.Pane) bool) bool {
	return slices.ContainsFunc(a.Comparison.Panes, has) && reflect.DeepEqual(a.answered, now)
}

// DiffRival is the warehouse that another's pane is set against: the scenario's, or else the first that has SQL.
func (a *Across) DiffRival(adapter string) (scenario.WarehousePane, bool) {
	for _, rival := range append([]scenario.WarehousePane{a.current()}, a.Answer.Panes...) {
		if rival.Adapter != adapter && len(rival.Steps) > 0 {
			return rival, true
		}
	}
	return scenario.WarehousePane{}, false
}

// DiffAcross opens the diff on a warehouse's pane and its rival's.
func (s *State) DiffAcross(adapter string) {
	rival, found := s.Across.DiffRival(adapter)
	at := slices.IndexFunc(s.Across.Answer.Panes, func(shown scenario.WarehousePane) bool { return shown.Adapter == adapter })
	if !found || at < 0 {
		return
	}
	side := func(shown scenario.WarehousePane) scenario.DiffSide {
		if shown.Current {
			return scenario.DiffSide{Pane: shown.ID}
		}
		return scenario.DiffSide{Pane: shown.ID, Warehouse: shown.Adapter}
	}
	chosen := s.Across.Answer.Panes[at]
	if s.View.Diff.Sides, s.View.Diff.Chosen = [2]scenario.DiffSide{side(rival), side(chosen)}, true; chosen.Current {
		s.View.Diff.Swap()
	}
	s.ShowDiff()
}
