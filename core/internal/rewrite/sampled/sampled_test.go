//go:build cgo

package sampled

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

func model(config, filter string) string {
	return "{{ config(materialized='incremental', partition_by={'field': 'due_on', 'granularity': 'day'}, " + config + ") }}\n" +
		"select id, state, due_on, current_timestamp() as built_at from {{ ref('bills') }} {% if is_incremental() %} where " + filter + " {% endif %}"
}

func TestARewriteIsHeldToTheSampleRows(t *testing.T) {
	const (
		overwrite = "incremental_strategy='insert_overwrite'"
		// The runs are on 21, 22 and 23 June.
		ordinary = "id,state,due_on,_first_run,_last_run\n1,open,2025-06-15,1,\n2,open,2025-06-22,2,\n3,open,2025-06-23,3,\n"
		updated  = "4,open,2025-06-15,1,1\n4,paid,2025-06-15,2,\n"
		moved    = "4,open,2025-06-16,1,1\n4,open,2025-06-22,2,\n"
		deleted  = "5,open,2025-06-15,1,1\n"
		late     = "6,open,2025-06-17,2,\n"
		undated  = "7,open,,2,\n"
	)
	everything, merged := model(overwrite, "true"), model("unique_key='id'", "due_on >= current_date - 30 or due_on is null")
	recent := model(overwrite, "due_on >= current_date - 1")
	listed := model(overwrite+", partitions=['current_date', 'current_date - 1']", "due_on >= current_date - 1 or due_on is null")
	batched := "{{ config(event_time='due_on', batch_size='day', begin='2025-06-20') }}" + model("incremental_strategy='microbatch'", "true")
	all := []scenario.Event{scenario.LateRow, scenario.Update, scenario.MovedRow, scenario.Delete}
	simulator := &simulate.Simulator{Engine: testkit.Open(t, duckdb.Open)}
	defer simulator.Close()
	for name, test := range map[string]struct {
		before, after, rows string
		waived              []scenario.Event
		lateDays            int
		fault               string
		excuses             []scenario.Event
	}{
		"both are right":                 {before: merged, after: recent},
		"both lose the same row":         {before: recent, after: listed, rows: late},
		"a list beside a test for NULL":  {before: merged, after: listed, rows: undated, waived: all, fault: "run 3: 1 repeated"},
		"a loss beside the original's":   {before: merged, after: recent, rows: deleted + late, fault: "run 2: 1 lost, 1 stale"},
		"rows before begin":              {before: merged, after: batched, waived: all, fault: "run 1: 1 lost"},
		"a run that fails":               {before: merged, after: model(overwrite, "nothing"), fault: "run 2 fails"},
		"an update that is waived":       {before: merged, after: recent, rows: updated, waived: all, fault: "1 stale", excuses: all[1:2]},
		"a move that is waived":          {before: merged, after: recent, rows: moved, waived: all, fault: "1 stale", excuses: all[2:3]},
		"a deletion that is waived":      {before: everything, after: recent, rows: deleted, waived: all, fault: "1 stale", excuses: all[3:]},
		"an update that is not":          {before: merged, after: recent, rows: updated + late, waived: all[:1], fault: "1 lost, 1 stale"},
		"a row later than the needs":     {before: merged, after: recent, rows: late, waived: all, lateDays: 3, fault: "1 lost", excuses: all[:1]},
		"a late row within the needs":    {before: merged, after: recent, rows: late, waived: all, lateDays: 4, fault: "1 lost"},
		"a fault behind a waived update": {before: merged, after: recent, rows: updated + undated, waived: all, fault: "1 lost, 1 stale"},
	} {
		input := scenario.Input{Ref: "bills", Key: scenario.Names{"id"}, EventTime: "due_on", CSV: ordinary + test.rows}
		s := scenario.Scenario{Model: test.before, Inputs: []scenario.Input{input}, Needs: scenario.Needs{LateDays: test.lateDays}}
		q := Question{Before: s, After: s, Roles: s.Inputs, Waived: test.waived}
		q.After.Model = test.after
		fault := Check(simulator, new(analysis.Cache), q)
		if fault == nil {
			if test.fault != "" {
				t.Errorf("%s: no fault was found", name)
			}
			continue
		}
		text := fmt.Sprintf("run %d: %s", fault.Run, fault.Verdict.Describe(messages.English))
		if fault.Err != nil {
			text = fmt.Sprintf("run %d fails", fault.Run)
		}
		if test.fault == "" || !strings.Contains(text, test.fault) || !slices.Equal(fault.Excuses, test.excuses) {
			t.Errorf("%s: %s %v", name, text, fault.Excuses)
		}
	}
}
