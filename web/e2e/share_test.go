//go:build !js

package e2e

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/web/internal/browser"
)

// recordSharing notes what reaches the clipboard and the downloads folder.
const recordSharing = `
	navigator.clipboard.writeText = async text => { window.copied = text };
	navigator.clipboard.write = async ([item]) => { window.copiedPicture = await item.getType("image/png") };
	const address = URL.createObjectURL;
	URL.createObjectURL = blob => { window.lastBlob = blob; return address(blob) };
	HTMLAnchorElement.prototype.click = function () { window.saved = {name: this.download, blob: window.lastBlob} };`

func openShareTab(page *browser.Page, form string) {
	page.Click("#share-tab-" + form)
	waitCount(page, `#share-preview[data-form="`+form+`"] #share-text`, 1)
}

func copyFromShare(page *browser.Page, button string) string {
	page.EvalString(`() => { window.copied = "" }`)
	page.Click(button)
	page.WaitFor(`() => window.copied`)
	return page.EvalString(`() => window.copied`)
}

func TestSharingALinkByKeyboard(t *testing.T) {
	chromium, site := browser.Shared(t), browser.Serve(t)
	page := chromium.Open(t, site, browser.Options{Script: recordSharing})
	page.WaitLive()
	editModel(page, "stg_orders", "注文")
	page.Click("#pick-append")
	choose(page, "#theme", "dark")
	page.Click(".header h1")
	tabTo(t, page, "#share")
	page.Press(input.Enter)
	page.WaitText("#share-status.copied", "Link copied")
	page.WaitText(".share-warnings", "loopback")
	waitFocusOn(page, "#share-tab-link")
	link := page.EvalString(`() => window.copied`)

	tabTo(t, page, "#share-pane-merge")
	page.Press(input.Space)
	waitCount(page, "#share-status.copied", 0)
	tabTo(t, page, "#share-copy")
	page.Press(input.Enter)
	page.WaitFor(`first => window.copied !== first && window.copied === document.querySelector("#share-text").value`, link)
	narrowed, problem := scenario.ParseLink(page.EvalString(`() => window.copied`), messages.English)
	if problem != nil || len(narrowed.View.Panes) != 5 || slices.Contains(narrowed.View.Panes, "merge") {
		t.Errorf("without merge, the link has %+v, %v", narrowed.View, problem)
	}
	tabTo(t, page, "#share-tab-link")
	page.Press(input.End)
	waitFocusOn(page, `#share-tab-png[aria-selected="true"]`)
	page.Press(input.Escape)
	waitFocusOn(page, "#share")
	waitCount(page, "[data-pane]", 6)

	// Another browser, so that no draft can stand in for the link.
	reader := browser.Shared(t).Open(t, site, browser.Options{
		Path: strings.TrimPrefix(link, site.URL), Language: "ja-JP",
		Script: `navigator.clipboard.writeText = () => Promise.reject(); document.execCommand = () => false`,
	})
	reader.WaitLive()
	reader.WaitText(mergePane, "注文")
	waitCount(reader, "[data-pane]", 6)
	reader.WaitFor(`() => document.documentElement.dataset.theme === "dark" && document.documentElement.lang === "ja"`)
	if got, want := modelText(reader), modelText(page); got != want {
		t.Errorf("the link opened %q, want %q", got, want)
	}

	noise := make([]byte, 4000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	editModel(reader, "select", "{# "+base64.StdEncoding.EncodeToString(noise)+" #} select")
	reader.Click("#share")
	reader.WaitText("#share-status", "コピーを許可しませんでした")
	reader.WaitText(".share-warnings", "途中で切れます")
	reader.WaitFor(`() => { const box = document.activeElement; return box.id === "share-text" && box.selectionEnd - box.selectionStart === box.value.length }`)
}

func TestEveryFormKeepsTheModelAsText(t *testing.T) {
	const markup = "``` </script></style></textarea><img id=stray src=stray.png> &amp;"
	page := openOrders(t, browser.Options{Script: recordSharing})
	editModel(page, "select", "select '"+markup+"' as note,")
	page.WaitText(mergePane, markup)
	page.Click(mergePane + " .fold-select")
	page.Click(mergePane + " .resize")
	page.Click("#share")
	page.Click("#share-pane-microbatch")

	checkSharedFrames(t, page)

	choose(page, "#share-language", "en")
	openShareTab(page, "markdown")
	page.WaitText("#share-text", markup)
	if text := copyFromShare(page, "#share-copy"); !strings.Contains(text, "````") || !strings.Contains(text, "#v1=") || text != page.Text("#share-text") {
		t.Errorf("the Markdown is %s", text)
	}

	openShareTab(page, "html")
	page.WaitFor(`markup => {
		const inner = document.querySelector("#share-frame .styled").contentDocument;
		return inner.body.textContent.includes(markup) && !inner.querySelector("#stray") && inner.adoptedStyleSheets[0].cssRules.length > 0;
	}`, markup)
	page.Click("#share-download")
	page.WaitFor(`async () => saved.name === "increlab.html" && await saved.blob.text() === document.querySelector("#share-text").value`)

	openShareTab(page, "svg")
	if svg := copyFromShare(page, "#share-copy"); strings.Contains(svg, "<img") || !strings.Contains(svg, "&lt;") {
		t.Errorf("the SVG is %s", svg)
	}
	page.WaitFor(`() => document.querySelector(".share-picture img").naturalWidth > 0`)
	width, _ := strconv.Atoi(page.EvalString(`() => String(document.querySelector(".share-picture img").naturalWidth)`))
	checkSharedPNG(t, page, 2*width)
	page.WaitFor(`() => !document.querySelector("#stray")`)

	page.Click("#share-close")
	editModel(page, "select", "{% if %} select")
	page.Click("#share")
	page.Click("#share-tab-markdown")
	page.WaitText("#share-preview", "cannot be exported")
	waitCount(page, `#share-copy[aria-disabled="true"]`, 1)
}

func checkSharedFrames(t *testing.T, page *browser.Page) {
	t.Helper()
	page.Click("#share-tab-iframe")
	page.Click("#share-read-only")
	choose(page, "#share-language", "ja")
	page.WaitText("#share-text", "SQL（")
	code := copyFromShare(page, "#share-copy")
	var frame struct{ Src, Sandbox, Loading string }
	attributes := page.EvalString(`code => {
		const pairs = [...code.split("\n")[0].matchAll(/ (\w+)="([^"]*)"/g)].map(match => match.slice(1));
		return JSON.stringify(Object.fromEntries(pairs));
	}`, code)
	testkit.Check(t, json.Unmarshal([]byte(attributes), &frame))
	link, problem := scenario.ParseLink(frame.Src, messages.English)
	if problem != nil || !link.View.ReadOnly || link.View.Lang != "ja" || !slices.Equal(link.View.Panes, []string{"merge", "microbatch"}) ||
		frame.Loading != "lazy" || !strings.Contains(frame.Sandbox, "allow-scripts") || !strings.Contains(code, "/docs/playground/embed.js") {
		t.Errorf("the iframe is %s, with %+v, %v", code, link.View, problem)
	}
	page.WaitFor(`src => {
		const frame = document.querySelector("#share-frame iframe"), root = frame.contentDocument.documentElement;
		return frame.src === src && root.dataset.state === "live" && root.lang === "ja";
	}`, frame.Src)

	page.Click("#share-resize")
	openShareTab(page, "mdx")
	if code := copyFromShare(page, "#share-copy"); strings.Contains(code, `style="`) || strings.Contains(code, "<script") || !strings.Contains(code, frame.Src) {
		t.Errorf("the MDX is %s", code)
	}
}

func checkSharedPNG(t *testing.T, page *browser.Page, width int) {
	t.Helper()
	openShareTab(page, "png")
	page.Click("#share-copy")
	page.Click("#share-download")
	page.WaitFor(`() => saved.name === "increlab.png" && saved.blob.size === copiedPicture.size`)
	encoded := page.EvalString(`async () => btoa(Array.from(new Uint8Array(await saved.blob.arrayBuffer()), byte => String.fromCharCode(byte)).join(""))`)
	file := testkit.Must(base64.StdEncoding.DecodeString(encoded))(t)
	picture := testkit.Must(png.Decode(bytes.NewReader(file)))(t)
	size, colours := picture.Bounds().Size(), map[color.Color]bool{}
	for y := range size.Y {
		colours[picture.At(y%size.X, y)] = true
	}
	if size.X != width || len(colours) < 10 {
		t.Errorf("the PNG is %v with %d colours on its diagonal, want it %d wide and not blank", size, len(colours), width)
	}
	if back := copyFromShare(page, "#share-copy-link"); !strings.Contains(back, "(increlab.png)](http://") {
		t.Errorf("the link back is %s", back)
	}
}
