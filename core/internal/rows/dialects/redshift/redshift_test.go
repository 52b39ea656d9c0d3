//go:build cgo

package redshift_test

import (
	_ "embed"
	"testing"

	"github.com/increlab/increlab/core/internal/rows/dialects/dialecttest"
	"github.com/increlab/increlab/core/internal/rows/dialects/redshift"
	adapter "github.com/increlab/increlab/core/internal/warehouse/redshift"
)

//go:embed testdata/expressions.txt
var expressions string

func TestExpressions(t *testing.T) {
	dialecttest.Check(t, redshift.Dialect, adapter.Dialect, expressions)
}
