package selection_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

func init() { testkit.Seed(20250623, 100) }

// modelOn is a model whose table is analytics.m, run on Monday 2025-06-23 at 03:00 UTC.
func modelOn(t *testing.T, adapter, config string) *dbt.Model {
	t.Helper()
	s := scenario.Scenario{Name: "m", Model: "{{ config(materialized='incremental', " + config + ") }} select 1"}
	s.Run.Now = "2025-06-23T03:00:00Z"
	project := testkit.Must(dbt.Load(s, new(analysis.Cache)))(t)
	found := testkit.Must(warehouse.Find(adapter))(t)
	return testkit.Must(project.Parse(s, found))(t)
}

func read(model *dbt.Model, sql string) *selection.Selection {
	script, _ := syntax.Parse(sql, model.Traits.Dialect)
	return selection.Read(model, selection.Compiled{SQL: sql, Script: script}, selection.Compiled{SQL: "select * from events"})
}

func TestWhereAWindowBegins(t *testing.T) {
	for adapter, cases := range map[string]map[string]string{
		"bigquery": {
			"x >= current_date - 3":                                     "2025-06-20 00:00",
			"x > current_date - 3":                                      "2025-06-21 00:00",
			"not (current_date - (1 + 2) > x)":                          "2025-06-20 00:00",
			"date(x, 'Asia/Tokyo') >= current_date('-8')":               "2025-06-21 15:00",
			"extract(date from x at time zone '+05:30') = current_date": "2025-06-22 18:30",
			"x >= date_trunc(current_date - 1, week)":                   "2025-06-22 00:00",
			"x >= date_trunc(current_date - 1, week(monday))":           "2025-06-16 00:00",
			"x >= date_trunc(current_date, quarter)":                    "2025-04-01 00:00",
			"x >= date_sub(date(2025, 3, 31), interval 1 month)":        "2025-02-28 00:00",
			"date_trunc(x, month) > '2025-05-01'":                       "2025-06-01 00:00",
			"x >= timestamp_trunc(current_timestamp, day, 'UTC+9')":     "2025-06-22 15:00",
			"x >= timestamp('2025-01-01', 'America/New_York')":          "2025-01-01 05:00",
			"x >= dateadd(hour, -2 * 3, current_timestamp)":             "2025-06-22 21:00",
			"x >= format_date('%Y%m%d', current_date - 1)":              "2025-06-22 00:00",
			"coalesce(x, '2000-01-01') in (current_date, '2025-06-01')": "2025-06-01 00:00",
			"x >= (select max(x) - interval 1 hour from analytics.m)":   "2025-06-23 02:00",
		},
		"postgres": {
			"x >= now() - interval '1 day 2 hours'":                                  "2025-06-22 01:00",
			"x >= now() - 3 * '1 hour'::interval":                                    "2025-06-23 00:00",
			"x >= date_trunc('week', now() - interval '1' day)":                      "2025-06-16 00:00",
			"(x at time zone 'UTC' at time zone 'Asia/Tokyo')::date >= current_date": "2025-06-22 15:00",
			"convert_timezone('Asia/Tokyo', x)::date >= current_date":                "2025-06-22 15:00",
		},
	} {
		model := modelOn(t, adapter, "")
		for filter, want := range cases {
			b := read(model, "select * from events where "+filter).Branches[0]
			w := b.Window(b.Output("x").Column, selection.Run{Now: model.Now, Newest: model.Now})
			if len(w) == 0 || w[0].From.Format("2006-01-02 15:04") != want {
				t.Errorf("%s: %v, want it to begin at %s", filter, w, want)
			}
		}
	}
}

