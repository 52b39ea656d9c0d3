package breakit

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/evidence"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
)

// warned is the warning that led to the view, if one did. Instead stands in for its witness, where there is none to show.
type warned struct{ Title, Instead string }

func warnedOf(env kit.Env, s *state.State) warned {
	w, sought := s.SoughtWitness()
	if !sought {
		return warned{}
	}
	return warned{env.Say(messages.New("findingtitle." + w.Code)), env.Say(insteadOf(s, w))}
}

func insteadOf(s *state.State, w state.SoughtWitness) messages.Text {
	untried := func(why any) messages.Text { return messages.New("breakit.warned_untried", "why", why) }
	switch halt := s.SearchHalt(); {
	case w.Shown:
		return messages.Text{}
	case !w.Over && !halt.IsZero() && !s.SearchIsDue():
		return untried(halt)
	case !w.Over:
		return messages.New("breakit.warned_pending")
	}
	held, why := false, ""
	for _, r := range w.Results {
		switch on := evidence.On(w.Code, r.Event); {
		case r.Verdict == scenario.Breaks && (r.Event == scenario.Ordinary || on && r.Needed || evidence.Fits(w.Code, r)):
			return messages.New("breakit.warned_other", "event", r.Event.Title(s.View.Language))
		case on && r.Verdict != scenario.NotTried:
			held = true
		case on && why == "":
			why = r.Message
		}
	}
	if held {
		return messages.New("breakit.warned_none")
	}
	if found, _ := s.Found(); found.Error != nil {
		why = found.Error.Message
	}
	return untried(why)
}
