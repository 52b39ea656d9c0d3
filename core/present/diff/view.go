package diff

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

const (
	// contextLines stay in view at each end of an unchanged run, which folds if that hides at least minFold.
	contextLines = 3
	minFold      = 4
	// A removed line looks for its new form among the next pairWindow added ones, maxPairings times in all.
	pairWindow  = 12
	maxPairings = 3000
	// closeEnough is the likeness at which it stops looking.
	closeEnough = 0.9
)

// View is two panes, line against line.
type View struct {
	Blocks []Block
	// Removed and Added count lines of SQL and API calls.
	Removed, Added int
	// Differs is false when the two are the same but for indentation, blank lines and temp tables' clocks.
	// Identical is true when not even those differ.
	Differs, Identical bool
	// Compared is how many lines were compared, if a pane had more; otherwise 0.
	Compared int

	left, right side
}

// Block is a run of lines that are drawn together.
type Block struct {
	// HTML is one div element, which the stylesheet lays out in two columns or in one.
	HTML string
	// Folds is the number of lines, if they are unchanged and may be hidden; otherwise 0.
	Folds int

	// hunk has the lines of each side, which are the same or else changed.
	hunk  hunk
	same  bool
	words wordChange
}

type builder struct {
	View
	pairings int
}

// Between compares two panes.
func Between(left, right scenario.Pane, dialect func(scenario.Scenario) present.Dialect, language messages.Language) View {
	leftLines, leftWhole := linesOf(left)
	rightLines, rightWhole := linesOf(right)
	b := builder{View: View{
		left:  side{left.Steps, leftLines, language, "diff-left", "del", map[int][]present.Line{}, dialect(left.Scenario)},
		right: side{right.Steps, rightLines, language, "diff-right", "ins", map[int][]present.Line{}, dialect(right.Scenario)},
	}}
	if !leftWhole || !rightWhole {
		b.Compared = maxLines
	}
	var next match
	for _, h := range hunks(withoutClocks(keysOf(leftLines)), withoutClocks(keysOf(rightLines))) {
		b.unchanged(next, h.left.from-next.left)
		b.changed(h)
		next, b.Differs = match{h.left.to, h.right.to}, true
	}
	b.unchanged(next, len(leftLines)-next.left)
	b.Identical = slices.Equal(leftLines, rightLines)
	return b.View
}

// unchanged draws count lines that both sides have. Only SQL folds, so that every step stays in view.
func (b *builder) unchanged(at match, count int) {
	for count > 0 {
		size := slices.IndexFunc(b.left.lines[at.left:at.left+count], func(l line) bool { return l.kind != sqlLine })
		if size < 0 {
			size = count
		}
		size = max(size, 1)
		if hidden := size - 2*contextLines; hidden >= minFold {
			middle := b.rows(at, contextLines, size-contextLines)
			middle.Folds = hidden
			b.Blocks = append(b.Blocks, b.rows(at, 0, contextLines), middle, b.rows(at, size-contextLines, size))
		} else {
			b.Blocks = append(b.Blocks, b.rows(at, 0, size))
		}
		at, count = match{at.left + size, at.right + size}, count-size
	}
}

// rows draws unchanged lines. One column leaves out the left one, unless it heads a step in other words.
func (b *builder) rows(at match, from, to int) Block {
	var out strings.Builder
	for i := from; i < to; i++ {
		left, right := b.left.lines[at.left+i], b.right.lines[at.right+i]
		leftClass, rightClass := " diff-twin", ""
		if left.kind == stepStart && b.left.html(left) != b.right.html(right) {
			leftClass, rightClass = " diff-reworded", " diff-reworded"
		}
		out.WriteString(b.left.same(at.left+i, leftClass))
		out.WriteString(b.right.same(at.right+i, rightClass))
	}
	return Block{HTML: block(out.String()), hunk: hunk{span{at.left + from, at.left + to}, span{at.right + from, at.right + to}}, same: true}
}

// changed draws a hunk, with each line that was only altered level with its new form.
func (b *builder) changed(h hunk) {
	b.Removed += countDrawn(b.left.lines[h.left.from:h.left.to])
	b.Added += countDrawn(b.right.lines[h.right.from:h.right.to])
	next := match{h.left.from, h.right.from}
	for left := h.left.from; left < h.left.to; left++ {
		if right, words, found := b.likest(left, span{next.right, min(next.right+pairWindow, h.right.to)}); found {
			b.unpaired(hunk{span{next.left, left}, span{next.right, right}})
			b.Blocks = append(b.Blocks, Block{
				HTML: block(b.left.changed(left, words.left) + b.right.changed(right, words.right)),
				hunk: hunk{span{left, left + 1}, span{right, right + 1}}, words: words,
			})
			next = match{left + 1, right + 1}
		}
	}
	b.unpaired(hunk{span{next.left, h.left.to}, span{next.right, h.right.to}})
}

// likest finds the added line that is most like a removed one, if they have at least half their text in common.
func (b *builder) likest(left int, among span) (right int, best wordChange, found bool) {
	before := b.left.lines[left]
	if !before.drawn() || b.pairings >= maxPairings {
		return 0, best, false
	}
	beforeWords := wordsOf(before.text)
	for at := among.from; at < among.to && best.likeness < closeEnough; at++ {
		if b.pairings++; b.right.lines[at].kind == before.kind {
			if change := changedWords(beforeWords, wordsOf(b.right.lines[at].text)); change.likeness > best.likeness {
				right, best = at, change
			}
		}
	}
	return right, best, best.likeness >= 0.5
}

func (b *builder) unpaired(h hunk) {
	var out strings.Builder
	for at := h.left.from; at < h.left.to; at++ {
		out.WriteString(b.left.changed(at, nil))
	}
	for at := h.right.from; at < h.right.to; at++ {
		out.WriteString(b.right.changed(at, nil))
	}
	if out.Len() > 0 {
		b.Blocks = append(b.Blocks, Block{HTML: block(out.String()), hunk: h})
	}
}

func block(lines string) string { return `<div class="diff-block">` + lines + "</div>" }

func countDrawn(lines []line) (count int) {
	for _, l := range lines {
		if l.drawn() {
			count++
		}
	}
	return count
}
