package analysis

import (
	"slices"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/scenario"
)

// Outline plans a copy of a model for its refusals and the shape of its jobs, so any columns and any partitions will do.
func Outline(model *dbt.Model) dbt.Outcome {
	const firstAndLastBatch = 2
	once := func() dbt.Outcome {
		connection := standin.New(model)
		supplied := connection.Answer
		connection.Answer = func(job dbt.Job) *scenario.Answer {
			if job.Guess == nil {
				return supplied(job)
			}
			guess, _ := job.Guess()
			return &guess
		}
		return model.Run(connection, firstAndLastBatch)
	}
	outcome := once()
	if diag.CodeOf(outcome.Err) != dbt.NeedsColumns {
		return outcome
	}
	model.Scenario.Columns = []scenario.Column{{Name: diag.Placeholder("columns"), Type: diag.Placeholder("type")}}
	return once()
}

// Reshapers names the project's macros that make a first or a later run's statements in place of dbt's.
func (m *Model) Reshapers() []string {
	if !m.outlined && m.ReplacesMacros() {
		m.reshapers = slices.Concat(Outline(m.FirstRun()).Reshapers, Outline(m.LaterRun()).Reshapers)
		slices.Sort(m.reshapers)
		m.reshapers = slices.Compact(m.reshapers)
	}
	m.outlined = true
	return m.reshapers
}

// Behaviour is what an incremental run does. Where the project's macros make the statements, nothing is known of that.
func (m *Model) Behaviour() strategy.Behaviour {
	if len(m.Reshapers()) > 0 {
		return strategy.Behaviour{}
	}
	found, direct := m.Adapter.(warehouse.Warehouse)
	if !direct {
		// Rows wrap the adapter of a pane that borrows another warehouse's statements. The model was parsed for the one it names.
		found, _ = warehouse.Find(m.Scenario.Adapter)
	}
	return found.Behaviour(m.Model)
}
