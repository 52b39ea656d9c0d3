package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"

	"github.com/increlab/increlab/core/internal/advice/choice"
	"github.com/increlab/increlab/core/internal/rewrite"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

const visitsModel = `{{ config(materialized='incremental', unique_key='visit_id', partition_by={'field': 'visited_at', 'data_type': 'timestamp'}) }}
-- One row a visit.
select visit_id, visited_at, pages
from {{ ref('raw_visits') }}
{% if is_incremental() %}
where visited_at >= timestamp_sub(current_timestamp(), interval 3 day)
{% endif %}
`

func saveAll(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, text := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func savedText(path string) string {
	raw, _ := os.ReadFile(path)
	return string(raw)
}

func gitApply(t *testing.T, patch string) {
	t.Helper()
	apply := exec.Command("git", "-c", "core.autocrlf=false", "apply")
	apply.Stdin = strings.NewReader(patch)
	if said, err := apply.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s\n%s", err, said, patch)
	}
}

func TestAPatchKeepsHowAFileIsSaved(t *testing.T) {
	middle := strings.Repeat("-- 訪問\n", 9)
	before, after := "select 1\n"+middle+"from a\n", "-- 先頭\nselect 2\n"+middle+"from a\nwhere b\n"
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	for name, save := range map[string]func(string) string{
		"plain":            func(text string) string { return text },
		"CRLF":             crlf,
		"a mark":           func(text string) string { return "\uFEFF" + crlf(text) },
		"no final newline": func(text string) string { return crlf(strings.TrimSuffix(text, "\n")) },
		"Shift_JIS":        func(text string) string { saved, _ := japanese.ShiftJIS.NewEncoder().String(text); return saved },
	} {
		t.Run(name, func(t *testing.T) {
			saveAll(t, map[string]string{"my models/a.sql": save(before)})
			text, _ := decodeText([]byte(save(after)))
			saved, ok := savedAs(save(before), text)
			if !ok || saved != save(after) {
				t.Fatalf("saved as %q", saved)
			}
			if gitApply(t, rewrite.Diff("my models/a.sql", save(before), saved)); savedText("my models/a.sql") != saved {
				t.Errorf("patched to %q", savedText("my models/a.sql"))
			}
		})
	}
	if saved, ok := savedAs("\xff\xfea\x00\n\x00", "b\n"); ok {
		t.Errorf("UTF-16 was saved as %q", saved)
	}
}

func TestSwitchPrintsAPatchAndWritesOnlyWhenAsked(t *testing.T) {
	saved := "\uFEFF" + strings.ReplaceAll(visitsModel, "\n", "\r\n")
	saveAll(t, map[string]string{"visits.sql": saved, "copy/visits.sql": saved})
	status, out, errors := invoke("switch --to insert_overwrite visits.sql", "")
	if status != exitOK || savedText("visits.sql") != saved {
		t.Fatalf("status %d: %s%s", status, out, errors)
	}
	gitApply(t, out)
	invoke("switch --to insert_overwrite --write copy/visits.sql", "")
	if got := savedText("visits.sql"); got != savedText("copy/visits.sql") || !strings.Contains(got, "insert_overwrite") || !strings.Contains(got, "-- One row a visit.\r\n") {
		t.Errorf("patched to %q, and wrote %q", got, savedText("copy/visits.sql"))
	}
}

func TestSwitchPatchesTheUpstreamsYAML(t *testing.T) {
	t.Setenv("VISITS_SCHEMA", "hidden_schema")
	saveAll(t, map[string]string{
		"dbt_project.yml":       "name: site\nmodels:\n  site:\n    +incremental_strategy: merge\n    +schema: \"{{ env_var('VISITS_SCHEMA', 'web') }}\"\n",
		"models/visits.sql":     visitsModel,
		"models/raw_visits.sql": "select 1 as visit_id, current_timestamp() as visited_at, 2 as pages\n",
	})
	if status, _, errors := invoke("switch --to microbatch --write models/visits.sql", ""); status != exitUsage || savedText("models/visits.sql") != visitsModel {
		t.Errorf("without the project, status %d: %s", status, errors)
	}
	status, out, errors := invoke("switch --to microbatch --format json --adapter bigquery --project . visits", "")
	var result switchResult
	if err := json.Unmarshal([]byte(out), &result); err != nil || status != exitOK || result.Begin != "2024-06-23" || strings.Contains(out+errors, "hidden_schema") {
		t.Fatalf("status %d: %s%s", status, out, errors)
	}
	gitApply(t, result.Patch)
	if model, upstream := savedText("models/visits.sql"), savedText("models/raw_visits.yml"); !strings.Contains(model, "microbatch") || !strings.Contains(upstream, "event_time: visited_at") {
		t.Errorf("patched to %s\n%s", model, upstream)
	}
}

