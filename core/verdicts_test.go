//go:build cgo

package core_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

// outcomes spells each run's verdict or the reason for none, and then any error that stopped the runs.
func outcomes(simulation scenario.Simulation) string {
	var words []string
	for _, run := range simulation.Runs {
		if run.Verdict != nil {
			words = append(words, run.Verdict.Summary)
		} else {
			words = append(words, run.NoVerdict.Code)
		}
	}
	if simulation.Error != nil {
		words = append(words, simulation.Error.Code)
	}
	return strings.Join(words, "; ")
}

func TestWhatProvesNothingHasNoVerdict(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	const lookup = "left join {{ ref('zones') }} using (id)"
	zones := func(input scenario.Input) func(*scenario.Scenario) {
		input.Ref = "zones"
		return func(s *scenario.Scenario) { s.Inputs = append(s.Inputs, input) }
	}
	for name, test := range map[string]struct {
		config, rest string
		change       func(*scenario.Scenario)
		want         string
		passes       bool
	}{
		"sound":        {want: "matches; matches", passes: true},
		"wrong rows":   {rest: "{% if is_incremental() %} where id > 2 {% endif %}", want: "matches; 1 stale"},
		"stays empty":  {rest: "where id > 9", want: "empty_table; empty_table"},
		"starts empty": {rest: "where id > 2", want: "empty_table; matches", passes: true},
		"a hook fails": {config: ", post_hook='select nothing_here'", want: "run_failed; run_failed"},
		"disabled":     {config: ", enabled=false", want: "model_disabled"},
		"a random few": {rest: "where {{ 'rand' if target.type == 'bigquery' else 'random' }}() < 2", want: "random_rows; random_rows"},
		"only the clock": {
			change: func(s *scenario.Scenario) {
				s.Model = "{{ config(materialized='table') }} select current_date as today"
			}, want: "no_columns; no_columns",
		},
		"a header alone": {change: func(s *scenario.Scenario) { s.Inputs[0].CSV = "id,day,state\n" }, want: "needs_rows"},
		"a lookup with no CSV": {
			rest: lookup, change: zones(scenario.Input{Columns: []scenario.Column{{Name: "id", Type: "INTEGER"}}}), want: "empty_input; empty_input",
		},
		"a lookup meant to be empty": {
			rest: lookup, change: zones(scenario.Input{CSV: "id\n", Columns: []scenario.Column{{Name: "id", Type: "INTEGER"}}}), want: "matches; matches", passes: true,
		},
		"a replaced macro that is not run": {
			change: func(s *scenario.Scenario) { s.Macros = "{% macro default__process_schema_changes() %}{% endmacro %}" },
			config: ", incremental_strategy='merge'", want: "matches; unsupported",
		},
	} {
		for _, adapter := range []string{"bigquery", "duckdb"} {
			s := parcels("unique_key='id'"+test.config, test.rest)
			if s.Adapter = adapter; test.change != nil {
				test.change(&s)
			}
			if got := core.Run(s, engine, core.RunOptions{}); outcomes(got) != test.want || got.Passed() != test.passes {
				t.Errorf("%s on %s: got %q, passed: %v, error %v", name, adapter, outcomes(got), got.Passed(), got.Error)
			}
		}
	}
	for _, s := range []scenario.Scenario{parcels("enabled=false", ""), parcels("unique_key='id'", "where id > 9")} {
		if got := core.Try(s, engine, core.RunOptions{}).Verdicts(); slices.ContainsFunc(got, func(v scenario.PaneVerdict) bool { return v.Failed == "" }) {
			t.Errorf("%s: a link would carry %+v", s.Model, got)
		}
	}
}

func TestVolatileColumnsAreLeftOutAndNamed(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	const both = "bigquery duckdb"
	for _, test := range []struct{ adapters, query, leftOut, verdict string }{
		{both, "select id, current_timestamp as stamp from new_rows", "stamp", "matches"},
		{both, "select id, {{ dbt.current_timestamp() }} as Stamp, 1 as one from new_rows", "Stamp", "matches"},
		{both, "select id, '{{ run_started_at.date() }}' as began, 'run {{ invocation_id }}' as who from new_rows", "began who", "matches"},
		{both, ", clock as (select current_date as today) select * from new_rows cross join clock", "today", "matches"},
		{both, ", clock as (select current_date as today) select id, (select today from clock) as t from new_rows", "t", "matches"},
		{both, "select x.id, x.t + 1 as t from (select *, current_date as t from new_rows) x", "t", "matches"},
		{both, "select id, current_date as t from new_rows union all select 0, current_date", "t", "matches"},
		{both, "select id, current_date as t from new_rows union all select 0, date '2025-01-01' from new_rows where id = 0", "t", "matches"},
		{both, "select id, current_date as t from new_rows union all select id, day from new_rows where id = 0", "", "2 stale"},
		{both, "select id, case when id > 0 then current_date end as t from new_rows", "", "2 stale"},
		{"bigquery", "select id, date_trunc(current_date, day) as t, generate_uuid() as u, id + rand() as r from new_rows", "t u r", "matches"},
		{"bigquery", "select id, date_diff(current_date, day, day) as age from new_rows", "", "2 stale"},
		{"duckdb", "select id, now() as t, cast(t as date) as d, uuid() as u, random() as r from new_rows", "t d u r", "matches"},
		{"duckdb", "select id, current_date - day as age from new_rows", "", "2 stale"},
	} {
		for adapter := range strings.FieldsSeq(test.adapters) {
			s := parcels("unique_key='id'", "")
			s.Adapter, s.Model = adapter, "{{ config(materialized='incremental', unique_key='id') }}\n"+
				"with new_rows as (select id, day from {{ ref('parcels') }} {% if is_incremental() %} where id > 2 {% endif %})\n"+test.query
			got := core.Run(s, engine, core.RunOptions{})
			if outcomes(got) != "matches; "+test.verdict || strings.Join(got.Runs[1].LeftOut, " ") != test.leftOut || len(got.Assumptions) != len(got.Runs[1].LeftOut) {
				t.Errorf("%s on %s: got %q, %+v", test.query, adapter, outcomes(got), got.Assumptions)
			}
		}
	}
}

