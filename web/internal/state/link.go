package state

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Link is the whole scenario, and the view as it stands. It names no language, so that it follows its reader's.
func (s *State) Link() scenario.Link {
	view := s.spot()
	view.Theme, view.ReadOnly, view.Rows = s.View.Theme, s.View.ReadOnly, s.View.ShowsRows()
	view.Panes, view.Unfolded, view.Maximised, view.Verdicts = s.pickedPanes(), slices.Clone(s.View.Unfolded), s.View.Maximised, s.Verdicts()
	if s.View.Mode == ModeDiff {
		view.Diff = s.View.Diff.linked()
	} else if s.View.Mode != ModeSQL && s.View.Mode != ModeRows {
		view.Show = string(s.View.Mode)
	}
	if s.View.Mode == ModeAcross {
		view.Strategy = s.View.Strategy
	}
	return scenario.Link{Scenario: s.Scenario, View: view}
}

// WayOut is the Link from an embed to the playground. It keeps the statement, and the language if the author picked one.
func (s *State) WayOut() scenario.Link {
	link := s.Link()
	link.View.ReadOnly, link.View.Statement, link.View.Lang = false, s.View.Statement, s.View.linkedLanguage
	return link
}

// pickedPanes is empty when every pane is picked, so that such a link also shows the panes of later releases.
func (s *State) pickedPanes() []string {
	panes := s.Listed()
	if len(panes) == 0 {
		return slices.Clone(s.View.Panes)
	}
	var picked []string
	for _, pane := range panes {
		if s.Picked(pane.ID) {
			picked = append(picked, pane.ID)
		}
	}
	if len(picked) == len(panes) {
		return nil
	}
	return picked
}

// OpenLink is Open, with a link's view. The language and the theme stay unless the link names them.
func (s *State) OpenLink(link scenario.Link) {
	s.Open(link.Scenario)
	s.View.show(link.View)
	s.takeVerdicts(link.View)
	s.takeSpot(link.View)
}

func (v *View) show(view scenario.View) {
	if language := messages.Language(view.Lang); language == messages.English || language == messages.Japanese {
		v.Language = language
	}
	if view.Theme == "light" || view.Theme == "dark" {
		v.Theme = view.Theme
	}
	v.ReadOnly, v.Mode, v.Maximised, v.Active = view.ReadOnly, ModeSQL, view.Maximised, view.Maximised
	switch {
	case view.Diff != nil:
		v.Mode, v.Maximised = ModeDiff, ""
		v.Diff.open(*view.Diff)
	case view.Show != "":
		v.Mode = Mode(view.Show)
	case view.Rows:
		v.Mode = ModeRows
	}
	v.Statement, v.Bare, v.linkedLanguage = view.Statement, view.Bare, view.Lang
	v.CostLinked, v.ProbeLinked = v.Mode == ModeCost, v.Mode == ModeProbe
	v.EventLinked = v.ProbeLinked && slices.Contains(scenario.Events(), scenario.Event(view.Event))
	v.Strategy, v.AcrossLinked = view.Strategy, v.Mode == ModeAcross
	v.Panes, v.Hidden, v.Unfolded = slices.Clone(view.Panes), nil, slices.Clone(view.Unfolded)
}
