// Package spark is dbt-spark: no transactions, a temp view for each run, and strategies that depend on the file format.
// It exports the parts that dbt-databricks inherits.
package spark

import (
	"embed"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/vocabulary"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/scenario"
)

//go:embed templates
var files embed.FS

var templates = sqltext.NewTemplates(files)

//go:embed macros.sql
var macros string

// Adapter is the Spark adapter.
type Adapter struct{ standard.Adapter }

var traits = dbt.Traits{
	Identity: dbt.Identity{Name: "spark", Title: "Spark", DefaultDatabase: "warehouse", Release: "dbt-spark 1.11.0"},
	Spelling: dbt.Spelling{Quote: "`", Dialect: Dialect, BareRelations: true, NoDatabase: true},
	Templating: dbt.Templating{
		Originals:      standard.Originals(Originals()),
		Clauses:        clauseMacros(),
		OwnIncremental: true,
		ProfileKeys:    profileKeys,
		Macros:         []*dbt.MacroFile{dbt.NewMacroFile(macros)},
		ColumnClass:    columnClass(),
		StatementMacros: "create_temporary_view file_format_clause options_clause tblproperties_clause partition_cols " +
			"clustered_cols location_clause comment_clause",
	},
	Options: dbt.Options{
		Shapes: dbt.Shapes{Steering: "file_format", Mappings: "options tblproperties"},
		Form: vocabulary.Form{
			Table: []string{"file_format", "partition_by", "clustered_by", "buckets"},
		},
		ConfigKeys: configKeys(),
	},
	Running: dbt.Running{SkipsOutsideHooks: true},
}

func columnClass() *dbt.ColumnClass {
	class := dbt.BaseColumnClass()
	class.Labels, class.Decimal, class.CastsLiterals = nil, "decimal", true
	return &class
}

// Traits describes the adapter.
func (Adapter) Traits() *dbt.Traits { return &traits }

// Column spells a type as DESCRIBE does. dbt keeps it whole, size and all, so no string is ever widened.
func (Adapter) Column(column scenario.Column) dbt.Column {
	reported := column.Type
	// A struct's fields keep their case.
	if lower := strings.ToLower(reported); !strings.Contains(lower, "struct") && !diag.HasPlaceholder(lower) {
		reported = strings.ReplaceAll(lower, ", ", ",")
	}
	return dbt.Column{Name: column.Name, Type: reported, Dtype: reported}
}

// statement renders a template, which the catalogue explains as "clause.spark_NAME".
func statement(name string, values sqltext.Values) string {
	return standard.Statement("spark_"+name, templates.Render(name, values))
}
