// Package athena is dbt-athena. Its tables are files on S3, kept in Hive's layout or Iceberg's, and that choice decides which strategies exist.
// It deletes tables and partitions through the Glue API, not with SQL.
package athena

import (
	"cmp"
	"embed"
	"fmt"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/vocabulary"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
)

//go:embed templates
var files embed.FS

var templates = sqltext.NewTemplates(files)

//go:embed macros.sql
var macros string

// Adapter is the Athena adapter.
type Adapter struct{ standard.Adapter }

var traits = dbt.Traits{
	Identity: dbt.Identity{Name: "athena", Title: "Athena", DefaultDatabase: "warehouse", Release: "dbt-athena 1.11.0"},
	Spelling: dbt.Spelling{Quote: `"`, Dialect: Dialect},
	Templating: dbt.Templating{
		Originals:         originals(),
		ProfileKeys:       profileKeys,
		StatementSettings: "s3_staging_dir s3_data_dir s3_tmp_table_dir s3_data_naming",
		TargetAliases:     map[string]string{"catalog": "database"},
		Macros:            []*dbt.MacroFile{dbt.NewMacroFile(macros)},
		ColumnClass:       columnClass(),
		RelationSpellings: map[string]func(dbt.Relation) string{"render_hive": hiveName, "render_pure": dbt.Relation.Path},
		StatementMacros: "safe_create_table_as create_table_as_with_partitions create_or_replace_view incremental_insert " +
			"batch_incremental_insert iceberg_merge batch_iceberg_merge get_update_statement delete_overlapping_partitions " +
			"get_partition_batches validate_get_incremental_strategy set_table_classification drop_relation rename_relation ddl_data_type " +
			"alter_relation_add_columns alter_relation_drop_columns alter_relation_replace_columns alter_relation_rename_column",
		TargetSettings: [][2]string{{"s3_data_dir", assumedDataDir}, {"s3_data_naming", assumedNaming}},
	},
	Options: dbt.Options{
		Shapes: dbt.Shapes{
			Steering: "unique_tmp_table_suffix table_type force_batch partitions_limit s3_data_naming native_drop ha merge_update_columns_rules",
			Lists:    "partitioned_by bucketed_by",
			Mappings: "table_properties",
		},
		Form: vocabulary.Form{
			Strategy: []string{"update_condition", "insert_condition", "delete_condition", "force_batch"},
			Table:    []string{"table_type", "partitioned_by", "format"},
		},
		Unmodelled:             []string{"lf_tags_config", "lf_grants", "catalog_name"},
		ConfigKeys:             configKeys(),
		IgnoresOlderPredicates: true,
	},
}

// Traits describes the adapter.
func (Adapter) Traits() *dbt.Traits { return &traits }

// FilterInput casts the column, so that a date or a string can serve as the event time.
func (Adapter) FilterInput(_ dbt.Relation, rendered, eventTime string, batch dbt.Batch) string {
	start, end := batch.Bounds()
	at := "cast(" + eventTime + " as timestamp)"
	return fmt.Sprintf("(select * from %s where %s >= timestamp '%s' and %[2]s < timestamp '%[4]s')", rendered, at, start, end)
}

// hiveName spells a relation for DDL, which Athena parses as Hive does: in backticks, and with no catalog.
func hiveName(relation dbt.Relation) string {
	relation.Database = ""
	return relation.Render("`")
}

func tableType(config *dbt.Config) string {
	return cmp.Or(strings.ToLower(own(config).TableType), "hive")
}

func isIceberg(config *dbt.Config) bool { return tableType(config) == "iceberg" }

// Partitioning goes by partitioned_by.
func (a Adapter) Partitioning(config *dbt.Config) dbt.Partitioning {
	p, given := a.Adapter.Partitioning(config), own(config).PartitionedBy
	p.Key, p.Columns, p.ByValue = given.Key, given.Texts(), true
	return p
}
