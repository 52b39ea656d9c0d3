//go:build cgo

package soundness

import (
	"math/rand/v2"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/core/testkit/dense"
	"github.com/increlab/increlab/core/testkit/models"
)

// emptiedGroup is a model that only an update of a group's last row breaks.
const emptiedGroup = `{{ config(materialized='incremental', unique_key=['day', 'status']) }}
select date(ordered_at, 'Asia/Tokyo') as day, status, sum(amount) as amount, max(loaded_at) as loaded_at from {{ ref('orders') }}
{% if is_incremental() %}where date_trunc(date(ordered_at, 'Asia/Tokyo'), month) in (
  select date_trunc(date(ordered_at, 'Asia/Tokyo'), month) from {{ ref('orders') }}
  where loaded_at >= (select coalesce(max(loaded_at), timestamp '2000-01-01') from {{ this }})){% endif %}
group by 1, 2`

func TestNoDenseHistoryBreaksWhatHeld(t *testing.T) {
	engine, verdicts := testkit.Open(t, duckdb.Open), map[string]int{}
	test := func(t *testing.T, seed int, m models.Model) {
		probed := core.Probe(m.Scenario, engine, core.ProbeOptions{})
		testkit.Check(t, probed.Error)
		if len(probed.Events) != len(scenario.Events()) {
			t.Fatalf("%s\nlacks events: %s", m.Model, testkit.JSON(probed.Events))
		}
		for i, result := range probed.Events {
			switch verdicts[result.Verdict]++; result.Verdict {
			case scenario.Holds:
				history := dense.New(rand.New(rand.NewPCG(uint64(seed), uint64(i+1))), m.Batched)
				history.Suffer(result.Event)
				if fault := dense.FirstFault(t, core.Run(history.In(m.Scenario), engine, core.RunOptions{})); fault != "" {
					t.Errorf("%s\nheld on %s, and yet: %s", m.Model, result.Event, fault)
				}
			case scenario.Breaks:
				checkWitness(t, engine, result)
			}
		}
	}
	eachModel(t, 6, test)
	t.Run("an emptied group", func(t *testing.T) {
		test(t, 75, models.Model{Scenario: scenario.Scenario{Model: emptiedGroup, Inputs: models.Inputs()[:1]}})
	})
	if t.Log(verdicts); verdicts[scenario.Holds] == 0 || verdicts[scenario.Breaks] == 0 {
		t.Error("the models should both hold and break")
	}
}

func checkWitness(t *testing.T, engine core.Engine, result scenario.EventResult) {
	t.Helper()
	if dense.FirstFault(t, core.Run(*result.Scenario, engine, core.RunOptions{})) == "" {
		t.Errorf("the witness of %s is right: %s", result.Event, testkit.JSON(result.Scenario))
	}
	if result.Event != scenario.Ordinary && (result.Control == nil || dense.FirstFault(t, core.Run(*result.Control, engine, core.RunOptions{})) != "") {
		t.Errorf("the control of %s is wrong: %s", result.Event, testkit.JSON(result.Control))
	}
}

// The histories must be able to break a model, or the property says nothing.
func TestDenseHistoriesHaveTheirEvents(t *testing.T) {
	const (
		selected = "select * from {{ ref('orders') }} left join (select * from {{ ref('customers') }}) using (customer_id) {% if is_incremental() %} where "
		merged   = "{{ config(materialized='incremental', unique_key='order_id') }}" + selected
	)
	engine := testkit.Open(t, duckdb.Open)
	for model, events := range map[string][]scenario.Event{
		merged + "ordered_at > (select max(ordered_at) from {{ this }})": {
			scenario.LateRow, scenario.Update, scenario.Delete, scenario.DuplicateKey, scenario.Tie, scenario.EmptyStart, scenario.LookupChange,
		},
		merged + "ordered_at > current_timestamp() - interval 49 hour":                                             {scenario.NullKey},
		"{{ config(materialized='incremental') }}" + selected + "loaded_at > current_timestamp() - interval 1 day": {scenario.Rerun, scenario.MissedRun, scenario.MovedRow},
	} {
		s := scenario.Scenario{Model: model + "{% endif %}", Inputs: []scenario.Input{models.Inputs()[0], {Ref: "customers"}}}
		for _, event := range append(events, scenario.Ordinary) {
			// The event may fall on a day without rows.
			var fault string
			for seed := uint64(2); seed < 5 && fault == ""; seed++ {
				history := dense.New(rand.New(rand.NewPCG(seed, 1)), false)
				history.Suffer(event)
				fault = dense.FirstFault(t, core.Run(history.In(s), engine, core.RunOptions{}))
			}
			if (fault == "") != (event == scenario.Ordinary) {
				t.Errorf("%s\non %s: %q", model, event, fault)
			}
		}
	}
}
