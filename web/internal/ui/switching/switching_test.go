package switching_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/adopt"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/kit/kittest"
	"github.com/increlab/increlab/web/internal/ui/sqlview"
	"github.com/increlab/increlab/web/internal/ui/switching"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

const canApply = "#switch-apply:not([hidden]):not([disabled])"

// bench is the panes over a pretended prover, which answers when it is told to.
type bench struct {
	*kittest.Page
	env      kit.Env
	requests []worker.SwitchRequest
	held     func(failure string)
}

func newBench(t *testing.T) *bench {
	t.Helper()
	b := new(bench)
	b.Page = kittest.Mount(t, func(env kit.Env, s *state.State) app.UI {
		b.env = env
		return app.Elem("div").Body(sqlview.New(env, s, sqlview.Slots{}), adopt.Banner(env, s), app.Elem("div").Body(switching.New(env, s)))
	})
	screen, duck := b.Serve, worker.Server{}
	worker.Switch.Handle(duck, b.rewrite)
	b.Serve = func(place worker.Place, verb string, message []byte, done func([]byte, string)) {
		if place != worker.Rows {
			screen(place, verb, message, done)
			return
		}
		b.held = func(failure string) { done(duck.Respond(verb, message), failure) }
	}
	return b
}

func (b *bench) rewrite(request worker.SwitchRequest, _ messages.Language) scenario.Switched {
	b.requests = append(b.requests, request)
	if request.To == "append" {
		return scenario.Switched{Error: &scenario.Error{Code: "cannot_rewrite", Message: "Filter on <load time>."}}
	}
	next := request.Scenario
	switched := scenario.Switched{
		Scenario: &next, Patch: "--- a/m.sql\n+++ b/m.sql\n@@ -1 +1 @@\n--- old\n+new\n",
		Changes: []scenario.Change{{Code: "window", Reason: "Whole days are selected."}, {Code: scenario.GivenUp, Reason: "A pause loses rows."}},
		Before:  []scenario.EventResult{{Event: scenario.Ordinary, Verdict: scenario.Breaks, Label: "loses"}},
		Proof:   []scenario.EventResult{{Event: scenario.Ordinary, Verdict: scenario.Holds, Label: "held"}},
		GivesUp: []scenario.Event{scenario.MissedRun}, Cost: &scenario.CostChange{},
	}
	if request.To == "microbatch" && request.Begin == "" {
		switched.Begin = "2024-01-01"
	}
	next.Model += "\n-- rewritten " + cmp.Or(request.Begin, switched.Begin)
	next.Config = "tags: [rewritten]"
	return switched
}

func (b *bench) open(id string)        { b.Click(`[data-pane="` + id + `"] .switch-to`) }
func (b *bench) answer(failure string) { b.Change(func(*state.State) { b.held(failure) }) }
func (b *bench) status() string        { return b.Attr("#switch-dialog", "data-switch") }

func TestARewriteIsShownAppliedAndUndoneWhole(t *testing.T) {
	b := newBench(t)
	if b.open("insert_overwrite"); b.status() != "busy" || b.Count(canApply) != 0 {
		t.Fatalf("before the proof, it says %q", b.Text("#switch-dialog"))
	}
	b.answer("")
	for selector, want := range map[string]string{
		"#switch-patch del": "--- old", "#switch-patch ins": "+new", "#switch-changes": "Whole days", `.differs[data-event="ordinary"]`: "losesheld",
		"#switch-cost": "a month", "#switch-gives-up:not([hidden])": "A pause", "#switch-title": "insert_overwrite",
	} {
		if got := b.Text(selector); !strings.Contains(got, want) {
			t.Errorf("%s is %q", selector, got)
		}
	}
	if count := strings.Count(b.Text("#switch-dialog"), "A pause"); count != 1 {
		t.Errorf("what is given up is said %d times", count)
	}
	if b.State.Edited() {
		t.Fatal("it was applied unasked")
	}
	b.Click(canApply)
	if now := b.State.Scenario; !strings.Contains(now.Model, "rewritten") || now.Config == "" || b.Count("dialog") != 0 || b.Focused != "#undo-adoption" {
		t.Fatalf("it left %+v, with the focus on %s", now, b.Focused)
	}
	if b.Click("#undo-adoption"); b.State.Edited() {
		t.Errorf("there remains %+v", b.State.Scenario)
	}
}

