package core_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/scenario"
)

func TestTemplatesAskAboutTheWarehouseAndTheRun(t *testing.T) {
	inputs := []scenario.Input{{Ref: "a", Columns: columns("id", "", "fare", "")}, {Source: "raw", Table: "b", Columns: columns("id", "")}}
	for model, want := range map[string]string{
		"{{ adapter.get_missing_columns(ref('a'), source('raw', 'b')) | map(attribute='name') | list }}":     "['fare']",
		"{{ adapter.check_schema_exists(this.database, source('raw', 'b').schema) }}":                        "True",
		"{{ adapter.check_schema_exists(this.database, 'other') }}":                                          "unsupported at model 1:4",
		"{% set old, r = get_or_create_relation(none, 's', 't', 'view') %}{{ old }} {{ r }} {{ r.is_view }}": "False `s`.`t` True",
		"{{ dbt.get_or_create_relation(this.database, this.schema, ref('a').name, 'view')[0] }}":             "True",
		"{% set _, table = adapter.execute('q', fetch=true) %}{% for row in table %}{{ row.n }}{% endfor %}": "3",
		"{{ invocation_args_dict.which }} {{ invocation_args_dict.get('full_refresh', 'no') }}":              "run no",
		"{{ invocation_args_dict.full_refresh is defined }}":                                                 "False",
		"{{ invocation_args_dict.get('select') }}":                                                           "unsupported at model 1:4",
		"{{ context.get('dbt').get('type_' ~ 'string')() }}":                                                 "string",
		"{{ context.get('elsewhere') }}":                                                                     "unsupported at model 1:4",
	} {
		if got := rendered(scenario.Scenario{Model: model, Inputs: inputs, Answers: three()}); got != want {
			t.Errorf("%s: got %q, want %q", model, got, want)
		}
	}
	refreshing := scenario.Scenario{Model: "{{ invocation_args_dict['full_refresh'] }}", Run: scenario.Run{FullRefresh: true}}
	if got := rendered(refreshing); got != "True" {
		t.Errorf("full_refresh is %q", got)
	}
}

func TestSnowflakeFindsARelationInAnyCase(t *testing.T) {
	s := scenario.Scenario{Adapter: "snowflake", Model: "{{ adapter.get_relation(this.database | upper, this.schema | upper, ref('a').name | upper) is none }}"}
	if got := rendered(s); got != "False" {
		t.Errorf("got %q", got)
	}
}

func TestWhatIsAssumedOfOtherTables(t *testing.T) {
	const table = "{{ config(materialized='incremental') }}select 1 as id "
	for model, want := range map[string]string{
		"{% if adapter.get_relation('d', 's', 't') %}, 2 as n{% endif %}":                                                       "relation_absent",
		"{% if load_relation(this) %}, 2 as n{% endif %}":                                                                       "",
		"{% do adapter.get_columns_in_relation(api.Relation.create('d', 's', 't')) %}":                                          "missing_columns",
		"{% if execute %}{% do get_columns_in_relation(api.Relation.create('d', 's', run_query('q')[0][0] ~ '')) %}{% endif %}": "missing_answer",
		"{% if execute %}{% set days = {'a': [1]} %}{% endif %} where {{ days.a[0] }} = {{ run_query('q')[0][0] if execute }}":  "missing_answer",
	} {
		plan := core.Plan(scenario.Scenario{Model: table + model, Placeholders: true}, core.Options{})
		var codes []string
		for _, assumed := range plan.Assumptions {
			codes = append(codes, assumed.Code)
		}
		if plan.Error != nil || !slices.Equal(codes, strings.Fields(want)) {
			t.Errorf("%s: %v, %v; want %s", model, plan.Error, codes, want)
		}
	}
}

func TestColumnsOfAnyTableCanBeSupplied(t *testing.T) {
	s := scenario.Scenario{Model: "{{ config(materialized='incremental') }}select {{ dbt_utils.star(api.Relation.create('d', 's', 't')) }} from d.s.t"}
	missing := core.Compare(s, core.Options{}).Missing
	if len(missing) == 0 || missing[0].Input == nil {
		t.Fatalf("missing: %+v", missing)
	}
	s.Inputs = []scenario.Input{*missing[0].Input}
	s.Inputs[0].Columns = columns("id", "")
	if got := rendered(s); got != "select `id` from d.s.t" {
		t.Errorf("got %q", got)
	}
}

func TestBigQueryWritesTheDescription(t *testing.T) {
	for description, want := range map[string]string{"": `""""""`, "A \"ride\"\n乗車 \\": `"""A \"ride\"\n\u4e57\u8eca \\"""`} {
		plan := core.Plan(scenario.Scenario{
			Model: "{{ config(materialized='table', persist_docs={'relation': true}) }}select 1 as id",
			Node:  scenario.Object{{Key: "description", Value: description}},
		}, core.Options{})
		if plan.Error != nil || !strings.Contains(plan.Steps[0].SQL, "description="+want+"\n") {
			t.Errorf("%q: %+v", description, plan)
		}
	}
}

func TestAnInstalledStarNamesWhatItLacks(t *testing.T) {
	s := scenario.Scenario{
		Model: "select {{ dbt_utils.star(from=source('raw', 'rides')) }}", Placeholders: true,
		Macros: inPackage("dbt_utils", "star(from)", "{% for c in adapter.get_columns_in_relation(from) %}[{{ c.name }}]{% endfor %}"),
	}
	if got := rendered(s); got != "select ‹columns of raw.rides?›" {
		t.Errorf("unknown: %q", got)
	}
	s.Inputs = []scenario.Input{{Source: "raw", Table: "rides", Columns: columns("id", "")}}
	if got := rendered(s); got != "select [id]" {
		t.Errorf("known: %q", got)
	}
}
