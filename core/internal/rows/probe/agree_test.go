package probe_test

import (
	"testing"

	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/internal/rows/probe"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/scenario"
)

func TestAgreeTellsAnotherAnswer(t *testing.T) {
	engine, err := duckdb.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	simulator := &simulate.Simulator{Engine: engine}
	defer simulator.Close()
	const model = "{{ config(materialized='incremental', unique_key='ride_id') }}select ride_id, ridden_at, fare from {{ ref('rides') }}\n"
	for tail, want := range map[string]bool{
		"{% if is_incremental() %}where ridden_at > current_timestamp(){% endif %}":    true,
		"qualify row_number() over (partition by ride_id order by ridden_at desc) = 1": true,
		"where ridden_at >= timestamp_sub(current_timestamp(), interval 3 day)":        false,
		"where no_such_function(fare)":                                                 false,
	} {
		if got := probe.Agree(simulator, scenario.Scenario{Model: model}, scenario.Scenario{Model: model + tail}); got != want {
			t.Errorf("%s: got %v", tail, got)
		}
	}
}
