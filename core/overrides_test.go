package core_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

func macro(signature, body string) string {
	return "{% macro " + signature + " %}" + body + "{% endmacro %}\n"
}

// handingOn replaces each macro with one that calls dbt's, and puts a comment ahead of its SQL.
func handingOn(names string) (macros string) {
	for name := range strings.FieldsSeq(names) {
		macros += macro(name+"()", "{% set r = dbt."+name+"(*varargs, **kwargs) %}{{ return('/**/' ~ r if r is string else r) }}")
	}
	return macros
}

func sent(plan scenario.Plan) string {
	var steps []string
	for _, step := range plan.Steps {
		steps = append(steps, strings.TrimRight(testkit.WithoutSpace(step.SQL+step.Call+step.Relation+step.Source+step.Destination), ";"))
	}
	return strings.ReplaceAll(strings.Join(steps, "\n"), "/**/", "")
}

func TestAMacroThatHandsOnToDbtsChangesNoStatement(t *testing.T) {
	const everywhere = "create_table_as get_create_table_as_sql get_merge_sql get_delete_insert_merge_sql get_insert_overwrite_merge_sql " +
		"get_insert_into_sql equals get_merge_unique_key_match should_full_refresh get_incremental_default_sql get_incremental_append_sql " +
		"get_incremental_merge_sql get_incremental_delete_insert_sql get_incremental_insert_overwrite_sql get_incremental_microbatch_sql"
	own := map[string]string{
		"athena": "", "duckdb": "make_temp_relation", "snowflake": "resolve_incremental_tmp_relation snowflake_dml_explicit_transaction",
		"spark": "dbt_spark_get_incremental_sql get_insert_overwrite_sql", "databricks": "get_incremental_replace_where_sql get_delete_insert_sql",
	}
	reached := map[string]int{}
	for _, c := range goldenCases(t) {
		s := c.scenario
		want := core.Plan(s, core.Options{})
		if want.Error != nil || s.Macros != "" {
			continue
		}
		if s.Macros = handingOn(everywhere + " " + own[s.Adapter]); s.Adapter != "athena" && s.Adapter != "duckdb" {
			s.Macros += handingOn("make_temp_relation get_merge_update_columns")
		}
		if len(s.Columns) == 0 && (s.Adapter == "spark" || s.Adapter == "databricks") {
			// There dbt's own merge can do without the table's columns, which this macro is given.
			s.Macros = strings.Replace(s.Macros, handingOn("get_merge_update_columns"), "", 1)
		}
		got := core.Plan(s, core.Options{})
		if got.Error != nil || sent(got) != sent(want) {
			t.Errorf("%s: got %v\n%s\nwant\n%s", c.path, got.Error, sent(got), sent(want))
		}
		if slices.ContainsFunc(got.Steps, func(step scenario.Step) bool { return len(spanTexts(step, "project_macro")) > 0 }) {
			reached[s.Adapter]++
		}
	}
	if len(reached) < 8 {
		t.Errorf("the macros were reached only on %v", reached)
	}
}

func spanTexts(step scenario.Step, nameOrKind string) (texts []string) {
	for _, span := range step.Spans {
		if span.Name == nameOrKind || string(span.Kind) == nameOrKind {
			texts = append(texts, step.SQL[span.Start:span.End])
		}
	}
	return texts
}

const mergeSignature = "get_merge_sql(target, source, key, columns, predicates=none)"

