// Package presentation shows the view that is open, or the story of the model, to an audience.
// Its slides hold the views of the page, of which the stylesheet shows a part at a time.
package presentation

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/web/internal/slides"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// talk draws the state's slides.
type talk struct {
	kit.Env
	s *state.State
}

// chapter is a run of slides that has a button in the bar. It has one slide at least.
type chapter struct {
	id, title, variant string
	count              int
	draw               func(step int) app.UI
}

// New draws the presentation, if it is open.
func New(env kit.Env, s *state.State) app.UI {
	if s.View.Dialog != state.TalkDialog {
		return nil
	}
	t := talk{env, s}
	chapters := t.chapters()
	deck := deckOf(chapters)
	position := deck.Position(s.Slide())
	current := deck[position]
	shown := chapters[slices.IndexFunc(chapters, func(c chapter) bool { return c.id == current.Chapter })]
	modal := t.Modal(state.TalkDialog, scroller, "#more-toggle")
	t.Host.AfterDraw(t.follow)
	return modal.Aria("label", t.Say(messages.New("present.title"))).OnKeyDown(t.keys).Body(
		app.Elem("div").Class("present-top").Body(
			app.Elem("nav").Aria("label", t.Say(messages.New("present.chapters"))).Body(kit.Each(chapters, func(c chapter) app.UI {
				return t.chapterButton(c, c.id == shown.id)
			})...),
			kit.Button("").ID("present-exit").Text(t.Say(messages.New("present.exit"))).OnClick(t.On(kit.CloseDialog)),
		),
		app.Elem("section").ID("slide").TabIndex(0).Aria("label", shown.title).Body(
			shown.draw(current.Step),
			app.Elem("p").Class("slide-more").Aria("hidden", true).DataSet("label", t.Say(messages.New("present.more"))),
		),
		t.controls(position, len(deck)),
	)
}

func (t talk) follow() {
	t.s.AskStoryFix(t.Host.Workers(), func(accept func()) { t.Host.Send(func(*state.State) { accept() }) })
	t.Host.ScrollTo(`[data-chapter][aria-current="true"]`)
}

func deckOf(chapters []chapter) (deck slides.Deck) {
	for _, c := range chapters {
		deck = deck.With(c.id, c.count)
	}
	return deck
}

// single is a chapter of one slide.
func (t talk) single(id string, title messages.Text, draw func() app.UI) chapter {
	return chapter{id: id, title: t.Say(title), draw: func(int) app.UI { return draw() }}
}

func (t talk) chapterButton(c chapter, current bool) app.UI {
	return kit.Button("").DataSet("chapter", c.id).Aria("current", current).Body(app.Elem("b").Text(c.title), app.Elem("span").Text(c.variant)).
		OnClick(t.On(func(*state.State) {
			t.Host.Focus(scroller)
			t.turn(slides.Slide{Chapter: c.id})
		}), c.id)
}

// controls are never disabled, since the first slide and the last may scroll.
func (t talk) controls(position, count int) app.UI {
	stepper := func(id string, label messages.Text, key string) app.UI {
		return kit.Button("").ID(id).Text(t.Say(label)).OnClick(t.On(t.press(key)))
	}
	return app.Elem("div").Class("present-bottom").Body(
		app.Elem("progress").Attr("max", count).Attr("value", position+1).Aria("hidden", true),
		app.Elem("p").Class("present-keys").Text(t.Say(messages.New("present.keys"))),
		stepper("present-previous", messages.New("present.previous"), "PageUp"),
		app.Elem("span").ID("present-position").Text(t.Say(messages.New("present.position", "number", position+1, "count", count))),
		stepper("present-next", messages.New("present.next"), "PageDown"),
	)
}

// caveats stand on every slide.
func (t talk) caveats() []app.UI {
	var proof app.UI
	opened, _ := t.s.Proof()
	if words, open := present.WordProof(opened.Proof, t.s.Result.Comparison.Panes); open {
		proof = t.Note("assumption", words.Title, app.Elem("p").Text(t.Say(words.Reason)), app.Elem("p").Text(t.Say(words.Caveat)))
	}
	return []app.UI{t.problem(), proof}
}

// problem keeps an audience from taking old results for the model's.
func (t talk) problem() app.UI {
	result := &t.s.Result
	if result.Error == nil {
		return nil
	}
	title := messages.New("page.mark_error")
	if result.Stale && len(result.Comparison.Panes) > 0 {
		title = messages.New("page.stale")
	}
	return t.Note("error", title, app.Elem("p").Text(result.Error.Message))
}

func heading(title, variant string) app.UI {
	return app.Elem("h2").ID("slide-title").Body(app.Elem("b").Text(title), app.Elem("span").Text(variant))
}

// sheet is a slide of the whole width. part tells the stylesheet what to show of the view in it.
func (t talk) sheet(part, title, variant string, view app.UI, lead ...app.UI) app.UI {
	return app.Elem("div").Class("slide", "slide-sheet").DataSet("slide", part).Body(
		app.Elem("div").Class("slide-head").Aria("live", "polite").Body(append([]app.UI{heading(title, variant)}, lead...)...),
		app.Elem("div").Class("slide-notes").Body(t.caveats()...),
		app.Elem("div").Class("slide-view").Body(view),
	)
}

func paragraph(text string) app.UI { return app.Elem("p").Class("slide-lead").Text(text) }
