//go:build cgo

package emulate

import (
	"strings"
	"testing"
	"time"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/dialects/athena"
	"github.com/increlab/increlab/core/internal/rows/dialects/databricks"
	"github.com/increlab/increlab/core/internal/rows/dialects/postgres"
	"github.com/increlab/increlab/core/internal/rows/dialects/redshift"
	"github.com/increlab/increlab/core/internal/rows/dialects/snowflake"
	"github.com/increlab/increlab/core/internal/rows/dialects/spark"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

var dialects = map[string]*dialect.Dialect{
	"athena": athena.Dialect, "databricks": databricks.Dialect, "postgres": postgres.Dialect,
	"redshift": redshift.Dialect, "snowflake": snowflake.Dialect, "spark": spark.Dialect,
}

// withParcels starts a warehouse that has d.old (1 a x, 2 b y, 3 c NULL) and d.new (2 m y, 2 n y, 4 o z).
func withParcels(t *testing.T, d *Database, adapter string) {
	t.Helper()
	found := testkit.Must(warehouse.Find(adapter))(t)
	testkit.Check(t, d.Start(engine.Setup{Catalog: "p", Traits: found.Traits(), Types: found.Types(), Dialect: dialects[adapter]}))
	testkit.Check(t, d.SetClock(time.Date(2025, 5, 22, 9, 30, 0, 0, time.UTC)))
	var columns []scenario.Column
	for _, c := range [][2]string{{"id", "INT64"}, {"state", "STRING"}, {"depot", "STRING"}} {
		columns = append(columns, scenario.Column{Name: d.grammar.Fold(c[0], false), Type: d.LoadedType(c[1], "")})
	}
	row := func(id, state, depot string) scenario.Row { return scenario.Row{&id, &state, &depot} }
	testkit.Check(t, d.Load(named("old"), columns, []scenario.Row{row("1", "a", "x"), row("2", "b", "y"), {new("3"), new("c"), nil}}))
	testkit.Check(t, d.Load(named("new"), columns, []scenario.Row{row("2", "m", "y"), row("2", "n", "y"), row("4", "o", "z")}))
}

const (
	plain       = "create table d.t as select * from d.old;;"
	delta       = "create table d.t using delta as select * from d.old;;"
	iceberg     = "create table d.t with (table_type='iceberg') as select * from d.old;;"
	byDepot     = "create table d.t partitioned by (depot) as select * from d.old;;"
	dynamically = "set spark.sql.sources.partitionOverwriteMode = DYNAMIC;;"
	mergeOn     = "merge into d.t as t using d.new as s on s.id = t.id when matched "
	untouched   = "1,a,x | 2,b,y | 3,c,~"
	inDepots    = "NULL: 3,c,~ | x: 1,a,x | y: 2,b,y"
	failing     = "select 1 / (count(*) - count(id)) from d.old"
)

// Each case is jobs with ;; between them, sent as one build, and then the table d.t and the code of the job that failed.
var steps = []struct{ adapters, jobs, want, code string }{
	{"postgres redshift snowflake databricks", plain + mergeOn + "then update set state = s.state", untouched, engine.MergeMultipleMatches},
	{"postgres snowflake databricks", plain + mergeOn + "and s.state = 'n' then update set state = s.state", "1,a,x | 2,n,y | 3,c,~", ""},
	{"spark", delta + mergeOn + "and s.state = 'n' then update set *", untouched, engine.MergeMultipleMatches},
	{"postgres", plain + mergeOn + "then delete", untouched, engine.MergeMultipleMatches},
	{"snowflake databricks", plain + mergeOn + "then delete", "1,a,x | 3,c,~", ""},
	{"athena", iceberg + mergeOn + "and s.state = 'n' then update set state = s.state", "1,a,x | 2,n,y | 3,c,~", ""},
	{"athena", iceberg + mergeOn + "and s.state = 'q' then update set state = s.state", untouched, engine.MergeMultipleMatches},
	{"athena", iceberg + mergeOn + "and s.state = 'n' then delete when matched then update set state = s.state", untouched, "unsupported_sql"},
	{"snowflake", plain + "alter session set error_on_nondeterministic_merge = false;;" + mergeOn + "then update set state = s.state", "1,a,x | 2,m,y | 3,c,~", ""},
	{"postgres redshift snowflake", plain + "update d.t set state = s.state from d.new s where s.id = d.t.id", "1,a,x | 2,m,y | 3,c,~", ""},
	{"postgres redshift snowflake", plain + "delete from d.t using d.new s where s.id = t.id", "1,a,x | 3,c,~", ""},
	{"spark athena", plain + "delete from d.t where id = 1", untouched, "query_error"},
	{"databricks", plain + "merge with schema evolution into d.t t using (select 1 as id, 7 as kg) s on s.id = t.id when matched then update set *", "1,a,x,7 | 2,b,y,~ | 3,c,~,~", ""},
	{"databricks", plain + "merge into d.t t using (select 1 as id) s on s.id = t.id when matched then update set *", untouched, "query_error"},

	{"spark databricks", byDepot + "insert overwrite table d.t partition (depot) select * from d.new where id = 4", "z: 4,o,z", ""},
	{"spark", byDepot + dynamically + "insert overwrite d.t select 9, 'q', '' union all select 8, 'r', 'x'", "NULL: 9,q,~ | x: 8,r,x | y: 2,b,y", ""},
	{"spark", byDepot + "insert overwrite d.t partition (state) select * from d.new", inDepots, "query_error"},
	{"spark", plain + "insert overwrite d.t select * from d.t where id = 1", untouched, "query_error"},
	{"spark", plain + "insert overwrite d.t select * from d.new where id > (select max(id) from d.t)", "4,o,z", ""},
	{"spark", "create table d.t partitioned by (id) as select * from d.old where id = 1", "1: a,x,1", ""},
	{"athena", "create table d.t with (partitioned_by=ARRAY['id']) as select * from d.old", "", "query_error"},
	{"snowflake", plain + "insert overwrite into d.t (id) select id from d.t where id = 1", "1,~,~", ""},
	{"databricks", plain + "insert into d.t by name replace where id > 1 table d.new", "1,a,x | 2,m,y | 2,n,y | 4,o,z", ""},
	{"databricks", plain + "insert into d.t by name replace where id > 2 table d.new", untouched, "query_error"},
	{"databricks", plain + "insert into table d.t as t replace on (t.depot <=> s.depot) (select 9, 'q', null) as s", "1,a,x | 2,b,y | 9,q,~", ""},
	{"databricks", plain + "insert into d.t by name select 'z' as depot, 9 as id", untouched + " | 9,~,z", ""},
	{"databricks", plain + "insert into d.t by name select 9 as kg", untouched, "query_error"},

	{"postgres snowflake", "create table d.t as select null as state;;insert into d.t select state from d.old where id = 1", "~ | a", ""},
	{"athena", "create table d.t as select null as state", "", "query_error"},
	{"athena", "create table d.t as select current_timestamp as seen", "", "query_error"},
	{"athena", "create table d.t with (table_type='iceberg') as select current_timestamp as seen", "2025-05-22 09:30:00", ""},
	{"postgres redshift", plain + "insert into d.t select 9", untouched + " | 9,~,~", ""},
	{"snowflake spark athena", plain + "insert into d.t select 9", untouched, "query_error"},
	{"postgres redshift snowflake spark", plain + "insert into d.t select 9, id, null from d.old where id = 1", untouched + " | 9,1,~", ""},
	{"athena", plain + "insert into d.t select 9, id, null from d.old", untouched, "query_error"},
	{"postgres spark athena", plain + "insert into d.t select concat(state, ''), state, null from d.old", untouched, "query_error"},
	{"postgres snowflake athena", plain + "insert into d.t select id + 7.6, null, null from d.old where id = 1", untouched + " | 9,~,~", ""},
	{"spark databricks", plain + "insert into d.t select id + 7.6, null, null from d.old where id = 1", untouched + " | 8,~,~", ""},

	{"postgres", plain + "delete from d.t; " + failing, untouched, "query_error"},
	{"postgres snowflake databricks", plain + "delete from d.t;;" + failing, "", "query_error"},
	{"postgres redshift snowflake", plain + "begin;;delete from d.t;;" + failing, untouched, "query_error"},
	{"postgres redshift snowflake", plain + "begin;;delete from d.t;;commit;;" + failing, "", "query_error"},
	{"snowflake", plain + "begin;;delete from d.t;;drop table d.new;;" + failing, "", "query_error"},
	{"postgres", plain + "begin;;truncate d.t;;drop table d.new;;" + failing, untouched, "query_error"},
	{"redshift", plain + "begin;;truncate d.t;;" + failing, "", "query_error"},
	{"postgres redshift", plain + "begin;;vacuum d.t", untouched, "query_error"},
	{"postgres redshift databricks", plain + "vacuum d.t;;analyze d.t", untouched, ""},
	{"postgres", plain + "set work_mem = '1GB';;set time zone 'UTC';;set time zone 'Asia/Tokyo'", untouched, "unsupported_sql"},
	{"snowflake", plain + "alter session set query_tag = 'x';;alter session unset query_tag;;alter session set week_start = 7", untouched, "unsupported_sql"},

	{"postgres", "create table d.t (id int primary key, state text);;insert into d.t select id, state from d.new", "", "query_error"},
	{"redshift snowflake", "create table d.t (id int primary key, state text);;insert into d.t select id, state from d.new", "2,m | 2,n | 4,o", ""},
	{"postgres redshift snowflake", "create table d.t (depot text not null);;insert into d.t select depot from d.old", "", "query_error"},
	{"postgres", "create table d.t (depot text check (depot <> 'z'));;insert into d.t select depot from d.old;;insert into d.t values ('z')", "~ | x | y", "query_error"},
	{"postgres", plain + "create unique index on d.t (id);;insert into d.t select * from d.new where state = 'm'", untouched, "query_error"},
	{"postgres", plain + "alter table d.t add primary key (id);;alter table d.t add primary key (id)", untouched, "query_error"},
	{"postgres", plain + "create unique index u on d.t (id);;create unique index if not exists u on d.t (id)", untouched, ""},
	{"postgres", plain + "alter table d.t add constraint k unique (id);;alter table d.t drop constraint k;;insert into d.t select 3", "1,a,x | 2,b,y | 3,~,~ | 3,c,~", ""},
	{"snowflake athena", "create table d.t as select * from (d.old) order by (depot, id)", untouched, ""},
	{"redshift", "create view d.t as (select * from d.old) with no schema binding", untouched, ""},
	{"databricks", plain + "alter table d.t add constraint known check (depot <> 'z')", untouched, "query_error"},
	{"postgres", "create table d.t (kg numeric(4,1));;insert into d.t values (1.26)", "1.3", ""},
	{"postgres snowflake", "create table d.t (state varchar(2));;insert into d.t select state || 'long' from d.old", "", "query_error"},

	{"snowflake", plain + `alter table "P"."D"."T" add column "KG" float, "CM" float;;alter table d.t drop column state, cm`, "1,x,~ | 2,y,~ | 3,~,~", ""},
	{"snowflake", plain + "alter table d.t alter id set data type float", untouched, "query_error"},
	{"postgres", plain + "alter table d.t alter column id type text;;update d.t set id = id || '!'", "1!,a,x | 2!,b,y | 3!,c,~", ""},
	{"databricks", plain + "alter table d.t drop columns (state)", untouched, "query_error"},
	{"databricks", plain + "alter table d.t set tblproperties ('delta.columnMapping.mode' = 'name');;alter table d.t drop columns (state)", "1,x | 2,y | 3,~", ""},
	{"spark", byDepot + "alter table d.t add columns `kg` int, `cm` int", "NULL: 3,c,~,~,~ | x: 1,a,~,~,x | y: 2,b,~,~,y", ""},
	{"athena", plain + "alter table `d`.`t` replace columns (`depot` string, `id` bigint)", "~,3 | x,1 | y,2", ""},
	{"athena", "alter table `d`.`old` rename to `d`.`t`", untouched, ""},
}

func TestEachWarehouseRunsStepsItsOwnWay(t *testing.T) {
	d := New(testkit.Open(t, duckdb.Open))
	for _, c := range steps {
		for adapter := range strings.FieldsSeq(c.adapters) {
			withParcels(t, d, adapter)
			var err error
			jobs, sent := strings.Split(c.jobs, ";;"), 0
			for ; err == nil && sent < len(jobs); sent++ {
				_, err = d.Execute(jobs[sent], nil)
			}
			testkit.Check(t, d.Release())
			if got := show(t, d, "t"); got != c.want || sent < len(jobs) || (err == nil) != (c.code == "") || err != nil && diag.CodeOf(err) != c.code {
				t.Errorf("%s: %s\n got %q after %d jobs, with %v\nwant %q, with %q", adapter, c.jobs, got, sent, err, c.want, c.code)
			}
		}
	}
}

func TestGlueDeletesOnlyThePartitionsNamed(t *testing.T) {
	d := New(testkit.Open(t, duckdb.Open))
	for where, want := range map[string]string{
		"(depot='x' and id=1) or (depot='y' and id=-1)": "NULL/3: c,~,3 | y/2: b,y,2",
		"(depot='x' and id=None)":                       "unsupported_sql",
		"(state='a')":                                   "query_error",
	} {
		withParcels(t, d, "athena")
		run(t, d, "create table d.t with (partitioned_by=ARRAY['depot', 'id']) as select state, depot, id from d.old")
		err := d.Call(dbt.Job{Call: "delete_partitions", Relation: dbt.Relation{Database: "p", Schema: "d", Identifier: "t"}, Where: where}, nil)
		got := show(t, d, "t")
		if err != nil {
			got = diag.CodeOf(err)
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", where, got, want)
		}
	}
}

func TestTheCatalogHasTheWarehousesNames(t *testing.T) {
	d := New(testkit.Open(t, duckdb.Open))
	for adapter, want := range map[string]string{
		"postgres":   "n integer, kg numeric(6,2), s text, at timestamp without time zone",
		"redshift":   "n integer, kg numeric(6,2), s character varying(256), at timestamp without time zone",
		"snowflake":  "N NUMBER(38,0), KG NUMBER(6,2), S VARCHAR(16777216), AT TIMESTAMP_NTZ(9)",
		"databricks": "n int, kg decimal(6,2), s string, at timestamp",
		"athena":     "n int, kg decimal(6,2), s string, at timestamp",
	} {
		withParcels(t, d, adapter)
		run(t, d, "create table d.t (n int, kg decimal(6,2), s varchar, at timestamp)")
		table, _ := d.Table(named("t"))
		var got []string
		for _, c := range table.Columns {
			got = append(got, c.Name+" "+c.Type)
		}
		if got := strings.Join(got, ", "); got != want {
			t.Errorf("%s: got %s, want %s", adapter, got, want)
		}
	}
}
