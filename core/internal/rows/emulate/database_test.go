//go:build cgo

package emulate

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

func init() { testkit.Seed(20250623, 100) }

func named(name string) []string { return []string{"p", "d", name} }

// withOrders opens a database that has the table d.orders.
func withOrders(t rapid.TB, e engine.Engine, standard bool) *Database {
	t.Helper()
	d := New(e)
	testkit.Check(t, d.Start(engine.Setup{Standard: standard}))
	testkit.Check(t, d.SetClock(time.Date(2025, 5, 22, 9, 30, 0, 0, time.UTC)))
	columns := []scenario.Column{{Name: "id", Type: "INT64"}, {Name: "day", Type: "DATE"}, {Name: "status", Type: "STRING"}}
	testkit.Check(t, d.Load(named("orders"), columns, []scenario.Row{
		{new("1"), new("2025-05-20"), new("new")}, {new("2"), new("2025-05-21"), new("paid")}, {new("3"), nil, nil},
	}))
	return d
}

func run(t rapid.TB, d *Database, script string) *scenario.Answer {
	t.Helper()
	answer, err := d.Execute(script, nil)
	testkit.Check(t, err)
	return answer
}

// show spells a table as "partition: cell,cell | …", with ~ for NULL.
func show(t rapid.TB, d *Database, name string) string {
	t.Helper()
	contents, err := d.Read(named(name))
	testkit.Check(t, err)
	var rows []string
	for _, row := range contents.Rows {
		cells := make([]string, len(row.Cells))
		for i, cell := range row.Cells {
			if cells[i] = "~"; cell != nil {
				cells[i] = *cell
			}
		}
		rows = append(rows, strings.TrimPrefix(row.Partition+": "+strings.Join(cells, ","), ": "))
	}
	return strings.Join(rows, " | ")
}

func TestCellsSurviveLoading(t *testing.T) {
	d := withOrders(t, testkit.Open(t, duckdb.Open), false)
	for of, cells := range map[string][]string{
		"INT64": {"-9223372036854775808", "7"}, "BOOL": {"false", "true"}, "BYTES": {"", "AP8="},
		"FLOAT64": {"-inf", "1e-05", "0.30000000000000004", "2.5", "3", "100000000", "1e+15", "nan"},
		"NUMERIC": {"0", "0.000000001", "2.5", "100"}, "DATE": {"0001-01-01"}, "TIME": {"09:00:00", "09:00:00.25"},
		"TIMESTAMP": {"2025-05-20 09:00:00", "2025-05-20 09:00:00.000001"}, "ARRAY<STRING>": {"[]", `["", "a\"<,"]`},
		"STRUCT<a INT64, b ARRAY<STRUCT<c DATE, d BOOL>>>": {`{"a": null, "b": [{"c": "2025-05-20", "d": true}]}`},
	} {
		var rows []scenario.Row
		for _, cell := range cells {
			rows = append(rows, scenario.Row{&cell})
		}
		testkit.Check(t, d.Load(named("t"), []scenario.Column{{Name: "v", Type: of}}, rows))
		if got, want := show(t, d, "t"), strings.Join(cells, " | "); got != want {
			t.Errorf("%s: got %s, want %s", of, got, want)
		}
	}
}

