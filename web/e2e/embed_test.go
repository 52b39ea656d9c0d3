//go:build !js

package e2e

import (
	"html/template"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/testkit"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/browser"
	"github.com/increlab/increlab/web/internal/examples"
)

const articleModel = `{{ config(materialized='incremental', unique_key='id') }}

select id, amount, sold_on
from {{ ref('article_sales') }}`

func embedAddress(t *testing.T, site *browser.Site, example string, view scenario.View) string {
	t.Helper()
	shown := scenario.Scenario{Name: "sales", Model: articleModel}
	if example != "" {
		var err error
		if shown, err = examples.Load(example); err != nil {
			t.Fatal(err)
		}
	}
	return site.URL + "embed.html#" + scenario.Link{Scenario: shown, View: view}.Fragment()
}

// sampleArticle has three embeds, and no embed.js until addSizer.
func sampleArticle(t *testing.T, site *browser.Site) *browser.Site {
	t.Helper()
	overwrites := []string{"insert_overwrite", "insert_overwrite_static"}
	var html strings.Builder
	err := template.Must(template.ParseFiles("testdata/article.html")).Execute(&html, map[string]string{
		"Sandbox":   "allow-scripts allow-same-origin",
		"Merge":     embedAddress(t, site, "", scenario.View{Panes: []string{"merge"}}),
		"Overwrite": embedAddress(t, site, "static-list", scenario.View{Panes: overwrites, ReadOnly: true, Theme: "dark", Lang: "ja"}),
		"All":       embedAddress(t, site, "microbatch", scenario.View{}),
	})
	if err != nil {
		t.Fatal(err)
	}
	return site.Blog(t, html.String())
}

func addSizer(article *browser.Page, site *browser.Site) {
	article.EvalString(`src => new Promise(onload => document.head.append(Object.assign(document.createElement("script"), {src, onload})))`, site.URL+"embed.js")
}

func liveFrame(article *browser.Page, id string) *browser.Page {
	frame := article.InFrame("#" + id)
	frame.WaitLive()
	return frame
}

// fittedHeight waits until a frame is exactly as tall as its content.
func fittedHeight(frame *browser.Page) string {
	frame.WaitFor(`() => innerHeight === Math.ceil(document.body.getBoundingClientRect().height)`)
	return frame.EvalString(`() => String(innerHeight)`)
}

func TestAnArticleWithThreeEmbeds(t *testing.T) {
	host := newStaticHost(t, "")
	release := host.Hold(".wasm")
	defer release()
	article := browser.Shared(t).Open(t, sampleArticle(t, host.Site), browser.Options{Width: 780, Height: 700, Script: `
		window.heights = [];
		addEventListener("message", ({data}) => heights.push(data));`})
	loading := article.InFrame("#overwrite")
	loading.WaitFor(`() => document.body.innerText.includes("読み込んでいます") && document.documentElement.dataset.theme === "dark"`)
	waitCount(loading, "[data-pane], [data-editor]", 0)
	release()

	merge, overwrite, all := liveFrame(article, "merge"), liveFrame(article, "overwrite"), liveFrame(article, "all")
	host.wantRequests(t, "increlab-", 1)
	merge.WaitText(mergePane, "article_sales")
	waitCount(merge, "[data-pane]", 1)
	waitCount(overwrite, "[data-pane]", 2)
	waitCount(all, "[data-pane]", 7)
	overwrite.WaitText("#open-playground", "プレイグラウンド")
	article.WaitFor(`() => scrollY === 0 && document.activeElement === document.body`)

	// The script comes after the frames have reported, and then a frame comes after the script.
	addSizer(article, host.Site)
	opening := fittedHeight(merge)
	fittedHeight(overwrite)
	fittedHeight(all)
	article.EvalString(`() => document.body.append(Object.assign(document.querySelector("#merge").cloneNode(), {id: "late"}))`)
	article.WaitFor(`() => document.querySelector("#late").style.height`)
	host.wantRequests(t, ".wasm", 1)

	merge.Click(mergePane + " .fold-select")
	merge.WaitFor(`opening => innerHeight > Number(opening)`, opening)
	merge.Click(mergePane + " .fold-select")
	merge.WaitFor(`opening => innerHeight === Number(opening)`, opening)
	article.WaitFor(`async () => {
		const heard = heights.length;
		for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
		return heights.length === heard && heights.every(({type, height}) => type === "increlab:height" && height > 200);
	}`)

	wantOtherFramesUnsized(t, article)
	editInEmbed(t, article, merge, overwrite)
	merge.WaitFor(`async () => (await caches.keys()).length === 0 && !increlabBridge.storage("localStorage") && !increlabBridge.storage("sessionStorage")`)
	host.wantRequests(t, "service-worker", 0)
}

