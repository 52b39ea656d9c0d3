package engine

import (
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// mostRows bounds a result. A model may well give more rows than its samples have.
const mostRows = 200_000

// NullPartition is the label of the partition that holds NULLs.
const NullPartition = "NULL"

// MergeMultipleMatches is the code of an UPDATE or a MERGE in which several source rows matched one target row.
const MergeMultipleMatches = "merge_multiple_matches"

// Table describes a table or a view.
type Table struct {
	Columns []scenario.Column
	View    bool
}

// Contents is a table's rows, sorted by partition and then by their values.
type Contents struct {
	Columns []scenario.Column
	Rows    []Row
	// Unrun says why a column was not worked out, by its name in lower case.
	Unrun map[string]messages.Text
}

// Row is a row and where it came from.
type Row struct {
	Cells scenario.Row
	// Partition is such as "2025-05-20", "2025-05-20 09", "2025-05" or "100", and "" in a table without partitions.
	Partition string
	// Written tells apart the statements and the copies that last inserted or updated a row.
	Written int
}

// Fetch gives the rows of a SELECT that has no LIMIT, unless they are too many.
func Fetch(query func(string) ([][]*string, error), sql string) ([][]*string, error) {
	rows, err := query(sql + " LIMIT " + strconv.Itoa(mostRows+1))
	if len(rows) > mostRows {
		return nil, diag.New(diag.LimitExceeded, messages.New("emulate.row_limit"))
	}
	return rows, err
}

// Column gives one cell of each row.
func Column(rows []scenario.Row, position int) []*string {
	cells := make([]*string, len(rows))
	for r, row := range rows {
		if position < len(row) {
			cells[r] = row[position]
		}
	}
	return cells
}

// Unnest is a select item that gives a row of text for each cell.
// The cells travel as one string, which DuckDB reads far faster than a literal for each.
func Unnest(cells []*string) string {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		if texts[i] = "NULL"; cell != nil {
			texts[i] = `"` + strings.ReplaceAll(strings.ReplaceAll(*cell, `\`, `\\`), `"`, `\"`) + `"`
		}
	}
	return "unnest(CAST(" + duck.Quote("["+strings.Join(texts, ",")+"]") + " AS VARCHAR[]))"
}
