package rows

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/answer"
	"github.com/increlab/increlab/web/internal/ui/engine"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/verdict"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// bar is the answer: the model's own verdict and how many strategies are right, or else what keeps the rows from running.
type bar struct {
	app.Compo
	kit.Env
	Check  state.Check
	Engine state.EngineLoad
	// Own is the ID of the model's own pane, if it has one. Broken says that the model has an error.
	Own    string
	Broken bool
}

// Bar leads the Rows view.
func Bar(env kit.Env, s *state.State) app.UI {
	b := &bar{Env: env, Check: s.Check, Engine: s.Engine, Broken: s.Result.Error != nil}
	if own := present.ChosenPane(s.Result.Comparison.Panes, ""); own != nil {
		b.Own = own.ID
	}
	return b
}

func (v *bar) Render() app.UI {
	status := v.status()
	words, controls := status.Draw(v.Env)
	var title, own app.UI = app.Elem("b"), app.Elem("span")
	if label := verdict.Of(&v.Check, v.Own).Label(v.Env); label != nil && (status.Name == "current" || status.Name == "running") {
		title, own = app.Elem("b").Text(v.Say(messages.New("rowsview.answer_own"))), label
	}
	return app.Elem("div").ID("rows-bar").DataSet("status", status.Name).Body(answer.LineWith(v.Env, v.Check.OutOfDate(), controls, title, own, words))
}

func (v *bar) status() engine.Status {
	check := &v.Check
	switch problem := check.Problem(); {
	case check.Busy():
		return engine.Busy(v.Env, v.Engine, messages.New("rowsview.running"), func(s *state.State) { s.Check.Cancel() })
	case !check.Failure().IsZero():
		return engine.Failed(v.Env, check.Failure(), func(s *state.State) { s.Check.Ask() })
	case problem != nil && problem.Code == state.NeedsRows:
		return engine.Status{Name: "refused", Text: problem.Message, Action: v.dataTabButton()}
	case problem != nil && !check.Current() && !problemIsBelow(check, v.Broken):
		return engine.Status{Name: "refused", Text: problem.Message}
	case problem != nil && !check.Current():
		return engine.Status{Name: "blocked", Text: v.Say(messages.New("rowsview.blocked"))}
	case !check.Current():
		return engine.Status{Name: "waiting", Text: v.Say(messages.New("rowsview.waiting"))}
	}
	return engine.Status{Name: "current", Text: v.Say(rowsview.TallyWords(check.Tally()))}
}

func (v *bar) dataTabButton() app.UI {
	if v.Embedded {
		return nil
	}
	return kit.Button("primary").ID("add-rows").Text(v.Say(messages.New("rowsview.open_data"))).OnClick(v.On(func(s *state.State) {
		s.View.Tab, s.View.Maximised = state.TabData, ""
		tab := "#tab-" + string(state.TabData)
		v.Host.AfterDraw(func() { v.Host.ScrollTo(tab) })
		v.FocusSoon(tab)
	}), "add-rows")
}

// problemIsBelow reports whether the rows' problem is of the kind that comes and goes with typing.
// Those lie under the panes, where they move nothing.
func problemIsBelow(check *state.Check, broken bool) bool {
	problem := check.Problem()
	return problem != nil && problem.Code != state.NeedsRows && (problem.Line > 0 || check.Current() || broken)
}

// Problem is that note, for the page's list, or nil. An error in the model is listed already.
func Problem(env kit.Env, s *state.State) app.UI {
	if s.Result.Error != nil || !problemIsBelow(&s.Check, false) {
		return nil
	}
	return env.ErrorNote(messages.New("rowsview.problem"), *s.Check.Problem())
}
