//go:build cgo

package spark_test

import (
	"os"
	"testing"

	"github.com/increlab/increlab/core/internal/rows/dialects/dialecttest"
	"github.com/increlab/increlab/core/internal/rows/dialects/spark"
	adapter "github.com/increlab/increlab/core/internal/warehouse/spark"
)

func TestExpressions(t *testing.T) {
	table, err := os.ReadFile("testdata/expressions.txt")
	if err != nil {
		t.Fatal(err)
	}
	dialecttest.Check(t, spark.Dialect, adapter.Dialect, string(table))
}
