package invent

import (
	"encoding/json"

	"github.com/increlab/increlab/core/internal/plainjson"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/scenario"
)

// nestedCell spells an array, a struct or JSON text, all as JSON.
func (r Row) nestedCell(c *column) *string {
	if c.kind.HasParts() && c.element == nil && len(c.fields) == 0 {
		return nil
	}
	text, _ := plainjson.Marshal(r.nested(c, -1)) // Texts, numbers and lists always encode.
	return new(string(text))
}

// nested is a column's value for JSON. position is that of the array's element that it is in, or -1.
func (r Row) nested(c *column, position int) any {
	switch {
	case c.element != nil:
		return r.elements(c)
	case len(c.fields) > 0 || c.JSON:
		object := scenario.Object{}
		for _, field := range c.fields {
			object = append(object, scenario.Member{Key: field.Name, Value: r.nestedField(c, field, position)})
		}
		return object
	}
	turn := r.group(c)
	if position >= 0 && len(c.wanted) > 1 {
		turn = position
	}
	if c.picks && r.inSpare {
		r.failing = c
	}
	switch text := r.text(c, turn); {
	case text == "":
		return nil
	case c.kind.IsNumber():
		return json.Number(text)
	case c.kind == typed.Bool:
		return text == "true"
	default:
		return text
	}
}

// nestedField spells JSON text as a string where it is the field of a real struct.
func (r Row) nestedField(of, field *column, position int) any {
	if of.kind == typed.Struct && field.JSON {
		return r.nestedCell(field)
	}
	return r.nested(field, position)
}
