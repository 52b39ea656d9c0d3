// Package duckdb is dbt-duckdb, on a local database. It keeps close to dbt's default materializations,
// and has statements of its own for every strategy but append.
package duckdb

import (
	"embed"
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

// Adapter is the DuckDB adapter.
type Adapter struct{ standard.Adapter }

var traits = dbt.Traits{
	Identity: dbt.Identity{Name: "duckdb", Title: "DuckDB", DefaultDatabase: "warehouse", Release: "dbt-duckdb 1.11.0", RecordedLive: true},
	Spelling: dbt.Spelling{Quote: `"`, Dialect: Dialect, ReadsLocations: true},
	Templating: dbt.Templating{
		Originals:   originals(),
		ProfileKeys: profileKeys,
		Macros:      []*dbt.MacroFile{dbt.NewMacroFile(macros)},
		ColumnClass: &dbt.ColumnClass{
			Labels:  map[string]string{"STRING": "TEXT"},
			Strings: []string{"text", "character varying", "character", "varchar"},
			Integers: strings.Fields("tinyint smallint integer bigint hugeint utinyint usmallint uinteger ubigint " +
				"int1 int2 int4 int8 short int signed long"),
			Numerics: []string{"numeric", "decimal"},
			Floats:   []string{"real", "float", "float4", "float8", "double"},
		},
		StatementMacros: "validate_merge_config merge_clause_defaults merge_join_clause",
	},
	Options: dbt.Options{
		Shapes: dbt.Shapes{Steering: "indexes", Lists: "partitioned_by"},
		Form: vocabulary.Form{
			Strategy: []string{"merge_update_condition", "merge_insert_condition"},
		},
		Unmodelled: []string{"indexes"},
		ConfigKeys: configKeys(),
	},
	Running: dbt.Running{Rows: dbt.RowsAsWritten},
}

// Traits describes the adapter.
func (Adapter) Traits() *dbt.Traits { return &traits }
