package missing

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/fields"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// chosen is the need whose box is open. It has no line once it is no longer missing.
type chosen struct {
	scenario.Missing
	text string
	// number is what dbt would make of a var that was therefore kept as text.
	number              string
	slot                fields.Slot
	supplied, canSupply bool
}

func (c chosen) open() bool { return c.Kind != "" }

func chosenIn(s *state.State) chosen {
	m := s.Supplying
	if m.Kind == "" {
		return chosen{}
	}
	m.Line = 0
	for _, now := range s.Result.Comparison.Missing {
		if state.NeedID(now) == state.NeedID(m) {
			m = now
			break
		}
	}
	c := chosen{Missing: m, text: s.NeedText(m), supplied: s.HasSupplied(m), canSupply: s.CanSupply(m)}
	if value, _ := s.Scenario.Vars.Get(m.Name); value == any(c.text) {
		c.number = state.Respelled(c.text)
	}
	if slot, typed := state.SlotFor(m); typed {
		c.slot = fields.SlotOf(s, slot)
	}
	return c
}

func (v *view) leave(s *state.State) {
	s.Supplying = scenario.Missing{}
	v.FocusSoon("#missing:not([hidden]) #missing-toggle")
}

func (v *view) detail() app.UI {
	m := v.Chosen.Missing
	if !v.Chosen.open() {
		return nil
	}
	file := kit.EditorLabel(m.File)
	remove := func(s *state.State) {
		s.Supply(m, "")
		v.Host.AfterDraw(func() { enterBox(v.Host) })
	}
	return app.Elem("div").Class("need").OnKeyDown(func(_ app.Context, event app.Event) {
		if fields.IsKey(event, "Escape") {
			v.Host.Send(v.leave)
		}
	}).Body(
		app.Elem("div").Class("need-title").Body(
			app.Elem("label").Attr("for", box).Body(v.names(m)...),
			kit.Button("link").Hidden(file.IsZero() || m.Line == 0).Text(v.Say(messages.New("page.place", "file", file, "line", m.Line))).
				OnClick(v.On(v.Reveal(m.File, m.Line, m.Column)), m.File, m.Line, m.Column),
			kit.Button("link").ID("need-remove").Hidden(!v.Chosen.supplied).Text(v.Say(messages.New("supply.remove"))).OnClick(v.On(remove), state.NeedID(m)),
			v.Dismiss().OnClick(v.On(v.leave)),
		),
		app.Elem("pre").Class("need-sql").Hidden(m.SQL == "").TabIndex(0).Text(m.SQL),
		v.control(v.Chosen),
	)
}

func (v *view) control(c chosen) app.UI {
	id, supply := state.NeedID(c.Missing), func(s *state.State, text string) { s.Supply(c.Missing, text) }
	if c.slot.Kind != "" {
		return c.slot.Box(v.Env, box, supply)
	}
	var control app.UI = v.TextBox(box, c.text, supply).OnInput(v.OnValue(supply), id).Disabled(!c.canSupply).Aria("describedby", box+"-status")
	hint := messages.New("supply.hint_var")
	switch {
	case c.Kind == scenario.MissingMacro:
		control, hint = fields.TextArea(v.Env, box, id, c.text, supply).Attr("rows", 4), messages.New("supply.hint_macro")
	case !c.canSupply:
		hint = messages.New("supply.mend_vars")
	case c.Kind == scenario.MissingEnv:
		hint = messages.New("supply.hint_env")
	case c.number != "":
		hint = messages.New("supply.kept_as_text", "number", c.number)
	}
	return app.Elem("div").Body(control, app.Elem("p").ID(box+"-status").Class("slot-status").Text(v.Say(hint)))
}
