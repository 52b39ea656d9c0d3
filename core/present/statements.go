package present

import (
	"strings"

	"github.com/increlab/increlab/core/scenario"
)

// Statement is a run of whole lines of a script, with spans that count from its own start.
type Statement struct {
	// Action is the name of the statement's span. It is empty for SQL that is not dbt's, such as a sql_header.
	Action string
	SQL    string
	Spans  []scenario.Span
	// Start is its first byte in the script.
	Start int
}

// Statements cuts a step's SQL between its statements, dropping only the blank lines there.
// A line comment goes with the statement under it.
func Statements(step scenario.Step) []Statement {
	var parts []Statement
	sql, from := step.SQL, 0
	cut := func(to int, action string) {
		if part := excerpt(step, from, to); part.SQL != "" {
			part.Action = action
			parts = append(parts, part)
		}
		from = to
	}
	for _, span := range step.Spans {
		if span.Kind != scenario.SpanStatement || span.Start < from || span.End <= span.Start || span.End > len(sql) {
			continue
		}
		if start := strings.LastIndexByte(sql[:span.Start], '\n') + 1; !onlyComments(sql[from:start]) {
			cut(start, "")
		}
		cut(lineEnd(sql, span.End-1), span.Name)
	}
	cut(len(sql), "")
	return parts
}

// lineEnd is the start of the line after the one that holds a byte.
func lineEnd(sql string, at int) int {
	if newline := strings.IndexByte(sql[at:], '\n'); newline >= 0 {
		return at + newline + 1
	}
	return len(sql)
}

func onlyComments(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "--") {
			return false
		}
	}
	return true
}

// excerpt is a range of a step's SQL, less the blank lines around it.
func excerpt(step scenario.Step, from, to int) Statement {
	text := strings.TrimRight(step.SQL[from:to], " \t\r\n")
	to = from + len(text)
	blank := len(text) - len(strings.TrimLeft(text, " \t\r\n"))
	from += strings.LastIndexByte(text[:blank], '\n') + 1
	part := Statement{SQL: step.SQL[from:to], Start: from}
	for _, span := range step.Spans {
		span.Start, span.End = max(span.Start, from)-from, min(span.End, to)-from
		if span.Start < span.End {
			part.Spans = append(part.Spans, span)
		}
	}
	return part
}

// Traced is the statement that a snapshot was taken after. Without a place in its job, it is the whole job.
func Traced(snapshot scenario.Snapshot) Statement {
	step, from, to := snapshot.Step, snapshot.Start, snapshot.End
	if from < 0 || to <= from || to > len(step.SQL) {
		from, to = 0, len(step.SQL)
	}
	part := excerpt(step, from, to)
	for _, span := range part.Spans {
		if span.Kind == scenario.SpanStatement {
			part.Action = span.Name
			break
		}
	}
	return part
}
