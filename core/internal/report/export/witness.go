package export

import (
	"strings"

	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/probeview"
	"github.com/increlab/increlab/core/scenario"
)

// witness is a verdict's sentence and, if the model breaks, the history that does it.
func (d *Document) witness(column probeview.Column, verdict *scenario.EventResult) figure.Card {
	card := figure.Card{Title: verdict.Event.Title(d.language), Detail: column.Name()}
	if column.StandIn {
		card.Marks = []string{d.say(messages.New("breakit.stand_in"))}
	}
	card.Marks = append(card.Marks, d.assumingMark(column.Assumptions)...)
	card.Blocks = []figure.Block{figure.Note{Tone: probeTone(verdict), Title: verdict.Label, Items: []string{verdict.Message}}}
	history := verdict.Scenario
	if verdict.Verdict == scenario.Holds && d.view.Bare {
		card.Blocks = append(card.Blocks, d.remark(messages.New("breakit.no_proof")))
	}
	if history == nil {
		return card
	}
	runs := make([]string, len(history.Timeline))
	for i := range runs {
		runs[i] = d.say(probeview.Run(history, i+1))
	}
	card.Blocks = append(card.Blocks, figure.Text{Text: d.labelled(d.say(messages.New("rowsview.runs")), strings.Join(runs, " → ")), Muted: true})
	for _, input := range history.Inputs {
		if input.CSV != "" {
			grid := samples.ReadGrid(input)
			arrivals := probeview.Arrivals(history, grid.Columns, grid.Rows, d.language)
			card.Blocks = append(card.Blocks, d.rowsTable(messages.New("breakit.input", "name", input.Name()), arrivals)...)
		}
	}
	if run := verdict.Result; run != nil {
		card.Blocks = append(card.Blocks, d.rowsTable(probeview.Outcome(verdict))...)
		if run.Error != nil {
			card.Blocks = append(card.Blocks, d.errorNote(messages.New("rowsview.run_failed", "number", verdict.Run), run.Error))
		}
	}
	return card
}
