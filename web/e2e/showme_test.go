//go:build !js

package e2e

import (
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/browser"
)

const cutsThroughADay = `{{ config(materialized='incremental', incremental_strategy='insert_overwrite',
    partition_by={'field': 'paid_at', 'data_type': 'timestamp'}) }}
select payment_id, amount, paid_at from {{ ref('payments') }}
{% if is_incremental() %}where paid_at > (select max(paid_at) from {{ this }}){% endif %}`

func TestShowMeOpensAWitnessFromTheKeyboardInAnEmbed(t *testing.T) {
	link := scenario.Link{Scenario: scenario.Scenario{Model: cutsThroughADay}, View: scenario.View{Lang: "ja", ReadOnly: true, Panes: []string{"insert_overwrite"}}}
	page := openLive(t, browser.Options{Path: "embed.html#" + link.Fragment(), Width: 900, Height: 900})
	const warning = overwritePane + ` [data-finding="partial_partition"]`
	openLine(page, warning)
	page.SaveScreenshot("show-me-offered")
	if page.EvalString(fetchedDuckDB) != "false" {
		t.Error("it fetched DuckDB unasked")
	}
	tabTo(t, page, warning+` [data-action="show-me"]`)
	page.Press(input.Enter)
	waitFocusOn(page, "#witness-title")
	page.WaitText("#witness-warning", "パーティションの一部で全体が置き換わる")
	waitCount(page, "#witness-table .row-missing", 1)
	page.WaitText("#witness [data-input] td", "")
	waitFocusOn(page, "#witness-title")
	page.WaitFor(`() => document.querySelector("#witness-table").getBoundingClientRect().bottom <= innerHeight`)
	page.SaveScreenshot("show-me")
	page.Click("#show-sql")
	waitCount(page, warning, 1)
}
