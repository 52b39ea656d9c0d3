package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/testkit"
)

// withProject makes the working folder a sound project, with more files as alternating paths and texts.
func withProject(t *testing.T, pairs ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	sound := []string{projectFile, "name: shop", "models/trips.sql", "select 1 as id, current_date as day", "models/clean.sql", clean}
	for pair := range slices.Chunk(append(sound, pairs...), 2) {
		testkit.Check(t, os.MkdirAll(filepath.Dir(pair[0]), 0o700))
		testkit.Check(t, os.WriteFile(pair[0], []byte(pair[1]), 0o600))
	}
}

func TestCheckOfAProjectNeedsEvidence(t *testing.T) {
	const (
		m        = "models/m.sql"
		absent   = "packages: [{package: acme/stripe}]"
		snapshot = "{% snapshot past %}select 1{% endsnapshot %}"
		disabled = "{{ config(enabled=false) }}"
	)
	for name, c := range map[string]struct {
		files      []string
		want, says string
	}{
		"sound":                        {nil, "", "Models checked: 1. Errors: 0, warnings: 0, notes: 0.\n"},
		"nothing incremental":          {[]string{"models/clean.sql", trips}, "", "only rendered: 2."},
		"an ephemeral model that asks": {[]string{m, "{{ config(materialized='ephemeral') }}select {{ is_incremental() }}"}, "", "checked: 1"},
		"the project's materialization": {[]string{
			m, "{{ config(materialized='staged') }}select {{ is_incremental() }}", "macros/x.sql", "{% materialization staged, default %}{% endmaterialization %}",
		}, "", "checked: 1"},
		"an unclosed tag":   {[]string{m, clean + "\n{% if true %}"}, m + ":3:1 template_error", "Errors: 1"},
		"a view that fails": {[]string{m, "select {% if execute %}{{ range('a') }}{% endif %}"}, m + ":1:27 template_error", ""},
		"broken YAML":       {[]string{"models/p.yml", "sources: [{name: raw, tables: [hits", m, "select {{ source('raw', 'hits') }}"}, "models/p.yml:1:1 invalid_file", ""},
		"misshapen YAML":    {[]string{"models/p.yml", "models: {name: clean}"}, "models/p.yml:1:1 invalid_file", "must be a list"},
		"an unclosed macro": {[]string{"macros/x.sql", "{% macro x() %}"}, "macros/x.sql:1:1 invalid_file", ""},
		"not text":          {[]string{m, "caf\xe9 x", "models/n.sql", "select {{ ref('m') }}"}, m + ":1:1 invalid_file", ""},
		"empty":             {[]string{m, " \n"}, m + ":1:1 empty_model", ""},
		"only a config":     {[]string{m, "{{ config(materialized='incremental') }} -- to do"}, m + ":1:1 empty_model", "Errors: 1"},
		"twins":             {[]string{"models/old/clean.sql", clean}, "models/clean.sql:1:1 duplicate_name, models/old/clean.sql:1:1 duplicate_name", "checked: 2"},
		"a seed's twin":     {[]string{"seeds/trips.csv", "a"}, "models/trips.sql:1:1 duplicate_name, seeds/trips.csv:1:1 duplicate_name", ""},
		"a disabled twin":   {[]string{"models/old/clean.sql", disabled + "{{ ref('gone') }}"}, "", ""},
		"a twin for another warehouse": {[]string{
			projectFile, `{name: shop, models: {shop: {old: {+enabled: "{{ target.type == 'spark' | as_bool() }}"}}}}`, "models/old/clean.sql", clean,
		}, "", "checked: 1"},
		"only a package's models":    {[]string{projectFile, "name: shop\nmodel-paths: [src]", "dbt_packages/p/dbt_project.yml", "name: p", "dbt_packages/p/models/a.sql", "select 1"}, ".:1:1 usage", ""},
		"a model in a hidden folder": {[]string{"models/.x/far.sql", "select 1", m, "select {{ ref('far') }}"}, "", ""},
		"a URL in brackets":          {[]string{"models/p.yml", "unit_tests: [{given: [{page: /a?b=c}]}]"}, "", ""},
		"an ignored twin":            {[]string{"models/old/clean.sql", "{%", "models/a/x_wip.sql", "", ".dbtignore", "# old\nold/\n*_wip.sql\nclean.sql\n!/models/c*.sql"}, "", "checked: 1"},
		"a ref to nothing":           {[]string{m, "select *\nfrom {{ ref('trip') }}"}, m + ":2:9 unknown_input", "Did you mean trips?"},
		"a source to nothing":        {[]string{m, "select {{ source('raw', 'hits') }}"}, m + ":1:11 unknown_input", "raw.hits"},
		"a version that is not":      {[]string{m, "select {{ ref('trips', v=2) }}"}, m + ":1:11 unknown_input", "trips.v2"},
		"only macros are absent":     {[]string{m, "select {{ ref('gone') }}", "packages.yml", "packages: [{package: dbt-labs/dbt_utils}]"}, m + ":1:11 unknown_input", ""},
		"refs to other things": {[]string{
			m, "select {{ ref('zones') }} {{ ref('past') }} {{ ref('snake') }} {{ ref('off') }} {{ ref('fares', v=1) }} {{ ref('fares') }}" +
				" {{ ref('shop', 'trips') }} {{ ref('finance', 'ledger') }} {{ source('raw', 'hits') }} {{ ref(var('which')) }}",
			"seeds/zones.csv", "a", "snapshots/s.sql", snapshot, "models/snake.py", "", "models/off.sql", disabled,
			"models/fares_v1.sql", "select 1", "models/fares_v2.sql", "select 2", "models/p.yml", "models: [{name: fares, versions: [{v: 1}, {v: 2}]}]",
			"analyses/s.yml", `sources: [{name: "{{ 'raw' }}", tables: [{name: hits}]}]`,
		}, "", ""},
		"a ref into an absent package": {[]string{m, clean + " join {{ ref('charges') }}", "packages.yml", absent}, "", "a var: 1."},
		"an absent package's macro":    {[]string{m, clean + " where {{ stripe.live() }}", "packages.yml", absent}, "", "a var: 1."},
		"a misspelt key":               {[]string{m, "{{ config(materialization='incremental') }}" + trips}, m + ":1:11 config_key_unknown", ""},
		"a misspelt value":             {[]string{m, "{{ config(materialized='incremnetal') }}" + trips}, m + ":1:11 unsupported", ""},
		"a macro that asks":            {[]string{m, trips + "{{ f() }}", "macros/f.sql", "{% macro f() %}{{ 1 if is_incremental() }}{% endmacro %}"}, "", "checked: 2"},
		"a snapshot among the models":  {[]string{m, snapshot}, m + ":1:1 unsupported", "past is a snapshot"},
		"no models":                    {[]string{projectFile, "name: shop\nmodel-paths: [src]"}, projectFile + ":1:1 invalid_project", "no SQL models"},
	} {
		t.Run(name, func(t *testing.T) {
			withProject(t, c.files...)
			for _, arguments := range []string{"--project .", "."} {
				status, out, errors := invoke("check "+arguments, "")
				if got := faults(t, out); got != c.want || (status == exitOK) != (c.want == "") || !strings.Contains(out+errors, c.says) {
					t.Errorf("status %d, want %q and %q\n%s%s", status, c.want, c.says, out, errors)
				}
				jsonStatus, text, _ := invoke("check --format json "+arguments, "")
				var report checkReport
				err := json.Unmarshal([]byte(text), &report)
				if err != nil || jsonStatus != status || len(report.Errors) != strings.Count(out, ": error: ") || len(report.Partial) != strings.Count(errors, "partly") ||
					report.Error != nil && !strings.HasPrefix(c.want, filepath.ToSlash(report.Error.Path)+":") {
					t.Errorf("as JSON: status %d, %v\n%s", jsonStatus, err, text)
				}
			}
		})
	}
}

