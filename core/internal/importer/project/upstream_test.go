package project

import "testing"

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
