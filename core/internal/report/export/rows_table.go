package export

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/rowsview"
)

// usualRows is as many rows as a reader of an article will look through. Wrong rows may go past it.
const usualRows = 50

// rowsTable is a table whose first column says, in words, what happened to each row and what is wrong with it.
func (d *Document) rowsTable(title messages.Text, rows rowsview.Table) []figure.Block {
	most := min(max(usualRows, rows.Faults()), rowsview.MaxRows)
	lines, remark := rows.Lines(most), rows.Remark(most)
	if len(lines) == 0 {
		return []figure.Block{figure.Text{Text: d.say(title)}, d.remark(remark)}
	}
	table := figure.Table{Title: d.say(title), Data: true}
	marked := slices.ContainsFunc(lines, func(l rowsview.Line) bool { return l.Change.Name != "" || !l.Fault.IsZero() })
	if marked {
		table.Head, table.Keys = append(table.Head, d.say(messages.New("rowsview.status"))), 1
	}
	partitioned := needsPartitions(lines, len(rows.Columns))
	if partitioned {
		table.Head = append(table.Head, d.say(messages.New("piece.partition")))
	}
	for _, column := range rows.Columns {
		table.Head = append(table.Head, column.Name)
	}
	for _, l := range lines {
		status, values := d.rowCells(l)
		var cells []figure.Cell
		if marked {
			cells = append(cells, status)
		}
		if partitioned {
			cells = append(cells, figure.Cell{Text: l.Partition, Tone: cmp.Or(status.Tone, figure.Quiet)})
		}
		table.Rows = append(table.Rows, append(cells, values...))
	}
	blocks := []figure.Block{table}
	if !remark.IsZero() {
		blocks = append(blocks, d.remark(remark))
	}
	if len(rows.Missing) > 0 {
		blocks = append(blocks, d.remark(messages.New("piece.missing")))
	}
	return blocks
}

// needsPartitions is false if there are none, or if a column already spells each row's.
func needsPartitions(lines []rowsview.Line, columns int) bool {
	for column := range columns {
		differs := func(l rowsview.Line) bool {
			return l.Partition != "" && (column >= len(l.Cells) || l.Partition != *cmp.Or(l.Cells[column], new("NULL")))
		}
		if !slices.ContainsFunc(lines, differs) {
			return false
		}
	}
	return true
}

func (d *Document) rowCells(l rowsview.Line) (status figure.Cell, values []figure.Cell) {
	status.Word = d.say(l.Fault)
	if l.Change.Name != "" {
		status.Text, status.Tone = d.say(l.Change.Label), figure.Changed
	}
	if l.Deleted {
		status.Tone = figure.Quiet
	}
	if !l.Fault.IsZero() {
		status.Tone = figure.Bad
	}
	for _, value := range l.Cells {
		values = append(values, figure.Cell{Text: *cmp.Or(value, new("NULL")), Tone: status.Tone, Struck: l.Deleted})
	}
	return status, values
}
