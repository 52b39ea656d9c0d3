package dbt

import (
	"slices"
	"time"

	"github.com/increlab/increlab/core/internal/isotime"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/scenario"
)

// sampleRows is an input's rows as they were read. Those that cannot be read are kept too, as every pane asks.
type sampleRows struct {
	csv   string
	table samples.Table
	err   error
}

// The keys under which a Memory holds what is known of sample rows. None has their text, which every lookup would hash.
type (
	samplesKey struct {
		name, columns string
		length        int
	}
	namedKey struct {
		rows      *sampleRows
		eventTime string
		texts     *texts
	}
	earliestKey struct {
		rows   *sampleRows
		column int
	}
)

func (p *Project) rowsOf(input scenario.Input) *sampleRows {
	key := samplesKey{samples.Name(input), spellData(input.Columns), len(input.CSV)}
	rows, held := p.memory.Recall(key).(*sampleRows)
	if !held || rows.csv != input.CSV {
		rows = &sampleRows{csv: input.CSV}
		rows.table, rows.err = samples.Read(input)
		p.memory.Keep(key, rows, TreeSize/2*len(input.CSV))
	}
	return rows
}

// Samples reads an input's sample rows, and names their columns as the model does. The table must not be changed.
func (p *Project) Samples(input scenario.Input) (samples.Table, error) {
	rows := p.rowsOf(input)
	table := rows.table
	// The key keeps the rows alive, so it counts towards the memory's size.
	table.Columns, _ = Remember(p.memory, namedKey{rows, input.EventTime, p.texts}, len(input.CSV), func() ([]scenario.Column, error) {
		return p.asNamed(slices.Clone(table.Columns), input), nil
	})
	return table, rows.err
}

// EarliestSample is the first moment in a column of an input's sample rows, or nil if it has none.
func (p *Project) EarliestSample(input scenario.Input, name string) *time.Time {
	table, _ := p.Samples(input)
	column := samples.ColumnAt(table.Columns, name)
	if column < 0 {
		return nil
	}
	earliest, _ := Remember(p.memory, earliestKey{p.rowsOf(input), column}, 0, func() (first *time.Time, _ error) {
		for _, row := range table.Rows {
			if row.Cells[column] == nil {
				continue
			}
			if at, ok := isotime.Parse(*row.Cells[column]); ok && (first == nil || at.Before(*first)) {
				first = &at
			}
		}
		return first, nil
	})
	return earliest
}

func (p *Project) asNamed(columns []scenario.Column, input scenario.Input) []scenario.Column {
	if input.CSV == "" {
		return columns
	}
	return samples.AsNamedIn(columns, input.EventTime, p.written.model, p.written.macros, p.written.config, p.written.upstreams)
}
