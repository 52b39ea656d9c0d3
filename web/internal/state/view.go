package state

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Tab is a tab of the editor.
type Tab string

// The editor's tabs.
const (
	TabModel  Tab = "model"
	TabConfig Tab = "config"
	TabData   Tab = "data"
	TabMacros Tab = "macros"
)

// TabOf is the tab that has an editor.
func TabOf(editor string) Tab {
	if editor == "vars" || editor == "env" {
		return TabMacros
	}
	return Tab(editor)
}

// Mode is a position of the view switch.
type Mode string

// What the results can show. Those after the diff are named as in a link's "show".
const (
	ModeSQL    Mode = "sql"
	ModeRows   Mode = "rows"
	ModeDiff   Mode = "diff"
	ModeProbe  Mode = "probe"
	ModeCost   Mode = "cost"
	ModeChoose Mode = "choose"
	ModeAcross Mode = "across"
)

// View is how the document is shown. Only Language reaches the generator.
type View struct {
	Language messages.Language
	// Theme is "light", "dark", or empty to follow the system.
	Theme string
	Tab   Tab
	// Upstream is the ref whose model the Config tab shows.
	Upstream string
	// Dialog is the ID of the dialog on show, if any.
	Dialog string
	// ReadOnly locks an embed's editors. The playground itself is always editable.
	ReadOnly bool
	Mode     Mode
	Diff     DiffChoice
	// Strategy is the one shown on every warehouse, or empty for the model's own. AcrossLinked says that a link opened on that.
	Strategy     string
	AcrossLinked bool
	// SupportOpen shows the table of which warehouse has what.
	SupportOpen bool
	// CostLinked says that a link opened on the cost. CostInBytes draws the chart in bytes rather than dollars.
	CostLinked, CostInBytes bool
	// ProbeLinked says that a link opened on Break it, or that a warning led there.
	ProbeLinked bool
	// EventLinked says that a link opened on one of its verdicts.
	EventLinked bool
	// Panes lists the panes that a link chose; empty means all of them.
	Panes []string
	// Hidden and Unfolded list pane IDs.
	Hidden, Unfolded []string
	Maximised        string
	// Active is the pane last chosen in the strip: the only one shown on a narrow screen.
	Active string
	// Statement and Bare are a link's. An embed shows that alone; the playground only brings the statement into view.
	Statement string
	Bare      bool

	linkedLanguage string
}

// ShowsRows reports whether the panes show rows rather than SQL.
func (v *View) ShowsRows() bool { return v.Mode == ModeRows }

// TogglePane hides or shows a pane.
func (s *State) TogglePane(id string) {
	v := &s.View
	if s.leftOut(id) {
		v.Panes = Toggled(v.Panes, id)
	} else {
		v.Hidden = Toggled(v.Hidden, id)
	}
	if v.Maximised == id {
		v.Maximised = ""
	}
}

// Choose brings a pane into view.
func (v *View) Choose(id string) {
	v.Active = id
	if slices.Contains(v.Hidden, id) {
		v.Hidden = Toggled(v.Hidden, id)
	}
	if len(v.Panes) > 0 && !slices.Contains(v.Panes, id) {
		v.Panes = Toggled(v.Panes, id)
	}
	if v.Maximised != "" {
		v.Maximised = id
	}
}

// ToggleMaximised gives a pane all the room, or gives it back.
func (v *View) ToggleMaximised(id string) {
	if v.Maximised == id {
		v.Maximised = ""
		return
	}
	v.Maximised, v.Active = id, id
}

// ToggleFold folds or unfolds the model's SELECT in a pane.
func (v *View) ToggleFold(id string) { v.Unfolded = Toggled(v.Unfolded, id) }

// Toggled gives a list with id added, or else taken out.
func Toggled(ids []string, id string) []string {
	if at := slices.Index(ids, id); at >= 0 {
		return slices.Delete(slices.Clone(ids), at, at+1)
	}
	return append(slices.Clone(ids), id)
}

// Shown reports whether a pane is on show on a wide screen.
func (s *State) Shown(id string) bool {
	if s.hasPane(s.View.Maximised) {
		return id == s.View.Maximised
	}
	return s.Picked(id)
}

// Picked reports whether a pane is ticked in the strip.
func (s *State) Picked(id string) bool { return !s.leftOut(id) && !slices.Contains(s.View.Hidden, id) }

// leftOut reports whether a link chose other panes. A choice of which no pane exists counts as none.
func (s *State) leftOut(id string) bool {
	return !slices.Contains(s.View.Panes, id) && slices.ContainsFunc(s.View.Panes, s.hasPane)
}

// ActivePane is the pane last chosen, or else the model's own, or else the first; of the picked ones, if there are any.
func (s *State) ActivePane() string {
	if s.hasPane(s.View.Active) {
		return s.View.Active
	}
	panes := slices.DeleteFunc(s.Result.InOrder(), func(p scenario.Pane) bool { return !s.Picked(p.ID) })
	if len(panes) == 0 {
		panes = s.Result.Comparison.Panes
	}
	if len(panes) == 0 {
		return ""
	}
	return panes[max(0, slices.IndexFunc(panes, func(p scenario.Pane) bool { return p.Own }))].ID
}

func (s *State) hasPane(id string) bool {
	return slices.ContainsFunc(s.Result.Comparison.Panes, func(p scenario.Pane) bool { return p.ID == id })
}
