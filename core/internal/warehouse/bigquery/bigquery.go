// Package bigquery is dbt-bigquery: partitioned tables, scripts, and the API calls that it makes instead of SQL.
// Go decides the steps here, and the templates spell them.
package bigquery

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/vocabulary"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/bigquery/partitionby"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/scenario"
)

//go:embed templates
var files embed.FS

var templates = sqltext.NewTemplates(files)

//go:embed macros.sql
var macros string

// Adapter is the BigQuery adapter.
type Adapter struct{ standard.Adapter }

var traits = dbt.Traits{
	Identity: dbt.Identity{Name: "bigquery", Title: "BigQuery", DefaultDatabase: "my-project", Release: "dbt-bigquery 1.12.0"},
	Spelling: dbt.Spelling{Quote: "`", Dialect: syntax.GoogleSQL},
	Templating: dbt.Templating{
		Originals:       originals(),
		ProfileKeys:     profileKeys,
		StatementMacros: strings.Join(slices.Sorted(maps.Keys(statementMacros)), " "), MacroReach: macroReach,
		TargetAliases:   map[string]string{"project": "database", "dataset": "schema"},
		RelationAliases: map[string]string{"project": "database", "dataset": "schema"},
		Macros:          []*dbt.MacroFile{dbt.NewMacroFile(macros)},
		ColumnClass: &dbt.ColumnClass{
			Labels: map[string]string{"TEXT": "STRING", "FLOAT": "FLOAT64", "INTEGER": "INT64"}, Nested: true,
			Strings: []string{"string"}, Integers: []string{"int64"}, Numerics: []string{"numeric"}, Floats: []string{"float64"},
		},
	},
	Options: dbt.Options{
		Shapes: dbt.Shapes{
			Steering: "require_partition_filter labels_from_meta file_format table_format",
			Lists:    "partitions",
			Mappings: "labels resource_tags",
		},
		Form: vocabulary.Form{
			Table:    []string{"partition_by", "partitions", "cluster_by"},
			Existing: []string{"partition_by", "cluster_by"},
			Flags:    []vocabulary.Flag{{Name: standard.NullFlag}},
		},
		Unmodelled: []string{"catalog_name", "catalog", "table_format", "grant_access_to"},
		ConfigKeys: configKeys(),
	},
	Running: dbt.Running{SkipsOutsideHooks: true, Variables: []string{maxPartition}},
}

// Traits describes the adapter.
func (Adapter) Traits() *dbt.Traits { return &traits }

// FilterInput casts the event time, so that it may be a date or a datetime too.
func (Adapter) FilterInput(_ dbt.Relation, rendered, eventTime string, batch dbt.Batch) string {
	start, end := batch.Bounds()
	return fmt.Sprintf("(select * from %s where cast(%s as timestamp) >= '%s' and cast(%[2]s as timestamp) < '%[4]s')", rendered, eventTime, start, end)
}

// Column spells a type as dbt does from the API's schema, which has no lengths and calls BOOL BOOLEAN.
func (Adapter) Column(column scenario.Column) dbt.Column {
	return dbt.Column{Name: column.Name, Type: reportedType(column.Type)}
}

// reportedName takes a name in upper case.
func reportedName(name string) string {
	kind := typed.GoogleNamed(cmp.Or(traits.ColumnClass.Labels[name], name))
	if kind == typed.Bool {
		return "BOOLEAN"
	}
	return cmp.Or(string(kind), name)
}

func reportedType(declared string) string {
	upper := strings.ToUpper(strings.TrimSpace(declared))
	if diag.HasPlaceholder(declared) {
		return declared
	}
	if strings.Contains(upper, "STRUCT") {
		spelled, _ := readStruct(declared)
		return spelled
	}
	element, repeated := strings.CutPrefix(upper, "ARRAY<")
	if repeated {
		element = strings.TrimSuffix(element, ">")
	}
	element, _, _ = strings.Cut(element, "(")
	element = strings.TrimSpace(element)
	element = reportedName(element)
	if repeated {
		return "ARRAY<" + element + ">"
	}
	return element
}

// TableFor describes a table's layout. Under ingestion time, the partition field is not one of its columns.
func (Adapter) TableFor(config *dbt.Config) dbt.Table {
	table := dbt.Table{Kind: dbt.TableKind, ClusterBy: own(config).ClusterBy.Texts()}
	table.PartitionBy, _ = own(config).PartitionBy.Value.(*jinja.Dict)
	if p := valid(partitionby.Of(config)); p.byIngestion() {
		table.Without = p.Field
	}
	return table
}
