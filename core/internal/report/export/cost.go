package export

import (
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/internal/warehouse/billing"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/present/chart"
	"github.com/increlab/increlab/core/scenario"
)

// Cost shows the chart of the picked panes. Even a bare one says that it is an estimate.
func (d *Document) Cost() (Piece, *scenario.Error) {
	piece := Piece{Title: d.say(messages.New("piece.cost_title", "name", d.name()))}
	if len(d.comparison.Panes) == 0 {
		return d.failedModel(piece)
	}
	if d.comparison.Costing == nil {
		return Piece{}, &scenario.Error{Code: diag.Unsupported, Message: d.say(whyNoCost(scenario.Pane{Scenario: d.scenario, Error: d.comparison.Error}))}
	}
	plot := chart.Plot{Comparison: d.comparison, Picked: idsOf(d.picked()), Chosen: d.view.Pane, InBytes: d.view.Unit == "bytes", Language: d.language}
	drawn, days := plot.Chart()
	if !d.view.Bare {
		gist, size := plot.Summary()
		piece.Blocks = append(piece.Blocks, figure.Text{Text: d.say(gist) + " " + d.say(messages.New("piece.table_size", "bytes", size))}, d.costTotals(plot))
	}
	piece.Blocks = append(piece.Blocks, figure.Chart{Chart: drawn, Table: d.chartFigures(drawn, days)})
	if !d.markdown {
		piece.Blocks = append(piece.Blocks, d.remark(messages.New("costview.reading")))
	}
	piece.Blocks = append(piece.Blocks, figure.Note{Tone: figure.Warning, Title: d.say(messages.New("costview.estimate")), Items: []string{d.say(messages.New("costview.caveat"))}})
	if cautions := plot.Cautions(); cautions != nil {
		piece.Blocks = append(piece.Blocks, figure.Note{Tone: figure.Warning, Items: cautions})
	}
	for _, pane := range d.picked() {
		if pane.Cost != nil && pane.Refusal != nil {
			piece.Blocks = append(piece.Blocks, d.refusalOf(pane))
		} else if pane.Cost == nil && (!d.view.Bare || len(d.view.Panes) > 0) {
			piece.Blocks = append(piece.Blocks, figure.Text{Text: d.labelled(present.Title(pane), d.say(whyNoCost(pane))), Muted: true})
		}
	}
	if !d.view.Bare {
		for _, words := range drawn.CrossoverWords() {
			piece.Blocks = append(piece.Blocks, figure.Text{Text: d.say(words)})
		}
		piece.Blocks = append(piece.Blocks, d.costBasis(d.comparison.Costing)...)
	}
	return piece, nil
}

func whyNoCost(pane scenario.Pane) messages.Text {
	found, _ := warehouse.Find(pane.Scenario.Adapter) // One that is unknown has no billing rules.
	_, modelled := found.(billing.Biller)
	return chart.WhyNoCost(pane, warehouseTitle(pane.Scenario), modelled)
}

func (d *Document) costTotals(plot chart.Plot) figure.Table {
	costing := *d.comparison.Costing
	table := figure.Table{Title: d.say(messages.New("costview.totals")), Head: report.Lines(chart.TotalsHead(), d.language), Keys: 1}
	for _, pane := range plot.Panes() {
		name := figure.Cell{Text: present.Title(pane)}
		if pane.Own {
			name.Detail = d.say(messages.New("export.own"))
		}
		table.Rows = append(table.Rows, d.figures(name, chart.Totals(*pane.Cost, costing)))
	}
	table.Rows = append(table.Rows, d.figures(figure.Cell{Text: d.say(messages.New("costview.full_refresh"))}, chart.Totals(costing.FullRefresh, costing)))
	return table
}

func (d *Document) chartFigures(drawn chart.Chart, days []float64) figure.Table {
	table := figure.Table{Title: drawn.CostAxis, Head: []string{d.say(messages.New("costview.size"))}, Keys: 1}
	for _, series := range drawn.Series {
		table.Head = append(table.Head, series.Title())
	}
	for i, size := range drawn.Sizes {
		label, values := drawn.Figures(i, days[i])
		name := figure.Cell{Text: d.say(label)}
		if size == drawn.OwnSize {
			name.Detail = d.say(messages.New("costview.yours"))
		}
		table.Rows = append(table.Rows, d.figures(name, values))
	}
	return table
}

func (d *Document) figures(name figure.Cell, values []messages.Text) []figure.Cell {
	row := []figure.Cell{name}
	for _, value := range values {
		row = append(row, figure.Cell{Text: d.say(value)})
	}
	return row
}
