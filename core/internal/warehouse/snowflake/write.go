package snowflake

import (
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/messages"
)

// A writer returns a strategy's statements. dbt spells them all before it sends any.
type writer func(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) []dbt.Job

var writers = map[string]writer{
	"default": merge, "merge": merge, "delete+insert": deleteInsert, "insert_overwrite": overwrite, "microbatch": microbatch,
	"append": func(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) []dbt.Job {
		return transaction(insert(b, temp, columns))
	},
}

func write(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) {
	spell := writers[strategyName(b.Config)]
	if spell == nil {
		custom := standard.ProjectWriter(b, []string{"append", "merge", "delete+insert", "insert_overwrite", "microbatch"})
		b.Send(custom(b, temp, columns))
		return
	}
	if standard.OverriddenWrite(b, strategyName(b.Config), temp, columns) {
		return
	}
	for _, job := range spell(b, temp, columns) {
		if b.Table(temp).Kind == dbt.ViewKind {
			job.SQL = sqltext.Renamed(job.SQL, "temp_table", "temp_view")
		}
		b.Send(job)
	}
}

func transaction(statements ...dbt.Job) []dbt.Job {
	edge := func(word string) dbt.Job {
		return dbt.Job{Action: word, Account: messages.New("snowflake." + word), SQL: standard.Statement("dml_transaction", word+";")}
	}
	return append(append([]dbt.Job{edge("begin")}, statements...), edge("commit"))
}

func insert(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) dbt.Job {
	job := unendedInsert(b, temp, columns)
	job.SQL += ";"
	return job
}

func unendedInsert(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) dbt.Job {
	job := standard.Append(b, temp, columns)
	if b.Table(temp).Kind == dbt.ViewKind {
		job.Account = messages.New("snowflake.insert_from_view")
	}
	return job
}

func insertWithHeader(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) dbt.Job {
	job := unendedInsert(b, temp, columns)
	job.SQL = sqltext.Script(standard.Header(b), job.SQL)
	return job
}

// merge inserts when unique_key is None. A key that is merely empty still gets a MERGE.
func merge(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) []dbt.Job {
	if !b.Config.UniqueKey.Has() {
		job := insertWithHeader(b, temp, columns)
		job.SQL += ";"
		return transaction(job)
	}
	job := standard.Merge{From: standard.TempTable(b.Render(temp)), Columns: columns, NullSafeEquals: standard.NotDistinct}.Job(b)
	job.SQL += ";"
	return transaction(job)
}

func deleteInsert(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) []dbt.Job {
	if !b.Config.UniqueKey.True() {
		return transaction(insert(b, temp, columns))
	}
	return transaction(standard.DeleteByKey(b, temp, true, standard.Predicates(b)), insert(b, temp, columns))
}

func overwrite(b *dbt.Build, temp dbt.Relation, _ []dbt.Column) []dbt.Job {
	return transaction(overwriteTable(b, temp, ";"))
}

func overwriteTable(b *dbt.Build, temp dbt.Relation, end string) dbt.Job {
	columns, selected := "", sqltext.Clause("by_position", "*", "overwrite_columns")
	if own(b.Config).OverwriteColumns.True() {
		columns = sqltext.FromConfig("overwrite_columns", strings.Join(b.Items(own(b.Config).OverwriteColumns), ", "))
		selected = columns
	}
	sql := templates.Statement("overwrite_table", sqltext.Values{
		"target": b.TableName(b.This), "temp": b.Render(temp), "columns": columns, "selected": selected, "end": end,
	})
	return dbt.Job{
		Action: "overwrite_table", Account: messages.New("snowflake.overwrite"), Relation: b.This, SQL: sqltext.Script(standard.Header(b), sql),
	}
}

// microbatch is the one strategy that dbt-snowflake leaves outside a transaction.
func microbatch(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) []dbt.Job {
	return []dbt.Job{deleteWindow(b), insert(b, temp, columns)}
}

func deleteWindow(b *dbt.Build) dbt.Job {
	return standard.DeleteWindow(b, "DBT_INTERNAL_TARGET", standard.ListedPredicates(b), instant)
}
