package findings_test

import "testing"

func TestKeyIgnored(t *testing.T) {
	testRule(t, "key_ignored", []ruleCase{
		{name: "overwrite", config: "unique_key='id', " + overwriting, at: "unique_key='id'", fixed: "'incremental', " + overwriting + ")", note: true},
		{name: "static", config: listing + ", unique_key=['id']", at: "unique_key=['id']", fixed: listing + ")", note: true},
		{name: "microbatch", config: batching + ", unique_key='id'", at: "unique_key='id'", fixed: batching + ")", note: true},
		{name: "append", config: "incremental_strategy='append', unique_key='id'", with: onPostgres, at: "unique_key='id'", says: "only inserts", fixed: "'append')", note: true},
		{name: "in YAML", config: copying, with: `"config": "unique_key: id\ntags: [a]"`, at: "unique_key: id", fixed: "}}\ntags: [a]", note: true},
		{name: "in both texts", config: "unique_key='id', " + copying, with: `"config": "unique_key: id\ntags: [a]"`, at: "unique_key='id'", fixed: "}}\ntags: [a]", note: true},
		{name: "in a dict", model: "{{ config({'materialized': 'incremental', 'unique_key': 'id'}) }}{{ config(" + overwriting + ") }}select 1 as day", at: "unique_key", fixed: "'incremental'})", note: true},
		{name: "in the override", config: overwriting, with: `"override": {"unique_key": "id"}`, at: "incremental_strategy='insert_overwrite'", note: true},
		{name: "maybe incremental", model: "{{ config(materialized=var('m'), unique_key='id', " + overwriting + ") }}" + plainBody, at: "unique_key='id'", note: true, fixed: "var('m'), incr"},
		{name: "rows move", config: overwriting + ", unique_key='id'", with: `"needs": {"moves": true}`, at: "unique_key='id'", says: "do move"},
		{name: "another target", config: overwriting + ", unique_key='id', enabled=target.type != 'x'", at: "unique_key='id'", note: true},
		{name: "a project's", config: overwriting + ", unique_key='id'", with: `"path": "models/a.sql"`, at: "unique_key='id'", note: true},
		{name: "holds the partition", config: overwriting + ", unique_key=['id', 'day']", with: `"needs": {"moves": true}`},
		{name: "made from the partition", config: overwriting + ", unique_key='k'", body: "select md5(concat(id, day)) as k, day from {{ ref('a') }}"},
		{name: "merge", config: "unique_key='id'"},
		{name: "microbatch that merges", config: batching + ", unique_key='id'", with: onPostgres},
		{name: "empty list", config: overwriting + ", unique_key=[]"},
		{name: "read by the model", config: overwriting + ", unique_key='id'", body: plainBody + " qualify row_number() over (partition by {{ config.get('unique_key') }}) = 1"},
		{name: "unknown key", config: overwriting + ", unique_key=var('key')"},
		{name: "unknown strategy", config: "incremental_strategy=var('way'), unique_key='id'"},
		{name: "never incremental", config: overwriting + ", unique_key='id', full_refresh=true"},
		{name: "disabled", config: overwriting + ", unique_key='id', enabled=false"},
		{name: "table", model: "{{ config(materialized='table', unique_key='id', " + overwriting + ") }}" + plainBody},
	})
}

func TestPredicatesIgnored(t *testing.T) {
	const predicates = "incremental_predicates=['day > 1']"
	testRule(t, "predicates_ignored", []ruleCase{
		{name: "overwrite", config: overwriting + ", " + predicates, at: predicates, fixed: overwriting + ")", note: true},
		{name: "older name", config: batching + ", predicates=['x']", at: "predicates=['x']", fixed: batching + ")", note: true},
		{name: "nothing to delete", config: "incremental_strategy='delete+insert', " + predicates, with: onPostgres, at: predicates, fixed: "insert')", note: true},
		{name: "behind the older name", config: "unique_key='id', predicates=['x'], " + predicates, at: predicates, says: "only that", fixed: "['x'])", note: true},
		{name: "merge", config: "unique_key='id', " + predicates},
		{name: "delete by key", config: "unique_key='id', " + predicates, with: onPostgres},
		{name: "empty", config: overwriting + ", incremental_predicates=[]"},
		{name: "unknown", config: overwriting + ", incremental_predicates=my_predicates()"},
		{name: "key among unknown ones", config: "incremental_strategy='delete+insert', " + predicates + ", **shared()", with: onPostgres},
	})
}

