// Package figure lays out blocks as Markdown, as HTML or as an SVG picture, and knows nothing of dbt.
// Every text in a block is plain and already in the reader's language: the formats escape it.
package figure

import (
	"cmp"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/chart"
)

// Figure is what one export shows.
type Figure struct {
	// Title names the figure, and Caption says under what circumstances it holds.
	Title, Caption string
	// Bare leaves off the title, the caption and the way back. The title still names the file to a screen reader.
	Bare     bool
	Language messages.Language
	// Theme is "light", "dark", or empty for the reader's own.
	Theme  string
	Blocks []Block
	Back   Back
}

// Back is the way from a figure to the playground. Its URLs hold nothing that is special in Markdown or in a policy.
type Back struct {
	// Playground and Embed are pages, and Fragment is what follows "#" in either.
	Playground, Embed, Fragment string
	// FrameSource is Embed's place in a Content-Security-Policy.
	FrameSource string
	ReadOnly    bool
}

func (b Back) url() string { return b.Playground + "#" + b.Fragment }

// Block is a Heading, Text, Note, Code, Table, Diff, Chart, Card or Columns.
type Block interface{ block() }

// Tone colours a note or a cell. Colour is never the only signal, so a tone comes with words.
type Tone string

// The tones, which are also CSS classes. Changed is for what is new or altered without being right or wrong.
const (
	Plain   Tone = ""
	Good    Tone = "good"
	Bad     Tone = "error"
	Warning Tone = "warning"
	Refusal Tone = "refusal"
	Changed Tone = "changed"
	Quiet   Tone = "quiet"
)

// Heading begins a part of the figure, or of the Card that holds it.
type Heading struct{ Text string }

// Text is a paragraph.
type Text struct {
	Text  string
	Muted bool
	// Number, if not 0, makes it the account of that step.
	Number int
}

// Note stands out from what is around it. It may lack either its title or its items.
type Note struct {
	Tone  Tone
	Title string
	Items []string
}

// Table is rows under headings. A picture that is too narrow for its columns draws them in several parts.
type Table struct {
	// Title is a line above it.
	Title string
	Head  []string
	Rows  [][]Cell
	// Keys counts the first columns that name a row. They are bold, and repeat in every part.
	Keys int
	// Data sets the cells in the face of code, as they hold values and not prose.
	Data bool
}

func (t Table) columns() int {
	count := len(t.Head)
	for _, row := range t.Rows {
		count = max(count, len(row))
	}
	return count
}

// at is an item of a row, which may be short.
func at[T any](row []T, index int) (item T) {
	if index < len(row) {
		return row[index]
	}
	return item
}

// Cell is a table's. A line end in its text starts a new line, except in Markdown.
type Cell struct {
	Text string
	// Word is a short verdict, in bold before the text. Detail is a muted line under it.
	Word, Detail string
	Tone         Tone
	// Struck crosses out a value that is not there.
	Struck bool
}

// Diff is two texts in one column.
type Diff struct {
	// Left and Right name the two sides.
	Left, Right string
	Lines       []DiffLine
}

// Change says which side of a Diff has a line.
type Change byte

// The changes, which are also their signs.
const (
	Same    Change = 0
	Removed Change = '-'
	Added   Change = '+'
)

func (c Change) sign() string { return string(rune(cmp.Or(c, ' '))) }

// DiffLine is a line of a Diff.
type DiffLine struct {
	Line
	Change Change
	// Words are the bytes of Text, from and to, that the line's other form lacks.
	Words [][2]int
	// Remark is set on a line that is not code: a step's heading, or the count of unchanged lines left out.
	Remark bool
}

func (l DiffLine) signed() string { return l.Change.sign() + " " + l.Text }

// Chart is a cost chart with at least one size and one series. Markdown, which cannot draw, has Table in its place.
type Chart struct {
	Chart chart.Chart
	Table Table
}

// Card frames blocks under a title.
type Card struct {
	// ID, if the card is a pane's, is that pane's. Its title is then a name, set in the face of code.
	ID, Title string
	// Detail follows the title, and Marks are short labels after that.
	Detail string
	Marks  []string
	// Own stresses the frame. Closed makes HTML hide the blocks until they are asked for.
	Own, Closed bool
	Blocks      []Block
}

// Columns puts cards side by side where each can have its least width, and else one under another.
type Columns struct {
	Cards []Card
	// Least is in pixels. The default suits SQL.
	Least float64
}

func (Heading) block() {}
func (Text) block()    {}
func (Note) block()    {}
func (Code) block()    {}
func (Table) block()   {}
func (Diff) block()    {}
func (Chart) block()   {}
func (Card) block()    {}
func (Columns) block() {}
