//go:build cgo

package spell

import (
	"fmt"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

// The clock is at the last evening of a month in UTC, which is the next month in Tokyo.
const clock, tokyo = "2025-03-31T20:30:00Z", "Asia/Tokyo"

type meaning struct{ sql, want string }

func meanings(d Dialect) []meaning {
	all := []meaning{
		{d.Today(""), "2025-03-31"},
		{d.Today(tokyo), "2025-04-01"},
		{d.Back(d.Today(""), Date, "{{ 3 }}", "day"), "2025-03-28"},
		{d.Back(d.Today(""), Date, "1", "month"), "2025-02-28"},
		{d.Since("0", "day", Date, ""), "2025-03-31"},
		{d.Since("1", "month", Date, tokyo), "2025-03-01"},
		{d.Since("1", "year", Date, ""), "2024-01-01"},
		{d.Since("21", "hour", Date, ""), "2025-03-30"},
		{d.Literal("2025-01-02", Date), "2025-01-02"},
		{d.Watermark("due", Date, "{{ ref('parcels') }} where id < 0"), "1900-01-01"},
	}
	for _, kind := range []Kind{Timestamp, Datetime} {
		now := d.Now(kind)
		all = append(all, []meaning{
			{d.Back(now, kind, "2", "hour"), "2025-03-31 18:30"},
			{d.Back(now, kind, "1", "month"), "2025-02-28 20:30"},
			{d.Start(now, kind, "month"), "2025-03-01 00:00"},
			{d.DateOf(now, kind, ""), "2025-03-31"},
			{d.DateOf(now, kind, tokyo), "2025-04-01"},
			{d.Since("2", "hour", kind, ""), "2025-03-31 18:00"},
			{d.Since("2", "day", kind, ""), "2025-03-29 00:00"},
			{d.Since("2", "day", kind, tokyo), "2025-03-29 15:00"},
			{d.Since("1", "month", kind, "America/New_York"), "2025-02-01 05:00"},
			{d.Floor("nullif("+now+", "+now+")", kind), "1900-01-01 00:00"},
		}...)
	}
	return all
}

func TestEachSpellingMeansTheSameOnEveryWarehouse(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	for _, w := range warehouse.All() {
		adapter := w.Traits().Name
		t.Run(adapter, func(t *testing.T) {
			all := meanings(For(adapter))
			items := make([]string, len(all))
			for i, m := range all {
				if adapter == "athena" && strings.Contains(m.want, ":") {
					// Its tables cannot hold a zone.
					m.sql = "cast(" + m.sql + " as timestamp)"
				}
				items[i] = fmt.Sprintf("%s as c%d", m.sql, i)
			}
			parsed, err := simulate.Parse(new(analysis.Cache), scenario.Scenario{
				Adapter: adapter, Timeline: []scenario.Moment{{Now: clock}}, Inputs: []scenario.Input{{Ref: "parcels", CSV: "id,due\n1,2025-03-01\n"}},
				Model: "{{ config(materialized='incremental') }}\nselect " + strings.Join(items, ",\n") + " from {{ ref('parcels') }}",
			}, false)
			testkit.Check(t, err)
			found := (&simulate.Simulator{Engine: engine}).Run(parsed, simulate.History{})
			testkit.Check(t, found.Err)
			testkit.Check(t, found.Runs[0].Err)
			for i, m := range all {
				got := "null"
				if cell := found.Runs[0].Rows[0][i]; cell != nil {
					got = strings.Replace(*cell, "T", " ", 1)
				}
				if got[:min(len(got), len("2025-01-01 00:00"))] != m.want {
					t.Errorf("%s is %s, want %s", m.sql, got, m.want)
				}
			}
		})
	}
}

func TestABareTimestampIsAnInstantOnlyWhereTheWarehouseSaysSo(t *testing.T) {
	for adapter, want := range map[string]Kind{"": Timestamp, "spark": Timestamp, "postgres": Datetime, "snowflake": Datetime, "athena": Datetime} {
		d := For(adapter)
		if got, zoned := d.KindOf("TIMESTAMP"), d.KindOf("timestamp(3) with time zone"); got != want || zoned != Timestamp {
			t.Errorf("%s: got %s and %s", adapter, got, zoned)
		}
	}
}
