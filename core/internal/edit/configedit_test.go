package edit

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

func set(t *testing.T, s scenario.Scenario, wantedJSON string) scenario.Scenario {
	t.Helper()
	var wanted scenario.Object
	testkit.Check(t, json.Unmarshal([]byte(wantedJSON), &wanted))
	result := testkit.Must(Set(s, wanted))(t)
	if replayed, _ := Apply(s, result.Edits...); replayed.Model != result.Scenario.Model || replayed.Config != result.Scenario.Config {
		t.Errorf("the edits %v do not give the texts", result.Edits)
	}
	return result.Scenario
}

func TestModelKeepsItsLayout(t *testing.T) {
	const key = `{"unique_key": "id"}`
	for _, c := range []struct{ before, wanted, after string }{
		{`{{ config(alias="a") }}`, key, `{{ config(alias="a", unique_key="id") }}`},
		{"{{ config(\r\n\talias   = 'a',\r\n) }}", key, "{{ config(\r\n\talias   = 'a',\r\n\tunique_key = 'id',\r\n) }}"},
		{"{{config(a=1\n  , b=2\n)}}", key, "{{config(a=1\n  , b=2\n  , unique_key='id'\n)}}"},
		{`{{ config({"alias": "a"}) }}`, key, `{{ config({"alias": "a", "unique_key": "id"}) }}`},
		{`{% do config(unique_key = ["a", "b)"], x=1) %}`, key, `{% do config(unique_key = "id", x=1) %}`},
		{"{{ config(unique_key='i' ~ 'd') }}", key, "{{ config(unique_key='i' ~ 'd') }}"},
		{"-- config(a=1)\n{# {{ config(b=1) }} #}", key, "{{ config(\n    unique_key='id'\n) }}\n\n-- config(a=1)\n{# {{ config(b=1) }} #}"},
		{"{% if true %}{{ config(x=1) }}{% endif %}{{ config(y=1) }}", key, "{% if true %}{{ config(x=1) }}{% endif %}{{ config(y=1, unique_key='id') }}"},
		{"{{ config(**var('more', {'x': 1})) }}", key, "{{ config(\n    unique_key='id'\n) }}\n\n{{ config(**var('more', {'x': 1})) }}"},
		{"{{ config(x=1, partitions=var('p', ['a'])) }}", `{"partitions": null}`, "{{ config(x=1) }}"},
		{
			"{{ config(partition_by=dict(field=var('f', 'd'))) }}", `{"partition_by": {"field": "d", "copy_partitions": true}}`,
			"{{ config(partition_by=dict(field=var('f', 'd'), copy_partitions=true)) }}",
		},
		{"{{ config(\n  unique_key='a',\n  x=1\n) }}", `{"unique_key": null}`, "{{ config(\n  x=1\n) }}"},
		{"{{ config(x=1, unique_key='a') }}", `{"unique_key": null}`, "{{ config(x=1) }}"},
		{"{{ config(unique_key='a') }}", `{"unique_key": null}`, "{{ config(unique_key=none) }}"},
		{"{{ config(x=1) }}", `{"partitions": ["date('a\\b')", 2]}`, `{{ config(x=1, partitions=["date('a\\b')", 2]) }}`},
		{"{{ config(x=1) }}", `{"partitions": ["'a' || \"b\""]}`, `{{ config(x=1, partitions=['\'a\' || "b"']) }}`},
		{
			"{{ config(partition_by={\n  'field': var('f', 'd'),\n  'granularity': 'day'\n}) }}",
			`{"partition_by": {"field": "d", "granularity": "hour", "copy_partitions": true}}`,
			"{{ config(partition_by={\n  'field': var('f', 'd'),\n  'granularity': 'hour',\n  'copy_partitions': true\n}) }}",
		},
	} {
		if got := set(t, scenario.Scenario{Model: c.before}, c.wanted); got.Model != c.after || got.Override != nil {
			t.Errorf("%q became %q, with the override %v", c.before, got.Model, got.Override)
		}
	}
}

