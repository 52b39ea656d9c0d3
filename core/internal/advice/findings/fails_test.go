package findings_test

import "testing"

const (
	idKey      = "unique_key='id'"
	pastNewest = "day > (select max(day) from {{ this }})"
)

func whenLater(sql string) string { return " {% if is_incremental() %}" + sql + "{% endif %}" }

func TestSQLMalformed(t *testing.T) {
	tail := func(name, sql, at, says, fixed string) ruleCase {
		return ruleCase{name: name, config: idKey, body: plainBody + sql, at: at, says: says, fixed: fixed}
	}
	testRule(t, "sql_malformed", []ruleCase{
		tail("second WHERE", " where id > 0"+whenLater("WHERE "+pastNewest), "WHERE", "every incremental run", "%}AND day"),
		tail("second WHERE after an OR", " where id > 0 or true"+whenLater("WHERE "+pastNewest), "WHERE", "already has", ""),
		tail("AND alone", whenLater("and "+pastNewest), "and", "follows no condition", "%}where day"),
		tail("AND that later runs need", whenLater("where "+pastNewest)+" and id > 0", "and", "The first run fails", ""),
		tail("AND after ordinals", " group by 1, 2, 3"+whenLater("and "+pastNewest), "and", "follows no condition", ""),
		tail("late WHERE", " group by all"+whenLater("where "+pastNewest), "where", "must come before", ""),
		tail("empty WHERE", " where"+whenLater(pastNewest), "where", "missing after", ""),
		tail("bracket", " where (id > 0"+whenLater(")"), "(", "no partner", ""),
		tail("semicolon", " where id > 0; -- done", ";", "inside brackets", "0 -- done"),
		{name: "semicolon that splits the job", with: onSnowflake, body: plainBody + ";", at: ";", fixed: plainBody},
		{name: "semicolon outside brackets", with: `"adapter": "spark"`, body: plainBody + ";"},
		tail("AND of a join", " join b on a = b"+whenLater("and "+pastNewest), "", "", ""),
		tail("a macro may begin the WHERE", " {{ some_filter() }} and id > 0", "", "", ""),
		tail("union", " where a union all select 1, 2, 3 from b where c", "", "", ""),
		tail("pipes", " where a |> where b |> aggregate count(*) group by c |> where d", "", "", ""),
		{name: "words that are no clauses", with: onSnowflake, body: "select v:where, a is distinct from b and c, count(*) filter (where a), ';' " +
			"from t start with a and b connect by c and d where case when a and b then limit end"},
	})
}

func TestThisOnFirstRun(t *testing.T) {
	testRule(t, "this_on_first_run", []ruleCase{
		{name: "unguarded", body: plainBody + " where " + pastNewest, at: "{{ this }}", says: "does not exist yet"},
		{name: "no brackets", body: plainBody + " {% if is_incremental %} where " + pastNewest + "{% endif %}", at: "is_incremental", fixed: "is_incremental() %}"},
		{name: "in a query", body: "{% set r = run_query('select max(day) from ' ~ this) %}" + plainBody, with: onSnowflake, at: "this"},
		{name: "guarded", body: plainBody + whenLater("where "+pastNewest)},
		{name: "in a string and a comment", body: "select '{{ this }}' as name -- {{ this }}"},
		{name: "unknown guard", body: plainBody + " {% if pkg.is_later() %} where " + pastNewest + "{% endif %}"},
		{name: "made by a hook", config: "pre_hook='create table if not exists {{ this }} (day date)'", body: plainBody + " where " + pastNewest},
	})
}

func TestHookNeedsTable(t *testing.T) {
	const deleting, archiving = "pre_hook='delete from {{ this }} where true'", "pre_hook='insert into old select * from {{ this }}'"
	testRule(t, "hook_needs_table", []ruleCase{
		{name: "delete", config: deleting, at: deleting, fixed: "'{% if is_incremental() %}delete from {{ this }} where true{% endif %}'"},
		{name: "read, which a full refresh needs too", config: archiving, at: archiving},
		{name: "guarded", config: "pre_hook='" + whenLater("truncate table {{ this }}") + "'"},
		{name: "if it exists", config: "pre_hook='alter table if exists {{ this }} drop column a'"},
		{name: "caught", config: "pre_hook='begin select 1; delete from {{ this }} where true; exception when error then end'"},
		{name: "another table", config: "pre_hook='delete from {{ this }}_log'", with: onSnowflake},
		{name: "afterwards", config: "post_hook='delete from {{ this }} where true'"},
	})
}