func TestNullFlagIgnored(t *testing.T) {
	const flag = `"flags": {"enable_truthy_nulls_equals_macro": true}`
	testRule(t, "null_flag_ignored", []ruleCase{
		{name: "one item", config: `unique_key = ["id"]`, with: flag, at: `unique_key = ["id"]`, fixed: `unique_key = "id")`},
		{name: "two items", config: "unique_key=['id', 'day']", with: flag, at: "unique_key=['id', 'day']"},
		{name: "worked out", config: "unique_key=[var('key', 'id')]", with: flag, at: "unique_key=[var('key', 'id')]"},
		{name: "in YAML", with: flag + `, "config": "unique_key:\n  - id\n"`, at: "unique_key:", fixed: "unique_key: id\n"},
		{name: "delete by key", config: "unique_key=['id']", with: flag + "," + onPostgres, at: "unique_key=['id']", says: "never deleted"},
		{name: "string", config: "unique_key='id'", with: flag},
		{name: "no flag", config: "unique_key=['id']"},
		{name: "empty list", config: "unique_key=[]", with: flag},
		{name: "overwrite", config: overwriting + ", unique_key=['id']", with: flag},
	})
}

func TestConfigKeyUnknown(t *testing.T) {
	testRule(t, "config_key_unknown", []ruleCase{
		{name: "letter missing", config: "uniqe_key = 'id'", at: "uniqe_key = 'id'", says: "unique_key?", fixed: ", unique_key = 'id')"},
		{name: "letters swapped", config: "tgas=['a']", at: "tgas=['a']", fixed: "tags=['a']", note: true},
		{name: "camel case", config: "onSchemaChange='fail'", at: "onSchemaChange='fail'", fixed: "on_schema_change='fail'"},
		{name: "value stays Jinja", config: "unique_keys=var('k', 'id')", at: "unique_keys=var('k', 'id')", fixed: "unique_key=var('k', 'id')"},
		{name: "known by its value", config: "strategy='merge'", at: "strategy='merge'", fixed: "incremental_strategy='merge'", note: true},
		{name: "not the default", config: byDay + ", strategy='insert_overwrite'", at: "strategy='insert_overwrite'", fixed: "incremental_strategy='insert_overwrite'"},
		{name: "not incremental", model: "-- 注文\n{{ config(materialization='table') }}select 1", at: "materialization='table'", fixed: "注文\n{{ config(materialized='table')"},
		{name: "in a dict", model: "{{ config({'clusterby': 'id'}) }}select 1", at: "clusterby", fixed: "{'cluster_by': 'id'}", note: true},
		{name: "in YAML", with: `"config": "+uniquekey: id # why"`, at: "+uniquekey: id # why", fixed: "+unique_key: id # why"},
		{name: "beside the right one", config: "unique_key='id', uniqe_key='day'", at: "uniqe_key='day'"},
		{name: "outside partition_by", config: "copy_partitions=true, " + overwriting, at: "copy_partitions=true", fixed: "'incremental', incremental_strategy='insert_overwrite', partition_by={'field': 'day', 'granularity': 'day', 'copy_partitions': true})"},
		{name: "outside, in the other text", config: overwriting, with: `"config": "copy_partitions: true\ntags: a"`, at: "copy_partitions: true", fixed: "'copy_partitions': true}) }}\n" + plainBody + "\ntags: a"},
		{name: "outside, and refused inside", config: byDay + ", copy_partitions=true", at: "copy_partitions=true", fixed: byDay + ")"},
		{name: "granularity outside", config: "partition_by={'field': 'day'}, granularity='month'", at: "granularity='month'", fixed: "{'field': 'day', 'granularity': 'month'})"},
		{name: "known", config: copying + ", predicates=[], dataset='x', cluster_by='id'"},
		{name: "custom", config: "owner='me', schedule='daily', field='x', granularity='day', team='a', primary_key='id', strategy='timestamp'"},
		{name: "another adapter's", config: "partitioned_by=['day'], clustered_by='id', unlogged=true, format='orc', table_type='iceberg'"},
		{name: "BigQuery's, elsewhere", config: byDay + ", partitions=[], labels={}, timeout=1", with: onPostgres},
		{name: "read by the model", config: "unique_keys=['id']", body: plainBody + ` order by {{ config.get("unique_keys") | join(',') }}`},
		{name: "read by a macro", config: "label='x'", body: plainBody + " order by {{ m() }}", with: `"macros": "{% macro m() %}{{ model.config.label }}{% endmacro %}"`},
		{name: "unknown keys", config: "**shared()"},
	})
}