func TestYAMLKeepsItsLayout(t *testing.T) {
	for _, c := range []struct{ before, wanted, after string }{
		{"unique_key:  'a #'  # why\nx: 1", `{"unique_key": "id"}`, "unique_key:  'id'  # why\nx: 1"},
		{"unique_key: # why\n- a\n- b\n\n# next\nx: 1", `{"unique_key": "on"}`, "unique_key: \"on\" # why\n\n# next\nx: 1"},
		{"x: 1\r\npartitions:\r\n  - a\r\nz: 2\r\n", `{"partitions": null}`, "x: 1\r\nz: 2\r\n"},
		{"partition_by: {field: d}", `{"partition_by": {"field": "d", "copy_partitions": true}}`, "partition_by: {field: d, copy_partitions: true}"},
		{
			"partition_by:\n    field: d # why\n    granularity: day\nx: 1", `{"partition_by": {"field": "d", "copy_partitions": true}}`,
			"partition_by:\n    field: d # why\n    copy_partitions: true\nx: 1",
		},
	} {
		if got := set(t, scenario.Scenario{Model: "select 1", Config: c.before}, c.wanted); got.Config != c.after || got.Model != "select 1" || got.Override != nil {
			t.Errorf("%q became %q, with the model %q", c.before, got.Config, got.Model)
		}
	}
}

func TestAKeyIsUnsetEverywhere(t *testing.T) {
	s := scenario.Scenario{Model: "{{ config(x=1, unique_key='a') }}", Config: "unique_key: b\ny2: 1", Override: scenario.Object{}.With("unique_key", "c")}
	if got := set(t, s, `{"unique_key": null}`); got.Model != "{{ config(x=1) }}" || got.Config != "y2: 1" || got.Override != nil {
		t.Errorf("got %+v", got)
	}
}

func TestWhatAMacroSetsLastIsOverridden(t *testing.T) {
	s := scenario.Scenario{Model: "{{ config(x=1) }}{{ keyed() }}", Macros: "{% macro keyed() %}{{ config(unique_key='a') }}{% endmacro %}"}
	got := set(t, s, `{"unique_key": "id"}`)
	if value, _ := got.Override.Get("unique_key"); got.Model != s.Model || value != "id" {
		t.Errorf("got %+v", got)
	}
}

func TestJinjaIsNeverReplaced(t *testing.T) {
	wanted := scenario.Object{}.With("partition_by", scenario.Object{}.With("field", "d").With("granularity", "hour"))
	for _, s := range []scenario.Scenario{
		{Model: "{% set part = {'field': 'd'} %}{{ config(partition_by=part) }}"},
		{Model: "{{ config(partition_by=var('p', {'field': 'd'})) }}"},
		{Model: "{{ config(partition_by=var('p', none)) }}"},
		{Model: "{{ config(partition_by={'field': 'd'} if target.name != 'prod' else none) }}"},
		{Model: "{{ config(partition_by={'field': 'd', 'granularity': var('g', 'day')}) }}"},
		{Model: "{{ config(**{'partition_by': {'field': var('f', 'd')}}) }}"},
		{Model: "{{ config({'partition_by': {'field': 'd'}} if true else {}) }}"},
		{Model: "{{ config(partition_by={'field': 'd'}) if true }}"},
		{Model: "{% if target.name == 'prod' %}{{ config(partition_by={'field': 'd'}) }}{% endif %}{{ config(x=1) }}"},
		{Model: "select 1", Config: "partition_by:\n  field: d\n  granularity: \"{{ var('g', 'day') }}\""},
		{Model: "select 1", Config: `partition_by: {field: "{{ var('f', 'd') }}"}`},
		{Model: "select 1", Config: `{partition_by: {field: "{{ var('f', 'd') }}"}}`},
	} {
		if got, err := Set(s, wanted); err == nil || !strings.Contains(err.Error(), "'hour'") {
			t.Errorf("%s%s became %s%s, %v", s.Model, s.Config, got.Scenario.Model, got.Scenario.Config, err)
		}
	}
}
