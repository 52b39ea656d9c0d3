package snippet

import (
	"slices"

	"github.com/increlab/increlab/core/scenario"
)

// Picked lists those of all the panes that a view shows.
func Picked(view scenario.View, all []string) []string {
	if slices.Contains(all, view.Maximised) {
		return []string{view.Maximised}
	}
	picked := slices.DeleteFunc(slices.Clone(all), func(id string) bool { return !slices.Contains(view.Panes, id) })
	if len(picked) == 0 {
		return all
	}
	return picked
}

// TogglePane adds a pane to a view or takes it out. The last one stays, as a view without panes means all of them.
func TogglePane(view scenario.View, all []string, id string) scenario.View {
	before := Picked(view, all)
	after := slices.DeleteFunc(slices.Clone(all), func(pane string) bool { return slices.Contains(before, pane) == (pane == id) })
	switch len(after) {
	case 0:
		return view
	case len(all):
		after = nil
	}
	if view.Panes, view.Maximised = after, ""; view.Pane == id && slices.Contains(before, id) {
		view.Pane, view.Step = "", 0
	}
	return view
}
