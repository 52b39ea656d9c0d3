package selection

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// Stage is one reading of a SELECT, with the names that its WHERE can use.
type Stage struct {
	Node *syntax.Select
	// Scans are the tables whose rows reach its FROM.
	Scans []*Scan

	scope *scope
}

// Resolve is the value that a name has in the stage.
func (s Stage) Resolve(name *syntax.Path) Value {
	return new(reader).column(lowerNames(name.Parts), s.scope)
}

// NameOf finds the column of the stage's FROM that holds a value. Both names are in lower case, and "" if there is none.
// A table that is alone there has no name, nor has one that the text does not tell.
func (s Stage) NameOf(v Value) (table, column string) {
	for _, t := range s.scope.tables {
		if column = t.NameOf(v); column == "" {
			continue
		}
		if len(s.scope.tables) > 1 && (v.Column == nil || v.Column.Scan != nil || v.Column.Computed) {
			table = t.alias
		}
		return table, column
	}
	return "", ""
}

// NameOf is the column of the result that holds just a value, in lower case, or "".
func (b Branch) NameOf(v Value) string {
	for _, o := range b.outputs {
		if o.name != "" && o.value.Same(v) {
			return o.name
		}
	}
	if v.Origin == FromColumn && !v.Column.Computed && b.Output(v.Column.Name).Same(v) {
		return v.Column.Name
	}
	if v.Origin == FromColumn && v.Column.Scan == nil && !v.Column.Computed && v.Plain() && len(b.starred) > 0 {
		return v.Column.Name
	}
	return ""
}

// Same reports whether two values are known to be equal in every row.
func (v Value) Same(other Value) bool {
	if v.Origin != FromColumn || other.Origin != FromColumn || v.Aggregated || other.Aggregated {
		return v.Made != nil && v.Made == other.Made && v.Aggregated == other.Aggregated && v.group() == other.group()
	}
	a, b := v.Column, other.Column
	oneColumn := a == b || a.Name == b.Name && (a.Scan == nil || b.Scan == nil)
	return oneColumn && slices.EqualFunc(v.term.Steps, other.term.Steps, sameStep)
}

func sameStep(a, b moment.Step) bool {
	sameZone := (a.Zone == nil) == (b.Zone == nil) && a.Zone.String() == b.Zone.String()
	a.Zone, b.Zone = nil, nil
	return sameZone && a == b
}

// Column is the value of one of the table's columns.
func (s *Scan) Column(name string) Value { return s.value(strings.ToLower(name)) }
