//go:build !js

package e2e

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/web/internal/browser"
	"github.com/increlab/increlab/web/internal/examples"
	"github.com/increlab/increlab/web/internal/snippet"
)

// stilledFragment has the command make an embed's link, with its still.
func stilledFragment(t *testing.T, link scenario.Link) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), browser.Command(t), "link", "--embed", "-")
	command.Stdin = strings.NewReader("#" + link.Fragment())
	_, fragment, _ := strings.Cut(strings.TrimSpace(string(testkit.Must(command.Output())(t))), "#")
	return fragment
}

func twoMerges(t *testing.T) scenario.Link {
	t.Helper()
	view := scenario.View{Panes: []string{"merge", "insert_overwrite"}, Statement: "merge", Bare: true}
	return scenario.Link{Scenario: testkit.Must(examples.Load(examples.Opening))(t), View: view}
}

// articleOf has a frame for each fragment, with the IDs e0, e1 and so on, as the Share dialog spells them.
func articleOf(t *testing.T, site *browser.Site, fragments ...string) *browser.Site {
	t.Helper()
	page := `<!doctype html><link rel="icon" href="data:,"><title>Article</title>`
	for i, fragment := range fragments {
		frame := snippet.Frame{Site: snippet.Site(site.URL), Fragment: fragment, Height: 300, Resize: i == 0}.HTML()
		page += strings.Replace(frame, `loading="lazy"`, fmt.Sprintf(`id="e%d"`, i), 1)
	}
	return site.Blog(t, page)
}

func TestAnEmbedShowsItsContentBeforeAnyWasm(t *testing.T) {
	host := newStaticHost(t, "")
	release := host.Hold(".wasm")
	defer release()
	whole := scenario.Link{Scenario: scenario.Scenario{Name: "sales", Model: articleModel}, View: scenario.View{Panes: []string{"merge"}}}
	const markup = "<img src=x><b>bold</b>"
	forged, _ := json.Marshal(map[string]any{"parts": []any{nil, 7, map[string]any{"kind": "script", "text": "alert(1)"}, map[string]any{"kind": "text", "text": markup}}})
	fragments := []string{stilledFragment(t, twoMerges(t)), stilledFragment(t, whole), whole.Fragment(), whole.FragmentWithStill(forged)}
	article := browser.Shared(t).Open(t, articleOf(t, host.Site, fragments...), browser.Options{Width: 700, Height: 2400})

	merges, stilled, plain, handmade := article.InFrame("#e0"), article.InFrame("#e1"), article.InFrame("#e2"), article.InFrame("#e3")
	shows := `(...texts) => texts.every(text => document.body.innerText.includes(text))`
	merges.WaitFor(shows, "when matched", "when not matched by source", "stored in the link")
	stilled.WaitFor(shows, "ref('article_sales')", "when matched", "stored in the link", "Loading")
	plain.WaitFor(shows, "ref('article_sales')", "Loading")
	handmade.WaitFor(shows, markup)
	handmade.WaitFor(`() => !document.querySelector(".still :is(img, b, script)")`)
	before := fittedHeight(merges)
	article.SaveScreenshot("embeds loading")

	release()
	for _, frame := range []*browser.Page{merges, stilled, plain, handmade} {
		frame.WaitLive()
		frame.WaitFor(`() => !document.querySelector(".still, .boot-loading") && document.querySelector('[data-pane="merge"]').checkVisibility()`)
	}
	after := fittedHeight(merges)
	article.SaveScreenshot("embeds live")
	if article.EvalString(`(before, after) => String(Math.abs(before - after) < after / 4)`, before, after) != "true" {
		t.Errorf("the frame went from %s px to %s px", before, after)
	}
	merges.WaitFor(`() => !/declare|drop table/.test(document.body.textContent) && !document.querySelector("[data-editor], [data-run]")`)
	host.wantRequests(t, ".wasm", 1)
	host.wantRequests(t, "duckdb", 0)
}

func TestFiveEmbedsCostOneDownloadOfEachModule(t *testing.T) {
	host := newStaticHost(t, "no-store")
	release := host.Hold("duckdb")
	defer release()
	piece := func(view scenario.View) scenario.Link {
		view.Bare = true
		return faultyRowsLink(view)
	}
	article := browser.LaunchWithoutStorage(t).Open(t, articleOf(t, host.Site,
		stilledFragment(t, piece(scenario.View{Rows: true, Panes: []string{"merge"}})),
		piece(scenario.View{Rows: true, Panes: []string{"insert_overwrite"}}).Fragment(),
		twoMerges(t).Fragment(),
		piece(scenario.View{Show: "cost"}).Fragment(),
		piece(scenario.View{Show: "across", Table: true}).Fragment(),
	), browser.Options{Width: 700, Height: 3000})

	// Until its rows have been run, a live embed goes on showing the stored ones.
	stilled := liveFrame(article, "e0")
	stilled.WaitFor(`() => document.querySelector(".awaited") && document.querySelector(".still table").checkVisibility()`)
	stilled.SaveScreenshot("embed awaiting rows")
	release()
	for i, shown := range []string{".after-run table", ".after-run table", ".sql", ".cost-chart", "#support"} {
		frame := liveFrame(article, fmt.Sprint("e", i))
		frame.WaitFor(`shown => document.querySelector(shown)?.checkVisibility() && !document.querySelector(".still")`, shown)
	}
	for _, module := range []string{"assets/increlab-", "assets/tools-"} {
		host.wantRequests(t, module, 1)
	}
	host.wantRequests(t, ".wasm", 3)
}

