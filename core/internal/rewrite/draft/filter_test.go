package draft_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/scenario"
)

const head = "{{ config(materialized='incremental') }}\n"

var long = strings.NewReplacer("<if>", "{% if is_incremental() %}", "<else>", "{% else %}", "<end>", "{% endif %}", "<e>", "{{ ref('events') }}", "<u>", "{{ ref('users') }}")

func subject(t *testing.T, sql string) *draft.Subject {
	t.Helper()
	s := scenario.Scenario{Model: head + long.Replace(sql), Inputs: []scenario.Input{
		{Ref: "events", Key: scenario.Names{"id"}, EventTime: "ts", LoadedAt: "loaded_at", Columns: []scenario.Column{
			{Name: "id", Type: "int64"}, {Name: "user_id", Type: "int64"}, {Name: "ts", Type: "timestamp"}, {Name: "loaded_at", Type: "timestamp"},
		}},
		{Ref: "users", Columns: []scenario.Column{{Name: "user_id", Type: "int64"}, {Name: "seen_at", Type: "timestamp"}}},
	}}
	model, err := new(analysis.Cache).Parse(s)
	if err != nil {
		t.Fatal(err)
	}
	return &draft.Subject{Scenario: s, Model: analysis.Of(model), Inputs: s.Inputs}
}

func TestFilterIsReplacedAndRemovedInPlace(t *testing.T) {
	for _, c := range []struct{ name, model, replaced, removed string }{
		{"lines", "select * from <e>\n<if>\n  where ts > current_timestamp()\n<end>\n", "select * from <e>\n<if>\n  where X\n<end>\n", "select * from <e>\n"},
		{"one line", "select * from <e> <if>where ts > current_timestamp()<end> limit 9", "select * from <e> <if>where X<end> limit 9", "select * from <e> limit 9"},
		{"and, in a CTE", "with a as (\n  select * from <e> where id > 0\n  {%- if is_incremental() %}\n  and ts > '2024-01-01' and id > 1\n  {%- endif %}\n)\nselect * from a",
			"with a as (\n  select * from <e> where id > 0\n  {%- if is_incremental() %}\n  and X\n  {%- endif %}\n)\nselect * from a", "with a as (\n  select * from <e> where id > 0\n)\nselect * from a"},
		{"and last", "select * from <e> where <if> ts > '2024-01-01' and <end> id > 0", "select * from <e> where <if> X and <end> id > 0", "select * from <e> where id > 0"},
		{"else", "select * from <e>\n<if>\nwhere ts > '2024-01-01'\n<else>\nwhere id > 0\n<end>", "select * from <e>\n<if>\nwhere X\n<else>\nwhere id > 0\n<end>", "select * from <e>\n<if>\n<else>\nwhere id > 0\n<end>"},
		{"negated", "select * from <e> where {% if not is_incremental() %} true <else> ts > '2024-01-01' <end>", "select * from <e> where {% if not is_incremental() %} true <else> X <end>", "select * from <e> where {% if not is_incremental() %} true <else> 1 = 1 <end>"},
		{"set", "select * from <e>\n<if>\n{% set d = '2024-01-01' %}\nwhere ts > '{{ d }}'\n<end>", "select * from <e>\n<if>\n{% set d = '2024-01-01' %}\nwhere X\n<end>", "select * from <e>\n<if>\n{% set d = '2024-01-01' %}\n<end>"},
		{"comments", "select * from <e>\n<if>\n-- new\nwhere ts > '2024-01-01' -- why\nand id > 1\n<end>\n", "select * from <e>\n<if>\n-- new\nwhere -- why\nX\n<end>\n", "select * from <e>\n-- new\n-- why\n\n"},
		{"none", "SELECT *\r\nFROM <e> -- all\r\nLIMIT 9", "SELECT *\r\nFROM <e> -- all\r\n<if>\r\nWHERE X\r\n<end>\r\nLIMIT 9", "SELECT *\r\nFROM <e> -- all\r\nLIMIT 9"},
		{"none, beside an OR", "with a as (select * from <e> where id = 1 or id = 2) select * from a", "with a as (select * from <e> where (id = 1 or id = 2) <if> and X <end>) select * from a", "with a as (select * from <e> where id = 1 or id = 2) select * from a"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := subject(t, c.model)
			f, err := s.Filter()
			if err != nil {
				t.Fatal(err)
			}
			for want, edits := range map[string][]edit.Edit{c.replaced: f.Replace("X"), c.removed: f.Remove()} {
				if got, ok := edit.Apply(s.Scenario, edits...); !ok || got.Model != head+long.Replace(want) {
					t.Errorf("got %q (%v), want %q", got.Model, ok, long.Replace(want))
				}
			}
		})
	}
}

