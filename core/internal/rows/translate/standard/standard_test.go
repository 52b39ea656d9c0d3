//go:build cgo

package standard_test

import (
	"testing"

	"github.com/increlab/increlab/core/internal/rows/dialects/athena"
	"github.com/increlab/increlab/core/internal/rows/dialects/dialecttest"
	"github.com/increlab/increlab/core/internal/rows/dialects/postgres"
	"github.com/increlab/increlab/core/internal/rows/dialects/redshift"
	"github.com/increlab/increlab/core/internal/rows/dialects/snowflake"
	"github.com/increlab/increlab/core/internal/rows/dialects/spark"
	athenasql "github.com/increlab/increlab/core/internal/warehouse/athena"
	postgressql "github.com/increlab/increlab/core/internal/warehouse/postgres"
	redshiftsql "github.com/increlab/increlab/core/internal/warehouse/redshift"
	snowflakesql "github.com/increlab/increlab/core/internal/warehouse/snowflake"
	sparksql "github.com/increlab/increlab/core/internal/warehouse/spark"
)

func TestPostgres(t *testing.T) {
	dialecttest.Check(t, postgres.Dialect, postgressql.Dialect, `
		current_date - 3 → DATE 2025-06-20
		2 + current_date → DATE 2025-06-25
		current_date - interval '3 days' → DATETIME 2025-06-20 00:00:00
		current_date - interval '3' day → DATETIME 2025-06-20 00:00:00
		current_date - interval 3 day → refused
		now() - interval '1 month 2 days 03:04:05' → TIMESTAMP 2025-05-21 08:55:55
		now() + interval '-1.5 days' → TIMESTAMP 2025-06-22 00:00:00
		now() + '90 min' → TIMESTAMP 2025-06-23 13:30:00
		now() - interval '1 quarter' → refused
		now() - interval '1 fortnight' → unsupported
		now() - 1 → refused
		localtimestamp + (id || ' days')::interval from t where id = 2 → DATETIME 2025-06-25 12:00:00
		date '2026-01-31' + interval '1 month' * id from t where id = 1 → DATETIME 2026-02-28 00:00:00
		date '2026-03-01' - '2026-02-01' → INT64 28
		now() - timestamp '2025-06-22 10:00' > interval '1 day' → BOOL true
		extract(day from now() - date '2025-06-20')::int → INT64 3
		extract(epoch from interval '1 day 1 second')::int → INT64 86401
		current_date < now() → BOOL true
		coalesce(null::date, now(), '2020-01-01') → TIMESTAMP 2025-06-23 12:00:00
		current_date = '2025-06-23 10:00' → BOOL true
		current_date > '2025-06-23'::text → refused
		'2025-02-30'::date → refused
		'June 3, 2025'::date → unsupported
		'2025-06-01T09:00+09'::timestamptz → TIMESTAMP 2025-06-01 00:00:00
		timestamp with time zone '2025-06-01 09:00 Asia/Tokyo' → TIMESTAMP 2025-06-01 00:00:00
		('2025-06-01 09:00' || ':00-03:30')::timestamptz → TIMESTAMP 2025-06-01 12:30:00
		('2025-06-01 09:00' || '+09')::timestamp → DATETIME 2025-06-01 09:00:00
		('2025-06-01' || '')::timestamptz → TIMESTAMP 2025-06-01 00:00:00
		now() at time zone 'utc' → DATETIME 2025-06-23 12:00:00
		localtimestamp at time zone 'Asia/Tokyo' → TIMESTAMP 2025-06-23 03:00:00
		now() at time zone '+09' → unsupported
		now()::text → STRING 2025-06-23 12:00:00+00
		timestamp '2025-06-01 09:00:10.250'::text → STRING 2025-06-01 09:00:10.25
		-7 / 2 → INT64 -3
		-7 % 2 → INT64 -1
		7 / 2.0 → NUMERIC 3.500000000
		7 / -3.0 → NUMERIC -2.333333333
		1 / 0 → refused
		2147483647 + 1 → refused
		2147483647::bigint + 1 → INT64 2147483648
		sum(id) / 4 from t → INT64 2
		sum(id::bigint) / 4 from t → NUMERIC 2.500000000
		avg(id) from t → NUMERIC 2.500000000
		(1.50 * 2.0)::text → STRING 3.000
		(1 / 3.0)::text → unsupported
		round(2 / 3.0, 2)::text → STRING 0.67
		1.005::numeric(5, 2)::text → STRING 1.01
		1000::numeric(5, 2) → refused
		1e-12::numeric(38, 18) → unsupported
		2.5::float8::int → INT64 2
		2.5::int → INT64 3
		'2.5'::int → refused
		70000::smallint → refused
		2::float8::text → STRING 2
		'abcdef'::varchar(3) → STRING abc
		' Yes'::boolean → BOOL true
		1 = '1' → BOOL true
		1 || 2 → refused
		'a' || 1 || true → STRING a1true
		'a_b' like 'a!_b' escape '!' → BOOL true
		'Ab' not ilike 'a%' → BOOL false
		'ab' !~ '^b' → BOOL true
		'nan'::float8 = 'nan'::float8 → BOOL true
		try_cast('1' as int) → refused
		1 <=> 1 → refused`)
}

