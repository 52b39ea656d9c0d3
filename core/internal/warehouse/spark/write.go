package spark

import (
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/messages"
)

// write returns the job that moves the temp view's rows into the table.
func write(b *dbt.Build, name string, temp dbt.Relation) dbt.Job {
	sql, overridden := b.OverriddenSQL(writeMacro, name, temp, b.This, b.This, b.Config.UniqueKey.Value, b.Config.PredicatesInForce().Value)
	switch {
	case overridden:
		return standard.ProjectJob(b, writeMacro, sql)
	case name == "merge":
		return merge(b, temp)
	case name == "append":
		return insert(b, temp)
	}
	requirePartitions(b, name)
	return overwrite(b, temp)
}

func insert(b *dbt.Build, temp dbt.Relation) dbt.Job {
	sql := templates.Statement("insert", sqltext.Values{"target": b.TableName(b.This), "select": selectColumns(b, temp)})
	return dbt.Job{Action: "insert", Account: messages.New("spark.insert"), Relation: b.This, SQL: sql}
}

func requirePartitions(b *dbt.Build, name string) {
	if name == "microbatch" && !own(b.Config).PartitionBy.True() {
		b.Refuse(dbt.MissingPartitionBy, messages.New("spark.microbatch_needs_partitions"), "incremental_strategy")
	}
}

// selectColumns lists the table's columns, not the view's: the insert goes by position.
func selectColumns(b *dbt.Build, temp dbt.Relation) string {
	return templates.Render("select_columns", sqltext.Values{"columns": standard.ColumnList(b, b.Columns(b.This)), "temp": TempView(b, temp)})
}

func overwrite(b *dbt.Build, temp dbt.Relation) dbt.Job {
	// dbt learns that a table is Iceberg from the catalog, so it does not know of one that an earlier batch has just made.
	iceberg := own(b.Config).FileFormat.Text() == "iceberg" && b.Table(b.This).Select == ""
	partition := ""
	if !iceberg {
		partition = PartitionSpec(b, "spark_dynamic_partition")
	}
	job := Overwrite(b, !iceberg, partition, selectColumns(b, temp))
	if own(b.Config).PartitionBy.True() {
		job.Account = messages.New("spark.overwrite_partitions", "columns", Listed(LayoutColumns(b, own(b.Config).PartitionBy)))
	}
	return job
}

// Overwrite is an INSERT OVERWRITE of rows, which replaces the whole table unless the session says otherwise.
func Overwrite(b *dbt.Build, saysTable bool, partition, rows string) dbt.Job {
	sql := statement("overwrite", sqltext.Values{"table": saysTable, "target": b.TableName(b.This), "partition": partition, "rows": rows})
	return dbt.Job{Action: "insert_overwrite", Account: messages.New("spark.overwrite_table"), Relation: b.This, SQL: sql}
}

func merge(b *dbt.Build, temp dbt.Relation) dbt.Job {
	on := Conditions(b, standard.EqualIn(standard.Dest))
	sql := templates.Statement("merge", sqltext.Values{
		"target": b.TableName(b.This), "temp": TempView(b, temp), "conditions": on,
		"updates": Updates(b, standard.Source, ChosenUpdates(b, false)), "all": AllColumns,
	})
	return MergeJob(b, sql)
}

// MergeJob is the usual one without the model's header, which these adapters never send.
func MergeJob(b *dbt.Build, sql string) dbt.Job {
	job := standard.MergeJob(b, sql)
	job.SQL = sql
	return job
}

// Conditions is a merge's ON: the model's predicates, and then what match makes of each key.
func Conditions(b *dbt.Build, match func(key string) string) string {
	return strings.Join(append(standard.ListedPredicates(b), standard.KeyConditions(b, match)...), "\nand ")
}

// AllColumns is the star by which a merge updates or inserts every column.
var AllColumns = sqltext.Clause("spark_all_columns", "*")

// ChosenUpdates are the columns to which the config narrows an update. There are none if it does not.
// quotes says that the merge quotes the names which it is given.
func ChosenUpdates(b *dbt.Build, quotes bool) []string {
	var columns []dbt.Column
	if b.Config.ExcludeColumns.True() && !b.Config.UpdateColumns.True() || b.Replaces("get_merge_update_columns") {
		columns = b.Columns(b.This)
	}
	chosen, overridden := standard.OverriddenUpdates(b, columns)
	if !overridden && (b.Config.ExcludeColumns.True() || b.Config.UpdateColumns.True()) {
		chosen = standard.OwnUpdateColumns(b, columns)
	}
	if quotes && (overridden || b.Config.UpdateColumns.True()) {
		for i, name := range chosen {
			chosen[i] = b.Quote(name)
		}
	}
	return chosen
}

// Updates assigns each of columns from source. With no columns, it assigns them all.
func Updates(b *dbt.Build, source string, columns []string) string {
	if len(columns) == 0 {
		return AllColumns
	}
	return standard.Updates(b, source, columns)
}

// Listed joins names for a message.
func Listed(names []string) string { return sqltext.Plain(strings.Join(names, ", ")) }
