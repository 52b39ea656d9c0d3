package figure

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMarkdownCellsStayText(t *testing.T) {
	table := Table{Head: []string{"a|b", "name\nvariant"}, Data: true, Rows: [][]Cell{
		{{Text: "x | `y`\n<z>"}, {Text: `\`, Struck: true, Word: "lost", Detail: "*"}}, {{Text: "short"}},
	}}
	want := "| a\\|b | name · variant |\n|---|---|\n| x \\| \\`y\\`↵&lt;z&gt; | **lost** · ~~\\\\~~ · \\* |\n| short |  |\n"
	if got := (Figure{Bare: true, Blocks: []Block{table}}).Markdown(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAWideTableIsDealtIntoPartsThatFit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(rapid.SampledFrom([]string{"", "1", "2025-06-23 03:00:00", "売上の合計", strings.Repeat("long words ", 30)}), 1, 30).Draw(t, "texts")
		table := Table{Head: texts, Keys: rapid.IntRange(0, 3).Draw(t, "keys"), Data: rapid.Bool().Draw(t, "data"), Rows: make([][]Cell, 1)}
		for _, text := range texts {
			table.Rows[0] = append(table.Rows[0], Cell{Text: text})
		}
		width, seen := rapid.Float64Range(270, 1400).Draw(t, "width"), map[int]bool{}
		for _, part := range table.parts(width) {
			total := 0.0
			for i, share := range widths(part, width) {
				if total, seen[part[i].index] = total+share, true; share < 2*cellPadding {
					t.Fatalf("a column is %v wide", share)
				}
			}
			if math.Abs(total-width) > 0.01 {
				t.Fatalf("a part is %v wide", total)
			}
		}
		if len(seen) != len(texts) {
			t.Fatalf("%d of %d columns are drawn", len(seen), len(texts))
		}
	})
}

func TestAFragmentIsTheBlocksAlone(t *testing.T) {
	got := Figure{Title: "title", Blocks: []Block{Text{Text: "<b>"}}}.Fragment()
	if got != "<div class=\"blocks\">\n<p>&lt;b&gt;</p></div>\n" {
		t.Errorf("got %q", got)
	}
}

func TestAPictureThatIsCutKeepsTheWrongRows(t *testing.T) {
	right := Table{Head: []string{"status"}, Data: true, Rows: slices.Repeat([][]Cell{{{Text: "fine"}}}, 300)}
	mixed, late := right, Table{Title: "after", Data: true, Rows: [][]Cell{{{Text: "second", Tone: Bad}}}}
	mixed.Rows = append(slices.Clone(right.Rows), []Cell{{Text: "first", Tone: Bad}})
	picture, height := Figure{Bare: true, Blocks: []Block{Card{Blocks: []Block{mixed, right, late}}}}.SVG(DefaultWidth)
	for _, want := range []string{">first<", ">after<", ">second<", "not shown"} {
		if !strings.Contains(picture, want) || height > tallest+300 {
			t.Errorf("a picture of %d px should have %s", height, want)
		}
	}
}
