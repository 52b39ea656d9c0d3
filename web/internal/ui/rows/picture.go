package rows

import (
	"strconv"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/verdict"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// picture shows which partitions each run touched, and picks the run.
func (v *view) picture(rows *state.PaneRows, chosen int) app.UI {
	picture := rows.Picture
	lines := make([]app.UI, len(rows.Runs))
	for i := range lines {
		lines[i] = v.runButton(rows, i+1, i+1 == chosen)
	}
	axis := messages.New("rowsview.unpartitioned")
	if picture.PerColumn > 1 {
		axis = messages.New("rowsview.partitions_shared", "range", rowsview.Range(picture.Partitions), "count", picture.PerColumn)
	} else if picture.Partitioned() {
		axis = messages.New("rowsview.partitions", "range", rowsview.Range(picture.Partitions))
	}
	key := func(cell string, label messages.Text) app.UI {
		return app.Elem("span").Body(app.Elem("i").Class("cell-"+cell), app.Elem("span").Text(v.Say(label)))
	}
	return app.Elem("div").Class("picture").Body(
		app.Elem("p").Class("picture-axis").Hidden(len(picture.Partitions) == 0).Text(v.Say(axis)),
		app.Elem("div").Class("picture-runs").Role("group").Aria("label", v.Say(messages.New("rowsview.runs"))).Body(append([]app.UI{
			app.Elem("div").Class("ticks").Aria("hidden", true).Body(app.Elem("span").Class("cells").Body(
				kit.Each(picture.Ticks(), func(tick string) app.UI { return app.Elem("span").Text(tick) })...)),
		}, lines...)...),
		app.Elem("p").Class("legend").Aria("hidden", true).Body(key("touched", messages.New("rowsview.touched")), key("kept", messages.New("rowsview.kept"))),
	)
}

func (v *view) runButton(rows *state.PaneRows, number int, chosen bool) app.UI {
	run, judged, count := rows.Runs[number-1], rowsview.OfRun(rows.Runs, number), len(rows.Runs)
	words, _ := judged.Words(v.Language)
	clock := rowsview.Clock(run, number)
	return kit.Button("run").DataSet("run-number", number).Aria("pressed", chosen).Title(v.Say(clock)+" · "+words).
		OnClick(v.On(func(s *state.State) { s.Check.ChooseRun(number, count) }), number, count).Body(
		app.Elem("span").Class("number").Text(strconv.Itoa(number)),
		app.Elem("span").Class("run-time").Body(
			app.Elem("span").Text(rowsview.ShortTime(run.Now)),
			app.If(run.FullRefresh, app.Elem("small").Text(v.Say(messages.New("page.run_full_refresh")))),
		),
		app.Raw(rows.Picture.Runs[number-1]),
		verdict.Shown{Verdict: judged, OutOfDate: v.Check.OutOfDate()}.Sign(v.Env),
	)
}
