//go:build cgo

package simulate

import (
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

// Parcel 2 changes its state for the second run, and parcel 3 arrives.
const changingParcels = "id,state,day,_first_run,_last_run\n1,sent,2025-03-01,,\n2,packed,2025-03-02,,1\n2,lost,2025-03-02,2,\n3,packed,2025-03-03,2,\n"

// merging is the config that lets each warehouse merge.
var merging = map[string]string{"spark": "file_format='delta', ", "athena": "table_type='iceberg', "}

func runOn(t *testing.T, simulator *Simulator, adapter, config, items string, declared ...scenario.Column) rows.Simulation {
	t.Helper()
	model := "{{ config(materialized='incremental', " + config + ") }}\nselect " + items + " from {{ ref('parcels') }}\n" +
		"{% if is_incremental() %} where day >= date '2025-03-02' {% endif %}"
	parsed, err := Parse(new(analysis.Cache), scenario.Scenario{
		Adapter: adapter, Model: model, Timeline: twoDays, Columns: declared, Inputs: []scenario.Input{{Ref: "parcels", CSV: changingParcels}},
	}, false)
	testkit.Check(t, err)
	found := simulator.Run(parsed, History{})
	if found.Err != nil || found.Runs[0].Err != nil {
		t.Fatalf("%s: %v, %v", adapter, found.Err, found.Runs)
	}
	return found
}

func states(run rows.Run) (all []string) {
	for _, row := range run.Rows {
		all = append(all, *row[1])
	}
	return all
}

func TestEveryWarehouseButDuckDBIsTranslated(t *testing.T) {
	for _, w := range warehouse.All() {
		traits := w.Traits()
		if needs := traits.Rows == dbt.RowsTranslated && w != warehouse.Default(); needs != (DialectOf(traits.Name) != nil) {
			t.Errorf("%s: needs a dialect: %t", traits.Name, needs)
		}
	}
}

func TestEachWarehousePassesOverWhatDecidesNothing(t *testing.T) {
	simulator, _ := newSimulator(t)
	for adapter := range dialects {
		config := merging[adapter] + "incremental_strategy='merge', unique_key='id', on_schema_change='append_new_columns', post_hook='grant select on {{ this }} to clerks'"
		found := runOn(t, simulator, adapter, config, "id, state, day {% if is_incremental() %}, weigh(id) as kg {% endif %}")
		var assumed []string
		for _, a := range found.Assumed {
			assumed = append(assumed, a.Code)
		}
		if last := found.Runs[1]; last.Err != nil || last.Verdict == nil || len(last.Missing)+len(last.Extra) > 0 {
			t.Errorf("%s: %v, %+v", adapter, last.Err, last.RunResult)
		}
		for _, code := range []string{"session", "hook_passed_over", "column_not_run"} {
			if !slices.Contains(assumed, code) {
				t.Errorf("%s: %s is not among %v", adapter, code, assumed)
			}
		}
	}
}

func TestOnlyDbtsTransactionUndoesARunWhoseHookFails(t *testing.T) {
	simulator, _ := newSimulator(t)
	for adapter := range dialects {
		config := merging[adapter] + `incremental_strategy='merge', unique_key='id', post_hook="select 1 / (3 - count(*)) from {{ this }}"`
		last, want := runOn(t, simulator, adapter, config, "id, state, day").Runs[1], "sent lost packed"
		if adapter == "postgres" || adapter == "redshift" {
			want = "sent packed"
		}
		if got := strings.Join(states(last), " "); got != want || diag.CodeOf(last.Err) != "query_error" {
			t.Errorf("%s: got %s, with %v", adapter, got, last.Err)
		}
	}
}

func TestOverwritesReplaceWhatEachWarehouseDoes(t *testing.T) {
	simulator, _ := newSimulator(t)
	for adapter, want := range map[string]string{"snowflake": "lost packed", "spark": "sent lost packed", "databricks": "sent lost packed", "athena": "sent lost packed"} {
		last := runOn(t, simulator, adapter, "incremental_strategy='insert_overwrite', partition_by=['day'], partitioned_by=['day']", "id, state, day").Runs[1]
		if got := strings.Join(states(last), " "); got != want || last.Err != nil {
			t.Errorf("%s: got %s, with %v", adapter, got, last.Err)
		}
	}
}

func TestAthenaSwapsAHighlyAvailableTable(t *testing.T) {
	simulator, _ := newSimulator(t)
	model := parcels(t, new(analysis.Cache), "athena", "{{ config(materialized='table', ha=true) }} select id, state from {{ ref('parcels') }}", changingParcels)
	last := simulator.Run(model, History{}).Runs[1]
	if got := strings.Join(states(last), " "); got != "sent lost packed" || last.Err != nil {
		t.Errorf("got %s, with %v", got, last.Err)
	}
}

func TestAContractsTableTakesTheRows(t *testing.T) {
	simulator, _ := newSimulator(t)
	for adapter, text := range map[string]string{"postgres": "text", "redshift": "varchar(9)", "snowflake": "varchar(9)", "spark": "string"} {
		declared := []scenario.Column{{Name: "id", Type: "bigint"}, {Name: "state", Type: text}, {Name: "day", Type: "date"}}
		config := merging[adapter] + "incremental_strategy='merge', unique_key='id', on_schema_change='fail', contract={'enforced': true}"
		last := runOn(t, simulator, adapter, config, "id, state, day", declared...).Runs[1]
		if got := strings.Join(states(last), " "); got != "sent lost packed" || last.Err != nil {
			t.Errorf("%s: got %s, with %v", adapter, got, last.Err)
		}
	}
}
