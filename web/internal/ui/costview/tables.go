package costview

import (
	"math"
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/chart"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/answer"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// costTotals is every strategy at the user's own size. It is also the chart's legend.
func (v *view) costTotals(costing scenario.Costing) app.UI {
	heading := func(look int, title string, box, mark app.UI) app.UI {
		return app.Elem("th").Attr("scope", "row").Body(app.Elem("label").Body(box, app.Raw(chart.Key(look)), app.Elem("span").Text(title), mark))
	}
	row := func(id string, head app.UI, cost scenario.Cost) app.UI {
		return app.Elem("tr").DataSet("cost", id).Body(head, v.figure(cost.Bytes()), v.figure(cost.USDPerRun.USD()), v.figure(cost.USDPerMonth.USD()),
			v.figure(shareOf(cost.Range, costing.FullRefresh.Range)))
	}
	var rows []app.UI
	for _, pane := range state.InOrder(v.costs.Answer.Panes) {
		switch id, picked := pane.ID, slices.Contains(v.Picked, pane.ID); {
		case v.Embedded && !picked:
		case pane.Cost == nil:
			rows = append(rows, app.Elem("tr").Class("none").DataSet("cost", pane.ID).Body(
				app.Elem("th").Attr("scope", "row").Text(answer.Title(pane)), app.Elem("td").Attr("colspan", 4).Text(v.Say(state.WhyNoCost(pane)))))
		default:
			own := app.If(pane.Own, v.Mark("own", messages.New("page.mark_own")))
			box := app.If(!v.Embedded, v.CheckBox("plot-"+id, picked, func(s *state.State, _ bool) { s.TogglePane(id) }))
			rows = append(rows, row(id, heading(v.look(id), answer.Title(pane), box, own), *pane.Cost))
		}
	}
	rows = append(rows, row("full_refresh", heading(fullRefreshLook, v.Say(messages.New("costview.full_refresh")), nil, nil), costing.FullRefresh))
	heads := kit.Each([]messages.Text{
		messages.New("costview.strategy"), messages.New("costview.in_bytes"), messages.New("costview.usd_per_run"),
		messages.New("costview.in_dollars"), messages.New("costview.share"),
	}, v.columnHead)
	return app.Elem("div").ID("cost-totals").Body(costTable(v.Say(messages.New("costview.totals")), heads, rows))
}

// chartFigures is the chart for those who cannot see it, and for those who want its numbers.
func (v *view) chartFigures(c chart.Chart, days []float64) app.UI {
	heads := []app.UI{v.columnHead(messages.New("costview.size"))}
	for _, series := range c.Series {
		heads = append(heads, app.Elem("th").Attr("scope", "col").Text(seriesTitle(series)))
	}
	word := scenario.Range.Bytes
	if c.Unit == chart.Dollars {
		word = scenario.Range.USD
	}
	rows := make([]app.UI, len(c.Sizes))
	for i, size := range c.Sizes {
		label := messages.New("costview.size_and_days", "bytes", exactBytes(size), "days", math.Round(days[i]*100)/100)
		own := app.If(size == c.OwnSize, v.Mark("own", messages.New("costview.yours")))
		cells := kit.Each(c.Series, func(series chart.Series) app.UI { return v.figure(word(series.Values[i])) })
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

// shareOf words a cost as a percentage of another, end by end.
func shareOf(cost, whole scenario.Range) messages.Text {
	if whole.Low <= 0 {
		return messages.Text{}
	}
	percent := func(share float64) messages.Text {
		switch {
		case share > 0 && share < 0.001:
			return messages.New("amount.under", "amount", "0.1%")
		case share < 0.1:
			return messages.New("costview.percent", "number", math.Round(share*1000)/10)
		}
		return messages.New("costview.percent", "number", int64(math.Round(share*100)))
	}
	low, high := cost.Low/whole.Low, cost.High/whole.High
	least, most := percent(min(low, high)), percent(max(low, high))
	if least.String() == most.String() {
		return most
	}
	return messages.New("amount.range", "low", least, "high", most)
}
