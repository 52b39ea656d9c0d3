package bigquery

import (
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
)

func originals() dbt.Originals {
	return standard.Originals(dbt.Originals{
		"bigquery__make_temp_relation": standard.TempMacro(tempRelation),
		"bigquery__create_table_as": standard.CreateMacro(standard.CreateParams, func(base *dbt.Build, relation dbt.Relation, temporary bool) string {
			b := &build{Build: base, own: own(base.Config)}
			b.readPartitioning()
			return b.ownCreateTable(relation, temporary, b.Select)
		}),
		"bigquery__get_merge_unique_key_match": {Params: standard.KeyMatchParams, Run: func(call dbt.Call) jinja.Value {
			source, dest := call.Spelled(call.Arg("source_unique_key")), call.Spelled(call.Arg("target_unique_key"))
			if call.Flag(standard.NullFlag) {
				return jinja.String(nullSafeEquals(source, dest))
			}
			return jinja.String(standard.Equal(source, dest))
		}},
	})
}

func tempRelation(b *dbt.Build, base dbt.Relation, suffix string) dbt.Relation {
	const longestName = 1024
	return base.Suffixed(suffix+b.ClockSuffix(), longestName)
}
