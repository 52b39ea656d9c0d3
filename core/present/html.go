package present

import (
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// maxIndent is the deepest hanging indent that the stylesheet has a class for.
const maxIndent = 16

var lineEnds = strings.NewReplacer("\n", "&#10;")

// drawing turns SQL into HTML, from left to right.
type drawing struct {
	source
	inks     []Ink
	parts    []int32
	language messages.Language
	// at is the next byte to write, and folds are those still to come.
	at    int
	folds []Fold
	out   strings.Builder
}

func (d Dialect) draw(sql string, spans []scenario.Span, folds []Fold) *drawing {
	w := &drawing{source: read(sql, spans), parts: partsOf(sql, spans), folds: slices.Clone(folds)}
	var unread []Fold
	for i, f := range folds {
		switch {
		case f.Open && f.wholeLines():
			w.folds[i].Start = strings.LastIndexByte(sql[:f.Start], '\n') + 1
		case f.Kind == FoldSelect && (f.End == len(sql) || w.marks[f.End]&inModel == 0):
			unread = append(unread, f)
		}
	}
	w.inks = d.colour(sql, unread)
	for _, f := range folds {
		// A prefix's label wraps with its name.
		if !f.Open && f.Kind == FoldPrefix {
			fill(w.inks, f.Start, f.End, Name)
		} else if !f.Open {
			fill(w.inks, f.Start, f.End, Plain)
		}
	}
	return w
}

// Lines highlights at most limit lines of sql, and counts the lines left out.
func (d Dialect) Lines(sql string, spans []scenario.Span, limit int) (lines []Line, omitted int) {
	return d.draw(sql, spans, nil).lines(limit)
}

func (w *drawing) lines(limit int) (lines []Line, omitted int) {
	lines, omitted = w.split(limit)
	for i, line := range lines {
		lines[i].HTML = w.row(line)
	}
	return lines, omitted
}

// FoldedLines gives a div for each line as it is seen, in which a button stands for each fold. What is folded, or
// lies past limit, is there as plain, hidden text, and a label is only an attribute: the divs' text is the SQL.
// A div that holds a fold of several lines has their number in data-lines.
func (d Dialect) FoldedLines(sql string, spans []scenario.Span, folds []Fold, language messages.Language, limit int) (rows []Line) {
	w := d.draw(sql, spans, folds)
	w.language = language
	for start := 0; start < len(sql); {
		line := Line{Start: start, End: w.lineEnd(start)}
		if len(rows) == limit {
			line.End = len(strings.TrimSuffix(sql, "\n"))
			w.folds = []Fold{{Kind: FoldRest, Start: start, End: line.End, Count: strings.Count(sql[start:line.End], "\n") + 1}}
		}
		folded := false
		for _, f := range w.folds {
			if f.Start > line.End {
				break
			}
			if !f.Open {
				line.End, folded = max(line.End, w.lineEnd(f.End)), true
			}
		}
		line.Foldable = !folded && w.foldable(line.Start, line.End)
		line.HTML = w.row(line)
		rows, start = append(rows, line), line.End+1
	}
	return rows
}

func (w *drawing) lineEnd(at int) int {
	if newline := strings.IndexByte(w.sql[at:], '\n'); newline >= 0 {
		return at + newline
	}
	return len(w.sql)
}

func (w *drawing) row(line Line) string {
	text := w.sql[line.Start:line.End]
	indent := indentOf(text)
	w.at, w.out = line.Start, strings.Builder{}
	w.out.Grow(256 + len(text) + len(text)/2)
	w.out.WriteString(`<div class="line indent-` + strconv.Itoa(min(indent, maxIndent)/2*2))
	if line.Foldable {
		w.out.WriteString(" foldable")
	}
	if breaks := strings.Count(text, "\n"); breaks > 0 {
		w.out.WriteString(`" data-lines="` + strconv.Itoa(breaks+1))
	}
	w.out.WriteString(`">`)
	if w.writeFold(); indent > 0 && w.at == line.Start {
		w.out.WriteString(`<span class="lead">` + text[:indent] + "</span>")
		w.at += indent
	}
	for w.at < line.End {
		from, to := w.nextName(w.at, line.End)
		if w.writeMarked(from); w.at < to {
			w.out.WriteString(`<span class="unbroken">`)
			w.writeMarked(to)
			w.out.WriteString("</span>")
		}
	}
	w.out.WriteString("&#10;</div>")
	return w.out.String()
}

// nextName finds the next quoted name, with the punctuation that must not wrap away from it. Without one, both are end.
func (w *drawing) nextName(at, end int) (from, to int) {
	offset := slices.Index(w.inks[at:end], Name)
	if offset < 0 {
		return end, end
	}
	from = at + offset
	to = runEnd(w.inks, from, end)
	return at + len(strings.TrimRight(w.sql[at:from], "([")), end - len(strings.TrimLeft(w.sql[to:end], ",;.)]"))
}

// writeFold writes the fold that begins here, if one does.
func (w *drawing) writeFold() bool {
	if len(w.folds) == 0 || w.folds[0].Start > w.at {
		return false
	}
	f := w.folds[0]
	w.folds = w.folds[1:]
	w.out.WriteString(`<button type="button" class="fold fold-` + string(f.Kind) + `" data-fold="` + f.ID() +
		`" aria-expanded="` + strconv.FormatBool(f.Open) + `" aria-label="` + html.EscapeString(f.Label().In(w.language)) + `"`)
	switch {
	case f.Kind == FoldRest:
		w.out.WriteString(" disabled")
	case f.Kind == FoldPrefix && f.Number > 0:
		// They open together, so one tab stop serves them all.
		w.out.WriteString(` tabindex="-1"`)
	case !f.Open && (f.Kind == FoldColumns || f.Kind == FoldOptions):
		w.out.WriteString(w.part(f.Start))
	}
	w.out.WriteString("></button>")
	if !f.Open && w.at < f.End {
		w.out.WriteString(`<span class="folded">`)
		_, _ = lineEnds.WriteString(&w.out, html.EscapeString(w.sql[w.at:f.End])) // A Builder never fails.
		w.out.WriteString("</span>")
		w.at = f.End
	}
	return true
}

func (w *drawing) writeMarked(end int) {
	for w.at < end {
		if w.writeFold() {
			continue
		}
		next := end
		if len(w.folds) > 0 {
			next = min(end, w.folds[0].Start)
		}
		next = runEnd(w.marks, w.at, runEnd(w.parts, w.at, next))
		attributes := w.marks[w.at].class() + w.part(w.at)
		if attributes != "" {
			w.out.WriteString("<span" + attributes + ">")
		}
		w.writeTokens(next)
		if attributes != "" {
			w.out.WriteString("</span>")
		}
	}
}

func (w *drawing) writeTokens(end int) {
	for w.at < end {
		next := runEnd(w.inks, w.at, end)
		escaped := html.EscapeString(w.sql[w.at:next])
		if name := inkClasses[w.inks[w.at]]; name != "" {
			escaped = `<span class="` + name + `">` + escaped + "</span>"
		}
		w.out.WriteString(escaped)
		w.at = next
	}
}

// part is the attribute that names the span which explains a byte, if one does.
func (w *drawing) part(at int) string {
	if w.parts[at] == noPart {
		return ""
	}
	return ` data-part="` + strconv.Itoa(int(w.parts[at])) + `"`
}

func runEnd[T comparable](values []T, at, end int) int {
	next := at + 1
	for next < end && values[next] == values[at] {
		next++
	}
	return next
}

var inkClasses = [...]string{
	Keyword: "sql-keyword", Verb: "sql-verb", String: "sql-string", Number: "sql-number", Comment: "sql-comment", Name: "sql-name", Function: "sql-function",
}

func (m mark) class() string {
	switch {
	case m&inPlaceholder != 0:
		return ` class="span-placeholder"`
	case m&inFilter != 0:
		return ` class="span-filter"`
	case m&inConfig != 0:
		return ` class="span-config"`
	}
	return ""
}
