package breakit_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/examples"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/breakit"
	"github.com/increlab/increlab/web/internal/ui/findings"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/kit/kittest"
	"github.com/increlab/increlab/web/internal/ui/notices"
	"github.com/increlab/increlab/web/internal/ui/share"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// bench is the page over a pretended search, which gives a verdict a stretch. Only a late row breaks a model.
type bench struct {
	*kittest.Page
	embedded, warnings bool
	requests           []worker.SearchRequest
	soFar              worker.Searched
	// stretches is how many more are answered at once. held is the one that waits then.
	stretches int
	held      func()
	failure   string
	// cause is that of the late row's witness.
	cause string
}

func newBench(t *testing.T) *bench {
	t.Helper()
	b := &bench{stretches: 1000}
	b.Page = kittest.Mount(t, func(env kit.Env, s *state.State) app.UI {
		env.Embedded = b.embedded
		env.Host.AfterDraw(func() { breakit.Follow(env, s) })
		shown := breakit.Line(env, s)
		if s.View.Mode == state.ModeProbe {
			shown = breakit.New(env, s)
		}
		var panes []app.UI
		for _, p := range s.Result.Comparison.Panes {
			if p.Findings = state.FindingsOf(p, scenario.Warning); b.warnings {
				panes = append(panes, app.Elem("div").DataSet("pane", p.ID).Body(kit.Each(p.Findings, func(f scenario.Finding) app.UI {
					return findings.Warning(env, f, s.Searchable(p), s.Result.Stale)
				})...))
			}
		}
		return app.Elem("div").Body(shown, app.Elem("div").Body(panes...), app.Elem("div").Body(notices.WayBack(env, s)), share.New(env, s))
	})
	screen, duck := b.Serve, worker.Server{}
	worker.Search.Handle(duck, func(request worker.SearchRequest, _ messages.Language) struct{} {
		b.requests, b.soFar = append(b.requests, request), worker.Searched{}
		return struct{}{}
	})
	worker.Resume.Handle(duck, b.resume)
	worker.Regression.Handle(duck, func(s scenario.Scenario, _ messages.Language) worker.RegressionAnswer {
		s.Timeline = []scenario.Moment{{Now: scenario.DefaultNow, Expect: "order_id\n1\n"}}
		return worker.RegressionAnswer{Scenario: s}
	})
	b.Serve = func(place worker.Place, verb string, message []byte, done func([]byte, string)) {
		answer := func() { done(duck.Respond(verb, message), "") }
		switch b.stretches--; {
		case place != worker.Rows:
			b.stretches++
			screen(place, verb, message, done)
		case b.failure != "":
			done(nil, b.failure)
		case b.stretches < 0:
			b.held = answer
		default:
			answer()
		}
	}
	return b
}

func (b *bench) resume(struct{}, messages.Language) worker.Searched {
	request, found := b.requests[len(b.requests)-1], &b.soFar
	if found.Done {
		return *found
	}
	result := scenario.EventResult{Event: scenario.Events()[len(found.Events)], Verdict: scenario.Holds, Label: "held", Message: "It held."}
	switch result.Event {
	case scenario.LateRow:
		witness := request.Scenario
		witness.Inputs = []scenario.Input{{Ref: "stg_orders", CSV: "order_id,order_date,_first_run\n1,2025-06-01,1\n2,2025-06-01,2\n"}}
		witness.Timeline = []scenario.Moment{{Now: "2025-06-02T03:00:00Z"}, {Now: "2025-06-05T03:00:00Z"}}
		result.Verdict, result.Label, result.Message, result.Scenario, result.Run = scenario.Breaks, "loses", "Order 2 is lost.", &witness, 2
		result.Cause, result.Needed = b.cause, request.Scenario.Needs.LateDays > 0
		result.Result = &scenario.RunResult{Columns: []scenario.Column{{Name: "order_id"}}, Rows: []scenario.Row{{new("1")}}, Missing: []scenario.Row{{new("2")}}}
	case scenario.LookupChange:
		result.Verdict, result.Label, result.Message = scenario.NotTried, "no join", "The model joins nothing."
		found.Done, found.Summary = true, "Ends with "+request.Scenario.Model[len(request.Scenario.Model)-3:]
	}
	found.Events = append(slices.Clone(found.Events), result)
	found.Inputs = []scenario.Input{{Ref: "stg_orders", Key: scenario.Names{"order_id"}, EventTime: "order_date"}}
	if request.AllPanes {
		found.Panes = []scenario.PaneProbed{{ID: "merge", Own: true}, {ID: "append", Events: found.Events}}
	}
	return *found
}