func TestExtentAndPruning(t *testing.T) {
	const where, unknown = "select * from events where ", -1
	model := modelOn(t, "bigquery", "partition_by={'field': 'day'}")
	for sql, want := range map[string]struct {
		days    float64
		pruning selection.Pruning
	}{
		"select * from events":                                               {unknown, selection.Unfiltered},
		where + "day < current_date":                                         {unknown, selection.Unfiltered},
		where + "day >= current_date - 3":                                    {4, selection.Prunes},
		where + "day in (current_date - 1, current_date - 7)":                {2, selection.Prunes},
		where + "ts > current_timestamp - interval 12 hour":                  {0.5, selection.Prunes},
		where + "day >= _dbt_max_partition - 2":                              {3, selection.Prunes},
		where + "ts > (select max(ts) from analytics.m)":                     {0, selection.BySubquery},
		where + "datetime_trunc(at_time, day) >= current_date":               {1, selection.MayNotPrune},
		where + "day + 1 >= current_date":                                    {2, selection.NeverPrunes},
		where + "coalesce(day, '2000-01-01') >= current_date":                {1, selection.NeverPrunes},
		where + "extract(month from day) = extract(month from current_date)": {unknown, selection.NeverPrunes},
		where + "day = current_date or status like 'a%'":                     {unknown, selection.NeverPrunes},
		where + "day = current_date or shipped is null":                      {unknown, selection.NeverPrunes},
		where + "day = current_date or day is null":                          {1, selection.Prunes},
		where + "day = current_date and (a = 1 or b = 2)":                    {1, selection.Prunes},
		where + "date_add(day, interval 1 day) >= current_date":              {2, selection.Prunes},
		where + "date_diff(current_date, day, day) < 5":                      {5, selection.Prunes},
		where + "-1 = date_diff(day, current_date, day)":                     {1, selection.Prunes},
		where + "timestamp_diff(current_timestamp, ts, hour) <= 11":          {0.5, selection.Prunes},
		where + "extract(year from day) = extract(year from current_date)":   {174, selection.Prunes},
		where + "extract(year from day) > 2024":                              {174, selection.Prunes},
		where + "format_date('%F', day) = '2025-06-22'":                      {1, selection.MayNotPrune},
		where + "parse_date('%Y%m%d', _table_suffix) = current_date":         {1, selection.Prunes},
		where + "‹a macro?›":                                                 {unknown, selection.Unreadable},
		"select day from events group by 1 having day = current_date":        {1, selection.Prunes},
		"with p as (select current_date - 1 d) " + where + "day >= 0 + @d":   {unknown, selection.Unreadable},
	} {
		s := read(model, sql)
		extent, known := s.Extent()
		if !known {
			extent.Days = unknown
		}
		if extent.Days != want.days || s.Pruning() != want.pruning {
			t.Errorf("%s: %v days and pruning %d, want %+v", sql, extent.Days, s.Pruning(), want)
		}
	}
}

func TestPredicatesBoundThePartitions(t *testing.T) {
	p := selection.ReadPredicates(modelOn(t, "bigquery", "partition_by={'field': 'day'}, incremental_predicates=['id > 0', 'DBT_INTERNAL_DEST.day > current_date - 7']"))
	if days, known := p.Days(); days != 7 || !known || p.Pruning() != selection.Prunes {
		t.Errorf("%v days, %v, pruning %d", days, known, p.Pruning())
	}
}

func TestQueriesThatMultiplyAreUnreadable(t *testing.T) {
	model := modelOn(t, "bigquery", "")
	for _, step := range []string{"select *, * from P", "select 1 from P a, P b", "select * from P union all select * from P", "select (select x from P) + x x from P"} {
		sql := "with c0 as (select x from events)"
		for i := range 60 {
			sql += fmt.Sprintf(", c%d as (%s)", i+1, strings.ReplaceAll(step, "P", fmt.Sprint("c", i)))
		}
		if s := read(model, sql+" select * from c60"); s.Pruning() != selection.Unreadable {
			t.Errorf("%s: pruning %d", step, s.Pruning())
		}
	}
}

func TestReachesIsTheFirstTimeThatAValueIsReached(t *testing.T) {
	model := modelOn(t, "bigquery", "")
	steps := []string{"date(%s)", "datetime(%s, '+05:45')", "timestamp(%s, '-3')", "date_trunc(%s, month)", "date_trunc(%s, week)", "(%s - interval 5 hour)", "(%s + 2)"}
	rapid.Check(t, func(t *rapid.T) {
		x := "x"
		for _, step := range rapid.SliceOfN(rapid.SampledFrom(steps), 0, 5).Draw(t, "steps") {
			x = fmt.Sprintf(step, x)
		}
		v := read(model, "select "+x+" as y from events").Branches[0].Output("y")
		goal := model.Now.Add(time.Duration(rapid.IntRange(-9000, 9000).Draw(t, "hours")) * time.Hour)
		if at := v.Reaches(goal); v.Origin != selection.FromColumn || v.At(at).Before(goal) || !v.At(at.Add(-moment.Tick)).Before(goal) {
			t.Fatalf("%s reaches %v at %v", x, goal, at)
		}
	})
}
