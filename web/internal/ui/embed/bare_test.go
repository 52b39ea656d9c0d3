package embed_test

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
)

func TestABareEmbedIsItsPieceAlone(t *testing.T) {
	for _, c := range []struct {
		view         scenario.View
		shows, lacks string
	}{
		{scenario.View{Panes: []string{"merge"}}, `[data-pane="merge"] .sql`, `[data-pane="append"], #probe-line`},
		{scenario.View{Show: "cost"}, ".cost-chart, .cost-caveat", ".cost-scale, #cost-focus"},
		{scenario.View{Show: "probe", Panes: []string{"append"}}, `[data-cell="rerun append"]`, `#witness, [data-cell="rerun microbatch"]`},
		{scenario.View{Show: "probe", Event: string(scenario.Events()[1])}, "#witness", ".probe-grid"},
		{scenario.View{Show: "across", Table: true}, "#support", "[data-pane], #support button, .across-tabs"},
		{scenario.View{Show: "across", Panes: []string{"on_snowflake"}}, `[data-pane="on_snowflake"]`, `[data-pane="on_bigquery"], #across-rows`},
		{scenario.View{Diff: &scenario.Diff{}}, ".diff-menus h2", "select, .diff-kinds"},
	} {
		c.view.Bare = true
		page := mount(t, c.view)
		if page.Count(c.shows) == 0 || page.Count("#open-playground") != 1 {
			t.Errorf("%+v lacks %s or its way out", c.view, c.shows)
		}
		if others := c.lacks + ", [data-editor], [data-run], .view-bar, .embed-tabs, .switch-to, [data-action=show-me]"; page.Count(others) > 0 {
			t.Errorf("%+v also shows %q", c.view, page.Text(others))
		}
	}
}

func TestAnEmbedShowsOnlyTheStatementsOfItsLink(t *testing.T) {
	page := mount(t, scenario.View{Panes: []string{"merge", "insert_overwrite", "delete+insert"}, Statement: "merge", Bare: true})
	script := page.Text(`[data-pane="insert_overwrite"] .steps`)
	if !strings.Contains(script, "when not matched by source") || !strings.Contains(script, "Only the") || strings.Contains(script, "declare ") || strings.Contains(script, "drop table") {
		t.Errorf("the script shows %q", script)
	}
	if alone := page.Text(`[data-pane="merge"] .steps`); !strings.Contains(alone, "when matched") {
		t.Errorf("the merge shows %q", alone)
	}
	if none := page.Text(`[data-pane="delete+insert"] .steps`); !strings.Contains(none, "sends no") || page.Count(`[data-pane="delete+insert"] .stand-in`) != 1 {
		t.Errorf("the stand-in shows %q", none)
	}
}

func TestABareEmbedKeepsItsErrorsAndAProofsCaveat(t *testing.T) {
	page := mount(t, scenario.View{Bare: true, Rows: true, Proof: scenario.Proof{Pane: "merge", Reason: "misses_deletes"}})
	if page.Count("#proof .remedy") != 1 {
		t.Errorf("it shows %q", page.Text(".embed"))
	}
	page.Change(func(s *state.State) {
		s.OpenLink(scenario.Link{Scenario: scenario.Scenario{Model: "select {{ 1 +"}, View: scenario.View{Bare: true}})
	})
	if !strings.Contains(page.Text(".embed-problems"), "line 1") || page.Count(".embed-problems button") != 0 {
		t.Errorf("it shows %q", page.Text(".embed"))
	}
}

func TestAStatementNamesThePlaceholdersOfThoseLeftOut(t *testing.T) {
	page := mountLink(t, scenario.Link{
		Scenario: scenario.Scenario{Model: model + " where id > {{ var('least') }}"},
		View:     scenario.View{Panes: []string{"insert_overwrite"}, Statement: "merge", Bare: true},
	})
	if note := page.Text(".statement-alone"); !strings.Contains(note, "least") {
		t.Errorf("it says %q", note)
	}
}

func TestADiffIsOfTheStatementsOfItsLink(t *testing.T) {
	for _, left := range []string{"merge", "delete+insert"} {
		sides := &scenario.Diff{Left: scenario.DiffSide{Pane: left}, Right: scenario.DiffSide{Pane: "insert_overwrite"}}
		shown := mount(t, scenario.View{Diff: sides, Statement: "merge", Bare: true}).Text("#diff")
		if !strings.Contains(shown, "by source") || !strings.Contains(shown, "Only the") || strings.Contains(shown, "declare ") {
			t.Errorf("against %s, it shows %q", left, shown)
		}
	}
}
