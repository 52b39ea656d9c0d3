package selection

import (
	"slices"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// DeletesNewest reports whether a statement of some SQL deletes the rows of the model's table from a time on.
func DeletesNewest(model *dbt.Model, sql string, statement syntax.Statement) bool {
	deletion, deletes := statement.(*syntax.Delete)
	if !deletes || deletion.Target == nil {
		return false
	}
	if path, named := deletion.Target.Of.(*syntax.Path); !named || !spells(path.Names(), model.This) {
		return false
	}
	// The table is read as if it were an input, so that its columns can be held against its own watermark.
	rows, alias := &Scan{}, ""
	if deletion.Target.Alias != nil {
		alias = lowerNames([]*syntax.Name{deletion.Target.Alias})[0]
	}
	r := &reader{model: model, sql: sql}
	tests := r.conjuncts(deletion.Where, &scope{tables: []table{{alias, Branch{starred: []*Scan{rows}}}}})
	return slices.ContainsFunc(Leaves(tests), (*Condition).Lower)
}
