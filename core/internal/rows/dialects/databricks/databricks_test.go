//go:build cgo

package databricks_test

import (
	"testing"

	"github.com/increlab/increlab/core/internal/rows/dialects/databricks"
	"github.com/increlab/increlab/core/internal/rows/dialects/dialecttest"
	adapter "github.com/increlab/increlab/core/internal/warehouse/spark"
)

// The outcomes are model-derived from the reference, and were not run on Databricks.
func TestWhatSparkLacks(t *testing.T) {
	dialecttest.Check(t, databricks.Dialect, adapter.Dialect, `
		iff(null, 1, 2) → INT64 2
		getdate() → TIMESTAMP 2025-06-23 12:00:00
		charindex('n', 'banana') → INT64 3
		charindex('n', 'banana', 4) → INT64 5
		id from t qualify row_number() over (partition by k order by n) = 1 order by id → INT64 2 3 4
		date_add(current_date(), -1) → DATE 2025-06-22`)
}
