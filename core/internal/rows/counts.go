package rows

import (
	"slices"

	"github.com/increlab/increlab/core/internal/plainjson"
	"github.com/increlab/increlab/core/scenario"
)

// Counts says how often a table has each row, less the columns that are left out. A column is known by its name, wherever it stands.
func Counts(columns []scenario.Column, leftOut []string, table []scenario.Row) map[string]int {
	counts := map[string]int{}
	for _, row := range table {
		cells := map[string]*string{}
		for i, column := range columns {
			if !slices.Contains(leftOut, column.Name) {
				cells[column.Name] = row[i]
			}
		}
		spelled, _ := plainjson.Marshal(cells) // Cells are texts.
		counts[string(spelled)]++
	}
	return counts
}
