package breakit

import (
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present/probeview"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// assumed is what the search went by.
func assumed(env kit.Env, s *state.State, found *state.Found) app.UI {
	all := app.Elem("div").ID("probe-assumed")
	if found == nil {
		return all
	}
	var inputs []app.UI
	for i := range found.Inputs {
		inputs = append(inputs, roles(env, s, &found.Inputs[i], strconv.Itoa(i)))
	}
	return all.Body(
		app.Elem("div").Body(inputs...),
		app.Elem("details").Hidden(len(found.Assumptions) == 0).Body(
			app.Elem("summary").Text(env.Say(messages.New("breakit.assumptions", "count", len(found.Assumptions)))), list(found.Assumptions)),
	)
}

func list(assumptions []scenario.Assumption) app.HTMLElem {
	var items []app.UI
	for i := range assumptions {
		items = append(items, app.Elem("li").Text(assumptions[i].Message))
	}
	return app.Elem("ul").Body(items...)
}

// roles says an input's key and times as the search took them, and opens on fields for what the document states.
func roles(env kit.Env, s *state.State, used *scenario.Input, number string) app.UI {
	given, name := s.Listing(*used), used.Name()
	sentence, key, eventTime, loadedAt := probeview.Roles(*used, env.Language)
	words := app.Elem("span").Text(sentence)
	if env.ReadOnly {
		return app.Elem("p").Body(words)
	}
	field := func(role string, label messages.Text, value, inferred string, set func(*state.Document, scenario.Input, string)) app.UI {
		id, edit := "role-"+role+"-"+number, func(s *state.State, text string) { set(&s.Document, *used, text) }
		// The handler is scoped by the input too, as an edit of the model may put another in this place.
		return env.Labelled(id, label, env.TextBox(id, value, edit).OnInput(env.OnValue(edit), id, name).Placeholder(inferred))
	}
	return app.Elem("details").Class("probe-roles").Body(
		app.Elem("summary").Body(words, app.Elem("u").Text(env.Say(messages.New("breakit.change")))),
		app.Elem("div").Class("fields").Body(
			field("key", messages.New("breakit.key"), strings.Join(given.Key, ", "), key, (*state.Document).SetKey),
			field("event-time", messages.New("breakit.event_time"), given.EventTime, eventTime, (*state.Document).SetEventTime),
			field("loaded-at", messages.New("breakit.loaded_at"), given.LoadedAt, loadedAt, (*state.Document).SetLoadedAt),
		))
}
