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
	Words present.ProofWords
	// Shown says that the proof's panes have come.
	Shown bool

	scrolled bool
}

// ProofNote says which reason the open rows prove, and leads back to the choice. It is nil unless a proof is open.
func ProofNote(env kit.Env, s *state.State) app.UI {
	proof, _ := s.Proof()
	words, open := present.WordProof(proof.Proof, s.Result.Comparison.Panes)
	if !open {
		return nil
	}
	return &proofNote{Env: env, Proof: proof, Words: words, Shown: !s.Result.Stale}
}

func (n *proofNote) Render() app.UI {
	caveat, back := n.Words.Caveat, app.UI(nil)
	if n.Proof.LeadsBack {
		if n.Shown && !n.scrolled {
			n.scrolled = true
			n.Host.AfterDraw(func() { n.Host.ScrollTo(verdict.RowsOf(n.Proof.Pane)) })
		}
		caveat = messages.New("choice.proof_kept", "caveat", caveat)
		back = kit.Button("primary").ID("proof-back").Text(n.Say(messages.New("choice.back"))).OnClick(n.On(func(s *state.State) {
			s.CloseProof()
			n.FocusSoon("#show-choose")
		}))
	}
	return app.Elem("div").ID("proof").Body(
		app.Elem("div").Body(
			app.Elem("h2").Text(n.Say(n.Words.Title)),
			app.Elem("p").Text(n.Say(n.Words.Reason)),
			app.Elem("p").Class("remedy").Text(n.Say(caveat)),
		),
		back,
	)
}
