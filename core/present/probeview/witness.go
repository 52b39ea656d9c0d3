package probeview

import (
	"strconv"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/core/scenario"
)

// Arrivals is an input of a history. It puts the last two cells of each row, its first run and its last, into words ahead of the others.
func Arrivals(history *scenario.Scenario, columns []scenario.Column, rows [][]string, language messages.Language) rowsview.Table {
	table := rowsview.Table{Columns: append([]scenario.Column{{Name: messages.New("breakit.arrives").In(language)}}, columns...)}
	for _, cells := range rows {
		width := len(cells) - 2
		row := make(scenario.Row, width+1)
		for i, cell := range cells[:width] {
			if cell != "" {
				row[i+1] = &cells[i]
			}
		}
		// An empty cell is no bound.
		first, _ := strconv.Atoi(cells[width])
		last, _ := strconv.Atoi(cells[width+1])
		words := messages.New("breakit.before", "run", Run(history, max(first, 1)))
		if last > 0 && last < len(history.Timeline) {
			words = messages.New("breakit.until", "arrives", words, "number", last)
		}
		row[0] = new(words.In(language))
		table.Rows = append(table.Rows, row)
	}
	return table
}

// Run names a run of a history, from 1, with its clock.
func Run(history *scenario.Scenario, number int) messages.Text {
	now := ""
	if timeline := history.Timeline; number > 0 && number <= len(timeline) {
		now = rowsview.ShortTime(timeline[number-1].Now)
	}
	return messages.New("breakit.run", "number", number, "now", now)
}

// Outcome is the table that goes wrong, and its name. The verdict must have a Result.
// Only the faults are marked: what the run did to each row is for the Rows view.
func Outcome(verdict *scenario.EventResult) (name messages.Text, table rowsview.Table) {
	run := verdict.Result
	table = rowsview.Table{Columns: run.Columns, Rows: run.Rows, Missing: run.Missing}
	for _, mark := range run.Marks {
		table.Marks = append(table.Marks, scenario.RowMark{Fault: mark.Fault})
	}
	return messages.New("breakit.outcome", "run", Run(verdict.Scenario, verdict.Run)), table
}
