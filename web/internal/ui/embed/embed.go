// Package embed lays out embed.html: the model, and under it the panes that the link chose.
package embed

import (
	"strconv"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/gallery"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/runsettings"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// New draws the page. problems and views are the parts that it has in common with the playground.
func New(env kit.Env, s *state.State, problems app.UI, views ...app.UI) app.UI {
	page, name := app.Elem("div").Class("embed"), app.Elem("h1").Text("increlab")
	if !s.Notice.Title.IsZero() {
		return page.Body(app.Elem("header").Class("embed-bar").Body(name), &refusal{Env: env, Title: s.Notice.Title, Why: s.Notice.Detail(env.Language)})
	}
	strategies := newTabs(env, s)
	// The stylesheet drops the tabs wherever this many panes fit side by side.
	count := "panes-" + strconv.Itoa(len(strategies.Tabs))
	above := []app.UI{app.Elem("div").Class("embed-problems").Body(problems), app.Elem("div").Body(gallery.Note(env, s)), strategies}
	return page.Body(
		app.Elem("header").Class("embed-bar").Body(name, runsettings.Switch(env, s.RunKind()), &wayOut{Env: env, Link: s.WayOut()}),
		app.Elem("main").Body(
			newModel(env, s),
			app.Elem("section").Class("embed-results", count, kit.When(s.Result.Stale, "stale")).
				Aria("label", env.Say(messages.New("page.results"))).Body(append(above, views...)...),
		),
	)
}

// Guard wraps an intent, so that a read-only embed's document keeps nothing of it but the kind of run.
func Guard(intent kit.Intent) kit.Intent {
	return func(s *state.State) {
		before, locked := s.Document, s.View.ReadOnly
		// Another ID is another link's.
		if intent(s); !locked || s.ID != before.ID {
			return
		}
		kind := s.RunKind()
		if s.Document = before; s.RunKind() != kind {
			s.SetRunKind(kind)
		}
	}
}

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

// OnDismount starts afresh when the frame is given a sound link, as the editor is put in only when the page opens.
func (r *refusal) OnDismount() { r.Host.Window().Get("location").Call("reload") }
