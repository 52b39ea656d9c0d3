//go:build !js

package e2e

import (
	"testing"

	"github.com/increlab/increlab/web/internal/browser"
)

func TestTheQuestionsChooseAStrategy(t *testing.T) {
	page := openOrders(t, browser.Options{Width: 1440, Height: 900, Dark: true})
	answer := func(question, value string) {
		button := `[data-question="` + question + `"] [data-answer="` + value + `"]`
		page.Click(button)
		waitCount(page, button+`[aria-pressed="true"]`, 1)
	}
	model := page.EvalString(`() => increlabBridge.getText("model")`)
	waitModel := func() { page.WaitFor(`text => increlabBridge.getText("model") === text`, model) }
	page.Click("#show-choose")
	waitCount(page, "#ranking > li", 6)
	waitCount(page, "#capabilities tbody tr", 7)
	page.WaitText(`#ruled-out [data-choice="delete+insert"]`, "refuses")

	answer("deletes", "true")
	choose(page, "#late-days", "3")
	page.WaitText("#choice-advice", "As it is written")
	waitCount(page, ".winner, .switch-to", 0)
	page.SaveScreenshot("choice")

	answer("moves", "true")
	waitCount(page, `[data-question="updates"] [data-answer="true"][aria-pressed="true"]`, 1)
	page.WaitText("#choice-advice", "materialized='table'")
	page.Click(`#ruled-out [data-choice="microbatch"] .proof`)
	page.WaitText("#proof", "leaves its old version behind")
	page.WaitText(`[data-strategy="microbatch"] .verdict:not(.verdict-outdated)`, "1 stale")
	page.WaitText(`[data-pane="microbatch"] .pane-rows`, "missed")
	page.SaveScreenshot("choice-proof")
	page.Click("#proof-back")
	waitModel()
	page.WaitText("#choice-advice", "post_hook")

	answer("deletes", "false")
	choose(page, "#late-days", "0")
	waitCount(page, `#ranking > :first-child[data-choice="merge"]`, 1)
	choose(page, "#language", "ja")
	page.WaitText("#ranking > :first-child", "キーで更新します")
	page.Click("#capabilities tbody tr:last-child")
	page.SaveScreenshot("choice-table")
	page.Resize(390, 844)
	page.WaitFor(`() => [...document.querySelectorAll("#choice :is(td, li, .question), #show-choose")].every(e => e.getBoundingClientRect().right <= 390)`)
	for _, part := range []string{"questions", "capabilities"} {
		page.EvalString(`id => { document.getElementById(id).scrollIntoView(); return "" }`, part)
		page.SaveScreenshot("choice-narrow-" + part)
	}
}

func TestChooseRanksOnRows(t *testing.T) {
	page := openOrders(t, browser.Options{Width: 1440, Height: 900})
	page.Click("#show-choose")
	page.Click("#rank-on-rows")
	waitCount(page, `[data-question="reruns"] [data-answer="true"][aria-pressed="true"]`, 1)
	waitCount(page, "#ranking > .winner", 1)
	page.WaitText(`#ranking [data-choice="merge"]`, "As it is, your model held")
	page.SaveScreenshot("choice-ranked")

	const offer = `#ranking [data-choice="insert_overwrite"]`
	switchTo(page, offer)
	page.WaitText(provedSwitch+" #switch-patch", "insert_overwrite")
	page.Click("#switch-close")
	waitFocusOn(page, offer+" .switch-to")

	page.Click(`[data-question="backfills"] [data-answer="true"]`)
	page.WaitText("#choice .answer", "This ranking is out of date")
	waitCount(page, ".winner, .switch-to", 0)
}
