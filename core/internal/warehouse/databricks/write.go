package databricks

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/warehouse/spark"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/messages"
)

// write moves the temp view's rows into the table. Only now does dbt notice a strategy that does not exist.
func write(b *dbt.Build, name string, temp dbt.Relation) {
	if (name == "default" || slices.Contains(strategyNames, name)) && overridden(b, name, temp) {
		return
	}
	switch name {
	case "append":
		b.Send(appendRows(b, temp))
	case "merge", "default":
		b.Send(merge(b, temp))
	case "delete+insert":
		b.Send(deleteInsert(b, temp))
	case "insert_overwrite":
		b.Send(overwrite(b, temp))
	case "replace_where":
		b.Send(replaceMatching(b, temp))
	case "microbatch":
		b.Send(microbatch(b, temp))
	default:
		custom(b, temp)
	}
}

// custom runs a project's own strategy, which may return a list of statements.
func custom(b *dbt.Build, temp dbt.Relation) {
	macro, defined := b.StrategyMacro(b.Config.Strategy)
	if !defined {
		standard.RefuseStrategy(b, strategyNames)
	}
	for _, sql := range dbt.Listify(b.CallStrategy(macro, temp, nil)) {
		b.Send(standard.ProjectJob(b, macro, b.Text(sql)))
	}
}

// overridden sends what the project's macros make of one of the adapter's strategies, which may be a list too.
func overridden(b *dbt.Build, name string, temp dbt.Relation) bool {
	macro, _ := b.StrategyMacro(name)
	statements, found := b.Overridden(macro, dbt.StrategyArguments{Temp: temp})
	if found {
		for _, sql := range dbt.Listify(statements) {
			b.Send(standard.ProjectJob(b, macro, b.Spelled(sql)))
		}
	}
	return found
}

// byLowerName indexes columns as Databricks tells them apart.
func byLowerName(columns []dbt.Column) map[string]dbt.Column {
	index := make(map[string]dbt.Column, len(columns))
	for _, column := range slices.Backward(columns) {
		index[strings.ToLower(column.Name)] = column
	}
	return index
}

// appendRows lists the columns that both sides have, unless that is all of them or none.
func appendRows(b *dbt.Build, temp dbt.Relation) dbt.Job {
	source, target := byLowerName(b.Columns(temp)), b.Columns(b.This)
	shared := slices.DeleteFunc(slices.Clone(target), func(column dbt.Column) bool {
		_, found := source[strings.ToLower(column.Name)]
		return !found
	})
	if len(shared) == 0 || len(shared) == len(target) && len(shared) == len(source) {
		return insertByName(b, temp)
	}
	return insert(b, sqltext.Clause("databricks_shared_columns", "("+standard.ColumnList(b, shared)+")", "on_schema_change"),
		selectFrom(b, standard.ColumnList(b, shared), temp, ""))
}

var byName = sqltext.Clause("databricks_by_name", "by name")

func insertByName(b *dbt.Build, temp dbt.Relation) dbt.Job {
	return insert(b, byName, selectFrom(b, "*", temp, ""))
}

func insert(b *dbt.Build, columns, rows string) dbt.Job {
	sql := templates.Statement("insert", sqltext.Values{"target": b.TableName(b.This), "columns": columns, "rows": rows})
	return dbt.Job{Action: "insert", Account: messages.New("spark.insert"), Relation: b.This, SQL: sql}
}

func selectFrom(b *dbt.Build, columns string, temp dbt.Relation, where string) string {
	return templates.Render("select", sqltext.Values{"columns": columns, "temp": spark.TempView(b, temp), "where": where})
}

// conditions reads predicates, which here may also be one string. The catalogue explains them as "clause." + mark.
func conditions(b *dbt.Build, given dbt.Setting, mark string) []string {
	if !given.True() {
		return nil
	}
	predicates := b.Names(given)
	for i, predicate := range predicates {
		predicates[i] = sqltext.Clause(mark, predicate, given.Key)
	}
	return predicates
}

