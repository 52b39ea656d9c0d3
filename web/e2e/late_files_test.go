//go:build !js

package e2e

import (
	"net/http"
	"testing"

	"github.com/increlab/increlab/web/internal/browser"
)

func TestAVisitWaitsForOneLanguageAndAChangeForTheOther(t *testing.T) {
	for _, c := range []struct{ browser, other, before, after string }{
		{"en-US", "words-ja", "Share", "共有"},
		{"ja-JP", "words-en", "共有", "Share"},
	} {
		site := browser.Serve(t)
		release := site.Hold(c.other)
		defer release()
		page := browser.Shared(t).Open(t, site, browser.Options{Language: c.browser})
		page.WaitLive()
		page.Click("#language")
		wantWorking(page, "own_column")
		page.WaitText(".header", c.before)
		release()
		page.WaitText(".header", c.after)
		// The Worker words the panes.
		page.WaitFor(`(pane, japanese) => /[ぁ-ん]/.test(document.querySelector(pane).textContent) === japanese`, mergePane, c.other == "words-ja")
	}
}

func TestALanguageThatDoesNotArriveIsSaidAndCanBeAskedForAgain(t *testing.T) {
	site := browser.Serve(t)
	restore := site.Intercept("words-ja", http.NotFound)
	page := browser.Shared(t).Open(t, site, browser.Options{})
	page.WaitLive()
	page.Click("#language")
	page.WaitText("#notices", "The language could not be changed.")
	restore()
	page.Click("#language")
	page.WaitText(".header", "共有")
	page.TakeProblems() // The browser logs each request that fails.
}

func TestMissingWordsOrStylesOfferARetry(t *testing.T) {
	for _, file := range []string{"words-en", "assets/live-"} {
		site := browser.Serve(t)
		restore := site.Intercept(file, http.NotFound)
		page := browser.Shared(t).Open(t, site, browser.Options{})
		page.WaitText(".boot-notice", "Try again")
		restore()
		page.Click(".boot-notice button")
		page.WaitLive()
		page.WaitText(".header", "Share")
		page.TakeProblems()
	}
}

func TestTheLiveStylesheetChangesNothingThatWasPrerendered(t *testing.T) {
	for _, options := range []browser.Options{{}, {Language: "ja-JP", Width: 390}} {
		page, _ := openHeld(t, options)
		page.WaitFor(`() => document.querySelector("#live-style")?.sheet?.cssRules.length && document.querySelector(".cm-line")`)
		changed := page.EvalString(`() => {
			const shown = [...document.querySelectorAll("*")].filter(element => element.checkVisibility());
			const styles = () => shown.map(element => ["", "::before", "::after"].flatMap(part => {
				const style = getComputedStyle(element, part);
				return part && style.content === "none" ? [] : [...style].map(name => style.getPropertyValue(name));
			}).join());
			const whole = styles();
			document.querySelector("#live-style").sheet.disabled = true;
			return styles().flatMap((style, at) => style === whole[at] ? [] : [shown[at].cloneNode().outerHTML]).slice(0, 5).join(" ");
		}`)
		if changed != "" {
			t.Errorf("live.css styles %s", changed)
		}
	}
}
