package export

import (
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

func (d *Document) remark(text messages.Text) figure.Text {
	return figure.Text{Text: d.say(text), Muted: true}
}

func (d *Document) labelled(label, text string) string {
	return d.say(messages.New("piece.labelled", "label", label, "text", text))
}

// refusalOf names the pane, for a piece that has no card for each.
func (d *Document) refusalOf(pane scenario.Pane) figure.Note {
	return figure.Note{Tone: figure.Refusal, Title: d.labelled(pane.Title, d.say(messages.New("page.refusal"))), Items: []string{pane.Refusal.Message}}
}

// assumed is what a verdict or a diff rests on. A bare piece goes without.
func (d *Document) assumed(assumptions []scenario.Assumption) []figure.Block {
	if len(assumptions) == 0 || d.view.Bare {
		return nil
	}
	note := figure.Note{Tone: figure.Warning, Title: d.say(messages.New("piece.assumed"))}
	for _, assumption := range assumptions {
		note.Items = append(note.Items, assumption.Message)
	}
	return []figure.Block{note}
}

// assumingMark is all that a bare piece says of its assumptions.
func (d *Document) assumingMark(assumptions []scenario.Assumption) []string {
	if len(assumptions) == 0 || !d.view.Bare {
		return nil
	}
	return []string{d.say(messages.New("export.assuming"))}
}

// misuse is the error of a view that names what is not there.
func (d *Document) misuse(problem messages.Text) *scenario.Error {
	return &scenario.Error{Code: diag.Usage, Message: d.say(problem)}
}

func (d *Document) noPane(id string, known []string) *scenario.Error {
	return d.misuse(messages.New("piece.no_pane", "pane", figure.Shortened(id, longestName), "known", strings.Join(known, ", ")))
}

func idsOf(panes []scenario.Pane) []string {
	ids := make([]string, len(panes))
	for i, pane := range panes {
		ids[i] = pane.ID
	}
	return ids
}

// failedModel puts the model's error in the place of a piece that needs its panes.
func (d *Document) failedModel(piece Piece) (Piece, *scenario.Error) {
	piece.Blocks, piece.Error = []figure.Block{d.errorNote(messages.New("export.model_error"), d.comparison.Error)}, d.comparison.Error
	return piece, nil
}
