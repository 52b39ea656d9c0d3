//go:build !js

package e2e

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/browser"
)

func waitFocusOn(page *browser.Page, selector string) {
	page.WaitFor(`selector => document.activeElement.matches(selector)`, selector)
}

// tabTo presses Tab until an element has the focus.
func tabTo(t *testing.T, page *browser.Page, selector string) {
	t.Helper()
	for range 40 {
		if page.EvalString(`selector => String(document.activeElement.matches(selector))`, selector) == "true" {
			return
		}
		page.Press(input.Tab)
	}
	t.Fatalf("Tab does not reach %s", selector)
}

// slideIsWhole holds once nothing on the slide waits for a Worker.
const slideIsWhole = `() => document.querySelector("#slide") && !document.querySelector(
	'#slide :is([data-slide="waiting"], #cost:empty, .diff-lines:empty, .across-panes:empty, .choice-table[hidden], ' +
	'[data-input]:not(:has(table)), [data-slide="support"]:not(:has(#support)))')`

// slidePlace changes with every press that does anything.
const slidePlace = `() => document.querySelector("#present-position").textContent + " at " +
	[...document.querySelectorAll("#slide, #slide *")].reduce((sum, e) => sum + 1e4 * e.scrollTop + e.scrollLeft, 0)`

const slideIsAtItsEnd = `() => String([...document.querySelectorAll("#slide, #slide .rows-table")].every(e =>
	e.scrollHeight - e.scrollTop - e.clientHeight < 3 && e.scrollWidth - e.scrollLeft - e.clientWidth < 3))`

// readSlide notes each line of text that is wholly in view, and gives the first that never has been, or that is small.
const readSlide = `fresh => {
	if (fresh) window.linesSeen = new Set();
	const texts = document.createTreeWalker(document.querySelector("#slide"), NodeFilter.SHOW_TEXT), range = new Range();
	const inView = (line, e) => {
		const room = e.getBoundingClientRect();
		return (getComputedStyle(e).overflow === "visible" ||
			line.top >= room.top - 2 && line.bottom <= room.bottom + 2 && line.left >= room.left - 2 && line.right <= room.right + 2) &&
			(e.id === "slide" || inView(line, e.parentElement));
	};
	let fault = "";
	for (let text, number = 0; (text = texts.nextNode()); number++) {
		const parent = text.parentElement;
		if (!text.data.trim() || !parent.checkVisibility({ visibilityProperty: true }) || parent.closest(".visually-hidden, select, title")) continue;
		if (parseFloat(getComputedStyle(parent).fontSize) * parent.currentCSSZoom < 15) fault ||= "small: " + text.data;
		range.selectNode(text);
		[...range.getClientRects()].forEach((line, i) => {
			if (inView(line, parent)) linesSeen.add(number + " " + i);
			if (!linesSeen.has(number + " " + i)) fault ||= "out of view: " + text.data;
		});
	}
	return fault;
}`

// walkSlides presses → from the first slide to the last, and fails if it leaves one that has not all been in view. It gives their texts.
func walkSlides(t *testing.T, page *browser.Page, name string) (texts []string) {
	t.Helper()
	page.WaitFor(slideIsWhole)
	count, _ := strconv.Atoi(strings.TrimPrefix(page.Text("#present-position"), "1 / "))
	for number := 1; number <= count; number++ {
		position := fmt.Sprintf("%d / %d", number, count)
		if page.WaitFor(slideIsWhole); page.Text("#present-position") != position {
			t.Fatalf("%s: slide %s is numbered %s", name, position, page.Text("#present-position"))
		}
		page.SaveScreenshot(fmt.Sprintf("slide-%s-%02d", name, number))
		texts = append(texts, page.EvalString(`() => document.querySelector("#slide").innerText`))
		fault := page.EvalString(readSlide, true)
		for fault != "" || number < count {
			if number == count && page.EvalString(slideIsAtItsEnd) == "true" {
				break
			}
			from := page.EvalString(slidePlace)
			page.Press(input.ArrowRight)
			if page.WaitFor(`from => (`+slidePlace+`)() !== from`, from); page.Text("#present-position") != position {
				break
			}
			fault = page.EvalString(readSlide, false)
		}
		if fault != "" {
			t.Errorf("%s, slide %s has text that is %s", name, position, fault)
		}
	}
	return texts
}

func leaveSlides(page *browser.Page) {
	page.Press(input.Escape)
	waitCount(page, "#presentation", 0)
	waitFocusOn(page, "#more-toggle")
}

func wantSlides(t *testing.T, name string, texts []string, wanted ...string) {
	t.Helper()
	for _, text := range wanted {
		at := slices.IndexFunc(texts, func(slide string) bool { return strings.Contains(slide, text) })
		if at < 0 {
			t.Fatalf("%s has no %q after the slides before, in %q", name, text, texts)
		}
		texts = texts[at+1:]
	}
}