func TestTermsAreSpeltAtTheFilter(t *testing.T) {
	for _, c := range []struct{ model, day, loaded, stored string }{
		{"select date(E.ts, '{{ var('z', 'Asia/Tokyo') }}') as day, E.loaded_at as seen from <e> E left join <u> u using (user_id)", "date(E.ts, '{{ var('z', 'Asia/Tokyo') }}')", "E.loaded_at", "seen"},
		{"with a as (select ts as happened, loaded_at from <e> e) select date_trunc(date(a.happened), month) as day from a", "date_trunc(date(e.ts), month)", "e.loaded_at", ""},
		{"with a as (select date(ts) as d, loaded_at as l from <e>) select d as day, * from a <if> where d > current_date() <end>", "d", "l", "l"},
		{"select min(date(ts)) as day, max(loaded_at) as l from <e> group by id", "", "loaded_at", ""},
	} {
		f, err := subject(t, c.model).Filter()
		if err != nil {
			t.Fatal(c.model, err)
		}
		if day := f.Output("day").SQL; day != c.day || f.LoadTime.SQL != c.loaded || f.LoadTime.Stored != c.stored || f.Relation != "{{ ref('events') }}" {
			t.Errorf("%s: got %q, %q, %q, %q", c.model, day, f.LoadTime.SQL, f.LoadTime.Stored, f.Relation)
		}
	}
}

func TestEachSideHasItsFilters(t *testing.T) {
	for model, want := range map[string]string{
		"select ts from <e> <if> where ts > '2024-01-01' <end> union all select seen_at from <u> <if> where seen_at > '2024-02-01' <end>": "ts > '2024-01-01'; seen_at > '2024-02-01'; ",
		"select ts from <e> <if> where ts > '2024-01-01' <end> union all select seen_at from <u>":                                         "ts > '2024-01-01'; ; ",
		"select * from (select ts from <e> union all select seen_at from <u>) <if> where ts > '2024-01-01' <end>":                         "ts > '2024-01-01'; ",
		"{% set w = 'ts > current_timestamp()' %}select * from <e> <if>where {{ w }}<end>":                                                "{{ w }}; ",
		"with u as (select * from <u> <if> where seen_at > '2024-02-01' <end>), e as (select * from <e> <if> where ts > '2024-01-01' <end>) " +
			"select * from e left join u using (user_id)": "ts > '2024-01-01' with seen_at > '2024-02-01'; ",
	} {
		sides, err := subject(t, model).Filters()
		var got string
		for _, side := range sides {
			got += side.Text
			for _, other := range side.Others {
				got += " with " + other.Text
			}
			got += "; "
		}
		if got != want {
			t.Errorf("%s: got %q, %v", model, got, err)
		}
	}
}

func TestKeywordsTakeTheModelsCase(t *testing.T) {
	f, err := subject(t, "SELECT ts AS day FROM <e> <if> WHERE ts > '2024-01-01' <end>").Filter()
	if err != nil {
		t.Fatal(err)
	}
	got := f.Cased("day in ({{ a | join('and') }}) and e.date > date_sub(_dbt_max_partition, interval 1 month) -- or not")
	if want := "day IN ({{ a | join('and') }}) AND e.date > DATE_SUB(_dbt_max_partition, INTERVAL 1 MONTH) -- or not"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestFilterThatCannotBeFollowedIsRefused(t *testing.T) {
	for _, model := range []string{
		"{% set w = 'where ts > current_timestamp()' %}select * from <e> <if>{{ w }}<end>",
		"select * from <e> where ts > <if> current_timestamp() <else> '2020-01-01' <end>",
		"select * from <e> <if>{% if var('a', true) %} where ts > current_timestamp() <else> where id > 1 <end><end>",
		"select * from <e> where id = 1 or id = 2 <if> and ts > current_timestamp() <end>",
		"select ts from <e> <if> where ts > current_timestamp() <end> union all select seen_at from <u> <if> where seen_at > current_timestamp() <end>",
		"select * from <e> e join <u> u using (user_id) <if> where e.ts > current_timestamp() or u.seen_at > current_timestamp() <end>",
		"select * from <e> {% if var('few', false) %} where id < 9 <end>",
		"select 1 as id",
	} {
		_, err := subject(t, model).Filter()
		if refusal, ok := errors.AsType[*diag.Error](err); !ok || refusal.Code != draft.CannotRewrite {
			t.Errorf("%s: got %v", model, err)
		}
	}
}
