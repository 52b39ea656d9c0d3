// Package results lays out the reading side of the page: the view bar, the view on show, and what is wrong.
package results

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/choose"
	"github.com/increlab/increlab/web/internal/ui/gallery"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/increlab/increlab/web/internal/ui/rows"
	"github.com/increlab/increlab/web/internal/ui/viewbar"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// New has the problems under the panes, so that the SQL does not jump as errors come and go with typing.
func New(env kit.Env, s *state.State) app.UI {
	if s.ViewIsOnSlides() {
		return app.Elem("section").Class("results")
	}
	return app.Elem("section").Class("results", kit.When(s.Result.Stale, "stale")).Aria("label", env.Say(messages.New("page.results"))).Body(
		viewbar.New(env, s),
		viewbar.Panel(env, s, gallery.Note(env, s), choose.ProofNote(env, s)),
		Problems(env, s).ID("problems"),
	)
}

// Problems says what is wrong with the document as a whole, its vars and its rows.
func Problems(env kit.Env, s *state.State) app.HTMLElem {
	notes := []app.UI{failure(env, &s.Result)}
	for _, name := range []string{"vars", "env"} {
		for _, problem := range s.EditorProblems(name) {
			notes = append(notes, env.ErrorNote(kit.EditorLabel(name), problem))
		}
	}
	return app.Elem("div").Role("status").Body(append(notes, rows.Problem(env, s))...)
}

func failure(env kit.Env, result *state.Result) app.UI {
	if result.Error == nil {
		return nil
	}
	title := messages.New("page.mark_error")
	if result.Stale && len(result.Comparison.Panes) > 0 {
		title = messages.New("page.stale")
	}
	if result.Error.Code != worker.Failed {
		return env.ErrorNote(title, *result.Error)
	}
	return env.Note("error", title, app.Elem("p").Text(result.Error.Message),
		kit.Button("link").DataSet("action", "retry-panes").Text(env.Say(messages.New("wasm.retry"))).OnClick(env.On((*state.State).RetryPanes), "retry-panes"))
}
