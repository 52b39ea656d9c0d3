//go:build cgo

package scalar_test

import "testing"

func TestEverydayDatesAndZones(t *testing.T) {
	check(t, "", `
datetime(timestamp '2025-03-09 10:00:00', 'America/Los_Angeles') → DATETIME 2025-03-09 03:00:00
timestamp(datetime '2025-03-09 02:30:00', 'America/New_York') → TIMESTAMP 2025-03-09 07:30:00
timestamp(datetime '2025-11-02 01:30:00', 'America/New_York') → TIMESTAMP 2025-11-02 05:30:00
timestamp_trunc(timestamp '2025-03-30 12:00:00', day, 'Europe/Berlin') → TIMESTAMP 2025-03-29 23:00:00
timestamp_trunc(timestamp '2025-05-20 12:10:00', hour, 'Asia/Kolkata') → TIMESTAMP 2025-05-20 11:30:00
timestamp_trunc(timestamp '2025-05-20 12:10:00', week(monday), '+9') → TIMESTAMP 2025-05-18 15:00:00
timestamp(date '2025-10-05', 'Australia/Sydney') → TIMESTAMP 2025-10-04 14:00:00
timestamp('2025-05-20 09:00:00', 'Asia/Tokyo') → TIMESTAMP 2025-05-20 00:00:00
date(timestamp '2025-05-20 02:00:00', '-08') → DATE 2025-05-19
date(timestamp '2025-05-20 20:00:00', 'UTC+9') → DATE 2025-05-21
date(timestamp '2025-05-20 20:00:00', 'Japan') → DATE 2025-05-21
date(timestamp '2025-05-20 02:00:00', 'US/Pacific') → DATE 2025-05-19
date('2025-05-20') → DATE 2025-05-20
date('2025-05-20 23:00:00', 'Asia/Tokyo') → DATE 2025-05-21
date(datetime '2025-05-20 23:00:00', 'Asia/Tokyo') → rejected
datetime('2025-05-20 10:00:00') → DATETIME 2025-05-20 10:00:00
datetime(date '2025-05-20', time '10:00:00') → DATETIME 2025-05-20 10:00:00
time(timestamp '2025-05-20 20:00:00', 'Asia/Tokyo') → TIME 05:00:00
timestamp_add(timestamp '2025-01-31', interval 1 month) → rejected
timestamp_sub(date '2025-01-31', interval 1 day) → DATETIME 2025-01-30 00:00:00
date_sub(timestamp '2025-01-31', interval 1 day) → TIMESTAMP 2025-01-30 00:00:00
date_add(date '2025-01-31', interval 1 hour) → rejected
date_add('2024-02-29', interval 1 year) → DATE 2025-02-28
date_add(date '2025-11-30', interval -3 quarter) → DATE 2025-02-28
datetime_add(cast(date '2025-01-31' as datetime), interval 1 month) → DATETIME 2025-02-28 00:00:00
date_trunc(timestamp '2025-05-20 10:00:00', month) → TIMESTAMP 2025-05-01 00:00:00
date_trunc(date '2021-01-01', isoyear) → DATE 2019-12-30
date_diff(date '2025-01-01', date '2024-12-31', year) → INT64 1
date_diff(date '2025-05-19', date '2025-05-18', isoweek) → INT64 1
timestamp_diff(timestamp '2025-05-21 01:00:00', timestamp '2025-05-20 02:00:00', day) → INT64 0
datetime_diff(datetime '2025-05-21 01:00:00', datetime '2025-05-20 02:00:00', day) → INT64 1
timestamp_diff(timestamp '2025-05-20 00:00:00', timestamp '2025-05-20 01:59:00', hour) → INT64 -1
extract(week from date '2025-01-04') → INT64 0
extract(isoweek from date '2024-12-30') → INT64 1
extract(date from timestamp '2025-05-20 20:00:00' at time zone 'Asia/Tokyo') → DATE 2025-05-21
extract(millisecond from timestamp '2025-05-20 20:00:05.123456') → INT64 123
extract(hour from date '2025-05-20') → rejected
last_day(date '2025-05-20', week) → DATE 2025-05-24
unix_seconds(timestamp '1969-12-31 23:59:59.5') → INT64 -1
timestamp '2025-05-20' - interval 3 day → TIMESTAMP 2025-05-17 00:00:00
date '2025-05-20' - interval 3 day → DATETIME 2025-05-17 00:00:00
timestamp '2025-05-20' - interval '3' day → TIMESTAMP 2025-05-17 00:00:00
date_sub(date '2025-05-20', interval '3' day) → DATE 2025-05-17
array_length(generate_date_array('2025-01-01', '2025-12-31', interval 1 month)) → INT64 12
coalesce(cast(null as timestamp), '1900-01-01') → TIMESTAMP 1900-01-01 00:00:00
coalesce(timestamp '2025-01-01', date '1900-01-01') → rejected
timestamp_bucket(timestamp '2025-05-20 10:17:00', interval 15 minute) → TIMESTAMP 2025-05-20 10:15:00
date_bucket(date '1949-12-29', interval 2 day) → DATE 1949-12-28
`)
}

