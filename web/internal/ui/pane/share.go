package pane

import (
	"strconv"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/share"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Share is the button that shares a pane alone: its rows while the page shows rows, and otherwise its SQL.
func Share(env kit.Env, s *state.State, id, name string) app.UI {
	label := messages.New("share.this_pane", "pane", name)
	if s.View.ShowsRows() {
		label = messages.New("share.these_rows", "pane", name)
	}
	return share.For(env, shareID(id), label, state.Piece{Pane: id})
}

func shareID(pane string) string { return "piece-" + pane }

// shareButton is a statement's. number tells it from the others of its step.
func (c *Code) shareButton(number int, action string) app.UI {
	if c.ShareAs == "" {
		return nil
	}
	return share.For(c.Env, c.ShareAs+"-"+strconv.Itoa(number), messages.New("share.this_statement"), state.Piece{Pane: c.Pane, Statement: action})
}

// Reveal scrolls each pane to its first statement with an action, and the page to the active pane's.
func Reveal(env kit.Env, action string) {
	view := env.Host.Find("#view")
	if action == "" || env.Embedded || !view.Truthy() {
		return
	}
	selector, bodies := "[data-statement="+strconv.Quote(action)+"]", view.Call("querySelectorAll", ".pane-body")
	top := func(element app.Value) float64 { return element.Call("getBoundingClientRect").Get("top").Float() }
	for i := range bodies.Length() {
		// A pane that begins with it keeps its warnings in sight.
		body := bodies.Index(i)
		if found := body.Call("querySelector", selector); found.Truthy() && !found.Call("matches", ".card:first-child > *").Bool() {
			body.Call("scrollBy", 0, top(found)-top(body))
		}
	}
	env.Host.ScrollTo(".pane.active " + selector)
}
