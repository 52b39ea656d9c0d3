//go:build cgo

package athena_test

import (
	_ "embed"
	"testing"

	"github.com/increlab/increlab/core/internal/rows/dialects/athena"
	"github.com/increlab/increlab/core/internal/rows/dialects/dialecttest"
	adapter "github.com/increlab/increlab/core/internal/warehouse/athena"
)

//go:embed testdata/expressions.txt
var expressions string

func TestExpressions(t *testing.T) {
	dialecttest.Check(t, athena.Dialect, adapter.Dialect, expressions)
}
