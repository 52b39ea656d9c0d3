package breakit

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/probeview"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// grid is the events by the strategies. It is one stop for the Tab key, and the arrow keys move within it.
type grid struct {
	app.Compo
	kit.Env
	Columns []probeview.Column
	Chosen  state.Cell
	// Closed says that the chosen cell has the Tab stop, but its verdict is not on show.
	Closed, OutOfDate bool
}

func (v *grid) Render() app.UI {
	head := append([]app.UI{app.Elem("th").Attr("scope", "col").Text(v.Say(messages.New("breakit.when")))}, kit.Each(v.Columns, v.heading)...)
	label := messages.New("breakit.grid")
	if v.OutOfDate {
		label = messages.New("breakit.grid_out_of_date")
	}
	return app.Elem("div").Class("probe-grid").Body(app.Elem("table").Role("grid").Aria("label", v.Say(label)).OnKeyDown(v.move).Body(
		app.Elem("thead").Body(app.Elem("tr").Body(head...)),
		app.Elem("tbody").Body(kit.Each(scenario.Events(), v.row)...),
	))
}

func (v *grid) heading(c probeview.Column) app.UI {
	mark, variant := app.UI(nil), c.Variant
	if c.ID == "" {
		mark = v.Mark("own", messages.New("pane.yours"))
	} else if c.StandIn {
		variant = v.Say(messages.New("breakit.stand_in"))
	}
	return app.Elem("th").Attr("scope", "col").Class(kit.When(c.ID == "", "own")).Body(
		app.Elem("span").Text(c.Title), mark, app.Elem("small").Text(variant))
}

func (v *grid) row(event scenario.Event) app.UI {
	cells := kit.Each(v.Columns, func(c probeview.Column) app.UI { return v.cell(state.Cell{Event: event, Pane: c.ID}, c.Result(event)) })
	return app.Elem("tr").Body(append([]app.UI{app.Elem("th").Attr("scope", "row").Text(event.Title(v.Language))}, cells...)...)
}

func cellName(cell state.Cell) string {
	return string(cell.Event) + kit.When(cell.Pane != "", " ") + cell.Pane
}

func (v *grid) cell(cell state.Cell, result *scenario.EventResult) app.UI {
	verdict, face := "pending", app.Elem("span").Class("visually-hidden").Text(v.Say(messages.New("breakit.pending")))
	if result != nil {
		verdict, face = result.Verdict, app.Elem("span").Text(result.Label)
	}
	tabIndex := -1
	if cell == v.Chosen {
		tabIndex = 0
	}
	return app.Elem("td").Aria("selected", cell == v.Chosen && !v.Closed).Body(
		kit.Button(kit.When(result != nil && result.HoldsDays != nil && *result.HoldsDays > 0, "partly")).
			DataSet("cell", cellName(cell)).DataSet("verdict", verdict).TabIndex(tabIndex).Body(face).
			OnClick(v.On(func(s *state.State) {
				s.ChooseCell(cell)
				v.Host.AfterDraw(func() { v.Host.ScrollTo("#witness-words") })
			}), cellName(cell)))
}

func (v *grid) move(_ app.Context, event app.Event) {
	step, moves := map[string][2]int{
		"ArrowUp": {-1, 0}, "ArrowDown": {1, 0}, "ArrowLeft": {0, -1}, "ArrowRight": {0, 1}, "Home": {0, -len(v.Columns)}, "End": {0, len(v.Columns)},
	}[event.Get("key").String()]
	if !moves {
		return
	}
	event.PreventDefault()
	v.Host.Send(func(s *state.State) {
		events, from := scenario.Events(), s.ChosenCell()
		down := slices.Index(events, from.Event) + step[0]
		across := max(0, slices.IndexFunc(v.Columns, func(c probeview.Column) bool { return c.ID == from.Pane })) + step[1]
		to := state.Cell{Event: events[min(max(down, 0), len(events)-1)], Pane: v.Columns[min(max(across, 0), len(v.Columns)-1)].ID}
		s.ChooseCell(to)
		selector := `[data-cell="` + cellName(to) + `"]`
		v.Host.Focus(selector)
		v.Host.ScrollTo(selector)
	})
}
