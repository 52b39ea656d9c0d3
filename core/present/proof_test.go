package present_test

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

func TestAProofIsWordedFromWhatThisReleaseKnows(t *testing.T) {
	panes := []scenario.Pane{{ID: "append", Title: "append", Own: true}}
	for reason, want := range map[string]string{"misses_updates": "never replaced", "needs_window": "", "any text": ""} {
		words, shown := present.WordProof(scenario.Proof{Pane: "append", Reason: reason}, panes)
		if !shown || words.Caveat.IsZero() || words.Reason.IsZero() != (want == "") || !strings.Contains(words.Reason.String(), want) {
			t.Errorf("%s gives %+v", reason, words)
		}
	}
	for _, proof := range []scenario.Proof{{}, {Pane: "gone", Reason: "misses_updates"}} {
		if _, shown := present.WordProof(proof, panes); shown {
			t.Errorf("%+v is shown", proof)
		}
	}
}
