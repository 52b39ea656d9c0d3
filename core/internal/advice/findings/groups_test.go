package findings_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/scenario"
)

// groupShorthand expands the models below. [ and ] enclose what only incremental runs have.
var groupShorthand = strings.NewReplacer(
	"[", "{% if is_incremental() %}", "]", "{% endif %}", "ORDERS", "{{ ref('orders') }}", "ITEMS", "{{ ref('items') }}", "USERS", "{{ ref('users') }}",
	"THIS", "{{ this }}", "NEWEST", "(select max(ts) from {{ this }})", "LASTDAY", "(select max(day) from {{ this }})")

const (
	keyedByUser   = "unique_key='user_id'"
	keyedByDay    = "unique_key='day'"
	keyedByOrder  = "unique_key='order_id'"
	deleteInserts = "incremental_strategy='delete+insert', "
	appending     = "incremental_strategy='append'"
	onSnowflake   = `"adapter": "snowflake"`
)

func TestDividedGroups(t *testing.T) {
	const aggregate, window, dedupe, key, sound = "partial_aggregate", "window_after_filter", "dedupe_per_run", "partial_key", ""
	const outside = "select * from (select order_id, user_id, ts, %s as x from ORDERS) [where %s]"
	const changed = "with changed as (select distinct user_id from ORDERS [where ts > NEWEST]) "
	for _, c := range []struct{ want, config, body string }{
		{aggregate, keyedByUser, "select user_id, sum(amount) total, max(ts) ts from ORDERS o [where o.ts > NEWEST] group by all"},
		{aggregate, keyedByUser, "with n as (select * from ORDERS [where ts > NEWEST]), t as (select user_id, min(ts) first_at, max(ts) ts from n group by 1) select * from t"},
		{aggregate, keyedByUser, "select u.user_id, coalesce(sum(o.amount), 0) total from USERS u left join ORDERS o on o.user_id = u.user_id [and o.ts > current_date - 3] group by 1"},
		{aggregate, keyedByUser, "select o.user_id, sum(i.amount) total from ORDERS o join ITEMS i using (order_id) [where o.ts > current_date - 3] group by 1"},
		{aggregate, keyedByUser, "select user_id, count(*) n from (select user_id, ts from ORDERS union all select user_id, ts from ITEMS) [where ts > current_date - 3] group by 1"},
		{aggregate, keyedByDay, "select date(ts) day, count(*) n from ORDERS [where ts > dateadd(hour, -36, current_timestamp)] group by day"},
		{aggregate, keyedByDay, "select convert_timezone('Asia/Tokyo', ts)::date day, count(*) n from ORDERS [where ts >= current_date - 2] group by 1"},
		{aggregate, keyedByDay, "select order_date day, count(*) n, max(updated_at) ts from ORDERS [where updated_at > NEWEST] group by 1"},
		{aggregate, keyedByDay, "select date(ts) day, count(*) n from ORDERS [where ts >= '{{ run_started_at - modules.datetime.timedelta(days=2) }}'] group by 1"},
		{aggregate, "unique_key='m'", "select date_trunc('month', order_date) m, count(*) n from ORDERS [where order_date >= current_date - 3] group by 1"},
		{aggregate, "unique_key='m'", "select to_char(ts, 'YYYY-MM') m, count(*) n from ORDERS [where ts >= current_date - 3] group by 1"},
		{aggregate, keyedByUser, "with d as (select user_id, date(ts) day, count(*) n from ORDERS [where ts >= current_date - 3] group by 1, 2) select user_id, sum(n) n from d group by 1"},
		{aggregate, keyedByUser, "select u.user_id, u.joined_at, sum(o.amount) total, max(o.ts) ts from USERS u join ORDERS o using (user_id) [where o.ts > NEWEST] group by 1, 2"},
		{aggregate, "unique_key='k'", "select 'all' k, count(*) n, max(ts) ts from ORDERS [where ts > NEWEST]"},
		{aggregate, appending, "select user_id, count(*) n, max(ts) ts from ORDERS o [where o.ts > NEWEST] group by 1"},
		{aggregate, keyedByUser, "select user_id, count(*) n, max(ts) ts from ORDERS [where order_id in (select order_id from ORDERS where ts > NEWEST)] group by 1"},
		{aggregate, keyedByDay, "select date(ts) day, count(*) n, max(ts) ts from ORDERS [where user_id in (select user_id from ORDERS where ts > NEWEST)] group by 1"},
		{aggregate + " as a note", keyedByOrder, "with n as (select parcel, count(*) n from ITEMS [where day >= current_date - 3] group by 1) " +
			"select order_id, n from ORDERS o left join n using (parcel) [where o.day >= current_date - 3]"},
		{sound, keyedByDay, "select date(ts) day, count(*) n, max(ts) ts from ORDERS [where date(ts) in (select date(ts) from ORDERS where loaded_at > NEWEST)] group by 1"},
		{sound, keyedByDay, "select order_date day, count(*) n, max(ts) ts from ORDERS [where order_date in (select order_date from ORDERS where ts > NEWEST)] group by 1"},
		{sound, keyedByOrder, "select order_id, count(*) n, max(ts) ts from ITEMS [where user_id in (select user_id from ITEMS where ts > NEWEST)] group by 1"},
		{sound, keyedByUser, "select user_id, count(*) n, max(ts) ts from ORDERS o [where user_id not in (select user_id from THIS) or o.ts > NEWEST] group by 1"},
		{sound, keyedByDay, "select date(ts) day, count(*) n from ORDERS [where ts >= LASTDAY] group by 1"},
		{sound, keyedByDay, "select order_date day, count(*) n from ORDERS [where ts >= current_date - 3] group by 1"},
		{sound, keyedByDay, "select date(ts) day, count(*) n from ORDERS [where ts >= '{{ run_started_at.date() }}'] group by 1"},
		{sound, keyedByDay, "select * from (select date(ts) day, count(*) n from ORDERS [where ts > dateadd(hour, -96, current_timestamp)] group by 1) [where day >= current_date - 2]"},
		{sound, "unique_key='m'", "select to_char(ts, 'YYYY-MM') m, count(*) n from ORDERS [where ts >= date_trunc('month', current_date - 3)] group by 1"},
		{sound, keyedByUser, changed + "select user_id, count(*) n, max(ts) ts from ORDERS join changed using (user_id) group by 1"},
		{sound, keyedByUser, changed + "select c.user_id, sum(i.amount) n, max(i.ts) ts from changed c join ITEMS i on i.user_id = c.user_id group by 1"},
		{sound, keyedByUser, "select user_id, count(*) n, max(ts) ts from ORDERS o group by 1 [having max(o.ts) > NEWEST]"},
		{sound, keyedByUser, "select user_id, max(ts) ts, max_by(status, o.ts) status from ORDERS o [where o.ts > NEWEST] group by 1"},
		{sound, keyedByUser, "select user_id, count(*) n from ORDERS where ts >= current_date - 30 group by 1"},
		{sound, keyedByUser + ", merge_exclude_columns=['first_at']", "select user_id, min(ts) first_at, max(ts) ts from ORDERS o [where o.ts > NEWEST] group by 1"},
		{sound, keyedByUser, "with n as (select user_id, count(*) n, max(ts) ts from ORDERS o [where o.ts > NEWEST] group by 1) " +
			"select n.user_id, n.n [+ coalesce(t.n, 0)] n, n.ts from n [left join THIS t using (user_id)]"},
		{sound, keyedByOrder, "select o.order_id, sum(i.amount) total, max(o.ts) ts from ORDERS o join ITEMS i using (order_id) [where o.ts > NEWEST] group by 1"},

		{window, keyedByOrder, "select order_id, ts, sum(amount) over (partition by user_id order by ts) so_far from ORDERS [where ts > NEWEST]"},
		{window, keyedByOrder, "select order_id, ts, row_number() over w nth from ORDERS [where ts > NEWEST] window w as (partition by user_id order by ts)"},
		{window, keyedByOrder, "select order_id, ts, lead(ts) over (partition by user_id order by ts) next_at from ORDERS [where ts > NEWEST]"},
		{window, keyedByDay, "select date(ts) day, avg(count(*)) over (order by date(ts) rows 6 preceding) n from ORDERS [where ts >= current_date - 3] group by 1"},
		{window, keyedByUser, "select user_id, ts from ORDERS [where ts > NEWEST] qualify row_number() over (partition by user_id order by ts) = 1"},
		{sound, keyedByOrder, "select order_id, rank() over (partition by date(ts) order by amount) nth from ORDERS [where ts >= current_date - 3]"},
		{sound, keyedByOrder, changed + "select order_id, ts, lag(ts) over (partition by user_id order by ts) before from ORDERS join changed using (user_id)"},
		{sound, keyedByOrder, "select * from (select order_id, ts, lag(ts) over (order by ts) before from ORDERS [where ts > dateadd(day, -7, NEWEST)]) [where ts > NEWEST]"},
		{sound, keyedByOrder, "select order_id, ts from (select *, lag(ts) over (order by ts) unused from ORDERS [where ts > NEWEST])"},
		{sound, keyedByUser, "select * from (select *, row_number() over (partition by user_id order by ts desc) rn from ORDERS [where ts > NEWEST]) where rn = 1"},
		{sound, keyedByUser, "select user_id, ts from ORDERS [where ts > NEWEST] qualify ts = max(ts) over (partition by user_id)"},
		{window, keyedByOrder, "select order_id, ts, row_number() over (order by ts) n from ORDERS [where date(ts) in (select date(ts) from ORDERS where loaded_at > NEWEST)]"},
		{window, keyedByOrder, "select * from (select order_id, ts, sum(amount) over (partition by user_id order by ts) n from ORDERS [where ts > dateadd(day, -7, NEWEST)]) [where ts > NEWEST]"},
		{window, keyedByOrder, fmt.Sprintf(outside, "lead(ts) over (partition by user_id order by ts)", "ts > NEWEST")},
		{window, keyedByOrder, fmt.Sprintf(outside, "sum(amount) over (partition by user_id)", "ts >= current_date - 3")},
		{window, keyedByOrder, fmt.Sprintf(outside, "row_number() over (partition by user_id order by ts desc) = 1", "ts > NEWEST")},
		{window, keyedByOrder, fmt.Sprintf(outside, "rank() over (partition by date(ts) order by amount)", "ts > NEWEST")},
		{sound, keyedByOrder, fmt.Sprintf(outside, "rank() over (partition by date(ts) order by amount)", "ts >= current_date - 3")},
		{sound, keyedByOrder, fmt.Sprintf(outside, "lead(ts) over (partition by user_id order by ts)", "coalesce(x, ts) >= NEWEST")},
		{sound, keyedByOrder, fmt.Sprintf(outside, "lead(ts) over (partition by user_id order by ts)", "ts > NEWEST or x > NEWEST")},
		{sound, keyedByOrder, fmt.Sprintf(outside, "max(ts) over (partition by user_id)", "x > NEWEST")},
		{sound, keyedByOrder, fmt.Sprintf(outside, "min(ts) over (partition by user_id)", "ts > NEWEST")},
		{sound, keyedByOrder, fmt.Sprintf(outside, "sum(amount) over (partition by user_id order by ts)", "ts > NEWEST")},
		{sound, keyedByOrder, fmt.Sprintf(outside, "count(*) over (partition by session_id)", "ts >= current_date - 3")},
		{sound, keyedByOrder, fmt.Sprintf(outside, "count(*) over (partition by user_id)", "user_id in (select user_id from ORDERS where ts > NEWEST)")},
		{sound, keyedByUser, "select * from (select user_id, ts, count(*) over (partition by user_id) n from ORDERS qualify row_number() over (partition by user_id order by ts desc) = 1) [where ts > NEWEST]"},
		{aggregate + " as a note", keyedByDay, "select date_trunc('day', made_at) day, count(*) n from ORDERS [where made_at > LASTDAY] group by 1"},
		{sound, "unique_key='request_id'", "select request_id, ts from ITEMS [where ts >= NEWEST] qualify row_number() over (partition by request_id order by ts) = 1"},

		{dedupe, appending, "select * from (select *, row_number() over (partition by order_id order by ts desc) rn from ORDERS [where ts > NEWEST]) where rn = 1"},
		{dedupe, appending, "select order_id, max(ts) ts from ORDERS o [where o.ts > NEWEST] group by 1"},
		{dedupe, appending, "select distinct user_id from ORDERS [where date(ts) = current_date - 1]"},
		{dedupe, "unique_key=['order_id', 'ts']", "select order_id, ts from ORDERS [where ts > NEWEST] qualify row_number() over (partition by order_id order by ts desc) = 1"},
		{dedupe, overwriting, "select user_id, date(max(ts)) day from ORDERS group by 1 [having date(max(ts)) >= current_date - 2]"},
		{dedupe, overwriting, "select user_id, date(ts) day from ORDERS [where date(ts) >= current_date - 2] qualify row_number() over (partition by user_id order by ts desc) = 1"},
		{sound, overwriting, "select user_id, date(ts) day from ORDERS [where date(ts) >= current_date - 2] qualify row_number() over (partition by user_id, date(ts) order by ts desc) = 1"},
		{sound, appending, "select distinct user_id, ts from ORDERS [where ts > NEWEST]"},
		{sound, appending, "select order_id, ts from ORDERS [where ts > NEWEST and order_id not in (select order_id from THIS)] qualify row_number() over (partition by order_id order by ts) = 1"},

		{key, deleteInserts + keyedByUser, "select order_id, user_id, ts from ORDERS [where ts > NEWEST]"},
		{key, deleteInserts + keyedByDay, "select order_id, order_date day, loaded_at ts from ORDERS [where loaded_at > NEWEST]"},
		{key, deleteInserts + keyedByDay, "select *, date(ts) day from ORDERS [where ts > dateadd(hour, -6, current_timestamp)]"},
		{key, deleteInserts + keyedByOrder, "select item_id, order_id, updated_at ts from ITEMS [where updated_at > NEWEST]"},
		{key, deleteInserts + keyedByUser, "select user_id, date(ts) day, count(*) n from ORDERS [where ts >= current_date - 2] group by 1, 2"},
		{key, deleteInserts + keyedByDay, "select order_id, date(ts) day from ORDERS [where date(ts) >= LASTDAY or status = 'open']"},
		{sound, deleteInserts + keyedByOrder, "select order_id, user_id, ts from ORDERS [where ts > NEWEST]"},
		{sound, deleteInserts + keyedByOrder, "select i.item_id, i.order_id, o.ts from ITEMS i join ORDERS o using (order_id) [where o.ts > NEWEST]"},
		{sound, deleteInserts + keyedByUser, changed + "select order_id, user_id, ts from ORDERS join changed using (user_id)"},
		{sound, deleteInserts + keyedByUser, "select order_id, user_id, ts from ORDERS [where ts > NEWEST] qualify row_number() over (partition by user_id order by ts desc) = 1"},
		{sound, deleteInserts + keyedByDay, "select user_id, date(ts) day, count(*) n from ORDERS [where ts >= LASTDAY] group by 1, 2"},
	} {
		on := onSnowflake
		if c.config == overwriting {
			on = ""
		}
		checked := core.Check(ruleCase{config: c.config, body: groupShorthand.Replace(c.body), with: on}.scenario(t), core.Options{})
		got := ""
		for _, f := range checked.Findings {
			if slices.Contains([]string{aggregate, window, dedupe, key}, f.Code) {
				if got += f.Code; f.Severity == scenario.Note {
					got += " as a note"
				}
			}
		}
		if got != c.want || checked.Error != nil {
			t.Errorf("%s\n\t%s\n\tgot %q and the error %+v, want %q", c.config, c.body, got, checked.Error, c.want)
		}
	}
}

