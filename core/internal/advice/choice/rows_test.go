//go:build cgo

package choice_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/advice/choice"
	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

// withList turns BigQuery's partition copies from dynamic to static.
const withList = "partition_by: {field: day}\npartitions: [current_date]"

// verdicts returns a way to get the verdict on the last run of a scenario's own pane. Each is run once.
func verdicts(t *testing.T) func(s scenario.Scenario, pane string) string {
	t.Helper()
	engine := testkit.Open(t, duckdb.Open)
	known := map[string]string{}
	return func(s scenario.Scenario, pane string) string {
		key := fmt.Sprint(pane, s.Adapter, s.Model, s.Inputs[0].CSV, s.Timeline)
		if known[key] != "" {
			return known[key]
		}
		if !slices.ContainsFunc(panes.New(new(analysis.Cache), s).Panes, func(p *panes.Pane) bool { return p.Own && p.Strategy.ID == pane }) {
			t.Fatalf("%s is not the own pane of\n%s", pane, s.Model)
		}
		trial := core.Try(s, engine, core.RunOptions{Panes: []string{pane}}).Panes[0]
		if trial.Error != nil || slices.ContainsFunc(trial.Runs, func(run scenario.RunResult) bool { return run.Error != nil }) {
			t.Fatalf("%s cannot be run on %s: %s\n%s", pane, s.Adapter, testkit.JSON(rowsview.Errors(trial.Simulation)), s.Model)
		}
		known[key] = trial.Runs[len(trial.Runs)-1].Verdict.Summary
		return known[key]
	}
}

// everyReason gathers by pane what any answers bring up, under the configs that change a pane's effect.
func everyReason(t *testing.T, adapter string) map[string][]scenario.Reason {
	t.Helper()
	all := map[string][]scenario.Reason{}
	for _, config := range []string{"", withList, "materialized: incremental\nincremental_strategy: merge"} {
		for _, needs := range everyNeeds() {
			for id, reasons := range reasonsOf(choose(t, scenario.Scenario{Adapter: adapter, Model: plainModel, Config: config, Needs: needs})) {
				all[id] = append(all[id], reasons...)
			}
		}
	}
	return all
}

func TestEveryObjectionShowsOnRows(t *testing.T) {
	// Under the window, rows 1 and 2 come again on the second run, and 2 and 3 on the third.
	want := map[string]string{
		"misses_updates": "1 stale", "misses_moves": "1 stale", "misses_deletes": "1 stale", "misses_emptied": "1 stale",
		"window_repeats": "4 repeated", "rerun_repeats": "1 repeated",
	}
	verdict, seen := verdicts(t), map[string]bool{}
	for _, home := range warehouse.All() {
		for id, reasons := range everyReason(t, home.Traits().Name) {
			for _, reason := range reasons {
				failure := reason.Failure
				// A merge that names no kind of table is refused on these.
				if name := home.Traits().Name; failure == nil && id == "merge" && (name == "spark" || name == "athena") {
					continue
				}
				if want[reason.Code] != "" && (failure == nil || failure.Pane != id || cmp.Or(failure.Scenario.Adapter, "bigquery") != home.Traits().Name) {
					t.Fatalf("%s, %s is not shown on its own pane", id, reason.Code)
				}
				if failure == nil {
					continue
				}
				seen[reason.Code] = true
				if got := verdict(failure.Scenario, failure.Pane); got != want[reason.Code] || failure.StandIn != (home == warehouse.Default() && id == "delete+insert") {
					t.Fatalf("%s, %s: %s, stand-in %v\n%s", id, reason.Code, got, failure.StandIn, failure.Scenario.Model)
				}
			}
		}
	}
	if len(seen) != len(want) {
		t.Errorf("only %v arose", seen)
	}
}

// candidates are BigQuery's, by ID.
func candidates(config string) map[string]choice.Candidate {
	all := map[string]choice.Candidate{}
	for _, pane := range panes.New(new(analysis.Cache), scenario.Scenario{Model: plainModel, Config: config}).Panes {
		all[pane.Strategy.ID] = choice.Candidate{Strategy: pane.Strategy, Behaviour: pane.Model.Adapter.(warehouse.Warehouse).Behaviour(pane.Model.Model)}
	}
	return all
}

func TestWhatIsRankedMatchesOnRows(t *testing.T) {
	verdict := verdicts(t)
	for _, config := range []string{"", withList} {
		all := candidates(config)
		for _, needs := range everyNeeds() {
			for _, ranked := range choose(t, scenario.Scenario{Model: plainModel, Config: config, Needs: needs}).Ranking {
				// For speed, the runners-up meet only the hardest rows that they are said to fit.
				if hardest := needs.Updates && needs.Reruns && needs.LateDays > 0; ranked.Rank > 1 && !hardest {
					continue
				}
				excused := slices.ContainsFunc(ranked.Caveats, func(r scenario.Reason) bool { return r.Code == "misses_emptied" })
				s := choice.SampleFor(all[ranked.ID], needs, needs.Deletes && !excused, 0)
				if got := verdict(s, ranked.ID); got != "matches" {
					t.Fatalf("%s, %+v: %s\n%s", ranked.ID, needs, got, s.Model)
				}
			}
		}
	}
}

func TestAShorterWindowLosesTheLateRow(t *testing.T) {
	verdict, all, needs := verdicts(t), candidates(""), scenario.Needs{LateDays: 2}
	for _, ranked := range choose(t, scenario.Scenario{Model: plainModel, Needs: needs}).Ranking {
		if got := verdict(choice.SampleFor(all[ranked.ID], needs, false, 1), ranked.ID); got != "1 lost" {
			t.Errorf("%s: %s", ranked.ID, got)
		}
	}
}
