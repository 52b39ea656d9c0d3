package draft

import (
	"strings"
	"testing"
)

func TestOnlyWhatTheFilterAloneNeededGoes(t *testing.T) {
	const query = "{% set q %}select max(t) from {{ this }}{% endset %}\n"
	for name, c := range map[string]struct{ jinja, left, names string }{
		"a chain":                  {"{% set unused = 1 %}\n{% set n = 2 %}\n{% set since %}d - {{ n }}{% endset %}\n", "{% set unused = 1 %}\n", "n since"},
		"what another part reads":  {"{% set n = 2 %}\n{% set since = n %}\n{{ n }}\n", "{% set n = 2 %}\n{{ n }}\n", "since"},
		"what an unused one reads": {"{% set n = 2 %}\n{% set unused = n %}\n{% set since = n %}\n", "{% set n = 2 %}\n{% set unused = n %}\n", "since"},
		"what a hook reads":        {"{% set since = 2 %}\n{{ config(post_hook='{{ since }}') }}\n", "{% set since = 2 %}\n{{ config(post_hook='{{ since }}') }}\n", ""},
		"a query": {
			"{% if is_incremental() %}\n" + query + "{% if execute %}\n{% set since = run_query(q)[0][0] %}\n{% else %}\n{% set since = '' %}\n{% endif %}\n{% endif %}\n", "", "q since",
		},
		"a statement": {
			"{% call statement('last', fetch_result=True) %}select 1{% endcall %}\n{% call statement('other') %}select 2{% endcall %}\n{% set since = load_result('last')['data'][0][0] %}\n",
			"{% call statement('other') %}select 2{% endcall %}\n", "'last' since",
		},
		"a default":     {"{% set since = f() %}\n{% if since is none %}{% set since = 0 %}{% endif %}\n", "", "since"},
		"a loop":        {"{% set since = [] %}\n{% for n in range(3) %}\n{% do since.append(n) %}\n{% endfor %}\n", "", "since"},
		"a dependency":  {"{% if x %}\n-- depends_on: {{ ref('a') }}\n{% set since = 1 %}\n{% endif %}\n", "{% if x %}\n-- depends_on: {{ ref('a') }}\n{% endif %}\n", "since"},
		"an empty if":   {"{% if x %}{# later #}{% endif %}\n{% set since = 1 %}\n", "{% if x %}{# later #}{% endif %}\n", "since"},
		"a logged one":  {"{% set since = 1 %}\n{% do log(since) %}\n", "{% set since = 1 %}\n{% do log(since) %}\n", ""},
		"one that acts": {"{% set since = run_query('delete from t') %}\n", "{% set since = run_query('delete from t') %}\n", ""},
	} {
		got, names := withoutDead(c.jinja+"select 1", c.jinja+"select {{ since }}")
		if got != c.left+"select 1" || strings.Join(names, " ") != c.names {
			t.Errorf("%s: got %q, without %v", name, got, names)
		}
	}
}
