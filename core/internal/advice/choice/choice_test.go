package choice_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/advice/choice"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const plainModel = "select id, day from {{ ref('parcels') }}"

func choose(t *testing.T, s scenario.Scenario) *scenario.Choice {
	t.Helper()
	comparison := core.Compare(s, core.Options{})
	if comparison.Choice == nil {
		t.Fatal(comparison.Error)
	}
	return comparison.Choice
}

// everyNeeds lists each way of answering the questions.
func everyNeeds() (all []scenario.Needs) {
	for bits := range 1 << 6 {
		has := func(bit int) bool { return bits>>bit&1 == 1 }
		all = append(all, scenario.Needs{Updates: has(0), Moves: has(1), Deletes: has(2), Reruns: has(3), Backfills: has(4), LateDays: 2 * (bits >> 5)})
	}
	return all
}

func ranking(c *scenario.Choice) string {
	var ids []string
	for _, ranked := range c.Ranking {
		ids = append(ids, ranked.ID)
	}
	return strings.Join(ids, " ")
}

func TestRankingWithoutCosts(t *testing.T) {
	// With no filter, appending and a static list repeat rows.
	const static, dynamic, copies = "insert_overwrite_static", "insert_overwrite ", "insert_overwrite_copy "
	for _, test := range []struct {
		adapter string
		needs   scenario.Needs
		want    string
	}{
		{"bigquery", scenario.Needs{}, dynamic + "merge " + copies + "microbatch append " + static},
		{"bigquery", scenario.Needs{Reruns: true}, dynamic + "merge " + copies + "microbatch " + static},
		{"bigquery", scenario.Needs{Updates: true, Backfills: true}, "microbatch " + dynamic + "merge " + copies + static},
		{"bigquery", scenario.Needs{Moves: true}, "merge"},
		{"bigquery", scenario.Needs{Deletes: true, Backfills: true}, "microbatch " + dynamic + copies + static},
		{"bigquery", scenario.Needs{Moves: true, Deletes: true}, ""},
		{"postgres", scenario.Needs{LateDays: 1}, "merge delete+insert microbatch"},
		{"postgres", scenario.Needs{Moves: true, Backfills: true}, "merge delete+insert microbatch"},
		{"postgres", scenario.Needs{Deletes: true}, ""},
	} {
		// A full refresh costs the same under every strategy, so it must have no say.
		got := choose(t, scenario.Scenario{Adapter: test.adapter, Model: plainModel, Needs: test.needs, Run: scenario.Run{FullRefresh: true}})
		if ranking(got) != test.want || got.ByCost || strings.Contains(got.Advice, "post_hook") != (test.want == "") {
			t.Errorf("%s %+v: got %q, by cost %v, advice %q", test.adapter, test.needs, ranking(got), got.ByCost, got.Advice)
		}
	}
}

func TestCostOrdersWhatFitsEqually(t *testing.T) {
	priced := func(id string, effect strategy.Effect, atomic bool, usd float64) choice.Candidate {
		return choice.Candidate{
			Strategy: strategy.Strategy{ID: id}, Behaviour: strategy.Behaviour{Effect: effect, Atomic: atomic},
			Pane: scenario.Pane{Cost: &scenario.Cost{USDPerMonth: scenario.Range{High: usd}}},
		}
	}
	candidates := []choice.Candidate{
		{Strategy: strategy.Strategy{ID: "unpriced"}, Behaviour: strategy.Behaviour{Effect: strategy.ReplacesListed, Atomic: true}},
		priced("listed", strategy.ReplacesListed, true, 50), priced("merge", strategy.Merges, true, 40),
		priced("saves9", strategy.ReplacesPartitions, false, 31), priced("saves11", strategy.ReplacesPartitions, false, 29),
	}
	for needs, want := range map[scenario.Needs]string{
		{}:              "saves11 merge saves9 listed unpriced",
		{Deletes: true}: "listed unpriced saves11 saves9",
	} {
		if got := (choice.Question{Needs: needs, Incremental: true}).Choose(candidates); ranking(got) != want || !got.ByCost {
			t.Errorf("%+v: got %q, want %q", needs, ranking(got), want)
		}
	}
}

func TestEveryEffectIsJudgedInWords(t *testing.T) {
	for effect := strategy.Unknown; effect <= strategy.ReplacesTable; effect++ {
		for _, needs := range everyNeeds() {
			for _, way := range []strategy.Strategy{{}, {Needs: strategy.Batches}, {Elsewhere: "there"}} {
				candidate := choice.Candidate{Strategy: way, Behaviour: strategy.Behaviour{Effect: effect}}
				got := choice.Question{Needs: needs, Language: messages.Japanese}.Choose([]choice.Candidate{candidate})
				barred := way.Elsewhere != "" || effect == strategy.Unknown || effect == strategy.ReplacesTable
				if len(got.Ranking)+len(got.RuledOut) != 1 || barred && len(got.Ranking) > 0 || (got.Advice == "") != (len(got.Ranking) > 0) {
					t.Fatalf("effect %d, %+v: %+v", effect, needs, got)
				}
				words := got.Advice
				for _, reason := range reasonsOf(got)[""] {
					words += reason.Message
				}
				for _, cell := range got.Table[0].Cells() {
					words += cell.Heading.String() + cell.Text.String()
				}
				if strings.Contains(words, "choice.") || strings.Contains(words, "{") {
					t.Fatalf("effect %d, %+v: %s", effect, needs, words)
				}
			}
		}
	}
}

