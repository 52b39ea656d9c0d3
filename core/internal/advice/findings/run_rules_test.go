package findings_test

import "testing"

func TestMicrobatchUnfilteredInput(t *testing.T) {
	const (
		untimed = `"inputs": [{"ref": "orders"}]`
		timed   = `"inputs": [{"ref": "orders", "event_time": "day"}]`
		joined  = plainBody + " join {{ source('shop', 'users') }} using (id)"
	)
	testRule(t, "microbatch_unfiltered_input", []ruleCase{
		{name: "no event_time", config: batching, with: untimed, at: "orders"},
		{name: "no inputs listed", config: batching, at: "orders", note: true},
		{name: "one not listed", config: batching, body: joined, with: untimed, at: "orders", note: true},
		{name: "a macro may read one", config: batching, body: plainBody + " {{ joins() }}", with: untimed, at: "orders", note: true},
		{name: "opted out", config: batching, body: "select id, day from {{ ref('orders').render() }}", with: timed, at: "orders", says: "render"},
		{name: "event_time", config: batching, with: timed},
		{name: "one of two", config: batching, body: joined, with: timed},
		{name: "in YAML", config: batching, with: `"config": "models:\n  - name: my_model\n  - name: orders\n    config:\n      event_time: day"`},
		{name: "filters itself", config: batching, body: plainBody + "{% if model.batch %} where day = '{{ model.batch.event_time_start }}'{% endif %}", with: untimed},
		{name: "no batches", config: overwriting + ", event_time='day'", with: untimed},
	})
}

const (
	variable  = "_dbt_max_partition"
	fromNewer = plainBody + "\n{% if is_incremental() %}where day >= " + variable + "{% endif %}"
)

func TestMaxPartitionUndeclared(t *testing.T) {
	const predicates = "incremental_predicates=['DBT_INTERNAL_DEST.day >= _dbt_max_partition']"
	testRule(t, "max_partition_undeclared", []ruleCase{
		{name: "merge", config: "unique_key='id', " + byDay, body: fromNewer, at: variable},
		{name: "static", config: listing, body: fromNewer, at: variable},
		{name: "seen from a first run", config: listing, body: fromNewer, with: onFirstRun, at: variable},
		{name: "seen from a full refresh", config: byDay, body: "select * from {{ ref('orders') }} {% if is_incremental() %}where day > " + variable + "{% endif %}", with: onAFullBuild, at: variable},
		{name: "another warehouse", config: "unique_key='id'", body: fromNewer, with: onPostgres, at: variable, says: "on Postgres"},
		{name: "in the job after its own", config: "unique_key='id', on_schema_change='fail', " + byDay + ", " + predicates, body: fromNewer, at: predicates},
		{name: "in capitals", config: overwriting, body: plainBody + " where day >= _DBT_MAX_PARTITION", at: "_DBT_MAX_PARTITION"},
		{name: "table", model: "{{ config(materialized='table') }}" + plainBody + " where day > " + variable, at: variable},
		{name: "dynamic", config: overwriting, body: fromNewer},
		{name: "copy", config: copying, body: fromNewer},
		{name: "static copy", config: copying + ", partitions=['current_date']", body: fromNewer},
		{name: "a schema check's temp table", config: listing + ", on_schema_change='fail'", body: fromNewer},
		{name: "declared by the header", config: "sql_header='declare _dbt_max_partition date;'", body: fromNewer},
		{name: "comment and string", config: byDay, body: plainBody + " where status != '_dbt_max_partition' -- _dbt_max_partition"},
		{name: "alias", config: byDay, body: "select day as _dbt_max_partition from t order by _dbt_max_partition"},
		{name: "unknown strategy", config: "incremental_strategy=var('way'), " + byDay, body: fromNewer},
		{name: "unknown schema check", config: "on_schema_change=var('mode'), " + byDay, body: fromNewer},
	})
}

func TestMaxPartitionFirstRun(t *testing.T) {
	testRule(t, "max_partition_first_run", []ruleCase{
		{name: "unguarded", config: overwriting, body: plainBody + " where day >= " + variable, at: variable},
		{name: "SQL comment", config: overwriting, body: "-- see " + variable + "\n" + fromNewer, at: variable},
		{name: "behind a guess", config: overwriting, body: plainBody + "{% if var('later') %} where day > " + variable + "{% endif %}", at: variable, note: true},
		{name: "guarded", config: overwriting, body: fromNewer},
		{name: "guarded, on a first run", config: overwriting, body: fromNewer, with: onFirstRun},
		{name: "Jinja comment", config: overwriting, body: "{# " + variable + " #}" + fromNewer},
		{name: "never declared", body: "-- " + variable + "\n" + plainBody, with: onPostgres},
		{name: "table", model: "{{ config(materialized='table') }} select 1 -- " + variable},
	})
}

