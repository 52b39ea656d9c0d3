//go:build !js

package e2e

import (
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/browser"
)

// The emoji puts code points and UTF-16 out of step before the cause.
const modelWithMistakes = `{{ config(materialized='incremental', incremental_strategy='insert_overwrite',
    partition_by={'field': 'day'}, unique_key='id',
    description='🍣', on_schema_chnge='ignore') }}
select id, day from {{ ref('orders') }}
{% if is_incremental() %}where day >= current_date - 2{% endif %}`

const (
	keyIgnored = ` [data-finding="key_ignored"]`
	misspelt   = overwritePane + ` [data-finding="config_key_unknown"]`
)

func waitModel(page *browser.Page, text string) {
	page.WaitFor(`text => increlabBridge.getText("model") === text`, text)
}

func waitWarned(page *browser.Page, text string, underlined bool) {
	page.WaitFor(`(text, underlined) => [...document.querySelectorAll('[data-editor="model"] .underline-warning')]
		.map(e => e.textContent).join("").includes(text) === underlined`, text, underlined)
}

// openLine opens the warning, or the notes, that hold an element.
func openLine(page *browser.Page, finding string) {
	page.WaitFor(`finding => {
		const line = document.querySelector(finding)?.closest("details");
		if (line && !line.open) line.querySelector("summary").click();
		return line?.open;
	}`, finding)
}

func TestFindingsAreShownFixedAndSilenced(t *testing.T) {
	page := openLive(t, browser.Options{Width: 1440, Height: 900})
	page.SaveScreenshot("findings-opening")
	retype(page, editor("model"), modelWithMistakes)
	waitWarned(page, "on_schema_chnge", true)
	// It is a note, and so folded away.
	page.WaitFor(`(has, lacks) => document.querySelector(has) && !document.querySelector(lacks)`, overwritePane+keyIgnored, mergePane+keyIgnored)
	page.WaitText(`[data-strategy="insert_overwrite"]`, "1 warning")
	auditor(t, page)("findings")

	fixed := strings.Replace(modelWithMistakes, "on_schema_chnge", "on_schema_change", 1)
	openLine(page, misspelt)
	page.SaveScreenshot("findings-open")
	page.Click(misspelt + ` [data-action="fix"]`)
	waitModel(page, fixed)
	waitCount(page, misspelt, 0)
	waitWarned(page, "on_schema", false)
	page.WaitFor(`() => document.querySelector(".cm-focused")`)
	page.Press(input.ControlLeft, input.KeyZ)
	waitModel(page, modelWithMistakes)
	waitWarned(page, "on_schema_chnge", true)

	page.MustElementR(".underline-warning", "on_schema_chnge").MustHover()
	page.WaitText(".cm-tooltip-lint", "Warning: ")
	page.SaveScreenshot("findings-tooltip")
	page.Click(".cm-diagnosticAction")
	waitModel(page, fixed)
	waitCount(page, misspelt, 0)

	openLine(page, overwritePane+keyIgnored)
	page.Click(overwritePane + keyIgnored + ` [data-action="place"]`)
	page.WaitFor(`() => document.querySelector(".cm-focused .cm-activeLine")?.textContent.includes("unique_key")`)
	page.Click(overwritePane + keyIgnored + ` [data-action="example"]`)
	page.WaitFor(`() => document.querySelector("#pitfall") && increlabBridge.getText("model").includes("delivery_id")`)
	page.Click("#go-back")
	waitModel(page, fixed)

	page.Click("#show-sql")
	openLine(page, overwritePane+keyIgnored)
	page.Click(overwritePane + keyIgnored + ` [data-action="silence"]`)
	waitCount(page, overwritePane+keyIgnored, 0)
}

func TestAReadOnlyEmbedsFindingsLeadToTheirDocs(t *testing.T) {
	link := scenario.Link{Scenario: scenario.Scenario{Model: modelWithMistakes}, View: scenario.View{Lang: "ja", ReadOnly: true}}
	page := openLive(t, browser.Options{Path: "embed.html#" + link.Fragment(), Width: 390, Height: 844, Dark: true})
	page.WaitText(misspelt, "警告")
	waitWarned(page, "on_schema_chnge", true)
	openLine(page, misspelt)
	waitCount(page, `.finding :is([data-action="fix"], [data-action="silence"])`, 0)
	page.SaveScreenshot("findings-embed")

	page.MustNavigate(page.EvalString(`link => document.querySelector(link).href`, overwritePane+keyIgnored+` [data-action="docs"]`))
	page.WaitText(`[lang="ja"] :target`, "key_ignored")
	page.SaveScreenshot("findings-docs")
	page.Click(":target p a")
	page.WaitFor(`() => document.querySelector("#pitfall") && document.documentElement.lang === "ja"`)
}

func TestFailingRunsAndWrongRowsAreUnderlinedAsTheyAreTyped(t *testing.T) {
	const totals = `{{ config(materialized='incremental') }}
select customer_id, sum(amount) as total, max(paid_at) as last_paid_at from {{ ref('payments') }} where amount > 0
{% if is_incremental() %}where paid_at > (select max(last_paid_at) from {{ this }}){% endif %}
group by 1`
	page := openLive(t, browser.Options{Width: 1440, Height: 900})
	retype(page, editor("model"), totals)
	waitWarned(page, "where", true)
	editModel(page, "%}where", "%}and")
	waitWarned(page, "where", false)

	page.Click("#tab-config")
	retype(page, editor("config"), "unique_key: customer")
	page.WaitText(`[data-editor="config"] .underline-warning`, "")
	waitCount(page, mergePane+` [data-finding="column_not_selected"]`, 1)
	page.SaveScreenshot("findings-config")
	page.Type("_id")
	waitCount(page, `[data-editor="config"] .underline-warning`, 0)

	page.Click("#tab-model")
	openLine(page, mergePane+` [data-finding="partial_aggregate"]`)
	waitCount(page, mergePane+` [data-finding="partial_aggregate"] [data-action="show-me"]`, 1)
	waitWarned(page, "paid_at", true)
	page.SaveScreenshot("findings-model")
}
