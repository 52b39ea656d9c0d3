// Package databricks is dbt-databricks, connected to a SQL warehouse with Unity Catalog.
// It builds on package spark, and has its own materializations and strategies.
package databricks

import (
	"cmp"
	"embed"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/vocabulary"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/warehouse/spark"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/scenario"
)

//go:embed templates
var files embed.FS

var templates = sqltext.NewTemplates(files)

//go:embed macros.sql
var macros string

// Adapter is the Databricks adapter. It filters inputs and describes tables as Spark's does.
type Adapter struct{ spark.Adapter }

var parent = spark.Adapter{}.Traits()

var traits = dbt.Traits{
	Identity: dbt.Identity{Name: "databricks", Title: "Databricks", DefaultDatabase: "warehouse", Release: "dbt-databricks 1.12.4"},
	Spelling: dbt.Spelling{Quote: "`", Dialect: spark.Dialect, LowersRelations: true},
	Templating: dbt.Templating{
		Originals:      originals(),
		OwnIncremental: true,
		ProfileKeys:    profileKeys,
		Parents:        []string{parent.Name},
		TargetAliases:  map[string]string{"catalog": "database"},
		Macros:         slices.Concat([]*dbt.MacroFile{dbt.NewMacroFile(macros)}, parent.Macros),
		ColumnClass:    columnClass(),
		StatementMacros: parent.StatementMacros + " insert_into_sql_impl delete_insert_sql_impl get_create_intermediate_table create_table_at " +
			"get_replace_where_sql get_insert_replace_on_sql get_merge_update_set get_merge_insert " +
			"liquid_clustered_cols optimize get_optimize_sql apply_tags",
	},
	Options: dbt.Options{
		Shapes: dbt.Shapes{
			Steering: "file_format table_format skip_matched_step skip_not_matched_step merge_with_schema_evolution skip_optimize " +
				"not_matched_by_source_action auto_liquid_cluster unique_tmp_table_suffix include_full_name_in_path",
			Mappings: "options tblproperties databricks_tags",
		},
		MergedKeys: "databricks_tags",
		Form: vocabulary.Form{
			Strategy: []string{"matched_condition", "not_matched_condition", "not_matched_by_source_action", "merge_with_schema_evolution"},
			Table:    []string{"file_format", "partition_by", "liquid_clustered_by"},
			Flags:    []vocabulary.Flag{{Name: stagesFlag}, {Name: "use_replace_on_for_insert_overwrite", Default: true}},
		},
		Unmodelled: []string{"catalog_name", "row_filter", "persist_constraints", "databricks_compute"},
		ConfigKeys: configKeys(),
		Flags:      []string{stagesFlag, "use_managed_iceberg", "use_replace_on_for_insert_overwrite"},
	},
	Running: dbt.Running{SkipsOutsideHooks: true},
}

func columnClass() *dbt.ColumnClass {
	class := *parent.ColumnClass
	class.Labels, class.LowersTypes = map[string]string{"LONG": "bigint"}, true
	return &class
}

// Traits describes the adapter.
func (Adapter) Traits() *dbt.Traits { return &traits }

// Column is Spark's, but for the name of a 64-bit integer.
func (a Adapter) Column(column scenario.Column) dbt.Column {
	column.Type = cmp.Or(traits.ColumnClass.Labels[strings.ToUpper(column.Type)], column.Type)
	return a.Adapter.Column(column)
}

// fileFormat is not checked against a list, as it is on Spark.
func fileFormat(config *dbt.Config) string {
	return cmp.Or(strings.ToLower(own(config).FileFormat), "delta")
}

// statement renders a template, which the catalogue explains as "clause.databricks_NAME".
func statement(name string, values sqltext.Values, keys ...string) string {
	return standard.Statement("databricks_"+name, templates.Render(name, values), keys...)
}
