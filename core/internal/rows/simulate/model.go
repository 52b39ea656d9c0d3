package simulate

import (
	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/scenario"
)

// Parse reads a valid scenario's model, for Run. With borrowed, its adapter's statements are run over a model written for BigQuery.
func Parse(cache *analysis.Cache, s scenario.Scenario, borrowed bool) (*analysis.Model, error) {
	var adapter dbt.Adapter
	adapter, err := warehouse.Find(s.Adapter)
	if err != nil {
		return nil, err
	}
	if borrowed {
		adapter = borrowedStatements{Adapter: warehouse.Default(), lender: adapter}
	}
	project, err := dbt.Load(s, cache)
	if err != nil {
		return nil, err
	}
	// A var that the model needs may be given only by the runs.
	first := s
	if len(s.Timeline) > 0 {
		first.Vars = varsOf(s, s.Timeline[0])
	}
	model, err := project.Parse(dbt.WithoutLocations(first), adapter)
	if err != nil {
		return nil, err
	}
	model.Scenario.Vars = s.Vars
	return analysis.Of(model), nil
}

// borrowedStatements is BigQuery, with its quoting and its types, sending another adapter's statements.
type borrowedStatements struct {
	dbt.Adapter
	lender dbt.Adapter
}

func (b borrowedStatements) Materialize(build *dbt.Build) { b.lender.Materialize(build) }

func (b borrowedStatements) TableFor(config *dbt.Config) dbt.Table { return b.lender.TableFor(config) }
