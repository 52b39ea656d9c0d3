package invent

import (
	"slices"

	"github.com/increlab/increlab/core/internal/sql/naming"
)

// mostLists bounds the rows that one row becomes, as each list doubles them.
const mostLists = 4

// Flattens reports whether the model makes several rows of each of the input's, one for each element of an array.
func (in *Input) Flattens() bool { return len(in.lists) > 0 }

// settleParts gives the arrays in a column their lengths, and finds the parts that are keys. array names the one that it is in, if any.
func (in *Input) settleParts(c *column, array string) {
	parts := c.fields
	if c.element != nil {
		in.settleLength(c)
		parts, array = []*column{c.element}, c.Name
	}
	for _, part := range parts {
		if in.settleParts(part, array); part.element == nil && len(part.fields) == 0 {
			keys, own := part.KeysPart(array)
			part.isKey, part.counts = keys, part.counts || own && !part.daily && (!in.Lookup || !part.isLinked())
		}
	}
}

func (in *Input) settleLength(array *column) {
	// Each key that the model looks for, as among GA4's event_params, has an element.
	array.length = array.element.mostWanted()
	leaves := array.element.leaves()
	if !array.element.Flattened || len(in.lists) == mostLists || !in.canDiffer(array.element) {
		return
	}
	in.lists, array.spare, array.length = append(in.lists, array), array.length == 1, max(2, array.length)
	for _, c := range leaves {
		c.among = max(1, c.among) * array.length
		c.picks = c.picks || len(c.wanted) > 0 && (array.element.Sole || naming.IsLabel(c.Name))
	}
}

// canDiffer reports whether two elements can be made that a sound model tells apart.
func (in *Input) canDiffer(element *column) bool {
	leaves := element.leaves()
	keys := slices.DeleteFunc(slices.Clone(leaves), func(c *column) bool { return !c.FeedsKey() })
	switch {
	case len(keys) > 0 && !slices.ContainsFunc(keys, func(c *column) bool { return !c.isTime }):
		// All of a row's times are the same.
		return false
	case in.Lookup && slices.ContainsFunc(leaves, (*column).isLinked):
		// Each element would have the value of the row that looks it up.
		return false
	}
	return !element.Sole || slices.ContainsFunc(leaves, func(c *column) bool { return len(c.wanted) > 0 })
}

func (c *column) leaves() (leaves []*column) {
	switch {
	case c.element != nil:
		return c.element.leaves()
	case len(c.fields) == 0:
		return []*column{c}
	}
	for _, field := range c.fields {
		leaves = append(leaves, field.leaves()...)
	}
	return leaves
}

func (c *column) mostWanted() int {
	most := max(1, len(c.wanted))
	for _, field := range c.fields {
		most = max(most, len(field.wanted))
	}
	return most
}

// elements are an array's values for JSON.
func (r Row) elements(array *column) []any {
	elements, isList := make([]any, array.length), slices.Contains(r.Input.lists, array)
	for i := range elements {
		at := r
		if isList {
			at.element, at.inSpare = r.element*array.length+i, array.spare && i > 0
		}
		elements[i] = at.nested(array.element, i)
	}
	// An element that the model picks may be one that every row has.
	if isList && r.shortened && (array.spare || !slices.ContainsFunc(array.leaves(), func(c *column) bool { return c.picks })) {
		return elements[:len(elements)-1]
	}
	return elements
}

// place is which of the row's values of a column is being made.
func (r Row) place(c *column) int { return r.element % max(1, c.among) }

// ownNumber is the row's number or, in a list, one that no other element of any row has.
func (r Row) ownNumber(c *column) int { return r.n*max(1, c.among) + r.place(c) }
