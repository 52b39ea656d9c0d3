package pane

import (
	"slices"
	"strconv"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// steps is a card for each step, under a heading for each batch.
type steps struct {
	app.Compo
	kit.Env
	ID, Adapter      string
	Steps            []scenario.Step
	Batches, Omitted int
	Unfolded, Whole  bool

	// opened lists the batches whose repeated steps the reader asked for.
	opened []string
}

// Body is a pane's SQL, under a line for each thing that is wrong with it. lead comes before those.
func Body(env kit.Env, s *state.State, pane scenario.Pane, lead app.UI) app.HTMLElem {
	return app.Elem("div").Class("pane-body").TabIndex(0).Body(
		app.Elem("div").Class("pane-lead").Body(lead),
		&alerts{Env: env, Searchable: s.Searchable(pane), Error: pane.Error, Warnings: state.FindingsOf(pane, scenario.Warning), Stale: s.Result.Stale},
		&steps{
			Env: env, ID: pane.ID, Adapter: pane.Scenario.Adapter, Steps: pane.Steps, Batches: pane.Batches, Omitted: pane.OmittedBatches(),
			Unfolded: slices.Contains(s.View.Unfolded, pane.ID), Whole: s.AllUnfolded(),
		},
	)
}

func (v *steps) Render() app.UI {
	var drawn []app.UI
	var first []scenario.Step
	for from, number := 0, 0; from < len(v.Steps); {
		id, to := v.Steps[from].Batch, from+1
		for to < len(v.Steps) && v.Steps[to].Batch == id {
			to++
		}
		if id == "" {
			drawn = append(drawn, v.cards(from, to, nil)...)
			from = to
			continue
		}
		if number++; number == 2 && v.Omitted > 0 {
			drawn = append(drawn, app.Elem("p").Class("omitted").Text(v.Say(messages.New("page.batches_omitted", "count", v.Omitted))))
			number += v.Omitted
		}
		drawn = append(drawn, app.Elem("h3").Class("batch").Text(v.Say(messages.New("pane.batch", "number", number, "count", v.Batches, "id", id))))
		if drawn = append(drawn, v.cards(from, to, first)...); first == nil {
			first = v.Steps[from:to]
		}
		from = to
	}
	return app.Elem("div").Class("steps").Body(append(drawn, v.statementNote())...)
}

// cards draws a run of steps. In a later batch, one button stands for those that only repeat the first batch's.
func (v *steps) cards(from, to int, first []scenario.Step) (cards []app.UI) {
	batch, repeats, place := v.Steps[from].Batch, 0, to-from
	open := slices.Contains(v.opened, batch)
	for i := from; i < to; i++ {
		code := &Code{Env: v.Env, Pane: v.ID, Adapter: v.Adapter, Step: v.Steps[i], Unfolded: v.Unfolded, Whole: v.Whole}
		// A pane of one statement has its own button, and later batches go with the first.
		if first == nil && (len(v.Steps) > 1 || len(statementsOf(code.Step)) > 1) {
			code.ShareAs = shareID(v.ID) + "-" + strconv.Itoa(i)
		}
		if v.Statement != "" {
			if code.Only = present.WithAction(code.Step, v.Statement); code.Only == nil {
				cards = append(cards, app.Elem("div").Class("card").Hidden(true))
				continue
			}
		}
		repeated := false
		if len(first) == to-from && !v.Whole {
			if repeated = present.Repeats(first[i-from], code.Step); repeated {
				repeats, place = repeats+1, min(place, i-from)
			} else {
				code.First = &first[i-from]
			}
		}
		cards = append(cards, app.Elem("div").Class("card").Hidden(repeated && !open).Body(v.cardHeader(i, code), code))
	}
	if repeats == 0 {
		return cards
	}
	label := messages.New("pane.repeats", "count", repeats)
	if repeats == 1 {
		label = messages.New("pane.repeats_one")
	}
	toggle := kit.Button("fold fold-steps").Aria("expanded", open).Aria("label", v.Say(label)).
		OnClick(kit.Do(func() { v.opened = state.Toggled(v.opened, batch) }), batch)
	return slices.Insert(cards, place, app.UI(toggle))
}

func (v *steps) cardHeader(index int, code *Code) app.UI {
	step, first := code.Step, code.First
	var actions []string
	if statements := statementsOf(step); len(statements) > 1 {
		actions = actionsOf(step, statements[0])
	} else {
		actions = present.Actions(step)
	}
	var copyButton app.UI
	if step.Kind != "api" && len(v.Steps) > 1 && v.Statement == "" {
		copyButton = &copier{Env: v.Env, Label: v.Say(messages.New("page.copy_job", "number", index+1)), Steps: v.Steps[index : index+1]}
	}
	account := step.Account
	if first != nil && first.Account == account {
		account = v.Say(messages.New("pane.as_first"))
	}
	return code.heading(app.Elem("div").Class("card-header"), 0, actions, app.Elem("p").Text(strconv.Itoa(index+1)+" · "+account), copyButton)
}
