package export

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// strategyTable has a column for each picked pane, so that it narrows with the export. It has no rows if there are none.
func (d *Document) strategyTable(choice *scenario.Choice) figure.Table {
	table := figure.Table{Title: d.say(messages.New("export.table")), Head: []string{d.say(messages.New("export.strategy"))}, Keys: 1}
	if choice == nil {
		return table
	}
	for _, p := range d.picked() {
		at := slices.IndexFunc(choice.Table, func(c scenario.Capabilities) bool { return c.ID == p.ID })
		if at < 0 {
			continue
		}
		table.Head = append(table.Head, strings.TrimSuffix(p.Title+"\n"+p.Variant, "\n"))
		for i, cell := range choice.Table[at].Cells() {
			if i == len(table.Rows) {
				table.Rows = append(table.Rows, []figure.Cell{{Text: d.say(cell.Heading)}})
			}
			table.Rows[i] = append(table.Rows[i], figure.Cell{Text: d.say(cell.Text)})
		}
	}
	return table
}