func TestEverydayFormatsAndCasts(t *testing.T) {
	check(t, "", `
format_date('%Y-W%V %a %b %e %j Q%Q', date '2025-05-05') → STRING 2025-W19 Mon May  5 125 Q2
format_date('%Y年%m月', date '2025-05-05') → STRING 2025年05月
format_date('%Y%m%d', timestamp '2025-05-05 10:00:00') → STRING 20250505
format_timestamp('%FT%H:%M:%E3S%Ez', timestamp '2025-07-01 00:00:00.1239', 'America/New_York') → STRING 2025-06-30T20:00:00.123-04:00
format_timestamp('%c', timestamp '2008-12-25 15:30:00') → STRING Thu Dec 25 15:30:00 2008
format_timestamp('%F %T %Z', timestamp '2008-12-25 15:30:00') → STRING 2008-12-25 15:30:00 UTC
format_datetime('%I:%M %p', datetime '2025-05-05 00:05:00') → STRING 12:05 AM
parse_date('%Y%m', '202505') → DATE 2025-05-01
parse_date('%d %b %Y', '5 MAY 2025') → DATE 2025-05-05
parse_date('%m/%d/%y', '5/6/69') → DATE 1969-05-06
safe.parse_date('%Y%m%d', '20250230') → DATE NULL
parse_timestamp('%Y-%m-%dT%H:%M:%E*SZ', '2025-05-20T01:02:03.5Z') → TIMESTAMP 2025-05-20 01:02:03.5
parse_timestamp('%Y-%m-%dT%H:%M:%S%z', '2025-05-20T09:00:00+0900') → TIMESTAMP 2025-05-20 00:00:00
parse_timestamp('%Y/%m/%d %H:%M', '2025/5/20 9:00', 'Asia/Tokyo') → TIMESTAMP 2025-05-20 00:00:00
parse_timestamp('%F %T %Z', '2025-05-20 09:00:00 UTC') → TIMESTAMP 2025-05-20 09:00:00
parse_timestamp('%s', '86400') → TIMESTAMP 1970-01-02 00:00:00
cast(timestamp '2025-05-20 01:02:03.12' as string) → STRING 2025-05-20 01:02:03.120+00
cast(datetime '2025-05-20 01:02:03' as string) → STRING 2025-05-20 01:02:03
string(timestamp '2025-05-20 00:00:00', 'Asia/Kolkata') → STRING 2025-05-20 05:30:00+05:30
safe_cast('2025-05-20 10:00:00' as date) → DATE NULL
safe_cast('2025/05/20' as date) → DATE NULL
safe_cast('' as int64) → INT64 NULL
safe_cast('yes' as bool) → BOOL NULL
cast(-2.5 as int64) → INT64 -3
cast(1e20 as string) → STRING 1e+20
cast(10 / 2 as string) → STRING 5
cast(date '2025-05-20' as int64) → rejected
cast(date '2025-05-20' as string format 'YYYY-MM-DD') → STRING 2025-05-20
cast('20250520' as date format 'YYYYMMDD') → DATE 2025-05-20
round(2.5) → FLOAT64 3.0
round(1234.5, -2) → FLOAT64 1200.0
round(numeric '2.5', 0, 'ROUND_HALF_EVEN') → NUMERIC 2.000000000
mod(-7, 3) → INT64 -1
div(-7, 2) → INT64 -3
mod(15 / 2, 2) → rejected
1 = '1' → rejected
format('%05d|%.2f|%s', 42, 3.14159, 'x') → STRING 00042|3.14|x
`)
}

