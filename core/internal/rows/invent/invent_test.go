package invent

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

func init() { testkit.Seed(20250623, 100) }

var noon = time.Date(2025, time.June, 21, 12, 0, 0, 0, time.UTC)

func study(t *testing.T, config, sql string, inputs ...scenario.Input) *World {
	t.Helper()
	sql = strings.NewReplacer("[[", "{% if is_incremental() %}", "]]", "{% endif %}", "$a", "{{ ref('orders') }}", "$b", "{{ ref('customers') }}").Replace(sql)
	w, err := Study(new(analysis.Cache), scenario.Scenario{Model: "{{ config(materialized='incremental', " + config + ") }}\n" + sql, Inputs: inputs})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func show(r Row) string {
	var parts []string
	for at, cell := range r.Cells {
		text := "NULL"
		if cell != nil {
			text = *cell
		}
		parts = append(parts, r.Input.Columns[at].Name+"="+text)
	}
	return strings.Join(parts, " ")
}

func TestValuesFollowTheirUse(t *testing.T) {
	for _, c := range []struct{ sql, want string }{
		{"select 1 from $a where kind = 'x' and not test and gone is null and n > 50", "kind=x test=false gone=NULL n=60"},
		{"select 1 from $a where not (kind != 'x' or n >= 5)", "kind=x n=4"},
		{"select case when kind = 'y' then 1 end as y from $a where kind in ('x')", "kind=x"},
		{"select cast(trim(size) as int64) as n, date(trim(seen)) as d from $a", "size=10 seen=2025-06-21"},
		{"select case when size like '%,%' then 0 else cast(size as float64) end as n from $a", "size=10"},
		{"with x as (select a from $a), y as (select 1 as a) select * from x union all select * from y", "a=10"},
		{"select array_to_string(array_agg(route_id), '|') as routes from $a", "route_id=route-1"},
		{"select array_concat_agg(stops) as stops from $a", `stops=["stops-a"]`},
		{"select parse_datetime('%B %e, %Y %I:%M:%E3S %p', seen) as d from $a", "seen=June 21, 2025 12:00:00.000 PM"},
		{"select struct<n string, on_time bool>(id, x) as s from $a", "id=id-1 x=true"},
		{"with a as (select {{ dbt_utils.star(ref('orders')) }} from $a) select a.kind from a where size = 'x'", "kind=kind-a size=x"},
		{"select code || '-' as c from $a where code in (1, 2)", "code=1"},
		{"select 1 from $a a join (select * from unnest([struct('JP' as land)])) m on a.value = m.land", "value=JP"},
		{"select logical_or(stop_missing_id) as a from $a", "stop_missing_id=true"},
		{"select {{ 'kind' if 'kind' in adapter.get_columns_in_relation(ref('orders')) | map(attribute='name') | list else 'null' }} as k, n from $a", "kind=kind-a n=10"},
		{"select date(y, m, 1) as d from $a", "y=2025 m=6"},
		{"select date(concat(left(ym, 4), '-', right(ym, 2), '-01')) as d from $a", "ym=202506"},
		{"select 1 from `p.d.events_*` where _table_suffix > '20240101'", "_table_suffix=20250621"},
		{"select seq from $a [[ where seq > (select max(seq) from {{ this }}) ]]", "seq=2025-06-21 12:00:00"},
		{"select geo.city, i.n + 1 as n from $a, unnest(items) as i", `items=[{"n":10},{"n":50}] geo={"city":"city-a"}`},
		{"select (select value from unnest(ps) where key = 'a') as a, (select value from unnest(ps) where key = 'b') as b from $a",
			`ps=[{"value":10,"key":"a"},{"value":10,"key":"b"}]`},
		{"select (select sum(n) from unnest(ns) as n) as n from $a where exists (select 1 from unnest(ns))", "ns=[10]"},
		{"select p.key, (select value from unnest(ps) where key = 'a') as a from $a, unnest(ps) as p", `ps=[{"key":"a","value":10},{"key":"key-a","value":50}]`},
		{"select p, (select q from unnest(ps) as q) as a from $a, unnest(ps) as p", `ps=["ps-a"]`},
		{"select 1 from $a where json_value(body, '$.tags[0].kind') = 'x'", `body={"tags":[{"kind":"x"}]}`},
	} {
		if got := show(study(t, "tags=[]", c.sql).Inputs[0].Row(0, noon, noon)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.sql, got, c.want)
		}
	}
}

