//go:build cgo

package core_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

func duckParcels(config, rest string) scenario.Scenario {
	s := parcels(config, rest)
	s.Adapter = "duckdb"
	return s
}

func duckModel(model string) scenario.Scenario {
	s := duckParcels("", "")
	s.Model = model
	return s
}

func lastRun(t *testing.T, engine core.Engine, s scenario.Scenario) scenario.RunResult {
	t.Helper()
	simulation := core.Run(s, engine, core.RunOptions{})
	testkit.Check(t, simulation.Error)
	return simulation.Runs[len(simulation.Runs)-1]
}

func rowTexts(rows []scenario.Row) string {
	var lines []string
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if cells[i] = "NULL"; cell != nil {
				cells[i] = *cell
			}
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return strings.Join(lines, "\n")
}

func TestDuckDBMarksWhatARunDid(t *testing.T) {
	const (
		merge   = "incremental_strategy='merge', unique_key='id'"
		batches = "incremental_strategy='microbatch', event_time='day', batch_size='day', begin='2025-03-01'"
		updated = "1: 2:updated 3:inserted"
		twice   = " union all select 2, date '2025-03-03', 'lost' where current_date > '2025-03-02'"
	)
	engine := testkit.Open(t, duckdb.Open)
	for name, test := range map[string]struct{ config, rest, rows, verdict, causes string }{
		"merge":               {merge, sinceYesterday, updated, "matches", ""},
		"whole merge":         {merge, "", "1:rewritten 2:updated 3:inserted", "matches", ""},
		"merge of changes":    {merge + ", merge_update_condition='case when true then DBT_INTERNAL_SOURCE.state <> DBT_INTERNAL_DEST.state end'", "", updated, "matches", ""},
		"merge using":         {"incremental_strategy='merge', merge_on_using_columns=['id'], merge_returning_columns=['*']", "", "1:rewritten 2:updated 3:inserted", "matches", ""},
		"merge that deletes":  {merge + ", merge_clauses={'when_not_matched': [{'by': 'source', 'action': 'delete'}]}", sinceYesterday, "2:updated", "2 lost", "never_loaded"},
		"merge of two":        {merge, "where id = 2" + twice, "2:updated", "1 lost", "merge_picked_one"},
		"hidden from a merge": {merge + `, incremental_predicates="DBT_INTERNAL_DEST.day >= current_date"`, sinceYesterday, "1: 2::stale 2:inserted 3:inserted", "1 stale", "predicate_hides_rows"},
		"delete+insert":       {"unique_key='id'", sinceYesterday, updated, "matches", ""},
		"list of keys":        {"unique_key=['id', 'day']", "", "1:rewritten 2:updated 3:inserted", "matches", ""},
		"append with a key":   {"incremental_strategy='append', unique_key='id'", "where id = 1", "1: 1:inserted:repeated", "1 repeated", "append_window_overlaps"},
		"microbatch":          {batches, "", updated, "matches", ""},
		"narrowed batches":    {batches + ", lookback=2, incremental_predicates='id > 1'", "", "1: 1:inserted:repeated 2:updated 3:inserted", "1 repeated", "predicate_spares_rows"},
		"table":               {"tags=[]) }}{{ config(materialized='table'", "", "1:rewritten 2:updated 3:inserted", "matches", ""},
		"view":                {"tags=[]) }}{{ config(materialized='view'", "", updated, "matches", ""},
		"header":              {`unique_key='id', sql_header="create temp macro recent(d) as d >= today() - 1;"`, "where recent(day) or {{ not is_incremental() }}", updated, "matches", ""},
		"variable":            {`unique_key='id', pre_hook="set variable least = 2"`, "where id >= getvariable('least')", "2:updated 3:inserted", "matches", ""},
		"hook of any type":    {`unique_key='id', post_hook="select [1.5], {'a': now()}; analyze"`, sinceYesterday, updated, "matches", ""},
		"run_query": {
			"tags=[]", "{% if is_incremental() %} where id > {{ run_query('select max(id) from ' ~ this)[0][0] + 0 }} {% endif %}",
			"1: 2::stale 3:inserted", "1 stale", "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			run := lastRun(t, engine, duckParcels(test.config, test.rest))
			testkit.Check(t, run.Error)
			var causes []string
			for _, cause := range run.Verdict.Causes {
				causes = append(causes, cause.Code)
			}
			if got := strings.Join(causes, " "); marked(run) != test.rows || run.Verdict.Summary != test.verdict || got != test.causes {
				t.Errorf("got %q, %q, %q", marked(run), run.Verdict.Summary, got)
			}
		})
	}
}

