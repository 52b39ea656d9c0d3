package export

import (
	"cmp"
	"strings"

	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/core/scenario"
)

// Rows shows each picked pane's table after the view's run, which by default is the last.
func (d *Document) Rows(engine Rows) (Piece, *scenario.Error) {
	if len(d.comparison.Panes) == 0 {
		return d.failedModel(d.rowsPiece())
	}
	if d.view.Step > 0 {
		return d.statementRows(engine)
	}
	picked := d.picked()
	tried, failure := d.try(engine, picked, false)
	if failure != nil {
		return Piece{}, failure
	}
	piece, cards := d.rowsPiece(), make([]figure.Card, len(picked))
	var verdicts []rowsview.Verdict
	for i, pane := range picked {
		simulation := tried[pane.ID]
		number, failure := d.runNumber(simulation)
		if failure != nil {
			return Piece{}, failure
		}
		cards[i] = d.rowsCard(pane, simulation, func() []figure.Block { return d.afterRun(simulation, number) })
		verdicts = append(verdicts, rowsview.OfSimulation(simulation))
	}
	if len(picked) > 1 && !d.view.Bare {
		piece.Blocks = append(piece.Blocks, figure.Text{Text: d.say(rowsview.TallyWords(rowsview.Tally(verdicts)))})
	}
	const leastWidth = 560
	piece.Blocks = append(piece.Blocks, figure.Columns{Cards: cards, Least: leastWidth})
	return piece, nil
}

// Rows runs the scenario's sample rows under some panes, with or without the state after each statement.
type Rows func(panes []string, trace bool) scenario.Trial

func (d *Document) rowsPiece() Piece {
	return Piece{Title: d.say(messages.New("piece.rows_title", "name", d.name())), Timeless: true}
}

// try gives the panes' simulations by their IDs. It fails if one reason keeps them all from running.
func (d *Document) try(engine Rows, panes []scenario.Pane, trace bool) (map[string]scenario.Simulation, *scenario.Error) {
	trial := engine(idsOf(panes), trace)
	if trial.Error != nil {
		return nil, trial.Error
	}
	if shared := rowsview.SharedError(trial.Panes); shared != nil && trial.Panes[0].Error != nil {
		failure := *shared
		if failure.Code == simulate.NeedsRows {
			failure.Message = d.say(messages.New("piece.no_rows", "problem", failure.Message))
		}
		return nil, &failure
	}
	tried := map[string]scenario.Simulation{}
	for _, pane := range trial.Panes {
		tried[pane.ID] = pane.Simulation
	}
	return tried, nil
}

func (d *Document) runNumber(simulation scenario.Simulation) (int, *scenario.Error) {
	count := len(simulation.Runs)
	if count > 0 && d.view.Run > count {
		return 0, d.misuse(messages.New("piece.no_run", "number", d.view.Run, "count", count))
	}
	return cmp.Or(max(d.view.Run, 0), count), nil
}

// rowsCard puts what stands in for a pane, and what it assumes, around a body that is made only if the pane had runs.
func (d *Document) rowsCard(pane scenario.Pane, simulation scenario.Simulation, body func() []figure.Block) figure.Card {
	card := d.configOnly(pane, d.cardOf(pane))
	card.Marks = append(card.Marks, d.assumingMark(pane.Assumptions)...)
	if home := warehouseTitle(d.scenario); d.comparison.Refused(pane) {
		title, instead := rowsview.StandIn(home, warehouseTitle(pane.Scenario) != home)
		card.Blocks = append(card.Blocks, figure.Note{Tone: figure.Refusal, Title: d.say(title), Items: []string{d.say(instead)}})
	}
	switch {
	case simulation.Error != nil:
		card.Blocks = append(card.Blocks, d.errorNote(messages.New("rowsview.problem"), simulation.Error))
	case len(simulation.Runs) == 0:
		card.Blocks = append(card.Blocks, d.remark(messages.New("rowsview.no_rows")))
	default:
		card.Blocks = append(card.Blocks, body()...)
	}
	card.Blocks = append(card.Blocks, d.assumed(simulation.Assumptions)...)
	return card
}

// afterRun is the table that a run left, under its verdict and the reasons for that.
func (d *Document) afterRun(simulation scenario.Simulation, number int) []figure.Block {
	run, judged := simulation.Runs[number-1], rowsview.OfRun(simulation.Runs, number)
	verdict := d.verdictNote(judged)
	if run.Error == nil && run.NoVerdict != nil {
		verdict.Items = append(verdict.Items, run.NoVerdict.Message)
	}
	for _, cause := range run.Causes() {
		if judged.Kind != rowsview.Unknown {
			verdict.Items = append(verdict.Items, cause.Message)
		}
	}
	blocks := []figure.Block{verdict}
	if run.Error != nil {
		blocks = append(blocks, d.errorNote(rowsview.ErrorTitle(*run.Error), run.Error))
	}
	blocks = append(blocks, d.rowsTable(messages.New("piece.against", "run", rowsview.Clock(run, number)), rowsview.AfterRun(run, judged))...)
	if touched := rowsview.TouchedWords(run); !touched.IsZero() && !d.view.Bare {
		blocks = append(blocks, d.remark(touched))
	}
	// One run that matches must not hide another that does not.
	if len(simulation.Runs) > 1 && (!d.view.Bare || judged.Kind == rowsview.Matches && !rowsview.OfSimulation(simulation).AlwaysMatched()) {
		blocks = append(blocks, d.everyRun(simulation.Runs))
	}
	return blocks
}

var verdictTones = map[rowsview.Kind]figure.Tone{
	rowsview.Matches: figure.Good, rowsview.Differs: figure.Bad, rowsview.Failed: figure.Bad, rowsview.Unknown: figure.Warning,
}

func (d *Document) verdictNote(judged rowsview.Verdict) figure.Note {
	main, aside := judged.Words(d.language)
	note := figure.Note{Tone: verdictTones[judged.Kind], Title: d.labelled(d.say(messages.New("rowsview.after_run", "number", judged.Run)), main)}
	if judged.Kind == rowsview.Failed {
		note.Title = main // It names the run.
	}
	if aside != "" {
		note.Items = []string{aside}
	}
	return note
}

func (d *Document) everyRun(runs []scenario.RunResult) figure.Text {
	verdicts := make([]string, len(runs))
	for i := range runs {
		words, _ := rowsview.OfRun(runs, i+1).Words(d.language)
		verdicts[i] = d.say(messages.New("piece.run_verdict", "number", i+1, "verdict", words))
	}
	return figure.Text{Text: strings.Join(verdicts, " · "), Muted: true}
}
