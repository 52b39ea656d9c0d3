//go:build !js

package e2e

import (
	"net/url"
	"testing"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/web/internal/browser"
)

func TestOneStrategyAcrossWarehouses(t *testing.T) {
	const bigQuery, snowflake, postgres = `[data-pane="on_bigquery"]`, `[data-pane="on_snowflake"]`, `[data-pane="on_postgres"]`
	page := openOrders(t, browser.Options{Script: recordSharing})
	page.Click("#show-across")
	page.WaitText("#across", "not translated")
	page.Click("#support-toggle")
	page.WaitText(`[data-cell="snowflake insert_overwrite"]`, "whole table")
	page.SaveScreenshot("across-table")
	auditor(t, page)("the support table")
	page.Click(`[data-cell="redshift microbatch"]`)
	page.WaitText(`[data-pane="on_redshift"].active .across-effect`, "period")

	choose(page, "#across-strategy", "insert_overwrite")
	page.WaitText(bigQuery+" .across-effect", "partitions")
	page.WaitText(bigQuery+" .mark-own", "current")
	page.WaitText(snowflake+" .across-effect", "whole table")
	page.WaitText(snowflake+" .steps", "insert overwrite into")
	page.WaitText(postgres+" .across-refusal", "insert_overwrite")
	waitCount(page, postgres+" .card", 0)
	editModel(page, "amount,", "amount,\n  coupon,")
	page.WaitText(snowflake+" .steps", "coupon")
	page.SaveScreenshot("across")
	page.Click(snowflake + " .pane-header .copy")
	page.WaitFor(`() => window.copied?.includes("insert overwrite into")`)

	choose(page, "#across-strategy", "insert_overwrite_static")
	page.WaitText(snowflake+" .across-refusal", "static list")
	page.WaitText(bigQuery+" .pane-header", "static list")
	choose(page, "#across-strategy", "insert_overwrite")
	page.WaitText(snowflake+" .steps", "insert overwrite into")
	page.Click(snowflake + " .across-diff")
	page.WaitText(`[data-side="1"] .diff-facts`, "Snowflake")
	page.WaitText(".diff-lines", "insert overwrite into")
	page.SaveScreenshot("across-diff")
	page.Click("#share")
	page.WaitFor(`() => window.copied.includes("#v1=")`)
	shared := testkit.Must(url.Parse(page.EvalString(`() => window.copied`)))(t)
	reopened := openLive(t, browser.Options{Path: "#" + shared.Fragment})
	reopened.WaitText(".diff-lines", "insert overwrite into")
	reopened.WaitFor(`() => document.querySelector("#diff-warehouse-1").value === "snowflake"`)
	choose(reopened, "#diff-warehouse-1", "postgres")
	reopened.WaitText(`[data-side="1"] .diff-notes`, "Postgres")
	reopened.Click("#diff-warehouses")
	reopened.WaitText(`[data-side="1"] .diff-facts`, "Snowflake")
}

func TestOneConfigGetsAVerdictOnEachWarehouse(t *testing.T) {
	page := openLive(t, browser.Options{})
	page.Click("#show-across")
	page.WaitText("#across-strategy", "insert_overwrite")
	choose(page, "#across-strategy", "insert_overwrite")
	page.Click("#run-across")
	page.WaitText(`[data-pane="on_athena"] .across-why`, "Your SQL is not translated")
	editModel(page, "current_date - 3", "current_date - 1")
	page.WaitText(`[data-pane="on_snowflake"] .verdict-differs`, "lost")
	page.WaitText(`[data-pane="on_bigquery"] .verdict-matches`, "matches")
	page.SaveScreenshot("across-verdicts")
	auditor(t, page)("the verdicts across warehouses")
}

func TestALinkOpensAcrossOnAPhone(t *testing.T) {
	link := linkToColumn("amount", scenario.View{Lang: "ja", Theme: "dark", Show: "across", Strategy: "microbatch"})
	for _, path := range []string{"embed.html", "index.html"} {
		page := openLive(t, browser.Options{Path: path + "#" + link.Fragment(), Width: 390, Height: 844})
		page.WaitText(`#across[data-shown="microbatch"] [data-warehouse="postgres"]`, "Postgres")
		page.Click(`.across-tabs [data-warehouse="postgres"]`)
		page.WaitText(`[data-pane="on_postgres"].active`, "キーが一致する")
		page.EvalString(`() => document.querySelector(".view-bar").scrollIntoView()`)
		page.SaveScreenshot("across-phone-" + path)
		page.Click("#support-toggle")
		page.WaitText("#support", "テーブル全体を置換")
		page.WaitFor(`() => document.documentElement.scrollWidth <= innerWidth && across.scrollWidth <= across.clientWidth`)
		page.SaveScreenshot("across-phone-table-" + path)
	}
}