func TestADividedPeriodIsMended(t *testing.T) {
	const filter = "ts > current_timestamp - interval 36 hour"
	testRule(t, "partial_aggregate", []ruleCase{{
		name: "days", config: keyedByDay, with: `"adapter": "duckdb"`, at: filter, says: "oldest day", fixed: "ts >= date_trunc('day', current_timestamp",
		body: groupShorthand.Replace("select cast(ts as date) as day, count(*) as n from ORDERS [where " + filter + "] group by 1"),
	}})
}

func TestBatchesDivideWindows(t *testing.T) {
	const lag, days = "lag(ts) over (partition by user_id order by ts)", "sum(id) over (partition by date(ts))"
	const config = "incremental_strategy='microbatch', event_time='ts', batch_size='day', begin='2025-06-01', partition_by={'field': 'ts', 'data_type': 'timestamp', 'granularity': 'day'}"
	testRule(t, "window_after_filter", []ruleCase{
		{name: "across batches", config: config, with: withEvents, body: "select ts, " + lag + " as before from {{ ref('events') }}", at: lag, says: "each batch"},
		{name: "within a batch", config: config, with: withEvents, body: "select ts, " + days + " as n from {{ ref('events') }}"},
		{name: "opted out", config: config, with: withEvents, body: "select ts, " + lag + " as before from {{ ref('events').render() }}"},
	})
}
