//go:build cgo

package postgres_test

import (
	"strings"
	"testing"
	"time"

	"github.com/increlab/increlab/core/internal/rows/dialects/postgres"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/internal/rows/emulate"
	"github.com/increlab/increlab/core/internal/rows/engine"
	adapter "github.com/increlab/increlab/core/internal/warehouse/postgres"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

var sampleColumns = []scenario.Column{
	{Name: "id", Type: "integer"}, {Name: "k", Type: "text"}, {Name: "n", Type: "integer"}, {Name: "big", Type: "bigint"},
	{Name: "amount", Type: "numeric(10,2)"}, {Name: "x", Type: "double precision"}, {Name: "s", Type: "text"}, {Name: "ok", Type: "boolean"},
	{Name: "d", Type: "date"}, {Name: "ts", Type: "timestamp without time zone"}, {Name: "at", Type: "timestamp with time zone"},
}

// The times include a month's end, a leap day, a Sunday, a week of the next year, and New York's skipped and repeated hours.
const sampleLines = `1|a|7|3000000000|12.50|2.5|ab-cd-ab|true|2025-01-31|2025-03-09 02:30:00|2025-11-02 05:30:00
2|a|-7|-12|-0.25|-3.5| Bc_d 42 |false|2024-02-29|2025-11-02 01:30:00.25|2024-12-31 23:59:59.5
3|b|2|5|3.00|0.75|日本 go|true|2024-12-30|1969-12-31 23:00:01|2025-05-25 15:00:00
4|b|12|1|100.05|1.5||false|2025-05-25|2025-05-31 12:00:00|2025-03-30 00:45:00
5|c|~|~|~|~|~|~|~|~|~`

func sampleRows() (rows []scenario.Row) {
	for line := range strings.SplitSeq(sampleLines, "\n") {
		var row scenario.Row
		for cell := range strings.SplitSeq(line, "|") {
			if row = append(row, &cell); cell == "~" {
				row[len(row)-1] = nil
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// table is a query's result.
type table struct {
	Columns []scenario.Column
	Rows    []scenario.Row
}

// openSamples gives a way to query analytics.samples with our own translation.
func openSamples(t *testing.T) func(query string) (*table, error) {
	database := emulate.New(testkit.Open(t, duckdb.Open))
	testkit.Check(t, database.Start(engine.Setup{Catalog: "warehouse", Traits: adapter.Adapter{}.Traits(), Types: adapter.Adapter{}.Types(), Dialect: postgres.Dialect}))
	testkit.Check(t, database.SetClock(time.Date(2025, 6, 1, 12, 0, 0, 0, time.UTC)))
	testkit.Check(t, database.Load([]string{"warehouse", "analytics", "samples"}, sampleColumns, sampleRows()))
	return func(query string) (*table, error) {
		contents, err := database.Select(query)
		result := &table{Columns: contents.Columns}
		for _, row := range contents.Rows {
			result.Rows = append(result.Rows, row.Cells)
		}
		return result, err
	}
}
