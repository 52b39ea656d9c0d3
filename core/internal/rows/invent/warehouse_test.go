package invent

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

func inputOn(t *testing.T, adapter, sql string, declared ...scenario.Column) *Input {
	t.Helper()
	s := scenario.Scenario{Adapter: adapter, Model: strings.ReplaceAll(sql, "$a", "{{ ref('orders') }}"), Inputs: []scenario.Input{{Ref: "orders", Columns: declared}}}
	return testkit.Must(Study(new(analysis.Cache), s))(t).Inputs[0]
}

func TestValuesFollowTheirUseOnEveryWarehouse(t *testing.T) {
	for _, c := range []struct{ adapter, sql, want string }{
		{"snowflake", "select dateadd(dd, 1, seen) as a, date_trunc(mm, seen) as b, date_part(epoch_second, seen) as c from $a", "SEEN=2025-06-21 12:00:00"},
		{"snowflake", "select iff(open, nvl(n, 0), 1) as a, to_date(ymd, 'yyyymmdd') as d, to_timestamp(ms, 3) as t from $a", "OPEN=true N=10 YMD=20250621 MS=1750507200000"},
		{"snowflake", "select body:user.age::number as age from $a where body:kind = 'x'", `BODY={"user":{"age":10},"kind":"x"}`},
		{"snowflake", "select f.value:n::int as n, f.index from $a, lateral flatten(input => body:items) f", `BODY={"items":[{"n":10},{"n":50}]}`},
		{"snowflake", "select seen::date as d, dateadd(day, 1, d) as e from $a where e > current_date", "SEEN=2025-06-21 12:00:00"},
		{"snowflake", "select listagg(city, ',') within group (order by n + 1) as a from $a", "CITY=city-a N=10"},
		{"postgres", "select body -> 'user' ->> 'name' as a from $a where city ~ 'c'", `body={"user":{"name":"name-a"}} city=city-a`},
		{"postgres", "select 1 as n from $a where n > 50", "n=60"},
		{"postgres", "select a from (select city from $a) as t(a) where a = 'Oslo'", "city=Oslo"},
		{"postgres", "select to_timestamp(seen, 'DD/MM/YYYY HH24:MI') as a, to_timestamp(secs) as b from $a", "seen=21/06/2025 12:00 secs=1750507200"},
		{"redshift", "select json_extract_path_text(body, 'a', 'b') as b from $a where seen > sysdate", `body={"a":{"b":"b-a"}} seen=2025-06-21 12:00:00`},
		{"spark", "select item.n + 1 as n from $a lateral view explode(items) t as item", `items=[{"n":10},{"n":50}]`},
		{"spark", "select get_json_object(body, '$.a') as a from $a where dt >= date_format(current_date, 'yyyyMMdd')", `body={"a":"a-a"} dt=20250621`},
		{"athena", "select date_parse(seen, '%Y/%m/%d %H:%i') as a, from_iso8601_timestamp(iso) as b from $a", "seen=2025/06/21 12:00 iso=2025-06-21T12:00:00Z"},
		{"athena", "select n + 1 as m from $a cross join unnest(ns) as t(n)", "ns=[10,50]"},
	} {
		if got := show(inputOn(t, c.adapter, c.sql).Row(0, noon, noon)); got != c.want {
			t.Errorf("%s on %s: got %s, want %s", c.sql, c.adapter, got, c.want)
		}
	}
}

func TestGuessedTypesHaveTheWarehousesNames(t *testing.T) {
	const plain = "select n + 1 as a, cast(seen as date) as b from $a"
	for _, c := range []struct{ adapter, sql, want string }{
		{"bigquery", plain, "INT64, TIMESTAMP"},
		{"postgres", plain, "bigint, timestamp without time zone"},
		{"spark", plain, "bigint, timestamp"},
		{"snowflake", plain, "NUMBER(38,0), TIMESTAMP_NTZ"},
		{"postgres", "select seen at time zone 'Asia/Tokyo' as a, made at time zone 'UTC' as b from $a", "timestamp with time zone, timestamp without time zone"},
		{"snowflake", "select body:a as a, parse_json(raw):b as b from $a", "VARIANT, VARCHAR"},
	} {
		var types []string
		for _, column := range inputOn(t, c.adapter, c.sql).Columns {
			types = append(types, column.Type)
		}
		if got := strings.Join(types, ", "); got != c.want {
			t.Errorf("%s on %s: got %s, want %s", c.sql, c.adapter, got, c.want)
		}
	}
}

func TestADecimalWithoutPlacesGetsWholeNumbers(t *testing.T) {
	in := inputOn(t, "snowflake", "select 1 from $a where n > 1 and n < 4", scenario.Column{Name: "n", Type: "NUMBER"})
	if got := show(in.Row(0, noon, noon)); got != "n=2" {
		t.Errorf("got %s", got)
	}
}
