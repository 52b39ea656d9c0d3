// Package fields has the controls that several views share: a config key's, and the box for a column list or a query's result.
package fields

import (
	"slices"
	"strconv"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/state"
	"github.com/increlab/increlab/web/internal/ui/kit"
	"github.com/maxence-charriere/go-app/v9/pkg/app"
)

// Control edits a config field, whose text is value. A field for columns suggests those of the datalist "columns".
func Control(env kit.Env, id string, field form.Field, value string, set func(*state.State, string)) app.UI {
	switch field.Kind {
	case form.Choice, form.Switch:
		options := []kit.Option{{Label: env.Say(messages.New("form.unset"))}}
		for _, choice := range field.Choices {
			options = append(options, kit.Option{Value: choice, Label: choice})
		}
		if value != "" && !slices.Contains(field.Choices, value) {
			options = append(options, kit.Option{Value: value, Label: value})
		}
		return env.Menu(id, value, options, set)
	case form.Flag:
		return env.CheckBox(id, value != "", func(s *state.State, on bool) { set(s, kit.When(on, strconv.FormatBool(on))) })
	case form.Lines:
		return TextArea(env, id, nil, value, set).Attr("rows", 2).Attr("placeholder", env.Say(messages.New("form.one_a_line")))
	case form.Names, form.NameOrNames:
		return env.TextBox(id, value, set).List("columns").Placeholder(env.Say(messages.New("form.with_commas")))
	case form.Name:
		return env.TextBox(id, value, set).List("columns")
	default:
		return env.TextBox(id, value, set)
	}
}

// TextArea is a TextBox for several lines. scope tells apart what one element edits at different times.
func TextArea(env kit.Env, id string, scope any, value string, edit func(*state.State, string)) app.HTMLElem {
	return app.Elem("textarea").ID(id).Attr("spellcheck", "false").Attr("autocapitalize", "off").DataSet("value", value).
		OnInput(env.OnValue(edit), id, scope).OnBlur(env.On(func(*state.State) {}))
}

// IsKey reports whether a key was pressed, other than to pick an IME's candidate.
func IsKey(event app.Event, key string) bool {
	const composingKeyCode = 229
	return event.Get("key").String() == key && !event.Get("isComposing").Truthy() && event.Get("keyCode").Int() != composingKeyCode
}
