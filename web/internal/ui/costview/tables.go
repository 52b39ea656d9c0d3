package costview

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/present/chart"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// costTotals is every strategy at the user's own size. It is also the chart's legend.
func (v *view) costTotals(costing scenario.Costing) app.UI {
	heading := func(look int, title string, box, mark app.UI) app.UI {
		return app.Elem("th").Attr("scope", "row").Body(app.Elem("label").Body(box, app.Raw(chart.Key(look)), app.Elem("span").Text(title), mark))
	}
	row := func(id string, head app.UI, cost scenario.Cost) app.UI {
		return app.Elem("tr").DataSet("cost", id).Body(append([]app.UI{head}, kit.Each(chart.Totals(cost, costing), v.figure)...)...)
	}
	var rows []app.UI
	for _, pane := range present.InOrder(v.costs.Answer.Panes) {
		switch id, picked := pane.ID, slices.Contains(v.Picked, pane.ID); {
		case v.Embedded && !picked:
		case pane.Cost == nil:
			rows = append(rows, app.Elem("tr").Class("none").DataSet("cost", pane.ID).Body(
				app.Elem("th").Attr("scope", "row").Text(present.Title(pane)), app.Elem("td").Attr("colspan", 4).Text(v.Say(state.WhyNoCost(pane)))))
		default:
			own := app.If(pane.Own, v.Mark("own", messages.New("page.mark_own")))
			box := app.If(!v.Embedded, v.CheckBox("plot-"+id, picked, func(s *state.State, _ bool) { s.TogglePane(id) }))
			rows = append(rows, row(id, heading(v.plot().Look(id), present.Title(pane), box, own), *pane.Cost))
		}
	}
	rows = append(rows, row("full_refresh", heading(chart.FullRefreshLook, v.Say(messages.New("costview.full_refresh")), nil, nil), costing.FullRefresh))
	heads := kit.Each(chart.TotalsHead(), v.columnHead)
	return app.Elem("div").ID("cost-totals").Body(costTable(v.Say(messages.New("costview.totals")), heads, rows))
}

// chartFigures is the chart for those who cannot see it, and for those who want its numbers.
func (v *view) chartFigures(c chart.Chart, days []float64) app.UI {
	heads := []app.UI{v.columnHead(messages.New("costview.size"))}
	for _, series := range c.Series {
		heads = append(heads, app.Elem("th").Attr("scope", "col").Text(series.Title()))
	}
	rows := make([]app.UI, len(c.Sizes))
	for i, size := range c.Sizes {
		label, figures := c.Figures(i, days[i])
		own := app.If(size == c.OwnSize, v.Mark("own", messages.New("costview.yours")))
		cells := kit.Each(figures, v.figure)
		rows[i] = app.Elem("tr").Body(append([]app.UI{app.Elem("th").Attr("scope", "row").Body(app.Elem("span").Text(v.Say(label)), own)}, cells...)...)
	}
	return costTable(c.CostAxis, heads, rows)
}

// costTable scrolls sideways where it does not fit, by keyboard too.
func costTable(caption string, heads, rows []app.UI) app.UI {
	return app.Elem("div").Class("cost-table").TabIndex(0).Role("group").Aria("label", caption).Body(
		app.Elem("table").Body(app.Elem("caption").Text(caption), app.Elem("thead").Body(app.Elem("tr").Body(heads...)), app.Elem("tbody").Body(rows...)))
}

func (v *view) figure(text messages.Text) app.UI { return app.Elem("td").Text(v.Say(text)) }

func (v *view) columnHead(text messages.Text) app.UI {
	return app.Elem("th").Attr("scope", "col").Text(v.Say(text))
}
