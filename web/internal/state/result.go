package state

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/scenario"
)

// Result is the generator's last word.
type Result struct {
	// Comparison is the last one that had panes, and Asked the scenario that it was made from.
	Comparison scenario.Comparison
	Asked      scenario.Scenario
	// Error is what is wrong with the document as a whole. Stale says that it left no panes, so Comparison is old.
	Error *scenario.Error
	Stale bool
	// disowned says that the panes are another document's, which only hold the page still until the answer comes.
	disowned bool
}

// disown keeps what is drawn of the panes, out of date, and drops what a form could show or save.
func (r *Result) disown() {
	if len(r.Comparison.Panes) == 0 {
		*r = Result{}
		return
	}
	c := &r.Comparison
	c.Config, c.ConfigOrigins, c.Columns, c.Inputs, c.Missing = nil, nil, nil, nil, nil
	c.ConfigBeaten, c.Inlined = nil, nil
	r.Error, r.Stale, r.disowned = nil, true, true
}

// Accept takes the answer for a scenario, keeping the document's last good panes if it has none.
func (r *Result) Accept(asked scenario.Scenario, answer scenario.Comparison) {
	if r.disowned {
		*r = Result{Asked: asked}
	}
	r.Error, r.Stale = answer.Error, len(answer.Panes) == 0
	if !r.Stale {
		r.Comparison, r.Asked = answer, asked
	}
}

// Problems lists, once each, the errors that have a position in one of the user's files.
func (r *Result) Problems(file string) []scenario.Error {
	var problems []scenario.Error
	add := func(e *scenario.Error) {
		if e != nil && e.File == file && e.Line > 0 && !slices.Contains(problems, *e) {
			problems = append(problems, *e)
		}
	}
	if add(r.Error); r.Stale {
		return problems
	}
	for _, pane := range r.Comparison.Panes {
		add(pane.Error)
	}
	return problems
}

// Script joins steps into one text to copy. An API call, which has no SQL, becomes a comment.
func Script(steps []scenario.Step) string {
	parts := make([]string, len(steps))
	for i, step := range steps {
		if step.SQL == "" {
			parts[i] = "-- API " + strings.Join(strings.Fields(step.Call+" "+step.Target()), " ")
		} else {
			parts[i] = terminated(strings.TrimSpace(step.SQL))
		}
	}
	return strings.Join(parts, "\n\n") + "\n"
}

// terminated ends sql with a semicolon, on a line of its own where a comment might swallow it.
func terminated(sql string) string {
	lastLine := sql[strings.LastIndexByte(sql, '\n')+1:]
	switch {
	case strings.Contains(lastLine, "--"), strings.Contains(lastLine, "#"):
		return sql + "\n;"
	case strings.HasSuffix(sql, ";"):
		return sql
	}
	return sql + ";"
}
