package findings_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

const (
	events        = "{{ ref('events') }}"
	afterLastEdit = "updated_at > (select max(updated_at) from {{ this }})"
)

func TestAnOrLetsRowsPast(t *testing.T) {
	const limit = "ts > " + newestTime
	before := func(tests string) string {
		return "select id, ts from " + events + " where " + tests + "\n{% if is_incremental() %}and " + limit + "{% endif %}"
	}
	testRule(t, "append_window_overlaps", []ruleCase{
		{name: "no brackets", body: before("id = 1 or id = 2 and id > 0"), at: limit, fixed: "where (id = 1 or id = 2 and id > 0)\n"},
		{name: "brackets", body: before("(id = 1 or id = 2)")},
		{name: "open rows", body: filteredBy(limit + " or status = 'open'"), at: limit, says: "an OR"},
		{name: "rows with a NULL", body: filteredBy(limit + " or closed_at is null"), at: limit, says: "an OR"},
		{name: "beside an anti-join", body: filteredBy("id not in (select id from {{ this }}) or is_open"), at: "id not in (select id from {{ this }})"},
		{name: "under an anti-join", body: filteredBy("(" + limit + " or is_open) and id not in (select id from {{ this }})")},
		{name: "a switch", body: filteredBy(limit + " or {{ var('all', false) }}"), at: limit, note: true},
		{name: "a variable", body: filteredBy(limit + " or day >= start_day")},
		{name: "one side includes the newest", body: filteredBy("day >= " + newestDay + " or " + afterLastEdit), at: "day >= " + newestDay},
		{name: "touched days", body: filteredBy(touched("day")), at: touched("day"), says: "has a new one"},
		{name: "touched keys", body: filteredBy(touched("id"))},
		{name: "a key", config: keyedByID, body: before("id = 1 or id = 2")},
		{
			name: "a scheduler's range", at: "day between '{{ var(\"a\", \"2025-06-01\") }}' and '{{ var(\"b\", \"2025-06-02\") }}'", note: true, says: "from outside",
			body: "select id from " + events + " where day between '{{ var(\"a\", \"2025-06-01\") }}' and '{{ var(\"b\", \"2025-06-02\") }}'",
		},
	})
}

func TestPartitionsPickedByAnotherTime(t *testing.T) {
	const changed = "with changed as (select distinct day from " + events + " {% if is_incremental() %}where " + afterLastEdit + "{% endif %}) "
	const months = overwriteBy + "{'field': 'report_month', 'granularity': 'month'}"
	testRule(t, "partial_partition", slices.Concat(
		firesOn(ruleCase{config: overwriting, says: "picked by"}, afterLastEdit, "date(_loaded_at) >= current_date - 3", "coalesce(updated_at, ts) > current_timestamp - interval 1 day"),
		firesOn(ruleCase{config: listing, says: "picked by"}, afterLastEdit),
		[]ruleCase{
			{name: "beside a window", config: overwriting, body: filteredBy("day >= current_date - 3 and " + afterLastEdit), at: afterLastEdit},
			{name: "to read less", config: overwriting, body: filteredBy("day >= current_date - 3 and date(loaded_at) >= current_date - 3"), at: "date(loaded_at) >= current_date - 3", note: true},
			{
				name: "partitions of loading", config: overwriteBy + "{'field': 'load_date'}", at: afterLastEdit, note: true,
				body: selecting("id, load_date, updated_at", afterLastEdit),
			},
			{name: "a day out of JSON", config: overwriting, body: selecting("date(json_extract_scalar(body, '$.at')) as day, updated_at", afterLastEdit), at: afterLastEdit},
			{name: "an OR", config: overwriting, body: filteredBy("day >= current_date - 3 or status = 'open'"), at: "day >= current_date - 3", says: "An OR"},
			{name: "an OR of whole days", config: overwriting, body: filteredBy("day >= current_date - 3 or extract(day from day) = 1 or day is null")},
			{name: "changed keys", config: overwriting, body: filteredBy(touched("id")), at: touched("id")},
			{name: "joined to changed days", config: overwriting, body: changed + "select e.* from " + events + " e join changed c on c.day = e.day"},
			{name: "changed days first", config: overwriting, body: changed + "select day, id, updated_at from changed join " + events + " using (day)"},
			{
				name: "joined to changed keys", config: overwriting, at: afterLastEdit,
				body: strings.Replace(changed, "distinct day", "id", 1) + "select e.* from " + events + " e join changed c on c.id = e.id",
			},
			{
				name: "a cut on the other side of a join", config: overwriteTimes, at: "e.ts >= _dbt_max_partition", fixed: "timestamp_trunc(",
				body: "select s.ts, e.id from {{ ref('slots') }} s join " + events + " e on e.ts = s.ts {% if is_incremental() %}where e.ts >= _dbt_max_partition{% endif %}",
			},
			{name: "a column of months", config: months, body: selecting("report_month", "report_month >= current_date - 40")},
			{name: "months' ends", config: months, body: selecting("last_day(day) as report_month", "last_day(day) >= _dbt_max_partition")},
			{
				name: "days in a column of months", config: months, at: "day >= current_date - 40", fixed: "date_trunc(current_date - 40, month)",
				body: selecting("date_trunc(day, month) as report_month", "day >= current_date - 40"),
			},
			{name: "one given day", config: overwriting, body: selecting("safe_cast(version as date) as day", "version = '2025-06-01'")},
			{
				name: "only midnight is left out", config: overwriteTimes, at: "e.ts > _dbt_max_partition", note: true, fixed: "e.ts >= ",
				body: selecting("timestamp_trunc(e.ts, day) as ts", "e.ts > _dbt_max_partition"),
			},
		},
	))
}

