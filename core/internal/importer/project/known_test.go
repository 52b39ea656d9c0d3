package project

import (
	"fmt"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/scenario"
)

// known spells the first input of the model m, and the notes.
func known(t *testing.T, name string, pairs ...string) (scenario.Input, string) {
	t.Helper()
	s, notes := imported(t, open(t, inMemory(pairs...), name), "m")
	return s.Inputs[0], notes
}

const readsUp = "{{ config(materialized='incremental') }} select * from {{ ref('up') }}"

func TestSeedsAreLoadedAsDbtLoadsThem(t *testing.T) {
	input, _ := known(t, ".", "models/m.sql", readsUp,
		projectFile, "name: p\nseeds: {p: {up: {+delimiter: ';', +column_types: {zip: string}}}}",
		"seeds/up.csv", "\uFEFFzip;pier;share;opened;seen;open;name\r\n007;007;1.5;2025-01-02;2025-01-02 03:04:05;TRUE;Oma, north\r\n010;1,200;null;;;false\r\n")
	expect(t, fmt.Sprint(input.Columns), "[{zip string} {pier INT64} {share FLOAT64} {opened DATE} {seen DATETIME} {open BOOLEAN} {name STRING}]")
	expect(t, input.CSV, `007,007,1.5,2025-01-02,2025-01-02 03:04:05,TRUE,"Oma, north"`, "\n010,1200,,,,false,\n")
}

func TestSeedsWhoseRowsCannotBeHadKeepTheirColumns(t *testing.T) {
	for seed, why := range map[string]string{"id,n\n" + strings.Repeat("1,2\n", 70_000): "larger than 256 KB", "id,n\n1,many\n": "many"} {
		input, notes := known(t, ".", "models/m.sql", readsUp, "seeds/up.csv", seed, "seeds/s.yml", "seeds: [{name: up, config: {column_types: {n: int64}}}]")
		expect(t, notes, "seeds/up.csv", why)
		if input.CSV != "" || len(input.Columns) != 2 {
			t.Errorf("%s: got %d bytes and %v", why, len(input.CSV), input.Columns)
		}
	}
}

func TestKeys(t *testing.T) {
	for entry, want := range map[string]string{
		"columns: [{name: a, tests: [unique]}, {name: b, data_tests: [not_null, {unique: {config: {severity: warn}}}]}]": "[b]",
		"columns: [{name: a, tests: [{unique: {where: b > 0}}]}, {name: b, tests: [not_null]}]":                          "[]",
		"columns: [{name: a, tests: [{unique: {config: {enabled: false}}}]}, {name: gone, tests: [unique]}]":             "[]",
		"tests: [{dbt_utils.unique_combination_of_columns: {arguments: {combination_of_columns: [a, b]}}}]":              "[a b]",
		"tests: [{unique: {column_name: a || b}}, {test_name: unique, column_name: b}]":                                  "[b]",
		"constraints: [{type: primary_key, columns: [b, a]}], columns: [{name: a, tests: [unique]}]":                     "[b a]",
		"columns: [{name: b, constraints: [{type: primary_key}]}]":                                                       "[b]",
		"config: {materialized: incremental, unique_key: [a, b]}":                                                        "[a b]",
		"config: {materialized: incremental, unique_key: a, incremental_strategy: insert_overwrite}":                     "[]",
	} {
		input, _ := known(t, ".", "models/m.sql", readsUp, "models/up.sql", "select 1 as a, 2 as b", "models/s.yml", "models: [{name: up, "+entry+"}]")
		if got := fmt.Sprint(input.Key); got != want {
			t.Errorf("%s: got %s, wanted %s", entry, got, want)
		}
	}
}

func TestLoadedAtField(t *testing.T) {
	for table, want := range map[string]string{
		"": "synced", ", config: {loaded_at_field: landed}": "landed", ", loaded_at_field: null": "", ", loaded_at_field: 'timestamp(day)'": "",
	} {
		input, _ := known(t, ".", "models/m.sql", "select * from {{ source('port', 'calls') }}",
			"models/s.yml", "sources: [{name: port, loaded_at_field: synced, tables: [{name: calls"+table+"}]}]")
		if input.LoadedAt != want {
			t.Errorf("%q: got %q, wanted %q", table, input.LoadedAt, want)
		}
	}
}

