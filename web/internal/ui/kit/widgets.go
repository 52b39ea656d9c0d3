package kit

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Button submits nothing.
func Button(class string) app.HTMLButton { return app.Button().Type("button").Class(class) }

// IconButton is a button whose face is one of the stylesheet's icons.
func IconButton(icon, label string) app.HTMLButton {
	return Button("icon icon-"+icon).Aria("label", label).Title(label)
}

// Dismiss is the button that closes a note or a banner.
func (e Env) Dismiss() app.HTMLButton {
	return IconButton("close", e.Say(messages.New("draft.dismiss"))).Class("dismiss")
}

// Mark is a word with a sign and a colour of its kind.
func (e Env) Mark(kind string, label messages.Text) app.UI {
	return app.Elem("span").Class("mark", "mark-"+kind).Text(e.Say(label))
}

// Note is a box that a mark leads.
func (e Env) Note(kind string, title messages.Text, body ...app.UI) app.UI {
	return app.Elem("div").Class("note", "note-"+kind).Body(append([]app.UI{e.Mark(kind, title)}, body...)...)
}

// Option is a choice in a Menu.
type Option struct{ Value, Label string }

// Menu is a drop-down list. Its id also scopes its handler, as with the other controls.
func (e Env) Menu(id, current string, options []Option, choose func(*state.State, string)) app.HTMLElem {
	return app.Elem("select").ID(id).OnChange(e.OnValue(choose), id).Body(Each(options, func(o Option) app.UI {
		return app.Elem("option").Attr("value", o.Value).Attr("selected", o.Value == current).Text(o.Label)
	})...)
}

// TextBox is a one-line input. Its value travels in data-value, which is shown whenever it has not the focus.
func (e Env) TextBox(id, value string, edit func(*state.State, string)) app.HTMLInput {
	return app.Input().ID(id).Type("text").Attr("autocomplete", "off").Attr("spellcheck", "false").DataSet("value", value).
		OnInput(e.OnValue(edit), id).OnBlur(e.On(Redraw))
}

// CheckBox is a box to tick.
func (e Env) CheckBox(id string, checked bool, edit func(*state.State, bool)) app.HTMLInput {
	return app.Input().ID(id).Type("checkbox").Checked(checked).OnChange(func(ctx app.Context, _ app.Event) {
		now := ctx.JSSrc().Get("checked").Bool()
		e.Host.Send(func(s *state.State) { edit(s, now) })
	}, id)
}

// Labelled puts a label over the control that has this id.
func (e Env) Labelled(id string, label messages.Text, control app.UI) app.UI {
	return app.Elem("div").Class("field").Body(app.Elem("label").Attr("for", id).Text(e.Say(label)), control)
}

// Fieldset groups fields under a title.
func (e Env) Fieldset(title messages.Text, fields ...app.UI) app.HTMLElem {
	return app.Elem("fieldset").Body(app.Elem("legend").Text(e.Say(title)), app.Elem("div").Class("fields").Body(fields...))
}

// Tab is one of Tabs. Panel is the ID of the element that it shows.
type Tab struct {
	Value, Panel string
	Face         []app.UI
}

// Tabs is a tab list that the arrow keys move through. A tab's ID is prefix and its value.
func (e Env) Tabs(prefix, current string, tabs []Tab, choose func(*state.State, string)) app.HTMLElem {
	values := make([]string, len(tabs))
	for i, tab := range tabs {
		values[i] = tab.Value
	}
	keys := func(_ app.Context, event app.Event) {
		at := slices.Index(values, current)
		if next, moves := map[string]int{"ArrowLeft": at - 1, "ArrowRight": at + 1, "Home": 0, "End": -1}[event.Get("key").String()]; moves {
			event.PreventDefault()
			value := values[(next+len(values))%len(values)]
			e.Host.Focus("#" + prefix + value)
			e.Host.Send(func(s *state.State) { choose(s, value) })
		}
	}
	return app.Elem("div").Class("tabs").Role("tablist").OnKeyDown(keys, current, values).Body(Each(tabs, func(tab Tab) app.UI {
		tabIndex := -1
		if tab.Value == current {
			tabIndex = 0
		}
		return Button("").ID(prefix+tab.Value).Role("tab").Aria("selected", tab.Value == current).Aria("controls", tab.Panel).
			TabIndex(tabIndex).OnClick(e.On(func(s *state.State) { choose(s, tab.Value) }), tab.Value).Body(tab.Face...)
	})...)
}

// Modal is the dialog that is in the tree while the state's View.Dialog is its id. The browser keeps the focus
// inside it. first selects what gets the focus when it opens, and opener what gets it back.
func (e Env) Modal(id, first, opener string) app.HTMLElem {
	e.Host.AfterDraw(func() { e.Host.ShowModal("#"+id, first, opener) })
	leave := func(_ app.Context, event app.Event) {
		if event.Get("target").Get("type").String() == "file" { // Its picker was dismissed, which is a "cancel" too.
			return
		}
		event.PreventDefault()
		e.Host.Send(CloseDialog)
	}
	return app.Elem("dialog").ID(id).On("cancel", leave).On("close", leave)
}

// OpenDialog is the intent to show a Modal.
func OpenDialog(id string) Intent { return func(s *state.State) { s.View.Dialog = id } }

// CloseDialog is the intent to close the Modal on show.
func CloseDialog(s *state.State) { s.View.Dialog = "" }
