package embed

import (
	"time"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// packDelay keeps the packing of a link off the keystroke's path.
const packDelay = 400 * time.Millisecond

// wayOut opens the reader's version in the playground.
type wayOut struct {
	app.Compo
	kit.Env
	Link scenario.Link

	address string
	stop    func()
}

func (w *wayOut) Render() app.UI {
	if w.address == "" {
		w.pack()
	} else {
		w.Host.AfterDraw(w.packSoon)
	}
	now := kit.Do(w.show)
	return app.Elem("a").ID("open-playground").Attr("href", w.address).Attr("target", "_blank").Attr("rel", "noopener").
		OnMouseEnter(now).OnFocus(now).On("pointerdown", now).
		Title(w.Say(messages.New("embed.open_hint"))).Text(w.Say(messages.New("embed.open")))
}

func (w *wayOut) pack() {
	w.address = w.Playground() + "#" + w.Link.Fragment()
}

func (w *wayOut) packSoon() {
	if w.stop != nil {
		w.stop()
	}
	w.stop = w.Host.After(packDelay, func() {
		last := w.address
		if w.pack(); w.address != last {
			w.Update()
		}
	})
}

// show does not wait for the next drawing, which a click could beat.
func (w *wayOut) show() {
	w.pack()
	w.Host.Find("#open-playground").Set("href", w.address)
}