func reasonsOf(c *scenario.Choice) map[string][]scenario.Reason {
	reasons := map[string][]scenario.Reason{}
	for _, ranked := range c.Ranking {
		reasons[ranked.ID] = slices.Concat(ranked.Caveats, []scenario.Reason{ranked.Reason})
	}
	for _, out := range c.RuledOut {
		reasons[out.ID] = out.Reasons
	}
	return reasons
}

func TestLookbackIsCountedInBatches(t *testing.T) {
	for size, want := range map[moment.Period]string{moment.Hour: "720", moment.Day: "30", moment.Month: "2", moment.Year: "1"} {
		s := scenario.Scenario{Adapter: "postgres", Model: plainModel, Config: "batch_size: " + string(size), Needs: scenario.Needs{LateDays: 29}}
		if got := reasonsOf(choose(t, s))["microbatch"][0]; got.Code != "needs_lookback" || !strings.Contains(got.Message, "lookback to "+want+" ") {
			t.Errorf("%s: %+v", size, got)
		}
	}
}

func TestTheTableOfBigQuery(t *testing.T) {
	want := []string{
		"by another name|not needed|not needed|no|no|no|yes|1",
		"yes|needed|not needed|yes|no|yes|yes|1",
		"no|needed|not needed|yes|no|yes|yes|2",
		"yes|not needed|needed|within a partition|unless a partition empties|yes|yes|1",
		"yes|not needed|needed|within a partition|yes|yes|yes|1",
		"yes|not needed|needed|within a partition|unless a partition empties|yes|no|",
		"yes|not needed|needed|within a partition|unless a partition empties|yes|no|",
	}
	comparison := core.Compare(scenario.Scenario{Model: plainModel}, core.Options{})
	for i, row := range comparison.Choice.Table {
		var cells []string
		for _, cell := range row.Cells() {
			cells = append(cells, cell.Text.String())
		}
		pane := comparison.Panes[i]
		if got := strings.Join(cells, "|"); !strings.HasPrefix(got, want[i]) || row.Jobs+row.Calls != len(pane.Steps) {
			t.Errorf("%s: %s", row.ID, got)
		}
		if (row.Cost == nil) != (pane.Cost == nil) || row.Cost != nil && *row.Cost != pane.Cost.Range {
			t.Errorf("%s costs %v, and its pane %v", row.ID, row.Cost, pane.Cost)
		}
	}
}

func TestAPaneThatFailsOrWarnsSaysSo(t *testing.T) {
	for code, pane := range map[string]scenario.Pane{
		"pane_fails": {Error: &scenario.Error{}},
		"pane_warns": {Findings: []scenario.Finding{{Severity: scenario.Warning}}},
		"merges":     {Findings: []scenario.Finding{{Severity: scenario.Note}}},
	} {
		candidate := choice.Candidate{Behaviour: strategy.Behaviour{Effect: strategy.Merges, Atomic: true}, Pane: pane}
		if got := reasonsOf(choice.Question{}.Choose([]choice.Candidate{candidate}))[""][0]; got.Code != code {
			t.Errorf("got %s, want %s", got.Code, code)
		}
	}
}

func TestAFaultyPaneIsNeverFirst(t *testing.T) {
	warned := func(code string) scenario.Pane {
		return scenario.Pane{Findings: []scenario.Finding{{Code: code, Severity: scenario.Warning}}}
	}
	sound := choice.Candidate{Strategy: strategy.Strategy{ID: "merge"}, Behaviour: strategy.Behaviour{Effect: strategy.Merges}}
	for _, test := range []struct {
		pane        scenario.Pane
		want, alone string
	}{
		{scenario.Pane{Error: &scenario.Error{}}, "merge append", ""},
		{warned("append_window_overlaps"), "merge append", ""},
		{warned("max_partition_undeclared"), "merge append", ""},
		{warned("hook_never_runs"), "append merge", "append"},
	} {
		cheap := choice.Candidate{Strategy: strategy.Strategy{ID: "append"}, Behaviour: strategy.Behaviour{Effect: strategy.Appends, Atomic: true}, Pane: test.pane}
		if got := ranking(choice.Question{}.Choose([]choice.Candidate{cheap, sound})); got != test.want {
			t.Errorf("%+v: got %q", test.pane, got)
		}
		got := choice.Question{}.Choose([]choice.Candidate{cheap})
		if ranking(got) != test.alone || len(got.Ranking)+len(got.RuledOut) != 1 || (got.Advice != "") != (test.alone == "") {
			t.Errorf("%+v alone: %+v", test.pane, got)
		}
	}
}

func TestBadAnswersAreRefused(t *testing.T) {
	for needs, want := range map[string]string{
		`{"late_days": -1}`: "0 to 3650", `{"late_days": 3651}`: "0 to 3650", `{"late_days": 1.5}`: "needs.late_days",
		`{"delete": true}`: "deletes", `{"moves": "yes"}`: "needs.moves",
	} {
		if _, err := scenario.Parse([]byte(`{"model": "", "needs": `+needs+`}`), messages.English); err == nil || !strings.Contains(err.Message, want) {
			t.Errorf("%s: %v", needs, err)
		}
	}
}
