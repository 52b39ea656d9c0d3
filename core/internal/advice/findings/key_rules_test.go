package findings_test

import "testing"

const (
	byID         = "unique_key='id'"
	lastTwoDays  = " {% if is_incremental() %}where day >= current_date - 2{% endif %}"
	sinceChanged = "updated_at > (select max(updated_at) from {{ this }})"
)

// byUser groups all orders, and filters the groups.
func byUser(day, by string) string {
	return "select * from (select " + by + ", " + day + " as day from {{ ref('orders') }} group by 1)" + lastTwoDays
}

func TestKeyNotStable(t *testing.T) {
	keyed := func(key string) string { return "select " + key + " as id, day from {{ ref('a') }}" }
	const number, inGroups = "row_number() over (order by day)", "row_number() over (partition by user_id order by day)"
	const pastNewest = " {% if is_incremental() %}where day > (select max(day) from {{ this }}){% endif %}"
	testRule(t, "key_not_stable", []ruleCase{
		{name: "random", config: byID, body: keyed("generate_uuid()") + lastTwoDays, at: "generate_uuid()"},
		{name: "clock in a hash", config: byID, body: keyed("to_hex(md5(concat(n, cast(current_timestamp() as string))))") + lastTwoDays, at: "current_timestamp()"},
		{name: "through a CTE", config: "unique_key=['day', 'k']", body: "with c as (" + keyed("rand()") + ") select day, 'a' || id as k from c" + lastTwoDays, at: "rand()"},
		{name: "printed", config: byID, body: keyed("concat(n, '{{ run_started_at }}')") + lastTwoDays, at: "'{{ run_started_at }}'"},
		{name: "numbered", config: byID, body: keyed(number) + pastNewest, at: number, says: "unrelated"},
		{name: "numbered in groups", config: "unique_key=['user_id', 'id']", body: "select user_id, " + inGroups + " as id, day from {{ ref('a') }}" + lastTwoDays, at: inGroups},
		{name: "numbered in whole groups", config: "unique_key=['day', 'id']", body: keyed("row_number() over (partition by day order by n)") + lastTwoDays},
		{name: "the run's ID", config: byID, body: keyed("format('%d%s', n, '{{ invocation_id }}')") + lastTwoDays, at: "'{{ invocation_id }}'"},
		{name: "a sequence", config: byID, body: keyed("s.nextval") + lastTwoDays, with: onSnowflake, at: "s.nextval"},
		{name: "selected once", config: byID, body: keyed("generate_uuid()") + pastNewest, at: "generate_uuid()", note: true},
		{name: "selected again by the needs", config: byID, body: keyed("generate_uuid()") + pastNewest, with: `"needs": {"updates": true}`, at: "generate_uuid()"},
		{name: "numbered among the days that changed", config: byID, body: selecting(number+" as id, day", touched("day")), at: number, says: "unrelated"},
		{name: "a user's last day", config: keyedByDay, body: byUser("max(day)", "user_id"), at: "max(day)", says: "old row"},
		{name: "a user's last day in a hash", config: keyedByDay, body: byUser("md5(concat(user_id, max(day)))", "user_id"), at: "max(day)"},
		{name: "a user's total", config: byID, body: "select concat(user_id, count(*)) as id from {{ ref('orders') }} group by user_id", at: "count(*)"},
		{name: "a day's total", config: byID, body: keyed("concat(day, sum(n))") + lastTwoDays + " group by day", at: "sum(n)", note: true},
		{name: "a user's first day", config: keyedByDay, body: byUser("min(day)", "user_id")},
		{name: "an order's only day", config: keyedByDay, body: byUser("max(day)", "order_id")},
		{name: "a user's last day beside the key", config: keyedByUser, body: byUser("max(day)", "user_id")},
		{name: "numbered before the filter", config: byID, body: "select * from (" + keyed(number) + ")" + lastTwoDays},
		{name: "numbered whole", config: byID, body: keyed(number)},
		{name: "snapshot", config: "unique_key=['id', 'taken']", body: "select id, current_date as taken from {{ ref('a') }}"},
		{name: "only a fallback", config: byID, body: keyed("coalesce(n, generate_uuid())") + lastTwoDays},
		{name: "only compared with the clock", config: byID, body: keyed("concat(n, if(day > current_date, 'a', 'b'))") + lastTwoDays},
		{name: "named UUID", config: byID, body: keyed("uuid_string('a', n)") + lastTwoDays, with: onSnowflake},
		{name: "not the key", config: "unique_key='day'", body: keyed("generate_uuid()") + lastTwoDays},
		{name: "overwrite", config: byID + ", " + overwriting, body: keyed("generate_uuid()") + lastTwoDays},
	})
}

