package sqlview_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/adopt"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/kit/kittest"
	"github.com/increlab/increlab/web/internal/ui/sqlview"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

const merge, overwrite, microbatch = `[data-pane="merge"]`, `[data-pane="insert_overwrite"]`, `[data-pane="microbatch"]`

func mount(t *testing.T) *kittest.Page {
	t.Helper()
	return kittest.Mount(t, func(env kit.Env, s *state.State) app.UI {
		return app.Elem("div").Body(sqlview.New(env, s, sqlview.Slots{}), adopt.Banner(env, s), adopt.Begin(env, s))
	})
}

func order(page *kittest.Page) string {
	ids := make([]string, page.Count("[data-pane]"))
	for i := range ids {
		ids[i] = page.Attr(fmt.Sprintf("[data-pane]:nth-child(%d)", i+1), "data-pane")
	}
	return strings.Join(ids, " ")
}

func TestTheOwnPaneIsFirstAndStandInsAreLast(t *testing.T) {
	page := mount(t)
	if got := order(page); got != "merge insert_overwrite microbatch insert_overwrite_static insert_overwrite_copy append delete+insert" {
		t.Errorf("the order is %s", got)
	}
	if page.Count("details.stand-in") != 2 || page.Count(".config-only") != 4 || page.Count(merge+" .config-only") != 0 {
		t.Error("each pane but the model's own should say what it is")
	}
}

func TestEveryOtherPaneOffersASwitchUnlessItIsReadOnly(t *testing.T) {
	page := mount(t)
	if page.Count(".switch-to") != 6 || page.Count(merge+" .switch-to") != 0 {
		t.Errorf("%d panes offer it", page.Count(".switch-to"))
	}
	page.Change(func(s *state.State) { s.View.ReadOnly = true })
	if page.Count(".switch-to") != 0 {
		t.Error("a read-only page offers it")
	}
}

func TestFoldingKeepsTheText(t *testing.T) {
	page := mount(t)
	sql := page.Text(merge + " .sql")
	page.Click(merge + " .copy")
	if page.Clipboard != strings.TrimSpace(sql)+";\n" || page.Count(merge+" .folded") != 4 {
		t.Errorf("copied %q of %q", page.Clipboard, sql)
	}
	for i, fold := range []string{"select", "columns0", "prefix"} {
		page.Fire(merge+" .sql", kittest.Object{"dataset": kittest.Object{"fold": fold}}, "click")
		if page.Count(merge+" .folded") != 3-i || page.Text(merge+" .sql") != sql {
			t.Errorf("opening %s left %q", fold, page.Text(merge+" .sql"))
		}
	}
	page.Tick("#unfold", true)
	if page.Count(".fold, .folded") != 0 || page.Text(merge+" .sql") != sql || len(page.State.Link().View.Unfolded) != 7 {
		t.Error("the switch should unfold every pane, and a link keep that")
	}
}

func TestALaterBatchShowsItsFilterAndHoldsTheRest(t *testing.T) {
	page := mount(t)
	page.Open(scenario.Scenario{Adapter: "postgres", Model: "{{ config(materialized='incremental', unique_key='id') }} select id, day from {{ ref('a') }}"})
	if page.Count(microbatch+" .card:has(.fold-repeat) .span-filter") == 0 || !strings.Contains(page.Text(microbatch+" .card[hidden]"), "merge into") {
		t.Errorf("it shows %q", page.Text(microbatch))
	}
	page.Click(microbatch + " .fold-steps")
	if page.Count(microbatch+" .card[hidden]") != 0 {
		t.Error("the repeated step stayed hidden")
	}
}

func TestAnErrorKeepsTheLastGoodSQLAndSaysSo(t *testing.T) {
	page := mount(t)
	sql := page.Text(merge + " .sql")
	page.Change(func(s *state.State) { s.SetModel(s.Scenario.Model + "{% if %}") })
	if page.Text(merge+" .sql") != sql || !strings.Contains(page.Text(merge+" .pane-header"), "Out of date") || page.Count(".switch-to:not([disabled])") != 0 {
		t.Errorf("it shows %q", page.Text(merge))
	}
}

func TestAWarningIsATitleThatOpensOnItsActions(t *testing.T) {
	page := mount(t)
	page.Change(func(s *state.State) { s.Scenario.Needs.Moves = true })
	const warning = overwrite + ` details[data-finding="key_ignored"]`
	if got := page.Text(warning + " summary"); got != "Warning: The key is never read" {
		t.Errorf("its line is %q", got)
	}
	page.Click(warning + ` [data-action="silence"]`)
	if page.Count(warning) != 0 {
		t.Error("it was not silenced")
	}
}

func TestMicrobatchAsksForItsBegin(t *testing.T) {
	page := mount(t)
	page.Open(scenario.Scenario{Model: "{{ config(materialized='incremental') }} select 1 as id, current_date as day"})
	page.Click(microbatch + ` [data-adopt="begin"]`)
	page.Type("#begin-date", "2019-04-01")
	page.Click("#begin-write")
	if model := page.State.Scenario.Model; !strings.Contains(model, "begin='2019-04-01'") || page.Count("#begin") != 0 {
		t.Errorf("the model is %s", model)
	}
}