func TestMistakesInTheRunsAreNamedAndStillOpen(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	for want, change := range map[string]func(*scenario.Scenario){
		"row 5 of parcels: its _first_run is 3": func(s *scenario.Scenario) { s.Inputs[0].CSV += "9,2025-03-04,lost,3,\n" },
		"timeline[1].now":                       func(s *scenario.Scenario) { slices.Reverse(s.Timeline) },
		"inputs[0] and inputs[1]":               func(s *scenario.Scenario) { s.Inputs = append(s.Inputs, s.Inputs[0]) },
		"1001 runs are more":                    func(s *scenario.Scenario) { s.Timeline = slices.Repeat(s.Timeline[:1], 1001) },
		"5000 runs are more":                    func(s *scenario.Scenario) { s.Timeline, s.Inputs[0].CSV = nil, "id,day,state,_first_run\n1,,,5000" },
		"200,000 rows":                          func(s *scenario.Scenario) { s.Adapter, s.Model = "duckdb", s.Model+", range(100001)" },
		"2,000 jobs": func(s *scenario.Scenario) {
			s.Adapter, s.Config = "duckdb", "{incremental_strategy: microbatch, event_time: day, batch_size: hour, begin: '2020-01-01'}"
		},
	} {
		s := parcels("tags=[]", "")
		change(&s)
		if got := core.Run(s, engine, core.RunOptions{}); len(got.Runs) > 0 || got.Error == nil || !strings.Contains(got.Error.Message, want) {
			t.Errorf("want %q, got %d runs and %v", want, len(got.Runs), got.Error)
		}
		if link, failure := scenario.ParseLink(scenario.Link{Scenario: s}.Fragment(), ""); failure != nil || len(link.Scenario.Inputs) != len(s.Inputs) {
			t.Errorf("%s: its link gives %v", want, failure)
		}
	}
}

// slowEngine runs out of time on every query that has a mark.
type slowEngine struct {
	core.Engine
	timeouts int
}

func (e *slowEngine) Query(sql string) ([][]*string, error) {
	if strings.Contains(sql, "987654") {
		e.timeouts++
		return nil, fmt.Errorf("too slow: %w", context.DeadlineExceeded)
	}
	return e.Engine.Query(sql)
}

func TestAQueryOutOfTimeEndsTheWholeCall(t *testing.T) {
	for _, adapter := range []string{"bigquery", "duckdb"} {
		for _, rest := range []string{"where id < 987654", "{% if is_incremental() %} where id < 987654 {% endif %}"} {
			engine, s := &slowEngine{Engine: testkit.Open(t, duckdb.Open)}, parcels("unique_key='id'", rest)
			s.Adapter = adapter
			if got := core.Try(s, engine, core.RunOptions{Trace: true}); got.Error == nil || got.Error.Code != "limit_exceeded" || len(got.Panes) > 0 || engine.timeouts != 1 {
				t.Errorf("%s, %s: %v, with %d panes, after %d waits", adapter, rest, got.Error, len(got.Panes), engine.timeouts)
			}
			s.Model = strings.ReplaceAll(s.Model, "987654", "9")
			if got := core.Run(s, engine, core.RunOptions{}); !got.Passed() {
				t.Errorf("%s: the engine was left unfit: %s", adapter, outcomes(got))
			}
		}
	}
}

func TestSQLCannotHideFromTheGuard(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	run := func(name, hook string) scenario.Simulation {
		s := parcels("unique_key='id'", "")
		s.Adapter, s.Name, s.Override = "duckdb", name, scenario.Object{{Key: "pre_hook", Value: hook}}
		return core.Run(s, engine, core.RunOptions{})
	}
	for _, hook := range []string{
		"from query('select 1')", `from system.main."QUERY" /**/ ('select 1')`, "from query\u2003('select 1')", "from query_table('range')",
		"from json_execute_serialized_sql(json_serialize_sql('select 1'))", "create macro m(q) as table from query(q)",
		"create view v as from query('select 1')", "select e'a'\n'\\'', * from query('select 1') --'", "from enable_logging()",
	} {
		if got := run("", hook).Runs[0].Error; got == nil || got.Code != "unsupported_sql" {
			t.Errorf("%s: got %v", hook, got)
		}
	}
	if got := run("query", "with a as (select 1), query(n) as (select 1) from query"); !got.Passed() {
		t.Errorf("a model and a CTE called query: %s", outcomes(got))
	}
	s := parcels("unique_key='id'", "")
	s.Adapter, s.Inputs[0].Columns = "duckdb", []scenario.Column{{Name: "state", Type: "VARCHAR) || CAST((from query('select 1')) AS VARCHAR"}}
	if got := core.Run(s, engine, core.RunOptions{}); got.Error == nil {
		t.Errorf("a query ran as a column's type: %s", outcomes(got))
	}
}