func TestPredicateNarrowerThanTheFilter(t *testing.T) {
	var cases []ruleCase
	for filter, warns := range map[string]bool{
		"day >= current_date - 4": true, "day >= " + newestDay + " - 3": true, "true": true, "day >= current_date or id > 9": true, "day >= current_date or false": false, touched("day"): false, touched("user_id"): true,
		"date(updated_at) >= current_date - 9": true,
		"day > current_date - 4":               false, "day >= " + newestDay + " - 2": false, "day = current_date - 7": false, afterLastEdit: false,
		"day >= current_date - 7 and " + afterLastEdit: false, `day >= '{{ var("start", "2025-01-01") }}'`: false,
	} {
		cases = append(cases, ruleCase{name: filter, config: keyedByID + ", " + recentTarget, body: filteredBy(filter), at: recentTarget, note: !warns})
	}
	const today = "incremental_predicates=['DBT_INTERNAL_DEST.day >= current_date']"
	testRule(t, "predicate_hides_rows", append(cases, ruleCase{name: "touched days", config: keyedByID + ", " + today, body: filteredBy(touched("day")), at: today}))
}

func TestPredicateOnAPartysTime(t *testing.T) {
	const config, latest = keyedByUser + ", " + recentTarget, " qualify row_number() over (partition by user_id order by day desc) = 1"
	testRule(t, "predicate_hides_rows", []ruleCase{
		{name: "the last day", config: config, body: byUser("max(day)", "user_id"), at: recentTarget, says: "any age"},
		{name: "the latest row", config: config, body: "select user_id, day from {{ ref('orders') }}" + lastTwoDays + latest, at: recentTarget, says: "any age"},
		{name: "a first day that is filtered", config: config, body: byUser("min(day)", "user_id"), at: recentTarget, note: true},
		{name: "a session's last day", config: "unique_key='session_id', " + recentTarget, body: byUser("max(day)", "session_id"), at: recentTarget, note: true},
	})
}

func TestMergeThatDeletesUnselectedRows(t *testing.T) {
	const deleting, on, recent = keyedByID + ", not_matched_by_source_action='delete'", `"adapter": "databricks"`, "day >= current_date - 3"
	narrowed := func(test string) string {
		return deleting + ", not_matched_by_source_condition='DBT_INTERNAL_DEST." + test + "'"
	}
	testRule(t, "overwrite_drops_history", []ruleCase{
		{name: "a filter", config: deleting, with: on, body: filteredBy(recent), at: recent},
		{name: "no filter", config: deleting, with: on},
		{name: "the same window", config: narrowed(recent), with: on, body: filteredBy(recent)},
		{name: "a wider window", config: narrowed("day >= current_date - 9"), with: on, body: filteredBy(recent), at: recent},
		{name: "another test", config: narrowed("id > 9"), with: on, body: filteredBy(recent), at: recent, note: true},
		{name: "a warehouse that ignores the key", config: deleting, body: filteredBy(recent)},
	})
}

func TestSharedWatermark(t *testing.T) {
	const limit, second = "ts > " + newestTime, "s.ts > " + newestTime
	union := func(table, first, second string) string {
		return selecting("'web' as channel, id, ts", first) + " union all select 'shop', id, ts from {{ ref('" + table + "') }} s {% if is_incremental() %}where " + second + "{% endif %}"
	}
	outside := func(filter string) string {
		return "select * from (select 'web' channel, id, ts, loaded_at from " + events + " union all select 'shop', id, ts, loaded_at from {{ ref('shop') }}) u " +
			"{% if is_incremental() %}where " + filter + "{% endif %}"
	}
	own := func(channel string) string {
		return "ts > (select max(ts) from {{ this }} t where t.channel = " + channel + ")"
	}
	const lookback = " - interval 1 day"
	testRule(t, "shared_watermark", []ruleCase{
		{name: "two sides", body: union("shop", limit, second), at: second},
		{name: "after the union", body: outside(limit), at: limit},
		{name: "one's own twice", body: union("shop", own("'web'"), "s."+own("'web'")), at: "s." + own("'web'")},
		{name: "a lookback", config: keyedByID, body: outside(limit + lookback), at: limit + lookback, note: true},
		{name: "too short a lookback", config: keyedByID, with: `"needs": {"late_days": 3}`, body: outside(limit + lookback), at: limit + lookback},
		{name: "one each", body: union("shop", own("'web'"), own("'shop'"))},
		{name: "correlated", body: outside(own("u.channel"))},
		{name: "one source", body: union("events", limit, second)},
		{name: "the time of loading", body: outside("loaded_at > (select max(loaded_at) from {{ this }})")},
	})
}

