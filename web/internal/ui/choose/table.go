package choose

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// capabilities is the comparison table. Where it has no room, each row is a card, whose cells repeat their headings.
func (v *view) capabilities(rows []scenario.Capabilities) app.UI {
	headings := kit.Each(scenario.Capabilities{}.Cells(), func(cell scenario.Cell) app.UI {
		return app.Elem("th").Attr("scope", "col").Text(v.Say(cell.Heading))
	})
	var lines []app.UI
	for _, pane := range v.panes() {
		if at := slices.IndexFunc(rows, func(row scenario.Capabilities) bool { return row.ID == pane.ID }); at >= 0 {
			lines = append(lines, v.capabilityRow(rows[at]))
		}
	}
	corner := app.Elem("th").Attr("scope", "col").Text(v.Say(messages.New("choice.strategy")))
	return app.Elem("div").Class("choice-table").Hidden(len(rows) == 0).Body(
		app.Elem("h2").ID("capabilities-title").Text(v.Say(messages.New("choice.table", "warehouse", form.WarehouseOf(v.Asked).Name))),
		app.Elem("p").Class("choice-hint").Text(v.Say(messages.New("choice.table_hint"))),
		app.Elem("table").ID("capabilities").Aria("labelledby", "capabilities-title").Body(
			app.Elem("thead").Body(app.Elem("tr").Body(append([]app.UI{corner}, headings...)...)),
			app.Elem("tbody").Body(lines...),
		),
	)
}

func (v *view) capabilityRow(row scenario.Capabilities) app.UI {
	cells := kit.Each(row.Cells(), func(cell scenario.Cell) app.UI {
		return app.Elem("td").DataSet("column", cell.Column).Body(
			app.Elem("span").Class("heading").Text(v.Say(cell.Heading)),
			app.Elem("span").Class("merit-"+string(cell.Merit)).Text(v.Say(cell.Text)),
		)
	})
	return app.Elem("tr").DataSet("choice", row.ID).Body(append([]app.UI{app.Elem("th").Attr("scope", "row").Body(v.strategyLabel(row.ID))}, cells...)...)
}
