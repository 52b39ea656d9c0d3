package export

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/core/scenario"
)

// statementRows shows one statement of one pane's run, and the tables after it.
func (d *Document) statementRows(engine Rows) (Piece, *scenario.Error) {
	id := cmp.Or(d.view.Pane, d.picked()[0].ID)
	pane := present.ChosenPane(d.comparison.Panes, id)
	if pane == nil {
		return Piece{}, d.noPane(id, idsOf(d.comparison.Panes))
	}
	tried, failure := d.try(engine, []scenario.Pane{*pane}, true)
	if failure != nil {
		return Piece{}, failure
	}
	simulation := tried[pane.ID]
	number, failure := d.runNumber(simulation)
	if failure != nil {
		return Piece{}, failure
	}
	if len(simulation.Runs) > 0 {
		switch run := simulation.Runs[number-1]; {
		case len(run.Trace) == 0 && run.Error != nil:
			return Piece{}, run.Error
		case d.view.Step > len(run.Trace):
			return Piece{}, d.misuse(messages.New("piece.no_step", "run", number, "number", d.view.Step, "pane", pane.ID, "count", len(run.Trace)))
		}
	}
	piece := d.rowsPiece()
	piece.Blocks = []figure.Block{d.rowsCard(*pane, simulation, func() []figure.Block { return d.afterStatement(*pane, simulation.Runs, number) })}
	return piece, nil
}

func (d *Document) afterStatement(pane scenario.Pane, runs []scenario.RunResult, number int) []figure.Block {
	run := runs[number-1]
	snapshot := run.Trace[d.view.Step-1]
	step, statement := snapshot.Step, present.Traced(snapshot)
	place := []string{d.say(rowsview.Clock(run, number)), d.say(messages.New("rowsview.statement", "number", d.view.Step, "count", len(run.Trace)))}
	if step.Batch != "" {
		place = append(place, d.say(messages.New("page.batch", "id", step.Batch)))
	}
	account := step.Account
	if len(present.Statements(step)) > 1 {
		account = cmp.Or(d.say(present.Caption(statement.Action)), account)
	}
	step.SQL, step.Spans = statement.SQL, statement.Spans
	blocks := []figure.Block{figure.Text{Text: strings.Join(place, " · "), Muted: true}, figure.Text{Text: account}, d.listingOf(pane).code(step, nil)}
	if snapshot.Error != nil {
		blocks = append(blocks, d.errorNote(rowsview.ErrorTitle(*snapshot.Error), snapshot.Error))
	}
	blocks = append(blocks, d.stateAfter(snapshot)...)
	if !d.view.Bare {
		blocks = append(blocks, d.verdictNote(rowsview.OfRun(runs, number)))
	}
	return blocks
}

// stateAfter is the script's variables and the tables, temp tables first.
func (d *Document) stateAfter(snapshot scenario.Snapshot) (blocks []figure.Block) {
	variables := figure.Note{Tone: figure.Changed, Title: d.say(messages.New("rowsview.variables"))}
	for _, member := range snapshot.Variables {
		variables.Items = append(variables.Items, fmt.Sprint(member.Key, " = ", cmp.Or(member.Value, "NULL")))
	}
	if len(variables.Items) > 0 {
		blocks = append(blocks, variables)
	}
	var kept []figure.Block
	for _, table := range snapshot.Tables {
		if drawn := d.rowsTable(rowsview.TableTitle(table), rowsview.AfterStatement(table)); table.Temporary {
			blocks = append(blocks, drawn...)
		} else {
			kept = append(kept, drawn...)
		}
	}
	if len(kept) == 0 {
		kept = append(kept, d.remark(messages.New("rowsview.no_table")))
	}
	return append(blocks, kept...)
}