func TestFailsOnSecondRun(t *testing.T) {
	const (
		unpartitioned = "incremental_strategy='insert_overwrite'"
		updating      = "unique_key='id', merge_update_columns=['status']"
		widening      = "select id {% if is_incremental() %}, status{% endif %} from t"
	)
	testRule(t, "fails_on_second_run", []ruleCase{
		{name: "no partition_by", config: unpartitioned, at: unpartitioned, says: "partition_by"},
		{name: "seen from a first run", config: unpartitioned, body: "select * from t", with: onFirstRun, at: unpartitioned},
		{name: "both lists", config: updating + ", merge_exclude_columns=['day']", at: "merge_exclude_columns=['day']", fixed: updating + ")"},
		{name: "lists that disagree", config: updating + ", merge_exclude_columns=['STATUS']", at: "merge_exclude_columns=['STATUS']"},
		{name: "hidden ref", body: "select 1 as id {% if is_incremental() %}from {{ ref('late') }}{% endif %}", at: "ref('late')"},
		{name: "columns that always differ", config: "on_schema_change='fail'", body: widening, at: "on_schema_change='fail'"},
		{name: "sound", config: overwriting},
		{name: "one list", config: updating},
		{name: "the first fails too", config: "incremental_strategy='upsert'", says: "invalid_strategy"},
		{name: "copy under merge", config: "partition_by={'field': 'day', 'copy_partitions': true}", says: "copy_partitions_wrong_strategy"},
		{name: "an older table", config: "on_schema_change='fail'", with: `"existing": {"columns": [{"name": "id"}]}`, says: "schema_changed"},
		{name: "unknown partition_by", config: unpartitioned + ", partition_by=layout()"},
		{name: "among unknown keys", config: unpartitioned + ", **shared()", with: onFirstRun},
		{name: "never incremental", config: unpartitioned + ", full_refresh=true"},
	})
}

func TestSchemaChangeIgnored(t *testing.T) {
	table := func(names ...string) string {
		columns := ""
		for _, name := range names {
			columns += `,{"name": "` + name + `", "type": "STRING"}`
		}
		return `"existing": {"columns": [` + columns[1:] + `]}`
	}
	const appending, materialized = "on_schema_change='append_new_columns'", "materialized='incremental'"
	testRule(t, "schema_change_ignored", []ruleCase{
		{name: "added", config: "unique_key='id'", with: table("id", "day"), at: "status", says: "lacks status", fixed: "'id', " + appending + ")"},
		{name: "removed", config: "on_schema_change='ignore'", with: table("id", "status", "day", "old"), at: "on_schema_change='ignore'", says: "has old", fixed: appending},
		{name: "renamed", config: "on_schema_change='sync'", with: table("id", "state", "day"), at: "on_schema_change='sync'", says: "lacks state", fixed: appending},
		{name: "copied", config: copying, with: table("id", "day"), at: "status", says: "copies", fixed: appending},
		{name: "only on a first run", config: "tags='a'", body: "select id {% if not is_incremental() %}, status{% endif %} from t", at: materialized, says: "has status", fixed: appending},
		{name: "only on later runs", config: "tags='a'", body: "select id {% if is_incremental() %}, status{% endif %} from t", at: "status", note: true, fixed: appending},
		{name: "beside unknown columns", config: "tags='a'", body: "select *, 1 as extra from t", with: table("id"), at: "extra", says: "lacks extra", fixed: appending},
		{name: "behind a guess", config: "tags='a'", body: "select id {% if var('x') %}, status{% endif %} from t", with: table("id"), at: "status", note: true, fixed: appending},
		{name: "same but for case and order", with: table("DAY", "id", "Status")},
		{name: "no table described", body: fromNewer, config: overwriting},
		{name: "handled", config: appending, with: table("id")},
		{name: "unknown columns", body: "select * from {{ ref('orders') }}", with: table("id")},
		{name: "a macro's columns", body: "select id, {{ more() }} from t", with: table("id", "day")},
		{name: "unknown mode", config: "on_schema_change=var('mode')", with: table("id")},
		{name: "being rebuilt", with: table("id") + "," + onAFullBuild},
		{name: "ingestion time", config: "partition_by={'field': 'day', 'time_ingestion_partitioning': true}", with: table("id", "status")},
	})
}
