package state

import (
	"slices"

	"github.com/increlab/increlab/core/present/evidence"
	"github.com/increlab/increlab/core/scenario"
)

// sought is a warning whose witness the user has asked for. It holds until the scenario changes.
type sought struct {
	scenario scenario.Scenario
	finding  scenario.Finding
	// pane is as in a Cell, and findings are all of that pane's.
	pane     string
	findings []scenario.Finding
}

// SoughtWitness is how far the search for a warning's witness has got.
type SoughtWitness struct {
	Code string
	// Cell is the witness if Shown, and otherwise the pane's ordinary day.
	Cell  Cell
	Shown bool
	// Over says that no more verdicts will come for the pane. Results are those that have.
	Over    bool
	Results []scenario.EventResult
}

// Searchable gives a pane's ID if a search can try it, which rules out another warehouse's.
func (s *State) Searchable(pane scenario.Pane) string {
	if s.paneAt(pane.ID) < 0 {
		return ""
	}
	return pane.ID
}

func (s *State) paneAt(id string) int {
	return slices.IndexFunc(s.Result.Comparison.Panes, func(p scenario.Pane) bool { return p.ID == id })
}

// SeekWitness opens Break it on a pane's warning. It is false unless that was made from the document as it stands.
func (s *State) SeekWitness(id string, f scenario.Finding) bool {
	at := s.paneAt(id)
	if at < 0 || !s.isCurrent(f) {
		return false
	}
	pane := s.Result.Comparison.Panes[at]
	if pane.Own {
		id = ""
	}
	s.ShowSearch()
	s.View.ProbeLinked, s.Search.sought = true, &sought{s.Scenario, f, id, pane.Findings}
	return true
}

// SoughtWitness is false unless SeekWitness was the last to choose what Break it shows.
func (s *State) SoughtWitness() (SoughtWitness, bool) {
	asked := s.Search.sought
	if asked == nil || !sameScenario(&asked.scenario, &s.Scenario) {
		return SoughtWitness{}, false
	}
	w := SoughtWitness{Code: asked.finding.Code, Cell: Cell{scenario.Ordinary, asked.pane}}
	found, current := s.Found()
	if !current {
		return w, true
	}
	if asked.pane == "" {
		w.Results = found.Events
	} else if at := slices.IndexFunc(found.Panes, func(p scenario.PaneProbed) bool { return p.ID == asked.pane }); at >= 0 {
		w.Results = found.Panes[at].Events
	}
	w.Over = len(w.Results) == len(scenario.Events()) || found.Done && (found.AllPanes || found.Error != nil)
	// A witness on an event that is not needed waits, as one that is may follow.
	if r := evidence.Witness(asked.finding, asked.findings, w.Results); r != nil && (r.Needed || w.Over) {
		w.Cell.Event, w.Shown = r.Event, true
	}
	return w, true
}
