package snowflake

import (
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
)

const (
	overwriteParams  = "target source unique_key dest_columns"
	mergeParams      = "target source_sql unique_key dest_columns incremental_predicates"
	transactionMacro = "snowflake_dml_explicit_transaction"
)

func originals() dbt.Originals {
	return standard.Originals(dbt.Originals{
		stagingMacro: {Params: "strategy unique_key language", Run: func(call dbt.Call) jinja.Value {
			return jinja.String(ownStaging(call.Build))
		}},
		"resolve_incremental_tmp_relation": dbt.Dispatching("tmp_relation"),
		"snowflake__resolve_incremental_tmp_relation": {Params: "tmp_relation", Run: func(call dbt.Call) jinja.Value {
			return call.Arg("tmp_relation")
		}},
		"snowflake__create_table_as": dbt.Sending(standard.CreateParams, func(b *dbt.Build, call dbt.Call) {
			if jinja.Truth(call.Arg("temporary")) {
				b.Send(dbt.Job{SQL: createTempTable(b, b.This, tempTable)})
			} else {
				createTable(b)
			}
		}),
		transactionMacro: dbt.Sending("dml", func(b *dbt.Build, call dbt.Call) {
			for _, job := range transaction(dbt.Job{SQL: b.Spelled(call.Arg("dml")) + ";"}) {
				b.Send(job)
			}
		}),
		"snowflake__get_incremental_default_sql": dbt.Forwarding(standard.StrategyParams, "get_incremental_merge_sql"),
		"snowflake__get_incremental_append_sql":  inTransaction(dbt.Forwarding(standard.StrategyParams, "default__get_incremental_append_sql")),
		"snowflake__get_delete_insert_merge_sql": inTransaction(dbt.Forwarding(standard.MergeParams, "default__get_delete_insert_merge_sql")),
		"snowflake__get_merge_sql": inTransaction(dbt.Original{Params: mergeParams, Run: func(call dbt.Call) jinja.Value {
			if dbt.IsNone(call.Arg("unique_key")) {
				return standard.WriterMacro(mergeParams, insertWithHeader).Run(call)
			}
			return call.Call("default__get_merge_sql", call.Args()...)
		}}),
		"get_incremental_insert_overwrite_sql": {Params: standard.StrategyParams, Run: func(call dbt.Call) jinja.Value {
			return call.Dispatch("insert_overwrite_get_sql", call.Args("target_relation", "temp_relation", "unique_key", "dest_columns")...)
		}},
		"snowflake__insert_overwrite_get_sql": inTransaction(standard.WriterMacro(overwriteParams, func(b *dbt.Build, temp dbt.Relation, _ []dbt.Column) dbt.Job {
			return overwriteTable(b, temp, "")
		})),
		"snowflake__get_incremental_microbatch_sql": standard.BatchMacro(func(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) dbt.Job {
			b.Send(deleteWindow(b))
			return standard.Append(b, temp, columns)
		}),
	})
}

func inTransaction(inner dbt.Original) dbt.Original {
	return dbt.Original{Params: inner.Params, Run: func(call dbt.Call) jinja.Value { return call.Call(transactionMacro, inner.Run(call)) }}
}
