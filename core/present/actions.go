package present

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/scenario"
)

// Part is a step, or one statement of its script as a step of its own.
type Part struct {
	scenario.Step
	// Number counts from 1, Of the script's statements. Both are 0 for a whole step.
	Number, Of int
	// Start is its first byte in the script.
	Start int
}

// WithAction gives the parts of a step that have an action. Without an action, that is the whole step.
func WithAction(step scenario.Step, action string) (found []Part) {
	if action == "" {
		return []Part{{Step: step}}
	}
	statements := Statements(step)
	for i, statement := range statements {
		if len(statements) > 1 && slices.Contains(statement.actionsIn(step), action) {
			part := Part{step, i + 1, len(statements), statement.Start}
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
		actions = append(actions, statement.actionsIn(step)...)
	}
	return slices.DeleteFunc(actions, func(action string) bool { return action == "" })
}

// actionsIn adds the verb of a statement that is not a hook's, so that the MERGE which overwrites partitions is a "merge" too.
// What a project's own macro wrote has no spans, and may be several statements.
func (s Statement) actionsIn(step scenario.Step) []string {
	actions, texts := []string{s.Action}, strings.Split(s.SQL, ";")
	if strings.HasSuffix(cmp.Or(s.Action, step.Action), "hook") {
		return actions
	}
	if at := slices.IndexFunc(s.Spans, func(span scenario.Span) bool { return span.Kind == scenario.SpanStatement }); at >= 0 {
		texts = []string{s.SQL[s.Spans[at].Start:]}
	}
	for _, text := range texts {
		if verb := firstWord(text); slices.Contains([]string{"merge", "insert", "update", "delete"}, verb) {
			actions = append(actions, verb)
		}
	}
	return actions
}

// firstWord is in lower case, and is not that of a line comment.
func firstWord(sql string) string {
	for line := range strings.Lines(sql) {
		if !onlyComments(line) {
			return strings.ToLower(strings.Fields(line)[0])
		}
	}
	return ""
}

// StepsWithAction cuts steps down to their parts that have an action. Without an action, they stay whole.
func StepsWithAction(steps []scenario.Step, action string) (kept []scenario.Step) {
	if action == "" {
		return steps
	}
	for _, step := range steps {
		for _, part := range WithAction(step, action) {
			kept = append(kept, part.Step)
		}
	}
	return kept
}
