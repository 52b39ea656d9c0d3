package ui

import (
	"time"

	"github.com/increlab/increlab/web/internal/ui/breakit"
	"github.com/increlab/increlab/web/internal/ui/choose"
	"github.com/increlab/increlab/web/internal/ui/embed"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// panePatience is how long the page may lag behind an editor while it waits for the panes.
const panePatience = 150 * time.Millisecond

func (p *playground) send(intent kit.Intent) {
	if p.embedded {
		intent = embed.Guard(intent, p.keeper.Address)
	}
	p.change(func() { intent(p.state) })
}

// change applies an edit to the state, asks the generator if need be, has the draft stored, and redraws.
func (p *playground) change(edit func()) { p.redrawAfter(func() { p.apply(edit) }) }

func (p *playground) redrawAfter(work func()) {
	p.ctx.Dispatch(func(app.Context) {
		if p.stopLateDrawing != nil {
			p.stopLateDrawing()
			p.stopLateDrawing = nil
		}
		work()
		p.host.AfterDraw(p.syncDocument)
	})
}

// typed is change for a keystroke in an editor, which shows its own text. One drawing serves it and its panes.
func (p *playground) typed() {
	p.host.Next(func() {
		history := p.state.History
		p.editors.TakeReports()
		p.state.AskPanes(p.host.Workers(), p.showPanes)
		if p.keeper.Changed(); p.state.History != history {
			p.editors.Sync() // A paste has started a document, and the next key belongs to it.
		}
		if p.stopLateDrawing == nil {
			p.stopLateDrawing = p.host.After(panePatience, func() { p.redrawAfter(p.follow) })
		}
	})
}

// showPanes is change for the generator's answer, which leaves the draft as it is.
// It does not wait for go-app's next tick, which is no frame of the browser's.
// Consume waits for whatever Context.Async or After began, so the page uses neither.
func (p *playground) showPanes(accept func()) {
	p.redrawAfter(func() {
		accept()
		p.follow()
	})
	p.host.Next(p.ctx.Dispatcher().(interface{ Consume() }).Consume)
}

func (p *playground) apply(edit func()) {
	p.editors.TakeReports()
	shown := p.state.View.Language
	edit()
	p.holdLanguage(shown)
	p.state.AskPanes(p.host.Workers(), p.showPanes)
	p.keeper.Changed()
	p.follow()
}

// follow brings the generator, the rows, the search and the editors into step with the state.
func (p *playground) follow() {
	p.state.AskPanes(p.host.Workers(), p.showPanes)
	p.state.AskRows(p.host.Workers(), p.change)
	breakit.Follow(p.env(), p.state)
	choose.Follow(p.env(), p.state)
	p.editors.Sync()
}
