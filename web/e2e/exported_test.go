//go:build !js

package e2e

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/browser"
)

func TestExportsInABrowser(t *testing.T) {
	site := browser.Serve(t)
	comment := "-- </script><img src=x> ``` " + strings.Repeat("日本語の長いコメントです。", 12)
	link := scenario.Link{
		Scenario: scenario.Scenario{Name: "売上", Model: "{{ config(materialized='incremental') }}\n" + comment + "\nselect id, sold_at\nfrom {{ ref('sales') }}"},
		View:     scenario.View{Lang: "ja"},
	}
	export := func(format string) string {
		return core.Export(link, core.ExportOptions{Format: format, Site: site.URL}).Text
	}
	chromium := browser.Shared(t)

	t.Run("HTML shows the panes, and goes live on Edit", func(t *testing.T) {
		page := chromium.Open(t, site.Blog(t, export("html")), browser.Options{Dark: true})
		page.WaitText(`[data-pane="merge"]`, "when matched")
		got := page.EvalString(`comment => [performance.getEntriesByType("resource").length, document.images.length,
			document.querySelector("[data-pane]").textContent.includes(comment), getComputedStyle(document.body).backgroundColor].join()`, comment)
		if got != "0,0,true,rgb(15, 19, 25)" {
			t.Errorf("requests, images, the comment and the background: %s", got)
		}
		page.Click("#edit")
		page.WaitFor(`() => document.querySelector("iframe")?.style.height > "" && !document.querySelector("article").checkVisibility()`)
		frame := page.InFrame("iframe")
		frame.WaitLive()
		frame.WaitText(`[data-editor="model"]`, "sold_at")
		page.Click("#edit")
		page.WaitFor(`() => document.querySelector("article").checkVisibility() && !document.querySelector("iframe").checkVisibility()`)
	})

	t.Run("SVG keeps its text in its cards, and rasterises", func(t *testing.T) {
		picture := export("svg")
		page := chromium.Open(t, site.Blog(t, `<!doctype html><link rel="icon" href="data:,">`+picture), browser.Options{})
		if spilled := page.EvalString(`() => [...document.querySelectorAll("svg > g text")].filter(text => {
			const box = text.getBoundingClientRect(), card = text.closest("svg > g").firstChild.getBoundingClientRect();
			return box.right > card.right || box.bottom > card.bottom;
		}).map(text => text.textContent).join("\n")`); spilled != "" {
			t.Errorf("outside their cards:\n%s", spilled)
		}
		if corner := page.EvalString(`async picture => {
			const image = Object.assign(new Image(), {src: "data:image/svg+xml," + encodeURIComponent(picture)});
			await image.decode();
			const context = document.createElement("canvas").getContext("2d");
			context.drawImage(image, 0, 0);
			return context.getImageData(0, 0, 1, 1).data.join();
		}`, picture); corner != "242,244,247,255" {
			t.Errorf("the corner of the canvas is %s", corner)
		}
	})

	t.Run("no text of a picture is clipped or lies on another", func(t *testing.T) {
		pictures := `<!doctype html><link rel="icon" href="data:,">`
		for _, view := range []scenario.View{{Lang: "ja"}, {Show: "cost"}, {Show: "across", Table: true}, {Diff: &scenario.Diff{Right: scenario.DiffSide{Pane: "merge"}}}} {
			for _, width := range []int{320, 680} {
				picture := core.Export(scenario.Link{Scenario: link.Scenario, View: view}, core.ExportOptions{Format: "svg", Width: width})
				if picture.Error != nil {
					t.Fatal(picture.Error)
				}
				pictures += "<div>" + picture.Text + "</div>"
			}
		}
		page := chromium.Open(t, site.Blog(t, pictures), browser.Options{})
		if faults := page.EvalString(`() => [...document.querySelectorAll("div > svg")].flatMap(picture => {
			const edge = picture.getBoundingClientRect();
			const texts = [...picture.querySelectorAll("text")].filter(text => text.textContent).map(text => [text.textContent, text.getBoundingClientRect()]);
			const touch = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && Math.abs(a.top + a.bottom - b.top - b.bottom) < 24;
			return texts.filter(([, box], i) => box.left < edge.left || box.right > edge.right || box.bottom > edge.bottom ||
				texts.slice(i + 1).some(([, other]) => touch(box, other))).map(([text]) => text);
		}).join("\n")`); faults != "" {
			t.Errorf("clipped or overlapped:\n%s", faults)
		}
	})
}
