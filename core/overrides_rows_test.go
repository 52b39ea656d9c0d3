//go:build cgo

package core_test

import (
	"testing"

	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/testkit"
)

func TestRowsRunAnOverridesOwnSQL(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	s := parcels("incremental_strategy='merge', unique_key='id'", "")
	if run := lastRun(t, engine, s); len(run.Missing)+len(run.Extra) > 0 {
		t.Fatalf("dbt's own merge leaves\n%s", rowTexts(run.Rows))
	}
	s.Macros = macro(mergeSignature, "merge into {{ target }} t using {{ source }} s on t.id = s.id when not matched then insert row")
	if run := lastRun(t, engine, s); run.Error != nil || len(run.Missing) != 1 || len(run.Extra) != 1 {
		t.Errorf("a merge that only inserts gave %v, and left\n%s", run.Error, rowTexts(run.Rows))
	}
	// The macro's query is answered from the rows.
	s.Macros, s.Model = narrowingMerge, s.Model+sinceYesterday
	if run := lastRun(t, engine, s); run.Error != nil || len(run.Rows) != 3 || len(run.Missing)+len(run.Extra) > 0 {
		t.Errorf("a narrowed merge gave %v, and left\n%s", run.Error, rowTexts(run.Rows))
	}
}
