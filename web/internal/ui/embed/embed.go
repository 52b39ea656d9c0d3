// Package embed lays out embed.html: the model, and under it the piece that the link chose; or that piece alone.
package embed

import (
	"strconv"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/adopt"
	"github.com/increlab/increlab/web/internal/ui/choose"
	"github.com/increlab/increlab/web/internal/ui/gallery"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/results"
	"github.com/increlab/increlab/web/internal/ui/runsettings"
	"github.com/increlab/increlab/web/internal/ui/switching"
	"github.com/increlab/increlab/web/internal/ui/viewbar"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// New draws the page.
func New(env kit.Env, s *state.State) app.UI {
	// The link's still, which the glue drew after the page, stands in for the piece for as long as that is awaited.
	awaited := s.AwaitsEngine()
	if !awaited {
		env.Host.AfterDraw(func() { dropStill(env.Host) })
	}
	page := app.Elem("div").Class("embed", kit.When(awaited, "awaited"))
	switch {
	case !s.Notice.Title.IsZero():
		return page.Body(bar(), &refusal{Env: env, Title: s.Notice.Title, Why: s.Notice.Detail(env.Language)})
	case env.Bare:
		return page.Class("bare").Body(bare(env, s)...)
	}
	return page.Body(whole(env, s)...)
}

func dropStill(host kit.Host) {
	if still := host.Find(".still"); still.Truthy() {
		still.Call("remove")
	}
}

func bar(controls ...app.UI) app.UI {
	return app.Elem("header").Class("embed-bar").Body(append([]app.UI{app.Elem("h1").Text("increlab")}, controls...)...)
}

func whole(env kit.Env, s *state.State) []app.UI {
	strategies := newTabs(env, s)
	// The stylesheet drops the tabs wherever this many panes fit side by side.
	count := "panes-" + strconv.Itoa(len(strategies.Tabs))
	var adoption, dialog []app.UI
	if !env.ReadOnly {
		adoption, dialog = []app.UI{adopt.Banner(env, s), adopt.Begin(env, s)}, []app.UI{switching.New(env, s)}
	}
	return []app.UI{
		bar(runsettings.Switch(env, s.RunKind()), &wayOut{Env: env, Link: s.WayOut()}),
		app.Elem("main").Body(
			newModel(env, s),
			resultsOf(env, s, app.Elem("div").Body(gallery.Note(env, s)), strategies, app.Elem("div").Body(adoption...), viewbar.New(env, s)).Class(count),
			app.Elem("div").Body(dialog...),
		),
	}
}

// bare is the piece alone. embed.css drops the controls that would make another piece of it.
func bare(env kit.Env, s *state.State) []app.UI {
	return []app.UI{
		app.Elem("main").Body(app.Elem("h1").Class("visually-hidden").Text(s.Name()), resultsOf(env, s)),
		&foot{Env: env, Link: s.WayOut()},
	}
}

// resultsOf is the view on show, under its problems and some controls.
func resultsOf(env kit.Env, s *state.State, controls ...app.UI) app.HTMLElem {
	parts := append([]app.UI{app.Elem("div").Class("embed-problems").Body(results.Problems(env, s))}, controls...)
	return app.Elem("section").Class("embed-results", kit.When(s.Result.Stale, "stale")).Aria("label", env.Say(messages.New("page.results"))).
		Body(append(parts, viewbar.Panel(env, s, choose.ProofNote(env, s)))...)
}
