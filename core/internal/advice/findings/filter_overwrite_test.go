package findings_test

import (
	"slices"
	"testing"
)

func TestPartialPartition(t *testing.T) {
	const utcDays = "date(ts) >= current_date - 1"
	const batchedTimes = "incremental_strategy='microbatch', event_time='ts', batch_size='day', begin='2025-06-01', " +
		"partition_by={'field': 'ts', 'data_type': 'timestamp', 'granularity': 'day'}"
	testRule(t, "partial_partition", slices.Concat(
		firesOn(ruleCase{config: batchedTimes, with: withEvents, fixed: "timestamp_trunc("}, "ts >= timestamp_sub(current_timestamp, interval 1 day)"),
		firesOn(ruleCase{config: batchedTimes, with: withEvents, fixed: "timestamp_trunc(", note: true}, "ts >= timestamp_sub(current_timestamp, interval 3 day)"),
		firesOn(ruleCase{config: overwriteMonths, says: "whole month", fixed: "day >= date_trunc("},
			"day >= current_date - 1", "day > date_sub(current_date, interval 1 month)", "day >= "+newestDay, "day >= '2025-06-15'", "day >= date_trunc(current_date, week)"),
		firesOn(ruleCase{config: overwriteMonths, fixed: "between date_trunc(current_date - 3, month) and"}, "day between current_date - 3 and current_date"),
		firesOn(ruleCase{config: overwriteMonths}, "day = date_trunc(current_date, month)", "id not in (select id from {{ this }})"),
		firesOn(ruleCase{config: overwriteTimes, says: "newest value", fixed: "ts >= timestamp_trunc(_dbt_max_partition, day)"}, "ts >= _dbt_max_partition"),
		firesOn(ruleCase{config: overwriteTimes, fixed: "timestamp_trunc("},
			"ts > "+newestTime, "timestamp_sub(current_timestamp(), interval 3 day) <= ts", "ts >= timestamp_trunc(current_timestamp, day, 'Asia/Tokyo')"),
		firesOn(ruleCase{config: overwriteTimes, says: "time zones"}, "date(ts, 'Asia/Tokyo') >= current_date - 1"),
		firesOn(ruleCase{config: overwriting, says: "are on day", note: true}, utcDays),
		firesOn(ruleCase{config: overwriteTimes, says: "are on ts", note: true}, "day not in (select day from {{ this }})"),
		quietOn(ruleCase{config: overwriting},
			"day >= current_date - 3", "day > "+newestDay, "day >= _dbt_max_partition", "day not in (select day from {{ this }})", "{{ recent() }}",
			"day in (select day from {{ ref('events') }} where updated_at > (select max(updated_at) from {{ this }}))"),
		quietOn(ruleCase{config: overwriteMonths},
			"day >= date_trunc(current_date - 3, month)", "date_trunc(day, month) >= current_date - 40", "day >= '2025-06-01'", "day >= date_trunc(current_date, year)"),
		quietOn(ruleCase{config: overwriteTimes},
			utcDays, "ts >= timestamp(current_date - 1) and ts < current_timestamp", "date(ts) >= date(_dbt_max_partition)",
			"ts between '2025-06-01' and '2025-06-02 23:59:59'", "timestamp_trunc(ts, day) in (timestamp(current_date))"),
		quietOn(ruleCase{config: keyedByID + ", " + byDay}, "ts > "+newestTime),
		[]ruleCase{
			{name: "UTC days on local partitions", config: overwriteLocal, body: selecting(inTokyo, utcDays), at: utcDays, says: "time zones"},
			{name: "a cut outside the list", config: overwriteTimes + ", partitions=['timestamp(current_date)']", body: filteredBy("ts > current_timestamp - interval 3 day")},
			{
				name: "a cut in the list", config: overwriteTimes + ", partitions=['timestamp(current_date)']",
				body: filteredBy("ts > " + newestTime), at: "ts > " + newestTime, fixed: "ts >= timestamp_trunc(",
			},
			{name: "local days", config: overwriteLocal, body: selecting(inTokyo, "date(ts, '+9') >= current_date - 1")},
			{
				name: "an aggregate", config: overwriting, at: "ts >= current_timestamp - interval 1 day", fixed: "timestamp_trunc(current_timestamp - interval 1 day, day)",
				body: "with recent as (" + selecting("*", "ts >= current_timestamp - interval 1 day") + ") select date(ts) as day, count(*) n from recent group by 1",
			},
			{name: "a start that every run has", config: overwriteMonths, body: "select id, day from {{ ref('events') }} where day >= '2020-01-15'"},
			{name: "a snapshot", config: overwriting, body: selecting("id, current_date as day", "ts > current_timestamp - interval 30 day")},
			{name: "a date cast again", config: overwriting, body: selecting("id, date(day) as day", "day > "+newestDay)},
			{name: "its own rows kept", config: overwriteTimes, body: filteredBy("ts > "+newestTime) + " union all select * from {{ this }}"},
			{
				name: "integer ranges", config: overwriteBy + "{'field': 'id', 'data_type': 'int64', 'range': {'start': 0, 'end': 1000, 'interval': 10}}",
				body: filteredBy("id > _dbt_max_partition"), at: "id > _dbt_max_partition", says: "10 values",
			},
			{
				name: "a union with one side filtered", config: overwriting, at: "{{ ref('old') }}", note: true,
				body: filteredBy("day >= current_date - 1") + " union all select id, ts, day, updated_at from {{ ref('old') }}",
			},
		},
	))
}

