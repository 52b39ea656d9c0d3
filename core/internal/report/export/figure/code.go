package figure

import "github.com/increlab/increlab/core/present"

// Code is a listing.
type Code struct {
	// Syntax names the language for a Markdown fence.
	Syntax string
	Lines  []Line
	// Text, if there is any, is what Markdown has in place of Lines: it is there to be copied, and folds less.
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
)
