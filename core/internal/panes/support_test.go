package panes

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/messages"
)

var update = flag.Bool("update", false, "rewrite the table in docs/warehouses.md")

func supportMarkdown() string {
	table := Support(messages.English)
	lines := []string{"| | `" + strings.Join(table.Strategies, "` | `") + "` |", strings.Repeat("|---", len(table.Strategies)+1) + "|"}
	for _, row := range table.Warehouses {
		line := "| [" + row.Warehouse + "](adapters.md#" + row.Adapter + ") |"
		for _, cell := range row.Cells {
			head := "✕ " + cell.Effect
			if cell.Supported {
				head = "**" + cell.Effect + "**"
			}
			if cell.Default {
				head += " (default)"
			}
			line += " " + strings.Join(append([]string{head}, cell.Notes...), "<br>") + " |"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func TestTheDocsHaveTheSupportTable(t *testing.T) {
	const docs, begin, end = "../../../docs/", "<!-- support table -->\n", "\n<!-- end of support table -->"
	page, err := os.ReadFile(docs + "warehouses.md")
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(string(page), begin)
	got, after, found := strings.Cut(rest, end)
	switch want := supportMarkdown(); {
	case !found:
		t.Error("the table's markers are gone")
	case *update:
		if err := os.WriteFile(docs+"warehouses.md", []byte(before+begin+want+end+after), 0o600); err != nil {
			t.Fatal(err)
		}
	case got != want:
		t.Errorf("the table is out of date; run this test with -update for\n%s", want)
	}
}

func TestTypesAreRespelled(t *testing.T) {
	for _, c := range [][4]string{
		{"bigquery", "TIMESTAMP", "postgres", "timestamp with time zone"},
		{"bigquery", "DATETIME", "duckdb", "TIMESTAMP"},
		{"bigquery", "TIMESTAMP", "athena", "timestamp"},
		{"bigquery", "NUMERIC(10, 2)", "snowflake", "NUMBER(10,2)"},
		{"bigquery", "JSON", "spark", ""},
		{"bigquery", "ARRAY<INT64>", "postgres", ""},
		{"postgres", "timestamp", "bigquery", "DATETIME"},
		{"postgres", "timestamp(3) with time zone", "bigquery", "TIMESTAMP"},
		{"postgres", "character varying(20)", "snowflake", "VARCHAR(20)"},
		{"postgres", "character varying(20)[]", "snowflake", ""},
		{"snowflake", "NUMBER(38,0)", "bigquery", "INT64"},
		{"snowflake", "VARIANT", "redshift", "super"},
		{"databricks", "timestamp", "snowflake", "TIMESTAMP_LTZ"},
	} {
		from, _ := warehouse.Find(c[0])
		to, _ := warehouse.Find(c[2])
		if got := from.Types().Respell(c[1], to.Types()); got != c[3] {
			t.Errorf("%v: got %q", c, got)
		}
	}
}
