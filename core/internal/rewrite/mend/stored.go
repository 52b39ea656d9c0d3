package mend

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/rewrite/spell"
	"github.com/increlab/increlab/core/scenario"
)

// storing names a column of the result that is a time made from a column of an input. The partition's comes first.
func (m *mender) storing(source *selection.Column) string {
	shape, _ := m.Model.Shape()
	for _, column := range slices.Concat([]scenario.Column{{Name: m.editor.Partition.Field}}, shape.Known, []scenario.Column{{Name: source.Name}}) {
		if column.Name != "" && m.stored(column.Name).Column == source {
			return column.Name
		}
	}
	return ""
}

// stored is what a column of the result is made from, in the first branch that takes it from an input.
func (m *mender) stored(column string) selection.Value {
	for _, b := range m.editor.Branches {
		if v := b.Output(column); v.Origin == selection.FromColumn {
			return v
		}
	}
	return selection.Value{}
}

// storedKind is the type of a time in the result: as the SELECT shows it, or else as the probe took it.
func (m *mender) storedKind(column string) spell.Kind {
	v := m.stored(column)
	if v.Type() != spell.Unknown || v.Column == nil {
		return v.Type()
	}
	for _, input := range m.Inputs {
		for _, given := range input.Columns {
			if strings.EqualFold(given.Name, v.Column.Name) {
				return m.dialect.KindOf(given.Type)
			}
		}
	}
	return spell.Unknown
}
