package core_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/scenario"
)

const keyedModel = "{{ config(materialized='incremental', unique_key='id', incremental_strategy='merge') }} select 1 as id, current_date as day"

func emptyMacro(name string) string { return "{% macro " + name + "() %}{% endmacro %}\n" }

func TestAReplacedMacroRefusesTheStepsThatDependOnIt(t *testing.T) {
	const ahead, behind = "{# increlab: dispatch dbt tools dbt #}\n", "{# increlab: dispatch dbt dbt tools #}\n"
	tools := "{# increlab: package tools #}\n" + emptyMacro("default__process_schema_changes")
	for _, test := range []struct {
		adapter, macros string
		first, later    bool
	}{
		{"bigquery", emptyMacro("bq_generate_incremental_merge_build_sql"), false, true},
		{"snowflake", emptyMacro("snowflake__process_schema_changes"), false, true},
		{"duckdb", emptyMacro("default__get_merge_update_columns"), false, true},
		{"bigquery", emptyMacro("snowflake__process_schema_changes") + emptyMacro("bq_my_own_sql") + emptyMacro("bq_static_insert_overwrite_sql"), false, false},
		{"bigquery", ahead + tools, false, true},
		{"bigquery", behind + tools, false, false},
		{"bigquery", tools, false, false},
		{"bigquery", emptyMacro("bigquery_table_options"), true, false},
		{"bigquery", emptyMacro("partition_by") + handingOn("create_table_as"), true, false},
		{"redshift", emptyMacro("dist"), true, true},
		{"snowflake", emptyMacro("set_query_tag") + emptyMacro("partition_by"), false, false},
		{"bigquery", "{% materialization incremental, default %}{% if x %}{% endif %}{% endmaterialization %}", true, true},
		{"bigquery", "{% materialization incremental, adapter='bigquery' %}{% endmaterialization %}", true, true},
		{"databricks", "{% materialization incremental, default %}{% endmaterialization %}", false, false},
		{"databricks", "{% materialization incremental, adapter='spark' %}{% endmaterialization %}", false, false},
		{"databricks", "{% materialization incremental, adapter='databricks' %}{% endmaterialization %}", true, true},
		{"bigquery", "{% materialization incremental, adapter='snowflake' %}{% endmaterialization %}", false, false},
	} {
		for kind, refused := range map[string]bool{"none": test.first, "table": test.later} {
			s := scenario.Scenario{Adapter: test.adapter, Model: keyedModel, Macros: test.macros, Existing: &scenario.Existing{Kind: kind}}
			got := core.Plan(s, core.Options{}).Error
			if (got != nil) != refused || refused && (got.Code != "unsupported" || got.File != "macros") {
				t.Errorf("%s on %s, with a %s: got %v", test.macros, test.adapter, kind, got)
			}
		}
	}
}

func TestEveryWarehouseRefusesAProjectsOwnMaterialization(t *testing.T) {
	for _, adapter := range strings.Fields("bigquery snowflake databricks redshift postgres spark athena duckdb") {
		own := "{% materialization incremental, adapter='" + adapter + "' %}{% endmaterialization %}"
		for _, kind := range []string{"none", "table"} {
			s := scenario.Scenario{Adapter: adapter, Model: "{{ config(materialized='incremental') }} select 1 as id", Macros: own, Existing: &scenario.Existing{Kind: kind}}
			if plan := core.Plan(s, core.Options{}); plan.Error == nil || plan.Error.Code != "unsupported" || len(plan.Steps) > 0 {
				t.Errorf("%s, with a %s: got %v and %s", adapter, kind, plan.Error, sent(plan))
			}
		}
	}
}

