// Package switching is the dialog that rewrites the model for another strategy, or mends it within its own,
// and shows the proof before anything is applied.
package switching

import (
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
)

const dialogID = "switch-dialog"

// To is the intent to offer a pane's strategy, for the document's needs.
func To(env kit.Env, id string) kit.Intent {
	return func(s *state.State) { ToWith(env, id, s.Scenario.Needs)(s) }
}

// ToWith is To, for other needs.
func ToWith(_ kit.Env, _ string, _ scenario.Needs) kit.Intent { return kit.OpenDialog(dialogID) }
