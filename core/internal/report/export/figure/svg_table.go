package figure

import (
	"math"
	"slices"
	"strings"
)

const (
	cellPadding = 6.0
	// A column is at least as wide as its longest word, or for data its longest value, up to these widths.
	widestWord  = 150.0
	widestValue = 190.0
	// snugProse keeps prose that may break anywhere, as Japanese does, from running down a thin column.
	snugProse = 76.0
)

// column is a table's, with the widths between which it reads well.
type column struct {
	index       int
	least, most float64
}

// run is a part of a cell that starts a new line.
type run struct {
	text, class string
	font        font
}

func (t Table) runs(c Cell, index int) []run {
	edge, _ := c.Tone.shades()
	text := run{c.Text, "text", font{size: smallFont.size, mono: t.Data, bold: index < t.Keys}}
	if c.Tone == Quiet {
		text.class = "muted"
	}
	if c.Struck {
		text.class += " struck"
	}
	return []run{{c.Word, edge, smallBold}, text, {c.Detail, "muted", smallFont}}
}

func (t Table) headRuns(index int) []run {
	name, rest, _ := strings.Cut(at(t.Head, index), "\n")
	return []run{{name, "text", smallBold}, {rest, "muted", smallFont}}
}

func (t Table) measure(index int) column {
	c := column{index: index}
	widen := func(runs []run) {
		for _, r := range runs {
			for line := range strings.Lines(Shortened(r.text, longestNote)) {
				line = spaced(Line{Text: strings.TrimRight(line, "\r\n")}).Text
				whole := r.font.width(line)
				least := max(min(r.font.longestWord(line), widestWord), min(whole, snugProse))
				if r.font.mono {
					least = min(whole, widestValue)
				}
				c.least, c.most = max(c.least, least), max(c.most, whole)
			}
		}
	}
	widen(t.headRuns(index))
	for _, row := range t.Rows {
		widen(t.runs(at(row, index), index))
	}
	c.least, c.most = math.Ceil(c.least)+2*cellPadding+1, math.Ceil(c.most)+2*cellPadding+1
	return c
}

func leastWidth(columns []column) (width float64) {
	for _, c := range columns {
		width += c.least
	}
	return width
}

// parts deals the columns that are not keys into the fewest parts that fit a width, each after the keys.
func (t Table) parts(width float64) (parts [][]column) {
	var all []column
	for index := range t.columns() {
		all = append(all, t.measure(index))
	}
	keys, rest := all[:min(t.Keys, len(all))], all[min(t.Keys, len(all)):]
	if leastWidth(keys) > width*0.6 || len(rest) == 0 {
		keys, rest = nil, all
	}
	deal := func(most int) (parts [][]column) {
		for _, c := range rest {
			if last := len(parts) - 1; last < 0 || len(parts[last])-len(keys) == most || leastWidth(parts[last])+c.least > width {
				parts = append(parts, slices.Clone(keys))
			}
			parts[len(parts)-1] = append(parts[len(parts)-1], c)
		}
		return parts
	}
	if parts = deal(len(rest)); len(parts) > 1 {
		if even := deal((len(rest) + len(parts) - 1) / len(parts)); len(even) == len(parts) {
			return even
		}
	}
	return parts
}

// widths shares a width among columns: first to those whose text would wrap, and then to all alike.
func widths(columns []column, width float64) []float64 {
	least, wanted := leastWidth(columns), 0.0
	for _, c := range columns {
		wanted += c.most - c.least
	}
	spare, shares := width-least, make([]float64, len(columns))
	for i, c := range columns {
		switch {
		case spare <= 0:
			// Only the text gives way, and not the padding.
			shares[i] = c.least + spare*(c.least-2*cellPadding)/(least-2*cellPadding*float64(len(columns)))
		case spare < wanted:
			shares[i] = c.least + (c.most-c.least)*spare/wanted
		default:
			shares[i] = c.most + (spare-wanted)/float64(len(columns))
		}
	}
	return shares
}

// isWrong reports whether a row is one that a picture keeps when it is cut, since it is what the table is there to show.
func (t Table) isWrong(row []Cell) bool { return t.Data && at(row, 0).Tone == Bad }

func (t Table) hasWrongRows() bool { return slices.ContainsFunc(t.Rows, t.isWrong) }

func (s *sheet) table(t Table) {
	if t.Title != "" {
		s.whole(func(inner *sheet) { inner.paragraph(t.Title, labelFont, "text") })
		s.y += 4
	}
	for i, columns := range t.parts(s.width) {
		if (i > 0 || !t.hasWrongRows()) && s.full() {
			return
		}
		if i > 0 {
			s.y += gap
		}
		s.tablePart(t, columns)
	}
}

func (s *sheet) tablePart(t Table, columns []column) {
	top, shares := s.y, widths(columns, s.width)
	if len(t.Head) > 0 {
		s.tableRow(shares, func(i int) ([]run, string) { return t.headRuns(columns[i].index), "raised" })
	}
	for _, row := range t.Rows {
		if !t.isWrong(row) && s.full() {
			continue
		}
		s.tableRow(shares, func(i int) ([]run, string) {
			cell := at(row, columns[i].index)
			_, wash := cell.Tone.shades()
			if cell.Tone == Plain || cell.Tone == Quiet {
				wash = ""
			}
			return t.runs(cell, columns[i].index), wash
		})
	}
	s.box(s.left+0.5, top+0.5, s.width-1, max(s.y-top-1, 0), 0, "border-line")
}

// tableRow draws a whole row, even past the sheet's limit. cell gives a column's runs and its background.
func (s *sheet) tableRow(widths []float64, cell func(int) ([]run, string)) {
	const above = 4
	cells, washes := make([]*sheet, len(widths)), make([]string, len(widths))
	x, height := 0.0, smallFont.leading()+2*above
	for i, width := range widths {
		var runs []run
		runs, washes[i] = cell(i)
		cells[i] = s.part(x+cellPadding, width-2*cellPadding)
		cells[i].y, cells[i].limit, cells[i].cut = s.y+above, math.Inf(1), false
		for _, r := range runs {
			cells[i].paragraph(r.text, r.font, r.class)
		}
		x, height = x+width, max(height, cells[i].y+above-s.y)
	}
	s.box(s.left, s.y, s.width, height, 0, "surface")
	for i, c := range cells {
		if washes[i] != "" {
			s.box(c.left-cellPadding, s.y, widths[i], height, 0, washes[i])
		}
		s.out.WriteString(c.out.String())
	}
	s.box(s.left, s.y, s.width, 1, 0, "border")
	s.y += height
}
