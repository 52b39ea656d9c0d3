package export

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/core/scenario"
)

// Across shows one strategy on every warehouse, or on those whose panes the view names, such as "on_snowflake".
// tour gives each warehouse's runs, and is nil unless they are to be shown.
func (d *Document) Across(tour func() scenario.Trial) (Piece, *scenario.Error) {
	across := report.Across(new(analysis.Cache), d.scenario, panes.Wanted{Name: d.view.Strategy, Exactly: true}, d.language)
	if across.Error != nil && d.comparison.Error != nil {
		return d.failedModel(Piece{Title: d.say(messages.New("export.title", "name", d.name()))})
	}
	if across.Error != nil {
		return Piece{}, across.Error
	}
	shown := present.WarehousesInOrder(across.Panes)
	for i := range shown {
		shown[i].ID = present.AcrossPaneID(shown[i].Adapter)
	}
	leftOut := func(w scenario.WarehousePane) bool { return !slices.Contains(d.view.Panes, w.ID) }
	if picked := slices.DeleteFunc(slices.Clone(shown), leftOut); len(picked) > 0 {
		shown = picked
	}
	var plans []scenario.Pane
	var cards []figure.Card
	var tried scenario.Trial
	if tour != nil {
		tried = tour()
	}
	for _, w := range shown {
		card := d.warehouseCard(w, across.Strategy)
		card.Blocks = append(d.verdictOn(w.Adapter, tried), card.Blocks...)
		plans, cards = append(plans, w.Pane), append(cards, card)
	}
	if failure := d.checkAction(plans); failure != nil {
		return Piece{}, failure
	}
	piece := Piece{Title: d.say(messages.New("piece.across_title", "name", d.name(), "strategy", across.Strategy))}
	if gist, rest := present.AcrossSummary(across, d.view.Strategy); !d.view.Bare {
		piece.Blocks = append(piece.Blocks, figure.Text{Text: strings.TrimSpace(d.say(gist) + " " + d.say(rest))})
	}
	if tried.Error != nil {
		piece.Blocks = append(piece.Blocks, d.errorNote(messages.New("rowsview.problem"), tried.Error))
	} else if len(tried.Panes) > 0 && !d.view.Bare {
		piece.Blocks = append(piece.Blocks, figure.Text{Text: d.say(rowsview.WarehouseTally(tried.Panes))})
	}
	piece.Blocks = append(piece.Blocks, figure.Columns{Cards: cards})
	if len(shown) > 1 || !shown[0].Current {
		piece.Blocks = append(piece.Blocks, d.remark(messages.New("across.untranslated")))
	}
	return piece, nil
}

func (d *Document) warehouseCard(w scenario.WarehousePane, strategy string) figure.Card {
	// The card's title is its warehouse, so it has no mark for being away from home.
	home := d.scenario
	d.scenario.Adapter, w.Own = w.Scenario.Adapter, false
	card := d.paneCard(w.Pane)
	d.scenario = home
	card.Title, card.Detail, card.Own = w.Warehouse, present.Titled(strategy, w.Variant), w.Current
	if len(w.Steps) == 0 && w.Refusal != nil {
		card.Detail = d.say(messages.New("across.none"))
	}
	if w.Current {
		card.Marks = slices.Insert(card.Marks, 0, d.say(messages.New("across.current")))
	}
	if w.Effect != "" {
		card.Blocks = slices.Insert(card.Blocks, 0, figure.Block(figure.Text{Text: w.Effect}))
	}
	return card
}

// verdictOn is what the sample rows showed on a warehouse, if they were run there.
func (d *Document) verdictOn(adapter string, tried scenario.Trial) []figure.Block {
	at := slices.IndexFunc(tried.Panes, func(pane scenario.PaneTrial) bool { return pane.ID == adapter })
	if at < 0 {
		return nil
	}
	simulation := tried.Panes[at].Simulation
	judged := rowsview.OfSimulation(simulation)
	main, aside := judged.Words(d.language)
	items := slices.DeleteFunc([]string{aside, rowsview.Why(simulation)}, func(item string) bool { return item == "" })
	return []figure.Block{figure.Note{Tone: verdictTones[judged.Kind], Title: d.say(messages.New("export.verdict", "summary", main)), Items: items}}
}