func TestLayouts(t *testing.T) {
	for config, want := range map[string]string{
		"materialized='view'": "!partition_by", "materialized='table'": `"partition_by":{}`,
		"materialized='table', partition_by={'field': 'd'}, cluster_by='a'": `"partition_by":{"field":"d"},"cluster_by":["a"]`,
		"materialized='table', partition_by=elsewhere()":                    "!partition_by",
	} {
		input, _ := known(t, ".", "models/m.sql", readsUp, "models/up.sql", "{{ config("+config+") }} select 1 as a")
		expect(t, spellJSON(input), want)
	}
}

func TestUnitTestsGiveRows(t *testing.T) {
	for _, rows := range []string{
		"rows: [{id: 1, seen_at: 2025-01-02}, {id: 2, port: Oma}]",
		`format: csv, rows: "id,seen_at,port\n1,2025-01-02,\n2,,Oma\n"`,
		"format: csv, fixture: calls",
	} {
		input, notes := known(t, ".", "models/m.sql", "select id, port, amount, seen_at from {{ source('port', 'calls') }}",
			"tests/fixtures/calls.csv", "id,seen_at,port\n1,2025-01-02,\n2,,Oma\n", "models/s.yml", `
sources: [{name: port, tables: [{name: calls}]}]
unit_tests:
- {name: small, model: m, given: [{input: "source('port', 'calls')", rows: [{id: 9}]}]}
- {name: full, model: m, given: [{input: this, rows: [{id: 7}]}, {input: "source('port', 'calls')", `+rows+`}]}`)
		expect(t, fmt.Sprint(input.Columns, input.CSV, notes), "[{id } {seen_at TIMESTAMP} {port } {amount NUMERIC}]",
			"id,seen_at,port,amount\n1,2025-01-02,,\n2,,Oma,\n", "unit test full", "!left out")
	}
}

func TestUnitTestsDoNotSayWhatAllTheColumnsAre(t *testing.T) {
	for _, model := range []string{
		"with c as (select * from {{ source('port', 'calls') }}) select *, 1 as one from c",
		"select 0 {% for c in adapter.get_columns_in_relation(source('port', 'calls')) %} + {{ c.name }} {% endfor %} as n from {{ source('port', 'calls') }}",
	} {
		input, notes := known(t, ".", "models/m.sql", model, "models/s.yml", `
sources: [{name: port, tables: [{name: calls}]}]
unit_tests: [{name: some, model: m, given: [{input: "source('port', 'calls')", rows: [{id: 9}]}]}]`)
		expect(t, spellJSON(input)+notes, `!"columns"`, `!"csv"`, "left out", "!The sample rows are")
	}
}

func TestAManifestKnowsAsMuch(t *testing.T) {
	files := inMemory("seeds/piers.csv", "pier\nOma\n", "target/manifest.json", `{
"metadata": {"dbt_schema_version": "/manifest/v12", "project_name": "p", "adapter_type": "bigquery"},
"nodes": {
 "test.p.u": {"attached_node": null, "depends_on": {"nodes": ["source.p.port.calls"]}, "test_metadata": {"name": "unique", "kwargs": {"column_name": "id"}}},
 "seed.p.piers": {"resource_type": "seed", "name": "piers", "package_name": "p", "original_file_path": "seeds/piers.csv",
  "constraints": [{"type": "primary_key", "columns": ["pier"]}]},
 "model.p.m": {"resource_type": "model", "name": "m", "package_name": "p", "original_file_path": "models/m.sql",
  "raw_code": "select id from {{ source('port', 'calls') }}, {{ ref('piers') }}"}},
"sources": {"source.p.port.calls": {"resource_type": "source", "name": "calls", "source_name": "port", "package_name": "p", "loaded_at_field": "synced"}},
"unit_tests": {"unit_test.p.m.t": {"name": "t", "model": "m", "package_name": "p", "given": [{"input": "source('port', 'calls')", "rows": [{"id": "4"}], "format": "csv"}]}}}`)
	s, _ := imported(t, open(t, files, "target/manifest.json"), "m")
	expect(t, spellJSON(s.Inputs), `"key":["id"],"loaded_at":"synced"`, `"csv":"id,synced\n4,\n"`, `"key":["pier"]`, `"csv":"pier\nOma\n"`)
	delete(files, projectFile)
	_, notes := imported(t, open(t, files, "target/manifest.json"), "m")
	expect(t, notes, "A manifest does not hold them")
}
