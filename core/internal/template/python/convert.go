package python

import (
	"encoding/json"

	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/scenario"
)

// FromJSON converts a value of a scenario, whose depth validation has bounded.
func FromJSON(value any) jinja.Value {
	switch value := value.(type) {
	case bool:
		return jinja.Bool(value)
	case string:
		return jinja.String(value)
	case int:
		return jinja.Int(value)
	case int64:
		return jinja.Int(value)
	case float64:
		return jinja.Float(value)
	case json.Number:
		return jsonNumber(string(value))
	case []any:
		list := jinja.NewList()
		for _, item := range value {
			list.Items = append(list.Items, FromJSON(item))
		}
		return list
	case scenario.Object:
		if date := dateIn(value); date != nil {
			return date
		}
		dict := jinja.NewDict()
		for _, member := range value {
			dict.Set(member.Key, FromJSON(member.Value))
		}
		return dict
	}
	return jinja.None
}

// ToJSON converts a value for a scenario. Dates become ISO strings, and whatever else JSON lacks becomes its str.
// A part that has no str, or lies beyond the limits of depth and size, is nil.
func ToJSON(value jinja.Value) any {
	converter := jsonConverter{room: jinja.MaxSize}
	return converter.convert(value)
}

type jsonConverter struct {
	thread jinja.Thread
	// room is the bytes that the result may still grow by.
	room int
	// dated keeps dates apart from strings.
	dated bool
}

func (c *jsonConverter) convert(value jinja.Value) any {
	if c.room -= jinja.ItemSize; value == nil || c.room < 0 || c.thread.Enter() != nil {
		return nil
	}
	defer c.thread.Leave()
	switch value := value.(type) {
	case jinja.NoneType:
		return nil
	case jinja.Bool:
		return bool(value)
	case *instant:
		if c.dated {
			return scenario.Object{{Key: dateKey, Value: value.iso("T", "auto")}}
		}
		return value.iso("T", "auto")
	case *jinja.List:
		return c.list(value.Items)
	case jinja.Tuple:
		return c.list(value)
	case *jinja.Dict:
		return c.object(value)
	}
	text, err := jinja.Str(&c.thread, value)
	if c.room -= len(text); err != nil || c.room < 0 {
		return nil
	}
	if _, isFinite := asFraction(value); isFinite {
		return json.Number(text)
	}
	return text
}

func (c *jsonConverter) list(items []jinja.Value) []any {
	converted := []any{}
	for _, item := range items {
		if c.room < 0 {
			break
		}
		converted = append(converted, c.convert(item))
	}
	return converted
}

func (c *jsonConverter) object(dict *jinja.Dict) scenario.Object {
	converted := scenario.Object{}
	for _, entry := range dict.Entries() {
		if c.room < 0 {
			break
		}
		key := c.convert(entry.Key)
		name, isText := key.(string)
		if !isText {
			spelled, _ := json.Marshal(key) // convert gives only what JSON can hold.
			name = string(spelled)
		}
		converted = append(converted, scenario.Member{Key: name, Value: c.convert(entry.Value)})
	}
	return converted
}
