package costview

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/present/chart"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/share"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

func (v *view) plot() chart.Plot {
	return chart.Plot{Comparison: *v.costs.Answer, Picked: v.Picked, Chosen: v.Focus, InBytes: v.InBytes, Language: v.Language}
}

// chartControls choose the chart's unit, and the line whose crossovers it marks.
func (v *view) chartControls(costing scenario.Costing) app.UI {
	unit := func(id string, label messages.Text, inBytes bool) app.UI {
		return kit.Button("").ID(id).Aria("pressed", v.InBytes == inBytes).Text(v.Say(label)).OnClick(v.On(func(s *state.State) { s.View.CostInBytes = inBytes }), id)
	}
	var options []kit.Option
	for _, pane := range v.plot().Panes() {
		options = append(options, kit.Option{Value: pane.ID, Label: present.Title(pane)})
	}
	return app.Elem("div").Class("view-controls").Body(
		app.Elem("div").Class("switch").Role("group").Aria("label", v.Say(messages.New("costview.unit"))).Hidden(costing.FullRefresh.USDPerMonth.High == 0).Body(
			unit("cost-in-dollars", messages.New("costview.in_dollars"), false), unit("cost-in-bytes", messages.New("costview.in_bytes"), true)),
		app.Elem("label").Body(app.Elem("span").Text(v.Say(messages.New("costview.focus"))),
			v.Menu("cost-focus", v.plot().Focus(), options, func(s *state.State, id string) { s.View.Active = id }).DataSet("value", v.plot().Focus())),
		share.For(v.Env, "cost-share", messages.New("share.this_chart"), state.Piece{}),
	)
}

// chartPictures draws the chart in three widths, of which the stylesheet shows the one that fits.
func chartPictures(c chart.Chart) []app.UI {
	if len(c.Series) == 0 {
		return nil
	}
	frames := []chart.Frame{{Width: 350, Height: 340}, {Width: 600, Height: 360}, {Width: 940, Height: 370}}
	return kit.Each(frames, func(frame chart.Frame) app.UI { return app.Raw(c.SVG(frame)) })
}
