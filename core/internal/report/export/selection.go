package export

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// shortestFold is the fewest bytes that two SELECTs of different lengths are unlikely to share by chance.
const shortestFold = 24

// selection is the compiled SELECT that an export lists once, and that the panes' folds refer to.
type selection struct {
	step    scenario.Step
	span    scenario.Span
	dialect present.Dialect
	// lines are without their indents, and places gives the indexes at which each occurs.
	lines  []string
	places map[string][]int
	// referred says that a fold stands for some of it.
	referred bool
}

// selectionIn is nil for a step that does not hold the model's SELECT.
func selectionIn(step scenario.Step, dialect present.Dialect) *selection {
	at := slices.IndexFunc(step.Spans, func(span scenario.Span) bool { return span.Kind == scenario.SpanModel })
	if at < 0 {
		return nil
	}
	s := &selection{step: step, span: step.Spans[at], dialect: dialect, places: map[string][]int{}}
	for line := range strings.Lines(step.SQL[s.span.Start:s.span.End]) {
		line = strings.TrimSpace(line)
		s.places[line] = append(s.places[line], len(s.lines))
		s.lines = append(s.lines, line)
	}
	return s
}

// code lists the SELECT without the indent that its statement gave it.
func (s *selection) code() figure.Code {
	sql, omitted := listable(s.step.SQL[:s.span.End])
	start := min(s.span.Start, len(sql))
	lines := figure.List(sql[start:], inksOf(sql, s.step.Spans, s.dialect)[start:])
	margin := indentOf(sql[strings.LastIndexByte(sql[:start], '\n')+1 : start])
	for i, line := range lines {
		// The first line's margin lies before the span, and a line inside a string was never indented.
		if i > 0 && line.Text != "" && line.Inks[0] != present.String {
			from := min(margin, indentOf(line.Text))
			lines[i] = figure.Line{Text: line.Text[from:], Inks: line.Inks[from:]}
		}
	}
	return figure.Code{Syntax: "sql", Lines: lines, Numbered: true, Omitted: omitted}
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// stretch is some bytes of a step that repeat count lines of the selection, from its line first.
type stretch struct{ start, end, first, count int }

// within finds what repeats the selection in a fold of a step's own SELECT.
// That may differ, by its warehouse or by the model's own branches, and what differs stays in view.
func (s *selection) within(own *selection, fold present.Fold) (found []stretch) {
	sql := own.step.SQL
	var lines []string
	var bounds []stretch
	at := fold.Start
	for line := range strings.Lines(sql[fold.Start:fold.End]) {
		lines = append(lines, strings.TrimSpace(line))
		bounds = append(bounds, stretch{start: at + indentOf(line), end: at + len(strings.TrimRight(line, "\r\n"))})
		at += len(line)
	}
	offset, level := strings.Count(sql[min(own.span.Start, fold.Start):fold.Start], "\n"), len(own.lines) == len(s.lines)
	for i, next := 0, 0; i < len(lines); {
		if level {
			next = offset + i
		}
		first, count := s.match(lines[i:], next)
		if count == 0 || level && first != next || !level && bounds[i+count-1].end-bounds[i].start < shortestFold {
			i++
			continue
		}
		found = append(found, stretch{bounds[i].start, bounds[i+count-1].end, first, count})
		i, next = i+count, first+count
	}
	return found
}

// match finds the first of lines in the selection, at from or later, and counts how many agree from there.
func (s *selection) match(lines []string, from int) (first, count int) {
	places := s.places[lines[0]]
	at, _ := slices.BinarySearch(places, from)
	if at == len(places) || lines[0] == "" {
		return 0, 0
	}
	first = places[at]
	for count < len(lines) && first+count < len(s.lines) && lines[count] == s.lines[first+count] {
		count++
	}
	return first, count
}

// label stands for a stretch. above says that the SELECT is in the text, and not in a numbered listing.
func (s *selection) label(part stretch, above bool) messages.Text {
	text := messages.New("export.fold_part", "first", part.first+1, "last", part.first+part.count)
	switch part.count {
	case 1:
		text = messages.New("export.fold_line", "first", part.first+1)
	case len(s.lines):
		text = messages.New("export.fold", "count", part.count)
	}
	if above {
		return messages.New("export.fold_above", "text", text)
	}
	return text
}
