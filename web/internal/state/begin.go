package state

import (
	"reflect"

	"github.com/increlab/increlab/core/scenario"
)

// BeginQuestion is an adoption that waits for the user's date. It lasts while the document stays as it was.
type BeginQuestion struct {
	Pane string
	Only scenario.Assumption

	document string
	about    scenario.Scenario
}

// AskBegin puts the question, if the assumption is the begin that a pane took from the clock.
func (s *State) AskBegin(id string, only scenario.Assumption) bool {
	if only.Key != "begin" {
		return false
	}
	s.ForgetAdoption()
	s.begin, s.View.Maximised = BeginQuestion{id, only, s.ID, s.Scenario}, ""
	return true
}

// BeginAsked is the question that waits, or the zero value.
func (s *State) BeginAsked() BeginQuestion {
	if s.begin.document != s.ID || !reflect.DeepEqual(s.begin.about, s.Scenario) {
		return BeginQuestion{}
	}
	return s.begin
}

// ForgetBegin withdraws the question.
func (s *State) ForgetBegin() { s.begin = BeginQuestion{} }
