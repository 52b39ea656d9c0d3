// Package verdict draws how a pane's rows compare with a full refresh, for every view that shows it.
package verdict

import (
	"strconv"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Shown is a pane's verdict, and how far to trust it. It suits a view's props. The zero value is no verdict.
type Shown struct {
	rowsview.Verdict
	OutOfDate, Linked bool
}

// Of gives a pane's verdict.
func Of(check *state.Check, id string) Shown {
	if verdict, known := check.Verdict(id); known {
		return Shown{verdict, check.OutOfDate(), check.Linked()}
	}
	return Shown{}
}

// class gives a verdict its sign and colour. One that is out of date loses both, and is struck through.
func (s Shown) class() string {
	if s.OutOfDate {
		return "verdict verdict-outdated"
	}
	return "verdict verdict-" + string(s.Kind)
}

// words says "out of date" only to a screen reader, so that nothing changes size as a user types.
func (s Shown) words(env kit.Env) []app.UI {
	main, aside := s.Words(env.Language)
	return []app.UI{
		app.If(s.OutOfDate, app.Elem("span").Class("visually-hidden").Text(env.Say(messages.New("rowsview.out_of_date")))),
		app.Elem("b").Text(main),
		app.If(aside != "", app.Elem("small").Text(aside)),
		app.If(s.Linked, app.Elem("small").Class("verdict-source").Text(env.Say(messages.New("rowsview.from_link")))),
	}
}

// Label is the verdict in words, or nil.
func (s Shown) Label(env kit.Env) app.UI {
	if s.Kind == "" {
		return nil
	}
	return app.Elem("span").Class(s.class()).Body(s.words(env)...)
}

// Sign is the verdict in the room of one character, which it takes before there is one too. A screen reader gets the words.
func (s Shown) Sign(env kit.Env) app.UI {
	sign := app.Elem("span").Class("verdict-sign")
	if s.Kind == "" {
		return sign
	}
	main, _ := s.Words(env.Language)
	return sign.Class(s.class()).Title(main).Body(app.Elem("span").Class("visually-hidden").Body(s.words(env)...))
}

// Button is Label, as the way to the rows of the pane with this ID. Without a verdict, it says so.
func (s Shown) Button(env kit.Env, id string) app.UI {
	if s.Kind == "" {
		return app.Elem("span").Class("verdict-room").Text(env.Say(messages.New("rowsview.unchecked")))
	}
	if env.Bare {
		return s.Label(env)
	}
	return kit.Button(s.class()).Title(env.Say(messages.New("rowsview.see_rows"))).Body(s.words(env)...).OnClick(env.On(func(now *state.State) {
		now.ShowVerdict(id)
		seeRows(env, id)
	}), id)
}

// RowsOf selects a pane's rows in the Rows view.
func RowsOf(id string) string { return "[data-rows=" + strconv.Quote(id) + "]" }

// seeRows brings a pane's rows into view and gives them the focus, once they are drawn.
func seeRows(env kit.Env, id string) {
	env.Host.AfterDraw(func() {
		if !env.Embedded {
			env.Host.ScrollTo(RowsOf(id))
		}
		env.Host.Focus(RowsOf(id))
	})
}
