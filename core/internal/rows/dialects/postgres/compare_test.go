//go:build cgo && unix

package postgres_test

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

// kinds are ours for the types that the server reports.
var kinds = map[string]typed.Kind{
	"INT2": typed.Int64, "INT4": typed.Int64, "INT8": typed.Int64, "NUMERIC": typed.Numeric, "FLOAT8": typed.Float64,
	"TEXT": typed.String, "VARCHAR": typed.String, "BOOL": typed.Bool, "JSON": typed.JSON, "JSONB": typed.JSON,
	"DATE": typed.Date, "TIME": typed.Time, "TIMESTAMP": typed.Datetime, "TIMESTAMPTZ": typed.Timestamp,
}

// sameTable reports whether two tables have the same columns, and the same rows in any order.
func sameTable(ours, theirs *table) bool {
	if !slices.EqualFunc(ours.Columns, theirs.Columns, func(a, b scenario.Column) bool { return a.Name == b.Name }) {
		return false
	}
	left := slices.Clone(theirs.Rows)
	for _, row := range ours.Rows {
		at := slices.IndexFunc(left, func(other scenario.Row) bool {
			for i, column := range theirs.Columns {
				if !sameCell(row[i], other[i], kinds[column.Type]) {
					return false
				}
			}
			return true
		})
		if at < 0 {
			return false
		}
		left = slices.Delete(left, at, at+1)
	}
	return len(left) == 0
}

// sameCell allows for the nine decimals that we keep of a numeric, and for the last bits of a double.
func sameCell(ours, theirs *string, kind typed.Kind) bool {
	switch {
	case ours == nil || theirs == nil:
		return ours == theirs
	case kind.Is(typed.Numeric, typed.Float64):
		a, errA := strconv.ParseFloat(*ours, 64)
		b, errB := strconv.ParseFloat(*theirs, 64)
		return errA == nil && errB == nil && (a == b || math.IsNaN(a) && math.IsNaN(b) || math.Abs(a-b) <= 1e-9+1e-14*math.Abs(b))
	case kind == typed.JSON:
		return testkit.WithoutSpace(*ours) == testkit.WithoutSpace(*theirs)
	case kind.Is(typed.Time, typed.Datetime, typed.Timestamp) && strings.Contains(*ours, "."):
		return strings.TrimRight(*ours, "0") == *theirs
	}
	return *ours == *theirs
}

func spell(of *table) string {
	var names, rows []string
	for _, column := range of.Columns {
		names = append(names, column.Name+" "+column.Type)
	}
	for _, row := range of.Rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if cells[i] = "NULL"; cell != nil {
				cells[i] = "‹" + *cell + "›"
			}
		}
		rows = append(rows, strings.Join(cells, ""))
	}
	slices.Sort(rows)
	return "(" + strings.Join(names, ", ") + ") " + strings.Join(rows, "  ")
}
