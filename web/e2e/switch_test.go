//go:build !js

package e2e

import (
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/increlab/increlab/web/internal/browser"
)

const provedSwitch = `#switch-dialog[data-switch="proved"]`

// switchTo opens the dialog on a pane, and waits for its proof.
func switchTo(page *browser.Page, pane string) {
	page.Click(pane + " .switch-to")
	page.WaitText(provedSwitch+` [data-event="ordinary"] td:last-child[data-verdict="holds"]`, "")
}

func TestAWitnessIsFixedUntilItIsHeld(t *testing.T) {
	page := openLive(t, browser.Options{Width: 1440, Height: 900})
	page.Click("#see-how")
	page.Click(`[data-cell="missed_run insert_overwrite"]`)
	page.WaitText("#witness-title", "insert_overwrite")
	waitCount(page, "#witness-fix", 0)
	page.Click(`[data-cell="missed_run"][data-verdict="breaks"]`)
	page.Click("#witness-fix")
	page.WaitText(provedSwitch+` [data-event="missed_run"] td:last-child`, "held")
	page.WaitText("#switch-cost", "$")
	page.SaveScreenshot("fix it")
	page.Click("#switch-apply")
	page.WaitText(`#probe:not(.outdated) [data-cell="missed_run"][data-verdict="holds"]`, "held")
	page.SaveScreenshot("fixed")
}

func TestASwitchIsAppliedAndUndoneByKeyboard(t *testing.T) {
	page := openLive(t, browser.Options{Width: 1440, Height: 900})
	before := modelText(page)
	page.SaveScreenshot("switch panes")
	page.Click(overwritePane + " .switch-to")
	waitFocusOn(page, "#switch-body")
	page.Press(input.Escape)
	waitFocusOn(page, overwritePane+" .switch-to")

	page.Press(input.Enter)
	page.WaitText(provedSwitch+" #switch-patch", "insert_overwrite")
	page.WaitText("#switch-gives-up", "say so under Choose")
	page.SaveScreenshot("switch")
	if modelText(page) != before {
		t.Error("the model changed before Apply")
	}
	page.Press(input.Tab)
	page.Press(input.Tab)
	waitFocusOn(page, "#switch-apply")
	page.Press(input.Enter)
	waitCount(page, overwritePane+" .pane-header .mark-own", 1)
	waitFocusOn(page, "#undo-adoption")
	page.Press(input.Enter)
	waitModel(page, before)
	waitCount(page, mergePane+" .pane-header .mark-own", 1)
}

func TestMicrobatchIsSwitchedToOnAPhoneOnceItsBeginIsConfirmed(t *testing.T) {
	page := openLive(t, browser.Options{Language: "ja-JP", Width: 390, Height: 844, Dark: true})
	page.Click(`[data-strategy="microbatch"] button`)
	page.SaveScreenshot("switch panes phone")
	switchTo(page, `[data-pane="microbatch"]`)
	waitCount(page, "#switch-apply:disabled", 1)
	page.SaveScreenshot("switch phone")
	if page.EvalString(`() => { const body = document.querySelector("#switch-body"); return String(body.scrollWidth > body.clientWidth) }`) != "false" {
		t.Error("the dialog scrolls sideways")
	}
	begin := page.EvalString(`() => document.querySelector("#switch-date").value`)
	page.Click("#switch-confirm")
	waitFocusOn(page, "#switch-apply")
	page.Press(input.Enter)
	waitFocusOn(page, "#undo-adoption")
	if model := modelText(page); begin == "" || !strings.Contains(model, begin) {
		t.Errorf("begin was %q, and the model is %s", begin, model)
	}
}
