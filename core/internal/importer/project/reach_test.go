package project

import (
	"testing"

	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/testkit"
)

func TestAnUpstreamQueryHidesColumnsOnlyIfItMayChangeThem(t *testing.T) {
	const ask = "{% set day = run_query('q')[0][0] if execute %}"
	for upstream, want := range map[string]int{
		"select id, fare from t where day = '{{ day }}'":    2,
		"select id, {{ day }} from t":                       0,
		"select id {% if day %}, fare{% endif %} from t":    0,
		"select id, {{ not_installed() }} fare as f from t": 0,
	} {
		p := open(t, inMemory("models/up.sql", ask+upstream, "models/down.sql", "select * from {{ ref('up') }}"), ".")
		if s, _ := imported(t, p, "down"); len(s.Inputs[0].Columns) != want {
			t.Errorf("%s: %v", upstream, s.Inputs[0].Columns)
		}
	}
}

func TestMacrosComeAlongHoweverTheyAreNamed(t *testing.T) {
	const settings = "name: p\nvars: {rule: strict}\ndispatch: [{macro_namespace: dbt, search_order: [my-repo, p, dbt]}]\n"
	const macros = "{% macro strict() %}found{% endmacro %}{% macro default__loose() %}found{% endmacro %}{% macro default__hash(x) %}found{% endmacro %}"
	for _, call := range []string{
		"context['strict']()", "context.get('strict')()", "context[var('rule')]()", "adapter.dispatch(['loose'][0])()", "dbt.length('found')",
	} {
		p := open(t, inMemory(projectFile, settings, "macros/m.sql", macros, "models/m.sql", "select {{ "+call+" }} as a"), ".")
		s, _ := imported(t, p, "m")
		expect(t, sent(t, p, s), "found")
	}
}

func TestTheGraphHasTheModelAndItsRefs(t *testing.T) {
	const refs = "-- {{ ref('up') }} {{ ref('rates') }}\nselect {% if execute %}"
	for expression, want := range map[string]string{
		"graph.nodes['model.p.up'].schema":                          "analytics_mart",
		"graph.nodes.get('model.p.up').config.schema":               "mart",
		"graph.nodes['model.p.up'].config.materialized":             "view",
		"graph.nodes[model.unique_id].name":                         "m",
		"graph.nodes.get('model.p.rates') is none":                  "True",
		"graph.nodes['seed.p.rates'].resource_type":                 "seed",
		"['model.p.up' in graph.nodes, 'seed.p.up' in graph.nodes]": "[True, False]",
		"graph.nodes.get('model.p.other')":                          "",
		"graph.nodes['model.p.up'].columns":                         "",
		"graph.nodes.values() | list":                               "",
		"graph.nodes | length":                                      "",
		"graph.nodes":                                               "",
		"'model.p.other' in graph.nodes":                            "",
	} {
		p := open(t, inMemory("models/up.sql", "{{ config(schema='mart') }}select 1 as id", "models/other.sql", "select 1 as id",
			"seeds/rates.csv", "id\n1\n", "models/m.sql", refs+"[{{ "+expression+" }}]{% endif %} as a"), ".")
		s, _ := imported(t, p, "m")
		if want != "" {
			expect(t, sent(t, p, s), "["+want+"]")
			continue
		}
		model, done, err := p.parse(s)
		testkit.Check(t, err)
		if _, err := standin.FirstRun(model); diag.CodeOf(err) != diag.Unsupported {
			t.Errorf("%s: %v", expression, err)
		}
		done()
		model, done, err = p.parseLeniently(s)
		testkit.Check(t, err)
		if _, err := standin.FirstRun(model); err != nil || !model.Doubts.Needed {
			t.Errorf("%s with placeholders: %v", expression, err)
		}
		done()
	}
}
