package worker_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/core/worker/screen"
	"github.com/increlab/increlab/core/worker/workertest"
	"pgregory.net/rapid"
)

func init() { testkit.Seed(20250623, 100) }

// line is a client and a server, whose messages wait to be delivered.
type line struct {
	worker.Client
	server   worker.Server
	inFlight []func(failure string)
	// crossed is the last message and its reply.
	crossed []byte
}

func newLine() *line {
	l := &line{server: screen.New()}
	l.Transport = func(_ worker.Place, verb string, message []byte, done func([]byte, string)) {
		l.inFlight = append(l.inFlight, func(failure string) {
			reply := l.server.Respond(verb, message)
			l.crossed = slices.Concat(message, reply)
			done(reply, failure)
		})
	}
	return l
}

// deliver answers every message, the first with a failure if one is given.
func (l *line) deliver(failure string) {
	for ; len(l.inFlight) > 0; failure = "" {
		next := l.inFlight[0]
		l.inFlight = l.inFlight[1:]
		next(failure)
	}
}

func (l *line) compare(s scenario.Scenario, failure string) (answer scenario.Comparison) {
	worker.Compare.Ask(&l.Client, "", worker.CompareRequest{Scenario: s}, messages.English, func(got scenario.Comparison, _ messages.Text) { answer = got })
	l.deliver(failure)
	return answer
}

func orders(selected string) scenario.Scenario {
	return scenario.Scenario{
		Model:  "{{ config(materialized='incremental', unique_key='id') }} select id, day, " + selected + " from {{ ref('orders') }}",
		Inputs: []scenario.Input{{Ref: "orders", CSV: "id,day,note\n1,2025-05-20,sample-cell\n"}},
	}
}

func TestTheWorkerGivesComparesAnswerAfterAnyHistory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := newLine()
		for range 3 {
			s := orders(rapid.SampledFrom([]string{"note", "'東京' as city", "'東西' as city", "{{", "{{ var('v') }} as v"}).Draw(t, "selected"))
			s.Adapter = rapid.SampledFrom([]string{"", "postgres", "oracle"}).Draw(t, "adapter")
			s.Override = rapid.SampledFrom([]scenario.Object{nil, {{Key: "unique_key"}}, {{Key: "cluster_by", Value: []any{"id"}}}}).Draw(t, "override")
			switch rapid.IntRange(0, 4).Draw(t, "mishap") {
			case 0:
				l.server = screen.New()
			case 1:
				if got := l.compare(orders("1 as lost"), "timeout"); got.Error.Code != worker.Failed || got.Panes != nil {
					t.Fatalf("a timeout gave %+v", got)
				}
			}
			got, want := l.compare(s, ""), core.Compare(s, core.Options{})
			if want.Choice = nil; want.Costing != nil {
				want.Costing.CurveDays, want.Costing.Assumptions, want.Costing.FullRefresh.Curve = nil, nil, nil
			}
			for i, pane := range want.Panes {
				if pane.Cost != nil {
					pane.Cost.Curve = nil
				}
				want.Panes[i].Scenario = scenario.Scenario{Adapter: pane.Scenario.Adapter, Override: pane.Scenario.Override}
			}
			if want.Inputs = slices.Clone(want.Inputs); len(want.Inputs) > 0 {
				want.Inputs[0].CSV = ""
			}
			if testkit.JSON(got) != testkit.JSON(want) {
				t.Fatalf("got %s\nwant %s", testkit.JSON(got), testkit.JSON(want))
			}
		}
	})
}

func TestOnlyWhatChangedCrosses(t *testing.T) {
	l := newLine()
	first := l.compare(orders("note as a"), "")
	whole, before := l.crossed, testkit.JSON(first)
	if count := strings.Count(string(whole), "sample-cell"); count != 1 {
		t.Errorf("the sample rows crossed %d times", count)
	}
	s := orders("note as ab")
	edited := l.compare(s, "")
	if len(l.crossed) > len(whole)/4 || strings.Contains(string(l.crossed), "sample-cell") || testkit.JSON(first) != before {
		t.Errorf("a keystroke took %d bytes of %d, or changed the answer before it", len(l.crossed), len(whole))
	}
	s.Scale.DaysKept = new(30.0)
	if next := l.compare(s, ""); &next.Panes[0].Steps[0] != &edited.Panes[0].Steps[0] || reflect.DeepEqual(next.Costing, edited.Costing) {
		t.Error("steps that did not change are not shared, or the costs stayed")
	}
}

