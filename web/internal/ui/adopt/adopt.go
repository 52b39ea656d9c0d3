// Package adopt writes one of a pane's assumptions into the user's texts. It says what that, or a switch, wrote.
package adopt

import (
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Assumption is the intent to write down one of a pane's assumptions.
func Assumption(env kit.Env, id string, only scenario.Assumption) kit.Intent {
	return func(s *state.State) {
		if s.AskBegin(id, only) {
			env.FocusSoon("#" + beginField)
		} else {
			write(env, s, id, only, "")
		}
	}
}

func write(env kit.Env, s *state.State, id string, only scenario.Assumption, begin string) {
	asked, document := worker.EditRequest{Scenario: s.Scenario, Pane: id, Assumption: &only, Begin: begin}, s.ID
	worker.Edit.Ask(env.Host.Workers(), "", asked, s.View.Language, func(answer worker.EditAnswer, _ messages.Text) {
		env.Host.Send(func(s *state.State) {
			switch {
			case document != s.ID:
			case !s.Adopt(asked.Scenario, answer):
				write(env, s, id, only, begin)
			case s.BeginAsked().Pane == id:
				// The date was refused.
				env.FocusSoon("#" + beginField)
			default:
				// The button is about to go.
				s.ForgetBegin()
				env.FocusSoon(`[data-pane="` + id + `"] .pane-body`)
			}
		})
	})
}

type account struct {
	app.Compo
	kit.Env
	Sentences []messages.Text
	Undoable  bool
}

// Banner says where the last adoption wrote, and offers to undo all of it.
func Banner(env kit.Env, s *state.State) app.UI {
	a := &account{Env: env}
	a.Sentences, a.Undoable = s.Adopted()
	return a
}

func (a *account) Render() app.UI {
	var sentences []string
	for _, text := range a.Sentences {
		sentences = append(sentences, a.Say(text))
	}
	return app.Elem("div").ID("adopted").Class(kit.When(sentences != nil, "banner adopted")).Body(
		app.Elem("p").Role("status").Text(strings.Join(sentences, " ")),
		kit.Button("").ID("undo-adoption").Hidden(!a.Undoable).Text(a.Say(messages.New("data.undo"))).OnClick(a.On(func(s *state.State) {
			s.UndoAdoption()
			a.FocusSoon("#tab-" + string(s.View.Tab))
		})),
		a.Dismiss().Hidden(sentences == nil).OnClick(a.On(func(s *state.State) { s.ForgetAdoption() })),
	)
}
