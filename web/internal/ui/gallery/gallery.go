// Package gallery is the dialog that lists the pitfalls, and the note that explains the one on show.
package gallery

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/examples"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// ID is the dialog's.
const ID = "gallery"

type view struct {
	app.Compo
	kit.Env
	Warehouse string
}

// New draws the dialog, if it is open.
func New(env kit.Env, s *state.State) app.UI {
	if s.View.Dialog != ID {
		return nil
	}
	return &view{Env: env, Warehouse: form.WarehouseOf(s.Scenario).ID}
}

func (v *view) Render() app.UI {
	return v.Modal(ID, "#gallery [data-pitfall]", "#example-toggle").Aria("labelledby", "gallery-title").Body(
		app.Elem("div").Class("gallery-top").Body(
			app.Elem("h2").ID("gallery-title").Text(v.Say(messages.New("pitfall.gallery"))),
			app.Elem("p").Text(v.Say(messages.New("pitfall.gallery_intro"))),
			kit.IconButton("close", v.Say(messages.New("pitfall.close"))).OnClick(v.On(kit.CloseDialog)),
		),
		app.Elem("ul").Body(kit.Each(examples.Pitfalls(), func(pitfall examples.Pitfall) app.UI {
			pitfall = pitfall.On(v.Warehouse)
			away := form.WarehouseOf(scenario.Scenario{Adapter: pitfall.Adapter}).ID != v.Warehouse
			return app.Elem("li").Body(kit.Button("").DataSet("pitfall", pitfall.ID).OnClick(v.On(func(s *state.State) { Open(s, pitfall) }), pitfall.Adapter).Body(
				app.Elem("b").Text(v.Say(pitfall.Title())), app.Elem("span").Text(v.Say(pitfall.Why())),
				app.If(away, app.Elem("small").Text(v.Say(messages.New("pitfall.shown_on")))),
			))
		})...),
	)
}

// Open shows the failing model on its rows. Every pane is on show, as a fix can change which is the model's own.
func Open(s *state.State, pitfall examples.Pitfall) {
	kit.CloseDialog(s)
	failing, err := pitfall.Load()
	if err != nil {
		app.Log(err)
		return
	}
	s.Open(failing)
	s.View.Mode, s.View.Maximised, s.View.Hidden, s.View.Panes = state.ModeRows, "", nil, nil
}