func TestAgeGoesStale(t *testing.T) {
	const age = "date_diff(current_date, day, day)"
	named := func(name string) string { return "select id, day, " + age + " as " + name + " from {{ ref('a') }}" }
	testRule(t, "age_goes_stale", []ruleCase{
		{name: "days since", config: byID, body: named("days_since_order") + lastTwoDays, at: age},
		{name: "through a CTE", config: overwriting, body: "with c as (" + named("age") + ") select * from c" + lastTwoDays, at: age},
		{name: "every row is selected", config: byID, body: named("age")},
		{name: "up to the load", config: byID, body: named("age_at_load") + lastTwoDays},
		{name: "up to another column", config: byID, body: "select id, date_diff(day, born_on, year) as age from {{ ref('a') }}" + lastTwoDays},
		{name: "a snapshot", config: overwriting, body: named("age, current_date as taken") + lastTwoDays},
		{name: "a hook may update it", config: byID + ", post_hook='{{ refresh() }}'", body: named("age") + lastTwoDays},
	})
}

func TestConfigFixedAtParse(t *testing.T) {
	const head, hook = "{{ config(materialized='incremental', unique_key='id') }}", "post_hook='select 1'"
	const ofThis, quoted = "incremental_predicates=['day > (select min(day) from ' ~ this ~ ')']", "incremental_predicates=['day > {{ var(\"d\") }}']"
	const listed = "partitions=days"
	const query = "{% set days = run_query('select 1').columns[0].values() if execute else ['current_date'] %}"
	testRule(t, "config_fixed_at_parse", []ruleCase{
		{name: "in a branch", model: head + "{% if is_incremental() %}{{ config(" + hook + ") }}{% endif %}" + plainBody, at: hook, says: "never applies"},
		{name: "on a full refresh", model: head + "{% if is_incremental() %}{{ config(" + hook + ") }}{% endif %}" + plainBody, with: onAFullBuild, at: hook},
		{name: "in the other branch", model: head + "{% if not is_incremental() %}{{ config(" + hook + ") }}{% endif %}" + plainBody, at: hook, says: "runs too"},
		{name: "a choice", config: "unique_key='id' if is_incremental() else 'day'", at: "unique_key='id' if is_incremental() else 'day'"},
		{name: "a query", model: query + "{{ config(materialized='incremental', " + overwriting + ", " + listed + ") }}" + plainBody, at: listed},
		{name: "this", config: byID + ", alias='other', " + ofThis, at: ofThis, says: "`my_model` and not"},
		{name: "braces", config: byID + ", " + quoted, at: quoted, says: "as they are"},
		{name: "braces that are never sent", config: overwriting + ", " + quoted},
		{name: "this as it stays", config: byID + ", " + ofThis},
		{name: "in the hook's text", config: byID + ", schema='s', post_hook='{% if is_incremental() %}delete from {{ this }} where false{% endif %}'"},
		{name: "a var", config: "unique_key=var('key'), pre_hook=unknown()"},
		{name: "the target", config: "unique_key='id' if target.name == 'dev' else 'day'"},
		{name: "the flag", config: "unique_key='id' if flags.FULL_REFRESH else 'day'", with: onAFullBuild},
		{name: "of no consequence", config: "tags=['a' if is_incremental() else 'b']"},
	})
}

func TestPredicateOrUnbracketed(t *testing.T) {
	const either, mended = "incremental_predicates=['day > 1 or day is null']", "['(day > 1 or day is null)']"
	const deleting, merging = byID + ", incremental_strategy='delete+insert', ", byID + ", incremental_strategy='merge', "
	testRule(t, "predicate_or_unbracketed", []ruleCase{
		{name: "no filter", config: deleting + either, with: onPostgres, at: either, fixed: mended, note: true},
		{name: "delete", config: deleting + either, body: filteredBy("day >= current_date - 3"), with: onPostgres, at: either, says: "deleted", fixed: mended},
		{name: "Snowflake", config: deleting + either, body: filteredBy("day >= current_date - 3"), with: onSnowflake, at: either, fixed: mended},
		{name: "batch", config: batching + ", " + either, with: onSnowflake, at: either, fixed: mended},
		{name: "Spark's merge", config: merging + "file_format='delta', " + either, with: `"adapter": "spark"`, at: either, says: "overwritten", fixed: mended},
		{name: "dbt's merge", config: merging + either},
		{name: "Athena's merge", config: merging + "table_type='iceberg', " + either, with: `"adapter": "athena"`},
		{name: "inside an AND", config: deleting + "incremental_predicates=['id > 0 and (day > 1 or day is null)']", with: onPostgres},
		{name: "in a string", config: deleting + `incremental_predicates=["status = 'a or b'"]`, with: onPostgres},
	})
}

