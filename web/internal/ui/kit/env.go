package kit

import (
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Env is the props that every view has.
type Env struct {
	Host     Host
	Language messages.Language
	// Embedded is true on embed.html, and ReadOnly where that locks the document. Bare, which locks it too, shows one piece alone.
	Embedded, ReadOnly, Bare bool
	// Statement, if set, is the action of the only statements that an embed shows.
	Statement string
}

// NewEnv gives the props of a page. The playground takes no notice of what a link says to an embed.
func NewEnv(host Host, view *state.View, embedded bool) Env {
	if !embedded {
		return Env{Host: host, Language: view.Language}
	}
	return Env{Host: host, Language: view.Language, Embedded: true, ReadOnly: view.Locked(), Bare: view.Bare, Statement: view.Statement}
}

// Say words a message in the page's language.
func (e Env) Say(text messages.Text) string { return text.In(e.Language) }

// Playground is the playground's address from an embed. A host that drops ".html" would take "index.html" to the folder's
// name without its slash, where no relative address holds.
func (e Env) Playground() string {
	if strings.HasSuffix(e.Host.Window().Get("location").Get("pathname").String(), "/embed") {
		return "./"
	}
	return "index.html"
}

// On makes an event handler that sends an intent.
func (e Env) On(intent Intent) app.EventHandler {
	return func(app.Context, app.Event) { e.Host.Send(intent) }
}

// OnOnce is On for a button that gives way to another, which the second half of a double click must not press.
func (e Env) OnOnce(intent Intent) app.EventHandler {
	return func(_ app.Context, event app.Event) {
		if event.Get("detail").Int() <= 1 {
			e.Host.Send(intent)
		}
	}
}

// OnEnter is On, for a field's Enter key. One that ends an IME's composition does not count.
func (e Env) OnEnter(intent Intent) app.EventHandler {
	return func(_ app.Context, event app.Event) {
		if event.Get("key").String() == "Enter" && !event.Get("isComposing").Truthy() {
			event.PreventDefault()
			e.Host.Send(intent)
		}
	}
}

// OnValue is On, for an intent that takes the control's value.
func (e Env) OnValue(edit func(s *state.State, value string)) app.EventHandler {
	return func(ctx app.Context, _ app.Event) {
		value := ctx.JSSrc().Get("value").String()
		e.Host.Send(func(s *state.State) { edit(s, value) })
	}
}

// Do makes an event handler of a change to the view's own fields.
func Do(change func()) app.EventHandler { return func(app.Context, app.Event) { change() } }

// FocusSoon moves the focus once the page has been redrawn.
func (e Env) FocusSoon(selector string) { e.Host.AfterDraw(func() { e.Host.Focus(selector) }) }

// When gives a class, or none.
func When(condition bool, class string) string {
	if condition {
		return class
	}
	return ""
}

// Each draws a list.
func Each[T any](items []T, draw func(T) app.UI) []app.UI {
	drawn := make([]app.UI, len(items))
	for i, item := range items {
		drawn[i] = draw(item)
	}
	return drawn
}

// SaveFile is the intent to download the document.
func (e Env) SaveFile(s *state.State) {
	name, text := s.SaveFile()
	e.Host.Download(name, "application/json", []byte(text))
}

// DeleteDraft asks first: it is the one thing on the page that cannot be undone.
func (e Env) DeleteDraft(s *state.State, id string) {
	if e.Host.Confirm(e.Say(messages.New("draft.delete_confirm"))) {
		s.Drafts.Delete(id)
	}
}
