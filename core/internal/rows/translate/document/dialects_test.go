//go:build cgo

package document_test

import (
	"testing"

	"github.com/increlab/increlab/core/internal/rows/dialects/athena"
	"github.com/increlab/increlab/core/internal/rows/dialects/databricks"
	"github.com/increlab/increlab/core/internal/rows/dialects/dialecttest"
	"github.com/increlab/increlab/core/internal/rows/dialects/postgres"
	"github.com/increlab/increlab/core/internal/rows/dialects/redshift"
	athenaadapter "github.com/increlab/increlab/core/internal/warehouse/athena"
	postgresadapter "github.com/increlab/increlab/core/internal/warehouse/postgres"
	redshiftadapter "github.com/increlab/increlab/core/internal/warehouse/redshift"
	sparkadapter "github.com/increlab/increlab/core/internal/warehouse/spark"
)

// The outcomes are model-derived from each warehouse's reference.
const sample = `with t as (select 1 as id, '{"a": [1, {"b": "x"}, null], "n": 2.50, "Z": true}' as s) select @`

func TestPostgres(t *testing.T) {
	dialecttest.CheckRows(t, postgres.Dialect, postgresadapter.Dialect, sample, `
		s::jsonb -> 'a' -> 1 ->> 'b', s::jsonb ->> 'n', s::jsonb -> 'a' ->> -3, s::jsonb #>> '{a,1,b}', s::jsonb -> 'a' ->> 2, s::jsonb -> 0 from t → x,2.50,1,x,NULL,NULL
		(s::jsonb -> 'a' -> 0)::int, (s::jsonb #> '{a,1,b}')::text, jsonb_extract_path_text(s::jsonb, 'a', '0'), jsonb_array_length(s::jsonb -> 'a') from t → 1,"x",1,3
		s::jsonb ->> 'a' from t → unsupported
		(s || '}')::jsonb from t → refused
		e ->> 'b', e.value from t, jsonb_array_elements(s::jsonb -> 'a') e where e ->> 'b' = 'x' → x,{"b":"x"}
		x from t, jsonb_array_elements_text(s::jsonb) x → refused
		x, i from unnest(array[7, 8]) with ordinality as u(x, i) → 7,1;8,2
		id, g from t left join lateral generate_series(2, id) g on true → 1,NULL
		g from generate_series(5, 1, -2) g → 5;3;1
		g::date from generate_series(date '2025-01-31', date '2025-04-01', interval '1 month') g → 2025-01-31;2025-02-28;2025-03-28
		generate_series(timestamp '2025-01-01', timestamp '2025-01-02', '1 day')::date as d → 2025-01-01;2025-01-02
		unnest(array[1, 2]) as x, count(*) → unsupported`)
}

func TestDatabricks(t *testing.T) {
	dialecttest.CheckRows(t, databricks.Dialect, sparkadapter.Dialect, sample, `
		get_json_object(s, '$.a[1].b'), get_json_object(s, '$.a'), get_json_object(s, '$.z'), s:a[1].b, s:none from t → x,[1,{"b":"x"},null],NULL,x,NULL
		get_json_object(s, '$.n') from t → unsupported
		s:z from t → unsupported
		id, x from t lateral view explode(array(3, 4)) e as x order by x → 1,3;1,4
		id, p, x from t lateral view outer posexplode(slice(array(3), 2, 1)) e as p, x → 1,NULL,NULL
		id, e.pos, col from t lateral view posexplode(array(3)) e → 1,0,3
		*, explode(array(5, 6)) as x from (select id from t) order by x → 1,5;1,6`)
}

func TestAthena(t *testing.T) {
	dialecttest.CheckRows(t, athena.Dialect, athenaadapter.Dialect, sample, `
		json_extract_scalar(s, '$.a[1].b'), json_extract_scalar(json_extract(s, '$.a'), '$[0]'), cast(json_extract(s, '$.Z') as boolean) from t → x,1,true
		id, x, i from t cross join unnest(array['a', 'b'], array[5]) with ordinality as u(x, y, i) order by i → 1,a,1;1,b,2
		json_extract_scalar(x, '$.b') from t cross join unnest(cast(json_extract(s, '$.a') as array(json))) as u(x) order by 1 → x;NULL;NULL
		x from unnest(cast(json_parse('["p", 2]') as array(varchar))) as u(x) → p;2`)
}

func TestRedshift(t *testing.T) {
	dialecttest.CheckRows(t, redshift.Dialect, redshiftadapter.Dialect, sample, `
		json_extract_path_text(s, 'Z'), json_extract_array_element_text('[4, "x"]', 1) from t → true,x
		json_extract_path_text(s, 'none') from t → unsupported`)
}
