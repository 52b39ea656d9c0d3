package rowsview

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"pgregory.net/rapid"
)

func init() { testkit.Seed(20250623, 100) }

func TestVerdicts(t *testing.T) {
	good, bad := scenario.RunResult{Verdict: &scenario.Verdict{}}, scenario.RunResult{Verdict: &scenario.Verdict{Lost: 4, Stale: 1}}
	stopped := func(code string) scenario.RunResult {
		return scenario.RunResult{Error: &scenario.Error{Code: code}}
	}
	for _, c := range []struct {
		runs        []scenario.RunResult
		kind        Kind
		main, aside string
		run         int
	}{
		{[]scenario.RunResult{good, good}, Matches, "matches", "", 2},
		{[]scenario.RunResult{bad, bad}, Differs, "4 lost, 1 stale", "", 2},
		{[]scenario.RunResult{good, bad, good}, Matches, "matches", "run 2 differed", 2},
		{[]scenario.RunResult{stopped("query_error"), good}, Failed, "run 1 failed", "", 1},
		{[]scenario.RunResult{good, stopped("merge_multiple_matches")}, Failed, "run 2 failed", "", 2},
		{[]scenario.RunResult{stopped("query_error"), bad}, Failed, "run 1 failed", "4 lost, 1 stale", 1},
		{[]scenario.RunResult{stopped("query_error"), stopped(UnsupportedSQL), bad}, Unknown, "cannot be run here", "", 2},
		{[]scenario.RunResult{{}}, Unknown, "no verdict", "", 1},
		{nil, Unknown, "not run", "", 0},
	} {
		pane := scenario.PaneTrial{Simulation: scenario.Simulation{Runs: c.runs}}
		v := OfSimulation(pane.Simulation)
		if main, aside := v.Words(messages.English); v.Kind != c.kind || main != c.main || aside != c.aside || v.Run != c.run {
			t.Errorf("got %s %q %q at run %d, want %s %q %q at run %d", v.Kind, main, aside, v.Run, c.kind, c.main, c.aside, c.run)
		}
		linked := scenario.Trial{Panes: []scenario.PaneTrial{pane}}.Verdicts()
		if carried := len(linked) > 0; carried != (c.kind != Unknown) || carried && OfLink(linked[0]).Kind != c.kind {
			t.Errorf("%q travels in a link as %+v", c.main, linked)
		}
	}
}

func TestThePictureOrdersPartitionsAndTellsTouchedFromKept(t *testing.T) {
	picture := Draw([]scenario.RunResult{
		{Marks: []scenario.RowMark{{Partition: "100", Change: "inserted"}}},
		{Marks: []scenario.RowMark{{Partition: "100"}, {Partition: "20", Change: "inserted"}}, Touched: []string{"NULL"}},
	})
	if !slices.Equal(picture.Ticks(), []string{"∅", "20", "100"}) {
		t.Errorf("the ticks are %q", picture.Ticks())
	}
	for i, want := range []string{"absent absent touched", "touched touched kept"} {
		var got []string
		for _, piece := range strings.Split(picture.Runs[i], `"cell-`)[1:] {
			name, _, _ := strings.Cut(piece, `"`)
			got = append(got, name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("run %d is %q, want %q", i+1, got, want)
		}
	}
}

func TestCellsStayTextAndNullIsNotAWord(t *testing.T) {
	table := Table{
		Columns: []scenario.Column{{Name: "<a>", Type: `"><u>`}},
		Rows:    []scenario.Row{{nil}, {new("NULL")}, {new("")}, {new("<script>")}},
		Marks:   []scenario.RowMark{{Partition: "<p>", Change: `"x`, Fault: `"y`}},
	}
	got := table.HTML(messages.English)
	for _, want := range []string{`<i class="null">NULL</i>`, ">&#34;NULL&#34;<", ">&#34;&#34;<", "&lt;script&gt;", "&lt;a&gt;", "&lt;p&gt;", "&lt;u&gt;"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
	if strings.Contains(got, `"x`) || strings.Contains(got, `"y`) {
		t.Errorf("a mark's text is in %s", got)
	}
}

func TestALongTableKeepsEveryKindOfFault(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var table Table
		counts := map[string]int{}
		for _, fault := range []string{"", "repeated", "stale", missing} {
			counts[fault] = rapid.IntRange(0, 2*MaxRows).Draw(t, fault)
			for i := range counts[fault] {
				if fault == missing {
					table.Missing = append(table.Missing, nil)
				} else {
					table.Rows = append(table.Rows, nil)
					table.Marks = append(table.Marks, scenario.RowMark{Partition: strconv.Itoa(i % 7), Fault: fault})
				}
			}
		}
		drawn, total := map[string]int{}, 0
		for _, g := range table.groups(MaxRows) {
			for _, l := range g.lines {
				drawn[l.fault]++
				total++
			}
		}
		if total != min(table.Size(), MaxRows) {
			t.Fatalf("%d of %d rows are drawn", total, table.Size())
		}
		for _, fault := range []string{"repeated", "stale", missing} {
			if drawn[fault] < min(counts[fault], MaxRows/3) || drawn[""] > 0 && drawn[fault] < counts[fault] {
				t.Fatalf("of %v, %v are drawn", counts, drawn)
			}
		}
	})
}
