package project

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/report/share"
	"github.com/increlab/increlab/core/scenario"
)

const (
	incrementally = "{{ config(materialized='incremental') }}"
	kit           = "dbt_packages/kit/"
)

// onWarehouse is a project with a package, kit, and a target of db.an.
func onWarehouse(adapter string, pairs ...string) fstest.MapFS {
	files := inMemory(slices.Concat([]string{
		profilesFile, "p: {target: dev, outputs: {dev: {type: " + adapter + ", database: db, schema: an}}}", kit + projectFile, "name: kit",
	}, pairs)...)
	files[projectFile].Data = append(files[projectFile].Data, "\nprofile: p"...)
	return files
}

// Each case is also sent as a link would carry it.
func TestFilesAreReadAsDbtReadsThem(t *testing.T) {
	for name, c := range map[string]struct {
		adapter, sql string
		files, want  []string
	}{
		"one expression keeps its type, unless it is a constant": {
			"postgres", "{{ config.get('meta') | tojson }}",
			[]string{projectFile, `name: p
models: {+meta: {a: "{{ target.name | length }}", b: "{{ [target.name] }}", c: "{{ 3 }}", d: "{{ '4' | as_number }}", e: "{{ none if target.name else 1 }}",
  f: "{{ 'yes' if 'maybe' | as_bool else 'no' }}", g: "{{ target.name | length | as_text }}", h: " {{ target.name | length }}"}}`},
			[]string{`{"a": 3, "b": ["dev"], "c": "3", "d": 4, "e": null, "f": "yes", "g": "3", "h": " 3"}`},
		},
		"sources and functions ignore the project's quoting": {
			"postgres", "select {{ ref('u') }}, {{ source('s', 't') }}, {{ source('s', 'v') }}, {{ function('f') }}()",
			[]string{projectFile, "name: p\nquoting: {database: false, identifier: false}\nfunctions: {+schema: udf}", "models/u.sql", "select 1", "functions/f.sql", "1",
				"models/s.yml", "sources: [{name: s, quoting: {schema: false}, tables: [{name: t}, {name: v, quoting: {schema: true, identifier: false}}]}]"},
			[]string{`select db."an".u, "db".s."t", "db"."s".v, "db"."an_udf"."f"()`, `insert into db."an".m`},
		},
		"quoting turned on": {
			"snowflake", "select 1 as id from {{ ref('u') }}", []string{projectFile, "name: p\nquoting: {identifier: true}", "models/u.sql", "select 1"},
			[]string{`from db.an."u"`, `db.an."m__dbt_tmp"`},
		},
		"quoting in the adapter's words": {
			"bigquery", "select 1 as id", []string{projectFile, "name: p\nquoting: {dataset: false}"}, []string{"`db`.an.`m`"},
		},
		"an override sees its author's vars": {
			"postgres", "select {{ source('s', 't') }}, {{ source('s', 'v') }}",
			[]string{projectFile, "name: p\nvars: {p: {where: here}}", kit + "models/s.yml", "sources: [{name: s, tables: [{name: t}, {name: v, identifier: vv}]}]",
				"models/s.yml", `sources: [{name: s, overrides: kit, schema: "{{ var('where') }}", database: "{{ var('db', none) }}", tables: [{name: t, identifier: tt}]}]`},
			[]string{`"db"."here"."tt", "db"."here"."vv"`},
		},
		"a package's model of the same name, with its own naming": {
			"postgres", "select {{ ref('kit', 'm') }}, {{ ref('u') }}, {{ ref('kit', 'u') }}",
			[]string{kit + "models/m.sql", "select 1", kit + "models/u.sql", "select 1", "models/u.sql", "select 1", kit + projectFile, "name: kit\nvars: {home: theirs}",
				kit + "macros/n.sql", "{% macro generate_schema_name(c, node) %}{{ home() }}_{{ node.name }}{% endmacro %}{% macro home() %}{{ var('home') }}{% endmacro %}",
				"macros/n.sql", "{% macro home() %}ours{% endmacro %}"},
			[]string{`"db"."theirs_m"."m", "db"."an"."u", "db"."theirs_u"."u"`},
		},
		"each version has its columns and its alias": {
			"postgres", "select {% for r in [ref('u', v=1), ref('u'), ref('u', version=2)] %}{{ r.name }}({{ adapter.get_columns_in_relation(r) | join(' ', 'name') }}) {% endfor %}",
			[]string{"models/u_v1.sql", "select 1 as old", "models/u.sql", "select 1 as new", "models/s.yml", "models: [{name: u, versions: [{v: 1, config: {alias: first}}, {v: 2}]}]"},
			[]string{"first(old) u_v2(new) u_v2(new)"},
		},
		"a version's config merges at any depth": {
			"postgres", "{{ model.unique_id }} {{ model.fqn }} {{ model.version }} {{ config.get('indexes_like') | tojson }}",
			[]string{"models/s.yml", "models: [{name: m, config: {indexes_like: {a: 1}}, versions: [{v: 3, config: {indexes_like: {b: 2}}}]}]"},
			[]string{`model.p.m.v3 ['p', 'm', 'v3'] 3 {"a": 1, "b": 2}`, `"m_v3"`},
		},
		"properties": {
			"postgres", "{{ model.description }}|{{ model.meta.team }}|{% for c in model.columns.values() %}{{ c.name }}:{{ c.data_type }}:{{ c.meta.pii }}:{{ c.description }};{% endfor %}",
			[]string{"models/d.md", "{% docs why %}\nBecause.\n{% enddocs %}", "models/s.yml", `models: [{name: "{{ 'm' }}", description: "{{ doc('why') }}", meta: {team: ops},
  columns: [{name: a, data_type: int, config: {meta: {pii: true}}, description: A}, {name: b}]}]`},
			[]string{"Because.|ops|a:int:True:A;b:::;"},
		},
		"what the model reads": {
			"postgres", "{{ model.refs | join(',', 'name') }} {{ model.sources }} {{ ref('u') }} {{ source('s', 't') }}",
			[]string{"models/u.sql", "select 1"}, []string{"u [['s', 't']]"},
		},
		"dates in vars": {
			"postgres", "{{ var('day') + modules.datetime.timedelta(days=1) }}|{{ var('at').when }}|{{ var('text')[:4] }}",
			[]string{projectFile, "name: p\nvars: {day: 2025-02-28, at: {when: 2025-03-01T08:00:00+09:00}, text: '2025-02-28'}"},
			[]string{"2025-03-01|2025-03-01 08:00:00+09:00|2025"},
		},
		"a properties file does not render a var's own Jinja": {
			"postgres", "{{ var('s') }} {{ source('s', 't') }}",
			[]string{projectFile, "name: p\nvars: {s: '{{ target.name }}'}", "models/s.yml", `sources: [{name: s, schema: "{{ var('s') }}", tables: [{name: t}]}]`},
			[]string{`dev "db"."{{ target.name }}"."t"`},
		},
		"files as sources": {
			"duckdb", "{{ source('s', 't') }} {{ source('s', 'v') }}",
			[]string{"models/s.yml", `sources: [{name: s, meta: {external_location: "{{ target.name }}/{schema}/{identifier}.csv"}, tables: [{name: t, identifier: tt},
  {name: v, config: {formatter: oldstyle, external_location: "read_csv('%(name)s', columns={'a': 'int'})"}}]}]`},
			[]string{"'dev/s/tt.csv' read_csv('v', columns={'a': 'int'})"},
		},
		"a Python model's config": {
			"postgres", "{{ ref('u') }}", []string{"models/u.py", "def model(dbt, session):\n    dbt.config(\n  alias='a)', # it's (odd\n schema=\"py\")\n    return 1"},
			[]string{`"db"."an_py"."a)"`},
		},
		"naming macros see a whole node": {
			"postgres", "{{ ref('u') }}",
			[]string{projectFile, "name: p\nvars: {dir: no}\nmodel-paths: [models, \"{{ var('dir', 'more/sql') }}\"]", "more/sql/shop/u.sql", "{{ config(tier='gold') }}select 1",
				"macros/n.sql", "{% macro generate_schema_name(c, node) %}{{ node.fqn[1] }}_{{ node.config.get('tier') }}_{{ node.version is none }}{% endmacro %}"},
			[]string{`"db"."shop_gold_True"."u"`},
		},
		"an installed dbt_utils": {
			"postgres", "{{ dbt_utils.group_by(1) }} {{ dbt_utils.star is defined }}",
			[]string{"dbt_packages/u/" + projectFile, "name: dbt_utils", "dbt_packages/u/macros/g.sql", "{% macro group_by(n) %}theirs{% endmacro %}"},
			[]string{"theirs False"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := open(t, onWarehouse(c.adapter, append(c.files, "models/m.sql", incrementally+c.sql)...), ".")
			s, _ := imported(t, p, "m")
			s.Columns = []scenario.Column{{Name: "id", Type: "int"}}
			expect(t, sent(t, p, s), c.want...)
			link, _ := share.Trim(scenario.Link{Scenario: s}, false)
			expect(t, sent(t, p, link.Scenario), c.want...)
		})
	}
}

