package core_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/scenario"
)

func ephemeral(ref, sql string) scenario.Input {
	return scenario.Input{Ref: ref, Model: "{{ config(materialized='ephemeral') }}" + sql}
}

func reading(sql string, inputs ...scenario.Input) scenario.Scenario {
	return scenario.Scenario{Model: "{{ config(materialized='incremental', unique_key='id') }}" + sql, Inputs: inputs}
}

func planned(t *testing.T, s scenario.Scenario) (text string) {
	t.Helper()
	plan := core.Plan(s, core.Options{})
	if plan.Error != nil {
		t.Fatal(plan.Error)
	}
	for _, step := range plan.Steps {
		text += step.SQL + "\n"
	}
	for _, assumption := range plan.Assumptions {
		text += assumption.Code + "\n"
	}
	return text
}

func TestEphemeralInputsAreInlined(t *testing.T) {
	const a = " __dbt__cte__a as (\nselect 1 as id\n)"
	inputs := []scenario.Input{
		ephemeral("a", "select 1 as id"), ephemeral("b", "from {{ ref('a') }}"), ephemeral("c", "{{ ref('b') }} {{ ref('a') }}"),
		ephemeral("own", "{{ this }} {{ is_incremental() }} {{ model.name }} {{ config.get('materialized') }} {{ twice(var('n')) }}"),
		{Ref: "plain", Model: "\n select 2\n", Config: scenario.Object{{Key: "materialized", Value: "ephemeral"}, {Key: "alias", Value: "other"}}},
		{Ref: "stored", Model: "{{ config(materialized='view', schema='x') }}{{ lost() }}", Config: scenario.Object{{Key: "materialized", Value: "ephemeral"}}},
		ephemeral("m_v2", "two"),
	}
	for _, test := range [][2]string{
		{"select * from {{ ref('a') }}", "with" + a + " select * from __dbt__cte__a"},
		{"\n-- with care\nselect {{ ref('a') }}", "\nwith" + a + " -- with care\nselect __dbt__cte__a"},
		{"/* c */ With\nx as ({{ ref('a') }}) y", "/* c */ With\n" + a + ", x as (__dbt__cte__a) y"},
		{"with recursive x as ({{ ref('a') }}) y", "with recursive " + a + ", x as (__dbt__cte__a) y"},
		{"(with x as ({{ ref('a') }}) y)", "with" + a + " (with x as (__dbt__cte__a) y)"},
		{"select {{ ref('a') }} where z::time with time zone", "with" + a + " select __dbt__cte__a where z::time with time zone"},
		{"select {{ ref('a') }} with offset", "select __dbt__cte__a with " + a + ", offset"},
		{"select {{ ref('a') }}; select 2", "with" + a + " select __dbt__cte__a;"},
		{"{% do ref('a') %}x", "with" + a + " x"},
		{"{% if not execute %}{{ ref('a') }}{% endif %}x", "x"},
		{"{{ ref('c') }} {{ ref('a') }}", "with" + a + ",  __dbt__cte__b as (\nfrom __dbt__cte__a\n),  __dbt__cte__c as (\n__dbt__cte__b __dbt__cte__a\n) __dbt__cte__c __dbt__cte__a"},
		{"{{ ref('own') }}", "with __dbt__cte__own as (\n`my-project`.`analytics`.`own` False own ephemeral 6\n) __dbt__cte__own"},
		{"{{ ref('plain').is_cte }} {{ ref('plain').schema }}", "with __dbt__cte__other as (\nselect 2\n) True None"},
		{"{{ ref('stored') }}", "`my-project`.`analytics_x`.`stored`"},
		{"{{ ref('m', v=2) }}", "with __dbt__cte__m_v2 as (\ntwo\n) __dbt__cte__m_v2"},
	} {
		s := reading(test[0], inputs...)
		s.Vars, s.Macros = scenario.Object{{Key: "n", Value: "3"}}, "{% macro twice(n) %}{{ n | int * 2 }}{% endmacro %}"
		if got := core.Compile(s, core.Options{}); got.Error != nil || got.Compiled != test[1] {
			t.Errorf("%s: got %q, %v", test[0], got.Compiled, got.Error)
		}
	}
}

