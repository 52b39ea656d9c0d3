package databricks

import (
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/spark"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
)

func originals() dbt.Originals {
	return standard.Originals(spark.Originals(), dbt.Originals{
		"databricks__make_temp_relation": standard.TempMacro(func(b *dbt.Build, base dbt.Relation, suffix string) dbt.Relation {
			if suffix == "__dbt_tmp" {
				suffix = b.BatchSuffix()
			}
			return nameTempView(b, base, suffix)
		}),
		"databricks__create_table_as":             spark.CreateMacro(createTable),
		"databricks__get_incremental_default_sql": dbt.Forwarding(standard.StrategyParams, "get_incremental_merge_sql"),
		"databricks__get_merge_sql":               spark.WriterMacro(standard.MergeParams, merge),
		"databricks__get_merge_update_columns": {Params: standard.UpdateParams, Run: func(call dbt.Call) jinja.Value {
			if b := call.Supposed(); b.Config.UpdateColumns.True() || b.Config.ExcludeColumns.True() {
				return jinja.StringList(standard.NameUpdateColumns(b, call.DestColumns(), func(name string) string { return name }))
			}
			return jinja.None
		}},
		"databricks__get_incremental_append_sql": standard.Unpacking("get_insert_into_sql", "temp_relation target_relation"),
		"get_insert_into_sql":                    spark.WriterMacro(spark.InsertParams, appendRows),
		"databricks__get_insert_overwrite_merge_sql": {Params: standard.OverwriteParams, Run: func(call dbt.Call) jinja.Value {
			return call.Call("get_insert_overwrite_sql", call.Args("source", "target")...)
		}},
		"get_insert_overwrite_sql":                      spark.WriterMacro(spark.InsertParams, overwrite),
		"databricks__get_incremental_delete_insert_sql": dbt.Forwarding(standard.StrategyParams, "get_delete_insert_sql"),
		"get_delete_insert_sql": dbt.Sending(standard.StrategyParams, func(b *dbt.Build, call dbt.Call) {
			// It takes its key and its predicates from the config, whatever it is given.
			b.Config.UniqueKey, b.Config.Predicates = call.Config.UniqueKey, call.Config.Predicates
			b.Send(deleteInsert(b, call.Relation("temp_relation")))
		}),
		"get_incremental_replace_where_sql":             dbt.Dispatching(standard.StrategyParams),
		"databricks__get_incremental_replace_where_sql": spark.WriterMacro(standard.StrategyParams, replaceMatching),
		"databricks__get_incremental_microbatch_sql": standard.BatchMacro(func(b *dbt.Build, temp dbt.Relation, _ []dbt.Column) dbt.Job {
			return microbatch(b, temp)
		}),
	})
}