func TestAPackagesModelSeesItsOwnMacrosFirst(t *testing.T) {
	p := open(t, onWarehouse("postgres", kit+"models/k.sql", incrementally+"select {{ f() }} as a, {{ p.f() }} as b, {{ g() }} as c",
		kit+"macros/f.sql", "{% macro f() %}1{% endmacro %}", "macros/f.sql", "{% macro f() %}2{% endmacro %}{% macro g() %}{{ f() }}0{% endmacro %}",
		"models/s.yml", `models: [{name: k, config: {alias: "{{ var('a') }}"}}]`, projectFile, "name: p\nvars: {p: {a: renamed}}"), ".")
	s, _ := imported(t, p, "k")
	expect(t, sent(t, p, s), "select 1 as a, 2 as b, 10 as c", `"renamed"`)
}

func TestDescriptionsTravelOnlyWhenRead(t *testing.T) {
	p := open(t, inMemory("models/quiet.sql", "select 1 as a", "models/kept.sql", "{{ config(persist_docs={'columns': true}) }}select 1 as a", "models/s.yml",
		"models: [{name: quiet, description: hush, columns: &c [{name: a, description: told, meta: {owner: hush}}]}, {name: kept, description: hush, columns: *c}]"), ".")
	quiet, _ := imported(t, p, "quiet")
	kept, _ := imported(t, p, "kept")
	expect(t, spellJSON(quiet), "!hush", "!told")
	expect(t, spellJSON(kept), "!hush", "told")
}

