package across

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/answer"
	"github.com/increlab/increlab/web/internal/ui/engine"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/verdict"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// verdictOn gives a warehouse's verdict, if it has one, and what stopped its runs or made its rows wrong.
func verdictOn(toured state.Toured, adapter string) (shown verdict.Shown, why string) {
	simulation, tried := toured.On(adapter)
	if !tried {
		return shown, ""
	}
	return verdict.Shown{Verdict: rowsview.OfSimulation(simulation), OutOfDate: toured.OutOfDate}, rowsview.Why(simulation)
}

// verdictLine offers to run the rows on every warehouse, and then sums them up.
func verdictLine(env kit.Env, s *state.State, toured state.Toured) app.UI {
	status := tourStatus(env, s, toured)
	words, controls := status.Draw(env)
	return app.Elem("div").ID("across-rows").DataSet("status", status.Name).Body(answer.LineWith(env, toured.OutOfDate, controls, words))
}

func tourStatus(env kit.Env, s *state.State, toured state.Toured) engine.Status {
	start := func(s *state.State) { s.Tour.Start() }
	switch tour := &s.Tour; {
	case !tour.Failure.IsZero():
		return engine.Failed(env, tour.Failure, start)
	case !tour.Wanted:
		return engine.Status{Name: "offered", Text: env.Say(messages.New("across.offer")), Action: engine.Action(env, "run-across", messages.New("across.run"), start)}
	case tour.Busy():
		return engine.Busy(env, s.Engine, messages.New("rowsview.running"), func(s *state.State) { s.Check.Cancel() })
	case toured.Error != nil:
		return engine.Status{Name: "refused", Text: toured.Error.Message}
	case len(toured.Panes) == 0:
		return engine.Status{Name: "waiting", Text: env.Say(messages.New("rowsview.waiting"))}
	}
	return engine.Status{Name: "current", Text: env.Say(rowsview.WarehouseTally(toured.Panes))}
}