func TestCheckOfAPartOfAProject(t *testing.T) {
	withProject(t, "models/bad/m.sql", "select {{ ref('gone') }}", "snapshots/s.sql", "\n{%- snapshot past -%}select 1{% endsnapshot %}", "empty.sql", "",
		"target/manifest.json", `{"metadata": {"dbt_schema_version": "/manifest/v12.json", "project_name": "shop", "adapter_type": "bigquery"},
			"nodes": {"model.shop.m": {"resource_type": "model", "name": "m", "package_name": "shop", "original_file_path": "models/bad/m.sql",
			"config": {"materialized": "view"}, "raw_code": "select {{ ref('gone') }}"}}}`)
	const gone = "models/bad/m.sql:1:11 unknown_input"
	for arguments, want := range map[string]string{
		"--project . clean": "", "--project . m": gone, "models/bad": gone, "--project target/manifest.json": gone, "snapshots": "snapshots:1:1 usage",
		"--project . past": "past:1:1 unsupported", "snapshots/s.sql": "snapshots/s.sql:2:1 unsupported", "empty.sql": "empty.sql:1:1 empty_model",
	} {
		if status, out, errors := invoke("check "+arguments, ""); faults(t, out) != want || (status == exitOK) != (want == "") {
			t.Errorf("check %s: status %d, want %q\n%s%s", arguments, status, want, out, errors)
		}
	}
}
