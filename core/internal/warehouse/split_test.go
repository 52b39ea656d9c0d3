package warehouse

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/testkit"
)

func init() { testkit.Seed(20250623, 100) }

var connector, sqlparse = splitterOf("snowflake"), splitterOf("redshift")

func splitterOf(name string) sqltext.Splitter {
	for _, found := range All() {
		if found.Traits().Name == name {
			return found.Traits().Splitter
		}
	}
	return nil
}

func texts(pieces []sqltext.Piece) string {
	var all []string
	for _, piece := range pieces {
		all = append(all, piece.SQL)
	}
	return strings.Join(all, "¦")
}

func TestSplit(t *testing.T) {
	// A bar stands where a cut is wanted. One answer alone holds for both splitters.
	for _, want := range [][]string{
		{"a;¦b"},
		{"a ';' \";\" $$;$$ /* ; */ -- ;\n;¦b;"},
		{"a 'x'';' 'y\\';';¦b"},
		{"a; -- of a¦/* of b */ b"},
		{"a;¦;¦b"},
		{"a 'never closed; b"},
		{"begin;¦a;¦commit;"},
		{"a 'x\\\\';¦b 'y';", "a 'x\\\\';\nb 'y';"},
		{"a 'x\\';\nb", "a 'x\\';¦b"},
		{"a $t$;¦$t$;¦b $1;¦c$t$;¦d", "a $t$;\n$t$;¦b $1;¦c$t$;¦d"},
		{"a (b;¦c);¦d", "a (b;\nc);¦d"},
		{"a (case when b then c end;¦d)"},
		{"begin a;¦b;¦end;¦c", "begin a;\nb;\nend;¦c"},
		{"a t.begin, b;¦c"},
		{"create a declare b;¦begin c case d end;¦e;¦end;¦f", "create a declare b;\nbegin c case d end;\ne;\nend;\nf"},
		{"a # b;¦c", "a # b;\nc"},
		{"a // b;\nc", "a // b;¦c"},
		{"a;¦// b", "a;¦// b"},
		{"get @s file://x/*;¦b", "get @s file://x/*;\nb"},
		{"a¦!b¦c", "a\n!b\nc"},
		{"a\n !b '\n!c' /*\n!d */"},
	} {
		script := strings.ReplaceAll(want[0], "¦", "\n")
		for i, splitter := range []sqltext.Splitter{connector, sqlparse} {
			if got := texts(splitter.Split(script, nil)); got != want[min(i, len(want)-1)] {
				t.Errorf("splitter %v cuts %q into %q", splitter, script, got)
			}
		}
	}
}

func TestSplitDropsWhatHoldsOnlyComments(t *testing.T) {
	if got := texts(connector.Split("a;\n-- b;\n/* c */\n", nil)); got != "a;" {
		t.Errorf("got %q", got)
	}
}

func TestConnectorsOddities(t *testing.T) {
	for script, want := range map[string]string{
		"a\n!b; \nc":       "a¦!b¦c",
		"a;>b":             "a;>¦b",
		"a;\n/* b\nc */":   "a;¦/* b\nc */",
		"a;\n'b'":          "a;",
		"a(file://b/*;*/c": "a(file://b/*;*/c",
	} {
		if got := texts(connector.Split(script, nil)); got != want {
			t.Errorf("%q is cut into %q", script, got)
		}
	}
}

func TestSplitLosesNoCodeAndKeepsSpansInPlace(t *testing.T) {
	fragment := rapid.SampledFrom([]string{"x", ";", " ", "\n", "'", `"`, `\`, "$$", "$", "(", ")", "begin", "end", "列"})
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.Map(rapid.SliceOf(fragment), func(parts []string) string { return strings.Join(parts, "") })
		marked := text.Draw(t, "marked")
		sql, spans := sqltext.Finish(text.Draw(t, "before") + sqltext.FromConfig("key", marked) + text.Draw(t, "after") + " x")
		whole, spanned := "", ""
		for _, piece := range rapid.SampledFrom([]sqltext.Splitter{connector, sqlparse}).Draw(t, "splitter").Split(sql, spans) {
			whole += piece.SQL
			for _, span := range piece.Spans {
				spanned += piece.SQL[span.Start:span.End]
			}
		}
		solid := func(s string) []rune { return slices.DeleteFunc([]rune(s), func(r rune) bool { return r <= ' ' }) }
		if !slices.Equal(solid(whole), solid(sql)) || !slices.Equal(solid(spanned), solid(marked)) {
			t.Fatalf("%q became %q, with %q marked", sql, whole, spanned)
		}
	})
}
