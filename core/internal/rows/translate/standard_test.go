package translate_test

import (
	"testing"

	"github.com/increlab/increlab/core/internal/rows/dialects/athena"
	"github.com/increlab/increlab/core/internal/rows/dialects/databricks"
	"github.com/increlab/increlab/core/internal/rows/dialects/dialecttest"
	"github.com/increlab/increlab/core/internal/rows/dialects/postgres"
	"github.com/increlab/increlab/core/internal/rows/dialects/redshift"
	"github.com/increlab/increlab/core/internal/rows/dialects/snowflake"
	athenaSQL "github.com/increlab/increlab/core/internal/warehouse/athena"
	postgresSQL "github.com/increlab/increlab/core/internal/warehouse/postgres"
	redshiftSQL "github.com/increlab/increlab/core/internal/warehouse/redshift"
	snowflakeSQL "github.com/increlab/increlab/core/internal/warehouse/snowflake"
	sparkSQL "github.com/increlab/increlab/core/internal/warehouse/spark"
)

func TestQueriesOfPostgres(t *testing.T) {
	dialecttest.Check(t, postgres.Dialect, postgresSQL.Dialect, `
		id from t order by n, id → INT64 3 4 1 2
		id from t order by n desc, id → INT64 2 1 3 4
		id as a, a from t → refused
		id as a from t where a = 1 → refused
		count(*) as c from t group by k having c > 1 → refused
		-id as id from t order by id → INT64 -4 -3 -2 -1
		-id as id from t order by id + 0 → INT64 -1 -2 -3 -4
		1 as n from t group by n → INT64 1 1 1
		k as key from t group by key order by 1 → STRING a b NULL
		"Id" from (select id as "Id", k as id from t) s order by 1 → INT64 1 2 3 4
		id from (select id as "Id" from t) s → refused
		s from (select 7 as s) s → INT64 7
		max from (select max(id) from t) s → INT64 4
		public.t.id from t order by 1 limit 1 → INT64 1
		distinct on (k) id from t order by k, n desc → INT64 2 3 4
		id from (select distinct on (n) id from t order by n, id desc) s order by 1 → INT64 1 2 4
		distinct on (k) id from t order by n → refused
		count(*) filter (where n = 5) from t → INT64 2
		count(*) filter (where n = 5) over (order by id) from t order by id → INT64 0 0 1 2
		string_agg(k, '' order by id desc) filter (where id > 1) from t → STRING ba
		b from (values (1, 'x'), (2, null)) v (a, b) order by a → STRING x NULL
		column2 from (values (1, 'x')) v (a) → STRING x
		a from (values (1), (2, 3)) v (a) → refused
		* from (with c (x) as (select 5) select x from c) s → INT64 5
		* from (with recursive c (x) as (select 1 union all select x + 1 from c where x < 3) select x from c) s order by 1 → INT64 1 2 3
		o.id from t left join lateral (select id from t u where u.k = t.k and u.id > t.id limit 1) o on true order by t.id → INT64 2 NULL NULL NULL
		count(*) from t natural join (select 5 as n) s → INT64 2
		count(*) from t join t u → refused
		id from t order by id offset 1 rows fetch first 2 rows only → INT64 2 3
		id from t order by id limit all offset 3 → INT64 4
		n from t except all select 5 order by 1 → INT64 5 10 NULL
		1 union select 1 union all select 1 → INT64 1 1
		1 union select 2 intersect select 2 → unsupported
		count(*) where false → INT64 0
		id from t where id = any (select n - 2 from t) → INT64 3
		id from t where (id, n) in (select 3, 5) → INT64 3
		id from t qualify row_number() over () = 1 → refused
		k from t group by all → refused
		id, from t → refused
		rank() over () from t limit 1 → INT64 1
		last_value(id) over (order by id) from t order by 1 → INT64 1 2 3 4
		trim(leading 'x' from 'xax') || trim(both from ' b ') || trim('x' from 'xcx') → STRING axbc
		position('c' in 'abc') → INT64 3
		substring('abcd' from 2 for 2) → STRING bc
		k from t where k similar to 'a' → unsupported
		count(*) over (order by date '2025-01-01' + 2 * id::int range between interval '3 days' preceding and current row) from t order by id → INT64 1 2 2 2
		current_user → unsupported`)
}