func TestStaticListMismatch(t *testing.T) {
	const (
		list    = "partitions=['current_date', 'date_sub(current_date, interval 1 day)']"
		twoDays = overwriting + ", " + list
	)
	differs := func(filter, says, fixed string) ruleCase {
		return ruleCase{name: filter, config: twoDays, body: filteredBy(filter), at: list, says: says, fixed: fixed}
	}
	testRule(t, "static_list_mismatch", append(
		quietOn(ruleCase{config: twoDays},
			"day >= current_date - 1", "day > current_date - 2", "day in (current_date - 1, current_date())", "day between current_date - 1 and current_date",
			"{{ recent() }}"),
		ruleCase{name: "another column", config: twoDays, body: filteredBy("date(ts) >= current_date - 1"), at: list, says: "does not limit day", note: true},
		differs("day >= current_date - 2", "selects 2025-06-21,", "'date_sub(date_sub(current_date, interval 1 day), interval 1 day)']"),
		differs("day = current_date", "lists 2025-06-22,", ""),
		differs("day in (current_date - 1, current_date - 2)", "different periods", ""),
		differs("day > "+newestDay, "deleted", ""),
		ruleCase{name: "an anti-join", config: twoDays, body: filteredBy("day not in (select day from {{ this }})"), at: list, says: "already holds", note: true},
		ruleCase{
			name: "copies with no filter", config: "incremental_strategy='insert_overwrite', partition_by={'field': 'day', 'copy_partitions': true}, " + list,
			at: list, says: "Only the listed", note: true,
		},
		ruleCase{name: "no filter", config: twoDays, at: list, says: "no filter"},
		ruleCase{name: "zones", config: twoDays, body: filteredBy("day >= current_date('Asia/Tokyo') - 1"), at: list, says: "not at every time"},
		ruleCase{
			name: "a day that is listed once it is over", config: twoDays, at: list, says: "not at every time", note: true, fixed: "date_add(",
			body: selecting("date(ts, 'Asia/Tokyo') as day", "date(ts, 'Asia/Tokyo') >= current_date - 1"),
		},
		ruleCase{name: "no side of a UNION fills a day", config: twoDays, body: filteredBy("day = current_date") + " union all " + filteredBy("day = current_date"), at: list, says: "lists 2025-06-22,"},
		ruleCase{name: "each side of a UNION fills a day", config: twoDays, body: filteredBy("day = current_date") + " union all " + filteredBy("day = current_date - 1")},
		ruleCase{
			name: "a day is no month", config: overwriteMonths + ", partitions=['current_date']",
			body: filteredBy("day >= date_trunc(current_date, month)"), at: "partitions=['current_date']", says: "selects 2025-06,",
		},
		ruleCase{
			name: "the turn of a month", config: overwriteMonths + ", partitions=['date_trunc(current_date, month)']",
			body: filteredBy("day >= date_trunc(current_date - 1, month)"), at: "partitions=['date_trunc(current_date, month)']", says: "2025-01-01",
		},
		ruleCase{
			name: "a pause", config: overwriteMonths + ", partitions=['date_trunc(current_date, month)']",
			body: filteredBy("day >= date_trunc(" + newestDay + ", month)"), at: "partitions=['date_trunc(current_date, month)']", says: "pause", note: true,
		},
		ruleCase{name: "one list for both", model: "{% set days = [\"date('2025-06-01')\", \"'2025-06-02'\"] %}{{ config(materialized='incremental', " +
			overwriting + ", partitions=days) }}" + filteredBy("day in ({{ days | join(',') }})")},
		ruleCase{name: "timestamps", config: overwriteTimes + ", partitions=['timestamp(current_date)']", body: filteredBy("date(ts) = current_date")},
	))
}

