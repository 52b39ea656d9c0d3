//go:build cgo

package core_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

// finalTable spells the last run's table and verdict, or else the first error's code.
func finalTable(s scenario.Simulation) string {
	if s.Error != nil {
		return s.Error.Code
	}
	for _, run := range s.Runs {
		if run.Error != nil {
			return run.Error.Code
		}
	}
	last, text := s.Runs[len(s.Runs)-1], ""
	for _, row := range last.Rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if cell != nil {
				cells[i] = *cell
			}
		}
		text += strings.Join(cells, ",") + " / "
	}
	if last.Verdict == nil {
		return text + last.NoVerdict.Code
	}
	return text + last.Verdict.Summary
}

func merging(sql string, inputs ...scenario.Input) scenario.Scenario {
	return scenario.Scenario{Model: "{{ config(materialized='incremental', unique_key='id') }}\n" + sql, Inputs: inputs}
}

func TestATableNamedLiterallyIsAnInput(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	for _, test := range []struct{ adapter, from, relation, want string }{
		{"bigquery", "shop.orders", "shop.orders", "1 / matches"},
		{"bigquery", "`my-project.shop.orders`", "shop.orders", "1 / matches"},
		{"bigquery", "shop.orders", "`my-project`.`shop`.`orders`", "1 / matches"},
		{"bigquery", "other-project.shop.orders", "`other-project.shop.orders`", "1 / matches"},
		{"bigquery", "p.`region-us`.INFORMATION_SCHEMA.JOBS", "p.region-us.INFORMATION_SCHEMA.JOBS", "1 / matches"},
		{"bigquery", "shop.orders", "other-project.shop.orders", "query_error"},
		{"bigquery", "shop.orders", "shop..orders", "invalid_scenario"},
		{"bigquery", "shop.orders", "analytics.my_model", "invalid_scenario"},
		{"duckdb", `"shop".ORDERS`, "shop.orders", "1 / matches"},
		{"duckdb", "orders", `"orders"`, "1 / matches"},
	} {
		s := merging("select * from "+test.from, scenario.Input{Relation: test.relation, CSV: "id\n1\n"})
		s.Adapter = test.adapter
		if got := finalTable(core.Run(s, engine, core.RunOptions{})); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
		if columns := core.Compare(s, core.Options{}).Columns; test.want == "1 / matches" && (len(columns) != 1 || columns[0].Name != "id") {
			t.Errorf("%+v: inferred %v", test, columns)
		}
	}
}

