//go:build cgo

package dialecttest

import (
	"strconv"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/document"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/testkit"
)

// CheckRows is Check for whole rows, with commas between cells and semicolons between rows. A line's text stands for the @ in query.
func CheckRows(t *testing.T, d *dialect.Dialect, grammar syntax.Dialect, query, table string) {
	t.Helper()
	engine := testkit.Open(t, duckdb.Open)
	for line := range strings.Lines(strings.TrimSpace(table)) {
		text, want, _ := strings.Cut(strings.TrimSpace(line), " → ")
		got, err := wholeRows(engine, d, grammar, strings.Replace(query, "@", text, 1))
		if err != nil {
			got = refusal(err)
		}
		if got != want {
			t.Errorf("%s\n got %s (%.300v)\nwant %s", text, got, err, want)
		}
	}
}

func wholeRows(engine *duckdb.Engine, d *dialect.Dialect, grammar syntax.Dialect, text string) (string, error) {
	query, err := translatedQuery(d, grammar, text)
	if err != nil {
		return "", err
	}
	var cells, lines []string
	for i, c := range query.Columns {
		name := "c" + strconv.Itoa(i)
		cell := "CAST(" + name + " AS VARCHAR)"
		if c.Type.Is(typed.JSON) {
			cell = document.Compact(cell)
		}
		cells = append(cells, "CASE WHEN typeof("+name+") = typeof(NULL::"+duck.TypeName(c.Type)+") THEN coalesce("+cell+", 'NULL') ELSE 'mistyped' END")
	}
	rows, err := engine.Query("SELECT concat_ws(',', " + strings.Join(cells, ", ") + ") FROM (" + query.SQL + ")")
	for _, row := range rows {
		lines = append(lines, *row[0])
	}
	return strings.Join(lines, ";"), err
}
