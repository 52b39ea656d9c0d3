// Package choose asks what happens to the user's rows, and ranks the strategies by the answers.
package choose

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/answer"
	"github.com/increlab/increlab/web/internal/ui/engine"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

type view struct {
	app.Compo
	kit.Env
	// Asked is the last scenario that had panes, with the answers on show. Stale says that the document has moved on from it.
	Asked scenario.Scenario
	Stale bool
	// Chosen is the ranking on rows, if any. Current says that it is of the document as it stands, and Busy that more will come.
	Chosen        *scenario.Chosen
	Current, Busy bool
	Engine        state.EngineLoad

	asked answer.Comparison
}

// New draws the view.
func New(env kit.Env, s *state.State) app.UI {
	v := &view{Env: env, Asked: s.LastGood(), Stale: s.Result.Stale, Busy: s.IsRanking(), Engine: s.Engine}
	v.Asked.Needs = s.Answers()
	v.Chosen, v.Current = s.Chosen()
	return v
}

// onRows reports whether the lists are those of a ranking on rows.
func (v *view) onRows() bool {
	return v.Chosen != nil && v.Chosen.Error == nil && v.Chosen.Verdict != scenario.Unproved
}

func (v *view) Render() app.UI {
	question := answer.Question{Request: worker.CompareRequest{Scenario: v.Asked}, Language: v.Language}
	v.asked.Follow(v.Host, worker.Choose, "", question, v.Update)
	choice, title, outOfDate := scenario.Choice{}, messages.New("choice.untried"), false
	if v.onRows() {
		choice, title, outOfDate = v.Chosen.Choice, messages.New("choice.fits"), !v.Current
	} else if v.asked.Answer != nil && v.asked.Answer.Choice != nil {
		choice, outOfDate = *v.asked.Answer.Choice, v.Stale || !v.asked.Answers(question)
	}
	if v.Current && v.Chosen.Advice != "" {
		choice.Advice = v.Chosen.Advice
	}
	var ruledOut []app.UI
	for _, pane := range v.panes() {
		if at := slices.IndexFunc(choice.RuledOut, func(out scenario.RuledOut) bool { return out.ID == pane.ID }); at >= 0 {
			ruledOut = append(ruledOut, v.ruledOut(choice.RuledOut[at]))
		}
	}
	status := v.status()
	words, controls := status.Draw(v.Env)
	return app.Elem("div").ID("choice").DataSet("ranking", status.Name).Body(
		answer.LineWith(v.Env, outOfDate, controls, words),
		v.questions(),
		app.Elem("div").Class("choice-answer").Body(
			app.Elem("div").Body(v.asked.Failure(v.Env), app.If(choice.Advice != "", app.Elem("p").ID("choice-advice").Class("note note-assumption").Text(choice.Advice))),
			app.Elem("h2").Hidden(len(choice.Ranking) == 0).Text(v.Say(title)),
			app.Elem("p").Class("choice-hint").Hidden(!v.onRows() || len(choice.Ranking) < 2).Text(v.Say(messages.New("choice.order"))),
			app.Elem("ol").ID("ranking").Body(kit.Each(choice.Ranking, v.ranked)...),
			app.Elem("h2").Hidden(len(ruledOut) == 0).Text(v.Say(messages.New("choice.ruled_out"))),
			app.Elem("ul").ID("ruled-out").Body(ruledOut...),
		),
		v.capabilities(choice.Table),
	)
}

func (v *view) status() engine.Status {
	status := engine.Status{Name: "waiting", Text: v.Say(messages.New("choice.invitation"))}
	switch {
	case v.Busy:
		return engine.Busy(v.Env, v.Engine, messages.New("choice.ranking"), func(s *state.State) { s.Ranking.Asked = nil })
	case v.Current && v.Chosen.Verdict != "":
		return engine.Status{Name: v.Chosen.Verdict, Text: v.Chosen.Message}
	case v.Current && v.Chosen.Error != nil:
		status.Name, status.Text = "refused", v.Chosen.Error.Message
	case v.onRows():
		status.Name, status.Text = "outdated", v.Say(messages.New("choice.stale"))
	}
	host := v.Host
	status.Action = engine.Action(v.Env, "rank-on-rows", messages.New("choice.rank"), func(s *state.State) { rank(host, s.BeginRanking(), false) })
	return status
}

// Follow begins the ranking that a link asks for. The page calls it after every change.
func Follow(env kit.Env, s *state.State) {
	if s.Ranking.Due {
		rank(env.Host, s.BeginRanking(), false)
	}
}

// rank asks for one strategy after another, until the state wants no more.
func rank(host kit.Host, asked *state.RankQuestion, resume bool) {
	request := worker.RankRequest{Scenario: asked.Scenario, Resume: resume}
	worker.Rank.Ask(host.Workers(), "", request, asked.Language, func(chosen scenario.Chosen, _ messages.Text) {
		host.Send(func(s *state.State) {
			if s.AcceptRanking(asked, chosen) {
				rank(host, asked, true)
			}
		})
	})
}

// panes are those of the answer, in the page's order.
func (v *view) panes() []scenario.Pane {
	if v.asked.Answer == nil {
		return nil
	}
	return present.InOrder(v.asked.Answer.Panes)
}

func (v *view) paneNamed(id string) scenario.Pane { return paneNamed(v.panes(), id) }

func paneNamed(panes []scenario.Pane, id string) scenario.Pane {
	if pane := present.ChosenPane(panes, id); pane != nil {
		return *pane
	}
	return scenario.Pane{ID: id}
}
