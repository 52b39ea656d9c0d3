//go:build cgo

package snowflake_test

import (
	"testing"

	"github.com/increlab/increlab/core/internal/rows/dialects/dialecttest"
	"github.com/increlab/increlab/core/internal/rows/dialects/snowflake"
	adapter "github.com/increlab/increlab/core/internal/warehouse/snowflake"
)

// check runs outcomes that are model-derived from Snowflake's reference, and were not run on Snowflake.
func check(t *testing.T, query, table string) {
	t.Helper()
	dialecttest.CheckRows(t, snowflake.Dialect, adapter.Dialect, query, table)
}

const oneRow = `select @ from (select '2024-02-29 18:45:10.25'::timestamp as ts, '2024-02-29'::date as d, '2024-02-29 18:45:10'::timestamp_ltz as lt,
	7 as n, null::int as nothing, 'a1-b22-' as s, '{"b": [1, {"c": "x\\"y"}, null], "a": 1.50, "K": "\\u65e5", "t": "2024-01-02", "e": {}}' as j,
	parse_json('{"b": [1, {"c": "x"}, null], "n": 12, "s": "7", "Up": true, "o": {"z": 1, "y": []}, "at": 1700000000}') as v)`

func TestTimes(t *testing.T) {
	check(t, oneRow, `
		dateadd(year, 1, d), dateadd('h', -1, d), dateadd(mm, 1, lt), dateadd(dd, 1.5, ts) → 2025-02-28,2024-02-28 23:00:00,2024-03-29 18:45:10,2024-03-02 18:45:10.25
		dateadd(day, 1, '2024-01-01'), timestampadd(week, n, d) → 2024-01-02 00:00:00,2024-04-18
		dateadd(ns, 1, ts) → unsupported
		datediff(week, '2024-03-03'::date, '2024-03-04'::date), datediff(hour, d, ts), datediff(quarter, d, '2024-04-01'), datediff(day, lt, sysdate()) → 1,18,1,480
		date_trunc('WEEK', ts), date_trunc(quarter, d), trunc(d, 'month'), date_trunc('hour', lt) → 2024-02-26 00:00:00,2024-01-01,2024-02-01,2024-02-29 18:00:00
		last_day(ts), last_day(d, week), add_months(d, 1), add_months(ts, -1) → 2024-02-29,2024-03-03,2024-03-31,2024-01-31 18:45:10.25
		dayofweek(d + 3), dayofweekiso(d + 3), week(d), yearofweek('2024-12-31'::date), dayname(ts), monthname(d), hour(ts) → 0,7,9,2025,Thu,Feb,18
		date_part(epoch_second, ts), extract(dow from d), date_part('epoch_millisecond', ts), extract('year', d) → 1709232310,4,1709232310250,2024
		timestamp_from_parts(2024, 1, 32, 25, 0, 0), time_from_parts(1, 61, 0) → 2024-02-02 01:00:00,02:01:00
		convert_timezone('UTC', 'America/Los_Angeles', ts) → 2024-02-29 10:45:10.25
		convert_timezone('Asia/Tokyo', lt)::date, to_date(convert_timezone('Asia/Tokyo', ts)), convert_timezone('Asia/Tokyo', lt)::timestamp_ntz → 2024-03-01,2024-03-01,2024-03-01 03:45:10
		convert_timezone('UTC', lt) = lt, hour(convert_timezone('Asia/Tokyo', lt)), date_trunc('day', convert_timezone('Asia/Tokyo', lt))::date → true,3,2024-03-01
		current_date, current_date(), sysdate(), current_timestamp(0) → 2025-06-23,2025-06-23,2025-06-23 12:00:00,2025-06-23 12:00:00
		d + 1, d - d, d + interval '1 month', ts - interval '2 hours', d + interval '1 day, 2 hours' → 2024-03-01,0,2024-03-29,2024-02-29 16:45:10.25,2024-03-01 02:00:00
		'2024-01-01 23:00:00 -08:00'::timestamp_tz::date, (d || ' 01:00:00 +00:00')::timestamp_tz → 2024-01-01,2024-02-29 01:00:00
		(d || ' 23:00:00 -08:00')::timestamp_tz::date → unsupported
		next_day(d, 'Thursday'), previous_day(ts, 'fr'), time_slice(ts, 25, 'minute'), time_slice(d, 2, 'day') → 2024-03-07,2024-02-23,2024-02-29 18:40:00,2024-02-29
		ts - ts → refused`)
}

