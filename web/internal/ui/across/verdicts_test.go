package across_test

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/across"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/kit/kittest"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// bench is the view over a pretended engine, on which BigQuery is right, Snowflake loses rows and Spark cannot read the SQL.
type bench struct {
	*kittest.Page
	requests []worker.TryRequest
	silent   bool
	failure  string
}

func newBench(t *testing.T) *bench {
	t.Helper()
	b := &bench{Page: kittest.Mount(t, func(env kit.Env, s *state.State) app.UI {
		s.View.Mode = state.ModeAcross
		env.Host.AfterDraw(func() {
			s.AskRows(env.Host.Workers(), func(accept func()) { env.Host.Send(func(*state.State) { accept() }) })
		})
		return across.New(env, s)
	})}
	judged := func(verdict scenario.Verdict) scenario.Simulation {
		return scenario.Simulation{Runs: []scenario.RunResult{{Verdict: &verdict}}}
	}
	screen, duck := b.Serve, worker.Server{}
	worker.Try.Handle(duck, func(request worker.TryRequest, _ messages.Language) scenario.Trial {
		b.requests = append(b.requests, request)
		return scenario.Trial{Panes: []scenario.PaneTrial{
			{ID: "bigquery", Simulation: judged(scenario.Verdict{})},
			{ID: "snowflake", Simulation: judged(scenario.Verdict{Lost: 2, Causes: []scenario.Cause{{Message: "All went."}}})},
			{ID: "spark", Simulation: scenario.Simulation{Error: &scenario.Error{Message: "Not Spark's SQL."}}},
		}}
	})
	b.Serve = func(place worker.Place, verb string, message []byte, done func([]byte, string)) {
		switch {
		case place != worker.Rows:
			screen(place, verb, message, done)
		case b.failure != "":
			done(nil, b.failure)
		case !b.silent:
			done(duck.Respond(verb, message), "")
		}
	}
	return b
}

func TestVerdictsWaitForAClickAndThenFollowTheStrategy(t *testing.T) {
	b := newBench(t)
	if b.Type("#across-strategy", "merge"); len(b.requests) != 0 || b.Count(".verdict") != 0 {
		t.Fatal("rows were run unasked")
	}
	b.Click("#run-across")
	for selector, want := range map[string]string{
		"#across-rows": "1 of 2 judged. No verdict on 1 more", bigQuery + " .verdict-matches": "matches", snowflake + " .verdict-differs": "2 lost",
		snowflake + " .across-why": "All went.", `[data-pane="on_spark"] .across-why`: "Not Spark's SQL.", `[data-warehouse="snowflake"]`: "2 lost",
	} {
		if got := b.Text(selector); !strings.Contains(got, want) {
			t.Errorf("%s says %q, want %q", selector, got, want)
		}
	}
	if b.Type("#across-strategy", "microbatch"); len(b.requests) != 2 || !b.requests[1].Across || b.requests[1].Strategy != "microbatch" {
		t.Errorf("%d requests", len(b.requests))
	}
}

func TestVerdictsOfAnotherTextAreMarkedAndThoseOfAnotherStrategyGo(t *testing.T) {
	b := newBench(t)
	b.Click("#run-across")
	b.silent = true
	if b.Change(func(s *state.State) { s.Scenario.Model += " " }); b.Count(bigQuery+" .verdict-outdated") != 1 {
		t.Error("an old verdict passes for the present text's")
	}
	if b.Type("#across-strategy", "microbatch"); b.Count(".verdict") != 0 {
		t.Error("a verdict is shown under another strategy")
	}
	if b.Click("#cancel-rows"); b.Count("#run-across") != 1 {
		t.Errorf("after Cancel it says %q", b.Text("#across-rows"))
	}
}

func TestAFailedDownloadWaitsForRetry(t *testing.T) {
	b := newBench(t)
	b.failure = "download"
	b.Click("#run-across")
	b.failure = ""
	if b.Change(func(s *state.State) { s.Scenario.Model += " " }); len(b.requests) != 0 || !strings.Contains(b.Text("#across-rows"), "could not be loaded") {
		t.Errorf("it says %q", b.Text("#across-rows"))
	}
	if b.Click("#retry-rows"); b.Count(bigQuery+" .verdict-matches") != 1 {
		t.Errorf("after Retry it says %q", b.Text("#across-rows"))
	}
}
