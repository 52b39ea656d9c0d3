package translate_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/testkit"
)

func init() { testkit.Seed(20250623, 100) }

// checkRefusals takes queries in which « and » mark the place of the error, and a part of each one's message.
func checkRefusals(t *testing.T, code string, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		env := environment(strings.NewReplacer("«", "", "»", "").Replace(c[0]))
		_, err := translated(env)
		e, ok := errors.AsType[*diag.Error](err)
		if !ok || e.Code != code || e.Place.Source != env.Source {
			t.Errorf("%s: got %s: %v", c[0], diag.CodeOf(err), err)
			continue
		}
		text := env.Source.Text
		marked := text[:e.Place.Start] + "«" + text[e.Place.Start:e.Place.End] + "»" + text[e.Place.End:]
		if marked != c[0] || !strings.Contains(e.Error(), c[1]) {
			t.Errorf("%s: want %q\n%s: got %v", c[0], c[1], marked, err)
		}
	}
}

func TestWhatBigQueryRejects(t *testing.T) {
	checkRefusals(t, duck.QueryError, [][2]string{
		{`select 1 from orders where «placed > date(placed)»`, "TIMESTAMP, DATE"},
		{`select 1 from orders where «id = '1'»`, "INT64, STRING"},
		{`select 1 from orders where «shop in (1, 2)»`, "IN"},
		{`select «tags = tags» from orders`, "ARRAY<STRING>"},
		{`select «(1, 2) < (1, 3)»`, "STRUCT"},
		{`select 1 from orders where «date(placed) = 'soon'»`, "soon"},
		{`select «-shop» from orders`, "STRING"},
		{`select «case when true then 1 else 'a' end»`, "INT64, STRING"},
		{`select «[[1]]»`, "cannot hold arrays"},
		{`select «9223372036854775808»`, "INT64"},
		{`select cast(1 as «varchar»)`, "VARCHAR"},
		{`select 1 as one, «one» + 1`, "Unrecognized name: one"},
		{`select amount as paid from orders where «paid» > 0`, "paid"},
		{`select «amuont» from orders`, "amount"},
		{`select o.«amuont» from orders o`, "amount"},
		{`select «orders».id from orders o`, "orders"},
		{`select «shop» from orders, shops`, "ambiguous"},
		{`select id a, shop a from orders order by «a»`, "ambiguous"},
		{`select tags.«x» from orders`, "no fields"},
		{`select * except («nope») from orders`, "nope"},
		{`select «*»`, "no columns"},
		{`with paid as (select 1) select * from «piad»`, "paid"},
		{`with a as (select 1), «a» as (select 2) select 1`, "twice"},
		{`select 1 from orders, «orders»`, "twice"},
		{`select 1 from orders o, (select «o».id)`, "Unrecognized"},
		{`select 1 from orders left join «shops»`, "ON or USING"},
		{`select 1 from orders join shops using («city»)`, "both sides"},
		{`select 1 from orders, unnest(«id»)`, "array"},
		{`select 1 from orders where «amount»`, "BOOL"},
		{`select 1 where «true»`, "FROM"},
		{`select «id», count(*) from orders`, "neither grouped"},
		{`select «placed» from orders group by date(placed)`, "neither grouped"},
		{`select «*» from shops group by shop`, "city"},
		{`select (select «o.id») from orders o group by shop`, "neither grouped"},
		{`select 1 from orders where «sum(id)» > 0`, "WHERE"},
		{`select 1 from orders where «row_number() over ()» = 1`, "WHERE"},
		{`select sum(«sum(id)») from orders`, "SUM"},
		{`select sum(amount) amount from orders having sum(«amount») > 0`, "aggregate"},
		{`select count(*) from orders group by «1»`, "aggregate"},
		{`select id from orders order by «2»`, "1 to 1"},
		{`select id from orders order by «tags»`, "ARRAY"},
		{`select distinct shop from orders order by «id»`, "DISTINCT"},
		{`select id from orders having «id > 1»`, "GROUP BY"},
		{`select id from orders qualify «id > 1»`, "window function"},
		{`select «row_number()» from orders`, "OVER"},
		{`select «lag(id) over ()» from orders`, "ORDER BY"},
		{`select «rank() over (order by id rows 1 preceding)» from orders`, "ROWS"},
		{`select sum(id) over «(order by placed range 1 preceding)» from orders`, "RANGE"},
		{`select sum(id) over «w» from orders`, "w"},
		{`select array_agg(distinct shop order by «id») from orders`, "DISTINCT"},
		{`select 1 limit «seven»`, "literal"},
		{`select 1 union all «select 1, 2»`, "1 and 2"},
		{`«select 1 union all select 'a'»`, "INT64, STRING"},
		{`«select 1 union select 2»`, "ALL or DISTINCT"},
		{`«select 1 union all select 2 union distinct select 3»`, "brackets"},
		{`select «(select 1, 2)»`, "one column"},
		{`select (1, 2) in («select 1, 2»)`, "one column"},
		{`select «twice('a')»`, "INT64"},
		{`select id a «shop» from orders`, "Syntax error"},
		{`select id,«,» shop from orders`, "Syntax error"},
		{`select id + «from» orders`, "Syntax error"},
		{`select 1 from orders where «and» true`, "Syntax error"},
		{`select 1 from orders where id =«=» 1`, "Syntax error"},
		{`select id«:»:string from orders`, "Syntax error"},
		{`select «'open»`, "not closed"},
		{`select (1«»`, "ends too early"},
	})
}