func TestDuckDBKeepsTheTimelinesClock(t *testing.T) {
	const instant, day = "2025-03-03 12:00:00", "2025-03-03"
	var calls, want []string
	for call, value := range map[string]string{
		"now()": instant, "current_timestamp": instant, "get_current_timestamp()": instant, "transaction_timestamp()": instant,
		"localtimestamp": instant, "current_date": day, "today()": day, "localtime": "12:00:00", "current_time": "12:00:00+00",
		"{{ dbt.current_timestamp() }}": instant, "ago(interval 1 day)": "2025-03-02 12:00:00", "age(timestamp '2025-03-01')": "2 days",
		"now() at time zone 'Asia/Tokyo'": "2025-03-03 21:00:00", "'now()'": "now()", "(select today())": day,
	} {
		calls, want = append(calls, call), append(want, value)
	}
	run := lastRun(t, testkit.Open(t, duckdb.Open), duckModel("{{ config(materialized='table') }} select "+strings.Join(calls, ", ")))
	if got := rowTexts(run.Rows); got != strings.Join(want, "|") {
		t.Errorf("%v gave %s, %v", calls, got, run.Error)
	}
}

func TestDuckDBLoadsInputsUnderTheirTypes(t *testing.T) {
	s := duckModel("{{ config(materialized='table') }} from {{ source('raw', 'all') }}")
	s.Inputs = []scenario.Input{{
		Source: "raw", Table: "all", CSV: "n,price,at,tags,rate,note,seen,id\n7,1.5,2025-03-01T09:00:00+09:00,\"[1, 2]\",2,it's,true,9\n,,,,,,,1\n",
		Columns: []scenario.Column{
			{Name: "n", Type: "utinyint"}, {Name: "price", Type: "DECIMAL(6, 2)"}, {Name: "at", Type: "timestamptz"},
			{Name: "tags", Type: "INTEGER[]"}, {Name: "rate", Type: "FLOAT64"},
		},
	}}
	run := lastRun(t, testkit.Open(t, duckdb.Open), s)
	var types []string
	for _, column := range run.Columns {
		types = append(types, column.Type)
	}
	if got := strings.Join(types, ";"); got != "UTINYINT;DECIMAL(6,2);TIMESTAMP WITH TIME ZONE;INTEGER[];DOUBLE;VARCHAR;BOOLEAN;BIGINT" {
		t.Errorf("the types are %s", got)
	}
	if got := rowTexts(run.Rows); got != "NULL|NULL|NULL|NULL|NULL|NULL|NULL|1\n7|1.5|2025-03-01 00:00:00|[1, 2]|2|it's|true|9" {
		t.Errorf("the rows are %s", got)
	}
}

func TestDuckDBUndoesAFailedRun(t *testing.T) {
	const failing = `"{% if run_started_at.day == 3 %}select error('no'){% endif %}"`
	engine := testkit.Open(t, duckdb.Open)
	for name, test := range map[string]struct{ config, rest, rows, code string }{
		"hook inside":   {"unique_key='id', post_hook=" + failing, "", "1: 2::stale", "query_error"},
		"merge":         {"incremental_strategy='merge', unique_key='id', post_hook=" + failing, "", "1: 2::stale", "query_error"},
		"swap":          {"full_refresh=true, post_hook=" + failing, "", "1: 2::stale", "query_error"},
		"hook outside":  {"unique_key='id', post_hook=after_commit(" + failing + ")", "", "1:rewritten 2:updated 3:inserted", "query_error"},
		"dbt's refusal": {`incremental_strategy='upsert', pre_hook="{% if is_incremental() %}delete from {{ this }}{% endif %}"`, "", "1: 2::stale", "invalid_strategy"},
		"before it":     {`incremental_strategy='upsert', pre_hook=before_begin("{% if is_incremental() %}delete from {{ this }}{% endif %}")`, "", "", "invalid_strategy"},
		"one batch": {
			"incremental_strategy='microbatch', event_time='day', batch_size='day', begin='2025-03-01', post_hook=" + failing, "", "1: 2:updated", "query_error",
		},
	} {
		t.Run(name, func(t *testing.T) {
			run := lastRun(t, engine, duckParcels(test.config, test.rest))
			if marked(run) != test.rows || run.Error == nil || run.Error.Code != test.code {
				t.Errorf("got %q, %v", marked(run), run.Error)
			}
		})
	}
}

