package sqlview

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/pane"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// chip picks a pane, and leads to it. On a narrow screen it is the pane's tab.
type chip struct {
	app.Compo
	kit.Env
	ID, Name, Title     string
	Own, Picked, Active bool
	StandIn, Failed     bool
	Warnings            int
}

// Chips is the row above the panes.
func Chips(env kit.Env, s *state.State, slots Slots) app.UI {
	way := &more{Env: env, Statement: s.View.Statement, Document: s.ID, Active: s.ActivePane()}
	chips := kit.Each(s.Result.InOrder(), func(p scenario.Pane) app.UI {
		if s.Shown(p.ID) {
			way.Shown = append(way.Shown, p.ID)
		}
		if p.Own && !s.Result.Stale {
			way.Own = p.ID
		}
		var sign app.UI
		if slots.Sign != nil {
			sign = slots.Sign(p.ID)
		}
		return app.Elem("li").Class("strategy").DataSet("strategy", p.ID).Body(&chip{
			Env: env, ID: p.ID, Name: chipName(env, p), Title: present.Title(p), Own: p.Own, Picked: s.Picked(p.ID), Active: p.ID == way.Active,
			StandIn: s.Result.Comparison.Refused(p), Failed: p.Error != nil, Warnings: len(state.FindingsOf(p, scenario.Warning)),
		}, sign)
	})
	return app.Elem("div").Class("chip-row").Body(
		app.Elem("ul").Class("strip").Aria("label", env.Say(messages.New("page.strategies"))).Body(chips...),
		unfold(env, s),
		way,
	)
}

// unfold is the switch that unfolds everything.
func unfold(env kit.Env, s *state.State) app.UI {
	return app.Elem("label").Class("unfold").Hidden(s.View.Mode != state.ModeSQL).Body(
		env.CheckBox("unfold", s.AllUnfolded(), (*state.State).UnfoldAll).Role("switch"),
		app.Elem("span").Text(env.Say(messages.New("pane.unfold"))),
	)
}

func chipName(env kit.Env, p scenario.Pane) string {
	switch p.ID {
	case p.Title:
		return p.Title
	case "insert_overwrite_static":
		return env.Say(messages.New("pane.static"))
	case "insert_overwrite_copy":
		return env.Say(messages.New("pane.copy"))
	}
	return p.ID
}

func (c *chip) Render() app.UI {
	id := c.ID
	return app.Elem("div").Class("chip", kit.When(c.Own, "own"), kit.When(!c.Picked, "off"), kit.When(c.StandIn, "stand-in")).Body(
		c.CheckBox("pick-"+id, c.Picked, func(s *state.State, _ bool) { s.TogglePane(id) }).Aria("label", c.Say(messages.New("page.show_pane", "pane", c.Title))),
		kit.Button("strategy-face").Aria("current", c.Active).Title(c.Title).OnClick(c.On(Choose(c.Env, id)), id).
			Body(app.Elem("span").Text(c.Name), c.trouble()),
	)
}

// trouble is a sign that takes no room, so that no chip moves as warnings come and go.
func (c *chip) trouble() app.UI {
	kind, words := "warning", messages.New("findingview.warnings", "count", c.Warnings)
	switch {
	case c.Failed:
		kind, words = "error", messages.New("page.mark_error")
	case c.Warnings == 0:
		return nil
	case c.Warnings == 1:
		words = messages.New("findingview.one_warning")
	}
	return app.Elem("span").Class("chip-sign chip-" + kind).Title(c.Say(words)).Body(app.Elem("span").Class("visually-hidden").Text(c.Say(words)))
}

// Choose is the intent to bring a pane into view.
func Choose(env kit.Env, id string) kit.Intent {
	return func(s *state.State) {
		s.View.Choose(id)
		env.Host.AfterDraw(func() { scrollTo(env.Host, id) })
	}
}

// scrollTo scrolls only the row, where scrollIntoView would scroll the page, or an embed's host, too.
func scrollTo(host kit.Host, id string) {
	frame := host.Find(".panes > " + pane.Selector(id))
	if !frame.Truthy() {
		return
	}
	row := frame.Get("parentElement")
	before, after := kit.Measure(frame, "left")-kit.Measure(row, "left"), kit.Measure(frame, "right")-kit.Measure(row, "right")
	if before < 0 || after > 0 {
		row.Call("scrollBy", before, 0)
	}
}
