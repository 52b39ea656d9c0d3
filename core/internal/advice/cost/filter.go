package cost

import (
	"slices"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// Filter is how the model's incremental SELECT narrows what it reads.
type Filter struct {
	pruning selection.Pruning
	// extent is zero if the text does not say how much is selected.
	extent selection.Extent
	// variable says that the bound is a script's variable.
	variable bool
	own      ownRead
	upstream upstream
}

// ReadFilter reads a model's incremental SELECT. script is nil if that could not be compiled or parsed.
func ReadFilter(model *dbt.Model, script *syntax.Script, selected *selection.Selection) Filter {
	if script == nil {
		return Filter{pruning: selection.Unreadable}
	}
	f := Filter{pruning: selected.Pruning(), own: readOwn(script, model.This), upstream: filteredUpstream(selected)}
	f.own.keepsRows = selected.KeepsOwnRows()
	f.extent, _ = selected.Extent()
	f.variable = slices.ContainsFunc(selected.Comparisons, func(c *selection.Condition) bool { return c.Bound.Declared })
	return f
}
