package invent

import (
	"slices"

	"github.com/increlab/increlab/core/internal/analysis/usage"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/scenario"
)

// Input is a table that the model reads. Its Columns all have types.
type Input struct {
	scenario.Input
	// Name is its key in a simulate.History.
	Name string
	// Keys, EventAt and LoadAt are positions among Columns. A time is -1 where there is none, and one column may be both.
	Keys            []int
	EventAt, LoadAt int
	// Lookup says that its rows are only joined to those of other inputs, which drive the model.
	Lookup bool

	world *World
	// given is the input as the scenario has it.
	given scenario.Input
	// leaves are the columns, and the parts of columns, that have no parts.
	columns, leaves []*column
	// lists are the arrays that have several elements because the model makes a row of each.
	lists []*column
}

// column is what it takes to make a column's values, worked out once.
type column struct {
	*usage.Column
	kind    typed.Kind
	fields  []*column
	element *column
	// joined are the columns that joins make equal to it, itself included. The first names their values.
	joined                      []*usage.Column
	wanted, unwanted, mentioned []string
	// counts says that each row has a value of its own.
	isKey, counts, isTime, isLoad, shared bool
	// daily says that it refers to rows of the same day, so no two days share a value.
	daily bool
	// length is an array's, and spare says that its last element is there only to be a second.
	length int
	spare  bool
	// among is how many values a row has of it, if it is in one of the input's lists. picks says that a filter finds one element by it.
	among int
	picks bool
}

func (w *World) newInput(source *usage.Source) *Input {
	in := &Input{Input: source.Input, Name: source.Input.Name(), Lookup: source.Lookup, world: w, given: source.Input}
	in.CSV, in.Columns = "", nil
	keys := source.Keys()
	event, load := source.Times()
	in.EventAt, in.LoadAt = slices.Index(source.Columns, event), slices.Index(source.Columns, load)
	for at, used := range source.Columns {
		declared := declaredType(source.Input, used.Name)
		if of, err := duck.ParseType(declared); err == nil && used.Declared.HasParts() {
			declareParts(used, of)
		}
		c := in.newColumn(used)
		if c.isKey, c.isLoad = slices.Contains(keys, used), used == load || used != event && c.isLoad; c.isKey {
			// A row that moves to another day keeps its key, so it has a partner of its own in place of the day's.
			in.Keys, c.counts = append(in.Keys, at), c.counts || c.daily && !in.Lookup && c.CanCount()
			c.daily = c.daily && in.Lookup
		}
		in.settleParts(c, "")
		if declared == "" {
			declared = w.types.name(c)
		}
		in.columns, in.Columns = append(in.columns, c), append(in.Columns, scenario.Column{Name: c.Name, Type: declared})
	}
	// One column of a key is enough to tell rows apart, so rows can share the others.
	countable := slices.DeleteFunc(keys, func(c *usage.Column) bool { return !c.CanCount() })
	if len(countable) > 0 {
		own := max(0, slices.IndexFunc(countable, func(c *usage.Column) bool { return len(c.Joined()) == 1 }))
		in.columns[slices.Index(source.Columns, countable[own])].counts = true
	}
	return in
}

// Table has the input's columns, with their types as a samples.Table names them, and no rows.
func (in *Input) Table() samples.Table {
	table := samples.Table{Columns: slices.Clone(in.Columns)}
	for at, c := range in.Columns {
		if kind := typed.Named(c.Type); !kind.HasParts() {
			table.Columns[at].Type = string(kind)
		}
	}
	return table
}

// MayHaveOtherKey reports whether unique_key goes by columns of which the stated key says nothing.
func (in *Input) MayHaveOtherKey() bool {
	return slices.ContainsFunc(in.leaves, func(c *column) bool { return c.BesideKey() && !c.isTime && !naming.IsForeignKey(in.Name, c.Name) })
}

func declaredType(input scenario.Input, name string) string {
	if at := slices.IndexFunc(input.Columns, func(c scenario.Column) bool { return c.Name == name }); at >= 0 && typed.Tells(input.Columns[at].Type) {
		return input.Columns[at].Type
	}
	return ""
}

// declareParts gives a column exactly the parts of its declared type, keeping what the model shows of them.
func declareParts(c *usage.Column, of typed.Type) {
	switch c.Declared = of.Kind; of.Kind {
	case typed.Array:
		declareParts(c.Item(), *of.Element)
	case typed.Struct:
		var fields []*usage.Column
		for _, field := range of.Fields {
			part := c.Field(field.Name)
			declareParts(part, field.Type)
			part.Name, fields = field.Name, append(fields, part)
		}
		c.Fields = fields
	}
}

func (in *Input) newColumn(used *usage.Column) *column {
	c := &column{Column: used, kind: used.Kind(), joined: used.Joined(), isTime: used.HoldsTime(), isLoad: naming.IsLoadTime(used.Name), shared: used.Shared()}
	hasParts := c.kind.HasParts() || c.JSON || (len(used.Fields) > 0 || used.Element != nil) && c.kind.Is(typed.String, typed.JSON)
	if hasParts && used.Element != nil && c.kind != typed.Struct {
		c.element = in.newColumn(used.Element)
		return c
	}
	if hasParts {
		for _, field := range used.Fields {
			c.fields = append(c.fields, in.newColumn(field))
		}
		return c
	}
	for _, member := range c.joined {
		c.daily = c.daily || c.isLinked() && member.Source.Accompanies() || naming.IsDailyKey(member.Name)
		c.wanted, c.unwanted = withValues(c.wanted, member.Wanted, c.kind), withValues(c.unwanted, member.Unwanted, c.kind)
	}
	isUnwanted := func(text string) bool { return slices.Contains(c.unwanted, text) }
	// One branch of a model may want what another leaves out.
	if !slices.ContainsFunc(c.wanted, func(text string) bool { return !isUnwanted(text) }) && len(c.wanted) > 0 {
		c.unwanted = nil
	}
	c.wanted, c.mentioned = slices.DeleteFunc(c.wanted, isUnwanted), slices.DeleteFunc(withValues(nil, used.Mentioned, c.content()), isUnwanted)
	c.counts, in.leaves = c.Rising && len(c.wanted) == 0 || c.Identifies(), append(in.leaves, c)
	return c
}

func withValues(values, literals []string, dataType typed.Kind) []string {
	for _, literal := range literals {
		if text, ok := samples.Canonical(literal, dataType); ok && text != "" && !slices.Contains(values, text) {
			values = append(values, text)
		}
	}
	return values
}

func (c *column) dataType() typed.Type {
	of := typed.Of(c.kind)
	switch {
	case c.kind == typed.Array && c.element != nil:
		return typed.ArrayOf(c.element.dataType())
	case c.kind == typed.Array:
		return typed.ArrayOf(typed.Of(typed.String))
	case c.kind == typed.Struct:
		for _, field := range c.fields {
			of.Fields = append(of.Fields, typed.Field{Name: field.Name, Type: field.dataType()})
		}
	}
	return of
}

func (c *column) isLinked() bool { return len(c.joined) > 1 }
