// Package ui is the page's root. It lays out the views, which are the packages under it, and applies their intents.
// Package kit says how to write a view.
package ui

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/adopt"
	"github.com/increlab/increlab/web/internal/ui/editors"
	"github.com/increlab/increlab/web/internal/ui/embed"
	"github.com/increlab/increlab/web/internal/ui/engine"
	"github.com/increlab/increlab/web/internal/ui/explainer"
	"github.com/increlab/increlab/web/internal/ui/files"
	"github.com/increlab/increlab/web/internal/ui/findings"
	"github.com/increlab/increlab/web/internal/ui/gallery"
	"github.com/increlab/increlab/web/internal/ui/header"
	"github.com/increlab/increlab/web/internal/ui/keeper"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/notices"
	"github.com/increlab/increlab/web/internal/ui/presentation"
	"github.com/increlab/increlab/web/internal/ui/project"
	"github.com/increlab/increlab/web/internal/ui/results"
	"github.com/increlab/increlab/web/internal/ui/share"
	"github.com/increlab/increlab/web/internal/ui/sqlview"
	"github.com/increlab/increlab/web/internal/ui/switching"
	"github.com/increlab/increlab/web/internal/ui/workbench"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// playground is the root component.
type playground struct {
	app.Compo
	state *state.State
	ctx   app.Context
	host  kit.Browser
	// embedded is true on embed.html, which never touches the reader's draft or history.
	embedded  bool
	keeper    *keeper.Keeper
	editors   *editors.Editors
	explainer *explainer.Explainer
	// stopLateDrawing is nil unless a keystroke waits for its panes.
	stopLateDrawing func()
}

// OnMount starts all that lies outside go-app's tree.
func (p *playground) OnMount(ctx app.Context) {
	p.ctx = ctx
	p.host.Attach(ctx)
	p.editors, p.explainer = editors.New(p.env, p.state), explainer.Start(p.env, p.state)
	engine.Watch(&p.host)
	findings.WatchFixes(p.env())
	p.change(func() { p.editors.Mount(p.keeper.Linked(), p.typed) })
	p.keeper.Watch(p.editors.TakeUnreportedText)
	ctx.Defer(func(app.Context) { p.host.Glue("live") })
}

// Render lays out the page. Each region keeps its place, because go-app compares by position.
func (p *playground) Render() app.UI {
	env, s := p.env(), p.state
	if p.embedded {
		return embed.New(env, s)
	}
	return app.Elem("div").Class("playground").Body(
		app.Elem("header").Class("header").Body(header.New(env, s), share.Button(env)),
		notices.New(env, s),
		app.Elem("main").Class("workspace", kit.When(s.View.Maximised != "", "maximised")).Body(
			workbench.New(env, s, adopt.Banner(env, s), adopt.Begin(env, s), notices.WayBack(env, s)), results.New(env, s)),
		app.Elem("div").Body(share.New(env, s)),
		app.Elem("div").Body(presentation.New(env, s)),
		app.Elem("div").Body(gallery.New(env, s)),
		app.Elem("div").Body(project.New(env, s)),
		app.Elem("div").Body(switching.New(env, s)),
		files.New(env, s),
	)
}

func (p *playground) env() kit.Env { return kit.NewEnv(&p.host, &p.state.View, p.embedded) }

// syncDocument sets what lies outside go-app's tree.
func (p *playground) syncDocument() {
	kit.SetIfDifferent(root(), "lang", string(p.state.View.Language))
	kit.SetIfDifferent(root().Get("dataset"), "theme", p.state.View.Theme)
	kit.SetIfDifferent(app.Window().Get("document"), "title", p.env().Say(messages.New("page.title")))
	sqlview.ShowMarks(&p.host, &p.state.Marks)
	p.keeper.TrimAddress()
	p.explainer.Soon()
}

func root() app.Value { return app.Window().Get("document").Get("documentElement") }
