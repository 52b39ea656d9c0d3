package breakit

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/answer"
	"github.com/increlab/increlab/web/internal/ui/engine"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Offered is false in an embed whose author did not open it on this view, until a warning leads here.
func Offered(env kit.Env, s *state.State) bool { return !env.Embedded || s.View.ProbeLinked }

// Line leads the SQL panes and the view. It sums up the model's own strategy, or says what keeps it from doing so.
func Line(env kit.Env, s *state.State) app.UI {
	found, current := s.Found()
	outOfDate := s.View.Mode == state.ModeProbe && found != nil && !current
	if !current {
		found = nil
	}
	status := statusOf(env, s, found)
	words, controls := status.Draw(env)
	return app.Elem("div").ID("probe-line").DataSet("search", status.Name).Body(answer.LineWith(env, outOfDate, controls, words))
}

// statusOf takes what was found for the document as it stands, if anything.
func statusOf(env kit.Env, s *state.State, found *state.Found) engine.Status {
	inView, halt := s.View.Mode == state.ModeProbe, s.SearchHalt()
	built, isBuilt := s.BuiltSearch()
	status, see := engine.Status{Name: "current"}, messages.New("breakit.see_how")
	switch {
	case found != nil && found.Error != nil && inView:
		status.Name, status.Text = "refused", found.Error.Message
	case found != nil && !inView && (found.Error != nil || len(found.Events) > 0 && found.Events[0].Verdict == scenario.NotTried):
		// The reason may be long, and would move the panes.
		status.Name, status.Text, see = "refused", env.Say(messages.New("breakit.refused")), messages.New("breakit.see_why")
	case found != nil && found.OwnIsDone():
		status.Text = found.Summary
	case isBuilt:
		status.Text = built.Summary
	}
	switch {
	case !isBuilt && s.SearchIsDue():
		busy := engine.Busy(env, s.Engine, messages.New("breakit.searching"), cancel)
		if status.Text != "" && !s.Engine.Loading {
			busy.Text = status.Text
		}
		return busy
	case !isBuilt && !halt.IsZero() && (inView || status.Text == ""):
		return engine.Failed(env, halt, retry)
	case status.Text == "":
		return engine.Status{Name: "waiting", Text: env.Say(messages.New("breakit.invitation")), Action: engine.Action(env, "break-it", messages.New("breakit.start"), retry)}
	case !inView:
		status.Action = engine.Action(env, "see-how", see, func(s *state.State) {
			s.ShowSearch()
			env.FocusSoon("#show-" + string(state.ModeProbe))
		})
	}
	return status
}

func retry(s *state.State) { s.Search.Retry() }

func cancel(s *state.State) {
	if s.CancelSearch(); s.Check.Busy() {
		s.Check.Cancel()
	}
}