func TestAPlaceholderIsNoColumnWhereNamesFoldToUpperCase(t *testing.T) {
	model := "{{ config(materialized='incremental') }} select id, {{ acme.tidy('mail') }} as mail from {{ ref('people') }}"
	w, err := Study(new(analysis.Cache), scenario.Scenario{Adapter: "snowflake", Model: model})
	if err != nil {
		t.Fatal(err)
	}
	if got := show(w.Inputs[0].Row(0, noon, noon)); !strings.HasPrefix(got, "ID=") || strings.Contains(got, " ") {
		t.Errorf("the row is %s", got)
	}
}

func TestAPartitionShowsItsType(t *testing.T) {
	const sql = "select b.day from $a a join $b b using (day) where a.day > datetime_sub(current_datetime(), interval 3 day)"
	divided := scenario.Input{Ref: "customers", PartitionBy: scenario.Object{{Key: "field", Value: "day"}}}
	for _, w := range []*World{study(t, "partition_by={'field': 'day'}", sql), study(t, "tags=[]", sql, divided)} {
		for _, in := range w.Inputs {
			if got := in.Columns[0].Type; got != "DATE" {
				t.Errorf("%s: got %s", in.Name, got)
			}
		}
	}
}

func TestAColumnNamedKeyIsOneUnlessItHasAValue(t *testing.T) {
	for sql, want := range map[string]string{"select key, count(*) over (partition by key) as n from $a": "[key]", "select key, sum(value) as n from $a group by key": "[]"} {
		if got := fmt.Sprint(study(t, "tags=[]", sql).Inputs[0].Key); got != want {
			t.Errorf("%s: got %s, want %s", sql, got, want)
		}
	}
}

func TestRoles(t *testing.T) {
	for _, c := range []struct {
		config, sql string
		declared    scenario.Input
		want        string
	}{
		{"unique_key='code'", "select code, made_at, updated_at from $a", scenario.Input{}, "[code] made_at updated_at"},
		{"unique_key='code'", "select code, made_at, updated_at from $a", scenario.Input{Key: scenario.Names{"n"}, LoadedAt: "made_at"}, "[n] made_at made_at"},
		{"", "select user_id, made_at from {{ ref('events') }}", scenario.Input{}, "[] made_at "},
		{"", "select user_id, event_id, made_at from {{ ref('page_events') }}", scenario.Input{}, "[event_id] made_at "},
		{"unique_key='user_id'", "select user_id, made_at from {{ ref('events') }} qualify row_number() over (partition by user_id order by made_at) = 1", scenario.Input{}, "[] made_at "},
		{"", "select user_id, made_at from {{ ref('event_users') }}", scenario.Input{}, "[user_id] made_at "},
		{"unique_key='shop_id'", "select shop_id, max(made_at) as last_at from $a group by 1", scenario.Input{}, "[] made_at "},
		{"unique_key='shop_id'", "select order_id, shop_id from $a qualify row_number() over (partition by shop_id) = 1", scenario.Input{}, "[order_id]  "},
		{"tags=[]", "select code from $a [[ where code not in (select code from {{ this }}) ]]", scenario.Input{}, "[code]  "},
		{"partition_by={'field': 'd'}", "select made_at, date(paid_at) as d from $a", scenario.Input{}, "[] paid_at "},
	} {
		c.declared.Ref = "orders"
		in := study(t, c.config, c.sql, c.declared).Scenario.Inputs[0]
		if got := fmt.Sprint(in.Key, " ", in.EventTime, " ", in.LoadedAt); got != c.want {
			t.Errorf("%s: got %q, want %q", c.sql, got, c.want)
		}
	}
}

