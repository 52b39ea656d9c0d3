//go:build !js

package e2e

import (
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/web/internal/browser"
)

// correspondents are a sender, and a reader in a profile of their own who opens each link in turn.
type correspondents struct {
	t              *testing.T
	sender, reader *browser.Page
}

func correspond(t *testing.T) correspondents {
	t.Helper()
	options := browser.Options{Script: recordSharing, Width: 1440, Height: 900}
	reader := openLive(t, options)
	return correspondents{t, openLive(t, options), reader}
}

// read turns to the reader's tab and back, since one in the background draws nothing.
func (c correspondents) read(look func(reader *browser.Page)) {
	c.t.Helper()
	testkit.Must(c.reader.Activate())(c.t)
	look(c.reader)
	testkit.Must(c.sender.Activate())(c.t)
}

// sent is what a button should share. The Markdown has one text and lacks another, and the reader's page agrees with the sender's in a part.
type sent struct{ button, subject, has, lacks, part string }

// send needs the sender's part to have settled.
func (c correspondents) send(want sent) {
	c.t.Helper()
	shown := c.sender.Text(want.part)
	_, fragment, _ := strings.Cut(copyFromShare(c.sender, want.button), "#")
	c.sender.WaitText("#share-subject", want.subject)

	openShareTab(c.sender, "markdown")
	if text := c.sender.Text("#share-text"); !strings.Contains(text, want.has) || strings.Contains(text, want.lacks) {
		c.t.Errorf("%s should have %q and lack %q:\n%s", want.subject, want.has, want.lacks, text)
	}
	openShareTab(c.sender, "png")
	c.sender.WaitFor(`() => document.querySelector(".share-picture img").naturalWidth === 2 * 680`)
	c.sender.SaveScreenshot("share " + want.subject)
	c.sender.Press(input.Escape)
	waitFocusOn(c.sender, want.button)

	c.read(func(reader *browser.Page) {
		reader.EvalString(`fragment => { location.hash = fragment }`, fragment)
		reader.WaitFor(`(part, shown) => document.querySelector(part)?.textContent === shown`, want.part, shown)
		reader.SaveScreenshot("read " + want.subject)
	})
}

// wantInSight waits until an element of the reader's is not scrolled away or covered.
func (c correspondents) wantInSight(selector string) {
	c.t.Helper()
	c.read(func(reader *browser.Page) { reader.WaitFor(inSight, selector) })
}

const inSight = `selector => {
		const element = document.querySelector(selector), box = element.getBoundingClientRect();
		return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + Math.min(box.height / 2, 8)));
	}`

const (
	modelJinja = "{{ config("
	mergeSQL   = "when not matched"
)

func TestEachViewOfTheSQLIsSharedAsItself(t *testing.T) {
	const lastPane, overwrite = `[data-pane="delete+insert"]`, overwritePane + ` .caption[data-actions~="overwrite"]`
	c := correspond(t)
	page := c.sender

	page.EvalString(`selector => document.querySelector(selector).scrollIntoView({behavior: "instant"})`, lastPane)
	c.send(sent{"#share", "The SQL", modelJinja, "estimated cost", ".pane-view .panes"})
	c.wantInSight(lastPane)

	c.send(sent{overwrite + " .icon-share", "The merge statement (insert_overwrite)", "when not matched by source", "declare ", overwritePane + " .steps"})
	c.wantInSight(overwrite)

	page.Click("#show-diff")
	page.WaitText(".diff-lines", "merge")
	c.send(sent{"#diff-share", "The diff", "```diff", modelJinja, ".diff-lines"})

	page.Click("#show-cost")
	page.Click("#cost-in-bytes")
	choose(page, "#cost-focus", "append")
	waitValue(page, "#cost-focus", "append")
	waitCount(page, `#cost-in-bytes[aria-pressed="true"]`, 1)
	c.send(sent{"#cost-share", "cost in bytes", "GiB", mergeSQL, ".cost-sheet"})

	page.Click("#show-across")
	page.Click(`.across-tabs [data-warehouse="postgres"]`)
	waitCount(page, `[data-pane="on_postgres"].active`, 1)
	c.send(sent{"#piece-on_postgres", "The SQL (Postgres)", "Postgres", "Snowflake", ".across-panes .active .steps"})
	c.wantInSight(`[data-pane="on_postgres"]`)

	page.Click("#support-toggle")
	page.WaitText("#support", "whole table")
	c.send(sent{"#support-share", "strategies by warehouse", "whole table", mergeSQL, "#support"})
}

func TestEachViewOfTheRowsIsSharedAsItself(t *testing.T) {
	const caveat = "written for this strategy alone"
	c := correspond(t)
	page := c.sender

	page.Click("#show-probe")
	page.Click(`[data-cell="late_row insert_overwrite"][data-verdict="breaks"]`)
	page.WaitText("#witness-title", "insert_overwrite")
	page.WaitText("#witness [data-input]", "before run")
	c.send(sent{"#witness-share", "The verdict on", "before run", mergeSQL, "#witness"})
	c.send(sent{"#grid-share", "The Break it grid", "microbatch", "before run", ".probe-grid"})

	page.Click("#show-rows")
	waitRowsStatus(page, "current")
	page.Click(overwritePane + ` [data-run-number="2"]`)
	stepInto(page, overwritePane, ".step-temp")
	c.send(sent{"#piece-insert_overwrite", "of run 2 (insert_overwrite)", "__dbt_tmp", modelJinja, overwritePane + " .run-detail"})

	page.Click("#show-choose")
	page.Click(`[data-question="moves"] [data-answer="true"]`)
	page.WaitText(`#ruled-out [data-choice="microbatch"]`, "old version")
	c.send(sent{"#share", "The choice", "leaves its old version behind", mergeSQL, "#ruled-out"})

	page.Click(`#ruled-out [data-choice="microbatch"] .proof`)
	page.WaitText(`[data-pane="microbatch"] .pane-rows`, "missed")
	c.send(sent{"#piece-microbatch", "the last run (microbatch)", caveat, modelJinja, `[data-pane="microbatch"] .run-detail`})
	c.read(func(reader *browser.Page) {
		reloadAtOnce(reader)
		reader.WaitText("#proof", caveat)
	})
}