func TestColumnNotSelected(t *testing.T) {
	const key, cluster, partition = "unique_key=['id', 'statu']", "cluster_by='id, kind'", "partition_by={'field': 'seen'}"
	testRule(t, "column_not_selected", []ruleCase{
		{name: "key", config: key, at: key, says: "status"},
		{name: "cluster", config: cluster, at: cluster, says: "kind"},
		{name: "partition and key alike", config: partition + ", unique_key='seen'", at: partition, says: "cannot be created"},
		{name: "quoted in another case", config: idKey, with: onSnowflake, body: `select 1 as "id"`, at: idKey},
		{name: "folded", config: "unique_key='Id'", with: onSnowflake},
		{name: "star", config: key, body: "select * from {{ ref('orders') }}"},
		{name: "macro", config: key, body: "select id, {{ more() }} from {{ ref('orders') }}"},
		{name: "key that is not read", config: overwriting + ", " + key},
		{name: "partition that is not read", config: partition, with: onPostgres},
	})
}

func TestPartitionTypeMismatch(t *testing.T) {
	const asTimestamp = "partition_by={'field': 'day', 'data_type': 'timestamp'}"
	testRule(t, "partition_type_mismatch", []ruleCase{
		{name: "the default", config: byDay, body: "select timestamp(a) as day from t", at: byDay, fixed: "'data_type': 'timestamp'"},
		{name: "a date", config: asTimestamp, body: "select date(a) as day from t", at: asTimestamp, fixed: "'data_type': 'date'"},
		{name: "a string", config: byDay, body: "select cast(a as string) as day from t", at: byDay, says: "STRING"},
		{name: "undocumented", config: asTimestamp, body: "select datetime(a) as day from t", at: asTimestamp, fixed: "'datetime'", note: true},
		{name: "listed as a string", config: byDay, with: `"inputs": [{"ref": "orders", "columns": [{"name": "day", "type": "string"}]}]`, at: byDay, note: true},
		{name: "unknown", config: asTimestamp},
		{name: "no partitions there", config: asTimestamp, body: "select date(a) as day from t", with: onPostgres},
	})
}

func TestWatermarkColumnMissing(t *testing.T) {
	const loaded = "where ts > (select max(ts) from {{ this }})"
	testRule(t, "watermark_column_missing", []ruleCase{
		{name: "not selected", body: plainBody + whenLater(loaded), at: "ts"},
		{name: "renamed", body: "select id, ts as seen from {{ ref('orders') }}" + whenLater(loaded), at: "ts", fixed: "max(seen)"},
		{name: "through a CTE", body: whenLater("with old as (select * from {{ this }})") + plainBody + whenLater("where a > (select max(date(o.ts)) from old o)"), at: "ts"},
		{name: "in a query", body: whenLater("{% set r = run_query('select max(ts) from ' ~ this) %}") + plainBody, at: "this"},
		{name: "new to the table", body: "select id, ts from t" + whenLater(loaded), with: `"existing": {"columns": [{"name": "id"}]}`, at: "ts"},
		{name: "selected", body: plainBody + whenLater("where "+pastNewest), with: onSnowflake},
		{name: "a unit first", body: plainBody + whenLater("where day > (select max(date_trunc(week, day)) from {{ this }})"), with: onSnowflake},
		{name: "added by a hook", config: "post_hook='alter table {{ this }} add column ts date'", body: plainBody + whenLater(loaded)},
		{name: "a partial list", body: "select * from {{ ref('orders') }}" + whenLater(loaded), with: `"inputs": [{"ref": "orders", "columns": [{"name": "id"}]}]`},
		{name: "star", body: "select * from t" + whenLater(loaded)},
	})
}

