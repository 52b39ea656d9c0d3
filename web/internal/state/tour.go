package state

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/web/internal/query"
)

// Tour is the running of the sample rows on every warehouse. It starts when a user asks for it,
// and from then on follows the document while the view across warehouses is open.
type Tour struct {
	Wanted bool
	// Failure says why the last question got no answer. Nothing more is asked until Start.
	Failure messages.Text

	trial query.Query[tourQuestion, scenario.Trial]
}

type tourQuestion struct {
	Question
	strategy, document string
}

func (s *State) tourQuestion() tourQuestion {
	return tourQuestion{Question{s.LastGood(), s.View.Language}, s.View.Strategy, s.ID}
}

// Start asks for the verdicts, or tries again.
func (t *Tour) Start() { t.Wanted, t.Failure = true, messages.Text{} }

// Busy reports whether an answer is awaited.
func (t *Tour) Busy() bool { return t.trial.Stale() }

// Cancel gives up the answer that is awaited, if any.
func (t *Tour) Cancel() {
	if t.Busy() {
		*t = Tour{}
	}
}

func (s *State) askTour(workers *worker.Client, deliver func(accept func())) {
	t := &s.Tour
	if !t.Wanted || s.View.Mode != ModeAcross || len(s.Result.Comparison.Panes) == 0 {
		return
	}
	asked := s.tourQuestion()
	if !t.trial.Ask(asked) {
		return
	}
	request := worker.TryRequest{Scenario: asked.Scenario, VerdictsOnly: true, Across: true, Strategy: asked.strategy}
	worker.Try.Ask(workers, "tour", request, asked.Language, func(trial scenario.Trial, failure messages.Text) {
		deliver(func() {
			if failure.IsZero() {
				t.trial.Accept(asked, trial)
			} else if t.trial.IsLast(asked) {
				*t = Tour{Failure: failure}
			}
		})
	})
}

// Toured is what the rows showed on each warehouse.
type Toured struct {
	scenario.Trial
	// OutOfDate says that the document has moved on since.
	OutOfDate bool
}

// Toured is the last answer about the document and the strategy on show, if any.
func (s *State) Toured() Toured {
	now, answered := s.tourQuestion(), s.Tour.trial.Answered()
	if answered == nil || answered.document != now.document || answered.strategy != now.strategy {
		return Toured{}
	}
	return Toured{*s.Tour.trial.Answer, s.Result.Stale || !s.Tour.trial.Answers(now)}
}

// On gives a warehouse's runs, if it has the strategy.
func (t Toured) On(adapter string) (scenario.Simulation, bool) {
	if at := slices.IndexFunc(t.Panes, func(pane scenario.PaneTrial) bool { return pane.ID == adapter }); at >= 0 {
		return t.Panes[at].Simulation, true
	}
	return scenario.Simulation{}, false
}
