package explainer

import (
	"strconv"
	"strings"

	"github.com/increlab/increlab/web/internal/ui/kit"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/explain"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

const popoverID = "explanation"

func (x *Explainer) appendElement(parent app.Value, tag, class, text string) app.Value {
	element := x.document().Call("createElement", tag)
	element.Set("className", class)
	element.Set("textContent", text)
	return parent.Call("appendChild", element)
}

// popover lies outside go-app's root, and is made when it is first needed.
func (x *Explainer) popover() app.Value {
	box := x.host.Find("#" + popoverID)
	if box.Truthy() {
		return box
	}
	box = x.appendElement(x.document().Get("body"), "div", "", "")
	box.Set("id", popoverID)
	box.Call("setAttribute", "role", "tooltip")
	// Taking the focus from the clause would close the popover under the pointer.
	x.host.Listen("mousedown", func(event app.Value) {
		if closest(event.Get("target"), "#"+popoverID) != nil {
			event.Call("preventDefault")
		}
	})
	x.host.Listen("click", func(event app.Value) {
		if item := closest(event.Get("target"), "#"+popoverID+" li:has(button)"); item != nil {
			x.revealCause(x.causes[x.indexIn(elementsIn(box, "li"), item)])
		}
	})
	return box
}

func (x *Explainer) showPopover(anchor app.Value, account explain.Account) {
	if x.anchor != nil {
		x.anchor.Call("removeAttribute", "aria-describedby")
		x.popover().Set("hidden", true)
	}
	if x.anchor, x.causes = nil, account.Causes; account.Text.IsZero() {
		return
	}
	box := x.document().Call("createElement", "div")
	words := x.appendElement(box, "p", "", "")
	for i, text := range strings.Split(x.env().Say(account.Text), "`") {
		x.appendElement(words, [...]string{"span", "code"}[i%2], "", text)
	}
	if account.Detail != "" {
		x.appendElement(box, "p", "", account.Detail)
	}
	x.listCauses(box, account.Causes)
	if anchor.Call("matches", ":focus:not(.fold)").Bool() {
		x.appendElement(box, "p", "explanation-keys", x.env().Say(messages.New("explain.keys_hint")))
	}
	// Replacing a link with its like would lose a click that has begun on it.
	if shown := x.popover(); !box.Call("isEqualNode", shown.Get("firstChild")).Bool() {
		shown.Call("replaceChildren", box)
	}
	x.anchor = anchor
	anchor.Call("setAttribute", "aria-describedby", popoverID)
	x.placePopover()
}

func (x *Explainer) listCauses(box app.Value, causes []explain.Cause) {
	if len(causes) == 0 {
		return
	}
	row := x.appendElement(box, "div", "explanation-causes", "")
	x.appendElement(row, "span", "", x.env().Say(messages.New("explain.causes")))
	list := x.appendElement(row, "ul", "", "")
	for _, cause := range causes {
		if _, found := x.tabOf(cause); found {
			x.appendElement(x.appendElement(list, "li", "", ""), "button", "link", x.env().Say(cause.Text)).Set("tabIndex", -1)
		} else {
			x.appendElement(list, "li", "", x.env().Say(cause.Text))
		}
	}
}

// tabOf finds the tab that shows a cause. There is none for an editor that an embed lacks, or whose text has moved on.
func (x *Explainer) tabOf(cause explain.Cause) (state.Tab, bool) {
	if cause.InForm {
		return state.TabConfig, !x.env().Embedded
	}
	file := cause.Place.File
	return state.TabOf(file), x.env().HasEditor(file) && x.answered(file)
}

func (x *Explainer) revealCause(cause explain.Cause) {
	x.dismissExplanation()
	if place := cause.Place; !kit.EditorLabel(place.File).IsZero() {
		x.host.Send(x.env().Reveal(place.File, place.Line, place.Column))
		return
	}
	x.host.Send(func(s *state.State) {
		s.View.Tab, s.View.Maximised = state.TabConfig, ""
		x.host.AfterDraw(func() {
			control := fieldsOf(cause.Key) + " :is(input, select, textarea)"
			x.host.ScrollTo(control)
			x.host.Focus(control)
		})
	})
}

func (x *Explainer) dismissExplanation() {
	x.pointed, x.focused = subject{}, subject{}
	x.explainNow()
}

// placePopover puts the popover under the clause, or else over it. It hides while the clause is scrolled away.
func (x *Explainer) placePopover() {
	const gap, tallestClause = 4, 160
	body := closest(x.anchor, ".pane-body")
	if body == nil {
		return
	}
	box, top, bottom := x.host.Find("#"+popoverID), kit.Measure(x.anchor, "top"), kit.Measure(x.anchor, "bottom")
	box.Set("hidden", bottom <= kit.Measure(body, "top") || top >= kit.Measure(body, "bottom"))
	if pieces := elementsIn(body, "[data-lit]"); pieces.Length() > 0 {
		first, last := kit.Measure(pieces.Index(0), "top"), kit.Measure(pieces.Index(pieces.Length()-1), "bottom")
		if last-first <= tallestClause {
			top, bottom = min(top, first), max(bottom, last)
		}
	}
	view := x.document().Get("documentElement")
	width, height := kit.Measure(box, "width"), kit.Measure(box, "height")
	left := max(gap, min(kit.Measure(x.anchor, "left"), view.Get("clientWidth").Float()-width-gap))
	y := bottom + gap
	if below := view.Get("clientHeight").Float() - y; height > below && top-gap > below {
		y = top - gap - height
	}
	box.Get("style").Call("setProperty", "translate", strconv.Itoa(int(left))+"px "+strconv.Itoa(int(y))+"px")
}