func TestMicrobatchEventTimeDiffers(t *testing.T) {
	const config = "incremental_strategy='microbatch', event_time='sent_at', batch_size='day', begin='2025-06-01', partition_by={'field': 'sent_at', 'data_type': 'timestamp', 'granularity': 'day'}"
	const body = "select id, e.sent_at from " + events + " e"
	by := func(column string) string { return `"inputs": [{"ref": "events", "event_time": "` + column + `"}]` }
	testRule(t, "microbatch_event_time_differs", []ruleCase{
		{name: "arrival", config: config, body: body, with: by("received_at"), at: "e.sent_at"},
		{name: "another event", config: config, body: body, with: by("opened_at") + `, "adapter": "snowflake"`, at: "e.sent_at"},
		{name: "perhaps its day", config: config, body: body, with: by("dt"), at: "e.sent_at", note: true},
		{name: "its day", config: config, body: body, with: by("sent_date")},
		{name: "renamed", config: config, body: "select id, ts as sent_at from " + events, with: by("ts")},
		{name: "opted out", config: config, body: "select id, sent_at from {{ ref('events').render() }}", with: by("received_at")},
		{name: "merged on a key", config: config + ", " + keyedByID, body: body, with: by("received_at") + ", " + onPostgres},
	})
}

func TestMicrobatchLookupFiltered(t *testing.T) {
	const with = `"inputs": [{"ref": "events", "event_time": "day"}, {"ref": "users", "event_time": "joined_on"}]`
	joined := func(users, on string) string {
		return "select e.id, e.day, u.name from " + events + " e left join " + users + " u on " + on
	}
	testRule(t, "microbatch_lookup_filtered", []ruleCase{
		{name: "by key", config: batching, with: with, body: joined("{{ ref('users') }}", "u.id = e.id"), at: "{{ ref('users') }}", note: true, fixed: "{{ ref('users').render() }}"},
		{name: "by day", config: batching, with: with, body: joined("{{ ref('users') }}", "u.id = e.id and u.joined_on = e.day")},
		{name: "no batches", config: keyedByID, with: with, body: joined("{{ ref('users') }}", "u.id = e.id")},
	})
}

func TestBracketsKeepRowsRight(t *testing.T) {
	s := ruleCase{body: "select id, kind, loaded_at from " + events + " where kind = 'web' or kind = 'app'\n" +
		"{% if is_incremental() %}and loaded_at > (select max(loaded_at) from {{ this }}){% endif %}",
		with: `"inputs": [{"ref": "events", "csv": "id,kind,loaded_at,_first_run\n1,web,2025-06-21 08:00:00,1\n2,app,2025-06-22 08:00:00,2\n"}]`}.scenario(t)
	engine := testkit.Open(t, duckdb.Open)
	wrong := func(s scenario.Scenario) (n int) {
		ran := core.Run(s, engine, core.RunOptions{})
		if len(ran.Runs) < 2 {
			t.Fatalf("got %+v", ran)
		}
		for _, run := range ran.Runs {
			n += len(run.Extra) + len(run.Missing)
		}
		return n
	}
	mended := afterFix(s, withCode(core.Check(s, core.Options{}).Findings, "append_window_overlaps")[0].Fix)
	if before, after := wrong(s), wrong(mended); before == 0 || after > 0 {
		t.Errorf("%d rows are wrong before the fix, and %d after it", before, after)
	}
}

func touched(column string) string {
	return column + " in (select " + column + " from " + events + " where " + afterLastEdit + ")"
}

func TestLeavingOutMidnightDividesNoTotal(t *testing.T) {
	body := selecting("timestamp_trunc(e.ts, day) as ts, count(*) as n", "e.ts > _dbt_max_partition") + " group by all"
	testRule(t, "partial_aggregate", []ruleCase{{name: "a maximum of days", config: overwriteTimes, body: body}})
}

func TestAStrictBoundOnTheClockLosesMidnight(t *testing.T) {
	const strict, days = "made_at > timestamp(current_date - 2)", "date(made_at) as day"
	testRule(t, "partial_aggregate", []ruleCase{
		{name: "a total", config: keyedByDay, body: selecting(days+", count(*) as n", strict) + " group by 1", at: strict, says: "very start", fixed: "made_at >= "},
		{name: "a column of days", config: keyedByDay, body: selecting("date(_partitiontime) as day, count(*) as n", "_partitiontime > timestamp(current_date - 2)") + " group by 1"},
	})
	testRule(t, "partial_partition", []ruleCase{{name: "rows", config: overwriting, body: selecting(days, strict), at: strict, says: "very start", fixed: "made_at >= "}})
}
