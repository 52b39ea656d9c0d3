// Package dbt does what dbt-core does with one model: it collects the config, compiles the SELECT, and runs it in batches if need be.
// An Adapter decides which jobs build the model, and a Connection receives them.
package dbt

import (
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/scenario"
)

// Adapter is one warehouse's side of dbt.
type Adapter interface {
	Traits() *Traits
	// Column describes a column as the adapter does after reading it from the warehouse's catalog.
	Column(column scenario.Column) Column
	// FilterInput returns the subquery through which a batch reads an input. rendered is the input's own name.
	FilterInput(input Relation, rendered, eventTime string, batch Batch) string
	// TableFor describes the table that the adapter creates from a config, apart from its columns.
	TableFor(config *Config) Table
	Partitioning(config *Config) Partitioning
	// GuessPartitioning makes a partition_by that holds placeholders valid, with partitions of a period if their size is unknown.
	GuessPartitioning(value jinja.Value, period moment.Period) jinja.Value
	// Materialize sends the jobs that build the model, or one batch of it.
	Materialize(build *Build)
}

// The releases of dbt's own packages that every adapter was recorded with.
const (
	CoreRelease     = "dbt-core 1.11.7"
	AdaptersRelease = "dbt-adapters 1.24.5"
)

// RowSupport is a way to run an adapter's statements on the engine, which is DuckDB.
type RowSupport int

// The ways to run rows.
const (
	// RowsTranslated is for statements that are translated to the engine's SQL.
	RowsTranslated RowSupport = iota
	// RowsAsWritten is for statements in the engine's own SQL.
	RowsAsWritten
)

// Error codes for dbt's refusals, and for what a plan needs to be told.
const (
	InvalidStrategy       = "invalid_strategy"
	StrategyNeedsFormat   = "strategy_needs_format"
	CannotDropColumns     = "cannot_drop_columns"
	MissingUniqueKey      = "missing_unique_key"
	MissingPartitionBy    = "missing_partition_by"
	InvalidPartitionBy    = "invalid_partition_by"
	CopyPartitionsRefused = "copy_partitions_wrong_strategy"
	MergeColumnsConflict  = "merge_columns_conflict"
	MicrobatchConfig      = "microbatch_config"
	GranularityMismatch   = "granularity_mismatch"
	InvalidEventTimeRange = "invalid_event_time_range"
	SchemaChanged         = "schema_changed"
	NeedsColumns          = "needs_columns"
	NeedsAnswer           = "needs_answer"
)

// Column is a column as an adapter sees it.
type Column struct {
	Name string
	// Type is how the adapter spells the type in DDL, or "" when it is unknown.
	Type string
	// Dtype is the catalog's name for the type, where that is not just Type without its size.
	Dtype string
	// Width is the size of a string column that dbt may widen, and 0 for any other.
	Width int
}

// CanWidenTo reports whether both are strings and other is the longer.
func (c Column) CanWidenTo(other Column) bool {
	return c.Width > 0 && other.Width > c.Width
}