func TestEverydayTextAndArrays(t *testing.T) {
	check(t, "", `
substr('hello', -3, 2) → STRING ll
lpad('12345', 3, '0') → STRING 123
concat('a', 1, date '2025-01-01') → STRING a12025-01-01
split('a,b', ',')[safe_ordinal(3)] → STRING NULL
array_length(split('', ',')) → INT64 1
[1, 2][safe_offset(-1)] → INT64 NULL
array_to_string(['a', null, 'b'], '-') → STRING a-b
array(select distinct x from unnest([2, 1, 2]) x order by x) → ARRAY<INT64> [1, 2]
array(select as struct 1 a, 2 b)[0].b → INT64 2
array_slice([1, 2, 3, 4], 1, -2) → ARRAY<INT64> [2, 3]
[1] = [1] → rejected
regexp_extract('https://a.io/x?utm_source=g&b=1', r'[?&]utm_source=([^&]+)') → STRING g
regexp_extract('ab', r'(a)(b)') → fails many_groups
regexp_replace('a-b-c', r'(\w)-', r'\1_') → STRING a_b_c
regexp_extract_all('a1b22', r'\d+') → ARRAY<STRING> [1, 22]
regexp_extract('a1b22', r'\d+', 1, 2) → STRING 22
regexp_contains('ABC', r'(?i)^abc$') → BOOL true
'a_b' like r'a\_b' → BOOL true
to_hex(md5(cast(coalesce(cast(1 as string), '_') || '-' as string))) = to_hex(md5('1-')) → BOOL true
to_json_string(struct(1 as a, 'x' as b)) → STRING {"a":1,"b":"x"}
json_value('{"a":{"b":"x"}}', '$.a.b') → STRING x
json_extract_scalar('{"a":1}', '$.a') → STRING 1
length(generate_uuid()) → INT64 36
net.host('https://a.io/x') → unsupported
`)
}

