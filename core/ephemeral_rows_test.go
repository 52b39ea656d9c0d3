//go:build cgo

package core_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

func TestRowsGoToWhatAnEphemeralModelReads(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	for _, adapter := range []string{"bigquery", "duckdb"} {
		s := merging("select id from {{ ref('paid') }}",
			ephemeral("paid", "\nselect id from {{ source('shop', 'orders') }} where paid = 1"), scenario.Input{Source: "shop", Table: "orders", CSV: "id,paid\n1,1\n2,0\n"})
		s.Adapter = adapter
		if got := finalTable(core.Run(s, engine, core.RunOptions{})); got != "1 / matches" {
			t.Errorf("%s: %s", adapter, got)
		}
	}
}

func TestProbeAndCostAreTheSameThroughAnEphemeralModel(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	const sql = "select id, ts, amount from {{ ref('%s') }} {%% if is_incremental() %%} where ts > (select max(ts) from {{ this }}) {%% endif %%}"
	spell := func(s scenario.Scenario) (text string) {
		foundLoss := false
		probed := core.Probe(s, engine, core.ProbeOptions{
			Progress: func(soFar scenario.Probed) { foundLoss = strings.Contains(soFar.Summary, "Breaks") },
			Stop:     func() bool { return foundLoss },
		})
		if !foundLoss || len(probed.Inputs) != 1 || probed.Inputs[0].Ref != "raw" {
			t.Fatalf("%+v", probed)
		}
		for _, pane := range core.Compare(s, core.Options{}).Panes {
			if pane.Cost != nil {
				text += fmt.Sprintln(pane.ID, pane.Cost.Range)
			}
		}
		return text + probed.Summary
	}
	direct := spell(merging(fmt.Sprintf(sql, "raw")))
	if through := spell(merging(fmt.Sprintf(sql, "staged"), ephemeral("staged", "select id, ts, amount from {{ ref('raw') }}"))); through != direct {
		t.Errorf("got\n%s\nwant\n%s", through, direct)
	}
}
