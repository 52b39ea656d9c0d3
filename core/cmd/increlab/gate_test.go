package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/testkit"
)

const (
	// appends gets append_window_overlaps, and breaks on an ordinary day.
	appends = "{{ config(materialized='incremental') }}\n" + trips + "\n{% if is_incremental() %}where day >= current_date - 3{% endif %}"
	// misspelt gets config_key_unknown.
	misspelt = "{{ config(" + overwrite + ", uniqe_key='id') }}\n" + trips
	noted    = "{{ config(materialized='incremental', unique_key='id', on_schema_change='fail') }}\n" + trips
)

func same(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	testkit.Check(t, err)
	return string(text)
}

// expect runs a command line, and wants each text on either stream, or on neither if it begins with "!".
func expect(t *testing.T, line string, want int, texts ...string) (out string) {
	t.Helper()
	status, out, errors := invoke(line, "")
	if status != want {
		t.Errorf("%s: got status %d, want %d\n%s%s", line, status, want, out, errors)
	}
	for _, text := range texts {
		if bare, absent := strings.CutPrefix(text, "!"); strings.Contains(out+errors, bare) == absent {
			t.Errorf("%s: want %q in\n%s%s", line, text, out, errors)
		}
	}
	return out
}

func TestAProjectsNotesAreCounted(t *testing.T) {
	withProject(t, "models/m.sql", noted)
	expect(t, "check --project .", 0, "![schema_check_job]", "--notes prints: ", "schema_check_job 1")
	expect(t, "check --project . --format github", 0, "!::notice")
	expect(t, "check --project . --notes", 0, "[schema_check_job]", "!--notes")
	expect(t, "check --project . --notes --format github", 0, "::notice file=models/m.sql,")
	expect(t, "check --project . --format json", 0, `"severity":"note"`)
	expect(t, "check models/m.sql", 0, ": note: ")
}

func TestAProjectSilencesACode(t *testing.T) {
	for text, want := range map[string]int{
		"name: shop # increlab: ignore key_ignored, append_window_overlaps（ログのため）": 0,
		// A link leaves out meta, and so writes the YAML afresh.
		"{name: shop, models: {+meta: {owner: x}}} # increlab: ignore append_window_overlaps": 0,
		"name: shop\r\n# increlab: ignore append_window_overlaps\r\n":                         0,
		"name: shop\nversion: '# increlab: ignore append_window_overlaps'":                    1,
	} {
		withProject(t, "models/m.sql", appends, projectFile, text)
		expect(t, "check --project .", want, "!silences nothing")
		link := expect(t, "link --project . m", 0)
		expect(t, "check "+link, want)
	}
	writeFile(t, projectFile, "name: shop\n# increlab: ignore append_window_overlap")
	expect(t, "check --project .", 1, `ignores "append_window_overlap", which is not`)

	withProject(t, "models/m.sql", appends, "dbt_packages/p/"+projectFile, "name: p # increlab: ignore append_window_overlaps")
	expect(t, "check --project .", 1)

	withModels(t)
	writeFile(t, "shop/"+projectFile, "name: shop # increlab: ignore config_key_unknown")
	expect(t, "check --project shop/target/manifest.json --format json", 0, "!config_key_unknown")
}

func TestABaselineAcceptsOnlyWhatItHas(t *testing.T) {
	const gate = "check --project . --baseline b.json"
	withProject(t, "models/m.sql", appends, "models/typo.sql", misspelt, "models/moved/.keep", "")
	expect(t, "check --project . --write-baseline b.json", 0, "from this run: 2.")
	same(t, readFile(t, "b.json"), `{
  "version": 1,
  "check": {
    "model.shop.m": {
      "append_window_overlaps": 1
    },
    "model.shop.typo": {
      "config_key_unknown": 1
    }
  },
  "probe": {}
}
`)
	testkit.Check(t, os.Remove("models/m.sql"))
	writeFile(t, "models/moved/m.sql", "-- Trips\n\n"+strings.ReplaceAll(appends, " day", "\n  DAY"))
	expect(t, gate, 0, "!: warning: ", "b.json: 2.")
	expect(t, gate+" --format json", 0, `"baselined":true`)
	t.Chdir("models")
	expect(t, "check --lang ja moved --baseline ../b.json", 0)
	t.Chdir("..")

	writeFile(t, "models/new.sql", appends)
	expect(t, gate, 1, "new.sql:", "!m.sql:")
	testkit.Check(t, os.Remove("models/new.sql"))
	writeFile(t, "models/typo.sql", strings.Replace(misspelt, "uniqe_key", "materialised='incremental', uniqe_key", 1))
	expect(t, gate, 1, "has 2 of config_key_unknown", "materialised", "uniqe_key")

	testkit.Check(t, os.Remove("models/typo.sql"))
	expect(t, gate, 0, "and not found: 1.")
	expect(t, "check --project . clean --write-baseline b.json", 0)
	if text := readFile(t, "b.json"); strings.Contains(text, "typo") || !strings.Contains(text, "model.shop.m") {
		t.Errorf("want the model that was not named, and not the one that is gone: %s", text)
	}
}

func TestABaselineOfLooseFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Check(t, os.Mkdir("sql", 0o700))
	writeFile(t, "sql/m.sql", appends)
	expect(t, "check . --write-baseline b.json", 0)
	expect(t, "check . --baseline b.json", 0, "checked: 1.")
	t.Chdir("sql")
	expect(t, "check m.sql --baseline ../b.json --format json", 0, `"baselined":true`, `!"path"`)
}

func TestABaselineIsNoPassOnNothing(t *testing.T) {
	withProject(t, "models/clean.sql", clean+"{% if true %}")
	expect(t, "check --project . --write-baseline b.json", 1, "was not written")
	expect(t, "check --project . --baseline b.json", 2, "does not exist")
	writeFile(t, "models/m.sql", appends)
	expect(t, "check --project . --write-baseline b.json", 1, "Wrote", "never accepts an error")
	expect(t, "check --project . --baseline b.json", 1, "[template_error]")
	expect(t, "check --project gone --baseline b.json", 2)
	expect(t, "check --project . --baseline b.json --write-baseline b.json", 2, "not both")
	expect(t, "check --project . m --write-baseline gone/b.json", 1, "Cannot write")
	for text, says := range map[string]string{
		"{\n<<<<<<< HEAD\n}":                       "at line 2",
		`{"version": 1} {}`:                        "at line 1",
		`{"version": 2, "check": []}`:              "has version 2",
		`{"check": {}}`:                            "damaged",
		`{"version": 1, "check": null}`:            "damaged",
		`{"version": 1, "model": "select 1"}`:      "damaged",
		`{"version": 1, "check": {"m": {"c": 0}}}`: "damaged",
	} {
		writeFile(t, "b.json", text)
		expect(t, "check --project . m --baseline b.json", 2, says)
		expect(t, "probe --project . m --write-baseline b.json", 2, says)
		same(t, readFile(t, "b.json"), text)
	}
}

func TestProbeGates(t *testing.T) {
	withProject(t, "models/clean.sql", appends)
	expect(t, "probe --project . --format github", 1, "::warning file=models/clean.sql,line=", "[ordinary]")
	expect(t, "check --project . --write-baseline b.json", 0)
	expect(t, "probe --project . clean --write-baseline b.json", 0, "!FAILS", "accepts that: ordinary")
	expect(t, "probe --project . --baseline b.json --format json", 0, `"baselined":["ordinary"]`)
	expect(t, "check --project . --baseline b.json", 0)
}

func TestGitHubPathsStartAtTheRepository(t *testing.T) {
	withProject(t, ".git", "gitdir: elsewhere", "dbt/"+projectFile, "name: inner", "dbt/models/trips.sql", "select 1 as id, current_date as day", "dbt/models/a,b%.sql", appends)
	t.Chdir("dbt/models")
	expect(t, "check . --format github", 1, "::warning file=dbt/models/a%2Cb%25.sql,line=3,")
	expect(t, "check --project gone --format github", 2, "::error title=increlab::")
}

func TestUsersTextIsNoWorkflowCommand(t *testing.T) {
	d := diagnostic{path: "a:b\n.sql", severity: errorSeverity, message: "100%0A\r\n::error::x", code: "c", title: "t,u::"}
	d.Line, d.Column, d.EndLine, d.EndColumn = 2, 3, 2, 6
	same(t, workflowCommand(d), "::error file=a%3Ab%0A.sql,line=2,col=3,endColumn=5,title=t%2Cu%3A%3A::100%250A%0D%0A::error::x [c]")
	var log strings.Builder
	_, err := inert{&log}.Write([]byte("x::date\n  ::error::y ##[group]\n"))
	testkit.Check(t, err)
	same(t, log.String(), "x::date\n  :\\u003aerror::y ##\\u005bgroup]\n")
}

func TestSARIFKeepsAFingerprintWhenLinesMove(t *testing.T) {
	const file = "models/売 上.sql"
	withProject(t, file, appends)
	var prints []string
	for _, lead := range []string{"", "\n\n"} {
		writeFile(t, file, lead+appends)
		out := expect(t, "check --project . --format sarif", 1, `"uri": "models/%E5%A3%B2%20%E4%B8%8A.sql"`, "findings.md#append_window_overlaps")
		var log struct {
			Runs []struct {
				Results []struct{ PartialFingerprints map[string]string }
			}
		}
		testkit.Check(t, json.Unmarshal([]byte(out), &log))
		prints = append(prints, log.Runs[0].Results[0].PartialFingerprints["increlab/v1"])
	}
	if prints[0] == "" || prints[0] != prints[1] {
		t.Errorf("got %q", prints)
	}
	expect(t, "check --project . clean --format sarif", 0, `"results": []`)
	expect(t, "probe --project gone --format sarif", 2, `"executionSuccessful": false`, `!"results"`)
}
