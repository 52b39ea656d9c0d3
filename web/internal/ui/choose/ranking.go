package choose

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/adopt"
	"github.com/increlab/increlab/web/internal/ui/answer"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

func (v *view) strategyLabel(id string) app.UI {
	pane := v.paneNamed(id)
	return app.Elem("span").Class("choice-name").Body(app.Elem("b").Text(pane.Title), app.Elem("span").Text(pane.Variant))
}

func (v *view) ranked(r scenario.Ranked) app.UI {
	pane, best := v.paneNamed(r.ID), r.Rank == 1
	return app.Elem("li").Class(kit.When(best, "winner")).DataSet("choice", r.ID).Body(
		app.Elem("div").Class("choice-top").Body(
			app.Elem("span").Class("rank").Text(r.Rank),
			v.strategyLabel(r.ID),
			app.Elem("span").Class("mark", "mark-elsewhere").Hidden(!best).Text(v.Say(messages.New("choice.best"))),
			v.applyButton(pane, best),
		),
		app.Elem("p").Text(r.Reason.Message),
		v.reasons(r.ID, r.Caveats),
		v.byHand(pane),
	)
}

// isPaneFault says that the model, as it is written, goes wrong under the strategy. That is then never recommended.
func isPaneFault(reason scenario.Reason) bool {
	return reason.Code == "pane_fails" || reason.Code == "pane_warns"
}

// applyButton stays once it has been pressed, so that it keeps the focus.
func (v *view) applyButton(pane scenario.Pane, best bool) app.UI {
	label := messages.New("choice.apply")
	if pane.Own {
		label = messages.New("choice.in_use")
	}
	return kit.Button("apply").Class(kit.When(best && !pane.Own, "primary")).Hidden((v.ReadOnly || pane.ByHand != nil) && !pane.Own).Disabled(v.Stale).
		Aria("disabled", pane.Own).Aria("label", v.Say(label)+": "+answer.Title(pane)).Text(v.Say(label)).
		OnClick(v.OnOnce(func(s *state.State) {
			if !v.paneNamed(pane.ID).Own {
				adopt.Pane(v.Env, pane.ID, nil)(s)
			}
		}), pane.ID)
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
	case isPaneFault(reason):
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
		s.ShowProof(v.paneNamed(id), reason)
		v.FocusSoon("#proof-back")
	}), id, reason.Code, reason.Failure.Scenario.Model, reason.Failure.Scenario.Adapter)
}

// byHand says what to write, where Apply would have replaced the user's Jinja.
func (v *view) byHand(pane scenario.Pane) app.UI {
	if pane.ByHand == nil || pane.Own || v.ReadOnly {
		return nil
	}
	return app.Elem("div").Class("by-hand").Body(v.Mark("finding-note", messages.New("supply.by_hand_title")), app.Elem("p").Text(pane.ByHand.Message))
}
