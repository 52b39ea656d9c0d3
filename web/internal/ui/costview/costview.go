// Package costview shows what each strategy costs at the user's scale, and how that grows with the table.
package costview

import (
	"strings"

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
	// Given is the scale as the user set it, and Typed what each of its fields holds.
	Given   scenario.Scale
	Typed   []typedField
	InBytes bool
	// Picked lists the panes that have a line, and Focus is the one whose crossovers are marked.
	Picked []string
	Focus  string

	costs answer.Comparison
}

// New draws the view.
func New(env kit.Env, s *state.State) app.UI {
	v := &view{Env: env, Asked: s.LastGood(), Stale: s.Result.Stale, Given: s.Scenario.Scale, InBytes: s.View.CostInBytes, Focus: s.ActivePane()}
	for _, field := range state.ScaleFields() {
		text, problem := s.ScaleText(field, env.Language)
		v.Typed = append(v.Typed, typedField{text, problem})
	}
	for _, pane := range s.Result.Comparison.Panes {
		if s.Picked(pane.ID) {
			v.Picked = append(v.Picked, pane.ID)
		}
	}
	return v
}

func (v *view) Render() app.UI {
	question := answer.Question{Request: worker.CompareRequest{Scenario: v.Asked}, Language: v.Language}
	v.costs.Follow(v.Host, worker.Chart, "", question, v.Update)
	view := app.Elem("div").ID("cost").TabIndex(0).Role("region").Aria("label", v.Say(messages.New("costview.view")))
	switch compared, failure := v.costs.Answer, v.costs.Failure(v.Env); {
	case compared == nil || failure != nil:
		return view.Body(failure)
	case compared.Costing == nil:
		return view.Body(app.Elem("p").Class("cost-absent").Text(v.Say(state.WhyNoCost(scenario.Pane{Scenario: v.Asked, Error: compared.Error}))))
	}
	costing := *v.costs.Answer.Costing
	drawn, days := v.plot().Chart()
	gist, scale := v.plot().Summary()
	cautions := strings.Join(v.plot().Cautions(), " ")
	crossovers := kit.Each(drawn.CrossoverWords(), func(text messages.Text) app.UI { return app.Elem("li").Text(v.Say(text)) })
	return view.Body(
		answer.Line(v.Env, v.Stale || !v.costs.Answers(question), answer.Words(v.Env, gist, messages.New("costview.answer_scale", "bytes", scale))...),
		app.Elem("div").Class("cost-sheet").Body(
			app.If(!v.Bare, v.scaleForm(costing)),
			app.If(!v.Bare, v.costTotals(costing)),
			app.Elem("p").Class("cost-caveat").Body(v.Mark("assumption", messages.New("costview.estimate")), app.Elem("span").Text(v.Say(messages.New("costview.caveat")))),
			app.Elem("p").Class("cost-cautions", "note", "note-assumption").Hidden(cautions == "").Text(cautions),
			app.If(!v.Bare, v.chartControls(costing)),
			app.Elem("div").Class("cost-chart").Body(chartPictures(drawn)...),
			app.Elem("ul").Class("cost-crossovers").Body(crossovers...),
			app.Elem("p").Class("cost-reading").Text(v.Say(messages.New("costview.reading"))),
			app.Elem("details").ID("cost-figures").Body(app.Elem("summary").Text(v.Say(messages.New("costview.figures"))), v.chartFigures(drawn, days)),
			app.Elem("details").ID("cost-assumptions").Body(
				app.Elem("summary").Text(v.Say(messages.New("costview.assumptions"))),
				app.Elem("ul").Body(kit.Each(costing.Assumptions, func(a scenario.Assumption) app.UI { return app.Elem("li").Text(a.Message) })...),
			),
		),
	)
}
