package figure

import (
	"strings"

	"github.com/increlab/increlab/core/present"
)

// Code is a listing.
type Code struct {
	// Syntax names the language for a Markdown fence.
	Syntax string
	Lines  []Line
	// Text, if there is any, is what Markdown has in place of Lines: it is never cut short.
	Text     string
	Numbered bool
	// Omitted counts the lines left off the end.
	Omitted int
}

// Line is a line of code.
type Line struct {
	Text string
	// Inks has one ink for each byte of Text, or is nil.
	Inks []present.Ink
	// Folded, if there are any, are the lines that this one is the label of. HTML opens them in place.
	Folded []Line
}

// The inks that go over the code's own. Label is for words that stand for folded code.
const (
	Filter      present.Ink = 'f'
	Placeholder present.Ink = 'p'
	Label       present.Ink = 'l'
	changedWord present.Ink = 'w'
)

// List cuts a text into lines. inks has one ink for each of its bytes, or is nil.
func List(text string, inks []present.Ink) (lines []Line) {
	whole, start := Line{Text: text, Inks: inks}, 0
	for line := range strings.Lines(text) {
		lines = append(lines, whole.slice(start, start+len(strings.TrimRight(line, "\r\n"))))
		start += len(line)
	}
	return lines
}

func (l Line) indent() int { return len(l.Text) - len(strings.TrimLeft(l.Text, " \t")) }

// runs yields the line's pieces of one ink.
func (l Line) runs(yield func(string, present.Ink) bool) {
	for start, end := 0, 0; start < len(l.Text); start = end {
		for end < len(l.Text) && at(l.Inks, end) == at(l.Inks, start) {
			end++
		}
		if !yield(l.Text[start:end], at(l.Inks, start)) {
			return
		}
	}
}

func (l Line) slice(start, end int) Line {
	return Line{Text: l.Text[start:end], Inks: l.Inks[min(start, len(l.Inks)):min(end, len(l.Inks))]}
}

// marked is the line with its changed words in one ink.
func (l DiffLine) marked() Line {
	inks := make([]present.Ink, len(l.Text))
	copy(inks, l.Inks)
	for _, word := range l.Words {
		for i := max(word[0], 0); i < min(word[1], len(inks)); i++ {
			if inks[i] != Placeholder {
				inks[i] = changedWord
			}
		}
	}
	return Line{Text: l.Text, Inks: inks}
}