func TestConversions(t *testing.T) {
	check(t, oneRow, `
		to_date(ts), date('2024-01-02 23:00:00'), to_date('03/01/2024'), try_to_date(s), to_date('02.01.2024', 'DD.MM.YYYY') → 2024-02-29,2024-01-02,2024-03-01,NULL,2024-01-02
		try_to_date('31.02.2024', 'DD.MM.YYYY'), try_to_timestamp('x'), try_cast(s as int) → NULL,NULL,NULL
		to_date('01-Mar-2024') → unsupported
		to_date(s) → refused
		to_timestamp(1700000000), to_timestamp('1700000000123'), to_timestamp_ntz(1700000000123, 3) → 2023-11-14 22:13:20,2023-11-14 22:13:20.123,2023-11-14 22:13:20.123
		to_timestamp(1700000000123 / 1000), '2024-01-02T03:04:05Z'::timestamp, to_timestamp_tz('2024-01-02 03:04:05 +00:00') → 2023-11-14 22:13:20.123,2024-01-02 03:04:05,2024-01-02 03:04:05
		to_varchar(ts), to_char(d), to_char(d, 'Mon DD, YYYY'), to_varchar(n) → 2024-02-29 18:45:10.250,2024-02-29,Feb 29, 2024,7
		to_number('2.5'), to_number('2.555', 10, 2)::varchar, try_to_number(s), try_to_double('1e2'), to_boolean('yes') → 3,2.56,NULL,100.0,true
		to_number('$1', '$9') → unsupported`)
}

func TestConditionalsAndNumbers(t *testing.T) {
	check(t, oneRow, `
		decode(nothing, 1, 'a', null, 'b'), decode(n, 1, 'a', 'c'), decode(n, '7', 'a') → b,c,a
		greatest(n, nothing), least_ignore_nulls(nothing, n, 9), equal_null(nothing, null), nullifzero(0), zeroifnull(nothing) → NULL,7,true,NULL,0
		iff(n > 1, d, '2020-01-01'), nvl(nothing, '3'), coalesce(nothing, 1.5)::varchar, iff(n, 1, 2) → 2024-02-29,3,1.5,1
		div0(n, 0)::varchar, div0(n, 3)::varchar, div0(nothing, 0), div0null(n, nothing)::float → 0.000000,2.333333,NULL,0.0
		round(2.5), round(1250, -2), round(1.005, 2)::varchar, ceil(n / 2), floor(-0.5), mod(-n, 3), pow(2, 3), log(2, 8) → 3,1300,1.01,4,-1,-1,8.0,3.0`)
}

func TestStrings(t *testing.T) {
	check(t, oneRow, `
		substr(s, 0, 2), substr(s, -2), substr(s, 2, -1), left(s, -1), length(trim(' a\t')), lpad(n, 3, '0'), replace(s, '-') → a1,2-,,,2,007,a1b22
		split_part(s, '', 1), split_part(s, '-', -2), split_part(null, '-', 1), position('b' in s), charindex('-', s, 4), contains(s, 'b2') → a1-b22-,b22,NULL,4,7,true
		concat_ws('/', n, d), concat(n, nothing), md5(n), left(sha2('a'), 8), left(sha2('a', 256), 8) → 7/2024-02-29,NULL,8f14e45fceea167a5a36dedd4bea2543,ca978112,ca978112
		sha2('a', 512) → unsupported
		hash(n) → unsupported
		regexp_substr(s, '[a-z](\\d+)'), regexp_substr(s, '[a-z](\\d+)', 1, 2, 'e'), regexp_substr(s, '(B)(2)', 1, 1, 'i', 2), regexp_substr(s, 'z') → a1,22,2,NULL
		regexp_like(s, 'a'), regexp_like(s, 'A.*', 'i'), s rlike 'a|a1.*', regexp_count(s, '\\d'), regexp_replace(s, '(\\d+)', '<\\1>') → false,true,true,3,a<1>-b<22>-
		regexp_substr(s, 'a.*?') → unsupported
		s ilike any ('A%', 'z'), s like any ('%b%'), s like all ('a%', 'b%') → true,true,false`)
}

