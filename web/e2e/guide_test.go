//go:build !js

package e2e

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/increlab/increlab/web/internal/browser"
)

var guides = map[string]string{"en": "guide.html", "ja": "guide-ja.html"}

// faultsOfTheGuide lists what is amiss in its head, its outline and its width.
const faultsOfTheGuide = `language => {
	const all = selector => [...document.querySelectorAll(selector)];
	for (const details of all("main > details")) details.open = true;
	return Object.entries({
		language: document.documentElement.lang === language,
		title: all("h1").length === 1 && document.title.startsWith(all("h1")[0].textContent),
		description: all('[name="description"], [property="og:description"]').filter(tag => tag.content.length > 50).length === 2,
		translations: all('link[hreflang]').map(link => link.hreflang).sort().join() === "en,ja",
		anchors: all('a[href^="#"]').every(link => document.getElementById(link.hash.slice(1))),
		scripts: document.scripts.length === 0,
		style: getComputedStyle(all("#lost .note")[0]).borderLeftWidth === "3px",
		width: document.documentElement.scrollWidth <= innerWidth,
		rows: all(".card .data").every(table => table.scrollWidth <= table.clientWidth),
	}).filter(([, sound]) => !sound).map(([name]) => name).join(", ");
}`

func TestTheGuideReadsWithNoScriptOrModule(t *testing.T) {
	for language, file := range guides {
		host := newStaticHost(t, "")
		page := browser.Shared(t).Open(t, host.Site, browser.Options{Path: file, Width: 390, Height: 844})
		page.WaitText("#lost tr:has(th.error)", "103")
		if faults := page.EvalString(faultsOfTheGuide, language); faults != "" {
			t.Errorf("%s is wrong in its %s", file, faults)
		}
		auditor(t, page)(file)
		preview := page.EvalString(`() => document.querySelector('[property="og:image"]').content`)
		host.change(func() {
			if _, name, _ := strings.Cut(preview, "assets/"); !strings.HasPrefix(host.files["assets/"+name], "\x89PNG") {
				t.Errorf("the preview %s is no PNG of the site's", preview)
			}
			for _, name := range host.requests {
				if name != file && !strings.HasPrefix(name, "assets/icon-") && !strings.HasPrefix(name, "assets/guide-") {
					t.Errorf("%s asks for %s", file, name)
				}
			}
		})
	}
}

func TestAFigureOfTheGuideOpensOnItsRows(t *testing.T) {
	page := browser.Open(t, browser.Options{Path: guides["ja"]})
	const rowsIn = `selector => [...document.querySelectorAll(selector + " tr")].map(row => row.textContent.match(/10\d.*2025-06-\d\d/)?.[0]).filter(Boolean).sort().join()`
	shown := page.EvalString(rowsIn, "#replace")
	if !strings.Contains(shown, "103") {
		t.Fatalf("the figure has the rows %q", shown)
	}
	page.MustNavigate(page.EvalString(`() => document.querySelector("#replace figcaption a").href`))
	page.WaitText(overwritePane+" .step-position", "ステートメント 4 / 5")
	page.WaitFor(`(selector, shown) => (`+rowsIn+`)(selector) === shown`, overwritePane+" .step-state", shown)
	waitCount(page, `.masthead a[href="guide-ja.html"]`, 1)
	page.SaveScreenshot("guide-opened")
}

func TestTheGuideIsStoredOnlyOnceItIsRead(t *testing.T) {
	host := newStaticHost(t, "no-store")
	page := browser.Shared(t).Open(t, host.Site, browser.Options{})
	page.WaitFor(`() => navigator.serviceWorker.controller`)
	host.wantRequests(t, "guide", 0)

	// Some hosts drop ".html".
	html := host.files["guide.html"]
	restore := host.Intercept("/playground/guide", func(w http.ResponseWriter, r *http.Request) {
		if bare, cut := strings.CutSuffix(r.URL.Path, ".html"); cut {
			http.Redirect(w, r, bare, http.StatusTemporaryRedirect)
		} else {
			_, _ = io.WriteString(w, html)
		}
	})
	page.MustNavigate(host.URL + "guide.html")
	page.WaitFor(`async () => location.pathname.endsWith("/guide") && await caches.match("guide.html") && caches.match(document.styleSheets[0].href)`)
	restore()

	host.change(func() { host.down = true })
	for _, name := range []string{"guide.html", "guide"} {
		page.MustNavigate(host.URL + name)
		page.WaitFor(`name => location.pathname.endsWith("/" + name) && getComputedStyle(document.querySelector("#lost .note")).borderLeftWidth === "3px"`, name)
	}
	page.TakeProblems() // The browser logs each request that fails.
}

// composePreview leaves the title, and the two wrong tables under their headings. It says whether anything overflows.
const composePreview = `() => {
	const one = selector => document.querySelector(selector);
	const parts = [".home", "h1", "#merge", "#overwrite", "#repeated", "#lost"].map(one);
	one("main").replaceChildren(...parts);
	const sheet = new CSSStyleSheet();
	sheet.replaceSync(` + "`" + `
		header, figcaption, .figure .card > p, .figure .note p { display: none; }
		main { zoom: 1.45; display: grid; grid-template-columns: 1fr 1fr; gap: 8px 20px; max-width: none; padding: 22px 32px 0; }
		.home, main > h1 { grid-column: 1 / -1; }
		.home { color: var(--accent); line-height: 1.2; }
		main > h1 { margin-bottom: 14px; font-size: 27px; }
		main > h2 { margin: 0; font-size: 16px; }
		figure { margin: 0; }
		main .figure :is(th, td) { padding-inline: 5px; }
		.figure .card { padding-top: 10px; }
	` + "`" + `);
	document.adoptedStyleSheets = [sheet];
	return [...document.querySelectorAll("html, .table")].some(box => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight);
}`

// With INCRELAB_SCREENSHOTS, this renews the pictures in web/internal/guide/preview.
func TestTheGuidesPreviewFitsItsPicture(t *testing.T) {
	for language, file := range guides {
		page := browser.Open(t, browser.Options{Path: file, Width: 1200, Height: 630})
		if page.EvalString(composePreview) != "false" {
			t.Errorf("the preview of %s is cut off", file)
		}
		page.SaveScreenshot(language)
	}
}
