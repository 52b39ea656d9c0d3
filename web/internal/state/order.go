package state

import (
	"slices"

	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// InOrder gives the panes as the page shows them.
func (r *Result) InOrder() []scenario.Pane { return present.InOrder(r.Comparison.Panes) }

// Listed is InOrder for what is shown to others: the panes that a link picked come first, in its order.
func (s *State) Listed() []scenario.Pane {
	return present.Listed(s.Result.Comparison.Panes, s.View.Panes)
}

// AllUnfolded reports whether every pane spells out the model's SELECT. Then nothing else folds either.
func (s *State) AllUnfolded() bool {
	return len(s.View.Unfolded) > 0 &&
		!slices.ContainsFunc(s.Result.Comparison.Panes, func(pane scenario.Pane) bool { return !slices.Contains(s.View.Unfolded, pane.ID) })
}

// UnfoldAll unfolds every pane, or folds them all.
func (s *State) UnfoldAll(unfold bool) {
	s.View.Unfolded = nil
	for _, pane := range s.Result.Comparison.Panes {
		if unfold {
			s.View.Unfolded = append(s.View.Unfolded, pane.ID)
		}
	}
}
