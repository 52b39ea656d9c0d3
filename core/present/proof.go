package present

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// provable are the reasons that come with failing rows.
var provable = []string{"misses_updates", "misses_moves", "misses_deletes", "misses_emptied", "window_repeats", "rerun_repeats"}

// ProofWords are what must stand over a proof's results. Reason is zero if this release does not know it.
type ProofWords struct{ Title, Reason, Caveat messages.Text }

// WordProof is false if there is no proof, or none of the panes is its own.
func WordProof(proof scenario.Proof, panes []scenario.Pane) (ProofWords, bool) {
	pane := ChosenPane(panes, proof.Pane)
	if proof.Pane == "" || pane == nil {
		return ProofWords{}, false
	}
	words := ProofWords{Title: messages.New("choice.proof", "strategy", Title(*pane)), Caveat: messages.New("choice.proof_caveat")}
	if slices.Contains(provable, proof.Reason) {
		words.Reason = messages.New("choice.reason_" + proof.Reason)
	}
	return words, true
}
