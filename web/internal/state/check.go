package state

import (
	"reflect"
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/rowsview"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/query"
)

// NeedsRows is the code of the error for an input that has no sample rows.
const NeedsRows = "needs_rows"

// Question is what a Worker is asked about.
type Question struct {
	Scenario scenario.Scenario
	Language messages.Language
}

// outcome is why a run of the rows went wrong, if it did: it got no answer, or the document has a problem.
type outcome struct {
	failure messages.Text
	problem *scenario.Error
}

// sameScenario costs nothing for what the two share, such as their sample rows.
func sameScenario(a, b *scenario.Scenario) bool { return a.Model == b.Model && reflect.DeepEqual(a, b) }

// Check is the running of the sample rows. It starts when a user asks for it, and from then on follows the document
// while a view shows verdicts. A copy of it suits a view's props.
type Check struct {
	// Run is the run that every pane shows, from 1; 0 is the last.
	Run      int
	Stepping Stepping

	// halted waits for Ask, so that typing does not restart a download that failed or was cancelled.
	wanted, halted, engineWorked bool
	// now is the document as Follow last saw it, and document its ID.
	now      RowsQuestion
	document string
	trial    query.Query[RowsQuestion, outcome]
	// panes are the last that could be run, on the scenario panesOf.
	panes        []PaneRows
	panesOf      scenario.Scenario
	verdictsOnly bool
	// linked are a link's verdicts, on the scenario linkedOf.
	linked   []scenario.PaneVerdict
	linkedOf scenario.Scenario
	// linkedIn is the ID of the last document that came with verdicts.
	linkedIn string
}

// PaneRows is a pane's simulation, with what is drawn of it on every keystroke worked out once.
type PaneRows struct {
	scenario.PaneTrial
	Verdict rowsview.Verdict
	Picture rowsview.Picture
}

// FollowRows takes note of the document, and gives the question to send, if there is one. Call it after every change.
func (s *State) FollowRows() (RowsQuestion, bool) {
	c := &s.Check
	if c.wanted = c.wanted || s.View.ShowsRows(); !c.wanted && c.linked == nil {
		return RowsQuestion{}, false
	}
	// Tables that have been asked for serve the verdicts too, until the next edit.
	verdictsOnly := !s.View.ShowsRows() && (c.now.VerdictsOnly || !sameScenario(&s.Scenario, &c.now.Scenario))
	c.now = RowsQuestion{Question{s.Scenario, s.View.Language}, verdictsOnly}
	if !sameScenario(&s.Scenario, &c.linkedOf) {
		c.linked = nil
	}
	if c.document != s.ID && !c.Current() {
		c.panes, c.Run, c.Stepping = nil, 0, Stepping{}
	}
	if c.document = s.ID; !c.wanted || c.halted || !s.View.ShowsRows() && s.View.Mode != ModeSQL || c.trial.IsLast(c.now) {
		return RowsQuestion{}, false
	}
	c.trial.Forget()
	return c.now, c.trial.Ask(c.now)
}

// Ask starts the check, or tries again after a failure.
func (c *Check) Ask() {
	if !c.Failure().IsZero() {
		c.trial.Forget()
	}
	c.wanted, c.halted = true, false
}

// ShowRows turns the panes to their rows.
func (s *State) ShowRows() {
	s.View.Mode = ModeRows
	s.Check.Ask()
}

// Accept takes the engine's answer, unless a newer question has been asked.
func (c *Check) Accept(question RowsQuestion, trial scenario.Trial) {
	if !c.trial.IsLast(question) {
		return
	}
	problem := trial.Error
	if problem == nil {
		problem = rowsview.SharedError(trial.Panes)
	}
	c.trial.Accept(question, outcome{problem: problem})
	c.halted, c.engineWorked = false, true
	if !slices.ContainsFunc(trial.Panes, func(pane scenario.PaneTrial) bool { return len(pane.Runs) > 0 }) && problem != nil {
		// Like the SQL, the last good rows outlast a slip in typing. Any other refusal may stand for long.
		if problem.Line == 0 || c.Current() {
			c.panes = nil
		}
		return
	}
	c.panes, c.panesOf, c.verdictsOnly, c.linked = nil, question.Scenario, question.VerdictsOnly, nil
	for _, pane := range trial.Panes {
		c.panes = append(c.panes, PaneRows{pane, rowsview.OfSimulation(pane.Simulation), rowsview.Draw(pane.Runs)})
	}
}

// Fail says why a question got no answer.
func (c *Check) Fail(question RowsQuestion, failure messages.Text) {
	if c.trial.IsLast(question) {
		c.trial.Accept(question, outcome{failure: failure})
		c.halted = !c.engineWorked
	}
}

// Cancel gives up whatever is awaited.
func (c *Check) Cancel() {
	if c.Stepping.Busy() {
		c.Stepping = Stepping{}
	}
	if c.trial.Stale() {
		c.Fail(*c.trial.Asked(), messages.New("wasm.rows_cancelled"))
	}
}

// Wanted reports whether rows have been asked for.
func (c *Check) Wanted() bool { return c.wanted }