func TestMicrobatchFiltersAnEphemeralInputAndNothingInsideIt(t *testing.T) {
	s := scenario.Scenario{
		Adapter: "postgres",
		Model: "{{ config(materialized='incremental', incremental_strategy='microbatch', event_time='at', batch_size='day', begin='2025-06-01', " +
			"unique_key='id') }}select id, at from {{ ref('a') }}",
		Inputs: []scenario.Input{ephemeral("a", "{{ config(event_time='at') }}select id, at from {{ ref('raw') }}"), {Ref: "raw", EventTime: "at"}},
	}
	got := planned(t, s)
	for _, want := range []string{`from "warehouse"."analytics"."raw"` + "\n", "(select * from __dbt__cte__a where at >= '2025-06-22", ") _dbt_et_filter_subq___dbt__cte__a"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
	s.Inputs[0] = ephemeral("a", "select id, at from {{ ref('raw') }}")
	if found := fmt.Sprint(core.Check(s, core.Options{}).Findings); !strings.Contains(found, "nothing inside the ephemeral model a") {
		t.Errorf("found %s", found)
	}
}

func TestWhatDbtCannotInlineIsSaid(t *testing.T) {
	for sql, want := range map[string]string{
		"{{ config(post_hook=\"delete from {{ ref('a') }}\") }}select 1 as id":          "delete from __dbt__cte__a\nephemeral_outside_select",
		"select 1 as id from {{ ref('a') }}, unnest([1]) with offset":                   "ephemeral_misplaced",
		"select 1 as id from {{ ref('bare') }}":                                         "ephemeral_input",
		"select 1 as id {% if execute and var('lost') %}from {{ ref('a') }}{% endif %}": "unsupported",
	} {
		s := reading(sql, ephemeral("a", "select 1 as id"), scenario.Input{Ref: "bare", Config: scenario.Object{{Key: "materialized", Value: "ephemeral"}}})
		s.Columns, s.Placeholders = []scenario.Column{{Name: "id"}}, true
		if got := planned(t, s); !strings.Contains(got, want) {
			t.Errorf("%s: got %s", sql, got)
		}
	}
}

func TestAnErrorIsPlacedInTheEphemeralModel(t *testing.T) {
	long := []scenario.Input{ephemeral("a", "{{ ref('e0') }}")}
	for i := range 300 {
		long = append(long, ephemeral(fmt.Sprint("e", i), fmt.Sprintf("\n{{ ref('e%d') }}", i+1)))
	}
	for want, inputs := range map[string][]scenario.Input{
		"template_error inputs.a:2":              {ephemeral("a", "\n{% if %}")},
		"template_error inputs.b:3":              {ephemeral("a", "{{ ref('b') }}"), ephemeral("b", "\n\n{{ var('lost') }}")},
		"template_error inputs.b:2 a → b → a":    {ephemeral("a", "{{ ref('b') }}"), ephemeral("b", "\n{{ ref('a') }}")},
		"template_error inputs.a:1 my_model → a": {ephemeral("a", "{{ ref('my_model') }}")},
		"template_error model:1 disabled":        {ephemeral("a", "{{ config(enabled=false) }}")},
		"template_error inputs.a:1 has no table": {ephemeral("a", "{{ dbt_utils.star(ref('b')) }}"), ephemeral("b", "x")},
		"limit_exceeded inputs.e198:2 200":       long,
	} {
		e := core.Compile(reading("select * from {{ ref('a') }}", inputs...), core.Options{}).Error
		if e == nil {
			t.Fatalf("no error for %s", want)
		}
		rest, placed := strings.CutPrefix(want, fmt.Sprintf("%s %s:%d", e.Code, e.File, e.Line))
		if !placed || !strings.Contains(e.Message, strings.TrimSpace(rest)) {
			t.Errorf("want %s, got %+v", want, *e)
		}
	}
}

func TestFindingsAndSourceMapsKeepTheirPlacesAroundCTEs(t *testing.T) {
	const filtered = "\nwith x as (\nselect id, ts from {{ ref('a') }})\nselect id, ts from x\n{% if is_incremental() %}\nwhere ts > (select max(ts) from {{ this }})\n{% endif %}"
	for _, end := range []string{"\n", "\r\n"} {
		s := reading(strings.ReplaceAll(filtered, "\n", end))
		want := core.Check(s, core.Options{}).Findings
		s.Inputs = []scenario.Input{ephemeral("a", "\nselect id, ts\nfrom {{ source('s', 't') }}")}
		got := core.Check(s, core.Options{}).Findings
		if len(got) == 0 || len(got) != len(want) || got[0].Place != want[0].Place || fmt.Sprint(got[0].Fix) != fmt.Sprint(want[0].Fix) {
			t.Errorf("got %+v, want %+v", got, want)
		}
		comparison := core.Compare(s, core.Options{})
		if maps := fmt.Sprint(comparison.SourceMaps); !strings.Contains(maps, "[[2 3] [3 3] [3 3] [2 3] [3 3] [4 4] [6 6]]") {
			t.Errorf("the maps are %s", maps)
		}
		if len(comparison.Inputs) != 1 || comparison.Inputs[0].Name() != "s.t" || len(comparison.Inlined) != 1 {
			t.Errorf("it reads %+v and %+v", comparison.Inputs, comparison.Inlined)
		}
	}
}

func TestALinkKeepsWhatEphemeralModelsNeed(t *testing.T) {
	s := reading("select id from {{ ref('a') }}",
		ephemeral("a", "select {{ col() }} from {{ ref('b') }}"), ephemeral("b", "select id from {{ ref('raw') }} where {{ var('kept') }}"),
		scenario.Input{Ref: "raw", Schema: "landing"}, ephemeral("unread", "select {{ var('secret') }}"))
	s.Vars = scenario.Object{{Key: "kept", Value: "true"}, {Key: "secret", Value: "x"}}
	s.Macros = "{% macro col() %}id{% endmacro %}"
	shared := core.Share(scenario.Link{Scenario: s}, core.ShareOptions{})
	if kept := shared.Link.Scenario; planned(t, kept) != planned(t, s) || len(kept.Inputs) != 3 || len(kept.Vars) != 1 {
		t.Errorf("kept %+v", kept)
	}
}
