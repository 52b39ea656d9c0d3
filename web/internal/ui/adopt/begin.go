package adopt

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

const beginField = "begin-date"

type question struct {
	app.Compo
	kit.Env

	date string
}

// Begin asks for microbatch's first day, while an adoption waits for it.
func Begin(env kit.Env, s *state.State) app.UI {
	if s.BeginAsked().Pane == "" {
		return app.Elem("div").Hidden(true)
	}
	return &question{Env: env}
}

// Render starts empty: a date from the playground's clock would cut the user's history short.
func (q *question) Render() app.UI {
	return app.Elem("div").ID("begin").Class("banner begin").Body(
		app.Elem("label").Attr("for", beginField).Text(q.Say(messages.New("supply.ask_begin"))),
		q.TextBox(beginField, q.date, func(_ *state.State, text string) {
			q.date = text
			q.Update()
		}).Placeholder("YYYY-MM-DD").OnKeyDown(q.OnEnter(q.answer)),
		kit.Button("primary").ID("begin-write").Text(q.Say(messages.New("supply.write"))).OnClick(q.On(q.answer)),
		q.Dismiss().OnClick(q.On(func(s *state.State) {
			s.ForgetBegin()
			q.FocusSoon("#tab-" + string(s.View.Tab))
		})),
	)
}

func (q *question) answer(s *state.State) {
	if asked := s.BeginAsked(); asked.Pane != "" {
		write(q.Env, s, asked.Pane, asked.Only, q.date)
	}
}
