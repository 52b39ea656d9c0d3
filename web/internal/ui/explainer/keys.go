package explainer

import (
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// watchClauseKeys lets the arrows walk a pane's clauses from the pane's one tab stop.
func (x *Explainer) watchClauseKeys() {
	x.host.Listen("focusin", func(event app.Value) {
		switch target := event.Get("target"); {
		case closest(target, ".cm-content") != nil:
		case target.Call("matches", ".pane-body").Bool():
			target.Call("setAttribute", "aria-description", x.env().Say(messages.New("explain.enter_hint")))
		case target.Call("matches", ":focus-visible, .config-field *").Bool():
			x.pointed, x.focused = subject{}, subjectOf(target)
			x.Soon()
		}
	})
	x.host.Listen("focusout", func(app.Value) {
		if x.focused.element != nil {
			x.focused = subject{}
			x.Soon()
		}
	})
	x.host.Listen("keydown", func(event app.Value) {
		modified := event.Get("altKey").Truthy() || event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy() || event.Get("shiftKey").Truthy()
		if !modified && x.clauseKey(event.Get("key").String(), event.Get("target")) {
			event.Call("preventDefault")
			event.Call("stopPropagation")
		}
	})
}

// clauseKey acts on a key, and reports whether it was one of ours.
func (x *Explainer) clauseKey(key string, target app.Value) bool {
	body := closest(target, ".pane-body")
	onClause := body != nil && target.Call("matches", explainable).Bool()
	switch {
	case key == "Escape" && (onClause || x.anchor != nil):
		if onClause {
			body.Call("focus")
		}
		x.dismissExplanation()
		return true
	case key == "Enter" && onClause && closest(target, ".fold") == nil:
		for _, cause := range x.causes {
			if _, found := x.tabOf(cause); found {
				x.revealCause(cause)
				break
			}
		}
		return true
	case onClause, key == "ArrowRight" && body != nil && target.Call("matches", ".pane-body").Bool():
		return x.moveAmongClauses(key, body, target)
	}
	return false
}

func (x *Explainer) moveAmongClauses(key string, body, from app.Value) bool {
	stops := elementsIn(body, paneCards+" :is([data-part], .foldable, .fold:not(.fold-prefix, .fold-rest), .call)")
	at := x.indexIn(stops, from)
	move, moves := map[string]struct{ start, by int }{
		"ArrowRight": {at + 1, 1}, "ArrowDown": {at + 1, 1}, "ArrowLeft": {at - 1, -1}, "ArrowUp": {at - 1, -1},
		"Home": {0, 1}, "End": {stops.Length() - 1, -1},
	}[key]
	for i := move.start; moves && i >= 0 && i < stops.Length(); i += move.by {
		// Coming from the pane itself, the walk starts where the reader has scrolled to.
		if stop := stops.Index(i); x.isStop(stop) && (at >= 0 || kit.Measure(stop, "top") >= kit.Measure(body, "top")) {
			if !stop.Call("matches", "button").Bool() {
				stop.Set("tabIndex", -1)
			}
			// The description must be there before the focus is, for a screen reader to say it.
			x.pointed = subject{element: stop}
			x.explainNow()
			stop.Call("focus")
			x.pointed, x.focused = subject{}, subject{element: stop}
			x.explainNow()
			break
		}
	}
	return moves
}

// isStop passes over what is folded away or blank, and all but the first piece of a clause.
func (x *Explainer) isStop(element app.Value) bool {
	if element.Call("getClientRects").Length() == 0 {
		return false
	}
	if part := element.Call("getAttribute", "data-part"); part.Truthy() && closest(element, ".fold") == nil {
		return x.indexIn(elementsIn(closest(element, ".card"), `[data-part="`+part.String()+`"]`), element) == 0
	}
	return closest(element, ".fold") != nil || strings.TrimSpace(element.Get("textContent").String()) != ""
}