func TestARewriteOfAnEarlierTextIsRefused(t *testing.T) {
	b := newBench(t)
	b.open("insert_overwrite")
	b.Change(func(s *state.State) { s.SetModel(s.Scenario.Model + "-- mine") })
	b.answer("")
	if b.status() != "stale" || b.Count(canApply) != 0 || b.State.ApplySwitch() {
		t.Fatalf("it says %q", b.Text("#switch-status"))
	}
	b.Click("#switch-retry:not([hidden])")
	b.answer("")
	if b.Click(canApply); !strings.Contains(b.State.Scenario.Model, "-- mine\n-- rewritten") {
		t.Errorf("the model is %s", b.State.Scenario.Model)
	}
}

func TestOnlyACurrentProbeSparesTheOriginals(t *testing.T) {
	b := newBench(t)
	b.Change(func(s *state.State) {
		s.Search.Asked = &state.SearchQuestion{Question: state.Question{Scenario: s.Scenario, Language: s.View.Language}, Document: s.ID}
		s.AcceptSearch(s.Search.Asked, worker.Searched{Probed: scenario.Probed{Events: []scenario.EventResult{{Label: "found"}}}, Done: true})
	})
	original := func(change func(*state.State)) *scenario.Probed {
		b.Change(change)
		b.answer("")
		return b.requests[len(b.requests)-1].Original
	}
	ask := func(s *state.State, needs scenario.Needs) { switching.ToWith(b.env, "append", needs)(s) }
	if got := original(func(s *state.State) { ask(s, s.Scenario.Needs) }); got == nil || got.Events[0].Label != "found" {
		t.Errorf("the probe on show was not passed on: %+v", got)
	}
	if original(func(s *state.State) { ask(s, scenario.Needs{Moves: true}) }) != nil {
		t.Error("it was passed on for other needs")
	}
	if original(func(s *state.State) { s.SetModel(s.Scenario.Model + " "); ask(s, s.Scenario.Needs) }) != nil {
		t.Error("it was passed on for another text")
	}
}

func TestWithoutARewriteThereIsOnlyAdvice(t *testing.T) {
	b := newBench(t)
	b.open("append")
	if b.answer("crash"); b.status() != "failed" {
		t.Fatalf("it says %q", b.Text("#switch-status"))
	}
	b.Click("#switch-retry:not([hidden])")
	b.answer("")
	if !strings.Contains(b.Text("#switch-status"), "Filter on <load time>.") || b.Count("#switch-apply[hidden]") != 1 || b.State.ApplySwitch() {
		t.Errorf("it says %q", b.Text("#switch-dialog"))
	}
}

func TestBeginMustBeConfirmed(t *testing.T) {
	b := newBench(t)
	b.open("microbatch")
	if b.answer(""); b.Attr("#switch-date", "data-value") != "2024-01-01" || b.Count(canApply) != 0 || b.State.ApplySwitch() {
		t.Fatal("a date that was worked out could be applied unconfirmed")
	}
	if b.Click("#switch-confirm"); b.Count(canApply) != 1 || b.status() != "proved" {
		t.Fatal("the date that was proved should need no second proof")
	}
	if b.Type("#switch-date", " 2019-04-01"); b.Count(canApply) != 0 {
		t.Fatal("the rewrite has another date than the field")
	}
	b.Press("#switch-date", "Enter")
	b.answer("")
	if b.Click(canApply); !strings.HasSuffix(b.State.Scenario.Model, "rewritten 2019-04-01") || len(b.requests) != 2 {
		t.Errorf("after %d requests, the model is %s", len(b.requests), b.State.Scenario.Model)
	}
}

func TestClosingStopsTheEngineOnlyWhileItWorks(t *testing.T) {
	b := newBench(t)
	b.open("append")
	b.answer("")
	b.Click("#switch-close")
	if _, stopped := b.GlueCalls["cancelRows"]; stopped {
		t.Error("an idle engine was stopped")
	}
	b.open("append")
	b.Fire("#switch-dialog", kittest.Object{}, "cancel")
	if _, stopped := b.GlueCalls["cancelRows"]; !stopped || b.Count("dialog") != 0 {
		t.Error("Escape left the engine at work")
	}
	b.open("insert_overwrite")
	if b.answer(""); b.status() != "busy" {
		t.Errorf("an earlier request's answer was shown: %q", b.Text("#switch-status"))
	}
}
