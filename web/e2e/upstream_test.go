//go:build !js

package e2e

import (
	"testing"

	"github.com/increlab/increlab/web/internal/browser"
)

func TestAnInputTakesItsModelByPaste(t *testing.T) {
	page := openLive(t, browser.Options{Language: "ja-JP"})
	retype(page, editor("model"), "{{ config(materialized='incremental', unique_key='id') }}\nselect id, day from {{ ref('paid') }}")
	page.WaitText(mergePane, "`paid`")
	page.Click("#tab-config")
	retype(page, "#upstream-model", "select id, day\nfrom {{ ref('all_orders') }}\nwhere {{ 1 + }}")
	page.WaitText("#upstream-model-status", "3 行目")

	page.Click("#tab-model")
	page.WaitText("#problems", "上流モデル paid")
	page.Click("#problems .link")
	page.WaitFor(`() => {
		const box = document.activeElement;
		return box.id === "upstream-model" && box.value.slice(box.selectionStart, box.selectionEnd) === "where {{ 1 + }}";
	}`)
	page.Type("where status = 'paid'")
	page.WaitText("#upstream-model-status", "テーブルとして参照")
	page.Click("#upstream-ephemeral")
	page.WaitText(mergePane, "__dbt__cte__paid as (")
	page.WaitText(mergePane, "`all_orders`")
	page.WaitText("#upstream-model-status", "CTE として埋め込みました")
	page.SaveScreenshot("upstream")
	auditor(t, page)("an upstream model")

	page.Click("#upstream-remove")
	page.WaitText(mergePane, "`paid`")
}
