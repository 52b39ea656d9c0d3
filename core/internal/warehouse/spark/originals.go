package spark

import (
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
)

const (
	// InsertParams are those of get_insert_into_sql, which these adapters have the other way round.
	InsertParams = "source_relation target_relation"
	writeMacro   = "dbt_spark_get_incremental_sql"
)

// Originals are dbt-spark's macros.
func Originals() dbt.Originals {
	return dbt.Originals{
		"spark__make_temp_relation": standard.TempMacro(func(_ *dbt.Build, base dbt.Relation, suffix string) dbt.Relation {
			return dbt.Relation{Identifier: base.Identifier + suffix}
		}),
		"spark__create_table_as":   CreateMacro(createOwnTable),
		"spark__get_merge_sql":     WriterMacro(standard.MergeParams, merge),
		"get_insert_into_sql":      WriterMacro(InsertParams, insert),
		"get_insert_overwrite_sql": WriterMacro(InsertParams+" existing_relation", overwrite),
		"spark__get_merge_update_columns": {Params: standard.UpdateParams, Run: func(call dbt.Call) jinja.Value {
			b := call.Supposed()
			if !b.Config.UpdateColumns.True() && !b.Config.ExcludeColumns.True() {
				return jinja.None
			}
			return jinja.StringList(standard.OwnUpdateColumns(b, call.DestColumns()))
		}},
		writeMacro: {Params: "strategy source target existing unique_key incremental_predicates", Run: func(call dbt.Call) jinja.Value {
			switch name := call.Text(call.Arg("strategy")); name {
			case "merge":
				predicates := jinja.Keyword{Name: "incremental_predicates", Value: call.Arg("incremental_predicates")}
				args := append(call.Args("target", "source", "unique_key"), jinja.Keyword{Name: "dest_columns", Value: jinja.None}, predicates)
				return call.Call("get_merge_sql", args...)
			case "append":
				return call.Call("get_insert_into_sql", call.Args("source", "target")...)
			default:
				requirePartitions(call.Build, name)
				return call.Call("get_insert_overwrite_sql", call.Args("source", "target", "existing")...)
			}
		}},
	}
}

// WriterMacro is the macro of a writer that finds the columns for itself.
func WriterMacro(params string, write func(*dbt.Build, dbt.Relation) dbt.Job) dbt.Original {
	return standard.WriterMacro(params, func(b *dbt.Build, temp dbt.Relation, _ []dbt.Column) dbt.Job { return write(b, temp) })
}

// CreateMacro is a variant of create_table_as, for which a temporary table is a view.
func CreateMacro(create func(*dbt.Build)) dbt.Original {
	return dbt.Sending(standard.CreateParams, func(b *dbt.Build, call dbt.Call) {
		if jinja.Truth(call.Arg("temporary")) {
			CreateTempView(b, b.This)
		} else {
			create(b)
		}
	})
}

// Create makes the model's table as the project's create_table_as says, or else with own.
func Create(b *dbt.Build, own func(*dbt.Build)) {
	if sql, overridden := standard.OverriddenCreate(b, b.This, false, b.Select); overridden {
		b.Send(standard.CreateJob(b, b.This, sql))
	} else {
		own(b)
	}
}

// Stage is CreateTempView, unless the project's create_table_as says otherwise.
func Stage(b *dbt.Build, temp dbt.Relation) {
	if sql, overridden := standard.OverriddenCreate(b, temp, true, b.Select); overridden {
		b.Send(standard.TempJob(b, temp, sql))
	} else {
		CreateTempView(b, temp)
	}
}
