package present

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"pgregory.net/rapid"
)

func init() { testkit.Seed(20250623, 100) }

var ownTags = regexp.MustCompile(`</?(div|span|button)( [a-z-]+(="[^"<>]*")?)*>`)

func TestLinesKeepTheTextAndEscapeIt(t *testing.T) {
	pieces := []string{
		"select", " ", "\n", "\n", "'", `"`, "`", "\\", "--", "/*", "*/", "<b>", "&lt;", "売上", "1", "(", ")", ".",
		" into `a`.`b`", " (a, `b`,\nc)", " options(x\n)", " values ",
	}
	rapid.Check(t, func(t *rapid.T) {
		sql := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "sql"), "") + "\n"
		model := scenario.Span{Kind: scenario.SpanModel, Start: rapid.IntRange(-1, 40).Draw(t, "start"), End: 50}
		unknown := scenario.Span{Kind: scenario.SpanPlaceholder, Start: rapid.IntRange(0, 60).Draw(t, "unknown")}
		unknown.End = unknown.Start + 2
		spans := []scenario.Span{model, unknown}
		folds := Dialect(0).Folds(sql, spans)
		for i, f := range folds {
			if from, to := max(f.Start, unknown.Start), min(f.End, unknown.End); from < to && strings.TrimSpace(sql[from:to]) != "" {
				t.Fatalf("%+v hides the placeholder", f)
			}
			folds[i].Open = rapid.Bool().Draw(t, "open")
		}
		var rows []string
		for _, line := range Dialect(0).FoldedLines(sql, spans, folds, "en", rapid.IntRange(1, 9).Draw(t, "limit")) {
			rows = append(rows, line.HTML)
		}
		if got := ownTags.ReplaceAllString(strings.Join(rows, ""), ""); strings.Contains(got, "<") || html.UnescapeString(got) != sql {
			t.Fatalf("%q became %q", sql, got)
		}
	})
}

func TestColoursAndLimit(t *testing.T) {
	lines, omitted := Dialect(0).Lines("MERGE t.end 'a' -- b\nc\nd", nil, 1)
	want := `<div class="line indent-0"><span class="sql-verb">MERGE</span> t.end <span class="sql-string">&#39;a&#39;</span> ` +
		`<span class="sql-comment">-- b</span>&#10;</div>`
	if len(lines) != 1 || omitted != 2 || lines[0].HTML != want {
		t.Errorf("got %+v, %d omitted", lines, omitted)
	}
}

func TestInksFollowTheDialect(t *testing.T) {
	standard := Dialect(syntax.StandardQuotes | syntax.PostgresSyntax)
	for _, c := range []struct {
		dialect Dialect
		sql     string
		last    Ink
	}{
		{0, `"x"`, String},
		{standard, `"x"`, Name},
		{0, `'a\' or`, String},
		{standard, `'a\' or`, Keyword},
		{standard, "'a\nor", Keyword},
		{standard, "1 # 2", Number},
		{0, "1 # 2", Comment},
		{0, "1 #2", Comment},
		{standard | Dialect(syntax.SlashComments), "1 // 2", Comment},
	} {
		if got := c.dialect.Colour(c.sql)[len(c.sql)-1]; got != c.last {
			t.Errorf("%s ends as %q under %b", c.sql, got, c.dialect)
		}
	}
}

func TestAStringRunsOnPastATag(t *testing.T) {
	const template, want = "'a{{ f('b') }}c' or {# d #}", "ssvvvu.sss.vvvss.kk.ccccccc"
	if got := strings.ReplaceAll(string(Dialect(0).ColourTemplate(template)), "\x00", "."); got != want {
		t.Errorf("got %s", got)
	}
}
