package breakit

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/probeview"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/query"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/rows"
	"github.com/increlab/increlab/web/internal/ui/share"
	"github.com/increlab/increlab/web/internal/ui/switching"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// witness is the open cell: its sentence and, if the model breaks, the history that does it.
type witness struct {
	app.Compo
	kit.Env
	Cell     state.Cell
	Strategy string
	// Result is nil until the search has got there.
	Result            *scenario.EventResult
	Warned            warned
	Assumptions       []scenario.Assumption
	OutOfDate, Halted bool
	Engine            state.EngineLoad

	saving saving
	// grids are the cells of the history's inputs.
	grids query.Query[[]worker.GridRequest, worker.GridsAnswer]
}

func (v *witness) Render() app.UI {
	title, sentence := v.Cell.Event.Title(v.Language), v.Say(messages.New("breakit.pending"))
	shows := ""
	var actions, tables []app.UI
	var shareIt app.UI
	if v.Result != nil {
		sentence = v.Result.Message
	}
	if v.Warned.Instead != "" {
		title, sentence = v.Say(messages.New("breakit.warned", "title", v.Warned.Title)), v.Warned.Instead
	} else if v.Warned.Title != "" {
		shows = v.Say(messages.New("breakit.warned_shown", "title", v.Warned.Title))
	}
	if v.history() != nil {
		v.Host.AfterDraw(v.readInputs)
		shareIt = share.For(v.Env, "witness-share", messages.New("share.this_witness"), state.Piece{})
		actions, tables = v.actions(), append(v.inputTables(), v.outcome())
	}
	return app.Elem("section").ID("witness").Aria("labelledby", "witness-title").Body(
		app.Elem("div").Class("witness-top").Body(
			app.Elem("div").ID("witness-words").Body(
				app.Elem("div").Body(shareIt),
				app.Elem("h2").ID("witness-title").TabIndex(-1).Text(title+kit.When(v.Strategy != "", " · ")+v.Strategy),
				app.Elem("p").ID("witness-warning").Hidden(shows == "").Text(shows),
				app.Elem("p").Aria("live", "polite").Text(sentence)),
			app.Elem("div").Class("view-controls").Body(actions...)),
		v.savingStatus(),
		app.Elem("div").Class("witness-tables").Body(tables...),
		list(v.Assumptions).Class("witness-assumed"),
	)
}

func (v *witness) history() *scenario.Scenario {
	if v.Result == nil {
		return nil
	}
	return v.Result.Scenario
}

// actions are only Fix it in an embed, which holds one document and has its own way to the playground.
func (v *witness) actions() []app.UI {
	var fix app.UI
	if v.Cell.Pane == "" && !v.ReadOnly {
		fix = kit.Button("primary").ID("witness-fix").Disabled(v.OutOfDate).Text(v.Say(messages.New("switching.fix"))).
			OnClick(v.On(switching.Fix(v.Env, v.Cell.Event)), v.Cell.Event)
	}
	if v.Embedded {
		return []app.UI{fix}
	}
	open := func(s *state.State) {
		if history := v.history(); history != nil {
			s.OpenWitness(*history)
			v.FocusSoon("#show-" + string(state.ModeRows))
		}
	}
	return []app.UI{
		kit.Button("").ID("witness-rows").Disabled(v.OutOfDate).Text(v.Say(messages.New("breakit.open_rows"))).OnClick(v.On(open)),
		kit.Button("").ID("witness-save").Disabled(v.OutOfDate).Text(v.Say(messages.New("breakit.save_test"))).OnClick(v.On(v.save)),
		fix,
	}
}

func (v *witness) requests() (requests []worker.GridRequest) {
	if history := v.history(); history != nil {
		for _, input := range history.Inputs {
			if input.CSV != "" {
				requests = append(requests, worker.GridRequest{Input: input})
			}
		}
	}
	return requests
}

func (v *witness) readInputs() {
	if requests := v.requests(); v.grids.Ask(requests) {
		worker.Grids.Ask(v.Host.Workers(), "witness", requests, v.Language, func(answer worker.GridsAnswer, _ messages.Text) {
			v.grids.Accept(requests, answer)
			v.Update()
			if v.Warned.Title != "" {
				// The reader came for these tables, which begin under the grid.
				v.Host.AfterDraw(func() { v.Host.ScrollTo("#witness") })
			}
		})
	}
}

func (v *witness) inputTables() (tables []app.UI) {
	requests := v.requests()
	for i, request := range requests {
		name := messages.New("breakit.input", "name", request.Input.Name())
		var table app.UI
		if v.grids.Answers(requests) && i < len(v.grids.Answer.Grids) {
			grid := v.grids.Answer.Grids[i]
			table = rows.Table(v.Env, probeview.Arrivals(v.history(), grid.Columns, grid.Rows, v.Language), name)
		}
		tables = append(tables, app.Elem("div").DataSet("input", request.Input.Name()).Body(app.Elem("h3").Text(v.Say(name)), table))
	}
	return tables
}

func (v *witness) outcome() app.UI {
	run := v.Result.Result
	if run == nil {
		return nil
	}
	name, table := probeview.Outcome(v.Result)
	var failure app.UI
	if run.Error != nil {
		failure = v.Note("error", messages.New("rowsview.run_failed", "number", v.Result.Run), app.Elem("p").Text(run.Error.Message))
	}
	return app.Elem("div").ID("witness-table").Body(app.Elem("h3").Text(v.Say(name)), rows.Table(v.Env, table, name), failure)
}
