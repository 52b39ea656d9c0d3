package rows

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/verdict"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// view is one pane's runs.
type view struct {
	app.Compo
	kit.Env
	ID, Adapter string
	Check       state.Check
	Unfolded    bool
}

func (v *view) Render() app.UI {
	var body []app.UI
	switch rows := v.Check.Pane(v.ID); {
	case rows == nil || !v.Check.HasTables():
		body = []app.UI{app.Elem("p").Class("rows-empty").Body(verdict.Of(&v.Check, v.ID).Label(v.Env), app.Elem("span").Text(v.Say(v.noRowsYet())))}
	case rows.Error != nil:
		body = []app.UI{v.ErrorNote(messages.New("rowsview.problem"), *rows.Error)}
	case len(rows.Runs) > 0:
		body = v.runs(rows)
	}
	return app.Elem("div").Class("rows-main").Body(body...)
}

func (v *view) noRowsYet() messages.Text {
	if v.Check.Busy() {
		return messages.New("rowsview.waiting")
	}
	return messages.New("rowsview.no_rows")
}

func (v *view) runs(rows *state.PaneRows) []app.UI {
	id, number := rows.ID, v.Check.RunOf(len(rows.Runs))
	judged := rowsview.OfRun(rows.Runs, number)
	toggle, detail := messages.New("rowsview.step"), v.afterRun
	if v.Check.Stepping.Pane == id {
		toggle, detail = messages.New("rowsview.stop_stepping"), v.stepper
	}
	return []app.UI{
		v.picture(rows, number),
		app.Elem("div").Class("run-detail").Body(
			app.Elem("div").Class("run-heading").Body(
				app.Elem("h3").Text(v.Say(messages.New("rowsview.after_run", "number", number))),
				verdict.Shown{Verdict: judged, OutOfDate: v.Check.PaneOutOfDate(id)}.Label(v.Env),
				kit.Button("step-toggle").Text(v.Say(toggle)).OnClick(v.On(func(s *state.State) { s.Check.ToggleStepping(id) }), id),
			),
			detail(rows.Runs[number-1], judged),
		),
	}
}

// afterRun is the table that a run left, under the reasons for what is wrong with it.
func (v *view) afterRun(run scenario.RunResult, judged rowsview.Verdict) app.UI {
	var notes []app.UI
	if run.Error != nil {
		notes = append(notes, v.ErrorNote(rowsview.ErrorTitle(*run.Error), *run.Error))
	}
	if run.Error == nil && run.NoVerdict != nil {
		notes = append(notes, v.Note("assumption", messages.New("rowsview.why_no_verdict"), app.Elem("p").Class("no-verdict").Text(run.NoVerdict.Message)))
	}
	if len(run.Causes()) > 0 && judged.Kind != rowsview.Unknown {
		causes := kit.Each(run.Causes(), func(cause scenario.Cause) app.UI { return app.Elem("p").Text(cause.Message) })
		notes = append(notes, v.Note("cause", messages.New("rowsview.why"), causes...))
	}
	return app.Elem("div").Class("after-run").Body(
		app.Elem("div").Class("notes").Body(notes...),
		Table(v.Env, rowsview.AfterRun(run, judged), messages.New("rowsview.after_run", "number", judged.Run)),
		v.legend(),
		app.Elem("p").Class("run-touched").Text(v.Say(rowsview.TouchedWords(run))),
	)
}
