//go:build !js

package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/web/internal/browser"
)

const rowPlaces = `() => [...document.querySelectorAll(".project-model")].map(row => row.firstChild.textContent + row.getBoundingClientRect().top).join()`

func TestAProjectAtAGlance(t *testing.T) {
	page := openLive(t, browser.Options{})
	dir := filepath.Dir(fileOnDisk(t, "dbt_project.yml", "name: shop\nprofile: shop\nmodel-paths: [.]\n")[0])
	for name, text := range map[string]string{
		"orders.sql":     "select order_id, ordered_at from raw.orders",
		"a_forecast.sql": "{{ config(materialized='incremental', unique_key='id') }} select * from ml.predict(model m, table {{ ref('orders') }})",
		"z_sales.sql":    "{{ config(materialized='incremental', incremental_strategy='merge' if target.name == 'prod' else none) }} select order_id, ordered_at from {{ ref('orders') }}",
	} {
		testkit.Check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	dropOnModel(t, page, []string{dir})
	page.WaitText("#project-status", "Which warehouse")
	page.WaitFor(`() => document.activeElement.id === "project-warehouse"`)
	page.SaveScreenshot("glance-warehouse")
	page.Click("#project-settings summary")
	page.MustElement("#profiles-input").MustSetFiles(fileOnDisk(t, "profiles.yml",
		"shop: {target: dev, outputs: {dev: {type: bigquery, project: p, dataset: dev}, prod: {type: bigquery, project: p, dataset: marts}}}")...)
	page.WaitText("#project-target", "prod")
	page.MustElement("#project-target").MustSelect("prod")
	page.WaitText("#project-models", "merge")

	// The focus holds the rows still while the verdicts come.
	page.WaitFor(`() => document.querySelector(".project-model")?.focus() ?? document.activeElement.matches(".project-model")`)
	// The order may have changed just before that, so the list is drawn once more before it is measured.
	for _, open := range []int{1, 0} {
		page.EvalString(`() => [...document.querySelectorAll(".project-results")].find(b => b.textContent.includes("z_sales")).click()`)
		waitCount(page, ".project-account", open)
	}
	before := page.EvalString(rowPlaces)
	page.WaitText("#project-done", "Probed 2 of 2")
	if after := page.EvalString(rowPlaces); after != before {
		t.Errorf("the rows moved from %s to %s", before, after)
	}
	page.Click("#project-sort")
	page.WaitText("#project-models li:nth-child(1)", "Goes wrong on an ordinary day")
	page.WaitText("#project-models li:nth-child(2)", "Not tried")
	page.Click(".project-results")
	page.WaitText(".project-account", "Warning")
	page.SaveScreenshot("glance")
	auditor(t, page)("the list")

	page.Click("#project-search")
	page.Type("ＳＡＬＥＳ")
	page.Press(input.Enter)
	page.WaitText(mergePane, "`marts`.`z_sales`")
	page.WaitFor(`() => document.activeElement.id === "project-list"`)
	page.Press(input.Enter)
	page.WaitText("#project-models", "Goes wrong on an ordinary day")

	page.Press(input.Escape)
	page.Click("#language")
	page.Resize(390, 780)
	page.SaveScreenshot("glance-header-narrow")
	page.Click("#project-list")
	page.WaitText("#project-models", "ふだんの日でも壊れます")
	page.SaveScreenshot("glance-narrow")
	page.WaitFor(`() => ["#project", "#project-models"].map(s => document.querySelector(s)).every(e => e.scrollWidth <= e.clientWidth)`)
	page.Click("#project-close")
	waitCount(page, "#project, #project-list", 0)
}
