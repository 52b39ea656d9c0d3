package dbt

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/scenario"
)

// mapLines traces the compiled SELECT to the model. It skips blank lines, which are the only ones that Tidy drops.
func mapLines(model, compiled string, spans []jinja.Span) scenario.SourceMap {
	lineAt := lineFinder(model)
	var lines scenario.SourceMap
	// started says that the line being printed has its entry.
	started := false
	for _, span := range spans {
		text, line := compiled[span.Start:span.End], lineAt(span.Place.Start)
		copied := span.Literal || isWithCRLF(model, span.Place, text)
		from := [2]int{line, lineAt(span.Place.End - 1)}
		for piece := range strings.Lines(text) {
			if copied {
				from = [2]int{line, line}
				line++
			}
			switch last := len(lines) - 1; {
			case strings.TrimSpace(piece) == "":
			case started:
				lines[last] = [2]int{min(lines[last][0], from[0]), max(lines[last][1], from[1])}
			default:
				lines, started = append(lines, from), true
			}
			started = started && !strings.HasSuffix(piece, "\n")
		}
	}
	return lines
}

// isWithCRLF reports whether text is the model's own but for its line ends, which Jinja changes.
func isWithCRLF(model string, place diag.Place, text string) bool {
	return strings.Contains(text, "\n") && place.End <= len(model) && strings.ReplaceAll(model[place.Start:place.End], "\r\n", "\n") == text
}

// pastCRLF is the offset in a text that is so many bytes on, when each CRLF counts as one.
func pastCRLF(text string, bytes int) (offset int) {
	for range bytes {
		if offset++; strings.HasPrefix(text[offset-1:], "\r\n") {
			offset++
		}
	}
	return offset
}

func lineFinder(text string) func(offset int) int {
	starts, at := []int{0}, 0
	for line := range strings.Lines(text) {
		at += len(line)
		starts = append(starts, at)
	}
	return func(offset int) int {
		line, _ := slices.BinarySearch(starts, offset+1)
		return line
	}
}