func TestQueriesOfSnowflake(t *testing.T) {
	dialecttest.Check(t, snowflake.Dialect, snowflakeSQL.Dialect, `
		b from (select k || 'x' as a, a || a as b from t where a = 'bx') → STRING bxbx
		b from (select 'z' as k, k as b from t where id = 3) → STRING b
		b from (select a as b, k as a from t) → refused
		b from (select k, max(k) as a, a || '!' as b from t group by all) order by 1 → STRING a! b! NULL
		b from (select k || 'x' as a, max(a) as b from t group by a) order by 1 → STRING ax bx NULL
		b from (select lag(k) over (order by id) as a, a || '!' as b from t qualify a = 'b') → STRING b!
		k, max(id) as id from t group by k having id = 3 → STRING b
		k, sum(n) as n from t group by k having sum(n) = 10 order by sum(n) → STRING a
		'z' as k from t qualify row_number() over (partition by k order by id) = 1 → STRING z z z
		k, rank() over (order by id) as r from t where r = 1 → refused
		"K" from t where id = 3 → STRING b
		"k" from t → refused
		z from (select * exclude (id, n) rename k as z from t) order by 1 limit 1 → STRING a
		top 1 k from t where k is not null order by id desc → STRING b
		k from t minus select 'a' order by 1 → STRING b NULL
		k from t except all select 'a' → refused
		column1 from values ('p'), ('q') order by 1 → STRING p q
		last_value(k) ignore nulls over (order by id) from t → STRING b b b b
		lag(k) ignore nulls over (order by id desc) from t order by id → STRING a b NULL NULL
		listagg(k) within group (order by id desc) over () from t limit 1 → STRING baa
		row_number() over () from t → refused
		count(*) filter (where true) from t → refused
		u.k, from t join t u where t.id = 1 and u.id = 3 → STRING b
		* from (with c (x) as (select 'a' union all select x || 'a' from c where x <> 'aa') select x from c) order by 1 → STRING a aa
		t.k from t join (select 3 as id) u using (t.id) → STRING b
		t.id as a from t join t u on a = u.id → unsupported
		k from t sample (10) where true → unsupported
		k from t start with id = 1 connect by prior id = n → unsupported`)
}

func TestQueriesOfDatabricks(t *testing.T) {
	dialecttest.Check(t, databricks.Dialect, sparkSQL.Dialect, `
		k from t order by k → STRING NULL a a b
		b from (select k as a, a as b from t where id = 3) → STRING b
		k as a from t where a = 'b' → refused
		col2 from values (1, 'x') → STRING x
		b from values (1, 'x'), (2, 'y') as v (a, b) where a = 2 → STRING y
		a from values (1, 'x') as v (a) → refused
		k || 'x' as a from t group by a having a > 'b' → STRING bx
		concat(from, to) from (select k as from, k as to from t) where to = 'b' and from = to → STRING bb
		to, from from (select k as from, k as to from t) order by from desc limit 1 → STRING b
		k from t group by k with rollup → unsupported`)
}

func TestQueriesOfAthena(t *testing.T) {
	dialecttest.Check(t, athena.Dialect, athenaSQL.Dialect, `
		k from t order by k desc → STRING b a a NULL
		k as a from t group by a → refused
		k as a from t where id > 1 order by a || 'x' → STRING a b NULL
		v from (values 'p', 'q') as s (v) order by 1 → STRING p q
		k from t order by id offset 2 limit 1 → STRING b`)
}

func TestQueriesOfRedshift(t *testing.T) {
	dialecttest.Check(t, redshift.Dialect, redshiftSQL.Dialect, `
		max(k) over (order by id) from t → refused
		max(k) over (order by id rows unbounded preceding) from t order by id → STRING a a b b
		lag(k) over (order by id) from t order by id → STRING NULL a a b
		distinct on (k) k from t → refused
		"K" from t where id = 3 → STRING b`)
}
