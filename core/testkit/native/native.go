//go:build cgo

package native

import (
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/testkit"
)

// Engine is an empty DuckDB, for as long as the test lasts.
func Engine(t testing.TB) core.Engine { return testkit.Open(t, duckdb.Open) }
