package edit

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/template/lex"
)

// code is Jinja that is written as it is, where a string would be quoted.
type code string

// SetToVariable makes a config key an expression in the model's config(), and puts the statements that it needs above that call.
func SetToVariable(model, key, expression, statements string) []Edit {
	whole := list{text: model}
	above := func(at int) Edit {
		return whole.replace(at, at, strings.ReplaceAll(statements+"\n\n", "\n", LineEnd(model)))
	}
	calls := configCalls(model)
	// A later call wins.
	for _, call := range slices.Backward(calls) {
		if _, found := call.find(key); found && !call.conditional {
			calls = []list{call}
			break
		}
	}
	for _, call := range calls {
		if call.conditional || call.hidesKeys() {
			continue
		}
		for tag := range lex.Pieces(model) {
			if tag.Start <= call.open && call.open < tag.End {
				return []Edit{above(tag.Start), call.put(key, code(expression))}
			}
		}
	}
	call := newCall(model, key, code(expression))
	call.Text = above(0).Text + call.Text
	return []Edit{call}
}
