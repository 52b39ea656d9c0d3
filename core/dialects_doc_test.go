package core_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/internal/rows/translate"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/testkit"
)

// listed wraps names, as code, to the docs' width.
func listed(label string, names []string) string {
	lines := []string{"**" + label + ":**"}
	for _, name := range names {
		if len(lines[len(lines)-1])+len(name) > 112 {
			lines = append(lines, "")
		}
		lines[len(lines)-1] = strings.TrimSpace(lines[len(lines)-1] + " `" + name + "`")
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}

func describeDialect(traits *dbt.Traits) string {
	d, text := simulate.DialectOf(traits.Name), "\n## "+traits.Title+"\n"
	if d == nil {
		return text + listed("Functions", translate.Supported(&dialect.Dialect{}))
	}
	if !d.Session.IsZero() {
		text += "\n**Session:** " + d.Session.String() + "\n"
	}
	if len(d.Types) > 0 {
		text += listed("Types", slices.Sorted(maps.Keys(d.Types)))
	}
	return text + listed("Functions", translate.Supported(d))
}

func TestDocsSayWhatEachWarehouseCanRun(t *testing.T) {
	const path, marker = "../docs/dialects.md", "<!-- The rest is generated: go test ./core -run EachWarehouseCanRun -update -->\n"
	page := string(testkit.Must(os.ReadFile(path))(t))
	before, _, _ := strings.Cut(page, marker)
	want := before + marker
	for _, w := range warehouse.All() {
		traits := w.Traits()
		if !strings.Contains(before, " ["+traits.Title+"](") {
			t.Errorf("docs/dialects.md does not say what %s was checked against", traits.Title)
		}
		if traits.Rows != dbt.RowsAsWritten {
			want += describeDialect(traits)
		}
	}
	if *update {
		testkit.Check(t, os.WriteFile(path, []byte(want), 0o600))
	} else if page != want {
		t.Error("docs/dialects.md is out of date: run go test ./core -run EachWarehouseCanRun -update")
	}
}
