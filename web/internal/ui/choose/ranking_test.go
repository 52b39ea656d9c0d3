package choose_test

import (
	"testing"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/choose"
	"github.com/increlab/increlab/web/internal/ui/kit/kittest"
)

// bench is the view over a pretended ranking of two steps, which finds that the model stands a rerun.
type bench struct {
	*kittest.Page
	requests []worker.RankRequest
	switched worker.SwitchRequest
	failure  string
}

func newBench(t *testing.T) *bench {
	t.Helper()
	b := &bench{Page: kittest.Mount(t, choose.New)}
	screen, duck := b.Serve, worker.Server{}
	worker.Rank.Handle(duck, func(request worker.RankRequest, _ messages.Language) scenario.Chosen {
		b.requests = append(b.requests, request)
		chosen := scenario.Chosen{Needs: request.Scenario.Needs, Pending: []string{"insert_overwrite"}}
		chosen.Needs.Reruns = chosen.Needs.Reruns || !request.Scenario.Needs.Stated
		if request.Resume {
			chosen.Pending, chosen.Verdict, chosen.Message = nil, scenario.Rewrite, "Switch"
			chosen.Ranking = []scenario.Ranked{{ID: "insert_overwrite", Rank: 1}, {ID: "merge", Rank: 2, Reason: scenario.Reason{Code: "as_it_is"}}}
		}
		return chosen
	})
	worker.Switch.Handle(duck, func(request worker.SwitchRequest, _ messages.Language) scenario.Switched {
		b.switched = request
		return scenario.Switched{Error: &scenario.Error{Code: "cannot_rewrite"}}
	})
	b.Serve = func(place worker.Place, verb string, message []byte, done func([]byte, string)) {
		if place == worker.Rows {
			done(duck.Respond(verb, message), b.failure)
		} else {
			screen(place, verb, message, done)
		}
	}
	return b
}

func TestNothingIsBestUntilRowsHaveRun(t *testing.T) {
	b := newBench(t)
	if b.Count("#ranking > li") == 0 || b.Count(".winner, .switch-to") != 0 || len(b.requests) != 0 {
		t.Fatalf("before a click: %s", b.Text("#choice"))
	}
	b.Click("#rank-on-rows")
	if b.Text(".answer p") != "Switch" || b.Attr(".winner", "data-choice") != "insert_overwrite" || b.Count(".switch-to") != 1 || len(b.requests) != 2 {
		t.Fatalf("after it: %s", b.Text("#choice"))
	}
	if b.Click(".winner .switch-to"); b.State.View.Dialog == "" || b.switched.To != "insert_overwrite" || !b.switched.Scenario.Needs.Reruns {
		t.Errorf("the dialog asked for %q, with %+v", b.switched.To, b.switched.Scenario.Needs)
	}
}

func TestAStaleRankingSaysSoAndOffersNothing(t *testing.T) {
	b := newBench(t)
	b.Click("#rank-on-rows")
	b.Change(func(s *state.State) { s.Scenario.Model += "\n" })
	if b.Count(".due") != 1 || b.Count("#ranking > li") != 2 || b.Count(".winner, .switch-to") != 0 || b.Count("#rank-on-rows") != 1 {
		t.Errorf("after an edit: %s", b.Text("#choice"))
	}
}

func TestADefaultIsShownAndCanBeGivenUp(t *testing.T) {
	const yes = `[data-question="reruns"] [data-answer="true"][aria-pressed="true"]`
	b := newBench(t)
	if b.Click("#rank-on-rows"); b.Count(yes) != 1 || b.State.Scenario.Needs.Reruns {
		t.Fatal("the default should be on show, and not in the document")
	}
	if b.Click(`[data-question="reruns"] [data-answer="false"]`); b.Count(".due") != 1 {
		t.Error("the ranking is still current")
	}
	if b.Click("#rank-on-rows"); b.Count(yes) != 0 || !b.requests[2].Scenario.Needs.Stated {
		t.Error("the answer did not hold")
	}
	stored := b.State.Scenario
	b = newBench(t)
	b.Change(func(s *state.State) { s.Open(stored) })
	if b.Click("#rank-on-rows"); b.Count(yes) != 0 || b.Count(".winner") != 1 {
		t.Error("the answer was not stored with the document")
	}
}

func TestChangingOneAnswerKeepsTheOtherDefaults(t *testing.T) {
	b := newBench(t)
	b.Click("#rank-on-rows")
	if b.Type("#late-days", "3"); !b.State.Scenario.Needs.Reruns || b.State.Scenario.Needs.LateDays != 3 {
		t.Errorf("the needs are %+v", b.State.Scenario.Needs)
	}
}

func TestConfirmingAnAnswerStatesThem(t *testing.T) {
	b := newBench(t)
	b.Click("#rank-on-rows")
	b.Click(`[data-question="moves"] [data-answer="false"]`)
	if b.Click("#rank-on-rows"); !b.requests[2].Scenario.Needs.Stated || !b.requests[2].Scenario.Needs.Reruns {
		t.Errorf("asked for %+v", b.requests[2].Scenario.Needs)
	}
}

func TestAFailedDownloadCanBeTriedAgain(t *testing.T) {
	b := newBench(t)
	b.failure = "download"
	if b.Click("#rank-on-rows"); b.Attr("#choice", "data-ranking") != "refused" || b.Count(".winner") != 0 {
		t.Fatal(b.Text(".answer"))
	}
	b.failure = ""
	if b.Click("#rank-on-rows"); b.Count(".winner") != 1 {
		t.Error(b.Text(".answer"))
	}
}