func TestSwitchSaysWhatItCannotDo(t *testing.T) {
	for line, want := range map[string]int{
		"switch -": exitUsage, "switch --to merge --fix rerun -": exitUsage, "switch --to nothing -": exitUsage, "switch --fix nothing -": exitUsage,
		"switch --to microbatch --begin soon -": exitUsage, "switch --to merge --write -": exitUsage, "switch --to delete+insert -": exitRefused,
	} {
		if status, out, errors := invoke(line, visitsModel); status != want || out != "" || errors == "" {
			t.Errorf("%s: status %d: %s%s", line, status, out, errors)
		}
	}
}

func TestSwitchFixesAScenarioFileInPlace(t *testing.T) {
	rows := "visit_id,visited_at,pages,_first_run\n1,2025-06-20 09:00:00,2,1\n2,2025-06-22 09:00:00,5,2\n"
	given := scenario.Scenario{Model: visitsModel, Inputs: []scenario.Input{{Ref: "raw_visits", CSV: rows}}, Needs: scenario.Needs{Reruns: true, Stated: true}}
	saveAll(t, map[string]string{"visits.json": testkit.JSON(given)})
	status, out, errors := invoke("switch --fix missed_run --write --format json visits.json", "")
	var result switchResult
	if err := json.Unmarshal([]byte(out), &result); err != nil || status != exitOK || len(result.Written) != 1 {
		t.Fatalf("status %d: %s%s", status, out, errors)
	}
	if before, after := choice.ResultOf(result.Before, scenario.MissedRun), choice.ResultOf(result.Proof, scenario.MissedRun); before.Verdict != scenario.Breaks || after.Verdict != scenario.Holds {
		t.Errorf("a missed run went from %q to %q", before.Label, after.Label)
	}
	var saved scenario.Scenario
	if err := json.Unmarshal([]byte(savedText("visits.json")), &saved); err != nil || saved.Model == visitsModel || saved.Model != result.Scenario.Model {
		t.Fatalf("%v: saved %s", err, savedText("visits.json"))
	}
	if status, out, errors = invoke("run visits.json", ""); status != exitOK || saved.Inputs[0].CSV != rows || saved.Needs != given.Needs {
		t.Errorf("status %d: %s%s\non %s", status, out, errors, savedText("visits.json"))
	}
}

// No made-up history has a visit without a time, as the model does not speak of one.
func TestSwitchOffersNothingThatTheSampleRowsShowWrong(t *testing.T) {
	model := strings.Replace(visitsModel, "where visited_at", "where pages = 0 or visited_at", 1)
	rows := "visit_id,visited_at,pages,_first_run\n1,2025-06-20 09:00:00,2,1\n2,,0,2\n"
	saveAll(t, map[string]string{"visits.json": testkit.JSON(scenario.Scenario{Model: model, Inputs: []scenario.Input{{Ref: "raw_visits", CSV: rows}}})})
	if status, out, errors := invoke("switch --to insert_overwrite_static visits.json", ""); status != exitRefused || !strings.Contains(errors, "run 2: 1 lost") {
		t.Errorf("status %d: %s%s", status, out, errors)
	}
}

func TestASwitchToAStandInSaysWhichStrategyItWrites(t *testing.T) {
	saveAll(t, map[string]string{"visits.sql": visitsModel})
	if _, out, errors := invoke("switch --to append --needs none visits.sql", ""); !strings.Contains(out, "has no append, so the strategy is merge") {
		t.Errorf("got %s%s", out, errors)
	}
}
