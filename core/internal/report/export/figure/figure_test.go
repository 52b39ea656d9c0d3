package figure

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core/testkit"
	"pgregory.net/rapid"
)

func init() { testkit.Seed(20250623, 100) }

func TestProse(t *testing.T) {
	for text, want := range map[string]string{
		"order_id at 03:00: 2.5 rows.": "order_id at 03:00: 2.5 rows.",
		"_a_ __b":                      `\_a\_ \_\_b`,
		"1. one\n# two":                `1\. one \# two`,
		"- :tada: $x$ <b> &amp;":       `\- \:tada: \$x\$ &lt;b&gt; &amp;amp;`,
		"![a](http://b) {c} `d`":       "!\\[a\\](http\\://b) \\{c\\} \\`d\\`",
	} {
		if got := prose(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestRowsFitAndLoseNothing(t *testing.T) {
	pieces := []string{"select", " ", "    ", "a.b", ",", "(", "売上", "。", "ｶﾅ", "🍣", "e\u0301", strings.Repeat("W", 40)}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "text"), "")
		face, room := rapid.SampledFrom([]font{codeFont, labelFont}).Draw(t, "font"), rapid.Float64Range(60, 400).Draw(t, "room")
		var joined strings.Builder
		for row, indent := range face.rows(Line{Text: text}, room) {
			if width := indent + face.width(strings.TrimRight(row.Text, " ")); width > room+0.01 {
				t.Fatalf("%q is %v wide", row.Text, width)
			}
			joined.WriteString(row.Text)
		}
		if joined.String() != text {
			t.Fatalf("got %q", joined.String())
		}
	})
}
