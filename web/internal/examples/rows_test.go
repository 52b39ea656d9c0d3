package examples_test

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/web/internal/examples"
	"github.com/increlab/increlab/web/internal/form"
)

// buildCommand gives the path of the command, which holds the only native engine.
func buildCommand(t *testing.T) string {
	t.Helper()
	command := filepath.Join(t.TempDir(), "increlab")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", command, "github.com/increlab/increlab/core/cmd/increlab")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return command
}

// runner returns a way to run rows.
func runner(t *testing.T) func(*testing.T, scenario.Scenario) []scenario.RunResult {
	t.Helper()
	command := buildCommand(t)
	return func(t *testing.T, s scenario.Scenario) []scenario.RunResult {
		t.Helper()
		input := testkit.Must(json.Marshal(s))(t)
		run := exec.CommandContext(t.Context(), command, "run", "--format", "json", "-")
		run.Stdin = bytes.NewReader(input)
		output, err := run.Output()
		var simulation scenario.Simulation
		if json.Unmarshal(output, &simulation) != nil || (err == nil) != simulation.Passed() || len(simulation.Runs) != len(s.Timeline) {
			t.Fatalf("%v: %s", err, output)
		}
		return simulation.Runs
	}
}

func wantMatches(t *testing.T, runs []scenario.RunResult) {
	t.Helper()
	for i, run := range runs {
		if run.NoVerdict != nil && run.NoVerdict.Code == "empty_table" {
			continue
		}
		if run.Verdict == nil || !run.Verdict.Matches() {
			t.Errorf("run %d: error %v, verdict %+v", i+1, run.Error, run.Verdict)
		}
	}
	if len(runs[len(runs)-1].Rows) == 0 {
		t.Error("the table ends up empty")
	}
}

// pitfallsEverywhere has each pitfall on BigQuery, and on every other warehouse where it applies.
func pitfallsEverywhere() []examples.Pitfall {
	all := examples.Pitfalls()
	for _, pitfall := range examples.Pitfalls() {
		for _, warehouse := range form.Warehouses() {
			if there := pitfall.On(warehouse.ID); there.Adapter != "" {
				all = append(all, there)
			}
		}
	}
	return all
}

func TestRows(t *testing.T) {
	run := runner(t)
	for _, example := range examples.All() {
		t.Run(example.ID+" is sound", func(t *testing.T) {
			s := testkit.Must(examples.Load(example.ID))(t)
			wantMatches(t, run(t, s))
		})
	}

	// Each figure was worked out from the rows and the three runs.
	want := map[string]struct{ verdict, cause string }{
		"time_zone":        {"2 lost", "never_loaded"},
		"overlap":          {"4 repeated", "append_window_overlaps"},
		"late_row":         {"1 lost", "never_loaded"},
		"empty_table":      {"3 lost", "never_loaded"},
		"null_key":         {"2 repeated", "null_key"},
		"duplicate_keys":   {"merge_multiple_matches", "duplicate_source_keys"},
		"predicate":        {"1 stale", "predicate_hides_rows"},
		"deleted_upstream": {"1 stale", "deleted_upstream"},
		"part_of_month":    {"4 lost", "partial_partition"},
		"max_partition":    {"1 lost", "partial_partition"},
		"static_list":      {"4 repeated", "static_list_mismatch"},
		"emptied_day":      {"1 stale", "deleted_upstream"},
		"moved_row":        {"1 stale", "key_ignored"},
		"null_partition":   {"2 repeated", "null_partition"},
		"batch_time_zone":  {"2 lost", "never_loaded"},
	}
	for _, pitfall := range pitfallsEverywhere() {
		t.Run(pitfall.ID+" "+pitfall.Adapter+" fails until it is fixed", func(t *testing.T) {
			s := testkit.Must(pitfall.Load())(t)
			runs := run(t, s)
			last := runs[len(runs)-1]
			var outcome string
			if last.Error != nil {
				outcome = last.Error.Code
			} else if last.Verdict != nil {
				outcome = last.Verdict.Summary
			}
			named := slices.ContainsFunc(last.Causes(), func(cause scenario.Cause) bool { return cause.Code == want[pitfall.ID].cause })
			if outcome != want[pitfall.ID].verdict || !named {
				t.Errorf("got %+v, want %+v", last, want[pitfall.ID])
			}
			s.Model, _ = pitfall.Fix(s.Model)
			wantMatches(t, run(t, s))
		})
	}
}

func TestAFixAppliesOnceAndCanBeUndone(t *testing.T) {
	for _, pitfall := range pitfallsEverywhere() {
		s, err := pitfall.Load()
		if found, known := examples.PitfallOf(s); err != nil || !known || found.ID != pitfall.ID || found.Adapter != pitfall.Adapter {
			t.Fatalf("%s: not recognised (%v)", pitfall.ID, err)
		}
		fixed, applied := pitfall.Fix(s.Model)
		_, again := pitfall.Fix(fixed)
		back, undone := pitfall.Unfix(fixed)
		if !applied || again || !undone || back != s.Model {
			t.Errorf("%s: applied %v, again %v, undone %v, to:\n%s", pitfall.ID, applied, again, undone, back)
		}
		why := pitfall.Why()
		if strings.Count(why.In(messages.English)+" ", ". ") != 2 || strings.Count(why.In(messages.Japanese), "。") != 2 {
			t.Errorf("%s is not explained in two sentences in both languages", pitfall.ID)
		}
	}
}