func TestVariants(t *testing.T) {
	check(t, oneRow, `
		v:b[1].c::string, v:b[1]:c, v['b'][0]::int, v:"Up"::boolean, v:up, v:b[3], v:n.x, v:b[n - 6].c::text → x,"x",1,true,NULL,NULL,NULL,x
		v:b[2] is null, v:b[2]::string, is_null_value(v:b[2]), v:o::string, v:o → false,NULL,true,{"y":[],"z":1},{"y":[],"z":1}
		v:s::int + 1, v:n > 9, v:s = '7', v:n * 2 = 24, upper(v:b[1].c), v:n || 'x', v:at::timestamp, v:n in (11, 12), v:b[1].c like 'x%' → 8,true,true,true,X,12x,2023-11-14 22:13:20,true,true
		coalesce(v:none, v:n), coalesce(v:none, 'x')::string, iff(v:Up, 1, 2), v:n > v:b[0], v:n = v:n → 12,x,1,true,true
		floor('2.7'), round(v:n), abs(v:n), v:n / 8, not v:Up, dateadd(day, v:n, d) → 2.0,12.0,12.0,1.5,false,2024-03-12
		v:b[1].c::int → refused
		parse_json(j) → {"K":"日","a":1.50,"b":[1,{"c":"x\"y"},null],"e":{},"t":"2024-01-02"}
		parse_json(j):a::string, parse_json(j):b[1].c::string, parse_json(j):t::date, try_parse_json(s), json_extract_path_text(j, 'b[0]') → 1.5,x"y,2024-01-02,NULL,1
		parse_json(s) → refused
		try_parse_json('{a: 1}') → unsupported
		parse_json(replace(j, '"K"', '"a"')) → unsupported
		array_size(v:b), array_size(v:o), array_size(v:o.y), typeof(v:n), typeof(v:s), object_keys(v:o), get(v, 'n'), get(v, left('no', n - 6)) → 3,NULL,0,INTEGER,VARCHAR,["y","z"],12,12
		split(s, '-'), split(s, '-')[1]::string, array_to_string(split(s, '-'), '+'), array_contains('a1'::variant, split(s, '-')) → ["a1","b22",""],b22,a1+b22+,true
		object_construct('z', n, 'a', v:o, 'gone', nothing), [n, s, nothing], array_construct(), array_append(v:o.y, d), {'k': n} → {"a":{"y":[],"z":1},"z":7},[7,"a1-b22-",undefined],[],["2024-02-29"],{"k":7}
		v:b::array, v:o::object → [1,{"c":"x"},null],{"y":[],"z":1}
		array_slice(v:b, 0, 1), array_slice(v:b, -2, 9), array_slice(v:b, 0, -1), array_compact(v:b), object_construct_keep_null('a', nothing) → [1],[{"c":"x"},null],[1,{"c":"x"}],[1,{"c":"x"}],{"a":null}
		v:n::array → unsupported`)
}

func TestFlatten(t *testing.T) {
	check(t, `with t as (select 1 as id, parse_json('{"a": [10, 9, {"x": [1, 2]}], "o": {"k": "v"}}') as v union all select 2, parse_json('{"a": []}')) @`, `
		select id, f.index, f.value, f.path, f.key from t, lateral flatten(input => v:a) f order by 2 → 1,0,10,[0],NULL;1,1,9,[1],NULL;1,2,{"x":[1,2]},[2],NULL
		select id, key, value::string, index, path from t, table(flatten(v, 'o', outer => true)) order by 1 → 1,k,v,NULL,o.k;2,NULL,NULL,NULL,NULL
		select sum(g.value::int) from t, lateral flatten(v:a) f, lateral flatten(f.value:x) g → 3
		select value from t join lateral flatten(v:a) where index < 2 order by value → 9;10
		select max(value), min(value) from t, lateral flatten(v:a) where index < 2 → 10,9
		select index, value from t, lateral split_to_table('a,b', ',') where id = 1 order by 1 → 1,a;2,b
		select count(distinct id, v:o), count(distinct id, 1, 2), count(id) from t → 1,2,2
		select seq from t, lateral flatten(v:a) where seq = 1 → unsupported
		select value from t, lateral flatten(v, recursive => true) → unsupported
		select array_agg(id) within group (order by id desc), array_agg(v:none), listagg(v:none, ','), count_if(id > 2), median(id)::float from t → [2,1],[],,0,1.5
		select dateadd(day, row_number() over (order by seq4()) - 1, '2024-01-01'::date) from table(generator(rowcount => 2)) order by 1 → 2024-01-01;2024-01-02`)
}
