package ui

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// awaitLanguage is for the start, when the glue may have foreseen another language than the one that was opened.
func (p *playground) awaitLanguage() {
	view, arrived := &p.state.View, make(chan bool, 1)
	p.loadWords(view.Language, func(ok bool) { arrived <- ok })
	if !<-arrived {
		view.Language = messages.Language(root().Get("lang").String())
	}
}

// holdLanguage keeps the language that was shown until the messages of a new one have arrived.
func (p *playground) holdLanguage(shown messages.Language) {
	wanted := p.state.View.Language
	if wanted == shown || p.host.Glue("hasWords", string(wanted)).Bool() {
		return
	}
	p.state.View.Language = shown
	p.loadWords(wanted, func(arrived bool) {
		p.change(func() {
			if arrived {
				p.state.View.Language = wanted
			} else {
				p.state.Notice = state.Notice{Title: messages.New("wasm.language_failed"), Detail: messages.New("wasm.tools_download").In}
			}
		})
	})
}

func (p *playground) loadWords(language messages.Language, done func(arrived bool)) {
	p.host.Glue("loadWords", string(language), kit.Once(func(args []app.Value) { done(args[0].Bool()) }))
}
