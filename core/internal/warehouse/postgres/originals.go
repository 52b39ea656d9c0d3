package postgres

import (
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
)

// Originals are dbt-postgres's macros, where names have at most longest characters.
func Originals(longest int) dbt.Originals {
	return dbt.Originals{
		"postgres__make_temp_relation": standard.TempMacro(func(b *dbt.Build, base dbt.Relation, suffix string) dbt.Relation {
			return tempRelation(b, base, suffix, longest)
		}),
		"postgres__create_table_as": standard.CreateMacro(standard.OlderCreateParams, createTable),
		"postgres__get_incremental_default_sql": {Params: standard.StrategyParams, Run: func(call dbt.Call) jinja.Value {
			if jinja.Truth(call.Arg("unique_key")) {
				return call.Call("get_incremental_delete_insert_sql", call.Args()...)
			}
			return call.Call("get_incremental_append_sql", call.Args()...)
		}},
		"postgres__get_incremental_microbatch_sql": {Params: standard.StrategyParams, Run: func(call dbt.Call) jinja.Value {
			requireKey(call.Supposed())
			return call.Dispatch("get_incremental_merge_sql", call.Args()...)
		}},
	}
}

// tempRelation is named without a schema, as a temporary table lives in one of its own.
func tempRelation(b *dbt.Build, base dbt.Relation, suffix string, longest int) dbt.Relation {
	return base.Suffixed(suffix+b.ClockSuffix(), longest).Unqualified()
}
