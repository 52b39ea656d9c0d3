package simulate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/scenario"
)

// change is what happened to a table between two readings of it.
type change struct {
	marks   []scenario.RowMark
	deleted []engine.Row
	touched []string
}

// compareRuns tells a row that was left alone by the stamp of the statement that wrote it.
// Of the others, one that replaces an equal row is rewritten, and one that replaces a row of its key is updated.
func compareRuns(before, after engine.Contents, key key) change {
	c := change{marks: make([]scenario.RowMark, len(after.Rows))}
	old := project(before, after.Columns)
	stamped := func(row engine.Row) (string, bool) { return strconv.Itoa(row.Written) + identity(row.Cells), true }
	gone, fresh := cancel(old, after.Rows, allOf(old), allOf(after.Rows), stamped, nil)
	for _, i := range gone {
		c.touched = append(c.touched, old[i].Partition)
	}
	for i, row := range after.Rows {
		c.marks[i].Partition = row.Partition
	}
	for _, i := range fresh {
		c.marks[i].Change, c.touched = "inserted", append(c.touched, after.Rows[i].Partition)
	}
	gone, fresh = cancel(old, after.Rows, gone, fresh, whole, func(i int) { c.marks[i].Change = "rewritten" })
	gone, _ = cancel(old, after.Rows, gone, fresh, key.of, func(i int) { c.marks[i].Change = "updated" })
	for _, i := range gone {
		c.deleted = append(c.deleted, old[i])
	}
	slices.Sort(c.touched)
	c.touched = slices.Compact(c.touched)
	return c
}

// cancel pairs off rows of left and right that have the same name, and returns the indexes that remain of each.
// paired, unless nil, is told of each row of right that found a partner.
func cancel(left, right []engine.Row, lefts, rights []int, name func(engine.Row) (string, bool), paired func(int)) (leftOver, rightOver []int) {
	waiting, taken := map[string][]int{}, map[int]bool{}
	for _, i := range lefts {
		if id, ok := name(left[i]); ok {
			waiting[id] = append(waiting[id], i)
		}
	}
	for _, i := range rights {
		id, ok := name(right[i])
		if !ok || len(waiting[id]) == 0 {
			rightOver = append(rightOver, i)
			continue
		}
		taken[waiting[id][0]], waiting[id] = true, waiting[id][1:]
		if paired != nil {
			paired(i)
		}
	}
	return slices.DeleteFunc(slices.Clone(lefts), func(i int) bool { return taken[i] }), rightOver
}

func allOf(rows []engine.Row) []int {
	indexes := make([]int, len(rows))
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}

func whole(row engine.Row) (string, bool) { return identity(row.Cells), true }

// identity is equal for two rows exactly when their cells are.
func identity(row scenario.Row) string {
	var id strings.Builder
	for _, cell := range row {
		if id.WriteByte('|'); cell != nil {
			id.WriteString(strconv.Itoa(len(*cell)) + ":" + *cell)
		}
	}
	return id.String()
}

// project gives a table's rows in the columns of another. A column that it lacks is NULL.
func project(contents engine.Contents, columns []scenario.Column) []engine.Row {
	if slices.Equal(contents.Columns, columns) || len(columns) == 0 {
		return contents.Rows
	}
	from := make([]int, len(columns))
	for i, column := range columns {
		from[i] = samples.ColumnAt(contents.Columns, column.Name)
	}
	rows := slices.Clone(contents.Rows)
	for r, row := range rows {
		rows[r].Cells = make(scenario.Row, len(columns))
		for i, source := range from {
			if source >= 0 {
				rows[r].Cells[i] = row.Cells[source]
			}
		}
	}
	return rows
}

// key is the positions of the columns that identify a row. It is empty when none are known to.
type key []int

// of names a row by its key. A row with NULL in its key has no name.
func (k key) of(row engine.Row) (string, bool) {
	cells := make(scenario.Row, len(k))
	for i, column := range k {
		cells[i] = row.Cells[column]
	}
	return identity(cells), len(k) > 0 && !slices.Contains(cells, nil)
}

// keyColumns is the model's unique_key, or else the column that looks like its key.
func keyColumns(model *dbt.Model, contents engine.Contents) key {
	var k key
	for _, name := range model.Config.UniqueKey.Texts() {
		k = append(k, samples.ColumnAt(contents.Columns, strings.Trim(name, "`\" ")))
	}
	if model.Config.UniqueKey.True() && len(k) > 0 && !slices.Contains(k, -1) {
		return k
	}
	// Further along, an identifier that is not the table's own is likely another's, and tells no rows apart.
	guessed := analysis.GuessRoles(model.Name, contents.Columns).Key
	if at := samples.ColumnAt(contents.Columns, guessed); guessed != "" && (at == 0 || naming.IsOwnKey(model.Name, guessed)) {
		return key{at}
	}
	return nil
}

func cells(rows []engine.Row) []scenario.Row {
	all := make([]scenario.Row, len(rows))
	for i, row := range rows {
		all[i] = row.Cells
	}
	return all
}

// nonNil keeps a list a list in JSON.
func nonNil[T any](list []T) []T { return append([]T{}, list...) }