func (b *bench) edit(text string) { b.Change(func(s *state.State) { s.Scenario.Model += text }) }
func (b *bench) show()            { b.Change((*state.State).ShowSearch) }
func (b *bench) line() string     { return b.Text("#rows-status") }

func (b *bench) release() {
	b.stretches = 1000
	b.Change(func(*state.State) { b.held() })
}

func TestTheLineWaitsForAClickAndThenFollowsPausesInTyping(t *testing.T) {
	b := newBench(t)
	b.edit("--a")
	if b.Wait(time.Minute); len(b.requests) != 0 {
		t.Fatal("the engine was asked before a click")
	}
	if b.Click("#break-it"); b.line() != "Ends with --a" || b.requests[0].AllPanes {
		t.Fatalf("the line is %q, for %+v", b.line(), b.requests)
	}
	b.edit("--b")
	b.Wait(400 * time.Millisecond)
	b.edit("--c")
	if b.Wait(400 * time.Millisecond); len(b.requests) != 1 || strings.Contains(b.line(), "Ends") {
		t.Errorf("while typing, there are %d searches and the line is %q", len(b.requests), b.line())
	}
	if b.Wait(time.Second); len(b.requests) != 2 || b.line() != "Ends with --c" {
		t.Errorf("after a pause, there are %d searches and the line is %q", len(b.requests), b.line())
	}
	b.Change(func(s *state.State) { s.View.Mode = state.ModeCost })
	b.edit("--d")
	if b.Wait(time.Second); len(b.requests) != 2 {
		t.Error("a view without the line searches")
	}
}

func TestVerdictsFillInAndAnEditEndsTheirSearch(t *testing.T) {
	b := newBench(t)
	b.stretches = 4
	if b.show(); b.Count(`[data-verdict="holds"]`) != 6 || b.Count(`[data-verdict="pending"]`) != 18 || !strings.HasPrefix(b.Text("th.own"), "merge") {
		t.Fatalf("the grid is %q", b.Text("table"))
	}
	b.edit("--a")
	if b.release(); len(b.soFar.Events) != 4 || b.Count(`#probe.outdated .due`) != 1 || b.Count(`[data-verdict="breaks"]`) != 0 {
		t.Errorf("after an edit the search reached %d events, and the grid is %q", len(b.soFar.Events), b.Text("table"))
	}
	if b.Wait(time.Second); b.Count(`.outdated, [data-verdict="pending"]`) != 0 {
		t.Errorf("the new grid is %q", b.Text("table"))
	}
	b.stretches = 0
	if b.Open(scenario.Scenario{Model: "select 1"}); b.Count(`[data-cell]:not([data-verdict="pending"]), #witness-rows, #probe-assumed *`) != 0 {
		t.Errorf("another document shows %q", b.Text("#probe"))
	}
}

func TestACancelledOrFailedDownloadWaitsForARetry(t *testing.T) {
	b := newBench(t)
	b.failure = "download"
	b.show()
	b.edit("--a")
	if b.Wait(time.Second); b.Count("#retry-rows") != 1 || slices.Index(b.Asked, "search") != 1 || slices.Contains(b.Asked[2:], "search") {
		t.Fatalf("the line is %q after %v", b.line(), b.Asked)
	}
	b.failure, b.stretches = "", 3
	b.Click("#retry-rows")
	b.Click("#cancel-rows")
	if b.release(); !strings.Contains(b.line(), "cancelled") || b.Count(`[data-verdict="holds"]`) != 4 {
		t.Errorf("after cancelling, the line is %q and the grid %q", b.line(), b.Text("table"))
	}
}

func TestAWitnessOpensInRowsAndLeadsBack(t *testing.T) {
	b := newBench(t)
	b.show()
	if got := b.Text(`[data-input="stg_orders"] tbody tr:last-child`); got != "before run 2 (06-05 03:00)22025-06-01" || b.Count("#witness-table .row-missing") != 1 {
		t.Errorf("the late row is %q in %q", got, b.Text("#witness"))
	}
	b.Click(`[data-cell="late_row append"]`)
	before := b.State.ID
	if b.Click("#witness-rows"); b.State.ID == before || !b.State.View.ShowsRows() || len(b.State.Scenario.Timeline) != 2 {
		t.Fatalf("the document is %+v", b.State.Scenario)
	}
	if b.Click("#go-back"); b.State.ID != before || len(b.requests) != 1 || b.Count(`[aria-selected="true"] [data-cell="late_row append"]`) != 1 {
		t.Errorf("the way back led to %q, after %d searches", b.Text("#probe"), len(b.requests))
	}
}

