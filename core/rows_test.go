//go:build cgo

package core_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

// parcels has a row that is updated on the second run and one that arrives with it.
func parcels(config, rest string) scenario.Scenario {
	return scenario.Scenario{
		Model: "{{ config(materialized='incremental', " + config + ") }}\nselect id, day, state from {{ ref('parcels') }}\n" + rest,
		Inputs: []scenario.Input{{Ref: "parcels", EventTime: "day", CSV: "id,day,state,_first_run,_last_run\n" +
			"1,2025-03-01,sent,1,\n2,2025-03-02,packed,1,1\n2,2025-03-02,sent,2,\n3,2025-03-03,packed,2,\n"}},
		Timeline: []scenario.Moment{{Now: "2025-03-02T12:00:00Z"}, {Now: "2025-03-03T12:00:00Z"}},
	}
}

const sinceYesterday = "{% if is_incremental() %} where day >= current_date - 1 {% endif %}"

// marked spells a run's table as "id:change" in order of id.
func marked(run scenario.RunResult) string {
	var rows []string
	for i, row := range run.Rows {
		rows = append(rows, strings.TrimSuffix(*row[0]+":"+run.Marks[i].Change+":"+run.Marks[i].Fault, ":"))
	}
	slices.Sort(rows)
	return strings.Join(rows, " ")
}

func TestRunMarksWhatARunDid(t *testing.T) {
	const byDay, overwrite = "partition_by={'field': 'day'}", "incremental_strategy='insert_overwrite', "
	engine := testkit.Open(t, duckdb.Open)
	for name, test := range map[string]struct{ config, rest, rows, verdict string }{
		"merge":        {"unique_key='id'", sinceYesterday, "1: 2:updated 3:inserted", "matches"},
		"whole merge":  {"unique_key='id'", "", "1:rewritten 2:updated 3:inserted", "matches"},
		"append":       {"tags=[]", sinceYesterday, "1: 2::stale 2:inserted 3:inserted", "1 stale"},
		"whole append": {"tags=[]", "where id = 1", "1: 1:inserted:repeated", "1 repeated"},
		"overwrite":    {overwrite + byDay, sinceYesterday, "1: 2:updated 3:inserted", "matches"},
		"copies":       {overwrite + "partition_by={'field': 'day', 'copy_partitions': true}", sinceYesterday, "1: 2:updated 3:inserted", "matches"},
		"ingestion":    {overwrite + "partition_by={'field': 'day', 'time_ingestion_partitioning': true}", sinceYesterday, "1: 2:updated 3:inserted", "matches"},
		"schema check": {"unique_key='id', on_schema_change='fail'", sinceYesterday, "1: 2:updated 3:inserted", "matches"},
		"missed update": {
			"unique_key='id'", "{% if is_incremental() %} where day = current_date {% endif %}", "1: 2::stale 3:inserted", "1 stale",
		},
		"hook": {`pre_hook="{% if is_incremental() %}delete from {{ this }} where day >= current_date - 1{% endif %}"`, sinceYesterday, "1: 2:updated 3:inserted", "matches"},
		"run_query": {
			"tags=[]", "{% if is_incremental() %} where id > {{ run_query('select max(id) from ' ~ this)[0][0] }} {% endif %}",
			"1: 2::stale 3:inserted", "1 stale",
		},
	} {
		t.Run(name, func(t *testing.T) {
			result := core.Run(parcels(test.config, test.rest), engine, core.RunOptions{})
			if result.Error != nil || result.Runs[1].Error != nil {
				t.Fatalf("%+v", result)
			}
			if last := result.Runs[1]; marked(last) != test.rows || last.Verdict.Summary != test.verdict {
				t.Errorf("got %s (%s), want %s (%s)", marked(last), last.Verdict.Summary, test.rows, test.verdict)
			}
		})
	}
}