func TestAnOverrideIsNamedWithItsFile(t *testing.T) {
	folder := fstest.MapFS{
		"dbt_project.yml": {Data: []byte("name: shop")}, "models/m.sql": {Data: []byte(keyedModel)},
		"macros/my merge-2.sql": {Data: []byte("\n  {%- macro get_merge_sql(a, b, c, d, incremental_predicates) %}mine{% endmacro %}")},
	}
	plan := core.Plan(core.OpenProject(folder, ".", nil).Import("m", core.Options{}).Scenario, core.Options{})
	if plan.Error != nil || !strings.Contains(plan.Steps[len(plan.Steps)-1].Account, "get_merge_sql (macros/my merge-2.sql)") {
		t.Errorf("got %v and %+v", plan.Error, plan.Steps)
	}
}

func TestAReplacedMergeLeavesOtherPanesAndTheFindings(t *testing.T) {
	s := scenario.Scenario{Model: keyedModel, Macros: emptyMacro("bq_generate_incremental_merge_build_sql")}
	comparison := core.Compare(s, core.Options{})
	var refused []string
	for _, pane := range comparison.Panes {
		if pane.Error != nil && len(pane.Steps) == 0 {
			refused = append(refused, pane.ID)
		}
	}
	if got := strings.Join(refused, " "); got != "append merge" || comparison.Choice.Ranking[0].ID == "merge" {
		t.Errorf("refused %q, and chose %+v", got, comparison.Choice.Ranking)
	}
	if got := core.Check(s, core.Options{}); got.Error != nil || len(got.Assumptions) == 0 || got.Assumptions[0].Code != "macro_not_modelled" {
		t.Errorf("check gave %+v", got)
	}
}

func TestAPackagesMacroReplacesDbtsForItsOwnModels(t *testing.T) {
	folder := fstest.MapFS{}
	for path, text := range map[string]string{
		"dbt_project.yml": "name: shop", "models/ours.sql": keyedModel, "dbt_packages/tools/dbt_project.yml": "name: tools",
		"dbt_packages/tools/models/theirs.sql": keyedModel, "dbt_packages/tools/macros/m.sql": macro(mergeSignature, "mine"),
	} {
		folder[path] = &fstest.MapFile{Data: []byte(text)}
	}
	for name, replaced := range map[string]bool{"ours": false, "theirs": true} {
		plan := core.Plan(core.OpenProject(folder, ".", nil).Import(name, core.Options{}).Scenario, core.Options{})
		if plan.Error != nil || (sent(plan) == "mine") != replaced {
			t.Errorf("%s: got %v, %s", name, plan.Error, sent(plan))
		}
	}
}

func TestAProjectsReplacementsReachItsScenarios(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"a materialization": {"macros/m.sql": "{% materialization incremental, default -%} {{ secret() }} {%- endmaterialization %}"},
		"a package's materialization that a flag lets in": {
			"dbt_project.yml":                    "name: shop\nflags: {require_explicit_package_overrides_for_builtin_materializations: false}",
			"dbt_packages/tools/dbt_project.yml": "name: tools",
			"dbt_packages/tools/macros/m.sql":    "{% materialization incremental, adapter='bigquery' %}{% endmaterialization %}",
		},
		"a dispatched package": {
			"dbt_project.yml":                    "name: shop\ndispatch: [{macro_namespace: dbt, search_order: [shop, tools, dbt]}]",
			"dbt_packages/tools/dbt_project.yml": "name: tools", "dbt_packages/tools/macros/m.sql": emptyMacro("bigquery__process_schema_changes"),
		},
	} {
		folder := fstest.MapFS{"dbt_project.yml": {Data: []byte("name: shop")}, "models/m.sql": {Data: []byte(keyedModel)}}
		for path, text := range files {
			folder[path] = &fstest.MapFile{Data: []byte(text)}
		}
		s := core.OpenProject(folder, ".", nil).Import("m", core.Options{}).Scenario
		if got := core.Plan(s, core.Options{}).Error; got == nil || got.Code != "unsupported" || strings.Contains(s.Macros, "secret") {
			t.Errorf("%s: got %v from %s", name, got, s.Macros)
		}
	}
}