func TestVarsAreInferredFromTheirUse(t *testing.T) {
	const window = " d >= '{{ var('start_date') }}' "
	for _, c := range []struct{ sql, want string }{
		{"select d from $a where d < '{{ var('end_date') }}' [[ and" + window + "]]", "[{end_date 2025-06-21} {start_date 2025-06-18}] false"},
		{"select d from $a [[ where d < '{{ var('end_date') }}' and" + window + "]]", "[{end_date 2025-06-22} {start_date 2025-06-18}] false"},
		{"select d from $a where d < '{{ var('end_date') }}' and" + window, "[{end_date 2025-06-21} {start_date 2025-06-18}] true"},
		{`select d from $a [[ where d >= date("{{ var('run_date') }}") - 2 ]]`, "[{run_date 2025-06-21}] false"},
		{"select d from $a where" + window, "[] false"},
	} {
		w := study(t, "tags=[]", c.sql)
		if got := fmt.Sprint(w.Vars(noon.Add(-3*day), noon), w.Windowed); got != c.want {
			t.Errorf("%s: got %s, want %s", c.sql, got, c.want)
		}
	}
}

func TestOnlyAMacroWithoutLogicIsStoodInFor(t *testing.T) {
	for sql, want := range map[string]bool{
		"select {{ tidy('note') }} as note from $a":                                      true,
		"select d from $a [[ where d >= '{{ ds() }}' ]]":                                 true,
		"select d from $a [[ where d >= current_date - interval {{ back() }} day ]]":     true,
		"select * from $a {{ recent() }}":                                                false,
		"select * from $a where {{ recent('d') }}":                                       false,
		"select d from $a [[ where d > '{{ newest_date() }}' ]]":                         false,
		"select id from $a [[ where id > {{ newest_id() }} ]]":                           false,
		"select {{ local_day('at') }} as d, count(*) as n from $a group by 1":            false,
		"select * from (select {{ local_day('t') }} as d from $a) where d > '2020-1-1'":  false,
		"select d from $a {% if use_incremental() %} where d = current_date {% endif %}": false,
	} {
		if got := study(t, "tags=[]", sql).Scenario.Macros; got != "" != want {
			t.Errorf("%s: got %q", sql, got)
		}
	}
}

