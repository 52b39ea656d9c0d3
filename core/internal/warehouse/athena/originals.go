package athena

import (
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
)

const createParams = standard.CreateParams + " skip_partitioning"

func originals() dbt.Originals {
	return standard.Originals(dbt.Originals{
		// dbt-athena dispatches in a namespace that is no package, and there its own variant always beats a default one.
		"create_table_as": {Params: createParams, Run: func(call dbt.Call) jinja.Value {
			args := call.Args("temporary", "relation", "compiled_code", "language")
			return call.Call("athena__create_table_as", append(args, jinja.Truth(call.Arg("skip_partitioning")))...)
		}},
		"athena__create_table_as": {Params: createParams, Run: func(call dbt.Call) jinja.Value {
			// The model's own name is needed beside the table's, for the location.
			b, t := build{call.Build, own(call.Config), isIceberg(call.Config)}, table{Relation: call.Relation("relation")}
			t.temporary = jinja.Truth(call.Arg("temporary"))
			if !t.temporary && (t.Relation == b.beside("__ha").Relation || t.Relation == b.beside("__dbt_tmp").Relation) {
				t.folder = b.This.Identifier
			}
			return jinja.String(b.createSQL(t, b.Spelled(call.Arg("compiled_code")), !jinja.Truth(call.Arg("skip_partitioning"))))
		}},
		"make_temp_relation": {}, "get_merge_update_columns": {},
	})
}

// overriddenCreate passes as many arguments as dbt-athena does for such a table.
func (b build) overriddenCreate(t table, sql string, partitioned bool) (string, bool) {
	args := []any{t.temporary, t.Relation, sql, "sql", true}
	if partitioned {
		if args = args[:4]; !b.own.ForceBatch {
			args = args[:3]
		}
	}
	return b.OverriddenSQL("create_table_as", args...)
}
