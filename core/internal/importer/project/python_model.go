package project

import (
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
)

var (
	pythonConfigCall = lazy.Regexp(`(?m)^\s*dbt\.config\s*\(`)
	pythonToken      = lazy.Regexp(`(?s)"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#[^\n]*|[()]|[^"'#()]+`)
)

// pythonConfig spells a Python model's dbt.config() calls in Jinja. dbt takes only literals there, which read the same in both.
func pythonConfig(code string) string {
	var calls strings.Builder
	for _, call := range pythonConfigCall().FindAllStringIndex(code, -1) {
		rest, arguments := code[call[1]:], ""
		for depth := 1; depth > 0; {
			token := pythonToken().FindString(rest)
			if token == "" {
				return calls.String()
			}
			rest, depth = rest[len(token):], depth+map[string]int{"(": 1, ")": -1}[token]
			if token[0] != '#' {
				arguments += token
			}
		}
		calls.WriteString("{{ config(" + arguments + " }}")
	}
	return calls.String()
}