func TestKeyIsExpression(t *testing.T) {
	const commas, call, joined = "unique_key='id, day'", "unique_key='concat(id, day)'", "unique_key='id || day'"
	testRule(t, "key_is_expression", []ruleCase{
		{name: "commas", config: commas, at: commas, fixed: "['id', 'day']"},
		{name: "quoted whole", config: commas, with: `"adapter": "databricks"`, at: commas, fixed: "['id', 'day']"},
		{name: "call", config: call, at: call, says: "is an expression"},
		{name: "two columns", config: joined, at: joined},
		{name: "in a delete", config: call, with: onPostgres},
		{name: "cast", config: "unique_key='id::text'", with: onSnowflake},
		{name: "field", config: "unique_key='status.code'"},
	})
}

func TestPredicateReadsSource(t *testing.T) {
	with := func(name, adapter, strategy, predicate, says string) ruleCase {
		c := ruleCase{name: name, with: `"adapter": "` + adapter + `"`, says: says, at: `incremental_predicates=["` + predicate + `"]`}
		if c.config = idKey + ", incremental_strategy='" + strategy + "', " + c.at; says == "" {
			c.at = ""
		}
		return c
	}
	testRule(t, "predicate_reads_source", []ruleCase{
		with("from an alias", "bigquery", "merge", "DBT_INTERNAL_DEST.day in (select day from DBT_INTERNAL_SOURCE)", "not a table"),
		with("out of scope", "snowflake", "delete+insert", "day = DBT_INTERNAL_SOURCE.day", "called DBT_INTERNAL_SOURCE"),
		with("no alias at all", "duckdb", "delete+insert", "DBT_INTERNAL_DEST.day > 1", "called DBT_INTERNAL_DEST"),
		with("another adapter's", "bigquery", "merge", "target.day > 1", "called target"),
		with("ambiguous", "bigquery", "merge", "date(day) > current_date - 3", "day could be"),
		with("bare in a delete", "postgres", "delete+insert", "day > current_date - 3", ""),
		with("units", "bigquery", "merge", "dbt_internal_dest.day > date_trunc(current_date, day)", ""),
		with("subquery", "bigquery", "merge", "DBT_INTERNAL_DEST.day > (select max(c.day) from a.b c where id > 0)", ""),
		with("rewritten", "redshift", "merge", "DBT_INTERNAL_DEST.day = DBT_INTERNAL_SOURCE.day", ""),
	})
}

func TestMicrobatchInputAlias(t *testing.T) {
	const config, batched = batching + ", " + idKey, `"inputs": [{"ref": "orders", "event_time": "day"}]`
	testRule(t, "microbatch_input_alias", []ruleCase{
		{name: "aliased", config: config, body: plainBody + " o", with: batched + "," + onPostgres, at: "o", fixed: "(select * from {{ ref('orders') }}) o"},
		{name: "bare", config: config, body: plainBody + " where true", with: batched + "," + onPostgres},
		{name: "dbt adds none", config: config, body: plainBody + " o", with: batched},
	})
}

func TestWritesThatTheWarehouseRefuses(t *testing.T) {
	const (
		text, dropping, required = "incremental_predicates='day > 1'", "pre_hook='drop table if exists {{ this }}'", "require_partition_filter=true"
		ranges                   = "incremental_strategy='insert_overwrite', partition_by={'field': 'id', 'data_type': 'int64', 'range': {'start': 0, 'end': 9, 'interval': 1}"
	)
	testRule(t, "fails_on_second_run", []ruleCase{
		{name: "letters", config: idKey + ", " + text, with: onPostgres, at: text, says: "each letter", fixed: "['day > 1']"},
		{name: "refused string", config: idKey + ", " + text, at: text, fixed: "['day > 1']"},
		{name: "string that is taken whole", config: idKey + ", incremental_strategy='merge', " + text, with: `"adapter": "duckdb"`},
		{name: "dropped", config: dropping, at: dropping, says: "drops it"},
		{name: "made again", config: "pre_hook=['drop table if exists {{ this }}', 'create table {{ this }} (id int)']"},
		{name: "ranges", config: ranges + "}, " + required, at: required, says: "MOD"},
		{name: "copied ranges", config: ranges + ", 'copy_partitions': true}, " + required},
	})
}
