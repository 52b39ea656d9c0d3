package simulate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/emulate"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

func isUnrun(column scenario.Column) bool { return column.Type == string(typed.Unrun) }

// withoutIdleStatements blanks those of a hook that touch no row, and lists them as assumed. Every offset stays.
func (c *connection) withoutIdleStatements(hook string) string {
	words := syntax.Words(hook, c.model.Traits.Dialect)
	var steps dialect.Steps
	if sql := DialectOf(c.model.Traits.Name); sql != nil {
		steps = sql.Steps
	}
	for len(words) > 0 {
		end := slices.IndexFunc(words, func(word syntax.Token) bool { return word.Is(";") })
		if end < 0 {
			end = len(words) - 1
		}
		if statement := words[:end+1]; emulate.IsIdle(statement, steps) {
			from, to := statement[0].Start, statement[end].End
			shown := abridged(strings.Join(strings.Fields(hook[from:to]), " "))
			c.assume(dbt.Assumption{Code: "hook_passed_over", Name: opening(statement), Message: messages.New("rows.hook_passed_over", "statement", shown)})
			hook = hook[:from] + strings.Repeat(" ", to-from) + hook[to:]
		}
		words = words[end+1:]
	}
	return hook
}

// opening names a statement by its first words, which are the same in every run.
func opening(statement []syntax.Token) string {
	const enough = 7
	var words []string
	for _, word := range statement[:min(enough, len(statement))] {
		words = append(words, word.Text)
	}
	return strings.Join(words, " ")
}

// macroCalls lists the placeholders in a model's SELECT, provided that all that is missing is macros.
func macroCalls(model *dbt.Model, sql string) (calls []string) {
	missing := model.Doubts.Missing
	if model.Traits.Rows != dbt.RowsTranslated || len(missing) == 0 || !diag.HasPlaceholder(sql) ||
		slices.ContainsFunc(missing, func(m dbt.Missing) bool { return m.Kind != scenario.MissingMacro }) {
		return nil
	}
	for _, word := range syntax.Words(sql, model.Traits.Dialect) {
		if word.Kind == syntax.PlaceholderToken {
			calls = append(calls, word.Text)
		}
	}
	return calls
}

// asFunctions spells each of those placeholders as a call of a function that cannot be run, in as many bytes.
// The translator then passes it over where it decides nothing.
func asFunctions(model *dbt.Model, sql string, calls []string) string {
	if len(calls) == 0 {
		return sql
	}
	text := []byte(sql)
	for _, word := range syntax.Words(sql, model.Traits.Dialect) {
		if word.Kind == syntax.PlaceholderToken && slices.Contains(calls, word.Text) {
			name, _, _ := strings.Cut(diag.Unbracketed(word.Text), "(")
			call := model.Traits.Quote + notInName().ReplaceAllString(name, "") + " " + model.Traits.Quote + "()"
			copy(text[word.Start:word.End], call+strings.Repeat(" ", len(word.Text)))
		}
	}
	return string(text)
}

var notInName = lazy.Regexp(`[^\w.]`)
