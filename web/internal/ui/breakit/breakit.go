// Package breakit shows which events a model survives under each strategy, and the smallest history that breaks it.
package breakit

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/probeview"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/share"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// New draws the view.
func New(env kit.Env, s *state.State) app.UI {
	view := app.Elem("div").ID("probe")
	var probed scenario.Probed
	found, current := s.Found()
	// Without its panes, an earlier text's result does not say which strategy it was for.
	if found != nil && (current || len(found.Panes) > 0) {
		probed = found.Probed
	}
	columns, chosen, outOfDate := probeview.Columns(s.Result.Comparison, probed), s.ChosenCell(), found != nil && !current
	open := columns[max(0, slices.IndexFunc(columns, func(c probeview.Column) bool { return c.ID == chosen.Pane }))]
	chosen.Pane = open.ID
	result, warned := open.Result(chosen.Event), warnedOf(env, s)
	if warned.Instead != "" {
		result = nil
	}
	// A bare embed is the witness that its link names, or else the grid until a cell is pressed.
	alone, closed, strategy := env.Bare && s.View.EventLinked, env.Bare && !s.CellChosen(), open.Name()
	if env.Bare {
		columns = slices.DeleteFunc(columns, func(c probeview.Column) bool { return c.ID != "" && !s.Picked(c.ID) })
	}
	if alone && open.StandIn {
		strategy += " · " + env.Say(messages.New("breakit.stand_in"))
	}
	return view.Class(kit.When(outOfDate, "outdated"), kit.When(alone, "alone")).Body(
		Line(env, s),
		app.If(!alone, &grid{Env: env, Columns: columns, Chosen: chosen, Closed: closed || warned.Instead != "", OutOfDate: outOfDate}),
		app.Elem("div").Class("no-proof", "shareable").Hidden(alone && result != nil && result.Verdict == scenario.Breaks).Body(
			app.Elem("p").Text(env.Say(messages.New("breakit.no_proof"))),
			share.For(env, "grid-share", messages.New("share.this_grid"), state.Piece{Grid: true})),
		app.Elem("div").Class("probe-sheet").Body(
			app.If(!closed, &witness{
				Env: env, Cell: chosen, Result: result, Warned: warned, Strategy: strategy, Assumptions: open.Assumptions,
				OutOfDate: outOfDate, Halted: !s.SearchHalt().IsZero(), Engine: s.Engine,
			}),
			assumed(env, s, found),
		),
	)
}
