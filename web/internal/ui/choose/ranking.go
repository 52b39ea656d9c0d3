package choose

import (
	"strconv"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/switching"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

func (v *view) strategyLabel(id string) app.UI {
	pane := v.paneNamed(id)
	return app.Elem("span").Class("choice-name").Body(app.Elem("b").Text(pane.Title), app.Elem("span").Text(pane.Variant))
}

func (v *view) ranked(r scenario.Ranked) app.UI {
	proved := v.onRows() && v.Current
	best, place := proved && r.Rank == 1 && v.Chosen.Verdict != "", "·"
	if v.onRows() {
		place = strconv.Itoa(r.Rank)
	}
	action := app.UI(app.Elem("span"))
	if proved && !v.ReadOnly && r.Reason.Code != "as_it_is" {
		label, needs := v.Say(messages.New("pane.switch")), v.Chosen.Needs
		action = kit.Button("switch-to").Class(kit.When(best, "primary")).Aria("label", label+": "+present.Title(v.paneNamed(r.ID))).Text(label).
			OnClick(v.OnOnce(switching.ToWith(v.Env, r.ID, needs)), r.ID, needs)
	}
	return app.Elem("li").Class(kit.When(best, "winner")).DataSet("choice", r.ID).Body(
		app.Elem("div").Class("choice-top").Body(
			app.Elem("span").Class("rank").Aria("hidden", true).Text(place),
			v.strategyLabel(r.ID),
			app.Elem("span").Class("mark", "mark-elsewhere").Hidden(!best).Text(v.Say(messages.New("choice.best"))),
			action,
		),
		app.Elem("p").Text(r.Reason.Message),
		v.reasons(r.ID, r.Caveats),
	)
}

func (v *view) ruledOut(out scenario.RuledOut) app.UI {
	return app.Elem("li").DataSet("choice", out.ID).Body(
		app.Elem("div").Class("choice-top").Body(app.Elem("span").Class("rank").Aria("hidden", true).Text("✕"), v.strategyLabel(out.ID)),
		v.reasons(out.ID, out.Reasons),
	)
}

func (v *view) reasons(id string, reasons []scenario.Reason) app.UI {
	return app.Elem("ul").Class("reasons").Body(kit.Each(reasons, func(reason scenario.Reason) app.UI {
		return app.Elem("li").DataSet("reason", reason.Code).Body(app.Elem("span").Text(reason.Message), v.reasonAction(id, reason))
	})...)
}

func (v *view) reasonAction(id string, reason scenario.Reason) app.UI {
	switch {
	case reason.Code == "pane_fails", reason.Code == "pane_warns":
		return kit.Button("link").Text(v.Say(messages.New("choice.see_pane"))).OnClick(v.On(func(s *state.State) {
			s.View.Mode = state.ModeSQL
			s.View.Choose(id)
			body := `[data-pane="` + id + `"] .pane-body`
			v.Host.AfterDraw(func() { v.Host.ScrollTo(body) })
			v.FocusSoon(body)
		}), id, reason.Code)
	case reason.Failure == nil, v.Embedded:
		return nil
	}
	return kit.Button("link proof").Text(v.Say(messages.New("choice.show"))).OnClick(v.On(func(s *state.State) {
		s.ShowProof(reason)
		v.FocusSoon("#proof-back")
	}), id, reason.Code, reason.Failure.Scenario.Model, reason.Failure.Scenario.Adapter)
}
