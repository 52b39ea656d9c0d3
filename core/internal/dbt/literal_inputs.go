package dbt

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/scenario"
)

// IsLiteral reports whether the SQL names the input itself, with no ref or source. dbt knows nothing of such a table.
func (i Input) IsLiteral() bool { return i.Input.Relation != "" }

// addLiteralInputs puts the tables that the scenario lists by their relation after the refs and sources.
func (m *Model) addLiteralInputs() {
	for _, listed := range m.Scenario.Inputs {
		if _, known := m.input(listed, ""); listed.Relation != "" && !known {
			m.addInput(listed, "", m.RelationAt(RelationPath(listed.Relation)))
		}
	}
}

// RelationPath divides a table's name, in any warehouse's quotes, into its parts.
func RelationPath(name string) []string {
	path := strings.Split(name, ".")
	for i, part := range path {
		path[i] = strings.Trim(part, "`\"[] \t\r\n")
	}
	return path
}

// RelationAt is the table that a path in the model's SQL names. Parts past the third, as INFORMATION_SCHEMA has, stay in the identifier.
func (m *Model) RelationAt(path []string) Relation {
	switch {
	case len(path) > 2:
		return Relation{path[0], path[1], strings.Join(path[2:], ".")}
	case len(path) == 2:
		return Relation{m.Target.Database, path[0], path[1]}
	case m.Traits.Dialect.Has(syntax.DuckSyntax):
		return Relation{m.Target.Database, "main", path[0]}
	}
	return Relation{Identifier: path[0]}
}

// InputAt finds the input that a path in the model's SQL names, or gives nil.
func (m *Model) InputAt(path []string) *Input {
	wanted := m.RelationAt(path)
	at := slices.IndexFunc(m.Inputs, func(input Input) bool { return m.SameTable(input.Relation, wanted) })
	if at < 0 {
		return nil
	}
	return &m.Inputs[at]
}

// SameTable compares two relations as the warehouse does.
func (m *Model) SameTable(a, b Relation) bool {
	dialect := m.Traits.Dialect
	same := func(a, b string) bool {
		return a == b || dialect.Has(syntax.TablesLikeColumns) && dialect.NameKey(a) == dialect.NameKey(b)
	}
	return (m.Traits.NoDatabase || same(a.Database, b.Database)) && same(a.Schema, b.Schema) && same(a.Identifier, b.Identifier)
}

// Stored leaves out the pseudo-columns that sample rows may have, which neither * nor the catalog gives.
func (m *Model) Stored(columns []scenario.Column) []scenario.Column {
	isPseudo := func(column scenario.Column) bool { return typed.PseudoColumn(column.Name) != typed.Unknown }
	if m.Traits.Dialect != syntax.GoogleSQL || !slices.ContainsFunc(columns, isPseudo) {
		return columns
	}
	return slices.DeleteFunc(slices.Clone(columns), isPseudo)
}
