package spark

import (
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/template/jinja"
)

// clauseMacros are the parts of dbt-spark's create_table_as, from which a project's own is usually put together.
func clauseMacros() dbt.Originals {
	clause := func(spell func(*dbt.Build) string) dbt.Original {
		return dbt.Original{Run: func(call dbt.Call) jinja.Value { return jinja.String(spell(call.Build)) }}
	}
	labelled := func(spell func(b *dbt.Build, label string) string) dbt.Original {
		return dbt.Original{Params: "label required", Run: func(call dbt.Call) jinja.Value {
			return jinja.String(spell(call.Build, call.Text(call.Arg("label"))))
		}}
	}
	return dbt.Originals{
		"file_format_clause":   clause(ownFormat),
		"options_clause":       clause(ownOptions),
		"location_clause":      clause(ownLocation),
		"tblproperties_clause": clause(func(b *dbt.Build) string { return Properties(b, nil) }),
		// Like the rest of persist_docs, a table's comment is left out.
		"comment_clause":        clause(func(*dbt.Build) string { return "" }),
		"partition_cols":        labelled(func(b *dbt.Build, label string) string { return partitionClause(b, "spark_partitioned_by", label) }),
		"clustered_cols":        labelled(bucketClause),
		"create_temporary_view": dbt.Sending("relation compiled_code", func(b *dbt.Build, _ dbt.Call) { CreateTempView(b, b.This) }),
	}
}

func ownFormat(b *dbt.Build) string {
	return Using(b.Text(own(b.Config).FileFormat.Value), own(b.Config).FileFormat.Has())
}

func ownOptions(b *dbt.Build) string { return Options(b, own(b.Config).FileFormat.Text()) }

func ownLocation(b *dbt.Build) string {
	if !own(b.Config).LocationRoot.Has() {
		return ""
	}
	return Location(b.Text(own(b.Config).LocationRoot.Value) + "/" + b.This.Identifier)
}
