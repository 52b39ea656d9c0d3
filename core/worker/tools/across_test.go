//go:build cgo

package tools

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

func overwrittenSince(bound string) scenario.Scenario {
	return scenario.Scenario{
		Model: "{{ config(materialized='incremental', incremental_strategy='insert_overwrite', partition_by={'field': 'sold_on'}) }}\n" +
			"select sale_id, sold_on from {{ ref('sales') }}\n{% if is_incremental() %} where sold_on >= " + bound + " {% endif %}",
		Inputs: []scenario.Input{{Ref: "sales", CSV: "sale_id,sold_on,_first_run\n1,2025-06-10,1\n2,2025-06-22,1\n3,2025-06-23,2\n"}},
	}
}

func TestOneConfigKeepsRowsOnOneWarehouseAndLosesThemOnAnother(t *testing.T) {
	trial := tryAcross(overwrittenSince("{{ dbt.dateadd('day', -1, 'current_date') }}"), "", testkit.Open(t, duckdb.Open), messages.English)
	var got []string
	for _, pane := range trial.Panes {
		words, _ := rowsview.OfSimulation(pane.Simulation).Words(messages.English)
		got = append(got, pane.ID+" "+words)
		for _, failure := range rowsview.Errors(pane.Simulation) {
			t.Errorf("%s: %v", pane.ID, failure)
		}
	}
	if got := strings.Join(got, ", "); got != "bigquery matches, snowflake 1 lost, databricks matches, spark matches, athena matches" {
		t.Errorf("got %s, %v", got, trial.Error)
	}
}

func TestSQLThatAWarehouseCannotReadGetsNoVerdictThere(t *testing.T) {
	trial := tryAcross(overwrittenSince("date_sub(current_date('Asia/Tokyo'), interval 1 day)"), "", testkit.Open(t, duckdb.Open), messages.English)
	if len(trial.Panes) != 5 {
		t.Fatalf("got %+v", trial)
	}
	for _, pane := range trial.Panes[1:] {
		if len(pane.Runs) > 0 || pane.Error == nil || !strings.Contains(pane.Error.Message, "not translated") || pane.Error.Line != 3 {
			t.Errorf("%s: %s", pane.ID, testkit.JSON(rowsview.Errors(pane.Simulation)))
		}
	}
}

func TestMissingRowsAreNoWarehousesFault(t *testing.T) {
	s := overwrittenSince("current_date")
	s.Inputs = nil
	if trial := tryAcross(s, "merge", testkit.Open(t, duckdb.Open), messages.English); len(trial.Panes) > 0 || trial.Error == nil || trial.Error.Code != "needs_rows" {
		t.Errorf("got %+v", trial)
	}
}
