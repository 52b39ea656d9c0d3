//go:build cgo

package probe

import (
	"fmt"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

const (
	byParcel = "unique_key='parcel_id'"
	byDay    = "incremental_strategy='insert_overwrite', partition_by={'field': 'day', 'data_type': 'date'}"
	parcel   = "select parcel_id, depot_id, grams, date(sent_at) as day, synced_at from {{ ref('parcels') }}"
	unsynced = "where synced_at > (select coalesce(max(synced_at), timestamp '1990-01-01') from {{ this }})"
)

func model(config, query, filter string) scenario.Scenario {
	columns := func(list string) (columns []scenario.Column) {
		for column := range strings.SplitSeq(list, ", ") {
			name, kind, _ := strings.Cut(column, " ")
			columns = append(columns, scenario.Column{Name: name, Type: kind})
		}
		return columns
	}
	return scenario.Scenario{
		Model: fmt.Sprintf("{{ config(materialized='incremental', %s) }}\n%s\n{%% if is_incremental() %%}\n%s\n{%% endif %%}", config, query, filter),
		Inputs: []scenario.Input{
			{
				Ref: "parcels", Key: scenario.Names{"parcel_id"}, EventTime: "sent_at", LoadedAt: "synced_at",
				Columns: columns("parcel_id INT64, depot_id INT64, grams INT64, sent_at TIMESTAMP, synced_at TIMESTAMP"),
			},
			{Ref: "depots", Key: scenario.Names{"depot_id"}, Columns: columns("depot_id INT64, city STRING")},
		},
	}
}

func newSimulator(t *testing.T) *simulate.Simulator {
	t.Helper()
	engine := testkit.Must(duckdb.Open())(t)
	simulator := &simulate.Simulator{Engine: engine}
	t.Cleanup(func() {
		testkit.Check(t, simulator.Close())
		testkit.Check(t, engine.Close())
	})
	return simulator
}

// brief spells a verdict as the tests do: "holds", a reason, or a kind with the days that it stands.
func brief(r Result) string {
	switch {
	case r.HoldsDays != nil:
		return fmt.Sprint(r.Kind, " past ", *r.HoldsDays)
	case r.Verdict == scenario.Holds:
		return r.Verdict
	}
	return r.Kind + r.Reason
}

func TestVerdicts(t *testing.T) {
	type verdicts = map[scenario.Event]string
	hourly := model(byParcel, parcel, "where synced_at > timestamp_sub(current_timestamp(), interval 2 hour)")
	daily := hourly
	undeclared := func(filter string) scenario.Scenario {
		return scenario.Scenario{Model: model(byParcel, parcel, filter).Model}
	}
	hourly.Scale.RunsPerDay = new(24.0)
	fromFile := model(byParcel, "select parcel_id, synced_at from {{ source('post', 'parcels') }}", unsynced)
	fromFile.Adapter, fromFile.Inputs = "duckdb", []scenario.Input{{Source: "post", Table: "parcels", Location: "parcels.csv"}}
	oddTypes := model(byParcel, parcel, unsynced)
	oddTypes.Inputs[0].Columns = append(oddTypes.Inputs[0].Columns, scenario.Column{Name: "route", Type: "record"}, scenario.Column{Name: "label", Type: "barcode"})
	for name, c := range map[string]struct {
		model scenario.Scenario
		want  verdicts
	}{
		"a watermark": {model(byParcel, parcel, unsynced), verdicts{
			"ordinary": "holds", "rerun": "holds", "missed_run": "holds", "late_row": "holds", "update": "holds", "moved_row": "holds", "delete": "stale",
			"duplicate_key": "loses", "null_key": "holds", "tie": "loses", "empty_start": "holds", "lookup_change": "no_such_input",
		}},
		"a long lookback": {
			model(byParcel, parcel, "where date(sent_at) >= current_date() - 600"),
			verdicts{"late_row": "loses past 599", "missed_run": "loses past 599", "duplicate_key": "run_fails", "null_key": "repeats"},
		},
		"days of grace that analysis cannot follow": {
			model(byParcel, parcel, "where date(sent_at) >= date_trunc(if(extract(day from current_date()) <= 6, current_date() - 6, current_date()), month)"),
			verdicts{"ordinary": "holds", "late_row": "loses past 5"},
		},
		"a partition that is emptied": {model(byDay, parcel, ""), verdicts{"update": "holds", "delete": "stale past 0", "moved_row": "repeats past 0"}},
		"a month that is emptied": {
			model(strings.Replace(byDay, "'date'", "'date', 'granularity': 'month'", 1), parcel, ""), verdicts{"delete": "stale past 0"},
		},
		"the end of a year": {
			model(byParcel, parcel, "where extract(year from sent_at) = extract(year from current_date())"),
			verdicts{"ordinary": "loses", "rerun": "already_wrong"},
		},
		"a source that is a file": {fromFile, verdicts{"ordinary": "holds"}},
		"types that we lack":      {oddTypes, verdicts{"ordinary": "holds"}},
		"the end of a week":       {model(byParcel, parcel, "where date(sent_at) >= date_trunc(current_date(), isoweek)"), verdicts{"ordinary": "loses"}},
		"another zone's day":      {model(byParcel, parcel, "where date(sent_at, 'America/Lima') >= current_date() - 1"), verdicts{"ordinary": "loses"}},
		"hours, run hourly":       {hourly, verdicts{"ordinary": "holds", "missed_run": "loses"}},
		"hours, run daily":        {daily, verdicts{"ordinary": "loses"}},
		"a snapshot":              {model(byDay, "select current_date() as day, parcel_id from {{ ref('parcels') }}", ""), verdicts{"ordinary": "keeps_history"}},
		"no row gets through":     {model(byParcel, parcel+" where 1 = 0", ""), verdicts{"ordinary": "needs_rows", "tie": "needs_rows"}},
		"no new row is read":      {model(byParcel, parcel, "where false"), verdicts{"ordinary": "loses"}},
		"no made-up value suits":  {undeclared("where depot_id = extract(dayofyear from current_date()) + 1000"), verdicts{"ordinary": "needs_rows"}},
		"made-up rows are lost":   {undeclared("where date(sent_at) > (select max(day) from {{ this }})"), verdicts{"ordinary": "loses"}},
		"a macro holds the body":  {scenario.Scenario{Model: model(byParcel, "{{ latest('parcels') }}", "").Model}, verdicts{"ordinary": "needs_values"}},
		"no table is read":        {scenario.Scenario{Model: model(byParcel, "select 1 as parcel_id", "").Model}, verdicts{"ordinary": "no_such_input"}},
		"every build fails":       {model(byParcel, "select parcel_id, 1 / (grams - grams) as x from {{ ref('parcels') }}", ""), verdicts{"ordinary": "first_run_fails"}},
		"only later runs fail":    {model(byParcel, parcel, "where sent_at > current_date()"), verdicts{"ordinary": "run_fails"}},
		"a year that is over":     {model(byParcel, parcel+" where sent_at between '2019-01-01' and '2019-12-31'", ""), verdicts{"ordinary": "holds"}},
		"partitions that expire":  {model(byDay+", partition_expiration_days=20", parcel, ""), verdicts{"ordinary": "holds"}},
		"a lookup": {
			model(byParcel, "select parcel_id, synced_at, city from {{ ref('parcels') }} join {{ ref('depots') }} using (depot_id)", unsynced),
			verdicts{"lookup_change": "stale"},
		},
		"a lookup that is read again": {
			model(byParcel, "select parcel_id, city from {{ ref('parcels') }} join {{ ref('depots') }} using (depot_id)", ""),
			verdicts{"lookup_change": "holds"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			simulator := newSimulator(t)
			found := Search(simulator, c.model, Options{})
			testkit.Check(t, found.Err)
			if len(found.Results) != len(scenario.Events()) {
				t.Fatalf("%d results", len(found.Results))
			}
			for _, r := range found.Results {
				if want, stated := c.want[r.Event]; stated && brief(r) != want {
					t.Errorf("%s: %s, want %s. %s", r.Event, brief(r), want, r.Text)
				}
				if r.Verdict == scenario.Breaks {
					checkWitness(t, simulator, r)
				}
			}
		})
	}
}

func TestCausesOfAWrongOrdinaryDay(t *testing.T) {
	const lastDays, recent = "select * from (select depot_id, max(date(sent_at)) as day from {{ ref('parcels') }} group by 1)", " where date(sent_at) >= current_date - 3"
	whole := model("incremental_strategy='insert_overwrite'", "select parcel_id, sent_at from {{ ref('parcels') }}", recent)
	whole.Adapter = "snowflake"
	for cause, s := range map[string]scenario.Scenario{
		"replaces_table":  whole,
		"removes_nothing": model("unique_key=['depot_id', 'day']", lastDays, "where day >= current_date - 3"),
		"not_read_again": {Model: model("unique_key=['plan_id', 'valid_from']", "select * from (select plan_id, updated_at as valid_from, "+
			"lead(updated_at) over (partition by plan_id order by updated_at) as valid_to from {{ ref('price_changes') }})",
			"where valid_from > (select max(valid_from) from {{ this }})").Model},
		"window_moves_on": model(byParcel, parcel+recent, ""),
	} {
		found := Search(newSimulator(t), s, Options{})
		if testkit.Check(t, found.Err); found.Results[0].Cause != cause {
			t.Errorf("want %s, got %s: %s", cause, found.Results[0].Cause, found.Results[0].Text)
		}
	}
}

func checkWitness(t *testing.T, simulator *simulate.Simulator, r Result) {
	t.Helper()
	endsWrong := func(s *scenario.Scenario) bool {
		runs := simulator.Run(testkit.Must(simulate.Parse(new(analysis.Cache), *s, false))(t), simulate.History{}).Runs
		return goesWrong(runs[len(runs)-1])
	}
	if !endsWrong(r.Scenario) || r.Event != scenario.Ordinary && endsWrong(r.Control) {
		t.Errorf("%s: the witness must go wrong, and its control must not", r.Event)
	}
	if rows := strings.Count(r.Scenario.Inputs[0].CSV, "\n") - 1; rows > 3 || len(r.Scenario.Timeline) > 2 {
		t.Errorf("%s: %d rows and %d runs", r.Event, rows, len(r.Scenario.Timeline))
	}
	if strings.ContainsAny(r.Text.String()+r.Text.In("ja"), "{}") || strings.Contains(r.Text.String(), "probe.") {
		t.Errorf("%s: %s", r.Event, r.Text)
	}
}

func TestALateRowFailsTheModelOnlyWithinItsNeeds(t *testing.T) {
	s := model(byParcel, parcel, "where date(sent_at) >= current_date() - 5")
	const want = "When the row of parcels with parcel_id = 1 belongs to 2025-06-17 03:01 and arrives 5 days late, run 2 loses that row, " +
		"because the filter on line 4 reads only from 2025-06-18 00:00 on."
	for days, fails := range map[int]bool{4: false, 5: true} {
		s.Needs.LateDays = days
		late := Search(newSimulator(t), s, Options{}).Results[3]
		if late.Fails() != fails || late.Text.String() != want {
			t.Errorf("%d days: fails is %v. %s", days, late.Fails(), late.Text)
		}
	}
}

func TestAStoppedSearchKeepsOnlyFinishedVerdicts(t *testing.T) {
	told := 0
	found := Search(newSimulator(t), model(byParcel, parcel, unsynced), Options{
		Panes: []string{"all"}, Progress: func(Found) { told++ }, Stop: func() bool { return told == 2 },
	})
	if len(found.Results) != 2 || !found.Panes[0].Own || len(found.Panes[0].Results) != 2 || len(found.Panes[1].Results) != 0 {
		t.Errorf("%d results, and the panes %+v", len(found.Results), found.Panes)
	}
}
