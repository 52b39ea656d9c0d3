package translate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/rows/translate"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/testkit"
)

// The expected rows are model-derived from Google's reference, and have not been run on BigQuery.
var rowCases = [][2]string{
	// Literals and operators.
	{`select 0x10, -9223372036854775808, 1.5, 'it\'s', true, null, b'a', numeric '1.25', - -1, ~0`, "16,-9223372036854775808,1.5,it's,true,NULL,a,1.250000000,1,-1"},
	{`select 1 + 2 * 3, 7 / 2, 'a' || 'b' || 'c', numeric '2' * 1.5, 1 = 1.0`, "7,3.5,abc,3.000000000,true"},
	{`select date '2025-03-01' + 1, 1 + date '2025-03-01', interval 1 hour + timestamp '2025-03-01'`, "2025-03-02,2025-03-02,2025-03-01 01:00:00"},
	{`select date '2025-03-01' < datetime '2025-03-01 00:00:01', date '2025-03-01' = '2025-3-1'`, "true,true"},
	{`select id from orders where placed >= '2025-03-03 08:00:00 Asia/Tokyo'`, "2"},
	{`select null and false, null or true, not null, null = null, null is null, null is not true, null is unknown`, "false,true,NULL,NULL,true,true,true"},
	{`select count(*) from orders where shop in ('x', cast(date_sub(current_date, interval 1 day) as string))`, "0"},
	{`select 1 in (1, null), 2 in (1, null), 2 not in (1, null), 2 not in (1), 1.5 in (1, 2)`, "true,NULL,NULL,true,false"},
	{`select 1 in unnest([1, null]), 2 in unnest([1, null]), null in unnest([1]), null in unnest([]), 'a' in unnest([]), 1 not in unnest(cast(null as array<int64>))`, "true,NULL,NULL,false,false,true"},
	{`select id from orders where 'z' in unnest(tags)`, "3"},
	{`select (select 1) in unnest([1.0]), '2025-01-01' in unnest([date '2025-01-01']), (1, 'a') in unnest([(1, 'a')])`, "true,true,true"},
	{`select 2 between 1 and 3, 2 not between 3 and null, 2 between 1 and null, 1.5 between 1 and 2`, "true,true,NULL,true"},
	{`select x = x, x != x, x > 0, x is not distinct from x, x = null from (select cast('nan' as float64) x)`, "false,true,false,true,NULL"},
	{`select (1, null) = (1, null), (1, null) = (2, null), (1, 2) != (1, 3), (1, date '2025-01-01') in ((1, '2025-01-01'), (2, null))`, "NULL,false,true,true"},
	{`select 'ab' like 'a%', 'ab' not like 'a%', 'ab' like any ('x', 'a_'), 'ab' like all ('x', 'a_'), 'ab' not like any ('x', 'a_'), 'ab' not like all ('x', 'a_')`, "true,false,true,false,true,false"},
	{`select case amount when 10 then 'ten' when null then 'null' else 'other' end, case when id = 1 then 1 when id = 2 then 2.5 end from orders order by id`, "ten,1.0;other,2.5;other,NULL"},
	{`select case when id = 9 then 1 / (id - id) else 0 end, if(id = 9, tags[offset(9)], 'no') from orders where id = 1`, "0.0,no"},
	// Keys that are made from other keys, and elements that share a name.
	{`select n, -n from unnest([5]) n group by grouping sets (n, -n) order by 1`, "NULL,NULL;5,-5"},
	{`select n, -n as m from unnest([5]) n group by grouping sets (n, m) order by 1`, "NULL,-5;5,NULL"},
	{`select n + 1, -n from unnest([5]) n group by grouping sets (n + 1, -n) order by 1`, "NULL,-5;6,NULL"},
	{`select * from unnest([4, 5]) n full join unnest([5, 6]) n using (n) order by n`, "4;5;6"},
	// Arrays and structs.
	{`select a[0], a[offset(1)], a[ordinal(1)], a[safe_offset(2)], a[safe_offset(-1)], a[safe_ordinal(0)], a[offset(null)] from (select [4, 5] a)`, "4,5,4,NULL,NULL,NULL,NULL"},
	{`select cast(null as array<int64>)[offset(-1)], [1, 2.5], array<date>['2025-01-01'], array<string>[]`, "NULL,[1.0, 2.5],[2025-01-01],[]"},
	{`select s.a, s.b.c, (s).b.C, s[offset(0)] from (select struct(1 as a, struct('x' as c) as b) s)`, "1,x,x,1"},
	{`select s.* except (a), struct(id, shop).* from (select *, struct(1 as a, 2 as b) s from orders) where id = 1`, "2,1,a"},
	{`select * from unnest(array<struct<d date, n float64>>[('2025-01-01', 1), (null, 2)])`, "2025-01-01,1.0;NULL,2.0"},
	{`select * from unnest([struct(date '2025-01-01' as d, null as s), ('2025-01-02', 'x')])`, "2025-01-01,NULL;2025-01-02,x"},
	{`select o.id, (select o).shop from orders o where id = 3`, "3,b"},
	{`select as struct 1 a, 'x' b`, "1,x"},
	{`select v, v + 1 from (select as value id from orders where id = 2) v`, "2,3"},
	{`select v.a, b from (select as struct 1 a, 2 b) v`, "1,2"},
	// FROM.
	{`select * from shops order by 1`, "a,Kyoto;c,Oslo"},
	{"select _initial, shops.city from `p.d.shops` order by 1", "K,Kyoto;O,Oslo"},
	{`select seven, id from orders where id = 1`, "7,1"},
	{`select * except (placed, tags) replace (id * 2 as id) from orders join shops using (shop) order by id`, "a,2,10,Kyoto;a,4,NULL,Kyoto"},
	{`select shop, o.shop, s.shop from orders o full join shops s using (shop) where id is null or id = 3 order by 1`, "b,b,NULL;c,NULL,c"},
	{`select shop, id from orders right join shops using (shop) order by id`, "c,NULL;a,1;a,2"},
	{`select id, city from orders o left join shops s on o.shop = s.shop and id > 1 order by id`, "1,NULL;2,Kyoto;3,NULL"},
	{`select count(*) from orders, (shops a cross join shops b)`, "12"},
	{`select id, tag, offset from orders, unnest(tags) tag with offset order by 1, 3`, "1,x,0;1,y,1;3,z,0"},
	{`select id, tag from orders o left join o.tags tag order by 1, 2`, "1,x;1,y;2,NULL;3,z"},
	{`select id, tag from orders left join unnest(tags) tag on tag = 'y' or id = 3 order by 1`, "1,y;2,NULL;3,z"},
	{`select id, tag from orders join unnest(tags) tag on tag > 'x' order by 1`, "1,y;3,z"},
	{`select shop, city from unnest(['a', 'b']) shop left join shops using (shop) order by shop`, "a,Kyoto;b,NULL"},
	{`select count(*) from unnest(cast(null as array<int64>))`, "0"},
	{`with a as (select 1 x), b as (select x + 1 x from a) select * from a, B, (with a as (select 9) select * from a)`, "1,2,9"},
	{`with orders as (select id from orders where id = 2) select * from orders`, "2"},
	{`with recursive a as (select 1 x) select x from a`, "1"},
	// Subqueries.
	{`select id, (select city from shops s where s.shop = o.shop), (select count(*) from o.tags) from orders o order by 1`, "1,Kyoto,2;2,Kyoto,0;3,NULL,1"},
	{`select (select tag from unnest(tags) tag order by tag desc limit 1) from orders order by id`, "y;NULL;z"},
	{`select array(select tag || '!' from unnest(tags) tag) from orders order by id`, "[x!, y!];[];[z!]"},
	{`select array(select amount from orders order by amount desc limit 2), array(select distinct shop from orders order by 1 desc), array(select 1 union all select 2 order by 1 desc)`, "[10, 5],[b, a],[2, 1]"},
	{`select array(with a as (select * from orders) select as struct id, shop from a order by placed desc)[offset(1)].id`, "3"},
	{`select id from orders o where not exists (select * from shops where shop = o.shop)`, "3"},
	{`select 7 in (select amount from orders), 5 in (select amount from orders), null in (select id from orders where false), 5.0 in (select amount from orders)`, "NULL,true,false,true"},
	{`select (id, amount) in (select as struct id, amount from orders where id < 3) from orders order by id`, "true;NULL;false"},
	{`select (select string_agg(tag, '') from unnest(tags) tag), (select array_agg(tag) from o.tags tag) from orders o order by id`, "xy,[x, y];NULL,NULL;z,[z]"},
	{`select (select (select count(*) from unnest(tags) t where t > s.shop) from shops s where s.shop = o.shop) from orders o order by id`, "2;0;NULL"},
	{`select array(select as struct tag, n from unnest(tags) tag with offset n where n >= id - 1 limit 1)[safe_offset(0)].tag from orders order by id`, "x;NULL;NULL"},
	{`select array(select id union all select amount order by 1) from orders order by id`, "[1, 10];[NULL, 2];[3, 5]"},
	{`select id, city from orders o left join shops s on s.shop = o.shop and id in (select max(id) - 1 from orders) order by id`, "1,NULL;2,Kyoto;3,NULL"},
	{`select id, x from orders, unnest(array(select t from unnest(tags) t where t != 'x')) x order by id`, "1,y;3,z"},
	{`select a.id, b.id from orders a full join orders b on a.id / 1 = b.id + 2 order by 1, 2`, "NULL,2;NULL,3;1,NULL;2,NULL;3,1"},
	{`select id from (select * from orders where id != 2 and shop like '%') where 1 / (id - 2) > 0`, "3"},
	{`select id from (select * from orders where array_length(tags) > 0) where tags[offset(0)] = 'z'`, "3"},
	{`select id from orders join shops using (shop) where placed >= (select timestamp_sub(max(placed), interval 1 day) from orders)`, "2"},
	{`select id, city from orders o left join shops s on s.shop = o.shop and placed >= (select max(placed) from orders) order by id`, "1,NULL;2,Kyoto;3,NULL"},
	// Set operations.
	{`select null a, '2025-01-02' b, 1 c union all select 'x', date '2025-01-01', 2.5 order by b`, "x,2025-01-01,2.5;NULL,2025-01-02,1.0"},
	{`select shop from orders union distinct select shop from shops order by shop desc limit 2 offset 1`, "b;a"},
	{`select shop from orders except distinct select shop from shops`, "b"},
	{`(select shop from orders order by id limit 1) intersect distinct (select shop from shops)`, "a"},
	{`select 1 a, 2 b union all by name select 3 b, 4 a order by a`, "1,2;4,3"},
	{`select 1 a, 2 b full union all by name select 'x' c, 4 a order by a`, "1,2,NULL;4,NULL,x"},
	// Grouping.
	{`select shop, sum(amount), count(*) from orders group by shop order by 1`, "a,10,2;b,5,1"},
	{`select date(o.placed) + 1, count(*) from orders o group by (DATE(placed)) order by date(placed)`, "2025-03-02,1;2025-03-03,2"},
	{`select date(placed) as placed, count(*) n from orders group by placed having n > 1 and placed > '2025-01-01'`, "2025-03-02,2"},
	{`select date_trunc(date(placed), month) as month from orders group by 1 order by date_trunc(date(placed), month)`, "2025-03-01"},
	{`select 'k', shop, max(id) from orders group by all order by sum(amount)`, "k,b,3;k,a,2"},
	{`select 'k', count(*) from orders where false group by all`, "k,0"},
	{`select 'k' k, count(*) from orders where false group by k`, ""},
	{`select shop, grouping(shop), count(*) from orders group by rollup (shop) order by shop`, "NULL,1,3;a,0,2;b,0,1"},
	{`select shop, id from orders where id = 1 group by grouping sets ((shop, id), shop, ()) order by 1, 2`, "NULL,NULL;a,NULL;a,1"},
	{`select * from shops group by 1, city order by 1`, "a,Kyoto;c,Oslo"},
	{`select s.* from (select struct(shop) s from orders) group by s.shop order by 1`, "a;b"},
	{`select shop, (select city from shops s where s.shop = o.shop) from orders o group by shop having count(shop) = 2`, "a,Kyoto"},
	{`select (select max(tag) from unnest(tags) tag) m from orders group by m order by m`, "NULL;y;z"},
	{`select array_agg(o order by placed desc limit 1)[offset(0)].* except (placed, tags) from orders o group by o.shop order by id`, "2,a,NULL;3,b,5"},
	{`select string_agg(distinct shop order by shop desc), array_agg(id order by amount), any_value(id having max amount) from orders`, "b,a,[2, 3, 1],1"},
	{`select distinct shop from orders o order by o.shop desc`, "b;a"},
	{`select distinct id > 1, count(*) from orders group by id order by id > 1, count(*)`, "false,1;true,1"},
	// Windows and order.
	{`select id from orders order by amount`, "2;3;1"},
	{`select id from orders order by amount desc`, "1;3;2"},
	{`select id from orders order by amount nulls last`, "3;1;2"},
	{`select -id as id from orders order by id`, "-3;-2;-1"},
	{`select x from unnest([1, cast('nan' as float64), null, -1]) x order by x`, "NULL;nan;-1.0;1.0"},
	{`select id, row_number() over (partition by shop order by placed desc) n from orders qualify n = 1 order by id`, "2,1;3,1"},
	{`select sum(id) over (w rows 1 preceding), sum(id) over w, sum(id) over (order by id range between current row and 1 following) from orders window p as (), w as (p order by id) order by id`, "1,1,3;3,3,5;5,6,3"},
	{`select shop, sum(count(*)) over () from orders group by shop having count(*) > 0 qualify rank() over (order by max(id) desc) = 1`, "b,3"},
	{`select id from orders qualify lag(id) over (order by id) in unnest([1])`, "2"},
	// Functions.
	{`select twice(id), widen(2), head(tags), head([3, 4]) from orders where id = 1`, "2,4.0,x,3"},
	{`select safe.parse_date('%Y', 'x'), current_date, extract(week(monday) from date '2025-01-06')`, "NULL,2025-03-04,1"},
	{"select 1 as `a\"; drop table orders; --`, '\\'); --'", "1,'); --"},
}