func wantOtherFramesUnsized(t *testing.T, article *browser.Page) {
	t.Helper()
	height := article.EvalString(`() => new Promise(resolve => {
		const srcdoc = '<script>parent.postMessage({type: "increlab:height", height: 999}, "*")</script>';
		const frame = Object.assign(document.createElement("iframe"), {sandbox: "allow-scripts", srcdoc});
		addEventListener("message", ({source}) => source === frame.contentWindow && resolve(frame.style.height));
		document.body.append(frame);
	})`)
	if height != "" {
		t.Errorf("a frame that is no embed was given the height %s", height)
	}
}

func editInEmbed(t *testing.T, article, editable, readOnly *browser.Page) {
	t.Helper()
	entries := article.EvalString(`() => String(history.length)`)
	address := editable.EvalString(`() => location.href`)
	for _, frame := range []*browser.Page{readOnly, editable} {
		frame.EvalString(`() => increlabBridge.reveal("model", 3, 8)`)
		frame.Type("shop_id, ")
	}
	editable.WaitText(mergePane, "shop_id")
	if strings.Contains(modelText(readOnly), "shop_id") {
		t.Error("a read-only embed took an edit")
	}
	editable.Click(`[data-run="first"]`)
	editable.WaitText(mergePane+" .sql", "create or replace table")

	editable.EvalString(`() => document.querySelector("#open-playground").focus()`)
	href := editable.EvalString(`() => document.querySelector("#open-playground[target=_blank]").href`)
	link, problem := scenario.ParseLink(href, messages.English)
	if problem != nil || !strings.Contains(href, "/index.html#") || !strings.Contains(link.Scenario.Model, "shop_id") || link.Scenario.Existing == nil {
		t.Errorf("the link %s holds %+v (%v)", href, link, problem)
	}
	if article.EvalString(`() => String(history.length)`) != entries || editable.EvalString(`() => location.href`) != address {
		t.Error("an embed changed the history")
	}
}

func TestEmbedsShareADownloadWithNoStorageAndNoHTTPCache(t *testing.T) {
	host := newStaticHost(t, "no-store")
	article := browser.LaunchWithoutStorage(t).Open(t, sampleArticle(t, host.Site), browser.Options{Width: 360, Height: 700, Language: "ja-JP", Dark: true})
	addSizer(article, host.Site)
	for _, id := range []string{"merge", "overwrite", "all"} {
		frame := liveFrame(article, id)
		fittedHeight(frame)
		waitCount(frame, "[data-pane]", 1)
		frame.WaitFor(`() => document.documentElement.lang === "ja" && document.documentElement.scrollWidth <= innerWidth`)
		frame.WaitFor(`() => caches.keys().then(() => false, () => true)`)
	}
	host.wantRequests(t, ".wasm", 1)
	all := article.InFrame("#all")
	all.EvalString(`() => document.querySelector('[data-strategy="merge"] button').click()`)
	waitCount(all, mergePane, 1)
	article.WaitFor(`() => scrollY === 0`)
}