func TestAWitnessIsSharedAloneAndSavedInPlaceOfTheDocument(t *testing.T) {
	b := newBench(t)
	b.show()
	b.Click("#witness-share")
	_, fragment, _ := strings.Cut(b.Clipboard, "#")
	if link, problem := scenario.ParseLink(fragment, messages.English); problem != nil || link.View.Show != "probe" || link.View.Event != "late_row" || !link.View.Bare {
		t.Errorf("the link is %+v, %v", link, problem)
	}
	if b.Click("#witness-save"); !strings.Contains(b.Downloads["orders-late_row.increlab.json"], `"expect"`) || !strings.Contains(b.Text("#witness-saving"), "increlab run") {
		t.Errorf("it saved %v, and says %q", b.Downloads, b.Text("#witness-saving"))
	}
}

func TestTheArrowKeysOpenCells(t *testing.T) {
	b := newBench(t)
	b.show()
	for _, key := range append(slices.Repeat([]string{"ArrowDown"}, 12), "End") {
		b.Press(`[data-cell][tabindex="0"]`, key)
	}
	if b.Focused != `[data-cell="lookup_change append"]` || !strings.Contains(b.Text("#witness"), "joins nothing") || b.Count("#witness-rows") != 0 {
		t.Errorf("the focus is on %s, by %q", b.Focused, b.Text("#witness"))
	}
}

func TestTheKeyAndTimesCanBeChanged(t *testing.T) {
	b := newBench(t)
	if b.show(); !strings.Contains(b.Text("#probe-assumed"), "key order_id · event time order_date · load time none") {
		t.Errorf("it assumes %q", b.Text("#probe-assumed"))
	}
	b.Type("#role-key-0", "shop, order_id,")
	b.Type("#role-loaded-at-0", " synced_at")
	b.Wait(time.Second)
	if got := b.requests[len(b.requests)-1].Scenario.Inputs[0]; !slices.Equal(got.Key, scenario.Names{"shop", "order_id"}) || got.LoadedAt != "synced_at" {
		t.Errorf("the search was given %+v", got)
	}
}

func TestAnExampleNeedsNoEngineUntilItIsEdited(t *testing.T) {
	b := newBench(t)
	b.Change(func(s *state.State) {
		s.Search.Built = state.BuiltSearches{examples.Opening: {messages.English: {Summary: "Known.", File: "search.bin"}}}
	})
	if b.Click("#see-how"); b.line() != "Known." || len(b.requests) != 0 || b.GlueCalls["readAsset"][0] != "search.bin" {
		t.Errorf("the line is %q, after %d searches", b.line(), len(b.requests))
	}
	if b.edit("--a"); b.line() == "Known." {
		t.Error("the example's line outlasts an edit")
	}
}

func TestAnEmbedWaitsForAClick(t *testing.T) {
	b := newBench(t)
	b.embedded = true
	if b.Change(func(s *state.State) { s.View.Mode = state.ModeProbe }); len(b.requests) != 0 {
		t.Error("an embed searches by itself")
	}
	if b.Click("#break-it"); len(b.requests) != 1 || b.Count("#witness-table") != 1 {
		t.Errorf("a click made %d searches", len(b.requests))
	}
}

func TestOnlyAWitnessOfTheOwnStrategyOffersAFix(t *testing.T) {
	b := newBench(t)
	b.show()
	for cell, want := range map[string]int{"late_row": 1, "late_row append": 0, "ordinary": 0} {
		if b.Click(`[data-cell="` + cell + `"]`); b.Count("#witness-fix") != want {
			t.Errorf("%s has %d buttons", cell, b.Count("#witness-fix"))
		}
	}
	b.stretches = 0
	b.Click(`[data-cell="late_row"]`)
	b.Click("#witness-fix")
	if asked := b.State.Switch.Request; asked.Fix != scenario.LateRow || asked.Scenario.Inputs[0].CSV != b.State.Scenario.Inputs[0].CSV {
		t.Errorf("it should ask about the user's scenario, and asked %+v", asked)
	}
	if b.Change(func(s *state.State) { s.View.ReadOnly = true }); b.Count("#witness-fix") != 0 {
		t.Error("a read-only page offers it")
	}
}