func TestEverydayQueries(t *testing.T) {
	check(t, "", `
sum(n) over (order by n) from t order by id → INT64 20 NULL 10 10
sum(id) over (order by id range between 1 preceding and current row) from t order by id → INT64 1 3 5 7
count(distinct n) over (partition by k) from t order by id → INT64 1 1 1 1
last_value(id) over w from t window w as (order by id) order by id → INT64 1 2 3 4
lag(n, 1, 0) over (order by id) from t order by id → INT64 0 10 NULL 5
id from t qualify row_number() over (partition by k order by n desc) = 1 order by id → INT64 1 3 4
k from t group by 1 qualify rank() over (order by sum(n) desc) = 1 → STRING a
sum(n) as n from t group by k having n > 5 → INT64 10
id + 1 as x from t where x > 1 → rejected
k, n from t group by k → rejected
array_agg(t order by id desc limit 1)[offset(0)].id from t → INT64 4
r.id from (select array_agg(x order by id desc limit 1)[offset(0)].* from t x group by x.k) r order by 1 → INT64 2 3 4
any_value(id having max n) from t → INT64 1
string_agg(distinct k, '|' order by k desc) from t → STRING b|a
approx_count_distinct(n) from t → INT64 2
approx_quantiles(n, 2)[offset(1)] from t → unsupported
percentile_cont(n, 0.5) over () from t limit 1 → FLOAT64 5.0
count(*) from t where k not in (select k from t where id > 2) → INT64 0
count(*) from t a full join t b using (k) → INT64 7
count(*) from t left join unnest(split(k, '')) x → INT64 4
count(*) from t a where not exists (select 1 from t b where b.k = a.k and b.id > a.id) → INT64 3
(select id from t) → fails translate.many_rows
sum(n) from t group by rollup (k) order by 1 → INT64 5 5 10 20
1 union select 2 → rejected
n from t except distinct select 5 order by 1 → INT64 NULL 10
a from (select k, n from t) pivot (sum(n) for k in ('a', 'b')) → INT64 10
v from (select id, n from t where id < 3) unpivot (v for c in (id, n)) order by 1 → INT64 1 2 10
x from (with recursive r as (select 1 x union all select x + 1 from r where x < 3) select * from r) order by 1 → INT64 1 2 3
count(*) from (with recursive r as (select 1 x union all select x + 1 from r where x < 499) select * from r) → INT64 499
count(*) from (with recursive r as (select 1 x union all select x + 1 from r) select * from r) → unsupported translate.too_many_rounds
x from (with recursive r as (select id x from t where id > 9 union all select x + 1 from r) select * from r) → INT64
x from (with recursive r as (select 1 x union all select 3 union all select id from t join r on id = x + 1) select * from r) order by 1 → INT64 1 2 3 3 4 4
x from (with recursive r as (select 1.5 x union all select 2 from r where x < 2) select * from r) order by 1 → FLOAT64 1.5 2.0
x from (with recursive r as (select 1 x union all select x + 0.5 from r where x < 2) select * from r) → rejected
x from (with recursive r as (select 1 x union all select max(x) from r) select * from r) → unsupported
x from (with recursive r as (select 1 x union all select x from t left join r on id = x) select * from r) → unsupported
a from (select 1 a, 2 b union all by name select 3 b, 4 a) order by 1 → INT64 1 4
`)
}

// The values for repeated text come from github.com/dgryski/go-farm.
func TestFarmFingerprint(t *testing.T) {
	check(t, "", `
farm_fingerprint(left(repeat('increlab 0123', 20), 0)) → INT64 -7286425919675154353
farm_fingerprint(left(repeat('increlab 0123', 20), 1)) → INT64 -9189916281559197516
farm_fingerprint(left(repeat('increlab 0123', 20), 3)) → INT64 -4513248281146672796
farm_fingerprint(left(repeat('increlab 0123', 20), 4)) → INT64 -587901196506023879
farm_fingerprint(left(repeat('increlab 0123', 20), 7)) → INT64 -8594979368080114565
farm_fingerprint(left(repeat('increlab 0123', 20), 8)) → INT64 -4051935823014330463
farm_fingerprint(left(repeat('increlab 0123', 20), 16)) → INT64 7507113086366747399
farm_fingerprint(left(repeat('increlab 0123', 20), 17)) → INT64 5930312558914735929
farm_fingerprint(left(repeat('increlab 0123', 20), 32)) → INT64 5577759787946133775
farm_fingerprint(left(repeat('increlab 0123', 20), 33)) → INT64 -1290936079567261080
farm_fingerprint(left(repeat('increlab 0123', 20), 64)) → INT64 8115232019870500448
farm_fingerprint(repeat('a', 65)) → unsupported long_fingerprint
farm_fingerprint(x) from unnest(['1footrue', '2applefalse', null, '3true']) x → INT64 -1541654101129638711 2794438866806483259 NULL -4880158226897771312
farm_fingerprint(b'3true') → INT64 -4880158226897771312`)
}