func TestRows(t *testing.T) {
	db := openFixture(t)
	for _, c := range rowCases {
		if got, err := run(db, environment(c[0])); err != nil || got != c[1] {
			t.Errorf("%s\n got %s, %v\nwant %s", c[0], got, err, c[1])
		}
	}
}

func TestErrorsThatDependOnRows(t *testing.T) {
	db := openFixture(t)
	for text, key := range map[string]string{
		`select (select id from orders)`:                    "translate.many_rows",
		`select (select t from unnest(tags) t) from orders`: "translate.many_rows",
		`select tags[offset(0)] from orders`:                "translate.index_out_of_range",
		`select [1][ordinal(0)]`:                            "translate.index_out_of_range",
		`select [1][-1]`:                                    "translate.index_out_of_range",
	} {
		if _, err := run(db, environment(text)); err == nil || !strings.Contains(strings.Split(err.Error(), "\n")[0], duck.RejectMark+key) {
			t.Errorf("%s: got %v, want %s", text, err, key)
		}
	}
}

func TestStandardComparesSeveralColumns(t *testing.T) {
	env := environment(`select id from orders where (id, amount) in (select id, amount from orders) order by id`)
	env.Standard = true
	if got, err := run(openFixture(t), env); got != "1;3" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestColumns(t *testing.T) {
	query := testkit.Must(translated(environment(`select o.ID, null as n, 1 + 1, struct(shop, 1), (id, shop), struct(1 as a).a, [] e from orders o`)))(t)
	const want = "STRUCT<ID INT64, n INT64, INT64, STRUCT<shop STRING, INT64>, STRUCT<INT64, STRING>, a INT64, e ARRAY<INT64>>"
	if got := (typed.Type{Kind: typed.Struct, Fields: query.Columns}).String(); got != want {
		t.Errorf("got %s", got)
	}
	if !query.Values[1].Type.Is(typed.Null) {
		t.Errorf("a bare NULL became %s", query.Values[1].Type)
	}
}

func TestExprReadsRanges(t *testing.T) {
	env := environment(`select dest.id > 1 and exists (select 1 from shops s where s.shop = dest.shop and amount is null)`)
	script, _ := syntax.Parse(env.Source.Text, syntax.GoogleSQL)
	x, err := env.Expr(script.Statements[0].(*syntax.Query).Body.(*syntax.Select).Items[0].X,
		translate.Range{Alias: "DEST", DuckAlias: "target", Columns: fixtureTables["orders"].Columns})
	testkit.Check(t, err)
	rows, err := openFixture(t).Query("select id::varchar from orders target where " + x.SQL)
	if err != nil || len(rows) != 1 || *rows[0][0] != "2" {
		t.Errorf("got %v, %v", rows, err)
	}
}

func TestSupportedCoversBothLibraries(t *testing.T) {
	names := translate.Supported(&dialect.Dialect{})
	if !slices.IsSorted(names) || !slices.Contains(names, "DATE_TRUNC") || !slices.Contains(names, "ARRAY_AGG") {
		t.Errorf("got %v", names)
	}
}
