package share

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/snippet"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// preview shows the form as its readers will see it, where that is possible, over the text to copy.
func (d *dialog) preview(shared *sharing) app.UI {
	box := app.Elem("div").ID("share-preview").DataSet("form", string(shared.form)).Aria("busy", !shared.ready && shared.failure == "")
	switch {
	case shared.failure != "":
		return box.Body(app.Elem("div").Role("alert").Body(d.Note("error", messages.New("share.failed"), app.Elem("p").Text(shared.failure))))
	case !shared.ready:
		return box.Body(app.Elem("p").Class("share-waiting").Text(d.Say(messages.New("share.waiting"))))
	case shared.form.pictured():
		return box.Body(
			app.Elem("section").Class("share-picture").TabIndex(0).Aria("label", d.Say(messages.New("share.preview"))).
				Body(app.Img().Src(shared.picture).Attr("width", shared.shownWidth).Alt(shared.caption)),
			d.textBox(messages.New("share.link_back"), shared.linkBack()),
		)
	case shared.form.framed() || shared.form == formHTML:
		return box.Body(app.Elem("figure").ID("share-frame"), d.textBox(messages.New("share.code"), shared.text))
	case shared.form == formLink:
		return box.Body(d.textBox(messages.New("share.link"), shared.text), d.guide())
	}
	return box.Body(d.textBox(shared.form.facts().label, shared.text))
}

// guide says what each of the other tabs is for.
func (d *dialog) guide() app.UI {
	var entries []app.UI
	for _, form := range forms[1:] {
		entries = append(entries, app.Elem("dt").Text(d.Say(form.facts().label)), app.Elem("dd").Text(d.Say(form.facts().hosts)))
	}
	return app.Elem("div").Class("share-guide").Body(app.Elem("h3").Text(d.Say(messages.New("share.guide"))), app.Elem("dl").Body(entries...))
}

func (d *dialog) textBox(label messages.Text, text string) app.UI {
	return app.Elem("div").Class("share-text").Body(
		app.Elem("label").Attr("for", "share-text").Text(d.Say(label)),
		app.Elem("textarea").ID("share-text").Attr("readonly", true).Attr("spellcheck", "false").Attr("translate", "no").Body(app.Text(text)),
	)
}

// syncFrame makes a new iframe for each preview, as pointing the old one elsewhere would add to the history.
func (d *dialog) syncFrame(shared *sharing) {
	slot := d.Host.Find("#share-frame")
	if !slot.Truthy() || !shared.ready {
		return
	}
	content := shared.embed
	if shared.form == formHTML {
		content = shared.text
	}
	if slot.Get("firstChild").Truthy() && d.framed == content {
		return
	}
	d.framed = content
	frame := d.Host.Window().Get("document").Call("createElement", "iframe")
	frame.Set("title", d.Say(messages.New("share.preview")))
	if shared.form == formHTML {
		fillWithExport(frame, content)
	} else {
		frame.Set("src", content)
	}
	slot.Call("replaceChildren", frame)
}

// fillWithExport shows an HTML export with no scripts. The frame inherits the page's policy, which allows
// a style sheet made by script but not a style element.
func fillWithExport(frame app.Value, export string) {
	markup, css := snippet.Preview(export)
	frame.Call("setAttribute", "sandbox", "allow-same-origin")
	frame.Set("srcdoc", markup)
	frame.Call("addEventListener", "load", kit.Once(func([]app.Value) {
		sheet := frame.Get("contentWindow").Get("CSSStyleSheet").New()
		sheet.Call("replaceSync", css)
		inner := frame.Get("contentDocument")
		inner.Get("adoptedStyleSheets").Call("push", sheet)
		// Its links would lead nowhere from here.
		links := inner.Get("links")
		for i := range links.Length() {
			links.Index(i).Set("inert", true)
		}
		frame.Set("className", "styled")
	}).Func(), map[string]any{"once": true})
}
