package embed

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// reload starts afresh when a layout without an editor gives way to another link's, as the editor is put in only when the page opens.
func reload(host kit.Host) { host.Window().Get("location").Call("reload") }

// refusal stands in for the whole embed, since any model under it would pass for the author's.
type refusal struct {
	app.Compo
	kit.Env
	Title messages.Text
	Why   string
}

func (r *refusal) Render() app.UI {
	return app.Elem("main").ID("notices").Class("embed-refusal").Body(r.Note("error", r.Title, app.Elem("p").Role("alert").Text(r.Why)))
}

func (r *refusal) OnDismount() { reload(r.Host) }

// foot is all that a bare embed has beside its piece.
type foot struct {
	app.Compo
	kit.Env
	Link scenario.Link
}

func (f *foot) Render() app.UI {
	return app.Elem("footer").Class("embed-foot").Body(&wayOut{Env: f.Env, Link: f.Link})
}

func (f *foot) OnDismount() { reload(f.Host) }
