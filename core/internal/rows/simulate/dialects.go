package simulate

import (
	"github.com/increlab/increlab/core/internal/rows/dialects/athena"
	"github.com/increlab/increlab/core/internal/rows/dialects/databricks"
	"github.com/increlab/increlab/core/internal/rows/dialects/postgres"
	"github.com/increlab/increlab/core/internal/rows/dialects/redshift"
	"github.com/increlab/increlab/core/internal/rows/dialects/snowflake"
	"github.com/increlab/increlab/core/internal/rows/dialects/spark"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
)

var dialects = map[string]*dialect.Dialect{
	"athena":     athena.Dialect,
	"databricks": databricks.Dialect,
	"postgres":   postgres.Dialect,
	"redshift":   redshift.Dialect,
	"snowflake":  snowflake.Dialect,
	"spark":      spark.Dialect,
}

// DialectOf is how an adapter's SQL differs from GoogleSQL. It is nil for BigQuery, and where the SQL runs as written.
func DialectOf(adapter string) *dialect.Dialect { return dialects[adapter] }
