//go:build !js

package browser

import (
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// watchAim notes whether the next click reaches this element, and keeps from the page one that begins elsewhere.
const watchAim = `function () {
	const aim = (window.increlabAim = { missed: true, done: new AbortController() });
	let begun = false;
	for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
		addEventListener(type, (event) => {
			if (!event.isTrusted || aim.done.signal.aborted) return;
			const hit = event.composedPath().includes(this);
			if (type === "pointerdown") aim.missed = !(begun = hit);
			if (type === "click" && begun) {
				aim.missed = !hit && this.isConnected;
				aim.done.abort();
			}
			if (begun) return;
			event.preventDefault();
			event.stopImmediatePropagation();
		}, { capture: true, signal: aim.done.signal });
	}
}`

// Click clicks the first element that matches selector with the mouse, once there is one.
// A drawing may move the element after the mouse has been aimed, so a click that misses is made again.
func (p *Page) Click(selector string) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		p.WaitText(selector, "")
		element, err := p.Timeout(patience).Element(selector)
		p.check(err)
		_, err = element.Eval(watchAim)
		p.check(err)
		if err := element.Click(proto.InputMouseButtonLeft, 1); err != nil {
			p.t.Fatalf("clicking %s: %v; see %s", selector, err, p.picture("failed-click"))
		}
		// If the click led to another document, there is no aim to ask about.
		missed, err := p.Eval(`() => (window.increlabAim?.done.abort(), window.increlabAim?.missed === true)`)
		if err != nil || !missed.Value.Bool() {
			return
		}
	}
	p.t.Fatalf("no click reached %s; see %s", selector, p.picture("failed-click"))
}
