package present

import (
	"slices"
	"strings"
	"unicode"

	"github.com/increlab/increlab/core/scenario"
)

// Part is a step, or one statement of its script as a step of its own.
type Part struct {
	scenario.Step
	// Number counts from 1, Of the script's statements. Both are 0 for a whole step.
	Number, Of int
}

// WithAction gives the parts of a step that have an action. Without an action, that is the whole step.
func WithAction(step scenario.Step, action string) (found []Part) {
	if action == "" {
		return []Part{{Step: step}}
	}
	statements := Statements(step)
	for i, statement := range statements {
		if len(statements) > 1 && slices.Contains(statement.actions(), action) {
			part := Part{step, i + 1, len(statements)}
			part.Action, part.SQL, part.Spans = statement.Action, statement.SQL, statement.Spans
			found = append(found, part)
		}
	}
	if found == nil && slices.Contains(Actions(step), action) {
		return []Part{{Step: step}}
	}
	return found
}

// Actions lists those for which WithAction finds something in a step. One may repeat.
func Actions(step scenario.Step) []string {
	actions := []string{step.Action}
	for _, statement := range Statements(step) {
		actions = append(actions, statement.actions()...)
	}
	return slices.DeleteFunc(actions, func(action string) bool { return action == "" })
}

// actions adds the verb of one of dbt's statements, so that the MERGE which overwrites partitions is a "merge" too.
func (s Statement) actions() []string {
	at := slices.IndexFunc(s.Spans, func(span scenario.Span) bool { return span.Kind == scenario.SpanStatement })
	if at < 0 || strings.HasSuffix(s.Action, "hook") {
		return []string{s.Action}
	}
	text := strings.TrimSpace(s.SQL[s.Spans[at].Start:])
	verb := strings.ToLower(text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))])
	if slices.Contains([]string{"merge", "insert", "update", "delete"}, verb) {
		return []string{s.Action, verb}
	}
	return []string{s.Action}
}
