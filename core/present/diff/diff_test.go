package diff

import (
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"pgregory.net/rapid"
)

func init() { testkit.Seed(20250623, 100) }

func googleSQL(scenario.Scenario) present.Dialect { return 0 }

func apply(left, right []string, found []hunk) (result []string, edits int) {
	next := 0
	for _, h := range found {
		result = append(append(result, left[next:h.left.from]...), right[h.right.from:h.right.to]...)
		next, edits = h.left.to, edits+h.left.size()+h.right.size()
	}
	return append(result, left[next:]...), edits
}

func longestCommon(left, right []string) int {
	row := make([]int, len(right)+1)
	for _, item := range left {
		above := slices.Clone(row)
		for j, other := range right {
			if row[j+1] = max(row[j], above[j+1]); item == other {
				row[j+1] = above[j] + 1
			}
		}
	}
	return row[len(right)]
}

func TestHunksTurnOneListIntoTheOtherWithTheFewestEdits(t *testing.T) {
	lists := rapid.SliceOfN(rapid.StringMatching("[a-e]"), 0, 30)
	rapid.Check(t, func(t *rapid.T) {
		left, right := lists.Draw(t, "left"), lists.Draw(t, "right")
		got, edits := apply(left, right, hunks(left, right))
		if fewest := len(left) + len(right) - 2*longestCommon(left, right); !slices.Equal(got, right) || edits != fewest {
			t.Fatalf("got %q in %d edits, where %d would do", got, edits, fewest)
		}
	})
}

func numbered(count int, prefix string) (lines []string) {
	for i := range count {
		lines = append(lines, prefix+strconv.Itoa(i))
	}
	return lines
}

func TestTheSearchGivesUpOnlyOnShuffledLines(t *testing.T) {
	left := numbered(maxLines, "line")
	reversed := slices.Clone(left)
	slices.Reverse(reversed)
	if got, edits := apply(left, reversed, hunks(left, reversed)); !slices.Equal(got, reversed) || edits != 2*maxLines {
		t.Errorf("reversing took %d edits, and should be one replacement", edits)
	}
	pasted := slices.Concat(numbered(5000, "a"), left, numbered(5000, "b"))
	if _, edits := apply(left, pasted, hunks(left, pasted)); edits != 10_000 {
		t.Errorf("pasting took %d edits", edits)
	}
}

// paneOf makes a step of each text. One that starts with "api " is a call.
func paneOf(texts ...string) (pane scenario.Pane) {
	for _, text := range texts {
		step := scenario.Step{Kind: "sql", SQL: text}
		if relation, isCall := strings.CutPrefix(text, "api "); isCall {
			step = scenario.Step{Kind: "api", Call: "delete_table", Relation: relation}
		}
		pane.Steps = append(pane.Steps, step)
	}
	return pane
}

