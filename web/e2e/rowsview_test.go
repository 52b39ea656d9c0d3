//go:build !js

package e2e

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/browser"
)

const (
	overwritePane = `[data-pane="insert_overwrite"]`
	mergeVerdict  = `[data-strategy="merge"] .verdict`
	newRowsOnly   = "where day >= current_date - 1"
)

// faultyRowsLink has a model that misses order 4, which arrives late, and the update of order 1.
func faultyRowsLink(view scenario.View) scenario.Link {
	return scenario.Link{View: view, Scenario: scenario.Scenario{
		Model: "{{ config(materialized='incremental', unique_key='id',\n  partition_by={'field': 'day', 'data_type': 'date'}) }}\n" +
			"select id, note, day from {{ ref('orders') }}\n{% if is_incremental() %}\n" + newRowsOnly + "\n{% endif %}",
		Inputs: []scenario.Input{{Ref: "orders", EventTime: "day", CSV: `id,note,day,_first_run,_last_run
1,open,2025-05-18,,1
1,paid,2025-05-18,2,
2,,2025-05-19,,
3,<b>x</b>,2025-05-20,,
4,late,2025-05-18,2,
5,new,2025-05-21,2,
`}},
		Timeline: []scenario.Moment{{Now: "2025-05-20T12:00:00Z"}, {Now: "2025-05-21T12:00:00Z"}},
	}}
}

func waitRowsStatus(page *browser.Page, status string) {
	waitCount(page, `#rows-bar[data-status="`+status+`"]`, 1)
}

// stepInto steps through a pane's run, by keyboard, until something is on show.
func stepInto(page *browser.Page, pane, wanted string) {
	page.Click(pane + " .step-toggle")
	page.WaitText(pane+" .step-position", "1")
	for page.EvalString(`selector => String(!!document.querySelector(selector))`, pane+" "+wanted) == "false" {
		before := page.Text(pane + " .step-position")
		page.EvalString(`selector => document.querySelector(selector).focus()`, pane+" .step-next")
		page.Press(input.Enter)
		page.WaitFor(`(selector, before) => document.querySelector(selector).textContent !== before`, pane+" .step-position", before)
	}
}

func sharedVerdicts(t *testing.T, page *browser.Page) []scenario.PaneVerdict {
	t.Helper()
	page.Click("#share")
	page.WaitText("#share-status", "copied")
	_, fragment, _ := strings.Cut(page.EvalString(`() => window.copied`), "#")
	link, problem := scenario.ParseLink(fragment, messages.English)
	if problem != nil {
		t.Fatal(problem.Message)
	}
	page.Press(input.Escape)
	waitFocusOn(page, "#share")
	return link.View.Verdicts
}

func TestVerdictsAndRowsFollowEdits(t *testing.T) {
	page := openLive(t, browser.Options{
		Path:   "#" + faultyRowsLink(scenario.View{}).Fragment(),
		Script: `navigator.clipboard.writeText = async text => { window.copied = text }`,
	})
	page.Click("#show-rows")
	page.WaitText(mergeVerdict, "1 lost, 1 stale")
	page.WaitText(`[data-strategy="append"] .verdict`, "1 lost, 1 repeated, 1 stale")
	if got := sharedVerdicts(t, page); len(got) != 7 || got[1] != (scenario.PaneVerdict{ID: "merge", Lost: 1, Stale: 1}) {
		t.Errorf("the link's verdicts are %+v", got)
	}

	page.SaveScreenshot("rows")
	page.Click("#show-sql")
	page.Click(mergePane + " button.verdict")
	waitCount(page, mergePane+" .row-missing", 2)
	page.WaitText(mergePane+" .row-stale", "open")
	page.WaitText(mergePane+" .row-inserted", "new")
	page.WaitText(mergePane+" .row-rewritten", "<b>x</b>")
	waitCount(page, mergePane+" .null", 1)
	page.WaitText(`[data-pane="delete+insert"] .rows-refusal`, "Not available on BigQuery")
	page.Click(mergePane + ` [data-run-number="1"]`)
	waitCount(page, mergePane+" .row-inserted", 3)
	page.Click(mergePane + ` [data-run-number="2"]`)

	stepInto(page, overwritePane, ".step-temp")
	page.WaitText(overwritePane+" .step-temp", "new")
	page.WaitText(overwritePane+" .step-variables", "dbt_partitions_for_replacement")

	// The observer sees every drawing, so a verdict that is out of date for a moment cannot slip by.
	page.EvalString(`selector => new MutationObserver(() => {
		window.marked ||= document.querySelector(selector).textContent.includes("out of date")
	}).observe(document.querySelector(".strip"), {subtree: true, childList: true, attributes: true})`, mergeVerdict)
	editModel(page, "- 1", "- 7")
	page.WaitText(mergeVerdict+".verdict-matches", "matches")
	page.WaitFor(`() => window.marked`)
	page.WaitText(overwritePane+" .step-temp", "late")

	editModel(page, "select", "{% if %} select")
	waitRowsStatus(page, "blocked")
	waitCount(page, ".strip .verdict-outdated", 7)
	page.WaitText("#rows-bar .due", "out of date")
	if got := sharedVerdicts(t, page); got != nil {
		t.Errorf("the link has verdicts that are out of date: %+v", got)
	}

	editModel(page, "{% if %} select id", "select no_such_column, id")
	page.WaitText(mergeVerdict, "run 1 failed")
	page.WaitText(editor("model")+" .cm-lintRange-error", "no_such_column")

	editModel(page, "'orders'", "'refunds'")
	page.WaitText("#rows-status", "refunds has no sample rows")
	waitCount(page, ".strip .verdict", 0)
	page.Click("#add-rows")
	waitCount(page, "#panel-data", 1)
}