func TestARemoteReachesAllOfEachViewAndTheStory(t *testing.T) {
	language := cmp.Or(os.Getenv("INCRELAB_SLIDES_LANGUAGE"), "en") // For screenshots in Japanese. What is looked for is in both.
	page := openLive(t, browser.Options{Width: 1280, Height: 720, Language: language})
	model := modelText(page)
	clickInMenu(page, "#present-story")
	wantSlides(t, "the story", walkSlides(t, page, language+"-story"), "is_incremental()", "merge into", "stg_orders", "order_id", "+where")
	waitCount(page, `#slide [data-event="late_row"] [data-verdict]`, 2)
	page.Click(`[data-chapter="outcome"]`)
	waitCount(page, "#slide #witness-table .row-missing", 1)
	if leaveSlides(page); modelText(page) != model {
		t.Errorf("the story changed the model to %s", modelText(page))
	}

	for _, id := range []string{"delete+insert", "insert_overwrite_static", "microbatch", "append"} {
		page.Click(`[id="pick-` + id + `"]`)
	}
	for _, view := range []struct {
		name, control, ready string
		wanted               []string
	}{
		{"sql", "#show-sql", "#probe-line", []string{"merge into", "declare", "create or replace", "merge into", "drop table"}},
		{"rows", "#show-rows", `#rows-bar[data-status="current"]`, []string{"order_id", "order_id", "insert_overwrite"}},
		{"probe", "#show-probe", `#probe:not(:has([data-verdict="pending"])) [data-search="current"]`, []string{"microbatch", "stg_orders", "stg_orders"}},
		{"cost", "#show-cost", ".cost-sheet", []string{"microbatch", "merge"}},
		{"choose", "#show-choose", "#capabilities td", []string{"merge", "BigQuery"}},
		{"diff", "#show-diff", ".diff-block", []string{"merge into"}},
		{"across", "#show-across", ".across-panes .sql", []string{"Snowflake", "merge into", "Snowflake"}},
		{"support", "#support-toggle", "#support", []string{"microbatch"}},
	} {
		page.Click(view.control)
		page.WaitFor(`selector => document.querySelector(selector)`, view.ready)
		clickInMenu(page, "#present")
		wantSlides(t, view.name, walkSlides(t, page, language+"-"+view.name), view.wanted...)
		leaveSlides(page)
	}
}

func TestPresentingByKeyboard(t *testing.T) {
	link := faultyRowsLink(scenario.View{})
	var columns strings.Builder
	for i := range 30 {
		fmt.Fprintf(&columns, "id as copy_%d,\n", i)
	}
	link.Scenario.Model = strings.Replace(link.Scenario.Model, "select ", "select "+columns.String(), 1)
	page := openLive(t, browser.Options{Path: "#" + link.Fragment(), Width: 1280, Height: 720})
	waitCount(page, mergePane+" .sql", 1)
	tabTo(t, page, "#more-toggle")
	page.Press(input.ArrowDown)
	waitFocusOn(page, "#present")
	page.Press(input.Enter)
	waitFocusOn(page, "#slide")
	tabTo(t, page, "#slide .fold-select")
	page.Press(input.Enter)
	page.WaitFor(`() => document.querySelector("#slide").innerText.includes("copy_29,")`)

	// With its SELECT spelt out, the first slide is too long, so each key scrolls it before it turns.
	const isAt = `(number, scrolled) => document.querySelector("#present-position").textContent.startsWith(number + " /") &&
		document.querySelector("#slide").scrollTop > 0 === scrolled`
	for _, keys := range [][2]input.Key{{input.Space, input.ArrowLeft}, {input.PageDown, input.PageUp}} {
		page.Press(keys[0])
		page.WaitFor(isAt, 1, true)
		page.Press(keys[1])
		page.WaitFor(isAt, 1, false)
	}
	page.Press(input.End)
	page.WaitText("#slide .note-refusal", "delete+insert")
	last := page.Text("#present-position")
	leaveSlides(page)
	clickInMenu(page, "#present")
	page.WaitText("#present-position", last)
	page.Press(input.Home)
	page.WaitFor(isAt, 1, false)
	page.Click("#present-exit")
	waitFocusOn(page, "#more-toggle")

	// Its rows are wider than a slide.
	link.View = scenario.View{Rows: true, Panes: []string{"merge"}}
	setFragment(page, link.Fragment())
	waitRowsStatus(page, "current")
	clickInMenu(page, "#present")
	wantSlides(t, "rows", walkSlides(t, page, "wide"), "copy_29", "missing")
}