func TestNoKeyOrGestureChangesAReadOnlyEmbed(t *testing.T) {
	link := scenario.Link{Scenario: scenario.Scenario{Model: articleModel}, View: scenario.View{ReadOnly: true}}
	page := openLive(t, browser.Options{Path: "embed.html#" + link.Fragment(), Width: 900})
	page.Click(editor("model") + " .cm-line")
	page.Type("typed")
	for _, keys := range [][]input.Key{{input.Backspace}, {input.Enter}, {input.ControlLeft, input.KeyZ}, {input.ControlLeft, input.KeyA}, {input.ControlLeft, input.KeyX}} {
		page.Press(keys...)
	}
	page.EvalString(`() => {
		const content = document.querySelector(".cm-content"), data = new DataTransfer(), {x, y} = content.getBoundingClientRect();
		data.setData("text/plain", "select 1");
		content.dispatchEvent(new ClipboardEvent("paste", {clipboardData: data, bubbles: true, cancelable: true}));
		content.dispatchEvent(new DragEvent("drop", {dataTransfer: data, clientX: x + 9, clientY: y + 9, bubbles: true, cancelable: true}));
	}`)
	// The run switch is the one change that it takes, so its answer comes after that of any other.
	page.Click(`[data-run="first"]`)
	page.WaitText(mergePane+" .sql", "create or replace table")
	if got := modelText(page); got != articleModel {
		t.Errorf("the model is %q", got)
	}
}

func TestAFrameFollowsItsAddressBetweenPieces(t *testing.T) {
	whole := scenario.Link{Scenario: scenario.Scenario{Model: articleModel}, View: scenario.View{ReadOnly: true}}
	page := openLive(t, browser.Options{Path: "embed.html#" + whole.Fragment(), Width: 700})
	follow := `fragment => { location.hash = fragment }`
	page.EvalString(follow, twoMerges(t).Fragment())
	page.WaitFor(`() => document.querySelector(".bare .sql")`)
	page.EvalString(follow, whole.Fragment())
	page.WaitText(editor("model"), "article_sales")
}

func TestEachPieceFitsItsFrame(t *testing.T) {
	for name, c := range map[string]struct {
		view  scenario.View
		shown string
	}{
		"statement": {twoMerges(t).View, ".sql"},
		"rows":      {scenario.View{Rows: true, Panes: []string{"merge"}}, ".after-run table"},
		"grid":      {scenario.View{Show: "probe"}, `[data-search="current"]`},
		"witness":   {scenario.View{Show: "probe", Event: "late_row"}, `[data-search="current"] ~ * #witness [data-input] table`},
		"chart":     {scenario.View{Show: "cost"}, ".cost-chart"},
		"table":     {scenario.View{Show: "across", Table: true}, "#support"},
		"across":    {scenario.View{Show: "across", Panes: []string{"on_snowflake", "on_postgres"}}, `[data-pane="on_postgres"] .sql`},
		"diff":      {scenario.View{Diff: &scenario.Diff{Left: scenario.DiffSide{Pane: "merge"}, Right: scenario.DiffSide{Pane: "insert_overwrite"}}}, ".diff-block"},
	} {
		t.Run(name, func(t *testing.T) {
			link := twoMerges(t)
			link.View, link.View.Bare = c.view, true
			page := openLive(t, browser.Options{Path: "embed.html#" + link.Fragment(), Width: 680})
			page.WaitFor(`shown => document.querySelector(shown)?.checkVisibility()`, c.shown)
			for _, width := range []int{680, 390} {
				page.Resize(width, 1000)
				page.WaitFor(`width => innerWidth === width && document.documentElement.scrollWidth <= width &&
					[...document.querySelectorAll(".embed *")].every(box => !box.checkVisibility() || getComputedStyle(box).overflowY !== "auto" || box.scrollHeight <= box.clientHeight + 1)`, width)
				page.SaveScreenshot(fmt.Sprint("embed ", name, " ", width))
			}
		})
	}
}
