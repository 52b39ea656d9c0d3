// Package snowflake is dbt-snowflake. It replaces tables in place, stages a run in a temp view where one statement reads it,
// and sends each statement by itself, in a transaction only where it says so.
package snowflake

import (
	"embed"
	"fmt"
	"strconv"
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

// Adapter is the Snowflake adapter.
type Adapter struct{ standard.Adapter }

var traits = dbt.Traits{
	Identity: dbt.Identity{Name: "snowflake", Title: "Snowflake", DefaultDatabase: "warehouse", Release: "dbt-snowflake 1.12.0"},
	Spelling: dbt.Spelling{Quote: `"`, Dialect: Dialect, BareRelations: true, UpperCasesColumns: true, Splitter: splitAsConnector},
	Templating: dbt.Templating{
		Originals:       originals(),
		ProfileKeys:     profileKeys,
		Macros:          []*dbt.MacroFile{dbt.NewMacroFile(macros)},
		ColumnClass:     columnClass(),
		CatalogRelation: catalogRelation,
		MacrosApart:     map[string]string{"set_query_tag": "query_tag", "unset_query_tag": "query_tag"},
		StatementMacros: "set_query_tag unset_query_tag create_view_as_with_temp_flag create_table_transient_sql " +
			"create_table_temporary_sql create_table_info_schema_sql",
	},
	Options: dbt.Options{
		Shapes: dbt.Shapes{Steering: "table_format tmp_relation_type transient secure copy_grants automatic_clustering", Lists: "overwrite_columns"},
		Form: vocabulary.Form{
			Strategy: []string{"tmp_relation_type", "overwrite_columns"},
			Table:    []string{"cluster_by", "transient"},
			Flags:    []vocabulary.Flag{{Name: standard.NullFlag}},
		},
		Unmodelled: []string{"snowflake_warehouse", "copy_tags"},
		ConfigKeys: configKeys(),
	},
	Running: dbt.Running{SkipsOutsideHooks: true},
}

// Traits describes the adapter.
func (Adapter) Traits() *dbt.Traits { return &traits }

// FilterInput converts the batch's ends itself, so that the session's time zone plays no part in reading them.
func (Adapter) FilterInput(_ dbt.Relation, rendered, eventTime string, batch dbt.Batch) string {
	start, end := batch.Bounds()
	return fmt.Sprintf("(select * from %s where %s >= %s and %[2]s < %[4]s)", rendered, eventTime, instant(start), instant(end))
}

func instant(text string) string { return "to_timestamp_tz('" + text + "')" }

// columnClass has no integers, as Snowflake's are all NUMBER(38,0).
func columnClass() *dbt.ColumnClass {
	class := dbt.BaseColumnClass()
	class.Integers, class.Numerics = nil, strings.Fields("number numeric decimal int integer bigint smallint tinyint byteint")
	return &class
}

// Column spells a type as dbt does from DESCRIBE TABLE: only strings, numbers and structured types keep their brackets.
func (Adapter) Column(column scenario.Column) dbt.Column {
	described := dbt.Column{Name: column.Name, Type: column.Type}
	if diag.HasPlaceholder(column.Type) {
		return described
	}
	plain, collation := cutCollation(column.Type)
	name, size, _ := strings.Cut(strings.ToUpper(plain), "(")
	switch name = strings.TrimSpace(name); name {
	case "ARRAY", "OBJECT", "MAP", "VECTOR":
		described.Dtype = column.Type
	case "VARCHAR", "CHARACTER VARYING", "CHARACTER", "CHAR", "TEXT", "STRING":
		width, err := strconv.Atoi(strings.Trim(size, " )"))
		if err != nil {
			width = 16 << 20
		}
		described.Dtype, described.Width, described.Type = "VARCHAR", width, "character varying("+strconv.Itoa(width)+")"
		if collation != "" {
			described.Type += " COLLATE " + collation
		}
	case "NUMBER", "NUMERIC", "DECIMAL":
		described.Type = strings.ToUpper(strings.ReplaceAll(plain, " ", ""))
	default:
		described.Type = name
	}
	return described
}

// cutCollation parts a type from its quoted collation.
func cutCollation(dataType string) (plain, collation string) {
	const word = " COLLATE "
	at := strings.IndexByte(dataType, '\'')
	if at < len(word) || !strings.EqualFold(dataType[at-len(word):at], word) {
		return dataType, ""
	}
	return dataType[:at-len(word)], dataType[at:]
}