func TestWhatCannotBeRun(t *testing.T) {
	checkRefusals(t, duck.UnsupportedSQL, [][2]string{
		{`select «st_geogpoint»(1, 2)`, "ST_GEOGPOINT"},
		{`select shop, «hll_count.init»(id) from orders group by shop`, "HLL_COUNT.INIT"},
		{`select «json» '{}'`, "JSON"},
		{`select cast(1 as «bignumeric»)`, "BIGNUMERIC"},
		{`select «interval 1 day»`, "INTERVAL"},
		{`select «@x»`, "@x"},
		{`select «‹a value, 'unknown'?›» as x`, "‹a value, 'unknown'?›"},
		{`select 1 from orders where id > «‹max(id)?›»`, "‹max(id)?›"},
		{`select * from «orders for system_time as of current_timestamp()»`, "SYSTEM_TIME"},
		{`select * from «d.events_*»`, "events_*"},
		{`select * from orders pivot (sum(id) for shop in («'a' || 'b'»))`, "PIVOT"},
		{`with recursive r as (select 1 union all select distinct * from «r») select 1`, "RECURSIVE"},
		{`select 1 «|>» select 2`, "|>"},
		{`select «scripted»(1)`, "js"},
		{`select «forever(1)»`, "too large"},
		{`select (select «sum(o.id)» from shops) from orders o`, "outer query"},
	})
}

func TestGrowthIsBounded(t *testing.T) {
	chain := func(step string) string {
		text := "with t0 as (select 1 a)"
		for i := range 60 {
			text += fmt.Sprintf(", t%d as (select %s from t%d)", i+1, step, i)
		}
		return text + " select * from t60"
	}
	for name, text := range map[string]string{
		"columns":  chain("*, *"),
		"types":    chain("struct(a as x, a as y) a"),
		"operands": "select " + strings.Repeat("case ", 60) + "1" + strings.Repeat(" when 1 then 2 when 2 then 1 end", 60),
		"aliases":  strings.Repeat("select (", 40) + "select 1" + strings.Repeat(") a from orders order by a, a", 40),
	} {
		if _, err := translated(environment(text)); diag.CodeOf(err) != duck.UnsupportedSQL || !strings.Contains(err.Error(), "too large") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// Queries are made by swapping pieces among valid ones, so that many get past the parser.
func TestAnyQueryIsTranslatedOrRefusedAtAPlace(t *testing.T) {
	db, piece := openFixture(t), regexp.MustCompile(`'[^']*'|\w+|[<>!|]=?\|?|\S`)
	pieces := func(t *rapid.T) []string {
		return piece.FindAllString(rapid.SampledFrom(rowCases).Draw(t, "query")[0], -1)
	}
	rapid.Check(t, func(t *rapid.T) {
		words, donor := pieces(t), pieces(t)
		at, from := rapid.IntRange(1, len(words)-1).Draw(t, "at"), rapid.IntRange(0, len(donor)-1).Draw(t, "from")
		cut, added := rapid.IntRange(0, 3).Draw(t, "cut"), rapid.IntRange(0, 3).Draw(t, "added")
		words = slices.Replace(words, at, min(at+cut, len(words)), donor[from:min(from+added, len(donor))]...)
		env := environment(strings.Join(words, " "))
		rows, err := run(db, env)
		if e, ok := errors.AsType[*diag.Error](err); ok {
			if e.Place.Source != env.Source || e.Place.Start > e.Place.End || e.Place.End > len(env.Source.Text) {
				t.Fatalf("%s: %v has no place", env.Source.Text, err)
			}
		} else if strings.Contains(rows, "mistyped") || err != nil && !strings.Contains(strings.Split(err.Error(), "\n")[0], "increlab-") {
			t.Fatalf("%s: got %s, %v", env.Source.Text, rows, err)
		}
	})
}