// Busy reports whether an answer is awaited.
func (c *Check) Busy() bool { return c.trial.Stale() || c.Stepping.Busy() }

// Failure says why the last question got no answer, if it got none.
func (c *Check) Failure() messages.Text {
	if c.trial.Answer == nil {
		return messages.Text{}
	}
	return c.trial.Answer.failure
}

// Problem is what keeps the present document's rows from running under any strategy, if anything does.
func (c *Check) Problem() *scenario.Error {
	if answered := c.trial.Answered(); answered == nil || !sameScenario(&answered.Scenario, &c.now.Scenario) {
		return nil
	}
	return c.trial.Answer.problem
}

// Current reports whether there are rows, and of the document as it stands.
func (c *Check) Current() bool { return c.panes != nil && sameScenario(&c.panesOf, &c.now.Scenario) }

// HasTables reports whether the panes' runs came with their rows, which are asked for only while they are on show.
func (c *Check) HasTables() bool { return !c.verdictsOnly }

// HasVerdicts reports whether the document has or has had verdicts, or is about to.
func (s *State) HasVerdicts() bool {
	return s.Check.wanted || s.Check.linkedIn == s.ID
}

// Tally counts the panes that were right after every run, out of those that could be judged.
func (c *Check) Tally() (right, total int) {
	var verdicts []rowsview.Verdict
	for _, pane := range c.panes {
		verdicts = append(verdicts, pane.Verdict)
	}
	return rowsview.Tally(verdicts)
}

// OutOfDate reports whether the rows on show are of an earlier state of the document.
func (c *Check) OutOfDate() bool { return c.panes != nil && !c.Current() }

// Linked reports whether the verdicts on show are a link's.
func (c *Check) Linked() bool { return c.linked != nil && !c.Current() }

// Pane gives a pane's rows, current or not, or nil.
func (c *Check) Pane(id string) *PaneRows {
	if at := slices.IndexFunc(c.panes, func(pane PaneRows) bool { return pane.ID == id }); at >= 0 {
		return &c.panes[at]
	}
	return nil
}

// Verdict gives a pane's verdict, if it has one. OutOfDate and Linked say how far to trust it.
func (c *Check) Verdict(id string) (rowsview.Verdict, bool) {
	if pane := c.Pane(id); pane != nil {
		return pane.Verdict, true
	}
	if at := slices.IndexFunc(c.linked, func(v scenario.PaneVerdict) bool { return v.ID == id }); at >= 0 && c.Linked() {
		return rowsview.OfLink(c.linked[at]), true
	}
	return rowsview.Verdict{}, false
}

// RunOf is the number of the run on show, out of count.
func (c *Check) RunOf(count int) int {
	if c.Run == 0 {
		return count
	}
	return min(c.Run, count)
}

// ChooseRun shows a run, out of count. Choosing the last goes on showing the last when runs are added.
func (c *Check) ChooseRun(number, count int) {
	if c.Run, c.Stepping.Statement = number, 0; number == count {
		c.Run = 0
	}
}

// ShowVerdict turns the panes to the rows behind one pane's verdict.
func (s *State) ShowVerdict(id string) {
	s.ShowRows()
	s.View.Choose(id)
	s.Check.Stepping = Stepping{}
	if pane := s.Check.Pane(id); pane != nil {
		s.Check.ChooseRun(pane.Verdict.Run, len(pane.Runs))
	}
}

// Verdicts are those that hold for the document as it stands: our own, or else those of the link that it came in.
func (s *State) Verdicts() []scenario.PaneVerdict {
	c := &s.Check
	if c.panes == nil || !sameScenario(&c.panesOf, &s.Scenario) {
		return s.linkedVerdicts()
	}
	var trial scenario.Trial
	for _, pane := range c.panes {
		trial.Panes = append(trial.Panes, pane.PaneTrial)
	}
	return trial.Verdicts()
}

func (s *State) linkedVerdicts() []scenario.PaneVerdict {
	if s.Check.linked == nil || !sameScenario(&s.Check.linkedOf, &s.Scenario) {
		return nil
	}
	return slices.Clone(s.Check.linked)
}

// takeVerdicts adopts a link's verdicts for the document that was just opened from it.
func (s *State) takeVerdicts(view scenario.View) {
	c := &s.Check
	if c.linked = nil; len(view.Verdicts) > 0 {
		c.linked, c.linkedOf, c.linkedIn = slices.Clone(view.Verdicts), s.Scenario, s.ID
	}
	if s.View.ShowsRows() {
		c.Ask()
	}
}

// Problems lists, once each, the errors that have a position in one of the user's files: the generator's, then the rows'.
func (s *State) Problems(file string) []scenario.Error {
	problems, found := s.Result.Problems(file), []*scenario.Error{s.Check.Problem()}
	if s.Check.Current() {
		for _, pane := range s.Check.panes {
			found = append(found, rowsview.Errors(pane.Simulation)...)
		}
	}
	for _, e := range found {
		if e != nil && e.File == file && e.Line > 0 && !slices.Contains(problems, *e) {
			problems = append(problems, *e)
		}
	}
	return problems
}
