package export

import (
	"strings"

	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/messages"
)

// Support is the table of which warehouse has what. It is the same for every model.
func (d *Document) Support() Piece {
	support := panes.Support(d.language)
	table := figure.Table{Head: append([]string{d.say(messages.New("page.warehouse"))}, support.Strategies...), Keys: 1}
	for _, warehouse := range support.Warehouses {
		row := []figure.Cell{{Text: warehouse.Warehouse}}
		for _, cell := range warehouse.Cells {
			drawn := figure.Cell{Text: cell.Effect, Detail: strings.Join(cell.Notes, "\n"), Tone: figure.Quiet}
			if cell.Supported {
				drawn.Tone = figure.Good
			}
			if cell.Default {
				drawn.Word = d.say(messages.New("across.default"))
			}
			row = append(row, drawn)
		}
		table.Rows = append(table.Rows, row)
	}
	return Piece{Title: d.say(messages.New("piece.support_title")), Timeless: true, Blocks: []figure.Block{table, d.remark(messages.New("across.table_hint"))}}
}
