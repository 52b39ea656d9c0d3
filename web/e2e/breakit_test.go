//go:build !js

package e2e

import (
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/browser"
)

const paymentsModel = `{{ config(materialized='incremental', unique_key='payment_id') }}
select payment_id, amount, paid_on
from {{ ref('payments') }}
{% if is_incremental() %}
where paid_on >= date_sub(current_date, interval 2 day)
{% endif %}
`

const (
	ownPaneTop    = `() => String(Math.round(document.querySelector("[data-pane]").getBoundingClientRect().top + scrollY))`
	fetchedDuckDB = `() => String(performance.getEntriesByType("resource").some(entry => entry.name.includes("duckdb")))`
)

func waitSearch(page *browser.Page, status string) {
	waitCount(page, `#probe-line[data-search="`+status+`"]`, 1)
}

func TestAPastedModelIsBrokenAndItsWitnessShared(t *testing.T) {
	page := openLive(t, browser.Options{Script: recordSharing})
	pasteOver(page, "model", paymentsModel)
	waitSearch(page, "waiting")
	top := page.EvalString(ownPaneTop)
	page.Click("#break-it")
	waitSearch(page, "current")
	if now := page.EvalString(ownPaneTop); now != top {
		t.Errorf("the summary moved the panes from %s to %s", top, now)
	}
	page.Click("#see-how")
	page.Click(`[data-cell="late_row"][data-verdict="breaks"]`)
	page.WaitText(`[data-cell="late_row"]`, "up to 1 day")
	page.WaitText(`#witness [data-input="payments"]`, "before run 2")
	waitCount(page, "#witness-table .row-missing", 1)
	page.SaveScreenshot("break it")

	// Saving takes the engine from a search that is under way, which then has to go on.
	page.Click("#witness-save")
	page.WaitFor(`() => window.saved`)
	if saved := page.EvalString(`() => saved.blob.text()`); !strings.Contains(saved, `"expect"`) {
		t.Errorf("the test is %s", saved)
	}
	page.WaitText(`[data-cell="ordinary append"][data-verdict="breaks"]`, "")

	link := copyFromShare(page, "#witness-share")
	page.Press(input.Escape)
	waitFocusOn(page, "#witness-share")
	_, fragment, _ := strings.Cut(link, "#")
	if shared, problem := scenario.ParseLink(fragment, messages.English); problem != nil || shared.Scenario.Model != paymentsModel {
		t.Fatalf("the link holds %+v, %v", shared, problem)
	}

	page.Click("#witness-rows")
	page.WaitText("#rows-bar", "1 lost")
	page.Click("#go-back")
	waitCount(page, `[aria-selected="true"] [data-cell="late_row"][data-verdict="breaks"]`, 1)
	editModel(page, "interval 2 day", "interval 4 day")
	page.WaitText(`#probe:not(.outdated) [data-cell="late_row"]`, "up to 3 days")

	waitCount(openLive(t, browser.Options{Path: "#" + fragment}), "#witness-table .row-missing", 1)
}

// Its screenshots are the README's, when INCRELAB_SCREENSHOTS is the docs folder.
func TestTheSummaryLeadsToALostRow(t *testing.T) {
	page := openLive(t, browser.Options{})
	page.WaitText(`#probe-line[data-search="current"]`, "ordinary day")
	page.SaveScreenshot("screenshot")
	page.Click("#see-how")
	page.Click(`[data-cell="late_row"][data-verdict="breaks"]`)
	page.WaitText("#witness", "days late")
	page.SaveScreenshot("break-it")
}

func TestTheOpeningExampleIsBrokenWithoutDuckDB(t *testing.T) {
	for _, options := range []browser.Options{{Width: 1440, Height: 900}, {Language: "ja-JP", Width: 390, Height: 844, Dark: true}} {
		page, goLive := openHeld(t, options)
		page.WaitText(`#probe-line[data-search="current"] #see-how`, "")
		first := page.Text("#probe-line")
		if goLive(); page.Text("#probe-line") != first {
			t.Errorf("the first paint says %q, and the live page %q", first, page.Text("#probe-line"))
		}
		page.SaveScreenshot("summary " + options.Language)
		page.Click("#see-how")
		page.Click(`[data-cell="late_row"][data-verdict="breaks"]`)
		page.Press(input.ArrowUp)
		page.Press(input.ArrowRight)
		waitFocusOn(page, `[data-cell="missed_run insert_overwrite"]`)
		page.WaitText("#witness-title", "insert_overwrite")
		page.WaitText("#witness [data-input] td", "")
		waitCount(page, `[data-verdict="pending"]`, 0)
		page.SaveScreenshot("example broken " + options.Language)
		if page.EvalString(fetchedDuckDB) != "false" || page.EvalString(`() => String(document.documentElement.scrollWidth > innerWidth)`) != "false" {
			t.Errorf("at %d px, it fetched DuckDB or is wider than the window", options.Width)
		}
	}
}

func TestAnEmbedThatOpensOnBreakItSearchesByItself(t *testing.T) {
	link := scenario.Link{Scenario: scenario.Scenario{Model: paymentsModel}, View: scenario.View{Show: "probe", ReadOnly: true}}
	page := openLive(t, browser.Options{Path: "embed.html#" + link.Fragment(), Width: 760, Height: 900})
	page.WaitText(`[data-cell="ordinary"][data-verdict="holds"]`, "")
	page.WaitText("#witness [data-input] td", "")
	waitCount(page, "#witness-fix", 0)
	page.SaveScreenshot("embed broken")
}