func TestAnOverrideRunsWhereDbtCallsIt(t *testing.T) {
	const tools = "{# increlab: package tools #}\n{% macro default__get_merge_sql(a, b, c, d, e) %}mine{% endmacro %}"
	const create, scratch = "create_table_as()", "{{ return(r.incorporate(path={'schema': 'scratch', 'identifier': 'x'})) }}"
	const counted = "{{ varargs | length }} and {{ kwargs | length }}"
	for _, test := range []struct{ adapter, macros, has, lacks string }{
		{"bigquery", macro(mergeSignature, "mine {{ key }} {{ predicates }} {{ columns[1].name }}"), "mine id [] day", "merge"},
		{"postgres", macro(mergeSignature, "mine {{ predicates }}"), "mine None", "merge"},
		{"redshift", macro("postgres__"+mergeSignature, "mine"), "mine", "merge"},
		{"bigquery", macro("snowflake__"+mergeSignature, "mine") + macro("get_incremental_merge_sql(a)", "mine"), "merge", "mine"},
		{"athena", macro(mergeSignature, "mine") + macro("default__"+create, counted), "merge", "mine"},
		{"duckdb", macro(mergeSignature, "mine"), "MERGE", "mine"},
		{"duckdb", macro("duckdb__"+mergeSignature, "mine"), "mine", "MERGE"},
		{"spark", macro("get_merge_sql()", counted), "3 and 2", "merge"},
		{"databricks", macro("get_incremental_merge_sql(a)", "{{ return(['one', 'two']) }}"), "one\ntwo", "merge"},
		{"bigquery", "{# increlab: dispatch dbt tools dbt #}\n" + tools, "mine", "merge"},
		{"bigquery", "{# increlab: dispatch dbt dbt tools #}\n" + tools, "merge", "mine"},
		{"snowflake", "{# increlab: dispatch dbt tools dbt #}\n" + tools, "mine", "begin"},
		{"bigquery", tools, "merge", "mine"},
		{"postgres", macro(create, counted), "3 and 0", "create"},
		{"duckdb", macro(create, counted), "4 and 2", "create"},
		{"athena", macro(create, counted), "5 and 0", "create"},
		{"spark", macro(create, counted), "4 and 0", "create"},
		{"spark", macro("spark__"+create, counted), "3 and 0", "create"},
		{"snowflake", macro(create, counted), "temporary view", "4 and 0"},
		{"snowflake", macro("equals(a, b)", "{{ a }} <=> {{ b }}"), "on (DBT_INTERNAL_SOURCE.id <=> DBT_INTERNAL_DEST.id)", "SOURCE.id ="},
		{"redshift", macro("equals(a, b)", "mine"), "merge", "mine"},
		{"redshift", macro("get_merge_update_columns(a, b, c)", "{{ return(['day']) }}"), "insert (day)", `"id"`},
		{"databricks", macro("get_merge_update_columns(a, b, c)", "{{ return([c[1].name]) }}"), "set `day` = DBT_INTERNAL_SOURCE.`day` when", "set *"},
		{"redshift", macro("make_temp_relation(r)", scratch), `table "x" as`, "dbt_tmp"},
		{"redshift", macro("make_temp_relation(r)", scratch), `using "warehouse"."scratch"."x"`, "dbt_tmp"},
		{"snowflake", macro("snowflake__resolve_incremental_tmp_relation(r)", scratch), "drop view if exists warehouse.scratch.x", "dbt_tmp"},
		{"snowflake", macro("dbt_snowflake_get_tmp_relation_type(s, k, l)", "{{ return('table' if k == 'id' and l == 'sql') }}"), "temporary table", "view"},
		{"spark", macro("make_temp_relation(r)", scratch), "dbt_tmp", "scratch"},
		{"bigquery", macro("should_full_refresh()", "{{ return(target.name == 'dev') }}"), "create or replace", "merge"},
		{"bigquery", macro(mergeSignature, "{{ dbt.get_merge_sql('other', source, ['day'], columns[:1], predicates=['p']) }}"),
			"on (p) and (DBT_INTERNAL_SOURCE.day = DBT_INTERNAL_DEST.day) when matched then update set `id` = DBT_INTERNAL_SOURCE.`id` when", "my_model"},
	} {
		s := scenario.Scenario{Adapter: test.adapter, Model: keyedModel, Macros: test.macros, Config: "file_format: delta\ntable_type: iceberg"}
		plan := core.Plan(s, core.Options{})
		has, lacks := testkit.WithoutSpace(test.has), testkit.WithoutSpace(test.lacks)
		if got := strings.ReplaceAll(sent(plan), "\n", ""); plan.Error != nil || !strings.Contains(got, has) || strings.Contains(got, lacks) {
			t.Errorf("%s on %s: got %v\n%s", test.macros, test.adapter, plan.Error, sent(plan))
		}
	}
}

func TestAnOverridesErrorIsInItsOwnText(t *testing.T) {
	for macros, code := range map[string]string{
		emptyMacro("get_merge_sql"): "template_error",
		macro(mergeSignature, "{{ dbt.get_merge_sql(target, source, key, ['id']) }}"):              "template_error",
		macro("default__"+mergeSignature, "{{ dbt.get_merge_sql(target, source, key, columns) }}"): "limit_exceeded",
		macro("should_full_refresh()", "{% do run_query('select 1') %}{{ return(false) }}"):        "unsupported",
	} {
		got := core.Plan(scenario.Scenario{Model: keyedModel, Macros: macros}, core.Options{}).Error
		if got == nil || got.Code != code || got.File != "macros" {
			t.Errorf("%s: got %+v", macros, got)
		}
	}
}

