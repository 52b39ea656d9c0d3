package findings_test

import "testing"

const recentTarget = "incremental_predicates=['DBT_INTERNAL_DEST.day >= current_date - 3']"

func TestPredicateHidesRows(t *testing.T) {
	const keyedByDay = "unique_key=['id', 'day'], " + recentTarget
	testRule(t, "predicate_hides_rows", []ruleCase{
		{name: "a day can change", config: keyedByID + ", " + recentTarget, body: filteredBy("day >= current_date - 3"), at: recentTarget, note: true},
		{name: "a wider filter", config: keyedByDay, body: filteredBy("day >= current_date - 4"), at: recentTarget},
		{name: "any test", config: keyedByID + `, predicates=["status != 'done'"]`, at: `predicates=["status != 'done'"]`, note: true},
		{name: "the day is in the key", config: keyedByDay, body: filteredBy("day >= current_date - 3")},
		{name: "the day is made from a time", config: keyedByDay, body: selecting("id, date(ts) as day", "ts >= timestamp(current_date - 2)")},
		{name: "no key", config: recentTarget},
		{name: "never read", config: keyedByID + ", " + overwriting + ", " + recentTarget},
	})
}

func TestWatermarkNoPruning(t *testing.T) {
	testRule(t, "watermark_no_pruning", append(
		quietOn(ruleCase{config: overwriting}, "day >= current_date - 1", "day >= _dbt_max_partition", "day >= current_date - 7 and day >= "+newestDay),
		ruleCase{name: "a subquery", body: filteredBy("ts > " + newestTime), at: newestTime, note: true},
		ruleCase{name: "of the clock", body: filteredBy("day > (select current_date - 3)"), at: "(select current_date - 3)", note: true},
		ruleCase{name: "a join", body: "select e.* from {{ ref('events') }} e join (select max(ts) m from {{ this }}) w on e.ts > w.m", at: "w.m", note: true},
		ruleCase{name: "not billed by scan", with: onPostgres, body: filteredBy("ts > " + newestTime)},
	))
}

func TestMergeScansTarget(t *testing.T) {
	const partitioned = keyedByID + ", " + byDay
	cases := []ruleCase{
		{name: "no partitions", config: keyedByID, at: keyedByID, says: "whole table", note: true},
		{name: "no predicate", config: partitioned, at: keyedByID, says: "bound on day", note: true},
		{name: "a required filter", config: partitioned + ", require_partition_filter=true", at: keyedByID, says: "always true", note: true},
		{name: "another column", config: partitioned + ", incremental_predicates=['DBT_INTERNAL_DEST.ts > current_timestamp']", at: keyedByID, note: true},
		{name: "the source's column", config: partitioned + ", incremental_predicates=['DBT_INTERNAL_SOURCE.day = DBT_INTERNAL_DEST.day']", at: keyedByID, note: true},
		{name: "a subquery", config: partitioned + ", incremental_predicates=['DBT_INTERNAL_DEST.day >= (select min(day) from a.b)']", at: keyedByID, note: true},
		{name: "a predicate", config: partitioned + ", " + recentTarget},
		{name: "a literal", config: partitioned + `, incremental_predicates=["date(DBT_INTERNAL_DEST.day) between '2025-01-01' and '2025-02-01'"]`},
		{name: "no key", config: byDay},
		{name: "not billed by scan", config: keyedByID + ", incremental_strategy='merge'", with: onPostgres},
	}
	for i := range cases {
		cases[i].body = filteredBy("ts > " + newestTime)
	}
	testRule(t, "merge_scans_target", append(cases, ruleCase{name: "every row is selected", config: partitioned}))
}

func TestMayNotPrune(t *testing.T) {
	const (
		ranges = "{'field': 'id', 'data_type': 'int64', 'range': {'start': 0, 'end': 100, 'interval': 10}}"
		byDate = `"inputs": [{"ref": "orders", "event_time": "day", "columns": [{"name": "day", "type": "DATE"}]}]`
	)
	testRule(t, "may_not_prune", []ruleCase{
		{name: "in the filter", body: filteredBy("datetime_trunc(local_at, day) >= current_date - 1"), at: "datetime_trunc(local_at, day)", note: true},
		{name: "arithmetic", body: filteredBy("day + 2 >= current_date"), at: "day + 2", says: "skips no partitions", note: true},
		{name: "an OR", body: filteredBy("day >= current_date or id = 1"), at: "day >= current_date or id = 1", says: "different columns", note: true},
		{name: "beside a plain bound", body: filteredBy("day + 2 >= current_date and day >= current_date - 9")},
		{name: "datetime partitions", config: overwriteLocal, at: "partition_by={'field': 'local_at', 'data_type': 'datetime'}", note: true},
		{name: "ranges", config: overwriteBy + ranges, at: "partition_by=" + ranges, says: "MOD", note: true},
		{name: "a batch's cast", config: batching, with: byDate, at: "event_time='day'", says: "casts", note: true},
		{name: "a cast that changes nothing", config: batching, with: withEvents, body: "select * from {{ ref('events') }}"},
		{name: "on the constant", body: filteredBy("local_at >= datetime_trunc(current_datetime, day)")},
		{name: "timestamps", config: overwriteTimes, body: filteredBy("timestamp_trunc(ts, day) >= timestamp(current_date)")},
		{name: "copied", config: overwriteBy + "{'field': 'local_at', 'data_type': 'datetime', 'copy_partitions': true}"},
	})
}