func TestDuckDBWaitsToBeAskedAndCanBeCancelled(t *testing.T) {
	site, chromium := browser.Serve(t), browser.Shared(t)
	var requests atomic.Int32
	restore := site.Intercept("duckdb", func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.WriteHeader(http.StatusServiceUnavailable)
	})
	fragment := faultyRowsLink(scenario.View{Verdicts: []scenario.PaneVerdict{{ID: "merge", Lost: 4}, {ID: "append", Failed: "query_error"}}}).Fragment()
	embed := chromium.Open(t, site, browser.Options{Path: "embed.html#" + fragment, Width: 760, Height: 700})
	embed.WaitText(mergePane+" .verdict", "4 lost")
	embed.WaitText(mergePane+" .verdict", "from the link")

	page := chromium.Open(t, site, browser.Options{Path: "#" + fragment})
	page.WaitLive()
	page.WaitText(mergeVerdict, "from the link")
	page.WaitText(`[data-strategy="append"] .verdict-failed`, "a run failed")
	clickInMenu(page, "#present")
	page.WaitText(".slide-verdict", "4 lost")
	page.Press(input.Escape)
	waitFocusOn(page, "#more-toggle")
	editModel(page, "- 1", "- 2")
	waitCount(page, ".verdict", 0)
	page.WaitText(mergePane, "current_date - 2")
	if n := requests.Load(); n != 0 {
		t.Errorf("%d requests for DuckDB before rows were asked for", n)
	}

	page.Click("#show-rows")
	page.WaitText("#rows-status", "could not be loaded")
	restore()
	release := site.Hold("duckdb")
	page.Click("#retry-rows")
	waitRowsStatus(page, "loading")
	page.Click("#cancel-rows")
	page.WaitText("#rows-status", "cancelled")
	release()
	page.Click("#retry-rows")
	page.WaitText(mergeVerdict, "1 lost, 1 stale")

	editModel(page, "{{ ref('orders') }}", "{{ ref('orders') }}\n  join (select max(a * b + c) as slow from unnest(generate_array(1, 9000)) a,\n"+
		"  unnest(generate_array(1, 9000)) b, unnest(generate_array(1, 9000)) c) on slow > id")
	waitCount(page, "#cancel-rows", 1)
	page.Click("#cancel-rows")
	page.WaitText("#rows-status", "cancelled")
	waitCount(page, ".strip .verdict-outdated", 7)
	retype(page, editor("model"), strings.Replace(faultyRowsLink(scenario.View{}).Scenario.Model, newRowsOnly, "", 1))
	page.WaitText(mergeVerdict+".verdict-matches", "matches")
	for _, problem := range page.TakeProblems() {
		if !strings.Contains(problem, "duckdb") {
			t.Errorf("in the browser: %s", problem)
		}
	}
}

func TestRowsFitAPhoneAndAnEmbed(t *testing.T) {
	link := faultyRowsLink(scenario.View{Rows: true, Lang: "ja", Panes: []string{"merge", "insert_overwrite"}})
	page := openLive(t, browser.Options{Path: "embed.html#" + link.Fragment(), Width: 390, Height: 844})
	page.WaitText(mergePane+" .run-heading", "欠落 1、古い行 1")
	waitCount(page, mergePane+" .row-missing", 2)
	page.WaitFor(`() => [document.documentElement, ...document.querySelectorAll(".pane-rows")].every(e => e.scrollWidth <= e.clientWidth)`)
	page.EvalString(`() => document.querySelector(".view-bar").scrollIntoView()`)
	page.SaveScreenshot("rows-phone")
}