func TestJSONInStrings(t *testing.T) {
	check(t, "", `
json_value('{"x": {"a": 1}, "y": "\\"a\\": 2", "a" : 3.50 }', '$.a') → STRING 3.50
json_value('{"x": {"a": 1}}', '$.a') → STRING NULL
json_value('{"a": [[1, 2], {"b": true}]}', '$.a[1].b') → STRING true
json_value('{"a": [1]}', '$.a[1]') → STRING NULL
json_value('{"a": [1]}', '$.a') → STRING NULL
json_value('[{"a": 1}]', '$.a') → STRING NULL
json_value('{"a": 1}', '$[0]') → STRING NULL
json_value('{"a": "[1]"}', '$.a[0]') → STRING NULL
json_value('{"ab": 1,\n"a"\n:\t":2", "a": 3}', '$.a') → STRING :2
json_value(' [\n"a,b", [1], 7 ] ', '$[2]') → STRING 7
json_value('{"a": \x01}', '$.a') → unsupported json_text
json_value(cast(null as string)) → STRING NULL
json_value(json_query(concat('{"a": {"b": ', id, '}}'), '$.a'), '$.b') from t order by id → STRING 1 2 3 4
json_value('{"a": null}', '$.a') → STRING NULL
length(json_value('{"a": ""}', '$.a')) → INT64 0
json_value(r'{"a": "\u65e5\"\\n\n"}', '$.a') = '日"\\n\n' → BOOL true
json_value('{"a.b": 1}', '$."a.b"') → STRING 1
json_extract_scalar('{"a.b": 1}', "$['a.b']") → STRING 1
json_value(' "x" ') → STRING x
json_value(k, '$.a') from t → STRING NULL NULL NULL NULL
json_value('{"a": 1,}', '$.a') → unsupported json_text
json_value('{"a": 1 2}', '$.a') → unsupported json_text
json_value('{}', '$..a') → unsupported
json_query('{"a": {"b": [1, "x y"]}}', '$.a') → STRING {"b":[1,"x y"]}
json_query('{"a": null}', '$.a') → STRING NULL
json_value(x, '$.n') from unnest(json_extract_array('[{"n": 1}, {"m": [2, 3]}]')) x → STRING 1 NULL
array_length(json_query_array('{"a": []}', '$.a')) → INT64 0
array_to_string(json_value_array('{"a": ["x, y", 2, null, true]}', '$.a'), '|', '-') → STRING x, y|2|-|true
array_length(json_extract_string_array('[]')) → INT64 0
json_value_array('["a", {"b": 1}]') is null → BOOL true
json_value_array('{"a": 1}', '$.a') is null → BOOL true
to_json_string(t) from t where id = 2 → STRING {"id":2,"k":"a","n":null}
to_json_string(struct([struct([1, 2] as b)] as a, cast([] as array<int64>) as e, cast(null as array<int64>) as z)) → STRING {"a":[{"b":[1,2]}],"e":[],"z":null}
to_json_string((9007199254740993, numeric '1.5', 2.0, 'a"\n', timestamp '2025-01-02 03:04:05')) → STRING {"":"9007199254740993","":"1.5","":2,"":"a\"\n","":"2025-01-02T03:04:05Z"}
to_json_string(null) → STRING null`)
}

