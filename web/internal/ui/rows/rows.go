// Package rows shows what each strategy does to the sample rows: its verdict, and the table after each run or statement.
package rows

import (
	"slices"

	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/pane"
	"github.com/increlab/increlab/web/internal/ui/sqlview"
	"github.com/increlab/increlab/web/internal/ui/verdict"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Offered is false in an embed whose author gave no rows, as its reader has nowhere to add any.
func Offered(env kit.Env, s *state.State) bool {
	hasRows := func(input scenario.Input) bool { return input.CSV != "" }
	return !env.Embedded || s.HasVerdicts() || s.Check.Wanted() || slices.ContainsFunc(s.Scenario.Inputs, hasRows)
}

// Slots put the verdicts on the chips, and in the panes the verdicts or, in the Rows view, the rows.
// Verdicts come with a link or are asked for in that view, so the SQL view has their room before they arrive.
func Slots(env kit.Env, s *state.State) sqlview.Slots {
	slots := sqlview.Slots{Sign: func(id string) app.UI { return verdict.Of(&s.Check, id).Sign(env) }}
	if s.View.ShowsRows() {
		slots.Rows = func(p scenario.Pane) app.UI { return paneRows(env, s, p) }
	} else if s.HasVerdicts() {
		slots.Verdict = func(id string) app.UI { return verdict.Of(&s.Check, id).Button(env, id) }
	}
	return slots
}

// paneRows is empty while it cannot be seen.
func paneRows(env kit.Env, s *state.State, p scenario.Pane) app.UI {
	body := app.Elem("div").Class("pane-rows", kit.When(s.Check.PaneOutOfDate(p.ID), "outdated")).DataSet("rows", p.ID).TabIndex(0)
	if !s.Shown(p.ID) && p.ID != s.ActivePane() {
		return body
	}
	var assumed []scenario.Assumption
	if rows := s.Check.Pane(p.ID); rows != nil {
		assumed = rows.Assumptions
	}
	return body.Body(
		app.Elem("div").Class("rows-refusal").Body(standIn(env, s, p)),
		&view{Env: env, ID: p.ID, Adapter: s.Result.Asked.Adapter, Check: s.Check, Unfolded: slices.Contains(s.View.Unfolded, p.ID)},
		app.Elem("div").Class("notes").Body(pane.Assumptions(env, s, p, assumed, true)),
	)
}

// standIn says what was run in place of a strategy that the warehouse lacks.
func standIn(env kit.Env, s *state.State, p scenario.Pane) app.UI {
	if !s.Result.Comparison.Refused(p) {
		return nil
	}
	warehouse := form.WarehouseOf(s.Result.Asked)
	title, instead := rowsview.StandIn(warehouse.Name, form.WarehouseOf(p.Scenario).ID != warehouse.ID)
	return pane.Quiet(env, "stand-in", title, env.Say(instead))
}
