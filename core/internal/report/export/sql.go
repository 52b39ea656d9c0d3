package export

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// SQL is the view's panes, or those of their statements that have its action.
func (d *Document) SQL() (Piece, *scenario.Error) {
	piece := Piece{Title: d.say(messages.New("export.title", "name", d.name()))}
	if failure := d.comparison.Error; failure != nil {
		piece.Blocks = append(piece.Blocks, d.errorNote(messages.New("export.model_error"), failure))
		piece.Error = failure
	}
	panes := d.picked()
	if failure := d.checkAction(panes); failure != nil {
		return Piece{}, failure
	}
	if !d.markdown {
		d.selection = d.unbatchedSelection(panes)
	}
	var cards []figure.Card
	costed := false
	for _, p := range panes {
		// Nobody asked for the others by name.
		if d.picksPanes() || p.Own || d.view.Statement == "" || slices.Contains(actionsOf(p), d.view.Statement) {
			cards, costed = append(cards, d.configOnly(p, d.paneCard(p))), costed || p.Cost != nil
		}
	}
	if len(cards) > 0 {
		piece.Blocks = append(piece.Blocks, figure.Columns{Cards: cards})
	}
	if table := d.strategyTable(d.comparison.Choice); !d.view.Bare && len(table.Rows) > 0 {
		piece.Blocks = append(piece.Blocks, table)
	}
	if !d.view.Bare && costed {
		piece.Blocks = append(piece.Blocks, d.costBasis(d.comparison.Costing)...)
	}
	return piece, nil
}

// unbatchedSelection is the first SELECT that microbatch has not filtered, as one that it has belongs to a single batch.
func (d *Document) unbatchedSelection(panes []scenario.Pane) *selection {
	for _, p := range panes {
		for _, part := range slices.Concat(d.batchesOf(p)...) {
			if found := selectionIn(part.Step, dialectOf(p.Scenario)); found != nil && part.Batch == "" {
				return found
			}
		}
	}
	return nil
}

func actionsOf(panes ...scenario.Pane) (actions []string) {
	for _, p := range panes {
		for _, step := range p.Steps {
			actions = append(actions, present.Actions(step)...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(actions)))
}

// checkAction refuses an action that no pane has. Panes that have no statements at all show why instead.
func (d *Document) checkAction(panes []scenario.Pane) *scenario.Error {
	if d.view.Statement == "" {
		return nil
	}
	known := actionsOf(panes...)
	if len(known) == 0 || slices.Contains(known, d.view.Statement) {
		return nil
	}
	problem := messages.New("export.no_action", "action", figure.Shortened(d.view.Statement, longestName), "known", strings.Join(known, ", "))
	return d.misuse(diag.Suggest(problem, d.view.Statement, known))
}

// paneCard is a pane's SQL, under what qualifies it.
func (d *Document) paneCard(p scenario.Pane) figure.Card {
	card := d.cardOf(p)
	if p.Batches > 1 {
		card.Marks = append(card.Marks, d.say(messages.New("page.batches", "count", p.Batches)))
	}
	if d.view.Bare {
		card.Marks = append(card.Marks, d.assumingMark(p.Assumptions)...)
		card.Blocks = slices.Concat(d.stoppers(p), d.placeholdersOf(p), d.stepBlocks(p))
		return card
	}
	card.Marks = append(card.Marks, d.verdictOf(p)...)
	card.Blocks = slices.Concat(d.stoppers(p), d.placeholdersOf(p), d.assumptionsOf(p), d.warningsOf(p), d.costOf(p), d.stepBlocks(p))
	return card
}

// placeholdersOf names a pane's placeholders, even those of statements that are left out, as the others read their results.
func (d *Document) placeholdersOf(p scenario.Pane) []figure.Block {
	texts := present.Placeholders(p.Steps)
	if len(texts) == 0 {
		return nil
	}
	for i, text := range texts {
		texts[i] = figure.Shortened(text, longestName)
	}
	return []figure.Block{figure.Note{Tone: figure.Warning, Title: d.say(messages.New("export.placeholders")), Items: []string{strings.Join(texts, ", ")}}}
}

// part is a step or a statement that is shown.
type part struct {
	present.Part
	// step counts the pane's steps from 1.
	step int
}

// batchesOf groups what is shown of a pane into runs of one batch, or of none.
func (d *Document) batchesOf(p scenario.Pane) (batches [][]part) {
	for i, step := range p.Steps {
		for _, found := range present.WithAction(step, d.view.Statement) {
			if batches == nil || batches[len(batches)-1][0].Batch != step.Batch {
				batches = append(batches, nil)
			}
			batches[len(batches)-1] = append(batches[len(batches)-1], part{found, i + 1})
		}
	}
	return batches
}

// stepBlocks is a pane's steps, or those of their statements that have the view's action.
func (d *Document) stepBlocks(p scenario.Pane) (blocks []figure.Block) {
	batches := d.batchesOf(p)
	if len(batches) == 0 && len(p.Steps) > 0 {
		return []figure.Block{figure.Text{Text: d.say(messages.New("export.pane_lacks", "action", d.view.Statement, "known", strings.Join(actionsOf(p), ", ")))}}
	}
	listing, omitted := d.listingOf(p), p.OmittedBatches()
	var first []part
	for _, batch := range batches {
		id := batch[0].Batch
		if id == "" {
			blocks = append(blocks, listing.parts(batch, nil)...)
			continue
		}
		if first != nil && omitted > 0 {
			blocks, omitted = append(blocks, figure.Text{Muted: true, Text: d.say(messages.New("export.batches_omitted", "count", omitted))}), 0
		}
		blocks = append(append(blocks, figure.Heading{Text: d.say(messages.New("page.batch", "id", id))}), listing.parts(batch, first)...)
		if first == nil {
			first = batch
		}
	}
	return blocks
}

// parts lists a run of parts. Those of a later batch are folded to what differs from the first batch's.
func (l listing) parts(parts, first []part) (blocks []figure.Block) {
	repeats := 0
	for i, p := range parts {
		var earlier *scenario.Step
		if len(first) == len(parts) && !l.whole {
			if earlier = &first[i].Step; present.Repeats(*earlier, p.Step) {
				repeats++
				continue
			}
		}
		if p.Of > 0 {
			blocks = append(blocks, figure.Text{Muted: true, Text: l.say(messages.New("export.statement_of", "number", p.Number, "count", p.Of, "step", p.step))})
		} else if !l.view.Bare || l.view.Statement == "" {
			blocks = append(blocks, figure.Text{Number: p.step, Text: p.Account})
		}
		blocks = append(blocks, l.code(p.Step, earlier))
	}
	if repeats > 0 {
		blocks = append(blocks, figure.Text{Muted: true, Text: l.say(messages.New("export.repeats", "count", repeats))})
	}
	return blocks
}