// deleteInsert puts the predicates on the new rows, not the old, and does not know them by their older name.
func deleteInsert(b *dbt.Build, temp dbt.Relation) dbt.Job {
	where := ""
	if b.Config.Predicates.Has() {
		where = "where " + strings.Join(conditions(b, b.Config.Predicates, "databricks_new_rows_filter"), "\n  and ")
	}
	keys := b.Names(b.Config.UniqueKey)
	rows := selectFrom(b, sqltext.Clause("spark_columns", standard.ColumnList(b, b.Columns(b.This)), "on_schema_change"), temp, where)
	sql := replaceOn{old: "target", fresh: "temp", as: "as", and: "and", keys: []string{"unique_key"}}.statement(b, keys, rows)
	return dbt.Job{Action: "delete_insert", Account: messages.New("databricks.delete_insert", "key", spark.Listed(keys)), Relation: b.This, SQL: sql}
}

func overwrite(b *dbt.Build, temp dbt.Relation) dbt.Job {
	if !replacesByValue(b.Model) {
		return spark.Overwrite(b, true, spark.PartitionSpec(b, "databricks_static_partition"), byName+"\n"+selectFrom(b, "*", temp, ""))
	}
	on := replaceOn{old: "t", fresh: "s", as: "AS", and: "AND"}
	var names []string
	for _, layout := range []dbt.Setting{own(b.Config).PartitionBy, own(b.Config).LiquidClusteredBy} {
		if layout.True() {
			names, on.keys = append(names, spark.LayoutColumns(b, layout)...), append(on.keys, layout.Key)
		}
	}
	source := byLowerName(b.Columns(temp))
	var columns []string
	for _, column := range b.Columns(b.This) {
		if found, ok := source[strings.ToLower(column.Name)]; ok {
			columns = append(columns, b.Quote(found.Name))
		} else {
			columns = append(columns, "NULL as "+b.Quote(column.Name))
		}
	}
	sql := on.statement(b, names, selectFrom(b, strings.Join(columns, ", "), temp, ""))
	return dbt.Job{Action: "insert_overwrite", Account: messages.New("databricks.overwrite", "columns", spark.Listed(names)), Relation: b.This, SQL: sql}
}

// replaceOn is an INSERT … REPLACE ON. The two strategies that send one spell it differently.
type replaceOn struct {
	old, fresh, as, and string
	// keys are the config keys that name the columns.
	keys []string
}

func (r replaceOn) statement(b *dbt.Build, columns []string, rows string) string {
	matches := make([]string, len(columns))
	for i, column := range columns {
		matches[i] = nullSafe(r.old, r.fresh, b.Quote(column), r.keys...)
	}
	return statement("replace_on", sqltext.Values{
		"target": b.TableName(b.This), "old": r.as + " " + r.old, "fresh": r.as + " " + r.fresh,
		"matches": strings.Join(matches, "\n"+r.and+" "), "rows": rows,
	}, "incremental_strategy")
}

func nullSafe(left, right, column string, keys ...string) string {
	return sqltext.Clause("databricks_null_safe", left+"."+column+" <=> "+right+"."+column, keys...)
}

func replaceMatching(b *dbt.Build, temp dbt.Relation) dbt.Job {
	return replaceWhere(b, temp, conditions(b, b.Config.PredicatesInForce(), "databricks_replaced_rows"))
}

func replaceWhere(b *dbt.Build, temp dbt.Relation, where []string) dbt.Job {
	account := messages.New("databricks.replace_where")
	if len(where) == 0 {
		account = messages.New("databricks.replace_nothing")
	}
	sql := statement("replace_where", sqltext.Values{
		"target": b.TableName(b.This), "where": strings.Join(where, "\nand "), "temp": spark.TempView(b, temp),
	}, "incremental_strategy")
	return dbt.Job{Action: "replace_where", Account: account, Relation: b.This, SQL: sql}
}

func microbatch(b *dbt.Build, temp dbt.Relation) dbt.Job {
	predicates := b.Config.PredicatesInForce()
	// dbt appends the window to the predicates, so here they must be a list.
	b.RequireList(predicates, diag.TemplateError)
	column := b.Text(b.Config.EventTime.Value)
	start, end := b.Batch.Bounds()
	bound := func(comparison, time string) string {
		return sqltext.Clause("databricks_window", "cast("+column+" as TIMESTAMP) "+comparison+" '"+time+"'", "event_time", "batch_size")
	}
	job := replaceWhere(b, temp, append(conditions(b, predicates, "databricks_replaced_rows"), bound(">=", start), bound("<", end)))
	job.Account = messages.New("databricks.replace_window", "column", sqltext.Plain(column))
	return job
}
