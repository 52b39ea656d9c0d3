//go:build cgo

// Package dialecttest holds a dialect to tables of expressions and their values.
package dialecttest

import (
	"strings"
	"testing"
	"time"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/internal/rows/translate"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/testkit"
)

const sampleRows = `with t as (select 1 as id, 'a' as k, 10 as n union all select 2, 'a', null union all select 3, 'b', 5 union all select 4, null, 5) `

// Check runs lines of the form "what follows SELECT → outcome", and skips those that begin with #. They may read the table t(id, k, n).
// An outcome is the first column's type and values, "refused" or "unsupported". The clock is at 2025-06-23 12:00 UTC.
func Check(t *testing.T, d *dialect.Dialect, grammar syntax.Dialect, table string) {
	t.Helper()
	engine := testkit.Open(t, duckdb.Open)
	for line := range strings.Lines(table) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		expression, want, _ := strings.Cut(line, " → ")
		text := "select " + expression
		if strings.Contains(text, " from t") {
			text = sampleRows + text
		}
		got, err := values(engine, d, grammar, text)
		if err != nil {
			got = refusal(err)
		}
		if got != want {
			t.Errorf("%s → %.200s, want %s (%.200v)", expression, got, want, err)
		}
	}
}

func translatedQuery(d *dialect.Dialect, grammar syntax.Dialect, text string) (translate.Query, error) {
	script, err := syntax.Parse(text, grammar)
	if err != nil {
		return translate.Query{}, err
	}
	query, ok := script.Statements[0].(*syntax.Query)
	if !ok {
		return translate.Query{}, duck.Unsupported(text)
	}
	env := translate.Environment{Source: &diag.Source{Text: text}, Dialect: d, Now: time.Date(2025, 6, 23, 12, 0, 0, 0, time.UTC)}
	return env.Query(query)
}

func values(engine *duckdb.Engine, d *dialect.Dialect, grammar syntax.Dialect, text string) (string, error) {
	translated, err := translatedQuery(d, grammar, text)
	if err != nil {
		return "", err
	}
	column := translated.Columns[0].Type
	rows, err := engine.Query("SELECT coalesce(CAST(c0 AS VARCHAR), 'NULL'), typeof(c0) FROM (" + translated.SQL + ")")
	words := []string{column.String()}
	for _, row := range rows {
		if *row[1] != duck.TypeName(column) {
			return "a " + column.String() + " held as " + *row[1], nil
		}
		words = append(words, *row[0])
	}
	return strings.TrimSpace(strings.Join(words, " ")), err
}

func refusal(err error) string {
	raised := func(mark string) bool {
		_, key, ok := strings.Cut(err.Error(), mark)
		return ok && messages.New(key).String() != key
	}
	switch code := diag.CodeOf(err); {
	case code == duck.QueryError, raised(duck.RejectMark):
		return "refused"
	case code == duck.UnsupportedSQL, raised(duck.UnsupportedMark):
		return "unsupported"
	}
	return "an error of ours"
}
