// Package breakit shows which events a model survives under each strategy, and the smallest history that breaks it.
package breakit

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// column is a strategy. Its ID is empty for the model's own.
type column struct {
	ID, Title, Variant string
	StandIn            bool
	Events             []scenario.EventResult
	Assumptions        []scenario.Assumption
}

// result is the verdict on an event, or nil until there is one.
func (c column) result(event scenario.Event) *scenario.EventResult {
	if at := slices.IndexFunc(c.Events, func(r scenario.EventResult) bool { return r.Event == event }); at >= 0 {
		return &c.Events[at]
	}
	return nil
}

// New draws the view.
func New(env kit.Env, s *state.State) app.UI {
	view := app.Elem("div").ID("probe")
	var probed scenario.Probed
	found, current := s.Found()
	// Without its panes, an earlier text's result does not say which strategy it was for.
	if found != nil && (current || len(found.Panes) > 0) {
		probed = found.Probed
	}
	columns, chosen, outOfDate := columnsOf(&s.Result, probed), s.ChosenCell(), found != nil && !current
	open := columns[max(0, slices.IndexFunc(columns, func(c column) bool { return c.ID == chosen.Pane }))]
	chosen.Pane = open.ID
	result, warned := open.result(chosen.Event), warnedOf(env, s)
	if warned.Instead != "" {
		result = nil
	}
	return view.Class(kit.When(outOfDate, "outdated")).Body(
		Line(env, s),
		&grid{Env: env, Columns: columns, Chosen: chosen, Closed: warned.Instead != "", OutOfDate: outOfDate},
		app.Elem("p").Class("no-proof").Text(env.Say(messages.New("breakit.no_proof"))),
		app.Elem("div").Class("probe-sheet").Body(
			&witness{
				Env: env, Cell: chosen, Result: result, Warned: warned, Strategy: open.name(), Assumptions: open.Assumptions,
				OutOfDate: outOfDate, Halted: !s.SearchHalt().IsZero(), Engine: s.Engine,
			},
			assumed(env, s, found),
		),
	)
}

func (c column) name() string { return c.Title + kit.When(c.Variant != "", " · ") + c.Variant }

// columnsOf gives the strategies that were searched, or until that is known those that will be, in the order of the panes.
func columnsOf(result *state.Result, probed scenario.Probed) []column {
	columns, searched := []column{{Events: probed.Events}}, map[string]*scenario.PaneProbed{}
	for i := range probed.Panes {
		searched[probed.Panes[i].ID] = &probed.Panes[i]
	}
	add := func(c column, own bool) {
		if pane := searched[c.ID]; pane != nil {
			c.Events, c.Assumptions, own = pane.Events, pane.Assumptions, pane.Own
			searched[c.ID] = nil
		} else if len(searched) > 0 {
			return
		}
		if own {
			columns[0].Title, columns[0].Variant = c.Title, c.Variant
		} else {
			columns = append(columns, c)
		}
	}
	for _, pane := range result.InOrder() {
		add(column{ID: pane.ID, Title: pane.Title, Variant: pane.Variant, StandIn: result.Comparison.Refused(pane)}, pane.Own)
	}
	// A search makes up a var that is missing, so it may have panes where the SQL has none.
	for i := range probed.Panes {
		add(column{ID: probed.Panes[i].ID, Title: probed.Panes[i].ID}, false)
	}
	return columns
}
