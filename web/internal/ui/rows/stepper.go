package rows

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// stepper shows a run one statement at a time.
func (v *view) stepper(run scenario.RunResult, judged rowsview.Verdict) app.UI {
	stepping := &v.Check.Stepping
	trace, arrived := stepping.Trace(judged.Run)
	view := app.Elem("section").Class("stepper")
	switch {
	case !stepping.Failure.IsZero():
		return view.Body(v.Note("error", messages.New("page.mark_error"), app.Elem("p").Text(v.Say(stepping.Failure)),
			kit.Button("link").Text(v.Say(messages.New("wasm.retry"))).OnClick(v.On(func(s *state.State) { s.Check.Stepping.Retry() }), "retry")))
	case !arrived:
		return view.Body(app.Elem("p").Class("rows-empty").Text(v.Say(v.noRowsYet())))
	case len(trace) == 0 && run.Error != nil:
		return view.Body(v.ErrorNote(rowsview.ErrorTitle(*run.Error), *run.Error))
	case len(trace) == 0:
		return view.Body(app.Elem("p").Class("rows-empty").Text(v.Say(messages.New("rowsview.no_statements"))))
	}
	at := stepping.Position(len(trace))
	return view.Body(
		v.stepControls(at, len(trace)),
		v.tracedStatement(trace[at]),
		app.Elem("div").Class("step-state").Body(v.stateAfter(trace[at])...),
	)
}

// stepControls marks a button at an end with aria-disabled, since a disabled one would drop the focus.
func (v *view) stepControls(at, count int) app.UI {
	mover := func(class string, label messages.Text, distance int, atEnd bool) app.UI {
		return kit.Button(class).Aria("disabled", atEnd).Text(v.Say(label)).
			OnClick(v.On(func(s *state.State) { s.Check.Stepping.Move(distance, count) }), count)
	}
	return app.Elem("div").Class("step-controls").Body(
		mover("step-previous", messages.New("rowsview.previous"), -1, at == 0),
		app.Elem("span").Class("step-position").Role("status").Text(v.Say(messages.New("rowsview.statement", "number", at+1, "count", count))),
		mover("step-next", messages.New("rowsview.next"), 1, at == count-1),
	)
}