func TestRedshift(t *testing.T) {
	dialecttest.Check(t, redshift.Dialect, redshiftsql.Dialect, `
		sysdate - 1 → DATETIME 2025-06-22 12:00:00
		avg(id) from t → INT64 2
		'a ' in ('a', 'b') → BOOL true
		(2 / 3.0)::varchar → STRING 0.6666
		2.7::numeric::varchar → STRING 3
		current_date > '2025-06-01'::varchar → BOOL true`)
}

func TestSnowflake(t *testing.T) {
	dialecttest.Check(t, snowflake.Dialect, snowflakesql.Dialect, `
		current_date - interval '1 day' → DATE 2025-06-22
		current_date - interval '1 day, 2 hours' → DATETIME 2025-06-21 22:00:00
		current_date - '2025-06-01'::date → INT64 22
		current_timestamp - current_timestamp → refused
		nvl(null::timestamp_ltz, current_date) → TIMESTAMP 2025-06-23 00:00:00
		(2 / 3)::varchar → STRING 0.666667
		(2.25 / 7)::varchar → STRING 0.32142857
		avg(id)::varchar from t → STRING 2.500000
		sum(id::number(10, 2))::varchar from t → STRING 10.00
		coalesce(1.5, 2.25)::varchar → STRING 1.50
		'2.5'::int → INT64 3
		'5'::varchar + 1 = 6 → BOOL true
		9223372036854775807 + 1 → unsupported
		123::number(2) → refused
		'abcd'::varchar(3) → refused
		try_cast('soon' as date) → DATE NULL
		'2025-06-01 09:00'::timestamp::varchar → STRING 2025-06-01 09:00:00.000
		1 || 2 → STRING 12
		length(123) → INT64 3
		iff(1, 'a', 'b') → STRING a
		'a\\b' like 'a\\b' → BOOL true
		'Ab' ilike any ('x', 'a%') → BOOL true
		'abc' rlike 'b' → BOOL false`)
}

func TestSpark(t *testing.T) {
	dialecttest.Check(t, spark.Dialect, sparksql.Dialect, `
		current_date - interval 3 days → DATE 2025-06-20
		current_date - interval '1 week' → DATE 2025-06-16
		current_date - interval 24 hours → TIMESTAMP 2025-06-22 00:00:00
		current_timestamp + interval 1 day 2 hours → TIMESTAMP 2025-06-24 14:00:00
		current_timestamp + interval 1 month 2 hours → refused
		current_timestamp + interval 1 month / 2 → unsupported
		current_date + interval -'3' day → DATE 2025-06-20
		cast(timestamp '1970-01-01 00:01:00.9' as long) → INT64 60
		cast(90.5 as timestamp) → TIMESTAMP 1970-01-01 00:01:30.5
		7 div nullif(2, 0.0) → INT64 3
		'1.5' + 1.5 → FLOAT64 3.0
		cast(0.1 as float) + cast(0.2 as float) → FLOAT64 0.3
		cast(cast(0.1 as float) as double) → FLOAT64 0.10000000149011612
		current_date - date '2025-06-20' = interval 3 days → BOOL true
		date_add(current_timestamp, 1) → DATE 2025-06-24
		7 / 2 → FLOAT64 3.5
		-7 div 2 → INT64 -3
		cast(1.0 / 3 as string) → STRING 0.333333
		cast(avg(cast(id as decimal(5, 1))) as string) from t → STRING 2.50000
		cast(-2.9 as int) → INT64 -2
		cast(2e0 as string) → STRING 2.0
		cast(1.25e10 as string) → STRING 1.25E10
		null <=> null → BOOL true
		1 == 1 → BOOL true
		'abc' not rlike 'b' → BOOL false
		1 div → INT64 1`)
}

func TestAthena(t *testing.T) {
	dialecttest.Check(t, athena.Dialect, athenasql.Dialect, `
		current_date - interval '1' month → DATE 2025-05-23
		current_date - interval '48' hour → DATE 2025-06-21
		current_date - interval '1' hour → refused
		current_date - interval '1 day' → refused
		current_date - interval '1' week → refused
		current_date - 1 → refused
		current_date > '2025-01-01' → refused
		coalesce(current_date, '2025-01-01') → refused
		cast('2025-01-01 10:00:00' as date) → refused
		'1'::int → refused
		'a' || 1 → refused
		'a' ilike 'A' → refused
		cast(2 / 3.0 as varchar) → STRING 0.7
		cast(75e-2 as varchar) → STRING 7.5E-1
		1e0 / 0 → FLOAT64 inf
		cast(timestamp '2025-01-01 10:00:00' as varchar) → STRING 2025-01-01 10:00:00
		now() at time zone 'Asia/Tokyo' = now() → BOOL true
		hour(now() at time zone 'Asia/Tokyo') → INT64 21
		cast(now() at time zone 'Asia/Tokyo' as timestamp) → DATETIME 2025-06-23 21:00:00
		date_trunc('day', now() at time zone 'Asia/Tokyo') → TIMESTAMP 2025-06-22 15:00:00
		date(date_add('hour', 4, now() at time zone 'Asia/Tokyo')) → DATE 2025-06-24`)
}
