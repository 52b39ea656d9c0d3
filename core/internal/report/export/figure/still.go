package figure

import (
	"strings"

	"github.com/increlab/increlab/core/internal/plainjson"
)

// A still lengthens an embed's address, so it is cut short: in lines and rows, never in notes.
const (
	stillLines, stillRows = 60, 30
	stillLineLength       = 300
	stillBytes            = 24_000
	cutMark               = "…"
)

// stillPart is an element of a still. web/glue/early/still.ts draws those of the kinds that it knows.
type stillPart struct {
	Kind  string      `json:"kind"`
	Text  string      `json:"text,omitempty"`
	Tone  Tone        `json:"tone,omitempty"`
	Parts []stillPart `json:"parts,omitempty"`
}

// Still is the blocks as plain text in JSON, for an embed to show while it loads. It has at most this many cards side by side.
// It is nil if there is nothing to show, or too much.
func (f Figure) Still(cards int) []byte {
	parts := stillOf(f.Blocks, cards)
	still, err := plainjson.Marshal(struct {
		Lang  string      `json:"lang"`
		Parts []stillPart `json:"parts"`
	}{string(f.Language), parts})
	if err != nil || len(parts) == 0 || len(still) > stillBytes {
		return nil
	}
	return still
}

func stillOf(blocks []Block, cards int) (parts []stillPart) {
	for _, block := range blocks {
		switch b := block.(type) {
		case Heading:
			parts = append(parts, stillPart{Kind: "title", Text: b.Text})
		case Text:
			parts = append(parts, stillPart{Kind: "text", Text: b.Text})
		case Note:
			parts = append(parts, stillPart{Kind: "note", Text: joined(append([]string{b.Title}, b.Items...)...), Tone: b.Tone})
		case Code:
			parts = append(parts, stillCode(len(b.Lines)+b.Omitted, b.Lines, labelled))
		case Diff:
			parts = append(parts, stillPart{Kind: "text", Text: joined("− "+b.Left, "+ "+b.Right)}, stillCode(len(b.Lines), b.Lines, DiffLine.signed))
		case Table:
			parts = append(parts, stillTable(b)...)
		case Chart:
			parts = append(parts, stillTable(b.Table)...)
		case Card:
			parts = append(parts, stillCard(b, cards))
		case Columns:
			columns := stillPart{Kind: "columns"}
			for _, card := range b.Cards[:min(cards, len(b.Cards))] {
				columns.Parts = append(columns.Parts, stillCard(card, cards))
			}
			parts = append(parts, columns)
		}
	}
	return parts
}

func stillCard(card Card, cards int) stillPart {
	parts := []stillPart{{Kind: "title", Text: card.Title}, {Kind: "text", Text: joined(append([]string{card.Detail}, card.Marks...)...)}}
	return stillPart{Kind: "card", Parts: append(parts, stillOf(card.Blocks, cards)...)}
}

// labelled marks the words that stand for folded code, which would pass for code without their ink.
func labelled(line Line) string {
	var text strings.Builder
	for at := range len(line.Text) {
		if at < len(line.Inks) && line.Inks[at] == Label && (at == 0 || line.Inks[at-1] != Label) {
			text.WriteString("▸")
		}
		text.WriteByte(line.Text[at])
	}
	return text.String()
}

func stillCode[L any](total int, lines []L, spell func(L) string) stillPart {
	var texts []string
	for _, line := range lines[:min(stillLines, len(lines))] {
		texts = append(texts, Shortened(spell(line), stillLineLength))
	}
	if total > len(texts) {
		texts = append(texts, cutMark)
	}
	return stillPart{Kind: "code", Text: strings.Join(texts, "\n")}
}

func stillTable(table Table) (parts []stillPart) {
	rows := []stillPart{{Kind: "row"}}
	for _, name := range table.Head {
		rows[0].Parts = append(rows[0].Parts, stillPart{Kind: "head", Text: name})
	}
	for _, cells := range table.Rows[:min(stillRows, len(table.Rows))] {
		row := stillPart{Kind: "row"}
		for _, cell := range cells {
			drawn := stillPart{Kind: "cell", Text: Shortened(joined(cell.Word, cell.Text, cell.Detail), stillLineLength), Tone: cell.Tone}
			if cell.Struck {
				drawn.Kind = "struck"
			}
			row.Parts = append(row.Parts, drawn)
		}
		rows = append(rows, row)
	}
	if len(table.Rows) > stillRows {
		rows = append(rows, stillPart{Kind: "row", Parts: []stillPart{{Kind: "cell", Text: cutMark}}})
	}
	if table.Title != "" {
		parts = append(parts, stillPart{Kind: "text", Text: table.Title})
	}
	return append(parts, stillPart{Kind: "table", Parts: rows})
}
