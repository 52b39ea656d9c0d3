// Package sqlview lays the strategies side by side: a row of chips, and a pane for each.
package sqlview

import (
	"encoding/json"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/pane"
	"github.com/increlab/increlab/web/internal/ui/switching"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Slots are where another view puts its own things. Each may be nil, and may give nil.
type Slots struct {
	// Sign is a badge on a chip. Verdict has a line under a pane's header, which is there from the start.
	Sign, Verdict func(id string) app.UI
	// Rows follows a pane's SQL, which is hidden while the state shows rows.
	Rows func(scenario.Pane) app.UI
}

// New draws the chips and the panes.
func New(env kit.Env, s *state.State, slots Slots) app.UI {
	return app.Elem("div").Class("pane-view").Body(Chips(env, s, slots), Panes(env, s, slots))
}

// Panes is the row of panes alone. An embed has only those that its link chose.
func Panes(env kit.Env, s *state.State, slots Slots) app.UI {
	var drawn []app.UI
	active, shown := s.ActivePane(), false
	panes := s.Result.InOrder()
	if env.Embedded {
		panes = s.Listed()
	}
	for _, p := range panes {
		if env.Embedded && !s.Picked(p.ID) {
			continue
		}
		frame := frameOf(env, s, p)
		frame.Active, shown = p.ID == active, shown || !frame.Off
		if frame.VerdictRoom = slots.Verdict != nil; frame.VerdictRoom {
			frame.Verdict = slots.Verdict(p.ID)
		}
		var rows app.UI
		if slots.Rows != nil {
			rows = slots.Rows(p)
		}
		drawn = append(drawn, frame.Around(pane.Body(env, s, p, lead(env, s, p)).Hidden(s.View.ShowsRows()), pane.Notes(env, s, p, true), rows))
	}
	if drawn != nil && !shown {
		drawn = append(drawn, app.Elem("p").Class("no-panes").Text(env.Say(messages.New("page.no_panes"))))
	}
	return app.Elem("div").Class("panes").Body(drawn...)
}

func frameOf(env kit.Env, s *state.State, p scenario.Pane) pane.Frame {
	id := p.ID
	icon, resize := "maximise", messages.New("page.maximise")
	if s.View.Maximised == id {
		icon, resize = "restore", messages.New("page.restore")
	}
	frame := pane.Frame{
		ID: id, Label: present.Title(p), Title: p.Title, Subtitle: p.Variant, Own: p.Own, Off: !s.Shown(id), Action: action(env, s, p),
		Tools: []app.UI{
			pane.Copy(env, p),
			pane.Share(env, s, id, present.Title(p)),
			kit.IconButton(icon, env.Say(resize)).Class("resize").OnClick(env.On(func(s *state.State) { s.View.ToggleMaximised(id) }), id),
		},
	}
	// It takes a line that is there already, so that the SQL does not jump as errors come and go with typing.
	if s.Result.Stale && s.Result.Error != nil {
		frame.Subtitle = env.Say(messages.New("pane.last_good"))
	}
	return frame
}

// elsewhere is the warehouse that a pane was planned on, if that is not the user's.
func elsewhere(s *state.State, p scenario.Pane) string {
	if warehouse := form.WarehouseOf(p.Scenario); warehouse.ID != form.WarehouseOf(s.Result.Asked).ID {
		return warehouse.Name
	}
	return ""
}

func action(env kit.Env, s *state.State, p scenario.Pane) app.UI {
	if p.Own {
		return env.Mark("own", messages.New("pane.yours"))
	}
	if env.ReadOnly {
		return nil
	}
	return kit.Button("switch-to").Disabled(s.Result.Stale).Title(env.Say(messages.New("switching.title", "strategy", present.Title(p)))).
		Text(env.Say(messages.New("pane.switch"))).OnClick(env.OnOnce(switching.To(env, p.ID)), p.ID)
}

// lead says what a pane is, unless it is the user's model as dbt would run it.
func lead(env kit.Env, s *state.State, p scenario.Pane) app.UI {
	if !s.Result.Comparison.Refused(p) {
		if p.Own {
			return nil
		}
		return pane.Quiet(env, "config-only", messages.New("pane.config_only"), env.Say(messages.New("pane.config_only_why")))
	}
	warehouse := form.WarehouseOf(s.Result.Asked).Name
	switch other := elsewhere(s, p); {
	case p.Own:
		// dbt would refuse the user's own model, which is nothing to be quiet about.
		return env.Note("refusal", messages.New("page.refusal"), app.Elem("p").Text(p.Refusal.Message))
	case other != "":
		return pane.Quiet(env, "stand-in", messages.New("pane.stand_in_elsewhere", "warehouse", warehouse, "other", other), p.Refusal.Message)
	}
	return pane.Quiet(env, "stand-in", messages.New("pane.stand_in", "warehouse", warehouse), p.Refusal.Message)
}

// ShowMarks has the glue mark what an edit changed. Marks lie outside go-app's tree, so that they cost no redrawing.
func ShowMarks(host kit.Host, marks *state.Marks) {
	if marks.Due {
		encoded, _ := json.Marshal(marks.Panes) // They hold only strings and numbers.
		marks.Due = false
		host.Glue("markChanges", string(encoded))
	}
}
