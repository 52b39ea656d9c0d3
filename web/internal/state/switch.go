package state

import (
	"reflect"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
)

// Switch is a rewrite of the model that the user has asked to see.
type Switch struct {
	Request worker.SwitchRequest
	// Answer is nil while it is awaited. Failure says why the Worker gave none.
	Answer  *scenario.Switched
	Failure messages.Text
	// Date is microbatch's begin as it stands in its field.
	Date string

	// turn tells an answer from one to an earlier request.
	turn     int
	document string
	about    scenario.Scenario
}

// AskSwitch asks about the document as it stands, but with the request's needs, and hands deliver the edit that shows the answer.
func (s *State) AskSwitch(request worker.SwitchRequest, workers *worker.Client, deliver func(accept func())) {
	needs, turn := request.Scenario.Needs, s.Switch.turn+1
	request.Scenario = s.Scenario
	request.Scenario.Needs = needs
	s.Switch = Switch{Request: request, Date: request.Begin, turn: turn, document: s.ID, about: s.Scenario}
	// The model as it is need not be probed again. Which of its events count goes by the needs.
	if found, current := s.Found(); current && found.OwnIsDone() && found.Error == nil && found.Scenario.Needs == needs {
		request.Original = &scenario.Probed{Events: found.Events, Inputs: found.Inputs, Assumptions: found.Assumptions}
	}
	worker.Switch.Ask(workers, "", request, s.View.Language, func(answer scenario.Switched, failure messages.Text) {
		deliver(func() {
			if w := &s.Switch; w.turn == turn {
				w.Answer, w.Failure = &answer, failure
				if request.Begin == "" {
					w.Date = answer.Begin
				}
			}
		})
	})
}

// DropSwitch forgets the rewrite, and reports whether the engine was still at work on it.
func (s *State) DropSwitch() (busy bool) {
	busy = s.Switch.document != "" && s.Switch.Answer == nil
	s.Switch = Switch{turn: s.Switch.turn + 1}
	return busy
}

// SwitchIsStale reports whether the document has changed since the rewrite was asked for.
func (s *State) SwitchIsStale() bool {
	return s.Switch.document != s.ID || !reflect.DeepEqual(s.Switch.about, s.Scenario)
}

// Offered reports whether there is a proved rewrite, and one that changes something.
func (w *Switch) Offered() bool {
	return w.Answer != nil && w.Answer.Scenario != nil && (w.Answer.Patch != "" || len(w.Answer.Changes) > 0)
}

// AsksBegin reports whether the rewrite has a begin that is the user's to choose.
func (w *Switch) AsksBegin() bool {
	return w.Request.Begin != "" || w.Answer != nil && w.Answer.Begin != ""
}

// Confirmed reports whether the user has agreed to the begin, if there is one, and has typed no other since.
func (w *Switch) Confirmed() bool {
	return !w.AsksBegin() || w.Request.Begin != "" && w.Request.Begin == strings.TrimSpace(w.Date)
}

// ConfirmBegin takes the date in the field, and reports whether the rewrite has to be made again for it.
func (w *Switch) ConfirmBegin() (again bool) {
	date := strings.TrimSpace(w.Date)
	if date == "" || date == w.Request.Begin {
		return false
	}
	again = w.Request.Begin != "" || w.Answer == nil || date != w.Answer.Begin
	w.Request.Begin = date
	return again
}

// ApplySwitch takes the rewrite as one step, which UndoAdoption takes back. It is false, and does nothing,
// unless the rewrite is proved, confirmed, and of the document as it stands.
func (s *State) ApplySwitch() bool {
	if !s.Switch.Offered() || !s.Switch.Confirmed() || s.SwitchIsStale() {
		return false
	}
	s.take(*s.Switch.Answer.Scenario, []messages.Text{messages.New("switching.applied")})
	s.View.Maximised = ""
	return true
}