func TestColumnsByPosition(t *testing.T) {
	const rebuilding = "incremental_strategy='insert_overwrite'"
	table := func(first, second string) string {
		return `"existing": {"columns": [{"name": "id", "type": "INT"}, {"name": "` + first + `", "type": "INT"}` + second + `]}`
	}
	swapped, shorter := table("day", `, {"name": "status", "type": "INT"}`), table("day", "")
	testRule(t, "columns_by_position", []ruleCase{
		{name: "swapped", config: rebuilding, with: onSnowflake + "," + swapped, at: "status", says: "STATUS goes into day", fixed: "overwrite_columns=['ID', 'STATUS', 'DAY']"},
		{name: "added in the middle", config: rebuilding + ", on_schema_change='append_new_columns'", with: onSnowflake + "," + shorter, at: "status", fixed: "overwrite_columns"},
		{name: "never added", config: rebuilding, with: onSnowflake + "," + shorter},
		{name: "in order", config: rebuilding, with: onSnowflake + "," + table("STATUS", `, {"name": "DAY", "type": "INT"}`)},
		{name: "by name", config: byID, with: onSnowflake + "," + swapped},
		{name: "no table given", config: rebuilding, with: onSnowflake},
	})
}

func TestFilteredRowStays(t *testing.T) {
	where := func(test string) string {
		return "select id, updated_at from {{ ref('a') }} where " + test + " {% if is_incremental() %}and " + sinceChanged + "{% endif %}"
	}
	cases := each([]string{"not is_deleted", "deleted_at is null", "status in ('a', 'b')", "coalesce(is_deleted, false) = false", "is_deleted is not true", "amount > 0"},
		func(test string) ruleCase {
			return ruleCase{name: test, config: byID, body: where(test), at: test, note: true}
		})
	cases[0].at = "is_deleted"
	testRule(t, "filtered_row_stays", append(cases, []ruleCase{
		{name: "deletes", config: byID, body: where("deleted_at is null"), with: `"needs": {"deletes": true}`, at: "deleted_at is null"},
		{name: "updates", config: byID, body: where("status = 'a'"), with: `"needs": {"updates": true}`, at: "status = 'a'"},
		{name: "on the key", config: byID, body: where("id > 0")},
		{name: "never NULL again", config: byID, body: where("status is not null")},
		{name: "a hook deletes", config: byID + ", post_hook='delete from {{ this }} where false'", body: where("not is_deleted")},
		{name: "events", config: byID, body: plainBody + " where kind = 'click' and day >= current_date - 2"},
		{name: "latest of each", config: byID, body: "select * from (select *, row_number() over (partition by id) as n from (" + where("true") + ")) where n = 1"},
		{name: "overwrite", config: overwriting, body: where("not is_deleted")},
	}...))
}

func TestJoinSideUnwatched(t *testing.T) {
	joined := func(columns, filter string) string {
		return "select o.id, " + columns + " from {{ ref('o') }} o left join {{ ref('c') }} c on c.id = o.c_id {% if is_incremental() %}where " + filter + "{% endif %}"
	}
	testRule(t, "join_side_unwatched", []ruleCase{
		{name: "one side", config: byID, body: joined("o.updated_at, c.tier", "o."+sinceChanged), at: "{{ ref('c') }}", note: true},
		{name: "both", config: byID, body: joined("o.updated_at, c.tier", "o."+sinceChanged+" or c."+sinceChanged)},
		{name: "the later", config: byID, body: joined("o.updated_at, c.tier", "greatest(o.updated_at, c.updated_at) > current_date")},
		{name: "nothing taken from it", config: byID, body: joined("o.updated_at", "o."+sinceChanged)},
		{name: "a table function", config: byID, body: "select id from ml.predict(model m, table t) where " + sinceChanged},
		{name: "events", config: byID, body: joined("o.day, c.tier", "o.day >= current_date - 2")},
	})
}
