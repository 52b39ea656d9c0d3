package bigquery

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/messages"
)

const maxPartition = "_dbt_max_partition"

func (b *build) createTable(relation dbt.Relation, temporary bool, sql string) string {
	args := []any{temporary, relation, sql, "sql"}
	if b.partitioning.byIngestion() && b.Config.Materialized == "incremental" {
		args = args[:3]
	}
	if spelled, overridden := b.OverriddenSQL("create_table_as", args...); overridden {
		return spelled
	}
	return b.ownCreateTable(relation, temporary, sql)
}

// ownCreateTable is the header and CREATE OR REPLACE TABLE. An ingestion-time table cannot come from a query, and is left empty.
func (b *build) ownCreateTable(relation dbt.Relation, temporary bool, sql string) string {
	var definitions string
	if b.Config.Contracted {
		definitions, _, sql = standard.Contract(b.Build, sql, b.Traits.ColumnClass.Labels)
	} else if b.partitioning.byIngestion() {
		var defined []string
		for _, column := range b.storedColumns() {
			defined = append(defined, b.Quote(column.Name)+" "+b.TypeOf(column))
		}
		definitions = strings.Join(defined, ",\n")
	}
	layout := []string{b.partitioning.clause()}
	if b.own.ClusterBy.Has() {
		layout = append(layout, sqltext.FromConfig("cluster_by", "cluster by "+strings.Join(b.Names(b.own.ClusterBy), ", ")))
	}
	name, cause := b.TableName(relation), "materialized"
	if temporary {
		if cause = "incremental_strategy"; b.staged {
			cause = "on_schema_change"
		}
		name = standard.TempTable(name, cause)
	}
	statement := templates.Render("create_table", sqltext.Values{
		"relation": name, "definitions": definitions, "layout": slices.DeleteFunc(layout, func(s string) bool { return s == "" }),
		"options": renderOptions(b.tableOptions(temporary)), "selects": !b.partitioning.byIngestion(), "sql": sql,
	})
	return sqltext.Script(standard.Header(b.Build), standard.Statement(standard.CreateAction(temporary), statement, cause))
}

// storedColumns are the columns of an ingestion-time table. Only a contract keeps the partition field among them.
func (b *build) storedColumns() []dbt.Column {
	return slices.DeleteFunc(b.SelectColumns(), func(column dbt.Column) bool {
		return strings.EqualFold(column.Name, b.partitioning.Field) && !b.Config.Contracted
	})
}

// fill returns the script that leaves relation holding the rows of sql.
// Under ingestion time it first sends a job of its own, to create the empty table.
func (b *build) fill(relation dbt.Relation, temporary bool, sql string) string {
	declaration := b.declareMaxPartition()
	create := b.createTable(relation, temporary, sql)
	if !b.partitioning.byIngestion() {
		return sqltext.Script(declaration, create)
	}
	b.Send(dbt.Job{Action: "create_empty_table", Account: messages.New("bigquery.create_empty_table"), Relation: relation, Creates: b.NewTable(), SQL: create})
	insert := templates.Statement("insert", sqltext.Values{
		"relation": b.Render(relation), "columns": standard.ColumnList(b.Build, b.storedColumns()), "sql": b.withPartitionTime(sql),
	})
	return sqltext.Script(declaration, standard.Header(b.Build), insert)
}

// filling corrects the account of a job made from fill, whose table may already have been created.
func (b *build) filling(job dbt.Job) dbt.Job {
	if b.partitioning.byIngestion() {
		job.Action, job.Account, job.Creates = "insert", messages.New("bigquery.insert_by_partition_time"), nil
	}
	return job
}

// stage sends the job that puts the rows of sql in the temp table.
func (b *build) stage(sql string) {
	b.Send(b.filling(standard.TempJob(b.Build, b.temp, b.fill(b.temp, true, sql))))
}

// declareMaxPartition declares the variable if the model's text has its name anywhere, even in a comment.
func (b *build) declareMaxPartition() string {
	if !strings.Contains(b.Compiled, maxPartition) {
		return ""
	}
	if b.partitioning == nil {
		b.Refuse(diag.TemplateError, messages.New("bigquery.max_partition_unpartitioned"))
		return ""
	}
	return templates.Statement("declare_max_partition", sqltext.Values{
		"type": b.partitioning.valueType(), "field": sqltext.FromConfig("partition_by", b.partitioning.Field), "target": b.Render(b.This),
	})
}

func (b *build) withPartitionTime(sql string) string {
	return templates.Render("with_partition_time", sqltext.Values{"field": sqltext.FromConfig("partition_by", b.partitioning.Field), "sql": sql})
}

// newRows is the subquery that a merge reads: the temp table if there is one, or else the model itself.
func (b *build) newRows(fromTemp bool) string {
	switch {
	case fromTemp && b.partitioning.byIngestion():
		return standard.Subquery("select " + partitionTime + ", * from " + standard.TempTable(b.Render(b.temp)))
	case fromTemp:
		return standard.Subquery("select * from " + standard.TempTable(b.Render(b.temp)))
	case b.partitioning.byIngestion():
		return standard.Subquery(b.withPartitionTime(b.Select))
	}
	return standard.Subquery(b.Select)
}