func TestTryRunsEveryPane(t *testing.T) {
	s := parcels("unique_key='id', partition_by={'field': 'day'}", sinceYesterday)
	// Under microbatch this filter would also hide a first run's older batches.
	s.Model = strings.Replace(s.Model, "is_incremental()", "is_incremental() and not model.batch", 1)
	got := map[string]string{}
	for _, pane := range core.Try(s, testkit.Open(t, duckdb.Open), core.RunOptions{}).Panes {
		if pane.Error != nil || pane.Runs[1].Error != nil {
			t.Fatalf("%s: %v %+v", pane.ID, pane.Error, pane.Runs)
		}
		got[pane.ID] = pane.Runs[1].Verdict.Summary
	}
	const want = "map[append:1 stale delete+insert:matches insert_overwrite:matches insert_overwrite_copy:matches " +
		"insert_overwrite_static:matches merge:matches microbatch:matches]"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}

func TestTraceShowsTheTempTable(t *testing.T) {
	s := parcels("incremental_strategy='insert_overwrite', partition_by={'field': 'day'}", sinceYesterday)
	run := core.Run(s, testkit.Open(t, duckdb.Open), core.RunOptions{Trace: true}).Runs[1]
	var got []string
	for _, snapshot := range run.Trace {
		state := strings.Fields(snapshot.Step.SQL[snapshot.Start:snapshot.End])[0]
		for _, table := range snapshot.Tables {
			state += fmt.Sprint(" ", len(table.Rows))
		}
		got = append(got, state)
	}
	if want := []string{"declare 2", "create 2 2", "set 2 2", "merge 3 2", "drop 3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if want := []string{"2025-03-02", "2025-03-03"}; !slices.Equal(run.Touched, want) {
		t.Errorf("touched %q", run.Touched)
	}
}

func TestRunSaysWhyItCannot(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	unsupported := core.Run(parcels("tags=[]", "where -- 抽出\n  id > cbrt(8)"), engine, core.RunOptions{}).Runs[0]
	if e := unsupported.Error; e.Code != "unsupported_sql" || e.File != "model" || e.Line != 4 || e.Column != 8 || unsupported.Verdict != nil {
		t.Errorf("got %+v, verdict %+v", e, unsupported.Verdict)
	}
	for code, change := range map[string]func(*scenario.Scenario){
		"needs_rows":       func(s *scenario.Scenario) { s.Inputs = nil },
		"invalid_scenario": func(s *scenario.Scenario) { s.Timeline[1].Now = "soon" },
		"limit_exceeded":   func(s *scenario.Scenario) { s.Inputs[0].CSV = "id\n" + strings.Repeat("1\n", 100_001) },
	} {
		s := parcels("tags=[]", "")
		change(&s)
		if result := core.Run(s, engine, core.RunOptions{}); result.Error == nil || result.Error.Code != code {
			t.Errorf("want %s, got %+v", code, result.Error)
		}
	}
}

func TestTheMostRowsAllowedRun(t *testing.T) {
	s := scenario.Scenario{
		Model:    "select count(*) as n from {{ ref('many') }}",
		Inputs:   []scenario.Input{{Ref: "many", CSV: "id\n" + strings.Repeat("1\n", 100_000)}},
		Timeline: []scenario.Moment{{Now: "2025-05-20T12:00:00Z"}},
	}
	result := core.Run(s, testkit.Open(t, duckdb.Open), core.RunOptions{})
	if result.Error != nil || result.Runs[0].Error != nil || *result.Runs[0].Rows[0][0] != "100000" {
		t.Errorf("got %+v", result)
	}
}

func TestTryNamesWhatAPlaceholderStandsFor(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	for _, pane := range core.Try(parcels("tags=[]", "where {{ recent('day') }} or id > {{ var('low') }}"), engine, core.RunOptions{}).Panes {
		if e := pane.Error; e == nil || e.Code != "needs_values" || !strings.Contains(e.Message, "recent, low") || e.Line != 3 {
			t.Errorf("%s: got %+v", pane.ID, e)
		}
	}
	// An unknown that never reaches the SQL is no reason to stop.
	for _, pane := range core.Try(parcels("tags=var('tags')", ""), engine, core.RunOptions{Panes: []string{"merge"}}).Panes {
		if pane.Error != nil || len(pane.Runs) != 2 || pane.Runs[1].Error != nil {
			t.Errorf("got %+v", pane.Simulation)
		}
	}
}
