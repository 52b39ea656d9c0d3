package choose

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/verdict"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

type proofNote struct {
	app.Compo
	kit.Env
	Proof state.Proof
	// Shown says that the proof's panes have come.
	Shown bool

	scrolled bool
}

// ProofNote says which reason the open rows prove, and leads back to the choice. It is nil unless a proof is open.
func ProofNote(env kit.Env, s *state.State) app.UI {
	proof, open := s.Proof()
	if !open {
		return nil
	}
	return &proofNote{Env: env, Proof: proof, Shown: !s.Result.Stale}
}

func (n *proofNote) Render() app.UI {
	proof, failure := n.Proof, n.Proof.Reason.Failure
	if n.Shown && !n.scrolled {
		n.scrolled = true
		n.Host.AfterDraw(func() { n.Host.ScrollTo(verdict.RowsOf(failure.Pane)) })
	}
	return app.Elem("div").ID("proof").Body(
		app.Elem("div").Body(
			app.Elem("h2").Text(n.Say(messages.New("choice.proof", "strategy", present.Title(proof.Pane)))),
			// The reason's own message would not follow a change of language.
			app.Elem("p").Text(n.Say(messages.New("choice.reason_"+proof.Reason.Code))),
			app.Elem("p").Class("remedy").Text(n.Say(messages.New("choice.proof_hint"))),
		),
		kit.Button("primary").ID("proof-back").Text(n.Say(messages.New("choice.back"))).OnClick(n.On(func(s *state.State) {
			s.CloseProof()
			n.FocusSoon("#show-choose")
		})),
	)
}