func TestDuckDBFollowsASchemaChange(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	for config, want := range map[string]string{
		"on_schema_change='append_new_columns'": "1|sent|NULL\n2|NULL|4\n3|NULL|6",
		"on_schema_change='sync_all_columns'":   "1|NULL\n2|4\n3|6",
	} {
		run := lastRun(t, engine, duckModel("{{ config(materialized='incremental', unique_key='id', "+config+") }}\n"+
			"select id, {{ 'id * 2 as twice' if is_incremental() else 'state' }} from {{ ref('parcels') }}"+sinceYesterday))
		if got := rowTexts(run.Rows); got != want || run.Error != nil {
			t.Errorf("%s gave %q, %v", config, got, run.Error)
		}
	}
}

func TestDuckDBCannotCommitARetypedColumn(t *testing.T) {
	run := lastRun(t, testkit.Open(t, duckdb.Open), duckModel("{{ config(materialized='incremental', on_schema_change='sync_all_columns') }}\n"+
		"select id::{{ 'double' if is_incremental() else 'integer' }} as id from {{ ref('parcels') }}"))
	if run.Error == nil || !strings.Contains(run.Error.Message, "Failed to commit") || run.Columns[0].Type != "INTEGER" || marked(run) != "1: 2:" {
		t.Errorf("got %q in %v, %v", marked(run), run.Columns, run.Error)
	}
}

func TestDuckDBPivotsOnValuesThatItFinds(t *testing.T) {
	run := lastRun(t, testkit.Open(t, duckdb.Open), duckModel("{{ config(materialized='incremental', unique_key='id') }} pivot {{ ref('parcels') }} on state group by id"))
	if got := rowTexts(run.Rows); got != "1|0|1\n2|0|1\n3|1|0" || run.Error != nil {
		t.Errorf("got %q, %v", got, run.Error)
	}
}

