package translate_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/dialects/dialecttest"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

var invented = &dialect.Dialect{
	Name:  "Elsewhere",
	Types: map[string]string{"DATE": "DATE"},
	Same:  "abs count",
	Units: map[string]string{"dd": "DAY"},
	Functions: func() []dialect.Overload {
		return []dialect.Overload{
			{"kind", "FLOAT64", "'float'"},
			{"kind", "INT64", "'whole'"},
			{"kind", "BOOL", dialect.Refused},
			{"kind", "DATE", ""},
			{"half", "FLOAT64", "$1 / 2"},
			{"later", "unit:DAY|MONTH, INT64, DATE", "date_add($3, interval $2 $1)"},
			{"start", "unit, DATE", "date_trunc($2, $1)"},
			{"named", "unit", "concat('$1', '$2')"},
			{"joined", "STRING, STRING...", "concat($1, $*)"},
			{"thrice", "INT64", "greatest($1, $1, $1)"},
			{"matches", "STRING, STRING", "regexp_contains($1, $2)"},
			{"spread", "INT64", "coalesce(max($1) - min($1), 0)"},
			{"listed", "STRING", "string_agg($1, '')"},
			{"middle", "INT64", "percentile_cont($1, 0.5)"},
		}
	},
	Queries: dialect.Queries{Filter: true},
}

func TestOverloads(t *testing.T) {
	dialecttest.Check(t, invented, syntax.Dialect{Features: syntax.PostgresSyntax}, `
		kind(1) → STRING whole
		kind(true) → refused
		kind('a') → refused
		kind(date '2025-01-31') → unsupported
		kind(1, 2) → unsupported
		half(3) → FLOAT64 1.5
		half(null) → FLOAT64 NULL
		later(dd, 1, '2025-01-31') → DATE 2025-02-01
		later('Month', 1, date '2025-01-31') → DATE 2025-02-28
		later(year, 1, date '2025-01-31') → unsupported
		start('day) + (1', date '2025-01-31') → unsupported
		named(dd) → STRING DAY$2
		joined('a') || joined('b', 'c', 'd') → STRING abcd
		matches(k, '^a') from t where id = 1 → BOOL true
		upper('a') → unsupported
		spread(n) from t group by k order by k → INT64 0 0 0
		spread(id) filter (where n = 5) from t → INT64 1
		spread(id) over (order by id) from t order by id → INT64 0 1 2 3
		id, spread(id) from t → refused
		listed(k) within group (order by id desc) from t → STRING baa
		listed(distinct k order by k) from t → STRING ab
		middle(id) from t → FLOAT64 2.5
		`+strings.Repeat("thrice(", 8)+"count(*) over () + (select 1)"+strings.Repeat(")", 8)+" from t limit 1 → INT64 5")
}

func TestOverloadsGrowLinearly(t *testing.T) {
	size := func(depth int) int {
		env := environment("select " + strings.Repeat("thrice(", depth) + "id" + strings.Repeat(")", depth) + " from orders")
		env.Dialect = invented
		query, err := translated(env)
		if err != nil {
			t.Fatal(err)
		}
		return len(query.SQL)
	}
	if short, long := size(20), size(40); long > 3*short {
		t.Errorf("twice the depth took the SQL from %d bytes to %d", short, long)
	}
}

func TestOverloadErrorsNameTheCall(t *testing.T) {
	for call, want := range map[string]string{"start(hour, date '2025-01-01')": "START", "half('a')": "Elsewhere"} {
		env := environment("select 1, " + call)
		env.Dialect = invented
		_, err := translated(env)
		failure, ok := errors.AsType[*diag.Error](err)
		if !ok || env.Source.Text[failure.Place.Start:failure.Place.End] != call {
			t.Fatalf("%s: got %#v", call, err)
		}
		for _, language := range []messages.Language{messages.English, messages.Japanese} {
			if got := failure.Message.In(language); !strings.Contains(got, want) || strings.Contains(got, "DATE_TRUNC") || strings.Contains(got, "BigQuery") {
				t.Errorf("%s: got %q", call, got)
			}
		}
	}
}
