package cost_test

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const (
	gib = 1 << 30
	mib = 1 << 20

	byDay     = "partition_by: {field: day, data_type: date}\n"
	byMonth   = "partition_by: {field: day, data_type: date, granularity: month}\n"
	threeDays = "partitions: [current_date, current_date - 1, current_date - 2]\n"
	window    = "day >= current_date - 2"
	watermark = "day > (select max(day) from {{ this }})"

	dynamic, static, copying = "insert_overwrite", "insert_overwrite_static", "insert_overwrite_copy"
)

// rides has four columns, so each is a quarter of a row. A day is 1 GiB and 400 are kept, so a figure in GiB is one in days.
func rides(filter, config string) scenario.Scenario {
	model := "select id, day, dock, fare from {{ ref('rides') }}"
	if filter != "" {
		model += " {% if is_incremental() %} where " + filter + " {% endif %}"
	}
	return scenario.Scenario{
		Model: model, Config: "materialized: incremental\nunique_key: id\n" + config,
		Scale: scenario.Scale{BytesPerDay: new(float64(gib)), DaysKept: new(400.0)},
	}
}

func compared(s scenario.Scenario) scenario.Comparison {
	return report.Compare(new(analysis.Cache), s, messages.English)
}

func paneOf(t *testing.T, s scenario.Scenario, id string) scenario.Pane {
	t.Helper()
	comparison := compared(s)
	i := slices.IndexFunc(comparison.Panes, func(pane scenario.Pane) bool { return pane.ID == id })
	if i < 0 {
		t.Fatalf("no pane %s: %v", id, comparison.Error)
	}
	return comparison.Panes[i]
}

// worked is a pane's cost, worked by hand. A high of 0 is the same as the low.
type worked struct {
	name      string
	scenario  scenario.Scenario
	pane      string
	low, high float64
}

func check(t *testing.T, unit float64, cases []worked) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			pane := paneOf(t, c.scenario, c.pane)
			if pane.Cost == nil {
				t.Fatalf("no cost: %v", pane.Error)
			}
			// Each statement is rounded to a whole byte.
			const rounding = 1000
			high := cmp.Or(c.high, c.low)
			if got := pane.Cost; math.Abs(got.Low-c.low*unit) > rounding || math.Abs(got.High-high*unit) > rounding {
				t.Errorf("got %v to %v, want %v to %v\n%v", got.Low/unit, got.High/unit, c.low, high, got.Steps)
			}
		})
	}
}

func with(s scenario.Scenario, change func(*scenario.Scenario)) scenario.Scenario {
	change(&s)
	return s
}

func TestUpstreamLayout(t *testing.T) {
	laidOut := func(partitionBy scenario.Object, clusterBy ...string) scenario.Scenario {
		return with(rides(window, byDay), func(s *scenario.Scenario) {
			s.Inputs = []scenario.Input{{Ref: "rides", PartitionBy: partitionBy, ClusterBy: clusterBy}}
		})
	}
	by := func(field string) scenario.Object { return scenario.Object{{Key: "field", Value: field}} }
	check(t, gib, []worked{
		{"not known", laidOut(nil), "append", 3, 0},
		{"on the filter's column", laidOut(by("Day")), "append", 3, 0},
		{"on another", laidOut(by("billed_on")), "append", 400, 0},
		{"not partitioned", laidOut(scenario.Object{}), "append", 400, 0},
		{"only clustered", laidOut(scenario.Object{}, "day"), "append", 3, 400},
	})
}

func TestEachStrategy(t *testing.T) {
	const S, N, T, p, K = 3, 3, 3, 3 * 0.25, 400 * 0.25
	plain, checked := rides(window, byDay), rides(window, byDay+"on_schema_change: fail\n")
	check(t, gib, []worked{
		{"merge without a key", plain, "append", S, 0},
		{"merge with a key", plain, "merge", S + K + T, S + 400},
		{"dynamic overwrite", plain, dynamic, S + p + N + T, 0},
		{"static overwrite", rides(window, byDay+threeDays), static, S + T, 0},
		{"dynamic copy", plain, copying, S + p, 0},
		{"static copy", rides(window, byDay+threeDays), copying, S, 0},
		{"microbatch: today and yesterday", plain, "microbatch", 2 * (1 + 0.25 + 1 + 1), 0},

		{"schema check, no key", checked, "append", S + N, 0},
		{"schema check, a key", checked, "merge", S + N + K + T, S + N + 400},
		{"schema check, static", rides(window, byDay+threeDays+"on_schema_change: fail\n"), static, S + N + T, 0},
		{"schema check, dynamic", checked, dynamic, S + p + N + T, 0},
		{"schema check, copy", checked, copying, S + p, 0},
	})
}