func TestDuckDBTracesEachStatement(t *testing.T) {
	s := duckParcels("unique_key='id', post_hook=after_commit('select 1')", sinceYesterday)
	var got []string
	for _, state := range core.Run(s, testkit.Open(t, duckdb.Open), core.RunOptions{Trace: true}).Runs[1].Trace {
		verb, _, _ := strings.Cut(state.Step.SQL[state.Start:state.End], " ")
		for _, table := range state.Tables {
			verb += " [" + marked(scenario.RunResult{Rows: table.Rows, Marks: table.Marks}) + strings.Repeat(" -", len(table.Deleted)) + "]"
		}
		got = append(got, verb)
	}
	want := []string{
		"create [1: 2:] [2:inserted 3:inserted]", "delete [1: -] [2: 3:]", "insert [1: 2:inserted 3:inserted] [2: 3:]", "select [1: 2: 3:] [2: 3:]",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestDuckDBPointsAtTheModelsLine(t *testing.T) {
	run := lastRun(t, testkit.Open(t, duckdb.Open), duckParcels("tags=[]", "where nowhere = 1"))
	if run.Error == nil || run.Error.Code != "query_error" || run.Error.Line != 3 || !strings.Contains(run.Error.Message, `"nowhere" not found`) {
		t.Errorf("got %+v", run.Error)
	}
}

func TestDuckDBLeavesNothingBehind(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	state := func() string {
		rows, err := engine.Query(`select concat_ws(' ', current_database(), current_schema(), year(now()) > 2025 or month(now()) > 3,
			(select list(database_name order by 1) from duckdb_databases()), (select count(*) from duckdb_tables()), (select count(*) from duckdb_variables()),
			(select count(*) from duckdb_functions() where not internal), (select count(*) from duckdb_views() where not internal),
			(select count(*) from duckdb_sequences()), (select count(*) from duckdb_types() where not internal))`)
		testkit.Check(t, err)
		return *rows[0][0]
	}
	before := state()
	for _, database := range []string{"warehouse", "memory"} {
		// The second run fails if the first has left any of its temporary objects.
		s := duckParcels(`pre_hook="create temp macro m() as 1; create temp macro tm() as table select 1; create temp view v as select 1; `+
			`create temp sequence s; create temp table t (n int)", `+
			`post_hook=after_commit("set variable v = 1; use memory; create or replace table kept as select 1; begin")`, "where getvariable('v') is null")
		s.Target.Database = database
		first, second := core.Run(s, engine, core.RunOptions{}), core.Run(s, engine, core.RunOptions{})
		if first.Error != nil || first.Runs[1].Error != nil || len(first.Runs[1].Rows) != 5 || !reflect.DeepEqual(first, second) {
			t.Fatalf("in %s: %+v\nand then %+v", database, first, second)
		}
		if after := state(); after != before {
			t.Errorf("in %s the engine went from %s to %s", database, before, after)
		}
	}
}

func TestDuckDBReachesNoFile(t *testing.T) {
	folder, engine := t.TempDir(), testkit.Open(t, duckdb.Open)
	file := filepath.Join(folder, "rows.csv")
	testkit.Check(t, os.WriteFile(file, []byte("a\n1\n"), 0o600))
	for _, hook := range []string{
		"from '" + file + "'", "from read_text('" + file + "')", "copy (select 1) to '" + folder + "/out.csv'", "attach '" + folder + "/new.db'",
		"export database '" + folder + "'", "set enable_external_access = true", "/* a /* b */ */ PRAGMA disable_optimizer", "from enable_logging()",
	} {
		if run := lastRun(t, engine, duckParcels(`pre_hook="`+hook+`"`, "")); run.Error == nil || run.Error.Code != "unsupported_sql" {
			t.Errorf("%s gave %+v", hook, run.Error)
		}
	}
	if files, _ := os.ReadDir(folder); len(files) != 1 {
		t.Errorf("the folder has %v", files)
	}
}

func TestEveryDuckDBPaneRunsOnInventedRows(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	for _, model := range []string{
		`select order_id, status, amount::double as amount, ordered_at from {{ ref('orders') }}
		{% if is_incremental() %} where ordered_at > (select max(ordered_at) from {{ this }}) {% endif %}`,
		`select order_id, date_trunc('day', placed) as placed_day, strftime(paid, '%Y-%m') as paid_month, ordered_at::date as "day",
		date_diff('hour', opened, closed) as hours, epoch_ms(sent) as sent_at, upper(code) as code, qty / 2 as half
		from {{ source('shop', 'orders') }} {% if is_incremental() %} where ordered_at >= (select max("day") + interval 1 day from {{ this }}) {% endif %}`,
	} {
		s := scenario.Scenario{Adapter: "duckdb", Model: "{{ config(materialized='incremental', unique_key='order_id', partition_by=['x']) }}\n" + model}
		act(t, &s, "invent", 0)
		trial := core.Try(s, engine, core.RunOptions{})
		if trial.Error != nil || len(trial.Panes) != 4 {
			t.Fatalf("got %+v", trial)
		}
		for _, pane := range trial.Panes {
			if pane.Error != nil || len(pane.Runs) != 3 {
				t.Fatalf("%s: %+v", pane.ID, pane.Error)
			}
			if run := pane.Runs[2]; run.Error != nil || len(run.Rows) != 9 || run.Verdict.Summary != "matches" {
				t.Errorf("%s: %+v, %+v on %+v", pane.ID, run.Error, run.Verdict, s.Inputs)
			}
		}
	}
}

func TestRunStatesTheSessionThatItAssumes(t *testing.T) {
	s := parcels("tags=[]", "")
	s.Adapter = "postgres"
	for language, want := range map[messages.Language]string{messages.English: "On Postgres, the time zone", messages.Japanese: "Postgres では、タイムゾーンは"} {
		result := core.Run(s, testkit.Open(t, duckdb.Open), core.RunOptions{Options: core.Options{Language: language}})
		states := func(a scenario.Assumption) bool { return a.Code == "session" && strings.Contains(a.Message, want) }
		if result.Error != nil || !slices.ContainsFunc(result.Assumptions, states) {
			t.Errorf("got %+v, assuming %+v", result.Error, result.Assumptions)
		}
	}
}
