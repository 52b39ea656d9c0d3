package invent

import (
	"cmp"

	"github.com/increlab/increlab/core/internal/analysis/usage"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/internal/warehouse"
)

func (w *World) given(model *dbt.Model) usage.Given {
	asWritten := model.Traits.Rows == dbt.RowsAsWritten
	given := usage.Given{RunDates: w.runDates(model.Now), LateralAliases: asWritten, AliasesInWhere: asWritten}
	if d := simulate.DialectOf(model.Traits.Name); d != nil {
		given.LateralAliases, given.AliasesInWhere = d.Queries.LateralAliases, d.Queries.AliasesInWhere
		given.DatesWiden = d.Values.Standard
	}
	return given
}

// spelling names the types that are guessed as the model's warehouse does.
type spelling struct {
	typed.Names
	// nests says that the warehouse has arrays and structs, other than in documents.
	nests bool
}

func spellingOf(model *dbt.Model) *spelling {
	home, known := model.Adapter.(warehouse.Warehouse)
	if !known || model.Traits.Dialect.Catalog == nil {
		return nil
	}
	return &spelling{home.Types(), model.Traits.Dialect.Has(syntax.PostgresNaming | syntax.WholeAliasLists | syntax.DuckSyntax)}
}

// name takes a time for the warehouse's plain TIMESTAMP, naive or not, unless the model shows it to be an instant.
func (s *spelling) name(c *column) string {
	ours := c.dataType().String()
	switch {
	case s == nil, c.kind.HasParts() && s.nests:
		return ours
	case c.kind.HasParts():
		return s.Plain[typed.JSON]
	case c.kind == typed.Timestamp && c.Zoned && s.Plain[c.kind] != "":
		return s.Plain[c.kind]
	}
	return cmp.Or(s.Respell(ours, s.Names), ours)
}