func TestTheConfigTabReadsQuotingDatesAndColumns(t *testing.T) {
	p := open(t, onWarehouse("postgres"), ".")
	for config, want := range map[string]string{
		"name: p\nquoting: {schema: false}\nvars: {at: 2025-03-01 08:00:00}\nmodels: {p: {+materialized: incremental}}":                                       `"warehouse".analytics."m" "warehouse"."s"."t" 2025-03-01 08:00:00 []`,
		"models: [{name: m, columns: [{name: a}], config: {materialized: incremental}}]\nsources: [{name: s, quoting: {schema: false}, tables: [{name: t}]}]": `"analytics"."m" "warehouse".s."t" 0 ['a']`,
	} {
		s := scenario.Scenario{Adapter: "postgres", Name: "m", Config: config, Columns: []scenario.Column{{Name: "a", Type: "int"}},
			Model: "{{ this }} {{ source('s', 't') }} {{ var('at', 0) }} {{ model.columns | list }}"}
		expect(t, sent(t, p, s), want)
		link, _ := share.Trim(scenario.Link{Scenario: s}, false)
		expect(t, sent(t, p, link.Scenario), want)
	}
}

func TestAManifestSaysWhatItLacks(t *testing.T) {
	model := `"model.p.%s": {"resource_type": "model", "name": "%[1]s", "package_name": "p", "database": "db", "schema": "an", "relation_name": "\"db\".an.\"%[1]s\"",
		"columns": {"a": {"name": "a", "data_type": null}}, "config": {"materialized": "incremental"}, "raw_code": %q}`
	macro := `"macro.%s.%s": {"package_name": "%[1]s", "name": "%[2]s", "macro_sql": "{%% macro %[2]s() %%}%s{%% endmacro %%}"}`
	text := `{"metadata": {"dbt_schema_version": "/manifest/v12.json", "project_name": "p", "adapter_type": "postgres"}, "nodes": {` +
		fmt.Sprintf(model, "m", "select {{ kit.f() }} as {{ model.columns | join }}") + "," + fmt.Sprintf(model, "bare", "") + `}, "macros": {` +
		fmt.Sprintf(macro, "kit", "f", "{{ adapter.dispatch('f', 'kit')() }}") + "," + fmt.Sprintf(macro, "kit", "default__f", "1") + "," + fmt.Sprintf(macro, "shim", "postgres__f", "2") + "}}"
	p := open(t, fstest.MapFS{manifestFile: {Data: []byte(text)}}, manifestFile)
	s, notes := imported(t, p, "m")
	expect(t, notes, "dispatch order", "shim.postgres__f")
	expect(t, sent(t, p, s), "select 1 as a", `"db".an."m"`)
	_, _, err := p.Scenario("bare")
	expect(t, fmt.Sprint(diag.CodeOf(err), err), InvalidProject, "raw_code")
}