func TestBucketsSlicesAndPivots(t *testing.T) {
	check(t, "", `
datetime_bucket(datetime '2025-05-20 10:00:00', interval 7 day, datetime '2025-05-26') → DATETIME 2025-05-19 00:00:00
date_bucket(date '2025-05-20', interval 1 month) → unsupported
timestamp_bucket(timestamp '2025-05-20', interval 0 hour) → fails temporal.bucket_width
cast(timestamp '2025-05-20 20:01:02' as string format 'yyyy/mm/dd HH24:MI:SS' at time zone 'Asia/Tokyo') → STRING 2025/05/21 05:01:02
cast(date '2025-05-20' as string format 'DDD') → unsupported
cast('05-20' as date format 'MM-DD') → unsupported
cast('x' as date format 'YYYY-MM') → unsupported temporal.cast_format
array_slice([1, 2, 3], -30, 30) → ARRAY<INT64> [1, 2, 3]
array_slice([1, 2, 3], 2, 1) → ARRAY<INT64> []
array_slice([1, 2, 3], 5, 9) → ARRAY<INT64> []
to_json_string(p) from (select k, n from t) pivot (count(*) c, max(n) m for k in ('a', null as none)) p → STRING {"c_a":2,"m_a":10,"c_none":1,"m_none":5}
to_json_string(p) from (select n from t) pivot (count(*) c for n in (0, 5, 0xA)) p → STRING {"c_0":0,"c_5":2,"c_10":1}
_5 from t pivot (any_value(id) for n in (5)) order by k → INT64 4 NULL 3
to_json_string(u) from t unpivot include nulls (v for c in (n as 'N')) u where id = 2 → STRING {"id":2,"k":"a","v":null,"c":"N"}
v from t unpivot (v for c in (k, n)) → rejected`)
}

