package bigquery

import (
	"cmp"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/warehouse/bigquery/partitionby"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

// Strategies lists the panes. Two are names that dbt-bigquery refuses, shown because people look for them.
func (Adapter) Strategies() []strategy.Strategy {
	const overwrite = "insert_overwrite"
	return []strategy.Strategy{
		{ID: "append", Name: "merge", Variant: messages.New("strategy.append"), Unset: []string{"unique_key"}, Refusal: messages.New("bigquery.no_append")},
		{ID: "merge", Name: "merge", Variant: messages.New("strategy.merge"), Needs: strategy.Key},
		{
			ID: "delete+insert", Name: "delete+insert", Variant: messages.New("strategy.delete_insert"), Needs: strategy.Key,
			Refusal: messages.New("bigquery.no_delete_insert"), Elsewhere: "postgres", Retype: postgresType,
		},
		{ID: overwrite, Name: overwrite, Variant: messages.New("strategy.dynamic"), Needs: strategy.Partitioning, Unset: []string{"partitions"}},
		{ID: staticPane, Name: overwrite, Variant: messages.New("strategy.static"), Needs: strategy.Partitioning},
		{ID: "insert_overwrite_copy", Name: overwrite, Variant: messages.New("strategy.copy"), Needs: strategy.Partitioning, CopiesPartitions: true},
		{ID: "microbatch", Name: "microbatch", Variant: messages.New("strategy.microbatch"), Needs: strategy.Partitioning | strategy.Batches, Unset: []string{"partitions"}},
	}
}

// OwnStrategy tells apart the ways in which merge and insert_overwrite can be configured.
func (Adapter) OwnStrategy(config *dbt.Config) string {
	switch name := strategyName(config); {
	case name == "merge" && !config.UniqueKey.True():
		return "append"
	case name == "insert_overwrite" && partitionby.Of(config).Copies:
		return "insert_overwrite_copy"
	case name == "insert_overwrite" && listsPartitions(config):
		return staticPane
	case strings.HasPrefix(name, "insert_overwrite_"):
		// A pane's ID is not a strategy.
		return ""
	default:
		return name
	}
}

// Behaviour follows the statement that dbt picks. Batches and partition copies are jobs of their own, so they are not atomic.
func (Adapter) Behaviour(model *dbt.Model) strategy.Behaviour {
	config, name := model.Config, strategyName(model.Config)
	copies := partitionby.Of(config).Copies
	behaviour := strategy.Behaviour{Atomic: name == "merge" || name != "microbatch" && !copies, StagesToCheckSchema: true, SparesNullPartition: true}
	behaviour.ReadsKey, behaviour.ReadsPredicates = name == "merge", name == "merge"
	switch {
	case name == "merge" && config.UniqueKey.True():
		behaviour.Effect, behaviour.MatchesNulls = strategy.Merges, standard.MatchesNulls(model)
	case name == "merge":
		behaviour.Effect = strategy.Appends
	case name != "insert_overwrite" && name != "microbatch":
		return strategy.Behaviour{}
	case listsPartitions(config):
		behaviour.Effect = strategy.ReplacesListed
	default:
		behaviour.Effect = strategy.ReplacesPartitions
		behaviour.FailsWhenEmpty = !copies && own(config).PartitionBy.Has() && own(config).RequirePartitionFilter
	}
	return behaviour
}

func strategyName(config *dbt.Config) string {
	return cmp.Or(config.Strategy, "merge")
}

// listsPartitions is dbt's test for a static overwrite: anything but None and the empty list.
func listsPartitions(config *dbt.Config) bool {
	listed := own(config).Partitions
	return listed.True() || listed.Has() && !listed.IsList()
}

var postgresTypes = map[string]string{
	"INT64": "bigint", "FLOAT64": "double precision", "NUMERIC": "numeric", "BIGNUMERIC": "numeric", "STRING": "text",
	"BOOLEAN": "boolean", "BYTES": "bytea", "DATE": "date", "TIME": "time without time zone", "JSON": "jsonb",
	"DATETIME": "timestamp without time zone", "TIMESTAMP": "timestamp with time zone",
}

func postgresType(declared string) string {
	return cmp.Or(postgresTypes[reportedType(declared)], declared)
}