func TestMarks(t *testing.T) {
	for name, c := range map[string]struct {
		before, after scenario.Pane
		want          []Mark
	}{
		"indentation":    {paneOf("a\nb"), paneOf("a\n\n  b"), nil},
		"new lines":      {paneOf("a\nb\nc"), paneOf("a\n\nx\ny\nc"), []Mark{{0, 2, 4, Changed}}},
		"a deletion":     {paneOf("a\nb\nc"), paneOf("a\nc"), []Mark{{0, 1, 2, RemovedAbove}}},
		"a job's end":    {paneOf("a\nb", "c"), paneOf("a", "c"), []Mark{{0, 0, 1, RemovedBelow}}},
		"the last job":   {paneOf("a", "b"), paneOf("a"), []Mark{{0, 0, 1, RemovedBelow}}},
		"the first job":  {paneOf("a", "b"), paneOf("b"), []Mark{{0, 0, 1, RemovedAbove}}},
		"a job between":  {paneOf("a", "c"), paneOf("a", "b", "c"), []Mark{{1, 0, 1, Changed}}},
		"a call":         {paneOf("a", "api t"), paneOf("a", "api u"), []Mark{{1, 0, 1, Changed}}},
		"nothing at all": {paneOf("a"), paneOf(), nil},
	} {
		if got := Marks(c.before, c.after); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestWhatCountsAsADifference(t *testing.T) {
	for _, c := range []struct {
		left, right scenario.Pane
		differs     bool
	}{
		{paneOf("a\n  b"), paneOf("  a\n\nb"), false},
		{paneOf("`t__dbt_tmp030000000000`", "api t__dbt_tmp030000000000"), paneOf("`t__dbt_tmp041500000000`", "api t__dbt_tmp041500000000"), false},
		{paneOf("t__dbt_tmp_20250622T03030000000000"), paneOf("t__dbt_tmp_20250622T03041500000000"), false},
		{paneOf("t__dbt_tmp_20250622030000000000"), paneOf("t__dbt_tmp_20250623030000000000"), true},
		{paneOf("t__dbt_tmp"), paneOf("t__dbt_tmp1"), true},
		{paneOf("x = 030000000000"), paneOf("x = 041500000000"), true},
		{paneOf("'a b'"), paneOf("'a  b'"), true},
		{paneOf("a\nb"), paneOf("a", "b"), true},
	} {
		if got := Between(c.left, c.right, googleSQL, messages.English); got.Differs != c.differs || got.Identical {
			t.Errorf("%v against %v: differs %v, identical %v", c.left.Steps, c.right.Steps, got.Differs, got.Identical)
		}
	}
}

func markupOf(view View) string {
	var out strings.Builder
	for _, block := range view.Blocks {
		out.WriteString(block.HTML)
	}
	return out.String()
}

func TestChangedWordsAreMarkedAndLongRunsFold(t *testing.T) {
	same := strings.Join(numbered(20, "c"), "\n")
	view := Between(paneOf(same+"\nwhere amount < '日' and open"), paneOf(same+"\n-- why\nwhere amount < '月' and open"), googleSQL, messages.English)
	marked := regexp.MustCompile("<mark>(.*?)</mark>").FindAllString(markupOf(view), -1)
	if !slices.Equal(marked, []string{"<mark>日</mark>", "<mark>月</mark>"}) || view.Removed != 1 || view.Added != 2 {
		t.Errorf("marked %q, with %d lines removed and %d added", marked, view.Removed, view.Added)
	}
	if !slices.ContainsFunc(view.Blocks, func(b Block) bool { return b.Folds == 20-2*contextLines }) {
		t.Error("the unchanged lines do not fold")
	}
}

func TestALineIsSetAgainstItsLikest(t *testing.T) {
	view := Between(paneOf("amount = SOURCE_TABLE.amount"), paneOf("id = SOURCE_TABLE.id,\namount = SOURCE_TABLE.amount,"), googleSQL, messages.English)
	if markup := markupOf(view); strings.Count(markup, "<mark>") != 1 || !strings.Contains(markup, "amount<mark>,</mark>") {
		t.Errorf("got %s", markup)
	}
}

func TestBatchesLeftOutAreCompared(t *testing.T) {
	left := paneOf("a", "b")
	left.Steps[0].Batch, left.Steps[1].Batch, left.Batches = "1", "2", 20
	right := left
	right.Batches = 30
	if view := Between(left, right, googleSQL, messages.English); !view.Differs || !strings.Contains(markupOf(view), "28") {
		t.Errorf("got %+v", view)
	}
}

func TestAHugePaneSaysThatItWasCut(t *testing.T) {
	pane := paneOf(strings.Join(numbered(maxLines+1, "c"), "\n"))
	if got := Between(pane, paneOf("c0"), googleSQL, messages.English).Compared; got != maxLines {
		t.Errorf("compared %d lines", got)
	}
}

func TestEachColumnReadsAsItsSideAndStaysText(t *testing.T) {
	tag := regexp.MustCompile("<[^>]*>")
	cell := regexp.MustCompile(`class="diff-(left|right)[^"]*"><div class="line(?s:.*?)</div>`)
	word := rapid.SampledFrom([]string{"select ", "  ", "<img>", "&amp;", "'", "`", "注文", "</div>", "a", "\n", "\n"})
	rapid.Check(t, func(t *rapid.T) {
		want, got := map[string]string{}, map[string]string{}
		for _, name := range []string{"left", "right"} {
			want[name] = strings.Join(rapid.SliceOf(word).Draw(t, name), "")
		}
		markup := markupOf(Between(paneOf(want["left"]), paneOf(want["right"]), googleSQL, messages.English))
		for _, found := range cell.FindAllStringSubmatch(markup, -1) {
			got[found[1]] += html.UnescapeString(tag.ReplaceAllString("<"+found[0], ""))
		}
		for name := range want {
			if !slices.Equal(strings.Fields(got[name]), strings.Fields(want[name])) || strings.Contains(markup, "<img") {
				t.Fatalf("the %s column reads %q in %s", name, got[name], markup)
			}
		}
	})
}

// BenchmarkMarks is a keystroke in a model of 500 lines, in a pane of four batches.
func BenchmarkMarks(b *testing.B) {
	model := strings.Join(numbered(500, "    coalesce(orders.amount, 0) as column_"), ",\n")
	edited := strings.Replace(model, "column_250", "column_250x", 1)
	before, after := paneOf(model, model, model, model), paneOf(edited, edited, edited, edited)
	for b.Loop() {
		Marks(before, after)
	}
}

func TestOneColumnHoldsBothSides(t *testing.T) {
	jobs := rapid.SliceOfN(rapid.StringMatching(`([ab日'] ?[cd]\r?\n{1,2}){1,14}`), 1, 3)
	rapid.Check(t, func(t *rapid.T) {
		sides := map[byte][]string{'-': jobs.Draw(t, "left"), '+': jobs.Draw(t, "right")}
		rows := Between(paneOf(sides['-']...), paneOf(sides['+']...), googleSQL, messages.English).Unified(true)
		for sign, sql := range sides {
			var got []string
			for _, row := range rows {
				if !row.Remark && (row.Sign == sign || row.Sign == 0) {
					got = append(got, strings.Fields(row.Text)...)
				}
				if !row.Remark && len(row.Inks) != len(row.Text) || len(row.Words) > 0 && row.Words[len(row.Words)-1][1] > len(row.Text) {
					t.Fatalf("%+v is marked out of step with its text", row)
				}
			}
			if want := strings.Fields(strings.Join(sql, "")); !slices.Equal(got, want) {
				t.Fatalf("side %c is %q, not %q", sign, got, want)
			}
		}
	})
}
