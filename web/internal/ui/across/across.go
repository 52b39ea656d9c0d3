// Package across shows one strategy on every warehouse, and the table of which has what.
package across

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/pane"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// New draws the view.
func New(env kit.Env, s *state.State) app.UI {
	a, toured := s.AcrossOnShow(), s.Toured()
	top := &head{
		Env: env, Asked: s.LastGood(), Document: s.ID, Stale: s.Result.Stale, Strategy: s.View.Strategy,
		Home: s.Result.Comparison.Panes, Answer: a.Answer, Error: a.Error, Active: s.ActiveWarehouse(), Toured: toured,
		TableOpen: s.View.SupportOpen, Statement: s.View.Statement,
	}
	listed := present.WarehousesInOrder(a.Answer.Panes)
	picked := slices.DeleteFunc(slices.Clone(listed), func(shown scenario.WarehousePane) bool {
		return !env.Embedded || !slices.Contains(s.View.Panes, present.AcrossPaneID(shown.Adapter))
	})
	if len(picked) > 0 {
		listed = picked
	}
	view := app.Elem("div").ID("across").Class(kit.When(a.Error != nil, "stale"), kit.When(len(picked) > 0, "picked")).DataSet("shown", a.Answer.Strategy)
	if env.Bare && s.View.SupportOpen {
		return view.Body(top)
	}
	panes := kit.Each(listed, func(shown scenario.WarehousePane) app.UI { return warehousePane(env, s, shown, toured) })
	return view.Body(top, app.If(!env.Bare, verdictLine(env, s, toured)), app.Elem("div").Class("across-panes").Body(panes...))
}

func warehousePane(env kit.Env, s *state.State, shown scenario.WarehousePane, toured state.Toured) app.UI {
	p, adapter := shown.Pane, shown.Adapter
	p.ID = present.AcrossPaneID(adapter)
	frame := pane.Frame{ID: p.ID, Label: shown.Warehouse, Title: shown.Warehouse, Own: shown.Current, Active: adapter == s.ActiveWarehouse()}
	if shown.Current {
		frame.Action = env.Mark("own", messages.New("across.current"))
	}
	if frame.Subtitle = env.Say(messages.New("across.none")); len(p.Steps) > 0 || p.Refusal == nil {
		frame.Subtitle = p.Variant
	}
	rival, hasRival := s.Across.DiffRival(adapter)
	frame.Tools = []app.UI{
		kit.Button("link across-diff").Hidden(env.Bare || !hasRival || len(p.Steps) == 0).Text(env.Say(messages.New("diff.view"))).
			Title(env.Say(messages.New("across.diff_with", "warehouse", rival.Warehouse))).OnClick(env.On(func(s *state.State) {
			s.DiffAcross(adapter)
			env.FocusSoon("#diff")
		}), adapter),
		pane.Copy(env, p),
		pane.Share(env, s, p.ID, shown.Warehouse),
	}
	found, why := verdictOn(toured, adapter)
	frame.VerdictRoom, frame.Verdict = s.Tour.Wanted, found.Label(env)
	lead := []app.UI{
		app.Elem("p").Class("across-effect").Hidden(shown.Effect == "").Text(shown.Effect),
		app.Elem("p").Class("across-why").Hidden(why == "").Text(why),
	}
	if p.Refusal != nil {
		lead = append(lead, app.Elem("p").Class("across-refusal").Text(p.Refusal.Message))
	}
	return frame.Around(pane.Body(env, s, p, app.Elem("div").Body(lead...)), pane.Notes(env, s, p, false))
}

// choose is the intent to bring a warehouse's pane into view.
func choose(env kit.Env, adapter string) kit.Intent {
	return func(s *state.State) {
		s.Across.Active = adapter
		scrollTo(env, adapter)
	}
}

func scrollTo(env kit.Env, adapter string) {
	env.Host.AfterDraw(func() { kit.ScrollAcrossTo(env.Host.Find(pane.Selector(present.AcrossPaneID(adapter)))) })
}
