package sheet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/core/worker/cells"
)

// runColumns end every row: the first and the last run that see it.
var runColumns = []string{"_first_run", "_last_run"}

// Grid is a table's cells, as they were typed. A column without a type has it inferred.
type Grid struct {
	Columns []scenario.Column
	Rows    [][]string
}

// Table is an input's grid, and the last word on it.
type Table struct {
	Grid
	worker.Reading
	// AsText shows the CSV in place of the grid.
	AsText bool
	// Top is a row of the page on show.
	Top int

	// shown is the input that the grid stands for, and read the one that Reading is of.
	shown, read scenario.Input
	language    messages.Language
	// typed is the input as SetText left it, and declared its columns before that.
	typed    scenario.Input
	declared []scenario.Column
}

// Shows reports whether the grid is that of the input's rows as they are now.
func (t *Table) Shows(input scenario.Input) bool { return sameRows(t.shown, input) }

// Faulty gives the grid's cell at fault, from 0. The row is -1 for a column, and both are for none.
func (t *Table) Faulty() (row, column int) {
	if t.Row == 0 {
		return -1, t.Column - 1
	}
	count := 0
	for r, cells := range t.Rows {
		if !isBlank(cells) {
			if count++; count == t.Row {
				return r, t.Column - 1
			}
		}
	}
	return -1, -1
}

// MostRowsShown keeps typing quick in a large table.
const MostRowsShown = 50

// pageSize is smaller for a wide table.
func (g *Grid) pageSize() int {
	const mostCells, fewestRows = 600, 3
	return min(MostRowsShown, max(fewestRows, mostCells/g.width()))
}

// Page is the half-open range of the rows that are drawn.
func (t *Table) Page() (from, to int) {
	from = max(0, min(t.Top, len(t.Rows)-1)) / t.pageSize() * t.pageSize()
	return from, min(from+t.pageSize(), len(t.Rows))
}

// Turn goes some pages on, or back.
func (t *Table) Turn(pages int) {
	from, _ := t.Page()
	t.Top = from + pages*t.pageSize()
}

func (g *Grid) width() int { return len(g.Columns) + len(runColumns) }

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

// Set types into a cell.
func (g *Grid) Set(row, column int, text string) {
	if row < len(g.Rows) && column < g.width() {
		g.Rows[row][column] = text
	}
}

// SetColumn changes a column's name or its type.
func (g *Grid) SetColumn(column int, edit func(*scenario.Column)) {
	if column < len(g.Columns) {
		edit(&g.Columns[column])
	}
}

// AddRow adds an empty row at the end, and gives its position.
func (g *Grid) AddRow() int {
	g.Rows = append(g.Rows, make([]string, g.width()))
	return len(g.Rows) - 1
}

// RemoveRow removes a row.
func (g *Grid) RemoveRow(row int) {
	if row < len(g.Rows) {
		g.Rows = slices.Delete(g.Rows, row, row+1)
	}
}

// AddColumn adds an empty column after the others.
func (g *Grid) AddColumn() {
	for r, cells := range g.Rows {
		g.Rows[r] = slices.Insert(cells, len(g.Columns), "")
	}
	g.Columns = append(g.Columns, scenario.Column{Name: g.spareName(len(g.Columns))})
}

func (g *Grid) spareName(column int) string {
	for n := column + 1; ; n++ {
		name := "column_" + strconv.Itoa(n)
		if !slices.ContainsFunc(g.Columns, func(c scenario.Column) bool { return strings.EqualFold(c.Name, name) }) {
			return name
		}
	}
}

// RemoveColumn removes a column, and with the last one, the rows.
func (g *Grid) RemoveColumn(column int) {
	if column >= len(g.Columns) {
		return
	}
	for r, cells := range g.Rows {
		g.Rows[r] = slices.Delete(cells, column, column+1)
	}
	if g.Columns = slices.Delete(g.Columns, column, column+1); len(g.Columns) == 0 {
		g.Rows = nil
	}
}

// write gives the grid as an input has it. A column whose name is being retyped gets a spare one.
func (g *Grid) write() (columns []scenario.Column, csv string) {
	if len(g.Columns) == 0 {
		return nil, ""
	}
	named := Grid{Columns: slices.Clone(g.Columns)}
	header := make([]string, len(g.Columns))
	for c, column := range g.Columns {
		if header[c] = strings.TrimSpace(column.Name); header[c] == "" {
			header[c] = named.spareName(c)
		}
		named.Columns[c].Name = header[c]
	}
	var out strings.Builder
	out.WriteString(cells.Line(append(header, runColumns...)))
	for _, row := range g.Rows {
		if isBlank(row) {
			row = make([]string, len(row))
		}
		out.WriteString(cells.Line(row))
	}
	return named.Columns, out.String()
}