func TestEdgesOfEverydaySQL(t *testing.T) {
	check(t, "", `
timestamp_trunc(cast(date '2025-05-20' as timestamp), month) → TIMESTAMP 2025-05-01 00:00:00
datetime_diff(cast('2025-05-20' as datetime), cast('2025-01-31' as datetime), month) → INT64 4
timestamp_trunc(timestamp '2025-11-02 06:30:00', hour, 'America/New_York') → TIMESTAMP 2025-11-02 06:00:00
timestamp_trunc(timestamp '2018-11-04 12:00:00', day, 'America/Sao_Paulo') → TIMESTAMP 2018-11-04 03:00:00
datetime(timestamp '2060-07-01 00:00:00', 'Europe/London') → unsupported temporal.zone_years
date(timestamp '2025-05-20 20:00:00', z) from unnest(['Asia/Tokyo', 'America/Denver', '+05:30']) z → DATE 2025-05-21 2025-05-20 2025-05-21
date(timestamp '2025-05-20 20:00:00', 'JST') → rejected
timestamp(datetime '2025-03-09 02:30:00', if(id = 1, 'America/New_York', 'Asia/Tokyo')) from t where id < 3 order by id → TIMESTAMP 2025-03-09 07:30:00 2025-03-08 17:30:00
timestamp_trunc(timestamp '2025-03-30 12:00:00', day, z) from unnest(['Europe/Berlin', null]) z → TIMESTAMP 2025-03-29 23:00:00 NULL
timestamp_trunc(timestamp '2025-11-02 06:30:00', hour, z) from unnest(['America/New_York']) z → TIMESTAMP 2025-11-02 06:00:00
format_timestamp('%R%Ez', timestamp '2025-07-01', z) from unnest(['Europe/London', '-3']) z → STRING 01:00+01:00 21:00-03:00
date(timestamp '2025-05-20', 'Asia' || '/Tokyo') → unsupported temporal.zone_at_run_time
date(2025, 2, 30) → fails temporal.bad_fields
timestamp('2025-05-20T01:02:03Z') → TIMESTAMP 2025-05-20 01:02:03
cast(x as timestamp) from unnest(['2025-05-20 01:02:03 UTC', '2025-05-20T09:00:00+09:00']) x → TIMESTAMP 2025-05-20 01:02:03 2025-05-20 00:00:00
safe_cast('2025-05-20 01:02' as timestamp) → TIMESTAMP NULL
date(x) from unnest(['2025-05-20']) x → DATE 2025-05-20
datetime(x) from unnest(['2025-05-20 01:00:00']) x → DATETIME 2025-05-20 01:00:00
timestamp_millis(1500) → TIMESTAMP 1970-01-01 00:00:01.5
timestamp_seconds(10 / 2) → rejected
date '2025-05-20' = x from unnest(['2025-05-20']) x → rejected
timestamp '2025-05-20' > datetime '2025-05-20' → rejected
timestamp '2025-05-20' between '2025-05-19' and '2025-05-20' → BOOL true
extract(dayofyear from datetime '2024-12-31') → INT64 366
extract(week(monday) from date '2017-11-05') → INT64 44
time_diff(time '15:30:00', time '14:35:00', minute) → INT64 55
greatest(date '2025-01-01', '2025-02-01') → DATE 2025-02-01
format_date('%-d', date '2025-05-05') → unsupported
format_date('%A %B %U', date '2025-01-05') → STRING Sunday January 01
format('%.1f%%', 12.34) → STRING 12.3%
cast(0.1 + 0.2 as string) → STRING 0.30000000000000004
cast(1.005 as numeric) * 100 → NUMERIC 100.500000000
cast('1.25' as decimal) → NUMERIC 1.250000000
cast(1 as int) + cast(1 as bigint) → INT64 2
cast(1 as float) → rejected
cast(1 as varchar) → rejected
5 % 2 → rejected
9223372036854775807 + 1 → fails overflow
sqrt(-1) → fails domain
floor(7 / 2) → FLOAT64 3.0
trunc(-1.57, 1) → FLOAT64 -1.5
nullif(0, 0.0) → FLOAT64 NULL
ifnull(1, 'a') → rejected
'a' < 'B' → BOOL false
trim('xxaxx', 'x') → STRING a
replace('abc', '', 'x') → STRING abc
regexp_replace('abc', '', '-') → STRING -a-b-c-
regexp_replace('a.b', r'\.', '$1') → STRING a$1b
regexp_extract('ac', r'a(b)?c') → STRING NULL
split('abc', '')[offset(1)] → STRING b
array_reverse(split('a/b/c', '/'))[safe_offset(0)] → STRING c
substr('日本語', 2) → STRING 本語
avg(n) from t → FLOAT64 6.666666666666667
sum(n) from t where false → INT64 NULL
logical_or(n > 20) from t → BOOL false
count(distinct concat(k, n)) from t → INT64 2
max_by(id, n) from t → INT64 1
sum(n) / sum(sum(n)) over () from t group by k order by k → FLOAT64 0.25 0.5 0.25
id from t order by n desc, id limit 2 offset 2 → INT64 4 2
array_length(array_agg(id) over (order by id rows between 1 preceding and 1 following)) from t order by id → INT64 2 3 3 2
first_value(n ignore nulls) over (order by id rows between current row and unbounded following) from t order by id → INT64 10 5 5 5
(select max(x) from unnest([id, n]) x) from t order by id → INT64 10 2 5 5
exists(select 1 from unnest([1, 2]) x where x = id) from t order by id → BOOL true true false false
(select value.s from unnest([struct('p' as key, struct('v' as s) as value)]) where key = 'p') → STRING v
x from t left join unnest([1, 2]) x on x = id order by id → INT64 1 2 NULL NULL
k from t a full join (select 'z' k) b using (k) order by k → STRING NULL a a b z
id from t a join t b on a.id = b.id → rejected
count(*) from t a join t b on a.k = b.k or a.k is null and b.k is null → INT64 6
count(*) from (select distinct * from t union distinct select * from t) → INT64 4
count(*) from t where struct(k, n) in (select as struct k, n from t) → INT64 2
count(*) from t where (k, n) in (select k, n from t) → rejected
row_number() over (partition by n / 2) from t → rejected
json_value(any_value('{"a":1}'), '$.a') from t → STRING 1
to_json_string((select array_agg(struct(id) order by id limit 2) from t)) → STRING [{"id":1},{"id":2}]
farm_fingerprint(to_json_string((select 1))) = farm_fingerprint('1') → BOOL true`)
}