func TestAnyTextIsOnlyText(t *testing.T) {
	d := withOrders(t, testkit.Open(t, duckdb.Open), false)
	text := rapid.StringOf(rapid.SampledFrom([]rune("a'\"\\;=\x1f\x00\n?$日")))
	rapid.Check(t, func(t *rapid.T) {
		name, cells := "n"+text.Draw(t, "name"), rapid.SliceOfN(text, 0, 4).Draw(t, "cells")
		var rows []scenario.Row
		for _, cell := range cells {
			rows = append(rows, scenario.Row{&cell})
		}
		testkit.Check(t, d.Load(named(name), []scenario.Column{{Name: name, Type: "STRING"}}, rows))
		slices.Sort(cells)
		if got, want := show(t, d, name), strings.Join(cells, " | "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		d.remove(named(name))
	})
}

func TestAnswersAreJSONValues(t *testing.T) {
	d := withOrders(t, testkit.Open(t, duckdb.Open), false)
	answer := run(t, d, `select id, id = 1 as first, day, timestamp '2025-05-20 09:00:00', [id] as ids from d.orders where id < 3 order by id desc`)
	got, err := json.Marshal(answer.Rows)
	testkit.Check(t, err)
	if want := `[[2,false,"2025-05-21","2025-05-20T09:00:00Z",[2]],[1,true,"2025-05-20","2025-05-20T09:00:00Z",[1]]]`; string(got) != want {
		t.Errorf("got %s", got)
	}
	if want := (scenario.Column{Name: "f0_", Type: "TIMESTAMP"}); answer.Columns[3] != want {
		t.Errorf("got %v", answer.Columns)
	}
	if answer := run(t, d, `select 1; drop table d.orders`); answer != nil {
		t.Errorf("a script that ends in DROP answered %v", answer)
	}
}

func TestEachStatementIsReportedUpToTheFailure(t *testing.T) {
	d := withOrders(t, testkit.Open(t, duckdb.Open), false)
	const script = `declare ids array<int64>; set ids = [1, 2]; delete d.orders where id = 1; update d.orders set id = 'x' where true; drop table d.orders`
	var reports []engine.Executed
	_, err := d.Execute(script, func(e engine.Executed) { reports = append(reports, e) })
	failure, _ := errors.AsType[*diag.Error](err)
	if len(reports) != 4 || !errors.Is(reports[3].Err, err) || script[failure.Place.Start:failure.Place.End] != "'x'" {
		t.Fatalf("got %v, %v", reports, err)
	}
	want := engine.Executed{Start: 26, End: 42, Variables: scenario.Object{{Key: "ids", Value: "[1, 2]"}}}
	if !reflect.DeepEqual(reports[1], want) {
		t.Errorf("got %v", reports[1])
	}
	if got := show(t, d, "orders"); got != "2,2025-05-21,paid | 3,~,~" {
		t.Errorf("got %s", got)
	}
	if _, err := d.Execute(`select ids`, nil); diag.CodeOf(err) != duck.QueryError {
		t.Errorf("a variable outlived its job: %v", err)
	}
}

func TestSelectAndDescribeChangeNothing(t *testing.T) {
	d := withOrders(t, testkit.Open(t, duckdb.Open), false)
	const script = `declare n default 1; delete d.orders where id = n; select id from d.orders`
	contents, err := d.Select(script)
	testkit.Check(t, err)
	columns, err := d.Describe(script)
	testkit.Check(t, err)
	if len(contents.Rows) != 2 || !slices.Equal(columns, []scenario.Column{{Name: "id", Type: "INT64"}}) {
		t.Errorf("got %v, %v", contents, columns)
	}
	if rows := run(t, d, `select id from d.orders`).Rows; len(rows) != 3 {
		t.Errorf("got %v", rows)
	}
	if d.OnlyReads(script) || !d.OnlyReads(`declare n int64; set n = 1; select n`) {
		t.Error("OnlyReads is wrong")
	}
}

func TestWrittenChangesOnlyWithTheRow(t *testing.T) {
	d := withOrders(t, testkit.Open(t, duckdb.Open), false)
	run(t, d, `update d.orders set status = status where id = 2`)
	testkit.Check(t, d.addColumns(named("orders"), []dbt.Column{{Name: "note", Type: "STRING"}}))
	contents, err := d.Read(named("orders"))
	testkit.Check(t, err)
	if rows := contents.Rows; rows[0].Written != rows[2].Written || rows[1].Written <= rows[0].Written || len(rows[0].Cells) != 4 {
		t.Errorf("got %v", rows)
	}
}

func TestCopyPartition(t *testing.T) {
	e := testkit.Open(t, duckdb.Open)
	for _, c := range []struct{ layout, a, b, id, want string }{
		{"k", "date '2025-05-20'", "date '2025-05-21'", "20250520", "2025-05-20: 2025-05-20,new | 2025-05-21: 2025-05-21,old"},
		{"k", "date '2025-05-20'", "null", "__NULL__", "NULL: ~,new | 2025-05-20: 2025-05-20,old"},
		{"date_trunc(k, month)", "date '2025-05-20'", "date '2025-06-01'", "202506", "2025-05: 2025-05-20,old | 2025-06: 2025-06-01,new"},
		{"date_trunc(k, year)", "date '1950-05-20'", "date '2025-06-01'", "2025", "UNPARTITIONED: 1950-05-20,old | 2025: 2025-06-01,new"},
		{"timestamp_trunc(k, hour)", "timestamp '2025-05-20 09:59:00'", "null", "2025052009", "NULL: ~,old | 2025-05-20 09: 2025-05-20 09:59:00,new"},
		{"range_bucket(k, generate_array(-5, 100, 10))", "-1", "5", "-5", "-5: -1,new | 5: 5,old"},
	} {
		d := withOrders(t, e, false)
		for _, name := range []string{"old", "new"} {
			run(t, d, "create table d."+name+" partition by "+c.layout+" as select k, '"+name+"' as v from unnest(["+c.a+", "+c.b+"]) k")
		}
		testkit.Check(t, d.copyPartition(named("new"), named("old"), c.id))
		if got := show(t, d, "old"); got != c.want {
			t.Errorf("%s: got %s", c.layout, got)
		}
		run(t, d, `truncate table d.new`)
		testkit.Check(t, d.copyPartition(named("new"), named("old"), c.id))
		if got := show(t, d, "old"); strings.Contains(got, "new") || !strings.Contains(got, "old") {
			t.Errorf("%s: an empty partition left %s", c.layout, got)
		}
		if err := d.copyPartition(named("new"), named("old"), "7"); diag.CodeOf(err) != duck.QueryError {
			t.Errorf("%s: a wrong id gave %v", c.layout, err)
		}
	}
}

func TestSpareTablesAreDropped(t *testing.T) {
	e := testkit.Open(t, duckdb.Open)
	run(t, withOrders(t, e, false), `create table d.a as select 1 as n; create table d.b as select 1 as n`)
	d := withOrders(t, e, false)
	const width = 25
	var wide []scenario.Column
	for i := range width {
		wide = append(wide, scenario.Column{Name: columnName(i), Type: "INT64"})
	}
	load := func(n int) string {
		testkit.Check(t, d.Load(named("wide"), wide, []scenario.Row{{new(strconv.Itoa(n))}}))
		return d.find(named("wide")).storage
	}
	const mostSpareTables = spareColumnsPerTimeline / width
	for n := range mostSpareTables + 5 {
		if often := load(0); load(n+1) == often || d.held[often].rows != 1 {
			t.Fatalf("after %d others, the table in constant use is gone", n)
		}
	}
	d.remove(named("wide"))
	show(t, d, "orders")
	rows, err := e.Query(`select table_name from duckdb_tables()`)
	testkit.Check(t, err)
	if len(rows) > mostSpareTables+2 || !reflect.DeepEqual(d.Tables(), [][]string{named("orders")}) {
		t.Errorf("DuckDB holds %d tables for %v", len(rows), d.Tables())
	}
	testkit.Check(t, d.Close())
}

func TestEngineErrors(t *testing.T) {
	e := testkit.Open(t, duckdb.Open)
	for sql, want := range map[string]string{
		`select cast('x' as bigint)`:                                         duck.QueryError,
		`select 9223372036854775807 + 1`:                                     duck.QueryError,
		`select (select unnest([1, 2]))`:                                     duck.QueryError,
		`select ` + duck.Raise("emulate.no_columns"):                         duck.QueryError,
		`select ` + duck.RaiseUnsupported("emulate.inside_partition"):        duck.UnsupportedSQL,
		`select nothing, ` + duck.Raise(multipleMatchesKey):                  duck.UnsupportedSQL,
		`select cast('` + duck.RejectMark + multipleMatchesKey + `' as int)`: duck.QueryError,
		`select from from`:                                                   duck.UnsupportedSQL,
	} {
		if _, err := e.Query(sql); diag.CodeOf(engineError(err)) != want {
			t.Errorf("%s: %v is not %s", sql, err, want)
		}
	}
}

func TestZonesComeFromRows(t *testing.T) {
	d := withOrders(t, testkit.Open(t, duckdb.Open), false)
	testkit.Check(t, d.Load(named("shops"), []scenario.Column{{Name: "zone", Type: "STRING"}}, []scenario.Row{{new("America/Denver")}, {new("Asia/Tokyo")}}))
	run(t, d, "create table d.clocks as select current_datetime(zone) as shown from d.shops order by zone")
	if got := show(t, d, "clocks"); strings.ReplaceAll(got, "T", " ") != "2025-05-22 03:30:00 | 2025-05-22 18:30:00" {
		t.Errorf("got %s", got)
	}
}

func TestChanceIsNeverRemembered(t *testing.T) {
	d := withOrders(t, testkit.Open(t, duckdb.Open), false)
	const script = `declare id default generate_uuid(); create or replace table d.t as select id`
	run(t, d, script)
	first := show(t, d, "t")
	testkit.Check(t, d.Start(engine.Setup{}))
	run(t, d, strings.Replace(script, "d.t", "p.d.t", 1))
	if show(t, d, "t") == first {
		t.Errorf("two timelines drew %s", first)
	}
}

func TestFewRowsSortAsManyDo(t *testing.T) {
	d := withOrders(t, testkit.Open(t, duckdb.Open), false)
	const values = `select * from unnest([null, -1.5, 0, 2, 10]) f, unnest([null, '', 'a', 'a b', 'B', '日']) s, unnest([struct([2, 1] as a), struct([10]), struct(array<int64>[])]) as n`
	few, err := d.Select(values)
	testkit.Check(t, err)
	many, err := d.Select(values + `, unnest(generate_array(1, 30)) copy`)
	testkit.Check(t, err)
	if len(few.Rows) != 90 || len(many.Rows) <= fewRows {
		t.Fatalf("got %d and %d rows", len(few.Rows), len(many.Rows))
	}
	for i, row := range few.Rows {
		if !reflect.DeepEqual(row.Cells, many.Rows[30*i].Cells[:len(row.Cells)]) {
			t.Fatalf("row %d is out of order", i)
		}
	}
}

func TestTheModelsOwnPartitionsAreListed(t *testing.T) {
	e := testkit.Must(duckdb.Open())(t)
	defer e.Close()
	d := withOrders(t, e, false)
	d.own = dbt.Relation{Database: "p", Schema: "d", Identifier: "t"}
	const ask = "select partition_id, total_rows from `p.d.INFORMATION_SCHEMA.PARTITIONS` where "
	for _, c := range [][2]string{
		{"", "[]"},
		{"create table d.t partition by day as select * from d.orders;", "[[20250520 1] [20250521 1] [__NULL__ 1]]"},
		{"drop table d.t; create table d.t as select * from d.orders;", "[[<nil> 3]]"},
	} {
		if got := fmt.Sprint(run(t, d, c[0]+ask+"table_name = 't' order by 1").Rows); got != c[1] {
			t.Errorf("%s: got %s", c[0], got)
		}
	}
	for _, filter := range []string{"true", "table_name = 'orders'", "table_name = 't' and storage_tier = 'ACTIVE'"} {
		if _, err := d.Execute(ask+filter, nil); diag.CodeOf(err) != duck.UnsupportedSQL {
			t.Errorf("%s: got %v", filter, err)
		}
	}
}

func TestAnyTextIsLoadedAsItIs(t *testing.T) {
	d := withOrders(t, testkit.Open(t, duckdb.Open), false)
	piece := rapid.SampledFrom([]string{`"`, `'`, `\`, ",", "[", "]", "{", "(", " ", "\n", "\t", "\x00", "NULL", "null", "a", "日", "\ufeff"})
	text := rapid.Map(rapid.SliceOfN(piece, 0, 6), func(pieces []string) string { return strings.Join(pieces, "") })
	rapid.Check(t, func(t *rapid.T) {
		rows := []scenario.Row{}
		for i, cell := range rapid.SliceOfN(rapid.Ptr(text, true), 0, 20).Draw(t, "cells") {
			rows = append(rows, scenario.Row{new(strconv.Itoa(i)), cell})
		}
		if err := d.Load(named("t"), []scenario.Column{{Name: "n", Type: "INT64"}, {Name: "s", Type: "STRING"}}, rows); err != nil {
			t.Fatal(err)
		}
		read, err := d.Read(named("t"))
		if err != nil || !slices.EqualFunc(read.Rows, rows, func(got engine.Row, want scenario.Row) bool { return reflect.DeepEqual(got.Cells, want) }) {
			t.Fatalf("got %v, %v", read.Rows, err)
		}
	})
}

func TestATableMadeAgainOfTheSameRowsIsWrittenAgain(t *testing.T) {
	d := withOrders(t, testkit.Open(t, duckdb.Open), false)
	create := func() (storage string, written int) {
		run(t, d, `create or replace table d.t as select * from d.orders`)
		return d.find(named("t")).storage, testkit.Must(d.Read(named("t")))(t).Rows[0].Written
	}
	firstStorage, first := create()
	if storage, written := create(); storage != firstStorage || written <= first {
		t.Errorf("%s written at %d, then %s at %d", firstStorage, first, storage, written)
	}
}

func TestAMergePassesOverAFaultInAColumnThatItDoesNotRead(t *testing.T) {
	d := withOrders(t, testkit.Open(t, duckdb.Open), false)
	run(t, d, `merge d.orders t using (select id + 10 as id, cast(concat('x', cast(id as string)) as int64) as unread from d.orders) s on false
		when not matched then insert (id) values (s.id)`)
	if rows := run(t, d, `select id from d.orders`).Rows; len(rows) != 6 {
		t.Errorf("got %v", rows)
	}
}
