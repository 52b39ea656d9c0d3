//go:build !js

package e2e

import (
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/browser"
)

const modelWithUnknowns = `{{ config(materialized='incremental', unique_key='id') }}
{% set latest = run_query('select max(day) as day from ' ~ this) %}
select *, {{ money.in_dollars('amount') }} as usd
from {{ ref('payments') }}
where region = '{{ var("region") }}'
{% if is_incremental() %} and day > '{{ latest.rows[0][0] }}' {% endif %}`

func waitPanesWith(page *browser.Page, text string, count int) {
	page.WaitFor(`(text, count) => [...document.querySelectorAll("[data-pane] .steps")].filter(p => p.textContent.includes(text)).length === count`, text, count)
}

func openNeed(page *browser.Page, selector string) {
	page.Click(selector)
	page.WaitFor(`() => document.activeElement.id === "need-text"`)
}

func TestWhatAPastedModelLacksCanBeSupplied(t *testing.T) {
	page := openLive(t, browser.Options{})
	retype(page, editor("model"), modelWithUnknowns)
	waitPanesWith(page, "in_dollars", 7)
	page.WaitText("#missing", "money.in_dollars")
	page.WaitFor(`() => document.querySelectorAll('[data-editor="model"] .cm-lintRange-warning').length >= 3`)
	page.SaveScreenshot("missing-list")

	// The first letter ends the need, and the rest must still arrive.
	openNeed(page, `[data-need="var"]`)
	page.Type("e")
	waitCount(page, `.supplied[data-need="var"]`, 1)
	page.Type("mea")
	waitPanesWith(page, "'emea'", 7)

	openNeed(page, `[data-need="macro"]`)
	page.Type("amount / 100")
	waitPanesWith(page, "amount / 100", 7)

	openNeed(page, `[data-need="answer"]`)
	page.WaitText(".need-sql", "select max(day)")
	page.Type("day\n2025-06-20")
	page.WaitText(mergePane, "day > '2025-06-20'")

	openNeed(page, `[data-need="columns"]`)
	page.Type("id int64,\nday dat")
	page.WaitText("#need-text-status", "Line 2")
	page.SaveScreenshot("missing-problem")
	page.Type("e, amount numeric")
	page.WaitText("#missing-toggle", "Nothing is missing")
	waitPanesWith(page, "?›", 0)

	page.Click(`[data-need="var"]`)
	page.WaitFor(`() => document.querySelector("input#need-text")?.value === "emea"`)
	page.Click("#need-remove")
	waitPanesWith(page, "'emea'", 0)
	page.Press(input.Escape)
	page.Click(mergePane + " .pane-notes > summary")
	openNeed(page, mergePane+` [data-supply="var"]`)

	choose(page, "#language", "ja")
	page.Resize(390, 844)
	page.WaitText("#missing-toggle", "不足")
	page.SaveScreenshot("missing-narrow")
	page.Click("#tab-config")
	page.WaitFor(`() => document.querySelector("#answer-0")?.value === "day\n2025-06-20"`)
}

func TestAnAssumptionIsWrittenInAndTheExistingTableIsSet(t *testing.T) {
	page := openLive(t, browser.Options{})
	const model = "{{ config(\n    materialized = \"incremental\",\n    on_schema_change = \"sync_all_columns\"\n) }}\nselect 1 as id, current_date as day"
	retype(page, editor("model"), model)
	page.WaitText(mergePane, "1 as id")
	page.Click(mergePane + " .pane-notes > summary")
	page.Click(mergePane + ` [data-adopt="unique_key"]`)
	page.WaitText(mergePane+" .pane-header .mark-own", "")
	keyed := strings.Replace(model, `columns"`, "columns\",\n    unique_key = \"id\"", 1)
	page.WaitFor(`text => increlabBridge.getText("model") === text`, keyed)
	openLine(page, overwritePane+` [data-adopt="partition_by"]`)
	page.Click(overwritePane + ` [data-adopt="partition_by"]`)
	page.WaitFor(`() => increlabBridge.getText("model").includes("partition_by")`)
	page.WaitText("#adopted", "config()")
	page.SaveScreenshot("adopted")
	page.Click(editor("model"))
	page.Press(input.ControlLeft, input.KeyZ)
	page.WaitFor(`text => increlabBridge.getText("model") === text`, keyed)
	waitCount(page, mergePane+" .pane-header .mark-own", 1)

	page.Click("#settings-toggle")
	waitCount(page, "#existing-kind", 1)
	choose(page, "#existing-kind", "table")
	page.Click("#existing-columns-start")
	page.WaitFor(`() => document.activeElement.value === "id INT64\nday DATE"`)
	page.Type("\nlegacy string")
	page.WaitText(mergePane, "drop column")
	page.SaveScreenshot("existing")

	page.Click("#settings .switch button")
	page.WaitFor(`() => document.querySelector("#existing-kind").value === "none"`)
	page.Click("#settings .switch button:last-child")
	page.WaitFor(`() => document.querySelector("#existing-columns")?.value.endsWith("legacy string")`)
	retype(page, "#existing-partition_by-field", "day")
	page.WaitText(mergePane, "delete_table")
	choose(page, "#language", "ja")
	page.Resize(390, 844)
	page.WaitText("#settings", "既存")
	page.SaveScreenshot("existing-narrow")
}

const modelWithTwoQueries = `{{ config(materialized='incremental', unique_key='id') }}
select 1 as id from {{ ref('payments') }} where true {% if execute %}
{% if is_incremental() %} and day > '{{ run_query('select max(day) from ' ~ this)[0][0] }}' {% endif %}
and country = '{{ run_query('select country from home')[0][0] }}' {% endif %}`

func checkResultsStayWithTheirQueries(page *browser.Page) {
	waitPanesWith(page, "day > '2025-06-21'", 7)
	waitPanesWith(page, "country = 'JP'", 7)
	click(page, `[data-run="first"]`)
	// Microbatch's later batches are incremental even on a first run.
	waitPanesWith(page, "day >", 1)
	waitPanesWith(page, "country = 'JP'", 7)
}

func TestTypedResultsStayWithTheirQueries(t *testing.T) {
	page := openLive(t, browser.Options{})
	retype(page, editor("model"), modelWithTwoQueries)
	waitCount(page, `[data-need="answer"]`, 2)
	openNeed(page, `.needs li:nth-child(2) [data-need="answer"]`)
	page.WaitText(".need-sql", "select country")
	page.Type("country\nJP")
	waitCount(page, `.supplied[data-need="answer"]`, 1)
	page.Click(`[data-need="answer"]:not(.supplied)`)
	page.WaitText(".need-sql", "select max(day)")
	page.WaitFor(`() => document.activeElement.id === "need-text"`)
	page.Type("day\n2025-06-21")
	checkResultsStayWithTheirQueries(page)
}

func TestALinksPositionalResultsStayWithTheirQueries(t *testing.T) {
	result := func(cell string) scenario.Answer {
		return scenario.Answer{Columns: []scenario.Column{{Name: "c"}}, Rows: [][]any{{cell}}}
	}
	s := scenario.Scenario{Model: modelWithTwoQueries, Answers: []scenario.Answer{result("2025-06-21"), result("JP")}}
	page := openLive(t, browser.Options{Path: "#" + scenario.Link{Scenario: s}.Fragment()})
	checkResultsStayWithTheirQueries(page)
	page.Click("#tab-config")
	page.WaitText(".slot-field:has(#answer-0)", "select country from home")
	page.Click("#answer-1")
	page.SaveScreenshot("results")
}