func TestEmbedsOutliveTheFrameThatWasDownloading(t *testing.T) {
	host := newStaticHost(t, "")
	release := host.Hold(".wasm")
	defer release()
	article := browser.Shared(t).Open(t, sampleArticle(t, host.Site), browser.Options{})
	ids := map[bool][]string{}
	for _, id := range []string{"merge", "overwrite", "all"} {
		frame := article.InFrame("#" + id)
		frame.WaitFor(`() => window.increlabModules`)
		downloading := frame.EvalString(`() => String(increlabModules.size)`) != "0"
		ids[downloading] = append(ids[downloading], id)
	}
	if len(ids[true]) != 1 {
		t.Fatalf("these frames are downloading: %v", ids[true])
	}
	article.EvalString(`id => document.getElementById(id).remove()`, ids[true][0])
	release()
	for _, id := range ids[false] {
		liveFrame(article, id)
	}
}

func TestAnEmbedSaysThatItsLinkIsCutOff(t *testing.T) {
	site := browser.Serve(t)
	path := strings.TrimPrefix(embedAddress(t, site, "", scenario.View{}), site.URL)
	page := browser.Shared(t).Open(t, site, browser.Options{Path: path[:len(path)-20], Width: 700})
	page.WaitLive()
	page.WaitText("#notices", "cut off")
	page.WaitFor(`() => !document.querySelector("[data-pane], [data-editor], a, button")`)

	page.EvalString(`path => { location.hash = path.split("#")[1] }`, path)
	page.WaitText(editor("model"), "article_sales")
}

func TestFrozenLinksOpenInThePlaygroundAndInAnEmbed(t *testing.T) {
	names := testkit.Must(filepath.Glob("../../core/scenario/testdata/v1-links/*.link"))(t)
	if len(names) == 0 {
		t.Fatal("there are no frozen links")
	}
	for _, name := range names {
		fragment := strings.TrimSpace(string(testkit.Must(os.ReadFile(name))(t)))
		link, problem := scenario.ParseLink(fragment, messages.English)
		if problem != nil {
			t.Fatalf("%s: %v", name, problem)
		}
		for _, file := range []string{"index.html", "embed.html"} {
			page := openLive(t, browser.Options{Path: file + "#" + strings.TrimPrefix(fragment, "#")})
			if file == "embed.html" && link.View.Bare {
				// It has no editor, but its way out holds the model.
				waitCount(page, "#open-playground", 1)
				out, _ := scenario.ParseLink(page.EvalString(`() => document.querySelector("#open-playground").href`), messages.English)
				if out.Scenario.Model != link.Scenario.Model {
					t.Errorf("%s leads to %q", name, out.Scenario.Model)
				}
			} else {
				page.WaitFor(`model => increlabBridge.getText("model") === model`, link.Scenario.Model)
			}
			page.WaitFor(`lang => document.documentElement.lang === (lang || "en")`, link.View.Lang)
			waitCount(page, "#notices .note", 0)
		}
	}
}

func TestAReadOnlyEmbedOffersNoChange(t *testing.T) {
	pitfall := examples.Pitfalls()[0]
	_, fragment, _ := strings.Cut(testkit.Must(pitfall.Address(messages.English))(t), "#")
	link, _ := scenario.ParseLink("#"+fragment, messages.English)
	for _, show := range []string{"", "cost", "choose"} {
		link.View = scenario.View{ReadOnly: true, Show: show}
		page := openLive(t, browser.Options{Path: "embed.html#" + link.Fragment(), Width: 900})
		page.WaitFor(`selector => document.querySelector(selector)`, map[string]string{"": "#pitfall", "cost": ".cost-scale", "choose": "#questions"}[show])
		waitCount(page, `#pitfall-fix, .switch-to, [data-adopt], [data-fix], [data-answer]:enabled, input[type=text]:read-write`, 0)
	}
}

func TestAnEmbedNeverSeesTheSitesStorage(t *testing.T) {
	page := openLive(t, browser.Options{Path: "embed.html", Script: `window.real = localStorage; real.setItem("draft", "kept")`})
	page.WaitFor(`() => localStorage.getItem("draft") === null && real.getItem("draft") === "kept"`)
}