func TestChangesKeepTheKeyAndCanFailTheFilter(t *testing.T) {
	in := study(t, "unique_key='order_id'", "select order_id, shop_id, amount from $a where status != 'void'").Inputs[0]
	var got []string
	for _, changed := range in.Row(0, noon, noon).Changes(noon) {
		got = append(got, show(changed))
	}
	want := []string{"order_id=1 shop_id=11 amount=50 status=paid", "order_id=1 shop_id=12 amount=10 status=new", "order_id=1 shop_id=11 amount=10 status=void"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestRowsAreDistinctAndMeetTheirPartners(t *testing.T) {
	w := study(t, "unique_key='order_id'", `select o.order_id, o.made_at, c.name from $b c join $a o on cast(c.id as string) = o.buyer
		[[ where o.made_at > (select max(made_at) from {{ this }}) ]]`)
	customers, orders := w.Inputs[0], w.Inputs[1]
	if !customers.Lookup || orders.Lookup {
		t.Fatal("the filtered table does not drive the model")
	}
	rapid.Check(t, func(t *rapid.T) {
		n, step := rapid.IntRange(0, 5000).Draw(t, "n"), 2*rapid.IntRange(1, 5000).Draw(t, "step")
		row, other := orders.Row(n, noon, noon), orders.Row(n+step, noon, noon)
		if row.ID() == other.ID() || row.Partners()[0].ID() != other.Partners()[0].ID() {
			t.Fatalf("%s and %s", show(row), show(other))
		}
		for _, version := range append(row.Changes(noon), row) {
			if partner := version.Partners()[0]; *partner.Cells[customers.Keys[0]] != *version.Cells[slices.IndexFunc(orders.columns, (*column).isLinked)] {
				t.Fatalf("%s does not meet %s", show(version), show(partner))
			}
		}
	})
}

func TestATableThatOnlyAFullRefreshReadsDrivesNothing(t *testing.T) {
	w := study(t, "tags=[]", "select id from $a {% if not is_incremental() %} union all select id from $b {% endif %}")
	if w.Inputs[0].Lookup || !w.Inputs[1].Lookup {
		t.Errorf("got %v and %v", w.Inputs[0].Lookup, w.Inputs[1].Lookup)
	}
}

func TestAFilteredLookupHasNewRowsEachDay(t *testing.T) {
	orders := study(t, "tags=[]", "select 1 from $a o join $b c using (visit_id) [[ where o.d >= current_date and c.seen_on >= current_date ]]").Inputs[0]
	if today, tomorrow := orders.Row(0, noon, noon), orders.Row(2, noon.Add(day), noon.Add(day)); today.Partners()[0].ID() == tomorrow.Partners()[0].ID() {
		t.Errorf("%s and %s share a partner", show(today), show(tomorrow))
	}
}

func TestAPastWindowMovesOnlyIfItBoundsIncrementalRuns(t *testing.T) {
	const window = "where made_at between '{{ var('range_start') }}' and '{{ var('range_end') }}'"
	for filter, moving := range map[string]int{"{% if is_incremental() %}" + window + "{% endif %}": 2, window: 0} {
		w, err := Study(new(analysis.Cache), scenario.Scenario{
			Model: "{{ config(materialized='incremental') }} select id, made_at from {{ ref('orders') }} " + filter,
			Vars:  scenario.Object{{Key: "range_start", Value: "2022-01-01T00:00:00"}, {Key: "range_end", Value: "2022-01-02"}},
		})
		if err != nil {
			t.Fatal(err)
		}
		if got := w.Vars(time.Time{}, noon); len(got) != moving {
			t.Errorf("%s: a run gets %v", filter, got)
		}
	}
}

func TestTypesThatOnlyUseCanTell(t *testing.T) {
	w := study(t, "", `select seen_ms, dock.name, port from $a
		{% do run_query("delete from " ~ ref('orders') ~ " where timestamp_diff(current_timestamp(), seen_ms, day) > 7") %}`,
		scenario.Input{Ref: "orders", Columns: []scenario.Column{{Name: "seen_ms"}, {Name: "dock", Type: "record"}, {Name: "port", Type: "words"}}})
	if got := fmt.Sprint(w.Inputs[0].Columns); got != "[{seen_ms TIMESTAMP} {dock STRUCT<name STRING>} {port STRING}]" {
		t.Errorf("got %s", got)
	}
}

func TestTextsComeFromTheSampleRows(t *testing.T) {
	w := study(t, "", "select id, port, amount * 2 as twice from $a", scenario.Input{Ref: "orders", CSV: "id,port,amount\n1,Oma,\n2,Oma,\n3,Mutsu,\n"})
	if got := show(w.Inputs[0].Row(1, noon, noon)); got != "id=2 port=Mutsu amount=50" {
		t.Errorf("got %s", got)
	}
}

func TestNoRowIsMadeForAHookToDelete(t *testing.T) {
	w := study(t, "post_hook='delete {{ this }} where gone = true'", "select id, cast(gone as bool) as gone from $a")
	row := w.Inputs[0].Row(0, noon, noon)
	for _, made := range append(row.Changes(noon), row, w.Inputs[0].Row(1, noon, noon)) {
		if !strings.Contains(show(made), "gone=false") {
			t.Errorf("got %s", show(made))
		}
	}
}

func TestAStarOverSomeColumnsGainsThoseThatTheConfigNames(t *testing.T) {
	w := study(t, "cluster_by='dock'", "select {{ dbt_utils.star(ref('orders')) }} from $a", scenario.Input{Ref: "orders", Columns: []scenario.Column{{Name: "id", Type: "INT64"}}})
	if got := fmt.Sprint(w.Inputs[0].Columns); got != "[{id INT64} {dock STRING}]" {
		t.Errorf("got %s", got)
	}
}

func TestAKeyOfOneDayIsNotSharedWithAnother(t *testing.T) {
	for key, shared := range map[string]bool{"visit_partition_key": false, "user_daily_id": false, "visit_key": true, "kafka_partition_id": true} {
		in := study(t, "tags=[]", "select "+key+", count(*) as n from $a [[ where d >= current_date ]] group by 1").Inputs[0]
		at := slices.IndexFunc(in.Columns, func(c scenario.Column) bool { return c.Name == key })
		value := func(n int, when time.Time) string { return *in.Row(n, when, when).Cells[at] }
		later := in.world.Start.Add(12*time.Hour - 9*day)
		if value(0, later) != value(2, later) || (value(0, later) == value(2, later.Add(day))) != shared {
			t.Errorf("%s: got %s and %s, and on the next day %s", key, value(0, later), value(2, later), value(2, later.Add(day)))
		}
	}
}
