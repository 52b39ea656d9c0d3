package worker

import (
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker/internal/delta"
)

// Server is a Worker's end: its handlers, by their verbs' names.
type Server map[string]*handler

type handler struct {
	follows  bool
	blank    func() memory
	respond  func(request any, language messages.Language) (answer any)
	channels map[string]memory
}

// OnPage is a language as the page speaks it: a message names a control by its label, and not by its key in a scenario.
func OnPage(language messages.Language) messages.Language { return language + "-page" }

// Handle has a server answer the verb. respond must change neither its request nor, later, its answer.
func (v Verb[Request, Answer]) Handle(s Server, respond func(Request, messages.Language) Answer) {
	blank := func() memory { return memory{0, new(Request), new(Answer)} }
	s[v.name] = &handler{v.follows, blank, func(request any, language messages.Language) any {
		typed, _ := request.(*Request)
		answer := respond(*typed, language)
		return &answer
	}, map[string]memory{}}
}

// Respond replies to a Client's message with a byte and the change in the answer,
// or with nothing if the message builds on a request that this server has not had.
func (s Server) Respond(verb string, message []byte) (reply []byte) {
	var sent envelope
	delta.Apply(&sent, message)
	h := s[verb]
	last := h.channels[sent.Channel]
	if sent.Turns == 0 {
		last = h.blank()
	} else if sent.Turns != last.turns {
		return nil
	}
	delta.Apply(last.request, []byte(sent.Change))
	answerWith := func(answer any) {
		reply = delta.Append([]byte{1}, last.answer, answer)
		if h.follows {
			h.channels[sent.Channel] = memory{last.turns + 1, last.request, answer}
		}
	}
	defer report.OnBug(sent.Language, func(bug *scenario.Error) {
		answer := h.blank().answer
		setError(answer, bug)
		answerWith(answer)
	})
	language := OnPage(sent.Language)
	if verb == Export.name || verb == ExportRows.name { // An export is read away from the page.
		language = sent.Language
	}
	answerWith(h.respond(last.request, language))
	return reply
}