// narrowingMerge asks for the run's first day, and merges into no older rows.
var narrowingMerge = "{# increlab: dispatch dbt tools dbt #}\n{# increlab: package tools #}\n" + macro("default__"+mergeSignature,
	`{% set first = run_query('select min(day) from ' ~ source)[0][0] %}
{{ dbt.default__get_merge_sql(target, source, key, columns, ["DBT_INTERNAL_DEST.day >= '" ~ first ~ "'"] + predicates) }}`)

func TestAnOverrideIsMarkedAndSilencesAdvice(t *testing.T) {
	s := scenario.Scenario{Model: keyedModel + "\nfrom {{ ref('a') }}", Macros: narrowingMerge}
	comparison := core.Compare(s, core.Options{})
	own := comparison.Panes[slices.IndexFunc(comparison.Panes, func(pane scenario.Pane) bool { return pane.ID == "merge" })]
	testkit.Check(t, own.Error)
	merge := own.Steps[len(own.Steps)-1]
	if marked := spanTexts(merge, "project_macro"); len(own.Steps) != 2 || !slices.Equal(marked, []string{merge.SQL}) ||
		len(spanTexts(merge, "model")) != 1 || len(spanTexts(merge, "placeholder")) != 1 || !strings.Contains(merge.Account, "tools.default__get_merge_sql") {
		t.Errorf("got %+v", own.Steps)
	}
	if told := testkit.JSON(own.Assumptions); own.Cost != nil || !strings.Contains(told, "macro_overridden") || !strings.Contains(told, "advice_withheld") {
		t.Errorf("the pane costs %v, and assumes %s", own.Cost, told)
	}
	if !slices.ContainsFunc(comparison.Choice.RuledOut, func(out scenario.RuledOut) bool { return out.ID == "merge" && out.Reasons[0].Code == "overridden" }) {
		t.Errorf("ruled out %+v", comparison.Choice.RuledOut)
	}
	if !slices.ContainsFunc(comparison.Panes, func(pane scenario.Pane) bool { return pane.Cost != nil }) {
		t.Error("a pane that never calls the macro has no cost")
	}
}

func TestAnOverridesQueryFollowsTheModelsOwn(t *testing.T) {
	s := scenario.Scenario{Model: keyedModel + " where {{ run_query('select 1')[0][0] if execute }}", Macros: narrowingMerge, Placeholders: true}
	if got := sent(core.Plan(s, core.Options{})); !strings.Contains(got, "where‹resultofquery1") || !strings.Contains(got, ">='‹resultofquery2") {
		t.Errorf("without answers: %s", got)
	}
	for _, cell := range []string{"true", "2025-06-01"} {
		s.Answers = append(s.Answers, scenario.Answer{Columns: []scenario.Column{{Name: "a"}}, Rows: [][]any{{cell}}})
	}
	if got := sent(core.Plan(s, core.Options{})); !strings.Contains(got, "wheretrue)") || !strings.Contains(got, ">='2025-06-01'") {
		t.Errorf("with answers: %s", got)
	}
}

func TestAnOverrideThatChangesNothingWithholdsNothing(t *testing.T) {
	for condition, withheld := range map[string]bool{"config.get('narrow')": false, "not var('unknown')": true, "var('unknown')": true} {
		s := scenario.Scenario{Model: keyedModel + "\nfrom {{ ref('a') }}", Macros: macro("default__"+mergeSignature,
			"{% if "+condition+" %}{% do predicates.append('p') %}{% endif %}{{ dbt.default__get_merge_sql(target, source, key, columns, predicates) }}")}
		panes := core.Compare(s, core.Options{}).Panes
		own := panes[slices.IndexFunc(panes, func(pane scenario.Pane) bool { return pane.ID == "merge" })]
		told := testkit.JSON(own.Assumptions)
		if (own.Cost == nil) != withheld || strings.Contains(told, "advice_withheld") != withheld || !strings.Contains(told, "macro_overridden") {
			t.Errorf("%s: the pane costs %v, and assumes %s", condition, own.Cost, told)
		}
	}
}

func TestFindingsHeedAnOverrideThatTheRunDoesNotReach(t *testing.T) {
	s := scenario.Scenario{
		Model:    "{{ config(materialized='incremental') }} select id, day from {{ ref('a') }} {% if is_incremental() %}where day >= current_date - 3{% endif %}",
		Existing: &scenario.Existing{Kind: "none"},
	}
	const repeats = "append_window_overlaps"
	if got := testkit.JSON(core.Check(s, core.Options{})); !strings.Contains(got, repeats) {
		t.Fatalf("without the macro: %s", got)
	}
	s.Macros = narrowingMerge
	if got := testkit.JSON(core.Check(s, core.Options{})); strings.Contains(got, repeats) || !strings.Contains(got, "advice_withheld") {
		t.Errorf("with the macro: %s", got)
	}
}
