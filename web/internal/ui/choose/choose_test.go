package choose_test

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/choose"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/kit/kittest"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

func TestTheListsFollowTheQuestions(t *testing.T) {
	page := kittest.Mount(t, choose.New)
	page.Click(`[data-question="moves"] [data-answer="true"]`)
	if got := page.Attr("#ranking > li", "data-choice"); got != "merge" || page.Count(".due") != 0 {
		t.Errorf("the first is %q", got)
	}
	if first, last := page.Attr("tbody tr", "data-choice"), page.Attr("tbody tr:last-child", "data-choice"); first != "merge" || last != "delete+insert" {
		t.Errorf("the table runs from %s to %s", first, last)
	}
	page.Change(func(s *state.State) { s.Scenario.Model += "{% if %}" })
	if page.Count(".due") != 1 || page.Count("#ranking > li") != 1 {
		t.Error("after a slip the list should stay, marked")
	}
}

func TestAProofLeadsBackToTheChoice(t *testing.T) {
	page := kittest.Mount(t, func(env kit.Env, s *state.State) app.UI {
		if note := choose.ProofNote(env, s); note != nil {
			return note
		}
		return choose.New(env, s)
	})
	model := page.State.Scenario.Model
	page.Click(`[data-question="moves"] [data-answer="true"]`)
	page.Click(`#ruled-out [data-choice="microbatch"] .proof`)
	if !strings.Contains(page.Text("#proof h2"), "microbatch") || !strings.Contains(page.ScrolledTo, "microbatch") || !page.State.View.ShowsRows() {
		t.Errorf("the proof says %q, at %s", page.Text("#proof"), page.ScrolledTo)
	}
	if page.Click("#proof-back"); page.State.Scenario.Model != model || page.Focused != "#show-choose" {
		t.Errorf("the way back led to %s", page.Focused)
	}
}
