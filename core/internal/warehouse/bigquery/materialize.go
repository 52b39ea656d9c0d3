package bigquery

import (
	"slices"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/bigquery/partitionby"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/messages"
)

// build is a dbt.Build with BigQuery's reading of the config.
type build struct {
	*dbt.Build
	own          *settings
	partitioning *partitioning
	temp         dbt.Relation
	// staged says that the schema check has already put this run's rows in temp.
	staged bool
}

// Materialize builds the model. BigQuery has no transaction, so hooks that ask to run outside one never run.
func (Adapter) Materialize(base *dbt.Build) {
	b := &build{Build: base, own: own(base.Config)}
	standard.ByKind(base, b.incremental, b.table, b.view)
	b.RunHooks(dbt.PostHook, true)
	if b.staged {
		b.deleteTable(b.temp, messages.New("bigquery.delete_temp_table"), "on_schema_change")
	}
}

func (b *build) incremental() {
	b.temp = b.OverriddenRelation(tempRelation(b.Build, b.This, b.BatchSuffix()), "make_temp_relation", b.This)
	name := strategyName(b.Config)
	b.checkStrategy(name)
	b.readPartitioning()
	b.RunHooks(dbt.PreHook, true)
	if b.partitioning.copies() && name == "merge" {
		b.Refuse(dbt.CopyPartitionsRefused, messages.New("bigquery.copy_under_merge"), "partition_by")
	}
	if b.Existing != dbt.TableKind || b.Rebuilds() {
		b.clearTheWay()
		b.Send(b.filling(standard.CreateJob(b.Build, b.This, b.fill(b.This, false, b.Select))))
		return
	}
	if b.staged = b.Config.ChecksSchema(); b.staged {
		b.stage(b.Select)
	}
	columns := standard.ProcessSchemaChanges(b.Build, b.temp, alterer{b})
	if b.partitioning.byIngestion() {
		columns = append(columns, dbt.Column{Name: partitionTime})
	}
	if name == "merge" {
		b.merge(columns)
	} else {
		b.overwrite(columns)
	}
}

func (b *build) checkStrategy(name string) {
	if known := []string{"merge", "insert_overwrite", "microbatch"}; !slices.Contains(known, name) {
		standard.RefuseStrategy(b.Build, known)
	}
	if name != "microbatch" {
		return
	}
	if !b.own.PartitionBy.Has() {
		b.refuseUnpartitioned()
	}
	// dbt compares the words as written, so the default granularity and "DAY" both differ from "day".
	size := string(b.Config.BatchSize)
	if granularity, _ := b.own.PartitionBy.Field("granularity").(jinja.String); string(granularity) != size {
		b.Refuse(dbt.GranularityMismatch, messages.New("bigquery.granularity_mismatch", "size", size), "partition_by", "batch_size")
	}
}

func (b *build) refuseUnpartitioned() {
	b.Refuse(dbt.MissingPartitionBy, messages.New("bigquery.needs_partition_by", "strategy", strategyName(b.Config)), "incremental_strategy")
}

func (b *build) readPartitioning() {
	by := partitionby.Of(b.Config)
	if b.partitioning = valid(by); !by.Problem.IsZero() {
		b.Refuse(dbt.InvalidPartitionBy, by.Problem, by.Key)
	}
}

// clearTheWay deletes what CREATE OR REPLACE TABLE cannot replace.
func (b *build) clearTheWay() {
	switch {
	case b.Existing == dbt.ViewKind:
		b.deleteTable(b.This, messages.New("bigquery.delete_view"), "materialized")
	case b.Existing == dbt.TableKind && !b.replaceable():
		b.deleteTable(b.This, messages.New("bigquery.delete_unreplaceable"), "partition_by", "cluster_by")
	}
}

func (b *build) replaceable() bool {
	table := b.Table(b.This)
	var existing *partitioning
	if table.PartitionBy != nil {
		var by partitionby.By
		by.Decode(dbt.Setting{Value: table.PartitionBy})
		if existing = valid(&by); existing == nil {
			b.Refuse(diag.InvalidScenario, messages.New("bigquery.existing_partition_by", "problem", by.Problem))
		}
	}
	// A table without clustering reports None, which an empty list does not equal.
	clustered := len(table.ClusterBy) > 0
	return b.partitioning.matches(existing) && clustered == b.own.ClusterBy.Has() && slices.Equal(table.ClusterBy, b.own.ClusterBy.Texts())
}

func (b *build) deleteTable(relation dbt.Relation, account messages.Text, keys ...string) {
	b.Send(dbt.Job{Action: "delete_table", Call: "delete_table", Account: account, Relation: relation, Drops: true, Keys: keys})
}

func (b *build) table() {
	b.RunHooks(dbt.PreHook, true)
	b.readPartitioning()
	b.clearTheWay()
	b.Send(standard.CreateJob(b.Build, b.This, b.createTable(b.This, false, b.Select)))
}

func (b *build) view() {
	b.RunHooks(dbt.PreHook, true)
	if b.Existing == dbt.TableKind {
		if !b.Rebuilds() {
			b.Refuse(diag.InvalidConfig, messages.New("bigquery.view_over_table"), "materialized")
		}
		b.deleteTable(b.This, messages.New("bigquery.delete_for_view"), "materialized")
	}
	values := sqltext.Values{"relation": b.TableName(b.This), "options": renderOptions(b.commonOptions(false)), "sql": b.Select}
	b.Send(standard.ViewJob(b.Build, b.This, sqltext.Script(standard.Header(b.Build), templates.Statement("create_view", values))))
}
