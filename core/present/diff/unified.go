package diff

import (
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// Row is a line of a View in one column.
type Row struct {
	// Sign is '-' for a line that only the left side has, '+' for the right, and 0 for both.
	Sign byte
	Text string
	// Remark is set on what is not code: a step's heading, or a count of what is left out.
	Remark bool
	// Step counts, from 1, the step that a heading begins.
	Step int
	// Inks has one ink for each byte of a line of SQL. Placeholders and Words are ranges of its bytes, from and to:
	// what is not known, and what the line's other form lacks.
	Inks                []present.Ink
	Placeholders, Words [][2]int
}

// Unified gives the view in one column, as plain text. Unless it is unfolded, a long unchanged run is a count.
func (v View) Unified(unfolded bool) (rows []Row) {
	left, right := painter{side: &v.left}, painter{side: &v.right}
	for _, block := range v.Blocks {
		switch {
		case block.Folds > 0 && !unfolded:
			rows = append(rows, Row{Text: messages.New("diff.unchanged", "count", block.Folds).In(v.left.language), Remark: true})
		case block.same:
			for i := range block.hunk.left.size() {
				before, after := left.row(block.hunk.left.from+i, '-', nil), right.row(block.hunk.right.from+i, '+', nil)
				if before.Remark && (before.Text != after.Text || before.Step != after.Step) {
					rows = append(rows, before)
				} else {
					after.Sign = 0
				}
				rows = append(rows, after)
			}
		default:
			for at := block.hunk.left.from; at < block.hunk.left.to; at++ {
				rows = append(rows, left.row(at, '-', block.words.left))
			}
			for at := block.hunk.right.from; at < block.hunk.right.to; at++ {
				rows = append(rows, right.row(at, '+', block.words.right))
			}
		}
	}
	return rows
}

// painter makes a side's rows, in order. It keeps the lines and inks of the step that it is in.
type painter struct {
	*side
	step int
	cuts []present.Line
	inks []present.Ink
}

func (p *painter) row(at int, sign byte, words []span) Row {
	l := p.lines[at]
	row, step := Row{Sign: sign, Text: strings.TrimRight(l.text, "\r")}, p.steps[l.step]
	switch l.kind {
	case stepStart:
		row.Text, row.Remark, row.Step = p.title(l.step)+": "+step.Account, true, l.step+1
	case batchGap:
		row.Text, row.Remark = messages.New("page.batches_omitted", "count", l.text).In(p.language), true
	case sqlLine:
		if p.cuts == nil || p.step != l.step {
			p.step, p.cuts, p.inks = l.step, present.Split(step.SQL, nil), p.dialect.Colour(step.SQL)
		}
		start := p.cuts[l.number].Start
		row.Inks = p.inks[start:][:len(row.Text)]
		for _, s := range step.Spans {
			if from, to := max(s.Start-start, 0), min(s.End-start, len(row.Text)); s.Kind == scenario.SpanPlaceholder && from < to {
				row.Placeholders = append(row.Placeholders, [2]int{from, to})
			}
		}
	}
	for _, word := range words {
		row.Words = append(row.Words, [2]int{word.from, word.to})
	}
	return row
}

// Summary says how much differs.
func (v View) Summary(language messages.Language) string {
	counts := messages.New("diff.counts", "removed", v.Removed, "added", v.Added).In(language)
	switch {
	case v.Compared > 0:
		return counts + " · " + messages.New("diff.cut", "count", v.Compared).In(language)
	case v.Differs:
		return counts
	case v.Identical:
		return messages.New("diff.identical").In(language)
	}
	return messages.New("diff.alike").In(language)
}
