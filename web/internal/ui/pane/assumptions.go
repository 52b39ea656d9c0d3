package pane

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/adopt"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/missing"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// assumed is an assumption, and what the user can do about it: write it in, supply what it lacks, or nothing.
type assumed struct {
	scenario.Assumption
	Writable bool
	Need     *scenario.Missing
}

// Assumptions lists what was assumed for a pane. With buttons, each can be written in or supplied, where that is possible.
func Assumptions(env kit.Env, s *state.State, pane scenario.Pane, assumptions []scenario.Assumption, buttons bool) app.UI {
	if len(assumptions) == 0 {
		return nil
	}
	return assumptionsNote(env, pane.ID, assumedOf(env, s, pane, assumptions, buttons), s.Result.Stale)
}

func assumedOf(env kit.Env, s *state.State, pane scenario.Pane, assumptions []scenario.Assumption, buttons bool) (all []assumed) {
	for _, a := range assumptions {
		next := assumed{Assumption: a}
		if buttons && !env.ReadOnly && (pane.ByHand == nil || !slices.Contains(pane.ByHand.Keys, a.Key)) {
			next.Writable = state.Adoptable(pane, a)
			if need, needed := s.NeedBehind(a); needed && !env.Embedded {
				next.Need = &need
			}
		}
		all = append(all, next)
	}
	return all
}

func assumptionsNote(env kit.Env, id string, all []assumed, stale bool) app.UI {
	return env.Note("assumption", messages.New("page.assumptions"), app.Elem("ul").Body(kit.Each(all, func(a assumed) app.UI {
		var action app.UI
		if a.Writable {
			action = kit.Button("link").DataSet("adopt", a.Code).Disabled(stale).Text(env.Say(messages.New("supply.write"))).
				OnClick(env.OnOnce(adopt.Assumption(env, id, a.Assumption)), id, a.Code, a.Key, a.Message)
		} else if m := a.Need; m != nil {
			action = kit.Button("link").DataSet("supply", string(m.Kind)).Text(env.Say(messages.New("supply.supply"))).
				OnClick(env.On(missing.Choose(env, *m)), state.NeedID(*m), m.Parameters, m.SQL)
		}
		return app.Elem("li").Body(app.Elem("span").Text(a.Message), action)
	})...))
}
