package infer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/sql/infer"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/warehouse/postgres"
	"github.com/increlab/increlab/core/scenario"
	"pgregory.net/rapid"
)

func TestInferColumns(t *testing.T) {
	tables := func(path []string) []scenario.Column {
		return map[string][]scenario.Column{"t": {{Name: "a", Type: "DATE"}, {Name: "id"}}}[path[len(path)-1]]
	}
	for _, c := range []struct {
		dialect   syntax.Dialect
		sql, want string
	}{
		{syntax.GoogleSQL, "select t.a, 1 `数`, some weird thing as w, from my-p-1.d.t", "a:DATE 数:INT64 w"},
		{syntax.GoogleSQL, "with c as (select * except (id) from `p.d.t`) select * replace ('' as a) from c", "a:STRING"},
		{syntax.GoogleSQL, "select * from t join (select 1 id, 2 b) using (id)", "id a:DATE b:INT64"},
		{syntax.GoogleSQL, "select x, *, f(x) from other", "x ? ?"},
		{syntax.GoogleSQL, "select * from unnest([1]) n with offset", "n:INT64 offset:INT64"},
		{syntax.GoogleSQL, "select s.* from (select struct(1 as x) s)", "x:INT64"},
		{syntax.GoogleSQL, "select unique.* from (select array_agg(o order by a limit 1)[offset(0)] unique from t o group by id)", "a:DATE id"},
		{syntax.GoogleSQL, "select 1 a full union all by name select 1.5 a, '' b", "a b:STRING"},
		{syntax.GoogleSQL, "select a from t |> select b", "?"},
		{syntax.GoogleSQL, "select * from (select 1 k, 2 v, '' q) pivot (sum(v) s for q in ('Q1', 'x y' as z))", "k:INT64 s_Q1:INT64 s_z:INT64"},
		{syntax.GoogleSQL, "select * from (select 1 v, 2 h) pivot (count(v) n for h in (0, 12))", "n_0:INT64 n_12:INT64"},
		{syntax.GoogleSQL, "select * from (select 1 v, 2 h) pivot (count(v) for h in (7))", "_7:INT64"},
		{syntax.GoogleSQL, "select l.* from (select array_agg(struct(a, 1 as n)) list from t), unnest(list) l", "a:DATE n:INT64"},
		{syntax.GoogleSQL, "select any_value(o having max a).* from t o group by id", "a:DATE id"},
		{syntax.GoogleSQL, "select (select as struct 1 x, '' y).*", "x:INT64 y:STRING"},
		{syntax.GoogleSQL, "select * from t unpivot (v for k in (id))", "a:DATE v k"},
		{syntax.GoogleSQL, "select date_trunc(a, month) m, datetime_add(a, interval 1 hour) h from t", "m:DATE h"},
		{postgres.Dialect, "select x.* from (select true as x) x", "x"},
		{postgres.Dialect, `select distinct on (a) A::text, "B", count(*) filter (where x) from t`, "a:text B count:bigint"},
	} {
		inferred, err := columnsOf(c.sql, c.dialect, tables)
		got := columnsAndGaps(inferred)
		if err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, %v; want %s", c.sql, got, err, c.want)
		}
	}
}

// columnsAndGaps lists columns as name:type, and gaps as ?.
func columnsAndGaps(inferred infer.Result) (got []string) {
	for _, column := range inferred.Columns {
		got = append(got, strings.TrimSuffix(column.Name+":"+column.Type, ":"))
	}
	for _, gap := range slices.Backward(inferred.Gaps) {
		got = slices.Insert(got, gap.Index, "?")
	}
	return got
}

func TestNamesSurviveWrapping(t *testing.T) {
	wrappers := []string{"select * from (%s)", "with c as (%s) select c.* from c", "(%s) union all select * from u"}
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`[a-z日付]{1,5}`).Draw(t, "name")
		sql := "select odd new syntax as `" + name + "`"
		for _, wrapper := range rapid.SliceOfN(rapid.SampledFrom(wrappers), 0, 8).Draw(t, "wrappers") {
			sql = fmt.Sprintf(wrapper, sql)
		}
		if got, err := columnsOf(sql, syntax.GoogleSQL, nil); err != nil || got.Gaps != nil || !slices.Equal(got.Columns, []scenario.Column{{Name: name}}) {
			t.Fatalf("%s: got %v, %v", sql, got, err)
		}
	})
}

func columnsOf(sql string, dialect syntax.Dialect, tables func([]string) []scenario.Column) (infer.Result, error) {
	script, err := syntax.ParsePasted(sql, dialect, func() *syntax.Script {
		script, _ := syntax.Parse(sql, dialect)
		return script
	})
	if err != nil {
		return infer.Result{}, err
	}
	return infer.Columns(script, dialect, tables), nil
}
