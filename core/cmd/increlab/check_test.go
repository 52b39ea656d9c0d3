package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

func init() { testkit.Seed(20250623, 100) }

const (
	overwrite = "materialized='incremental', incremental_strategy='insert_overwrite', partition_by={'field': 'day'}"
	trips     = "select id, day from {{ ref('trips') }}"
	// keyed has config_key_unknown at 2:3.
	keyed = "{{ config(" + overwrite + ",\n  uniqe_key='id') }}\n" + trips
	clean = "{{ config(" + overwrite + ") }}\n" + trips
)

func withModels(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"loose/keyed.sql":       keyed,
		"loose/clean.sql":       clean,
		"loose/.old/keyed.sql":  keyed,
		"loose/deep/keyed.json": "{\n  \"name\": \"model\",\n  \"model\": " + testkit.JSON(keyed) + "\n}",
		"loose/README.md":       "not a model",
		"empty/README.md":       "not a model",
		"noted.sql":             "{{ config(materialized='incremental', unique_key='id', on_schema_change='fail') }}\n" + trips,
		"broken.sql":            "select\n  {{ range('a') }}",
		"typo.json":             "{\n  \"modle\": \"\"}",

		"shop/dbt_project.yml": "name: shop\nmodels:\n  shop:\n    marts:\n      +materialized: incremental\n" +
			"      +incremental_strategy: insert_overwrite\n      +partition_by: {field: day}\n      +uniqe_key: id\n",
		"shop/models/trips.sql":                    "select 1 as id, current_date as day",
		"shop/models/marts/inherits.sql":           trips,
		"shop/models/own.sql":                      "\n\n" + keyed,
		"shop/dbt_packages/theirs/dbt_project.yml": "name: theirs",
		"shop/dbt_packages/theirs/models/far.sql":  keyed,
		"shop/target/manifest.json": `{"metadata": {"dbt_schema_version": "/manifest/v12.json", "project_name": "shop", "adapter_type": "bigquery"},
			"nodes": {"model.shop.trips": {"resource_type": "model", "name": "trips", "package_name": "shop", "raw_code": "select 1 as id, current_date as day"},
			"model.shop.own": {"resource_type": "model", "name": "own", "package_name": "shop", "original_file_path": "models/own.sql",
			"config": {"materialized": "incremental"}, "raw_code": ` + testkit.JSON(keyed) + `}}}`,
	} {
		testkit.Check(t, os.MkdirAll(filepath.Dir(name), 0o700))
		testkit.Check(t, os.WriteFile(name, []byte(text), 0o600))
	}
}

var diagnosticLine = regexp.MustCompile(`^(\S+:\d+:\d+): (error|warning|note): .+ \[(\w+)\]$`)

// faults lists the place and the code of each error and warning, and fails on a line of any other form.
func faults(t *testing.T, out string) string {
	t.Helper()
	var found []string
	for line := range strings.Lines(out) {
		parts := diagnosticLine.FindStringSubmatch(strings.TrimSuffix(line, "\n"))
		if parts == nil {
			t.Errorf("not a diagnostic: %q", line)
		} else if parts[2] != "note" {
			found = append(found, filepath.ToSlash(parts[1])+" "+parts[3])
		}
	}
	return strings.Join(found, ", ")
}

