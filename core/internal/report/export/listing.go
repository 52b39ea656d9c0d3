package export

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// longestListing is the most bytes of one text that are coloured. No picture or small file could show more.
const longestListing = 1 << 18

// listable cuts a text to the lines that are worth colouring, and counts the others.
func listable(text string) (kept string, omitted int) {
	if len(text) <= longestListing {
		return text, 0
	}
	end := strings.LastIndexByte(text[:longestListing], '\n') + 1
	return text[:end], strings.Count(strings.TrimSuffix(text[end:], "\n"), "\n") + 1
}

// spanInks go over the code's own colours.
var spanInks = map[scenario.SpanKind]present.Ink{scenario.SpanFilter: figure.Filter, scenario.SpanPlaceholder: figure.Placeholder}

func inksOf(sql string, spans []scenario.Span, dialect present.Dialect) []present.Ink {
	inks := dialect.Colour(sql)
	for _, span := range spans {
		for at := span.Start; spanInks[span.Kind] != present.Plain && at < min(span.End, len(sql)); at++ {
			inks[at] = spanInks[span.Kind]
		}
	}
	return inks
}

// listing lists the steps of one pane.
type listing struct {
	*Document
	dialect present.Dialect
	// unfolded spells out the model's SELECT, routine folds column lists and the like, and whole folds nothing at all.
	unfolded, routine, whole bool
}

// listingOf folds as the page does. Markdown is there to be copied, so it folds what is routine
// only in a report's later panes, whose SELECT is folded too.
func (d *Document) listingOf(p scenario.Pane) listing {
	folded := func(p scenario.Pane) bool { return !slices.Contains(d.view.Unfolded, p.ID) }
	l := listing{Document: d, dialect: dialectOf(p.Scenario), unfolded: !folded(p), routine: true}
	l.whole = l.unfolded && (d.markdown || !slices.ContainsFunc(d.comparison.Panes, folded))
	if d.markdown {
		l.routine = d.selection != nil && !d.view.Bare && d.view.Statement == ""
	}
	return l
}

// fold is some bytes of a step, and the words that stand for them.
type fold struct {
	start, end int
	kind       present.FoldKind
	label      string
}

// folds are those of a step, in order. first is its counterpart in the first batch, if it has one.
func (l listing) folds(step scenario.Step, first *scenario.Step) (folds []fold) {
	own, spelled := selectionIn(step, l.dialect), l.unfolded
	if l.selection == nil && own != nil {
		// Markdown has the SELECT where it first occurs, so that this step can be run.
		l.selection, spelled = own, spelled || l.markdown
	}
	if l.whole {
		return nil
	}
	var found []present.Fold
	if first != nil {
		found = l.dialect.FoldsAfter(*first, step)
	}
	if found == nil {
		found = l.dialect.Folds(step.SQL, step.Spans)
	}
	for _, f := range found {
		switch {
		case f.Kind == present.FoldSelect && (spelled || own == nil), f.Kind == present.FoldPrefix && l.markdown:
		case f.Kind == present.FoldSelect:
			for _, part := range l.selection.within(own, f) {
				folds, l.selection.referred = append(folds, fold{part.start, part.end, f.Kind, l.say(l.selection.label(part, l.markdown))}), true
			}
		case f.Kind == present.FoldRepeat, l.routine:
			folds = append(folds, fold{f.Start, f.End, f.Kind, l.say(f.Label())})
		}
	}
	return folds
}

func (l listing) code(step scenario.Step, first *scenario.Step) figure.Code {
	if step.Kind == "api" {
		return figure.Code{Syntax: "text", Lines: figure.List(l.say(messages.New("page.api_call", "call", step.Call))+"\n"+step.Target(), nil)}
	}
	folds := l.folds(step, first)
	if l.markdown {
		return figure.Code{Syntax: "sql", Text: commented(step.SQL, folds)}
	}
	lines := foldedLines(step.SQL, inksOf(step.SQL, step.Spans, l.dialect), folds)
	kept, size := 0, 0
	for ; kept < len(lines) && size+len(lines[kept].Text) <= longestListing; kept++ {
		size += len(lines[kept].Text) + 1
	}
	return figure.Code{Syntax: "sql", Lines: lines[:kept], Omitted: len(lines) - kept}
}

// commented puts a comment in place of each fold.
func commented(sql string, folds []fold) string {
	var out strings.Builder
	at := 0
	for _, f := range folds {
		out.WriteString(sql[at:f.start] + "/* " + f.label + " */")
		at = f.end
	}
	return out.String() + sql[at:]
}

// foldedLines gives each line as it is seen, with a label in place of each fold, and behind it the lines as they are.
func foldedLines(sql string, inks []present.Ink, folds []fold) (lines []figure.Line) {
	lineEnd := func(at int) int {
		rest, _, _ := strings.Cut(sql[at:], "\n")
		return at + len(rest)
	}
	for start := 0; start < len(sql); {
		var line figure.Line
		at, end := start, lineEnd(start)
		for ; len(folds) > 0 && folds[0].start <= end; folds = folds[1:] {
			f := folds[0]
			label, ink := " "+f.label+" ", figure.Label
			if f.kind == present.FoldPrefix {
				label, ink = "…", present.Name
			}
			line.Text += sql[at:f.start] + label
			line.Inks = slices.Concat(line.Inks, inks[at:f.start], slices.Repeat([]present.Ink{ink}, len(label)))
			if at = f.end; at > end {
				end = lineEnd(at)
			}
		}
		rest := strings.TrimRight(sql[at:end], "\r")
		line.Text, line.Inks = line.Text+rest, append(line.Inks, inks[at:at+len(rest)]...)
		if at > start {
			line.Folded = figure.List(sql[start:end], inks[start:end])
		}
		lines, start = append(lines, line), end+1
	}
	return lines
}