func TestCompareListsTheTablesNamedLiterally(t *testing.T) {
	var got []string
	for _, input := range core.Compare(merging("select o.id, (select count(*) from o.notes) as n from {{ ref('orders') }} o, o.items "+
		"join `a-b.shop.users` u on true join `a-b`.shop.users v on true {% if is_incremental() %} where o.id not in "+
		"(select id from {{ this }} union all select id from shop.gone) {% endif %}"), core.Options{}).Inputs {
		got = append(got, input.Name())
	}
	if want := []string{"orders", "a-b.shop.users", "shop.gone"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSampleRowsHoldPseudoColumnsAndNestedValues(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	const shards = "id,_table_suffix\n1,20250301\n2,20250302\n"
	nested := []scenario.Column{{Name: "id", Type: "INT64"}, {Name: "tags", Type: "ARRAY<STRUCT<k STRING>>"}, {Name: "body", Type: "JSON"}}
	places := scenario.Input{Ref: "a", Columns: []scenario.Column{{Name: "id"}, {Name: "spot", Type: "GEOGRAPHY"}}, CSV: "id,spot\n1,POINT(1 2)\n"}
	const nestedRows = "id,tags,body\n1,\"[{\"\"k\"\":\"\"a\"\"}]\",\"{\"\"n\"\":2}\"\n"
	for _, test := range []struct {
		sql   string
		input scenario.Input
		want  string
	}{
		{"select * from `app.events_*` where _TABLE_SUFFIX > '20250301'", scenario.Input{Relation: "app.events_*", CSV: shards}, "2 / matches"},
		{"select * from {{ source('app', 'events_*') }} where _table_suffix < '20250302'", scenario.Input{Source: "app", Table: "events_*", CSV: shards}, "1 / matches"},
		{"select *, _table_suffix as s from {{ source('app', 'e') }} where id = 1", scenario.Input{Source: "app", Table: "e", CSV: shards}, "1,20250301 / matches"},
		{"select *, _partitiondate as d from {{ ref('a') }}", scenario.Input{Ref: "a", CSV: "id,_PARTITIONTIME\n1,2025-03-01\n"}, "1,2025-03-01 / matches"},
		{"select *, _partitiontime as d from {{ ref('a') }}", scenario.Input{Ref: "a", CSV: "id,_PARTITIONDATE\n1,2025-03-01\n"}, "1,2025-03-01 00:00:00 / matches"},
		{"select id, t.k, json_value(body, '$.n') as n from {{ ref('a') }}, unnest(tags) t", scenario.Input{Ref: "a", Columns: nested, CSV: nestedRows}, "1,a,2 / matches"},
		{"select * from {{ ref('a') }}", places, "1, / matches"},
		{"select * from {{ ref('a') }} where spot is null", places, "unsupported_sql"},
		{"select id, body.n from {{ ref('a') }}", scenario.Input{Ref: "a", Columns: nested, CSV: nestedRows}, "unsupported_sql"},
	} {
		if got := finalTable(core.Run(merging(test.sql, test.input), engine, core.RunOptions{})); got != test.want {
			t.Errorf("%s: got %s, want %s", test.sql, got, test.want)
		}
	}
}

func TestARunHasVarsOfItsOwn(t *testing.T) {
	s := merging("select id from {{ ref('a') }} where id <= {{ var('most') }} * {{ var('times') }}", scenario.Input{Ref: "a", CSV: "id\n1\n2\n3\n"})
	s.Vars = scenario.Object{{Key: "times", Value: 9}}
	for most := range 2 {
		s.Timeline = append(s.Timeline, scenario.Moment{Now: scenario.DefaultNow, Vars: scenario.Object{{Key: "most", Value: most + 1}, {Key: "times", Value: 1}}})
	}
	if got := finalTable(core.Run(s, testkit.Open(t, duckdb.Open), core.RunOptions{})); got != "1 / 2 / matches" {
		t.Errorf("got %s", got)
	}
}

func TestARunIsJudgedByWhatItExpects(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	for _, adapter := range []string{"bigquery", "duckdb"} {
		for expect, want := range map[string]string{
			"id,price\n2,2.50\n1,1\n":     "matches",
			"Day\n2025/3/1\n2025-03-02\n": "matches",
			"id,note\n1,\n2,\n":           "matches",
			"id,price\n1,1\n2,3\n":        "1 stale",
			"id\n1\n2\n3\n":               "1 lost",
			"id\n":                        "2 stale",
			"id,prize\n1,1\n":             "timeline[1].expect cannot be read. The model's table has no column 'prize'.",
			"id,price\n1,1\n2,cheap\n":    "timeline[1].expect cannot be read. Line 3",
			"\n":                          "timeline[1].expect cannot be read. It needs a header",
		} {
			// A full refresh has only the second row.
			s := merging("select id, day, price, '' as note from {{ ref('a') }}", scenario.Input{Ref: "a", CSV: "id,day,price,_first_run,_last_run\n1,2025-03-01,1.0,1,1\n2,2025-03-02,2.5,2,\n"})
			s.Adapter, s.Timeline = adapter, []scenario.Moment{{Now: "2025-03-01"}, {Now: "2025-03-02", Expect: expect}}
			result := core.Run(s, engine, core.RunOptions{})
			got := finalTable(result)
			if result.Error != nil {
				got = result.Error.Message
			}
			if !strings.Contains(got, want) || result.Passed() != (want == "matches") {
				t.Errorf("%s, %q: got %s, want %s", adapter, expect, got, want)
			}
		}
	}
}

func TestWhatDecidesNothingIsPassedOver(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	const with, passed, refused = "with c as (select id, day, lib.f(state) as x from {{ ref('parcels') }}) ", "left out", "unsupported_sql"
	for _, test := range []struct{ config, sql, want string }{
		{"unique_key='id'", with + "select * from c", passed},
		{"unique_key='id', on_schema_change='sync_all_columns', cluster_by='x'", with + "select id, upper(x) || 'a' as x from c", passed},
		{"incremental_strategy='insert_overwrite', partition_by={'field': 'day'}", with + "select * from c", passed},
		{"incremental_strategy='insert_overwrite', partition_by={'field': 'day', 'time_ingestion_partitioning': true}", with + "select * from c", passed},
		{"unique_key='id'", with + "select id, x from c union all select id + 9, 'a' from c", passed},
		{"unique_key='id'", "select id, hll_count.init(state) as x from {{ ref('parcels') }} group by id", passed},
		{"unique_key='id'", "select id, cast(id as bignumeric) as x from {{ ref('parcels') }}", passed},
		{"unique_key='id'", "select id, {{ my.cents('id') }} * 2 as x from {{ ref('parcels') }}", passed},
		{"unique_key='id'", "select id, {{ more_columns() }} from {{ ref('parcels') }}", "needs_values"},
		{"unique_key='id'", "select id, {{ var('v') }} as x from {{ ref('parcels') }}", "needs_values"},
		{"unique_key='x'", "select id, {{ my.cents('id') }} as x from {{ ref('parcels') }}", "needs_values"},
		{"unique_key='x'", with + "select * from c", refused},
		{"unique_key=['id', 'x']", with + "select * from c", refused},
		{"partition_by={'field': 'x'}", with + "select * from c", refused},
		{"post_hook='delete from {{ this }} where x'", with + "select * from c", refused},
		{"tags=[]", "select hll_count.init(id) as x, 1 as one from {{ ref('parcels') }}", refused},
		{"tags=[]", with + "select id from c where x is null", refused},
		{"tags=[]", with + "select id, x from c qualify row_number() over (order by x) = 1", refused},
		{"tags=[]", with + "select id, x as y from c order by 2 limit 1", refused},
		{"tags=[]", with + "select * from c order by 3 limit 1", refused},
		{"tags=[]", with + "select distinct * from c", refused},
		{"tags=[]", with + "select * from c group by all", refused},
		{"tags=[]", with + "select x, count(*) as n from c group by 1", refused},
		{"tags=[]", with + "select a.id from c a join c b using (x)", refused},
		{"tags=[]", with + "select * from c union distinct select * from c", refused},
		{"tags=[]", with + "select id from c where to_json_string(c) != ''", refused},
		{"tags=[]", with + "select id from c where true in (select * except (id, day) from c)", refused},
		{"tags=[]", with + "select id from c, unnest(x)", refused},
		{"tags=[]", with + "select id from c unpivot (v for k in (x))", refused},
	} {
		s := parcels("", "")
		s.Model, s.Placeholders = "{{ config(materialized='incremental', "+test.config+") }}\n"+test.sql, true
		result := core.Run(s, engine, core.RunOptions{})
		got := finalTable(result)
		if result.Passed() {
			last := result.Runs[1]
			at := slices.IndexFunc(last.Columns, func(c scenario.Column) bool { return c.Name == "x" })
			assumed := slices.ContainsFunc(result.Assumptions, func(a scenario.Assumption) bool { return a.Code == "column_not_run" })
			if assumed && slices.Equal(last.LeftOut, []string{"x"}) && !slices.ContainsFunc(last.Rows, func(row scenario.Row) bool { return row[at] != nil }) {
				got = passed
			}
		}
		if got != test.want {
			t.Errorf("%s; %s: got %s, want %s", test.config, test.sql, got, test.want)
		}
	}
}

func TestHooksThatTouchNoRowArePassedOver(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	for hook, want := range map[string]string{
		"grant `roles/viewer` on table {{ this }} to 'group:a@example.com'":              "matches",
		"DROP ALL ROW ACCESS POLICIES ON {{ this }};":                                    "matches",
		"create or replace row access policy p on {{ this }} filter using (id > 1)":      "matches",
		"alter table {{ this }} add primary key (id) not enforced":                       "matches",
		"revoke `r` on table {{ this }} from 'a;b'; delete from {{ this }} where id = 1": "1 lost",
		"alter schema d set options (default_table_expiration_days = 2)":                 "matches",
		"alter schema d set options (default_partition_expiration_days = 2)":             "unsupported_sql",
		"alter table {{ this }} drop primary key, drop column state":                     "unsupported_sql",
		"call lib.tidy()": "unsupported_sql",
	} {
		s := parcels("unique_key='id'", "")
		s.Override = scenario.Object{{Key: "post_hook", Value: hook}}
		result := core.Run(s, engine, core.RunOptions{})
		assumed := slices.ContainsFunc(result.Assumptions, func(a scenario.Assumption) bool { return a.Code == "hook_passed_over" })
		if got := finalTable(result); !strings.HasSuffix(got, want) || assumed == (want == "unsupported_sql") {
			t.Errorf("%s: got %s, assumed %t", hook, got, assumed)
		}
	}
}
