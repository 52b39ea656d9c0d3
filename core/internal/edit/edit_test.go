package edit

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

func init() { testkit.Seed(20250623, 100) }

func TestJoinedEditsGiveTheSameText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := scenario.Scenario{Model: "0123456789abcdefghij", Config: "klmnopqrstuvwxyz"}
		r, want := Result{Scenario: s}, s
		for range rapid.IntRange(1, 8).Draw(t, "edits") {
			source := Source(want, rapid.SampledFrom([]string{"model", "config"}).Draw(t, "file"))
			start := rapid.IntRange(0, len(source.Text)).Draw(t, "start")
			end := rapid.IntRange(start, min(start+5, len(source.Text))).Draw(t, "end")
			text := rapid.StringMatching("[A-Z]{0,4}").Draw(t, "text")
			r, *textOf(&want, source.Name) = r.with(Replace(source, start, end, text)), source.Text[:start]+text+source.Text[end:]
		}
		if got, ok := Apply(s, r.Edits...); !ok || got.Model != want.Model || got.Config != want.Config {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestOnlyTypingInAKeyChangesIt(t *testing.T) {
	const before = "{{ config(\n  alias='a',\n  unique_key=['id',\n 'day']\n) }} -- (unique_key=1)"
	for _, c := range []struct {
		from, to string
		changes  bool
	}{
		{"'day'", "'hour'", true}, {"'id'", "'id", true}, {"  unique_key", "  key", true}, {"y=[", "y = [", false},
		{"'a'", "'a", false}, {"'a',", "'a'", false}, {"]\n", "]\n  tags\n", false}, {"=1", "=2", false}, {"{{", "{", false},
	} {
		after := strings.Replace(before, c.from, c.to, 1)
		if ChangesInModel(before, after, "unique_key") != c.changes || ChangesInModel(after, before, "unique_key") != c.changes {
			t.Errorf("%q: want %v", after, c.changes)
		}
	}
}
