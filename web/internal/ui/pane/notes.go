package pane

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/findings"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// alerts are what stands above the SQL: an error in full, and a line for each warning.
type alerts struct {
	app.Compo
	kit.Env
	// Searchable is the pane's ID, if Break it can try the pane.
	Searchable string
	Error      *scenario.Error
	Warnings   []scenario.Finding
	Stale      bool
}

func (a *alerts) Render() app.UI {
	var problem app.UI
	if a.Error != nil {
		problem = a.ErrorNote(messages.New("page.pane_error"), *a.Error)
	}
	return app.Elem("div").Class("alerts").Body(
		app.Elem("div").Class("notes").Body(problem),
		app.Elem("div").Body(kit.Each(a.Warnings, func(f scenario.Finding) app.UI { return findings.Warning(a.Env, f, a.Searchable, a.Stale) })...),
	)
}

// Quiet is a line that opens on its reason, such as why a pane is a stand-in.
func Quiet(env kit.Env, class string, title messages.Text, reason string) app.UI {
	return app.Elem("details").Class("pane-line", class).Body(app.Elem("summary").Text(env.Say(title)), app.Elem("p").Text(reason))
}

// notes are the line under the SQL, which opens on the notes, the assumptions and the cost.
type notes struct {
	app.Compo
	kit.Env
	ID      string
	Notes   []scenario.Finding
	ByHand  *scenario.ByHand
	Assumed []assumed
	Cost    cost
	Stale   bool
	Hidden  bool
}

// Notes is the line under a pane's SQL. Only a pane of the state's comparison has a cost, and assumptions to write in.
func Notes(env kit.Env, s *state.State, pane scenario.Pane, compared bool) app.UI {
	n := &notes{Env: env, ID: pane.ID, Notes: state.FindingsOf(pane, scenario.Note), Stale: s.Result.Stale, Hidden: compared && s.View.ShowsRows()}
	if n.Assumed = assumedOf(env, s, pane, pane.Assumptions, compared); compared {
		n.Cost = costOf(env, s, pane)
		if !pane.Own && !env.ReadOnly {
			n.ByHand = pane.ByHand
		}
	}
	return n
}

func (n *notes) Render() app.UI {
	var counts, body []app.UI
	count := func(class string, text messages.Text) {
		counts = append(counts, app.Elem("span").Class(class).Text(n.Say(text)))
	}
	body = kit.Each(n.Notes, func(f scenario.Finding) app.UI { return findings.Note(n.Env, f, n.Stale) })
	if n.ByHand != nil {
		body = append(body, app.Elem("div").Class("finding by-hand").Body(
			n.Mark("finding-note", messages.New("supply.by_hand_title")), app.Elem("p").Text(n.ByHand.Message)))
	}
	if len(body) == 1 {
		count("", messages.New("pane.note"))
	} else if len(body) > 1 {
		count("", messages.New("pane.notes", "count", len(body)))
	}
	if len(n.Assumed) > 0 {
		count("assumed", messages.New("page.mark_assumed", "count", len(n.Assumed)))
		body = append(body, assumptionsNote(n.Env, n.ID, n.Assumed, n.Stale))
	}
	if n.Cost.Offered {
		count("cost-fact", n.Cost.fact())
		body = append(body, n.Cost.draw(n.Env, n.ID))
	}
	return app.Elem("details").Class("pane-notes").Hidden(n.Hidden || len(body) == 0).Body(
		app.Elem("summary").Body(counts...),
		app.Elem("div").TabIndex(0).Body(body...),
	)
}
