package state

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/form"
)

const unitBytes = "bytes"

// spot is where the user stands within the open view, as a link's view says it.
func (s *State) spot() (view scenario.View) {
	proof, _ := s.Proof()
	view.Proof = proof.Proof
	if s.mayHavePane(s.View.Active) && s.View.Active != s.View.Maximised {
		view.Pane = s.View.Active
	}
	switch s.View.Mode {
	case ModeRows:
		view.Run = s.Check.Run
		if id := s.Check.Stepping.Pane; s.mayHavePane(id) && s.Shown(id) {
			view.Pane, view.Step = id, s.Step(id)
		}
	case ModeProbe:
		cell := s.openCell()
		view.Pane, view.Event = cell.Pane, string(cell.Event)
	case ModeCost:
		if s.View.CostInBytes {
			view.Unit = unitBytes
		}
	case ModeAcross:
		view.Tried = s.Tour.Wanted && s.Toured().Error == nil
		if view.Pane, view.Table = "", s.View.SupportOpen; s.Across.Active != "" {
			view.Pane = present.AcrossPaneID(s.Across.Active)
		}
	case ModeChoose:
		view.Pane, view.Tried = "", s.Ranking.Due || s.IsRanking() || s.Ranked() != nil
	case ModeDiff:
		view.Pane = ""
	}
	return view
}

// mayHavePane takes a link's word for a pane until the panes have come.
func (s *State) mayHavePane(id string) bool {
	return id != "" && (s.hasPane(id) || s.Result.Stale || len(s.Result.Comparison.Panes) == 0)
}

// Step is the statement, from 1, after which a pane shows its rows, or 0 if it shows a whole run's.
func (s *State) Step(id string) int {
	c := &s.Check
	if c.Stepping.Pane != id {
		return 0
	}
	if trace, _ := c.Stepping.Trace(c.RunOf(len(c.Stepping.runs()))); len(trace) > 0 {
		return c.Stepping.Position(len(trace)) + 1
	}
	return c.Stepping.Statement + 1
}

// openCell is the cell whose verdict is on show. It is zero while the search has yet to say which that will be.
func (s *State) openCell() Cell {
	if w, sought := s.SoughtWitness(); sought && !w.Shown {
		return Cell{}
	}
	cell := s.ChosenCell()
	if found, _ := s.Found(); s.Search.chosenIn != s.ID && cell.Event == scenario.Ordinary && (found == nil || !found.OwnIsDone()) {
		return Cell{}
	}
	return cell
}

// takeSpot puts the user where a view says, in the document that was just opened. What it names wrongly is left at its default.
func (s *State) takeSpot(view scenario.View) {
	s.proof = Proof{Proof: view.Proof, shown: s.ID}
	s.View.CostInBytes, s.View.SupportOpen, s.Across.Active = view.Unit == unitBytes, view.Table, ""
	if s.Ranking.Due = view.Tried && s.View.Mode == ModeChoose; view.Tried && s.View.Mode == ModeAcross {
		s.Tour.Start()
	}
	if s.View.Mode != ModeProbe {
		s.View.Active = cmp.Or(view.Maximised, view.Pane)
	}
	for _, warehouse := range form.Warehouses() {
		if present.AcrossPaneID(warehouse.ID) == view.Pane {
			s.Across.Active = warehouse.ID
		}
	}
	if s.Search.sought = nil; slices.Contains(scenario.Events(), scenario.Event(view.Event)) {
		s.ChooseCell(Cell{scenario.Event(view.Event), view.Pane})
	}
	c := &s.Check
	if !sameScenario(&c.panesOf, &s.Scenario) {
		c.panes = nil
	}
	if c.document, c.Run, c.Stepping = s.ID, view.Run, (Stepping{}); view.Step > 0 {
		c.Stepping = Stepping{Pane: view.Pane, Statement: view.Step - 1, unchecked: true}
	}
}

// settleStepping finds the pane that a link's step is of: the model's own if it names none, and no pane if that one is gone.
func (s *State) settleStepping() {
	stepping := &s.Check.Stepping
	if !stepping.unchecked || s.Result.Stale || len(s.Result.Comparison.Panes) == 0 {
		return
	}
	if id := cmp.Or(stepping.Pane, s.ActivePane()); s.hasPane(id) {
		*stepping = Stepping{Pane: id, Statement: stepping.Statement}
	} else {
		*stepping = Stepping{}
	}
}
