package state

import (
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/query"
)

// Stepping is one pane's run, shown a statement at a time. The zero value steps through nothing.
type Stepping struct {
	Pane string
	// Statement counts from 0, and may lie past the end of a trace that an edit has shortened.
	Statement int
	// Failure says why there is no trace.
	Failure messages.Text

	// unchecked says that a link gave the Pane, and that the panes have yet to come.
	unchecked bool
	trace     query.Query[RowsQuestion, []scenario.RunResult]
}

// ToggleStepping starts stepping through a pane, or stops.
func (c *Check) ToggleStepping(id string) {
	if c.Stepping.Pane == id {
		id = ""
	}
	c.Stepping = Stepping{Pane: id}
}

// FollowTrace gives the question to send for a trace, if there is one. It waits for the verdicts, which matter more.
func (s *State) FollowTrace() (RowsQuestion, bool) {
	s.settleStepping()
	c := &s.Check
	if c.Stepping.Pane == "" || c.Stepping.unchecked || !s.View.ShowsRows() || !c.Current() || !c.trial.Answers(c.now) || !c.Stepping.trace.Ask(c.now) {
		return RowsQuestion{}, false
	}
	c.Stepping.Failure = messages.Text{}
	return c.now, true
}

// Accept takes a pane's trace, or the reason for having none, unless something else has been asked for since.
func (s *Stepping) Accept(question RowsQuestion, id string, trial scenario.Trial, failure messages.Text) {
	if !s.trace.IsLast(question) || id != s.Pane {
		return
	}
	var runs []scenario.RunResult
	for _, pane := range trial.Panes {
		if pane.ID == id {
			runs = pane.Runs
		}
	}
	s.trace.Accept(question, runs)
	s.Failure = failure
}

func (s *Stepping) runs() []scenario.RunResult {
	if s.trace.Answer == nil {
		return nil
	}
	return *s.trace.Answer
}

// Retry asks for the trace again.
func (s *Stepping) Retry() { *s = Stepping{Pane: s.Pane, Statement: s.Statement} }

// Busy reports whether a trace is awaited.
func (s *Stepping) Busy() bool { return s.trace.Stale() }

// Trace gives the statements of a run, numbered from 1, and reports whether they have arrived.
func (s *Stepping) Trace(run int) ([]scenario.Snapshot, bool) {
	if run < 1 || run > len(s.runs()) {
		return nil, s.trace.Answer != nil && !s.Busy()
	}
	return s.runs()[run-1].Trace, true
}

// Position is the statement on show, out of count.
func (s *Stepping) Position(count int) int { return max(0, min(s.Statement, count-1)) }

// Move goes back or forward among count statements, stopping at either end.
func (s *Stepping) Move(distance, count int) {
	s.Statement = max(0, min(s.Position(count)+distance, count-1))
}

// PaneOutOfDate reports whether what a pane shows of rows, its trace included, is of an earlier state of the document.
func (c *Check) PaneOutOfDate(id string) bool {
	return c.OutOfDate() || c.Stepping.Pane == id && c.Stepping.runs() != nil && !sameScenario(&c.Stepping.trace.Answered().Scenario, &c.now.Scenario)
}