func TestMerges(t *testing.T) {
	predicate := func(text string) scenario.Scenario {
		return rides(window, byDay+`incremental_predicates: ["DBT_INTERNAL_DEST.`+text+`"]`)
	}
	typed := with(rides(window, byDay), func(s *scenario.Scenario) {
		s.Columns = []scenario.Column{{Name: "id", Type: "int64"}, {Name: "day", Type: "date"}, {Name: "dock", Type: "string"}, {Name: "fare", Type: "numeric"}}
	})
	check(t, gib, []worked{
		{"no partitions", rides(window, ""), "merge", 3 + 100 + 400, 0},
		{"a predicate of 8 days", predicate("day >= current_date - 7"), "merge", 3 + 8*0.25 + 3, 3 + 8},
		{"a predicate on another column", predicate("fare > 0"), "merge", 3 + 100 + 3, 3 + 400},
		{"a predicate with a subquery", predicate("day >= (select min(day) from starts)"), "merge", 3 + 100 + 3, 3 + 400},
		{"an always-true filter", rides(window, byDay+"require_partition_filter: true"), "merge", 3 + 100 + 3, 3 + 400},
		{"a key of two columns", with(rides(window, byDay), func(s *scenario.Scenario) {
			s.Override = scenario.Object{{Key: "unique_key", Value: []any{"id", "dock"}}}
		}), "merge", 3 + 200 + 3, 3 + 400},
		{"a key of 8 bytes in 64", typed, "merge", 3 + 400*8/64 + 3, 3 + 400},
		{"unknown columns", with(rides(window, byDay), func(s *scenario.Scenario) {
			s.Model = strings.Replace(s.Model, "id, day, dock, fare", "*", 1)
		}), "merge", 3 + 400*0.05 + 3, 3 + 400},
	})
}

func TestFilters(t *testing.T) {
	selecting := func(days float64, filter string) scenario.Scenario {
		return with(rides(filter, byDay), func(s *scenario.Scenario) { s.Scale.DaysSelected = &days })
	}
	check(t, gib, []worked{
		{"a union with the table's own rows", rides(window+" union all select * from {{ this }}", byDay), "append", 3 + 400, 0},
		{"a star of which any part may be used", rides("id not in (select id from (select * from {{ this }}))", byDay), "append", 400 + 100, 400 + 400},
		{"a watermark reads its column and the whole source", rides(watermark, byDay), "append", 400 + 100, 0},
		{"but only a day is new", rides(watermark, byDay), dynamic, 400 + 100 + 0.25 + 1 + 1, 0},
		{"a watermark with a filter of its own", rides("day > (select max(day) from {{ this }} where day > current_date - 9)", byDay), "append", 400 + 0.25, 400 + 100},
		{"a date part is no column", rides("day > (select date_trunc(max(t.day), month) from {{ this }} t)", byDay), "append", 400 + 100, 0},
		{"not in", rides("id not in (select id from {{ this }})", byDay), "append", 400 + 100, 0},
		{"not exists", rides("not exists (select * from {{ this }} t where t.id = rides.id and t.dock = rides.dock)", byDay), "append", 400 + 200, 0},
		{"_dbt_max_partition reads its column, and prunes", selecting(3, "day >= _dbt_max_partition"), dynamic, 100 + 3 + 0.75 + 3 + 3, 0},
		{"no filter", rides("", byDay), dynamic, 400 + 100 + 400 + 400, 0},
		{"no filter, but days are given", selecting(5, ""), "append", 5, 400},
		{"a filter that cannot be read", selecting(5, "{{ recent('day') }}"), "append", 5, 400},
		{"the scale beats the filter", selecting(10, window), "append", 10, 0},
		{"more selected than kept", selecting(900, window), dynamic, 400 + 100 + 400 + 400, 0},
	})
}

func TestPartitions(t *testing.T) {
	const staged = 3 + 0.75 + 3
	check(t, gib, []worked{
		{"a month holds up to 29 days more", rides(window, byMonth), dynamic, staged + 3, staged + 32},
		{"hours", rides("day >= timestamp_sub(current_timestamp(), interval 6 hour)", "partition_by: {field: day, data_type: timestamp, granularity: hour}"), dynamic, 0.25 * 3.25, 0},
		{"hours of a day's partition", rides("day >= timestamp_sub(current_timestamp(), interval 6 hour)", "partition_by: {field: day, data_type: timestamp}"), dynamic, 0.25 * 3.25, 0.25*2.25 + 1},
		{"datetime_trunc may not prune", rides(window, "partition_by: {field: day, data_type: datetime}"), dynamic, staged + 3, staged + 400},
		{"MOD does not", rides(window, "partition_by: {field: id, data_type: int64, range: {start: 0, end: 90, interval: 10}}"), dynamic, staged + 400, 0},
		{"a list wider than the filter", rides("day >= current_date", byDay+threeDays), static, 1 + 3, 0},
		{"a list narrower than the filter", rides("day >= current_date - 6", byDay+threeDays), static, 7 + 3, 7 + 7},
		{"a partition listed twice", rides("day >= current_date", byDay+`partitions: [current_date, "'2025-06-23'"]`), static, 1 + 1, 0},
		{"a list derived from the filter", rides(window, byDay), static, 3 + 3, 0},
		{"ingestion time", rides(window, "partition_by: {field: day, data_type: date, time_ingestion_partitioning: true}"), copying, 3 + 0.75, 0},
	})
}

