//go:build cgo

package duckdb

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/testkit"
)

func open(t *testing.T) *Engine {
	t.Helper()
	e := testkit.Must(Open())(t)
	t.Cleanup(func() {
		if err := e.Close(); err != nil {
			t.Error(err)
		}
	})
	return e
}

func TestQueryReturnsTheLastStatementsRows(t *testing.T) {
	rows := testkit.Must(open(t).Query(`create table t as select 7 as n; select n::varchar, null::varchar, current_setting('TimeZone') from t`))(t)
	if len(rows) != 1 || *rows[0][0] != "7" || rows[0][1] != nil || *rows[0][2] != "UTC" {
		t.Errorf("got %v", rows)
	}
}

func TestLongInListsAreNotPlannedAsJoins(t *testing.T) {
	rows := testkit.Must(open(t).Query(`create table t as select 'c' as a; explain select a in ('a', 'b', 'c', 'd', 'e', 'f', 'g') from t`))(t)
	if plan := *rows[0][1]; !strings.Contains(plan, "PROJECTION") || strings.Contains(plan, "JOIN") {
		t.Errorf("got\n%s", plan)
	}
}

func TestFilesAreOutOfReach(t *testing.T) {
	file := filepath.Join(t.TempDir(), "rows.csv")
	testkit.Check(t, os.WriteFile(file, []byte("a\nb\n"), 0o600))
	e := open(t)
	if _, err := e.Query(`set enable_external_access = true`); err == nil {
		t.Error("the configuration is not locked")
	}
	if _, err := e.Query(`select * from read_csv('` + file + `')`); err == nil || !strings.Contains(err.Error(), "Permission Error") {
		t.Errorf("reading a file gave %v", err)
	}
}

func TestALongQueryIsInterrupted(t *testing.T) {
	e := open(t)
	e.timeLimit = 50 * time.Millisecond
	const endless = `select sum(hash(range))::varchar from range(1000000000000)`
	for _, statements := range []string{endless, endless + `; select '1'`} {
		if _, err := e.Query(statements); diag.CodeOf(err) != diag.LimitExceeded {
			t.Errorf("%s: got %v", statements, err)
		}
	}
	e.timeLimit = defaultTimeLimit
	if _, err := e.Query(`select '1'`); err != nil {
		t.Errorf("the engine did not recover: %v", err)
	}
}

// ICU reads the locale once, so the test runs itself again under another.
func TestTheHostsLocaleAndZoneChangeNothing(t *testing.T) {
	const thai = "th_TH.UTF-8"
	if os.Getenv("LC_ALL") != thai {
		again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		again.Env = append(os.Environ(), "LC_ALL="+thai, "TZ=Asia/Bangkok")
		if out, err := again.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	rows := testkit.Must(open(t).Query(`select concat_ws(' ', year(t), hour(t), week(t), date_trunc('week', t)) from (select timestamptz '2024-03-10 20:00:00+00' as t)`))(t)
	if got := *rows[0][0]; got != "2024 20 10 2024-03-04 00:00:00+00" {
		t.Errorf("got %s", got)
	}
}
