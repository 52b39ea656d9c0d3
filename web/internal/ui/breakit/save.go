package breakit

import (
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// saving is how far the making of a regression test has got.
type saving struct {
	// of is the verdict's sentence, so that the status stays with its cell.
	of     string
	busy   bool
	status messages.Text
}

// save downloads the history with the table that each run should leave, which takes the engine.
func (v *witness) save(s *state.State) {
	history := v.history()
	if history == nil {
		return
	}
	name, of := s.Name()+"-"+strings.ReplaceAll(cellName(v.Cell), " ", "-")+".increlab.json", v.Result.Message
	v.saving = saving{of, true, messages.New("breakit.saving")}
	v.Update()
	worker.Regression.Ask(v.Host.Workers(), "", *history, v.Language, func(answer worker.RegressionAnswer, _ messages.Text) {
		if answer.Error != nil {
			v.saving = saving{of, false, messages.New("breakit.not_saved", "why", answer.Error.Message)}
		} else {
			v.Host.Download(name, "application/json", []byte(state.FileOf(answer.Scenario)))
			v.saving = saving{of, false, messages.New("breakit.saved", "file", name)}
		}
		v.Update()
	})
}

func (v *witness) savingStatus() app.UI {
	var shown saving
	// Cancelling a search drops every request to the engine.
	if v.Result != nil && v.saving.of == v.Result.Message && (!v.saving.busy || !v.Halted) {
		shown = v.saving
	}
	return app.Elem("div").ID("witness-saving").Class("rows-action").Body(
		app.Elem("p").Role("status").Text(v.Say(shown.status)),
		app.Elem("progress").Attr("max", 100).Attr("value", v.Engine.Percent).Hidden(!shown.busy || !v.Engine.Loading).Aria("label", v.Say(messages.New("rowsview.progress"))))
}
