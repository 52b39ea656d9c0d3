//go:build cgo

package databricks_test

import (
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

// Were change_time made up as a date, the watermark would lose the rest of each day.
func TestADateAsTheDefaultOfAWatermarkLeavesItATimestamp(t *testing.T) {
	s := scenario.Scenario{Adapter: "databricks", Model: `{{ config(materialized='incremental') }}
		select id, change_time from {{ ref('clusters') }}
		{% if is_incremental() %} where change_time > (select coalesce(max(change_time), '1970-01-01'::date) from {{ this }}) {% endif %}`}
	done := false
	probed := core.Probe(s, testkit.Open(t, duckdb.Open), core.ProbeOptions{
		Progress: func(so scenario.Probed) { done = len(so.Events) > 0 }, Stop: func() bool { return done },
	})
	if len(probed.Events) == 0 || probed.Events[0].Verdict != "holds" {
		t.Errorf("got %+v", probed)
	}
}
