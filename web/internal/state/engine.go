package state

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
)

// EngineLoad is how far DuckDB has come.
type EngineLoad struct {
	Loading bool
	Percent int
}

// RowsQuestion is what the engine is asked.
type RowsQuestion struct {
	Question
	VerdictsOnly bool
}

// AskRows sends whatever the check has yet to ask, and hands deliver the edit that shows an answer. Call it after every change.
func (s *State) AskRows(workers *worker.Client, deliver func(accept func())) {
	try := func(channel string, question RowsQuestion, traced []string, accept func(scenario.Trial, messages.Text)) {
		request := worker.TryRequest{Scenario: question.Scenario, Traced: traced, VerdictsOnly: question.VerdictsOnly}
		worker.Try.Ask(workers, channel, request, question.Language, func(trial scenario.Trial, failure messages.Text) {
			deliver(func() { accept(trial, failure) })
		})
	}
	s.askTour(workers, deliver)
	check := &s.Check
	if question, due := s.FollowRows(); due {
		try("try", question, nil, func(trial scenario.Trial, failure messages.Text) {
			if failure.IsZero() {
				check.Accept(question, trial)
			} else {
				check.Fail(question, failure)
			}
		})
	}
	if question, due := s.FollowTrace(); due {
		id := check.Stepping.Pane
		try("trace", question, []string{id}, func(trial scenario.Trial, failure messages.Text) {
			check.Stepping.Accept(question, id, trial, failure)
		})
	}
}
