package report

import (
	"slices"

	"github.com/increlab/increlab/core/internal/advice/cost"
	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/warehouse/billing"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// addCosts prices each pane that was planned on the user's own warehouse, if that has a cost model.
func (c *comparison) addCosts(public *scenario.Comparison, charted bool, language messages.Language) {
	biller, bills := c.Warehouse.(billing.Biller)
	priced := slices.DeleteFunc(slices.Clone(c.Panes), func(pane *panes.Pane) bool {
		return pane.Strategy.Elsewhere != "" || pane.Outcome.Err != nil || len(pane.Model.Reshapers()) > 0
	})
	if !bills || len(priced) == 0 {
		return
	}
	// One scale serves every pane, and the days selected are those of the user's own.
	first := priced[max(0, slices.IndexFunc(priced, func(pane *panes.Pane) bool { return pane.Own }))]
	estimator := cost.New(biller.Tariff(), c.Model.Scenario.Scale, c.Shape.All, readFilter(first.Model))
	if charted {
		estimator.Chart()
	}
	for _, pane := range priced {
		model := pane.Model.Model
		public.Panes[slices.Index(c.Panes, pane)].Cost = estimator.Cost(cost.Run{
			Model: model, Outcome: pane.Outcome, Behaviour: c.Warehouse.Behaviour(model), Layout: biller.Layout(model), Filter: readFilter(pane.Model),
			ListAssumed: pane.Assumes("partitions"),
		}, language)
	}
	public.Costing = estimator.Costing(len(c.Model.Inputs), language)
}

// filterKey needs no more, as a selection is of one script and one relation.
type filterKey struct{ *selection.Selection }

func readFilter(model *analysis.Model) cost.Filter {
	selected := model.Selection()
	filter, _ := dbt.Remember(model.Memory(), filterKey{selected}, dbt.TreeSize*len(selected.SQL), func() (cost.Filter, error) {
		return cost.ReadFilter(model.Model, model.Incremental().Script(), selected), nil
	})
	return filter
}