func TestCheckPlacesEachFindingInItsFile(t *testing.T) {
	withModels(t)
	const inherits, own = "shop/models/marts/inherits.sql:1:1 config_key_unknown", "shop/models/own.sql:4:3 config_key_unknown"
	inJSON := fmt.Sprintf("loose/deep/keyed.json:3:%d config_key_unknown", len(`  "model": `)+strings.Index(testkit.JSON(keyed), "uniqe_key")+1)
	for _, c := range []struct {
		arguments  string
		status     int
		want, says string
	}{
		{"loose/clean.sql", exitOK, "", "Models checked: 1. Errors: 0, warnings: 0"},
		{"noted.sql", exitOK, "", "[schema_check_job]"},
		{"loose/keyed.sql loose/keyed.sql", exitRefused, "loose/keyed.sql:2:3 config_key_unknown", "warnings: 1"},
		{"--lang ja loose/keyed.sql", exitRefused, "loose/keyed.sql:2:3 config_key_unknown", "警告 1 件"},
		{"-", exitRefused, "<stdin>:2:3 config_key_unknown", "(model, line 2)"},
		{"loose", exitRefused, inJSON + ", loose/keyed.sql:2:3 config_key_unknown", "Models checked: 3."},
		{"broken.sql loose/clean.sql", exitRefused, "broken.sql:2:6 template_error", "Errors: 1"},
		{"typo.json absent.sql loose/keyed.sql", exitUsage, "typo.json:2:3 invalid_scenario, absent.sql:1:1 usage, loose/keyed.sql:2:3 config_key_unknown", "Errors: 2"},
		{"empty", exitUsage, "empty:1:1 usage", "no .sql or .json file"},
		{"", exitUsage, "", "check takes files"},

		{"--project shop", exitRefused, inherits + ", " + own, "set in the project's YAML"},
		{"shop/models/marts/inherits.sql", exitOK, "", "--project shop "},
		{"shop", exitRefused, inherits + ", " + own, "Models checked: 2."},
		{"shop/models/marts", exitRefused, inherits, ""},
		{"--project shop models/marts own own", exitRefused, inherits + ", " + own, ""},
		{"--project shop/dbt_project.yml shop/models/own.sql", exitRefused, own, ""},
		{"--project shop far", exitRefused, "shop/dbt_packages/theirs/models/far.sql:2:3 config_key_unknown", ""},
		{"--project shop trips", exitOK, "", "Models checked: 1."},
		{"--project shop onw own", exitUsage, "onw:1:1 unknown_model, " + own, ""},
		{"--project shop/target/manifest.json", exitRefused, own, ""},
		{"--project loose", exitUsage, "", "[invalid_project]"},
	} {
		input := `{"model": ` + testkit.JSON(keyed) + "}"
		status, out, errors := invoke("check "+c.arguments, input)
		if got := faults(t, out); status != c.status || got != c.want || !strings.Contains(out+errors, c.says) {
			t.Errorf("check %s: status %d, want %d, %q and %q\n%s%s", c.arguments, status, c.status, c.want, c.says, out, errors)
		}
		status, out, _ = invoke("check --format json "+c.arguments, input)
		var result map[string]json.RawMessage
		if err := json.Unmarshal([]byte(out), &result); err != nil || status != c.status || result["error"] == nil || result["findings"][0] != '[' {
			t.Errorf("check %s as JSON: status %d, %v\n%s", c.arguments, status, err, out)
		}
	}
}

func TestCheckOfSeveralInputsGivesEachItsPath(t *testing.T) {
	withModels(t)
	if _, out, _ := invoke("check --format json loose/keyed.sql", ""); strings.Contains(out, `"path"`) || !strings.Contains(out, `"line":2`) {
		t.Errorf("one file: %s", out)
	}
	for arguments, want := range map[string]string{
		"broken.sql loose/keyed.sql": "loose/keyed.sql model:2 fix; error in broken.sql",
		// The merged YAML is in no file, so neither its lines nor an edit of it would mean anything.
		"--project shop": "shop/models/marts/inherits.sql config:0; shop/models/own.sql model:4 fix",
	} {
		_, out, _ := invoke("check --format json "+arguments, "")
		var report checkReport
		testkit.Check(t, json.Unmarshal([]byte(out), &report))
		var got []string
		for _, f := range report.Findings {
			if f.Severity == scenario.Warning {
				got = append(got, fmt.Sprintf("%s %s:%d%s", filepath.ToSlash(f.Path), f.File, f.Line, map[bool]string{true: " fix"}[f.Fix != nil]))
			}
		}
		if report.Error != nil {
			got = append(got, "error in "+report.Error.Path)
		}
		if strings.Join(got, "; ") != want || len(report.Checked) != 2 {
			t.Errorf("%s: got %q from %s", arguments, got, out)
		}
	}
}

func TestAPlaceIsFoundHoweverItsJSONIsEscaped(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var before, spelled string
		for _, r := range rapid.SliceOf(rapid.SampledFrom([]rune("an\n\r\t\"\\/<円🗼"))).Draw(t, "text") {
			if before += string(r); rapid.Bool().Draw(t, "escaped") {
				for _, unit := range utf16.Encode([]rune{r}) {
					spelled += fmt.Sprintf(`\u%04X`, unit)
				}
			} else {
				plain := testkit.JSON(string(r))
				spelled += plain[1 : len(plain)-1]
			}
		}
		document := `{"vars": {"model": "@"}, "model" : "` + spelled + `@ end", "config": "@"}`
		place := scenario.Place{File: "model"}
		place.Line, place.Column = (&diag.Source{Text: before}).Position(len(before))
		if at := offsetInJSON(document, place); !strings.HasPrefix(document[at:], "@ end") {
			t.Fatalf("%+v of %s is at %d", place, document, at)
		}
	})
}

func TestCompareShowsFindingsAndCosts(t *testing.T) {
	withModels(t)
	_, out, _ := invoke("compare loose/keyed.sql", "")
	for _, want := range []string{"-- Warning: loose/keyed.sql:2:3: ", "-- Costs are estimates", "-- Estimated cost of a full refresh: ", "-- Estimated cost: "} {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in\n%.2000s", want, out)
		}
	}
}