func TestBatches(t *testing.T) {
	const own, batch = "incremental_strategy: microbatch\nevent_time: day\nbegin: '2025-06-04'\n", 1 + 0.25 + 1 + 1
	const daily = own + "batch_size: day\npartition_by: {field: day, data_type: date, granularity: day"
	batched := func(config string, run scenario.Run) scenario.Scenario {
		return with(rides("", config), func(s *scenario.Scenario) { s.Inputs, s.Run = []scenario.Input{{Ref: "rides", EventTime: "day"}}, run })
	}
	check(t, gib, []worked{
		{"a lookback of 3", batched(daily+"}\nlookback: 3", scenario.Run{}), "microbatch", 4 * batch, 0},
		{"batches that the pane leaves out", batched(daily+"}\nlookback: 29", scenario.Run{}), "microbatch", 30 * batch, 0},
		{"copying", batched(daily+", copy_partitions: true}", scenario.Run{}), "microbatch", 2 * (1 + 0.25), 0},
		{"months", batched(own+"batch_size: month\n"+byMonth, scenario.Run{}), "microbatch", 2 * 30 * batch, 0},
		{"a backfill", batched(daily+"}", scenario.Run{EventTimeStart: "2025-05-01", EventTimeEnd: "2025-05-16"}), "microbatch", 15 * batch, 0},
		{"a watermark in each batch", rides(watermark, byDay), "microbatch", 2 * (100 + batch), 0},
		{"a watermark that batches skip", rides("true {% if not model.batch %} and "+watermark+"{% endif %}", byDay), "microbatch", 2 * batch, 0},
		{"no input has an event_time", rides("", daily+"}"), "microbatch", 2 * 400 * batch, 0},
		// The first of 20 batches creates the table. The others find their partitions empty, and pay the minimum for them.
		{"a full refresh", batched(daily+"}", scenario.Run{FullRefresh: true}), "microbatch", 20 + 19*(20+5+20+10.0/1024), 0},
	})
}

func TestRebuildsReadAllHistory(t *testing.T) {
	refresh := with(rides(watermark, byDay), func(s *scenario.Scenario) { s.Run.FullRefresh = true })
	first := with(rides(window, byDay), func(s *scenario.Scenario) { s.Existing = &scenario.Existing{Kind: "none"} })
	for _, id := range []string{"append", "merge", dynamic, static, copying} {
		check(t, gib, []worked{{"full refresh of " + id, refresh, id, 400, 0}, {"first run of " + id, first, id, 400, 0}})
	}
	if got := compared(rides(window, byDay)).Costing.FullRefresh.Range; got != (scenario.Range{Low: 400 * gib, High: 400 * gib}) {
		t.Errorf("the full refresh beside the panes is %v", got)
	}
}

func TestRetypingRebuildsTheTable(t *testing.T) {
	s := rides(window, byDay+"on_schema_change: sync_all_columns")
	s.Columns = []scenario.Column{{Name: "id", Type: "int64"}, {Name: "day", Type: "date"}, {Name: "dock", Type: "int64"}, {Name: "fare", Type: "float64"}}
	s.Existing = &scenario.Existing{Columns: append(slices.Clone(s.Columns[:3]), scenario.Column{Name: "fare", Type: "int64"})}
	check(t, gib, []worked{{"S, the table and N", s, "append", 3 + 400 + 3, 0}})
}

func TestMinimums(t *testing.T) {
	tiny := with(rides(window, byDay), func(s *scenario.Scenario) { s.Scale.BytesPerDay = new(100.0) })
	joined := with(tiny, func(s *scenario.Scenario) {
		s.Model = strings.Replace(s.Model, "{{ ref('rides') }}", "{{ ref('rides') }} join {{ ref('docks') }} using (dock)", 1)
	})
	check(t, 10*mib, []worked{
		{"the source", tiny, "append", 1, 0},
		{"two inputs", joined, "append", 2, 0},
		{"the source and the table", tiny, "merge", 2, 0},
		{"the source, the temp table twice, and the table", tiny, dynamic, 4, 0},
		{"the source and the temp table", tiny, copying, 2, 0},
		{"each batch", tiny, "microbatch", 2 * 4, 0},
	})
}