func TestAViewsOwnVerbGivesWhatThePanesLeaveOut(t *testing.T) {
	request := worker.CompareRequest{Scenario: orders("note")}
	want, chart, chosen := core.Compare(request.Scenario, core.Options{}), workertest.Ask(worker.Chart, request), workertest.Ask(worker.Choose, request)
	if testkit.JSON(chosen.Choice) != testkit.JSON(want.Choice) || chosen.Costing.CurveDays != nil || chosen.Panes[1].Steps != nil {
		t.Errorf("the choice came as %s", testkit.JSON(chosen))
	}
	if testkit.JSON(chart.Costing) != testkit.JSON(want.Costing) || testkit.JSON(chart.Panes[1].Cost) != testkit.JSON(want.Panes[1].Cost) || chart.Choice != nil {
		t.Errorf("the chart came as %s", testkit.JSON(chart))
	}
}

func TestEachVariantShowsItselfAcrossWarehouses(t *testing.T) {
	const overwrite, static = "insert_overwrite", "insert_overwrite_static"
	listed := orders("note")
	listed.Override = scenario.Object{
		{Key: "incremental_strategy", Value: overwrite}, {Key: "partitions", Value: []any{"current_date"}},
		{Key: "partition_by", Value: scenario.Object{{Key: "field", Value: "day"}, {Key: "data_type", Value: "date"}}},
	}
	for _, s := range []scenario.Scenario{orders("note"), listed} {
		for _, id := range []string{overwrite, static, "insert_overwrite_copy"} {
			shown := map[string]scenario.WarehousePane{}
			for _, pane := range workertest.Ask(worker.Across, worker.AcrossRequest{Scenario: s, Strategy: id}).Panes {
				shown[pane.Adapter] = pane
			}
			panes := core.Compare(s, core.Options{}).Panes
			want := panes[slices.IndexFunc(panes, func(pane scenario.Pane) bool { return pane.ID == id })]
			if testkit.JSON(shown["bigquery"].Steps) != testkit.JSON(want.Steps) {
				t.Errorf("%s shows %s", id, shown["bigquery"].ID)
			}
			if there := shown["snowflake"]; id != overwrite && (len(there.Steps) > 0 || !strings.Contains(there.Refusal.Message, want.Variant)) || id == overwrite && len(there.Steps) == 0 {
				t.Errorf("%s on Snowflake is %+v", id, there)
			}
			if refusal := shown["postgres"].Refusal; refusal == nil || strings.Contains(refusal.Message, "Postgres has") {
				t.Errorf("%s on Postgres says %v", id, refusal)
			}
		}
	}
	if got := workertest.Ask(worker.Across, worker.AcrossRequest{Scenario: listed}).Panes[0].ID; got != static {
		t.Errorf("the model's own is %s", got)
	}
}

func TestTheNewestRequestReplacesTheOneThatWaits(t *testing.T) {
	l := newLine()
	var heard []string
	ask := func(channel string, names ...string) {
		for _, name := range names {
			worker.Vocabulary.Ask(&l.Client, channel, worker.VocabularyRequest{}, messages.English, func(_ worker.VocabularyAnswer, failure messages.Text) {
				heard = append(heard, fmt.Sprint(name, " ", failure.IsZero()))
			})
		}
	}
	ask("one", "a", "b", "c")
	ask("other", "d")
	l.deliver("crash")
	ask("one", "e", "f")
	l.Forget(worker.Screen)
	l.deliver("cancelled")
	if want := []string{"a false", "d true", "c true"}; !slices.Equal(heard, want) {
		t.Errorf("heard %q", heard)
	}
}

func TestABugIsTheAnswersError(t *testing.T) {
	l := newLine()
	worker.Compare.Handle(l.server, func(worker.CompareRequest, messages.Language) scenario.Comparison { panic("slip") })
	if got := l.compare(orders("note"), "").Error; got == nil || got.Code != "internal_error" || !strings.Contains(got.Message, "slip") {
		t.Errorf("got %v", got)
	}
}
