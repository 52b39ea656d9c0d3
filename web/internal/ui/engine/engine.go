// Package engine shows DuckDB loading and working, and stops it, for any view that runs rows.
package engine

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Watch keeps the state's Engine in step with DuckDB's download, in steps coarse enough that redrawing does not slow it.
// The page calls it once.
func Watch(host kit.Host) {
	const step = 5
	var last state.EngineLoad
	host.Glue("onEngine", kit.Listener(func(args []app.Value) {
		var load state.EngineLoad
		if args[0].String() == "loading" {
			load = state.EngineLoad{Loading: true, Percent: int(100*args[1].Float()/args[2].Float()) / step * step}
		}
		if load != last {
			last = load
			host.Send(func(s *state.State) { s.Engine = load })
		}
	}))
}

// Status is where a view's work on DuckDB stands, and what a user can do about it.
type Status struct {
	// Name is a hook for the stylesheet.
	Name string
	Text string
	// Action is a button, or nil.
	Action app.UI
	// percent is how much of DuckDB has arrived.
	percent int
}

// Busy is the status of a view that waits for an answer: DuckDB's download, its start, and then doing.
// Its button stops every request for rows, whose callbacks are then never called, so giveUp must note that.
func Busy(env kit.Env, load state.EngineLoad, doing messages.Text, giveUp kit.Intent) Status {
	cancel := Action(env, "cancel-rows", messages.New("rowsview.cancel"), func(s *state.State) {
		giveUp(s)
		Stop(env, s)
	})
	switch {
	case !load.Loading:
		return Status{"running", env.Say(doing), cancel, 0}
	case load.Percent < 100:
		return Status{"loading", env.Say(messages.New("rowsview.downloading")), cancel, load.Percent}
	}
	return Status{"loading", env.Say(messages.New("rowsview.starting")), cancel, load.Percent}
}

// Stop ends every request for rows, and DuckDB's download.
func Stop(env kit.Env, s *state.State) {
	s.Tour.Cancel()
	s.Ranking.Asked = nil
	env.Host.Workers().Forget(worker.Rows)
	env.Host.Glue("cancelRows")
}

// Failed is the status of a request that got no answer.
func Failed(env kit.Env, failure messages.Text, retry kit.Intent) Status {
	return Status{Name: "failed", Text: env.Say(failure), Action: Action(env, "retry-rows", messages.New("wasm.retry"), retry)}
}

// Action is a status's button. It hands the focus to the status, since it goes once it has been pressed.
func Action(env kit.Env, id string, label messages.Text, act kit.Intent) app.UI {
	return kit.Button("").ID(id).Text(env.Say(label)).OnClick(env.OnOnce(func(s *state.State) {
		env.Host.Focus("#rows-status")
		act(s)
	}), id)
}

// Draw gives the parts of an answer's line: the words, and beside them the progress and the button.
func (s Status) Draw(env kit.Env) (words, controls app.UI) {
	return app.Elem("span").ID("rows-status").TabIndex(-1).Text(s.Text),
		app.Elem("div").Class("rows-action").Body(
			app.Elem("progress").Attr("max", 100).Attr("value", s.percent).Hidden(s.Name != "loading").Aria("label", env.Say(messages.New("rowsview.progress"))), s.Action)
}
