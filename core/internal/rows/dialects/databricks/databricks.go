// Package databricks describes the SQL of a Databricks SQL warehouse to the translator. It is Spark's, and a little more.
package databricks

import (
	"slices"

	"github.com/increlab/increlab/core/internal/rows/dialects/spark"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/document"
	"github.com/increlab/increlab/core/messages"
)

// Dialect is Databricks SQL.
var Dialect = extend(*spark.Dialect)

var functions = []dialect.Overload{
	{"iff", "BOOL, ANY, ANY", "if($1, $2, $3)"},
	{"getdate", "", "current_timestamp()"},
	{"charindex", "STRING, STRING, INT64", "if($3 < 1, 0, instr($2, $1, $3))"},
	{"charindex", "STRING, STRING", "strpos($2, $1)"},
}

func extend(d dialect.Dialect) *dialect.Dialect {
	d.Name = "Databricks"
	d.Functions = func() []dialect.Overload { return slices.Concat(functions, spark.Dialect.Functions()) }
	d.Queries.Qualify = true
	d.Documents.StringPath = document.InString
	d.Session = messages.New("rows.session_databricks")
	d.Steps = statements
	return &d
}
