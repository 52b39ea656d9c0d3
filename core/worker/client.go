package worker

import (
	"reflect"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker/internal/delta"
)

// Failed is the code of an error that is no fault of the request, so that asking again may succeed.
const Failed = "worker_failed"

// Transport takes a message to a Worker's Server. It calls done once, with the reply or with a Failure of web/glue/bridge.ts.
type Transport func(place Place, verb string, message []byte, done func(reply []byte, failure string))

// Client is the page's end. It is for one goroutine at a time.
type Client struct {
	Transport Transport
	channels  map[channelID]*channel
	needed    bool
}

type channelID struct {
	route
	name string
}

type channel struct {
	memory
	busy    bool
	waiting func()
}

// memory is a channel's last request and answer, as pointers, after so many turns. Each end has its own.
type memory struct {
	turns           int
	request, answer any
}

// envelope is a message. Change turns the request of so many Turns into this one.
type envelope struct {
	Channel  string
	Language messages.Language
	Turns    int
	Change   string
}

// Ask sends a request. On each of a verb's channels one is in flight, and the newest replaces the one that waits.
// done is not called for one that is replaced or cancelled. failure says why the Worker gave no answer, as its Error does.
func (v Verb[Request, Answer]) Ask(c *Client, channel string, request Request, language messages.Language, done func(answer Answer, failure messages.Text)) {
	c.ask(channelID{v.route, channel}, memory{0, new(Request), new(Answer)}, &request, language, func(answer any, failure messages.Text) {
		typed, _ := answer.(*Answer)
		done(*typed, failure)
	})
}

// Forget drops the requests that wait for a Worker. Call it when cancelling those in flight.
func (c *Client) Forget(place Place) {
	for id, ch := range c.channels {
		if id.place == place {
			ch.waiting = nil
		}
	}
}

// WasNeeded reports whether the Workers of the open model are at work, or have been since it was last called.
func (c *Client) WasNeeded() bool {
	needed := c.needed
	c.needed = false
	for id, ch := range c.channels {
		c.needed = c.needed || ch.busy && id.place.servesModel()
	}
	return needed || c.needed
}

func (p Place) servesModel() bool { return p != Project && p != Survey }

// ask takes blank, a memory of zero values that is this request's to fill.
func (c *Client) ask(id channelID, blank memory, request any, language messages.Language, done func(any, messages.Text)) {
	ch := c.channel(id)
	c.needed = c.needed || id.place.servesModel()
	again := func() { c.ask(id, blank, request, language, done) }
	if ch.busy {
		ch.waiting = again
		return
	}
	last := ch.memory
	if last.turns == 0 {
		last = blank
	}
	change := delta.Append(nil, last.request, request)
	ch.busy, ch.memory = true, memory{}
	message := delta.Append(nil, &envelope{}, &envelope{id.name, language, last.turns, string(change)})
	c.Transport(id.place, id.route.name, message, func(reply []byte, failure string) {
		if failure == "" && len(reply) == 0 { // A new Worker, which needs the whole.
			ch.busy = false
			again()
			return
		}
		defer ch.proceed()
		if failure == "" {
			delta.Apply(last.request, change)
			delta.Apply(last.answer, reply[1:])
			if id.follows {
				ch.memory = memory{last.turns + 1, last.request, last.answer}
			}
			done(last.answer, messages.Text{})
		} else if failure != "cancelled" {
			problem := worded(id.place, failure)
			setError(blank.answer, &scenario.Error{Code: Failed, Message: problem.In(language)})
			done(blank.answer, problem)
		}
	})
}

func (ch *channel) proceed() {
	waiting := ch.waiting
	if ch.busy, ch.waiting = false, nil; waiting != nil {
		waiting()
	}
}

func (c *Client) channel(id channelID) *channel {
	if c.channels == nil {
		c.channels = map[channelID]*channel{}
	}
	if c.channels[id] == nil {
		c.channels[id] = &channel{}
	}
	return c.channels[id]
}

func worded(place Place, failure string) messages.Text {
	switch string(place) + " " + failure {
	case "rows timeout", "survey timeout":
		return messages.New("wasm.rows_timeout")
	case "rows query_timeout", "survey query_timeout":
		return messages.New("wasm.rows_query_timeout")
	case "rows download", "survey download":
		return messages.New("wasm.rows_download")
	case "rows crash", "survey crash":
		return messages.New("wasm.rows_crash")
	case "project crash":
		return messages.New("project.lost")
	case "tools download", "project download":
		return messages.New("wasm.tools_download")
	case "tools timeout", "screen timeout", "project timeout":
		return messages.New("wasm.timeout")
	}
	return messages.New("wasm.crash")
}

func setError(answer any, failure *scenario.Error) {
	if field := reflect.ValueOf(answer).Elem().FieldByName("Error"); field.IsValid() {
		field.Set(reflect.ValueOf(failure))
	}
}
