// Package switching is the dialog that rewrites the model for another strategy, or mends it within its own,
// and shows the proof before anything is applied.
package switching

import (
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/engine"
	"github.com/increlab/increlab/web/internal/ui/kit"
)

const dialogID = "switch-dialog"

// To is the intent to offer a pane's strategy, for the document's needs.
func To(env kit.Env, id string) kit.Intent {
	return func(s *state.State) { ToWith(env, id, s.Scenario.Needs)(s) }
}

// ToWith is To, for other needs.
func ToWith(env kit.Env, id string, needs scenario.Needs) kit.Intent {
	return func(s *state.State) {
		ask(env, s, worker.SwitchRequest{Scenario: scenario.Scenario{Needs: needs}, To: id})
	}
}

// Fix is the intent to offer a mend for an event that breaks the model under its own strategy.
func Fix(env kit.Env, event scenario.Event) kit.Intent {
	return func(s *state.State) { ask(env, s, worker.SwitchRequest{Scenario: s.Scenario, Fix: event}) }
}

func ask(env kit.Env, s *state.State, request worker.SwitchRequest) {
	s.View.Dialog = dialogID
	s.AskSwitch(request, env.Host.Workers(), func(accept func()) { env.Host.Send(func(*state.State) { accept() }) })
}

// leave frees the engine of a rewrite that nobody waits for.
func leave(env kit.Env, s *state.State) {
	if s.View.Dialog == dialogID || !s.DropSwitch() {
		return
	}
	if s.Search.Asked != nil {
		s.CancelSearch()
	}
	if s.Check.Busy() {
		s.Check.Cancel()
	}
	engine.Stop(env, s)
}
