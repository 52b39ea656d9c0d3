package simulate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

func isUnrun(column scenario.Column) bool { return column.Type == string(typed.Unrun) }

// touchesNoRow matches the words of a statement about access, indexes, keys that are not enforced, descriptions or functions.
var touchesNoRow = regexp.MustCompile(`^(GRANT|REVOKE|(CREATE|ALTER) SCHEMA|` +
	`(CREATE|DROP) (OR REPLACE |ALL )?(ROW ACCESS POLIC(Y|IES)|(SEARCH|VECTOR) INDEX)|` +
	`CREATE (OR REPLACE )?(FUNCTION|PROCEDURE)|` +
	`ALTER (TABLE|VIEW) (IF EXISTS )?\S+( [.-] \S+)* (ALTER COLUMN (IF EXISTS )?\S+ SET OPTIONS|(ADD|DROP) (PRIMARY KEY|FOREIGN KEY|CONSTRAINT))) `)

// withoutIdleStatements blanks those of a hook that touch no row, and lists them as assumed. Every offset stays.
func (c *connection) withoutIdleStatements(hook string) string {
	words := syntax.Words(hook, c.model.Traits.Dialect)
	for len(words) > 0 {
		end := slices.IndexFunc(words, func(word syntax.Token) bool { return word.Is(";") })
		if end < 0 {
			end = len(words) - 1
		}
		if statement := words[:end+1]; isIdle(statement) {
			from, to := statement[0].Start, statement[end].End
			shown := abridged(strings.Join(strings.Fields(hook[from:to]), " "))
			c.assume(dbt.Assumption{Code: "hook_passed_over", Name: opening(statement), Message: messages.New("rows.hook_passed_over", "statement", shown)})
			hook = hook[:from] + strings.Repeat(" ", to-from) + hook[to:]
		}
		words = words[end+1:]
	}
	return hook
}

func isIdle(statement []syntax.Token) bool {
	var spelled strings.Builder
	for _, word := range statement {
		spelled.WriteString(strings.ToUpper(word.Text) + " ")
	}
	text := spelled.String()
	// One ALTER may go on to change a column, or set a default that bears on rows.
	return touchesNoRow.MatchString(text) && (!statement[0].Is("ALTER") || !changesColumns.MatchString(text))
}

var changesColumns = regexp.MustCompile(`, ((ADD|DROP|RENAME) COLUMN|SET OPTIONS) | SET (DATA TYPE|DEFAULT) | DEFAULT_(PARTITION_EXPIRATION_DAYS|ROUNDING_MODE) `)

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
func asFunctions(sql string, calls []string) string {
	if len(calls) == 0 {
		return sql
	}
	text := []byte(sql)
	for _, word := range syntax.Words(sql, syntax.GoogleSQL) {
		if word.Kind == syntax.PlaceholderToken && slices.Contains(calls, word.Text) {
			name, _, _ := strings.Cut(diag.Unbracketed(word.Text), "(")
			call := "`" + notInName.ReplaceAllString(name, "") + " `()"
			copy(text[word.Start:word.End], call+strings.Repeat(" ", len(word.Text)))
		}
	}
	return string(text)
}

var notInName = regexp.MustCompile(`[^\w.]`)
