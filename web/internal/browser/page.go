//go:build !js

package browser

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

const (
	// patience bounds one wait. It is long because a busy machine compiles wasm slowly.
	patience = 60 * time.Second
	// lifetime bounds a tab, so that rod's own waits end too.
	lifetime = 10 * time.Minute
)

// Options describe the visitor. The zero value is an English laptop in UTC, in light mode.
type Options struct {
	// Path follows the site's URL, such as "embed.html" or "#v1=…".
	Path          string
	Width, Height int
	// Language is the browser's, such as "ja-JP".
	Language string
	// TimeZone is an IANA name.
	TimeZone string
	Dark     bool
	// Script runs before the page's own scripts.
	Script string
}

// Page is a tab. Its own methods fail the test on any error; rod's are there for the rest.
// When the test ends, any problem that TakeProblems has not taken fails it.
type Page struct {
	*rod.Page
	t        testing.TB
	problems *problems
}

// Open loads the site in a new tab, without waiting for it to go live. Tabs share their storage.
func (b *Browser) Open(t testing.TB, site *Site, options Options) *Page {
	t.Helper()
	tab, err := b.rod.Page(proto.TargetCreateTarget{})
	if err != nil {
		t.Fatalf("opening a tab: %v", err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), lifetime)
	page := &Page{Page: tab.Context(ctx), t: t}
	page.problems = watch(page.Page, site.origins)
	t.Cleanup(func() {
		for _, problem := range page.TakeProblems() {
			t.Errorf("in the browser: %s", problem)
		}
		cancel()
		_ = tab.Close() // The test may have closed it already.
	})
	page.emulate(options)
	page.check(page.Navigate(site.URL + options.Path))
	page.WaitFor(`() => location.protocol === "http:" && document.readyState === "complete"`)
	return page
}

func (p *Page) emulate(options Options) {
	p.t.Helper()
	p.Resize(cmp.Or(options.Width, 1440), cmp.Or(options.Height, 900))
	p.check(p.SetUserAgent(&proto.NetworkSetUserAgentOverride{
		UserAgent:      p.EvalString(`() => navigator.userAgent`),
		AcceptLanguage: cmp.Or(options.Language, "en-US"),
	}))
	if options.TimeZone != "" { // It holds for every tab of the process, until this one closes.
		p.check(proto.EmulationSetTimezoneOverride{TimezoneID: options.TimeZone}.Call(p))
	}
	p.check(proto.EmulationSetFocusEmulationEnabled{Enabled: true}.Call(p))
	scheme := &proto.EmulationMediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if options.Dark {
		scheme.Value = "dark"
	}
	p.check(proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{scheme}}.Call(p))
	if options.Script != "" {
		_, err := p.EvalOnNewDocument(options.Script)
		p.check(err)
	}
}

// InFrame gives the document inside the first iframe that matches selector. Its problems count as the tab's.
func (p *Page) InFrame(selector string) *Page {
	p.t.Helper()
	element, err := p.Element(selector)
	p.check(err)
	frame, err := element.Frame()
	p.check(err)
	return &Page{Page: frame, t: p.t, problems: p.problems}
}

// Resize sets the viewport, in CSS pixels.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	p.check(p.SetViewport(&proto.EmulationSetDeviceMetricsOverride{Width: width, Height: height, DeviceScaleFactor: 1}))
}

// WaitFor waits until a JavaScript function of args gives something truthy.
func (p *Page) WaitFor(function string, args ...any) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(25 * time.Millisecond) {
		result, err := p.Eval(`async (...args) => Boolean(await (`+function+`)(...args))`, args...)
		if err == nil && result.Value.Bool() {
			return
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting for %s %v (last error: %v); see %s", function, args, err, p.picture("failed-wait"))
		}
	}
}

// WaitLive waits until edits take effect.
func (p *Page) WaitLive() {
	p.t.Helper()
	p.WaitFor(`() => document.documentElement.dataset.state === "live"`)
}

// WaitText waits until the first element that matches selector contains text.
func (p *Page) WaitText(selector, text string) {
	p.t.Helper()
	p.WaitFor(`(selector, text) => document.querySelector(selector)?.textContent.includes(text)`, selector, text)
}

// EvalString returns what a JavaScript function of args gives, as text.
func (p *Page) EvalString(function string, args ...any) string {
	p.t.Helper()
	result, err := p.Eval(function, args...)
	p.check(err)
	return result.Value.Str()
}

// Text returns the text of the first element that matches selector, once there is one.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	p.WaitText(selector, "")
	return p.EvalString(`selector => document.querySelector(selector).textContent`, selector)
}

// Type enters text where the focus is.
func (p *Page) Type(text string) {
	p.t.Helper()
	p.check(p.InsertText(text))
}

// Press presses keys together, such as input.ControlLeft and input.KeyZ, and releases them.
func (p *Page) Press(keys ...input.Key) {
	p.t.Helper()
	p.check(p.KeyActions().Press(keys...).Do())
}

// SaveScreenshot writes the viewport to name.png in the folder INCRELAB_SCREENSHOTS, if that is set.
func (p *Page) SaveScreenshot(name string) {
	p.t.Helper()
	if os.Getenv("INCRELAB_SCREENSHOTS") != "" {
		p.picture(name)
	}
}

// picture saves the viewport whatever the setting, and returns the file's path.
func (p *Page) picture(name string) string {
	p.t.Helper()
	picture, err := p.Screenshot(false, nil)
	p.check(err)
	return savePicture(p.t, name, picture)
}

func savePicture(t testing.TB, name string, picture []byte) string {
	t.Helper()
	path := filepath.Join(folder(t, "INCRELAB_SCREENSHOTS", ".cache/screenshots"), name+".png")
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, picture, 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

// TakeProblems returns and forgets the console errors, uncaught exceptions, policy violations, failed
// loads and requests to other hosts so far. A test that expects some takes them.
func (p *Page) TakeProblems() []string {
	return p.problems.take()
}

func (p *Page) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}