func TestHookNeverRuns(t *testing.T) {
	testRule(t, "hook_never_runs", []ruleCase{
		{name: "dict", config: "pre_hook={'sql': 'select 1', 'transaction': false}", at: "false", fixed: "{'sql': 'select 1', 'transaction': true}"},
		{name: "after_commit", config: "post_hook=['select 1', after_commit('select 2')]", at: "after_commit", fixed: "['select 1', in_transaction('select 2')]"},
		{name: "in both texts", config: "pre_hook=before_begin('a')", with: `"config": "pre-hook:\n  - sql: b\n    transaction: False"`, at: "before_begin", fixed: "    transaction: True"},
		{name: "its SQL stays", config: "pre_hook={'sql': 'select transaction = false', 'transaction': False}", at: "False", fixed: "transaction = false', 'transaction': True"},
		{name: "worked out", config: "pre_hook={'sql': 'a', 'transaction': 1 > 2}", at: "pre_hook={'sql': 'a', 'transaction': 1 > 2}"},
		{name: "table", model: "{{ config(materialized='table', post_hook=after_commit('a')) }}select 1", at: "after_commit", fixed: "in_transaction('a')"},
		{name: "inside", config: "pre_hook=['select 1', {'sql': 'select 2', 'transaction': true}]"},
		{name: "empty", config: "pre_hook={'sql': ' ', 'transaction': false}"},
		{name: "with transactions", config: "post_hook=after_commit('select 1')", with: onPostgres},
		{name: "unknown", config: "pre_hook={'sql': 'a', 'transaction': var('inside')}"},
	})
}

func TestSchemaCheckJob(t *testing.T) {
	testRule(t, "schema_check_job", []ruleCase{
		{name: "fail", config: "on_schema_change='fail'", at: "on_schema_change='fail'", note: true},
		{name: "sync", config: listing + ", on_schema_change='sync_all_columns'", at: "on_schema_change='sync_all_columns'", note: true},
		{name: "ignore", config: "on_schema_change='ignore'"},
		{name: "read as ignore", config: "on_schema_change='sync'"},
		{name: "staged anyway", config: overwriting + ", on_schema_change='fail'"},
		{name: "a temp table anyway", config: "on_schema_change='fail'", with: onPostgres},
	})
}

func TestEmptyRunFails(t *testing.T) {
	const required = "require_partition_filter=true"
	testRule(t, "empty_run_fails", []ruleCase{
		{name: "dynamic", config: overwriting + ", " + required, at: required, note: true},
		{name: "microbatch", config: batching + ", " + required, at: required, note: true},
		{name: "not required", config: overwriting + ", require_partition_filter=false"},
		{name: "static", config: listing + ", " + required},
		{name: "copy", config: copying + ", " + required},
		{name: "merge", config: byDay + ", " + required},
	})
}
