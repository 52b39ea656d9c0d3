// Package choose asks what happens to the user's rows, and ranks the strategies by the answers.
package choose

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/answer"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

type view struct {
	app.Compo
	kit.Env
	// Asked is the last scenario that had panes, and Stale says that the document has moved on from it.
	Asked scenario.Scenario
	Stale bool
	Needs scenario.Needs

	asked answer.Comparison
}

// New draws the view.
func New(env kit.Env, s *state.State) app.UI {
	return &view{Env: env, Asked: s.LastGood(), Stale: s.Result.Stale, Needs: s.StatedNeeds()}
}

func (v *view) Render() app.UI {
	question := answer.Question{Request: worker.CompareRequest{Scenario: v.Asked}, Language: v.Language}
	v.asked.Follow(v.Host, worker.Choose, "", question, v.Update)
	choice := &scenario.Choice{}
	if v.asked.Answer != nil && v.asked.Answer.Choice != nil {
		choice = v.asked.Answer.Choice
	}
	order := messages.New("choice.order")
	if choice.ByCost {
		order = messages.New("choice.order_by_cost")
	}
	var ruledOut []app.UI
	for _, pane := range v.panes() {
		if at := slices.IndexFunc(choice.RuledOut, func(out scenario.RuledOut) bool { return out.ID == pane.ID }); at >= 0 {
			ruledOut = append(ruledOut, v.ruledOut(choice.RuledOut[at]))
		}
	}
	return app.Elem("div").ID("choice").Body(
		answer.Line(v.Env, v.asked.Answer != nil && (v.Stale || !v.asked.Answers(question)), app.Elem("b").Text(v.Say(v.gist(choice)))),
		v.questions(),
		app.Elem("div").Class("choice-answer").Body(
			app.Elem("div").Body(v.asked.Failure(v.Env), app.If(choice.Advice != "", app.Elem("p").ID("choice-advice").Class("note note-assumption").Text(choice.Advice))),
			app.Elem("h2").Hidden(len(choice.Ranking) == 0).Text(v.Say(messages.New("choice.fits"))),
			app.Elem("p").Class("choice-hint").Hidden(len(choice.Ranking) < 2).Text(v.Say(order)),
			app.Elem("ol").ID("ranking").Body(kit.Each(choice.Ranking, v.ranked)...),
			app.Elem("h2").Hidden(len(ruledOut) == 0).Text(v.Say(messages.New("choice.ruled_out"))),
			app.Elem("ul").ID("ruled-out").Body(ruledOut...),
		),
		v.capabilities(choice.Table),
	)
}

func (v *view) gist(choice *scenario.Choice) messages.Text {
	switch {
	case choice.Advice != "":
		return messages.New("choice.nothing_fits")
	case len(choice.Ranking) == 0:
		return messages.Text{}
	}
	best := v.paneNamed(choice.Ranking[0].ID)
	if best.Own {
		return messages.New("choice.answer_own", "pane", answer.Title(best))
	}
	return messages.New("choice.answer", "pane", answer.Title(best))
}

// panes are those of the answer, in the page's order.
func (v *view) panes() []scenario.Pane {
	if v.asked.Answer == nil {
		return nil
	}
	return state.InOrder(v.asked.Answer.Panes)
}

func (v *view) paneNamed(id string) scenario.Pane { return paneNamed(v.panes(), id) }

func paneNamed(panes []scenario.Pane, id string) scenario.Pane {
	if pane := state.ChosenPane(panes, id); pane != nil {
		return *pane
	}
	return scenario.Pane{ID: id}
}
