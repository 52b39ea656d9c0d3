package duckdb

import (
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
)

const createParams = standard.CreateParams + " partitioned_by sorted_by"

func originals() dbt.Originals {
	return standard.Originals(dbt.Originals{
		"duckdb__make_temp_relation": standard.TempMacro(tempRelation),
		"create_table_as": {Params: createParams, Run: func(call dbt.Call) jinja.Value {
			args := call.Args("temporary", "relation", "compiled_code", "language")
			return call.Dispatch(call.Name, append(args, layout(call.Arg("partitioned_by"), call.Arg("sorted_by"))...)...)
		}},
		"duckdb__create_table_as":                standard.CreateMacro(createParams, createTable),
		"duckdb__get_incremental_default_sql":    dbt.Forwarding(standard.StrategyParams, "get_incremental_delete_insert_sql"),
		"duckdb__get_delete_insert_merge_sql":    standard.WriterMacro(standard.MergeParams, deleteInsert),
		"duckdb__get_incremental_microbatch_sql": standard.BatchMacro(microbatch),
		"duckdb__get_merge_sql":                  standard.WriterMacro(standard.MergeParams, merge),
		"duckdb__get_incremental_merge_sql": {Params: standard.StrategyParams, Run: func(call dbt.Call) jinja.Value {
			args := call.Args("target_relation", "temp_relation", "unique_key", "dest_columns")
			return call.Call("duckdb__get_merge_sql", append(args, predicates(call.Supposed()))...)
		}},
		"get_merge_update_columns": {},
	})
}

func layout(partitionedBy, sortedBy jinja.Value) []any {
	return []any{jinja.Keyword{Name: "partitioned_by", Value: partitionedBy}, jinja.Keyword{Name: "sorted_by", Value: sortedBy}}
}

// overriddenCreate passes no layout, which only a DuckLake table has.
func overriddenCreate(b *dbt.Build, relation dbt.Relation, temporary bool) (string, bool) {
	return b.OverriddenSQL("create_table_as", append([]any{temporary, relation, b.Select, "sql"}, layout(jinja.None, jinja.None)...)...)
}
