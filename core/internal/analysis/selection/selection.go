// Package selection works out from a model's parsed SELECT which rows a run selects, and what its columns are made from.
// What it cannot follow it reports as unknown, and never as absent.
package selection

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Selection is what an incremental run's SELECT reads and returns.
type Selection struct {
	SQL string
	Now time.Time
	// Branches has one for each side of a UNION, wherever in the query that is.
	Branches []Branch
	// Comparisons are all those met, with those that limit only a subquery or the optional side of a join.
	Comparisons []*Condition
	Partition   Partition
	// Stages are the SELECTs, each before those that read it.
	Stages []Stage
}

// Branch is one way in which rows reach the result.
type Branch struct {
	// Scans are the tables that it takes rows from.
	Scans []*Scan
	// Conditions all hold for each of its rows.
	Conditions []*Condition
	// Side are the conditions on the optional side of its outer joins, which remove none of its rows.
	Side []*Condition
	// Groups are where its rows are taken together, innermost first.
	Groups []*Group

	outputs []output
	// starred are the tables whose every column is an output too.
	starred []*Scan
}

type output struct {
	name string
	// value is shared by every * that passes it on, and so is never changed.
	value *Value
}

// Scan is one reading of a table.
type Scan struct {
	Node syntax.Node
	// This says that the table is the model's own. Input is nil unless it is a ref or a source.
	This  bool
	Input *dbt.Input
	// Optional says that it is on the optional side of an outer join.
	Optional bool
	// Always says that the first run reads it too.
	Always bool
	// List says that a join takes from it only the values of one column, such as the days that have changed.
	List bool

	columns map[string]*Column
	// matched are the values that a join or a subquery looks up in it.
	matched []Value
}

// Column is a column of a Scan. Two values are made from one column if their pointers are equal.
type Column struct {
	Name string
	// Scan is nil where the text does not say which table has the column.
	Scan *Scan
	Type typed.Kind
	// Computed says that it is no column but an expression over some, which Name spells.
	Computed bool
}

// Compiled is a model's SELECT. Script is nil if it could not be compiled or parsed.
type Compiled struct {
	SQL    string
	Script *syntax.Script
}

// Read analyses a model's SELECT on an incremental run, beside that of its first run.
func Read(model *dbt.Model, incremental, first Compiled) *Selection {
	s := &Selection{SQL: incremental.SQL, Now: model.Now, Partition: PartitionOf(model)}
	r := &reader{model: model, sql: s.SQL, first: first.SQL, firstTables: first.tables(), partition: s.Partition}
	s.Branches = r.query(incremental.Script.OnlyQuery(), nil)
	s.Comparisons, s.Stages = r.comparisons, r.stages
	if r.exhausted {
		s.Branches, s.Comparisons, s.Stages = unreadable(), nil, nil
	}
	for _, b := range s.Branches {
		b.learnTypes(s.Partition)
	}
	return s
}

// tables holds the names of the tables that are read. One that only a depends_on comment names is not among them.
func (c Compiled) tables() map[string]bool {
	names := map[string]bool{}
	if c.Script != nil {
		syntax.Inspect(c.Script, func(n syntax.Node) bool {
			if source, ok := n.(*syntax.Source); ok && source.Of != nil {
				names[textOf(c.SQL, source.Of)] = true
			}
			return true
		})
	}
	return names
}

// learnTypes types the columns that the scenario does not, by the partitioning and by the watermarks that they are compared with.
func (b Branch) learnTypes(p Partition) {
	if v := b.Output(p.Field); v.Origin == FromColumn && v.Plain() && p.Type != typed.Unknown {
		v.Column.Type = p.Type
	}
	for _, c := range Leaves(b.Conditions) {
		if c.Kind != Compares || c.Bound.Origin != FromWatermark {
			continue
		}
		stored, _ := b.Stored(c)
		c.Bound.Column.Type = cmp.Or(c.Bound.Column.Type, stored.Type())
		if c.Subject.Type() == typed.Unknown {
			c.Subject.Column.Type = c.Bound.Type()
		}
	}
}

// Text is a node as it is written.
func (s *Selection) Text(n syntax.Node) string { return textOf(s.SQL, n) }

func textOf(sql string, n syntax.Node) string { return sql[n.Range().Start:n.Range().End] }

// KeepsOwnRows reports whether the result takes rows from the model's own table, as a UNION with it does.
func (s *Selection) KeepsOwnRows() bool {
	return slices.ContainsFunc(s.Branches, func(b Branch) bool {
		return slices.ContainsFunc(b.Scans, func(scan *Scan) bool { return scan.This && !scan.Optional })
	})
}

// Output says what a column of the result is made from.
func (b Branch) Output(name string) Value {
	v, _ := b.find(strings.ToLower(name))
	return v
}

// Outputs lists the columns that the SELECT names.
func (b Branch) Outputs() []Value {
	values := make([]Value, len(b.outputs))
	for i, o := range b.outputs {
		values[i] = *o.value
	}
	return values
}

// find looks for an output. It is not sure of one that can only be among the unlisted columns of a table.
func (b Branch) find(name string) (v Value, sure bool) {
	for _, o := range b.outputs {
		if o.name == name {
			return *o.value, true
		}
	}
	for _, scan := range b.starred {
		if _, listed := scan.declared(name); listed {
			return scan.value(name), true
		}
	}
	candidates := b.starred
	if len(candidates) > 1 {
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(s *Scan) bool { return s.This || s.Input != nil && len(s.Input.Known) > 0 })
	}
	if len(candidates) == 1 {
		return candidates[0].value(name), false
	}
	return Value{uses: usesUnknown}, false
}

func (s *Scan) declared(name string) (typed.Kind, bool) {
	if s.Input != nil {
		for _, column := range s.Input.Known {
			if strings.EqualFold(column.Name, name) {
				return typed.Named(column.Type), true
			}
		}
	}
	return typed.Unknown, false
}

func (s *Scan) value(name string) Value {
	column := s.columns[name]
	if column == nil {
		column = &Column{Name: name, Scan: s}
		column.Type, _ = s.declared(name)
		if s.columns == nil {
			s.columns = map[string]*Column{}
		}
		s.columns[name] = column
	}
	if s.This {
		return Value{Origin: fromOwnColumn, Column: column, uses: usesThis}
	}
	return Value{Origin: FromColumn, Column: column, uses: usesRow}
}

// TypeOf is the type of a column of the table, as far as it is known.
func (s *Scan) TypeOf(name string) typed.Kind { return s.value(strings.ToLower(name)).Column.Type }