func TestDollars(t *testing.T) {
	s := rides(window, byDay)
	s.Scale = scenario.Scale{BytesPerDay: new(float64(512 * gib)), RunsPerDay: new(4.0), USDPerTiB: new(8.0)}
	// Three days are 1.5 TiB.
	if got := paneOf(t, s, "append").Cost; got.USDPerRun.Low != 12 || got.USDPerMonth.High != 12*4*30 {
		t.Errorf("got %v a run and %v a month", got.USDPerRun, got.USDPerMonth)
	}
}

func TestWhatHasNoCost(t *testing.T) {
	if pane := paneOf(t, rides(window, byDay), "delete+insert"); pane.Cost != nil {
		t.Errorf("a pane on another warehouse costs %v", pane.Cost)
	}
	if pane := paneOf(t, rides(window, "incremental_strategy: insert_overwrite"), dynamic); pane.Error == nil || pane.Cost != nil {
		t.Errorf("a pane with the error %v costs %v", pane.Error, pane.Cost)
	}
	postgres := compared(with(rides(window, ""), func(s *scenario.Scenario) { s.Adapter = "postgres" }))
	if postgres.Costing != nil || slices.ContainsFunc(postgres.Panes, func(pane scenario.Pane) bool { return pane.Cost != nil }) {
		t.Errorf("Postgres has costs: %v", postgres.Costing)
	}
}

func TestReasons(t *testing.T) {
	for _, c := range []struct {
		scenario   scenario.Scenario
		pane, want string
	}{
		{rides(window, byDay), "append", "3 GiB: 3 days of the source"},
		{rides(watermark, byDay), "append", "400 GiB: the whole source. The filter compares with a subquery"},
		{rides(watermark, byDay), "append", "100 GiB: day over the whole table"},
		{rides(window, byDay), "merge", "3–300 GiB: the old rows"},
		{rides(window, byDay), copying, "Free: copying a partition"},
		{rides(window, byDay), copying, "Free: it reads no rows"},
		{rides(window, "post_hook: delete from log where true"), "append", "Not estimated: this SQL is your own"},
		{rides(window, "sql_header: declare n int64;"), "append", "Not estimated: whatever sql_header reads"},
		{with(rides(window, ""), func(s *scenario.Scenario) { s.Scale.BytesPerDay = new(float64(mib)) }), "append", "7 MiB: added because"},
	} {
		var reasons []string
		for _, step := range paneOf(t, c.scenario, c.pane).Cost.Steps {
			reasons = append(reasons, step.Reasons...)
		}
		if !slices.ContainsFunc(reasons, func(reason string) bool { return strings.HasPrefix(reason, c.want) }) {
			t.Errorf("%s lacks %q in %q", c.pane, c.want, reasons)
		}
	}
}

func TestScaleInForce(t *testing.T) {
	for _, c := range []struct {
		filter        string
		days          float64
		read, assumed bool
	}{
		{window, 3, true, false},
		{"", 365, true, false},
		{watermark, 1, false, true},
		{"day > (select date_sub(max(day), interval 3 day) from {{ this }})", 4, true, true},
		{"{{ recent('day') }}", 1, false, true},
	} {
		s := rides(c.filter, byDay)
		s.Scale = scenario.Scale{}
		costing := compared(s).Costing
		assumes := func(code string) bool {
			return slices.ContainsFunc(costing.Assumptions, func(a scenario.Assumption) bool { return a.Code == code })
		}
		scale := costing.Scale
		if *scale.DaysSelected != c.days || costing.DaysRead != c.read || assumes("days_selected") != c.assumed {
			t.Errorf("%q selects %v days, read %v, with %v", c.filter, *scale.DaysSelected, costing.DaysRead, costing.Assumptions)
		}
		if *scale.BytesPerDay != 10*gib || *scale.DaysKept != 365 || *scale.RunsPerDay != 1 || *scale.USDPerTiB != 6.25 {
			t.Errorf("the defaults are %v, %v, %v and %v", *scale.BytesPerDay, *scale.DaysKept, *scale.RunsPerDay, *scale.USDPerTiB)
		}
		for _, code := range []string{"bytes_per_day", "days_kept", "runs_per_day", "usd_per_tib", "source_partitioned", "clustering"} {
			if !assumes(code) {
				t.Errorf("%q does not assume %s", c.filter, code)
			}
		}
	}
}
