package duckdb

import (
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/messages"
)

var materializations = standard.Materializations{
	CreateTable:      createTable,
	CreateView:       standard.CreateView,
	OverriddenCreate: overriddenCreate,
	Temp:             func(b *dbt.Build) dbt.Relation { return tempRelation(b, b.This, b.BatchSuffix()) },
	Beside:           func(b *dbt.Build, suffix string) dbt.Relation { return b.This.Named(b.This.Identifier + suffix) },
	Writers: map[string]standard.Writer{
		"default": deleteInsert, "append": standard.Append, "delete+insert": deleteInsert, "merge": merge, "microbatch": microbatch,
	},
	Alterer:            alterer{},
	SparesViews:        true,
	RenamesByKind:      true,
	ChecksStrategyLate: true,
}

// Materialize builds the model.
func (Adapter) Materialize(b *dbt.Build) {
	if b.Config.Materialized == "incremental" && (b.Existing != dbt.TableKind || b.Rebuilds()) {
		checkPartitioning(b)
	}
	materializations.Materialize(b)
}

// tempRelation has no schema, and a clock in its name that starts at the year.
func tempRelation(b *dbt.Build, base dbt.Relation, suffix string) dbt.Relation {
	return dbt.Relation{Identifier: base.Identifier + suffix + strings.Replace(b.Now.Format("20060102150405.000000"), ".", "", 1)}
}

func createTable(b *dbt.Build, relation dbt.Relation, temporary bool) string {
	if !temporary {
		checkPartitioning(b)
	}
	return standard.CreateTable(b, standard.Local(relation, temporary), temporary, "")
}

// badPartitioning is the key, if any, whose value dbt-duckdb refuses before it finds that it has no use for it.
func badPartitioning(config *dbt.Config) string {
	given := own(config).PartitionedBy
	if !given.Has() {
		given = own(config).PartitionBy
	}
	if given.Has() && (!isStrings(given.Value) || len(given.Texts()) == 0) {
		return given.Key
	}
	return ""
}

func checkPartitioning(b *dbt.Build) {
	if key := badPartitioning(b.Config); key != "" {
		b.Refuse(diag.InvalidConfig, messages.New("duckdb.bad_partitioning", "key", key), key)
	}
}