func TestMicrobatchKeepsFilter(t *testing.T) {
	const input = `"inputs": [{"ref": "orders", "event_time": "day"}]`
	where := func(test string) string {
		return plainBody + " {% if is_incremental() %} where " + test + " {% endif %}"
	}
	testRule(t, "microbatch_keeps_filter", []ruleCase{
		{name: "recent days", config: batching, with: input, body: where("day >= current_date - 3"), at: "day >= current_date - 3"},
		{name: "back to the beginning", config: batching, with: input, body: where("day >= current_date - 30")},
		{name: "or the table's newest", config: batching, with: input, body: where("(day >= current_date - 3 or day >= (select max(day) from {{ this }}))")},
		{name: "on every run", config: batching, with: input, body: plainBody + " where day >= current_date - 3"},
		{name: "no batches", config: overwriting, with: input, body: where("day >= current_date - 3")},
	})
}

func TestMicrobatchTimeZone(t *testing.T) {
	batches := func(size string) string {
		return "incremental_strategy='microbatch', event_time='local_at', begin='2025-06-01', batch_size='" + size +
			"', partition_by={'field': 'local_at', 'data_type': 'datetime', 'granularity': '" + size + "'}"
	}
	from := func(columns string) string { return "select " + columns + " from {{ ref('events') }}" }
	testRule(t, "microbatch_time_zone", []ruleCase{
		{name: "days", config: batches("day"), with: withEvents, body: "select * from (" + from(inTokyo) + ")", at: "datetime(ts, 'Asia/Tokyo')"},
		{name: "hours added", config: batches("month"), with: withEvents, body: from("datetime(ts) + interval 9 hour as local_at"), at: "datetime(ts) + interval 9 hour"},
		{name: "half an hour", config: batches("hour"), with: withEvents, body: from("datetime(ts, '+05:30') as local_at"), at: "datetime(ts, '+05:30')"},
		{name: "another column", config: batches("day"), with: withEvents, body: from("datetime(updated_at, '+9') local_at"), at: "datetime(updated_at, '+9')", note: true},
		{name: "whole hours", config: batches("hour"), with: withEvents, body: from(inTokyo)},
		{name: "UTC", config: batches("day"), with: withEvents, body: from("datetime(ts, 'UTC') as local_at, date(ts, '+9') as local_day")},
		{name: "no batches", config: overwriteLocal, with: withEvents, body: from(inTokyo)},
	})
}
