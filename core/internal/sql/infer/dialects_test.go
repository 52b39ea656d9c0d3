package infer_test

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/internal/sql/infer"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/warehouse/athena"
	"github.com/increlab/increlab/core/internal/warehouse/duckdb"
	"github.com/increlab/increlab/core/internal/warehouse/postgres"
	"github.com/increlab/increlab/core/internal/warehouse/redshift"
	"github.com/increlab/increlab/core/internal/warehouse/snowflake"
	"github.com/increlab/increlab/core/internal/warehouse/spark"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

func init() { testkit.Seed(20250623, 100) }

func TestDialects(t *testing.T) {
	tables := func(path []string) []scenario.Column {
		return map[string][]scenario.Column{"t": {{Name: "a"}, {Name: "id"}}, "u": {{Name: "id"}, {Name: "b"}}}[path[len(path)-1]]
	}
	for _, c := range []struct {
		dialect   syntax.Dialect
		sql, want string
	}{
		{snowflake.Dialect, "select top 3 a, \"b c\", 'it\\'s, ' s // it's, x\n from t qualify 1 = 1", "A|b c|S"},
		{snowflake.Dialect, "select v:a.b[0].c::string c, v:x.y, {'a': 1, 'b': 2} o, try_cast(a as number(9)) n, count(*) k", "C:VARCHAR(16777216)|?|O|N:NUMBER(9,0)|K:NUMBER(18,0)"},
		{snowflake.Dialect, "select * exclude a rename id as k from t minus select 1", "K"},
		{snowflake.Dialect, "select * ilike '%D' from t", "id"},
		{snowflake.Dialect, "select f.* from t, lateral flatten(input => a, outer => true) f", "SEQ|KEY|PATH|INDEX|VALUE:VARIANT|THIS:VARIANT"},
		{snowflake.Dialect, "select * from t unpivot (v for k in (id))", "?"},
		{redshift.Dialect, `select "A", a::varchar v, a::varchar(9) w, nvl(a, 1) from t`, "a|v|w:character varying(9)|?"},
		{athena.Dialect, `select *, '\' "S" from t cross join unnest(a, a) with ordinality as x(p, q, n)`, "a|id|p|q|n|s"},
		{athena.Dialect, "select cast(a as varchar) v, transform(a, x -> x + 1) w, a + interval '1' day", "v:string|w|?"},
		{spark.Dialect, "select * except (a), \"x\ny\" `p``q`, r'\\' r from t lateral view outer explode(a) e as k, v distribute by id", "id|k|v|p`q|r"},
		{spark.Dialect, "select *, a + interval 3 days, array(1, 2) z, row_number() over (order by a) n from t left anti join u on true", "a|id|?|z|n:int"},
		{duckdb.Dialect, "from t", "a|id"},
		{duckdb.Dialect, "from t select ID, 4 // 2 as h, a::text s, group by all", "id|h|s:VARCHAR"},
		{duckdb.Dialect, "from t select ID, Total: 1 / 2, a::numeric s, group by all", "id|Total|s:DECIMAL(18,3)"},
		{duckdb.Dialect, "select min(columns('a.*')) as m, 1 x from t", "?|x"},
		{duckdb.Dialect, "select * from t join u using (id) anti join u v on true", "a|id|b"},
		{duckdb.Dialect, "select * from t union all by name select * from u", "a|id|b"},
	} {
		inferred, err := columnsOf(c.sql, c.dialect, tables)
		if got := strings.Join(columnsAndGaps(inferred), "|"); err != nil || got != c.want {
			t.Errorf("%s: got %s, %v; want %s", c.sql, got, err, c.want)
		}
	}
}

func TestNewlinesInQuotesAreFound(t *testing.T) {
	for dialect, sql := range map[syntax.Dialect]string{
		snowflake.Dialect: "// it's\nselect 'a\\'\n§'", redshift.Dialect: "select 'a\\'\n§'", athena.Dialect: "/* /* */ select '\\', '\n§'",
		syntax.GoogleSQL: "-- it's\n'''a\n§'''",
		spark.Dialect:    "select r'\\', `\\`, \"\n§\"", duckdb.Dialect: "select 4 // 2, $a$\n§$a$",
	} {
		if laidOut := sqltext.Tidy(sql+"\nx", dialect); strings.Contains(laidOut, "\n§") || !strings.HasSuffix(laidOut, "\nx") {
			t.Errorf("%q is misread", sql)
		}
	}
}

func TestEveryDialectReadsAnyText(t *testing.T) {
	words := strings.Fields(`select from t a * ( ) [ ] { } : :: , . ' " \ ` + "`" + ` lateral view as anti join left asof top 1 except minus ilike 'x' interval - columns unnest sort by ‹x?›`)
	rapid.Check(t, func(t *rapid.T) {
		dialect := rapid.SampledFrom([]syntax.Dialect{syntax.GoogleSQL, postgres.Dialect, redshift.Dialect, duckdb.Dialect, snowflake.Dialect, athena.Dialect, spark.Dialect}).Draw(t, "dialect")
		sql := rapid.SampledFrom([]string{"select ", "select * from t ", ""}).Draw(t, "start") + strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 12).Draw(t, "words"), " ")
		script, parseErr := syntax.ParsePasted(sql, dialect, nil)
		got, err := columnsOf(sql, dialect, nil)
		if err != nil || parseErr != nil {
			t.Fatal(err, parseErr)
		}
		if want := infer.Columns(script, dialect, nil); !reflect.DeepEqual(got, want) {
			t.Fatalf("%s gives %v from the shared tree, and %v from its own", sql, got, want)
		}
	})
}
