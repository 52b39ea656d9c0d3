package export

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/report/export/figure"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

// written is the SQL piece of a comparison.
func written(t *testing.T, view scenario.View, comparison scenario.Comparison, language messages.Language, format string) string {
	t.Helper()
	d := New(scenario.Link{View: view}, comparison, Site{}, language, format)
	f := d.Figure(testkit.Must(d.SQL())(t))
	switch format {
	case "markdown":
		return f.Markdown()
	case "html":
		return f.HTML()
	}
	picture, _ := f.SVG(figure.DefaultWidth)
	return picture
}

func TestPlaceholdersStayInView(t *testing.T) {
	sql := "select\n  a,\n  b,\n  ‹hash?› as c\nfrom t"
	at := strings.Index(sql, "‹")
	spans := []scenario.Span{{End: len(sql), Kind: scenario.SpanModel}, {Start: at, End: at + len("‹hash?›"), Kind: scenario.SpanPlaceholder}}
	comparison := scenario.Comparison{Panes: []scenario.Pane{{ID: "merge", Steps: []scenario.Step{{Kind: "sql", SQL: sql, Spans: spans}}}}}
	for _, format := range []string{"svg", "html"} {
		text := written(t, scenario.View{}, comparison, messages.English, format)
		if strings.Count(text, `class="p">‹hash?›<`) != 2 || !strings.Contains(text, "lines 1–3") {
			t.Errorf("want the placeholder in the SELECT and in the pane:\n%s", text)
		}
	}
}

func TestAHugePaneIsCutOffAndSaysSo(t *testing.T) {
	steps := []scenario.Step{{Kind: "sql", SQL: strings.Repeat("select 1;\n", 100_000)}, {Kind: "sql", SQL: "drop"}}
	picture := written(t, scenario.View{}, scenario.Comparison{Panes: []scenario.Pane{{ID: "merge", Steps: steps}}}, messages.English, "svg")
	if len(picture) > 100_000 || !strings.Contains(picture, "The rest is not shown") {
		t.Errorf("got %d bytes", len(picture))
	}
}
