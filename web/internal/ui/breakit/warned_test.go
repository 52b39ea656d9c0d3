package breakit_test

import (
	"strings"
	"testing"
	"time"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
)

const missesLateRows = `{{ config(materialized='incremental', unique_key='order_id', on_schema_chnge='fail') }}
select order_id, ordered_at from {{ ref('stg_orders') }}
{% if is_incremental() %}where ordered_at > (select max(ordered_at) from {{ this }}){% endif %}`

func showMe(pane string) string {
	return `[data-pane="` + pane + `"] [data-finding="watermark_late_rows"] [data-action="show-me"]`
}

func warnedBench(t *testing.T, cause string) *bench {
	t.Helper()
	b := newBench(t)
	b.warnings, b.cause = true, cause
	b.Open(scenario.Scenario{Model: missesLateRows, Needs: scenario.Needs{LateDays: 3}})
	return b
}

func TestShowMeSearchesAndOpensThePanesWitness(t *testing.T) {
	for pane, cell := range map[string]string{"merge": "late_row", "append": "late_row append"} {
		b := warnedBench(t, "passes_by")
		b.embedded, b.stretches = true, 2
		if b.Wait(time.Minute); len(b.requests) != 0 || b.Count(`[data-finding="config_key_unknown"]`) == 0 || b.Count(`[data-finding="config_key_unknown"] [data-action="show-me"]`) != 0 {
			t.Fatalf("before a click there are %d searches, or a misspelt key has Show me", len(b.requests))
		}
		if b.Click(showMe(pane)); !strings.Contains(b.Text("#witness"), "Looking for rows") || b.Focused != "#witness-title" {
			t.Errorf("while searching, the focus is on %s and the witness is %q", b.Focused, b.Text("#witness"))
		}
		b.release()
		if b.Attr(`[aria-selected="true"] button`, "data-cell") != cell || b.Count("#witness-table") != 1 || !strings.Contains(b.Text("#witness-warning"), "Late rows are never seen") {
			t.Errorf("%s shows %q", pane, b.Text("#witness"))
		}
		if b.Click(`[data-cell="rerun"]`); b.Text("#witness-warning") != "" {
			t.Error("another cell passes for the warning's")
		}
	}
}

func TestShowMePassesOffNoOtherFault(t *testing.T) {
	b := warnedBench(t, "one_per_key")
	b.Click(showMe("merge"))
	if b.Count(`#witness-table, [aria-selected="true"]`) != 0 || !strings.Contains(b.Text("#witness"), "may have another cause") {
		t.Errorf("the witness is %q", b.Text("#witness"))
	}
	b.Change(func(s *state.State) { s.View.Language = messages.Japanese })
	if b.Wait(time.Second); !strings.Contains(b.Text("#witness"), "別の原因") {
		t.Errorf("in Japanese the witness is %q", b.Text("#witness"))
	}
	b.edit("--a")
	if b.Wait(time.Second); strings.Contains(b.Text("#witness"), "警告") {
		t.Errorf("after an edit the witness is %q", b.Text("#witness"))
	}
}

func TestShowMeSaysWhenNothingWasFoundOrTried(t *testing.T) {
	b := newBench(t)
	b.warnings = true
	b.Open(scenario.Scenario{Model: `{{ config(materialized='incremental') }} select order_id from {{ ref('stg_orders') }}`})
	const button = `[data-pane="append"] [data-action="show-me"]`
	b.failure = "offline"
	if b.Click(button); !strings.Contains(b.Text("#witness"), "could not be tried") {
		t.Errorf("without the engine the witness is %q", b.Text("#witness"))
	}
	b.failure = ""
	if b.Click(button); b.Count("#witness-table") != 0 || !strings.Contains(b.Text("#witness"), "does not clear the model") {
		t.Errorf("the witness is %q", b.Text("#witness"))
	}
}
