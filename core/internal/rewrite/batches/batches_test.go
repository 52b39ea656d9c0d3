package batches

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

const (
	byDay   = "{{ config(materialized='incremental', incremental_strategy='insert_overwrite', partition_by={'field': 'day', 'data_type': 'date'}) }}\n"
	parcels = "select id, date(sent_at) as day from {{ ref('parcels') }}\n"
)

func later(filter string) string { return "{% if is_incremental() %}\n  " + filter + "\n{% endif %}\n" }

func subjectOf(s scenario.Scenario) *draft.Subject {
	cache := new(analysis.Cache)
	all := panes.New(cache, s).Panes
	own := all[slices.IndexFunc(all, func(p *panes.Pane) bool { return p.Own })]
	to := all[slices.IndexFunc(all, func(p *panes.Pane) bool { return p.Strategy.ID == "microbatch" })]
	return &draft.Subject{Cache: cache, Scenario: s, Model: own.Model, Pane: to.Scenario, To: to.Model, Strategy: to.Strategy, Needs: s.Needs}
}

func propose(t *testing.T, s scenario.Scenario) (draft.Candidate, scenario.Scenario, error) {
	t.Helper()
	found, err := Write(subjectOf(s))
	if len(found) == 0 {
		return draft.Candidate{}, s, err
	}
	s, _ = edit.Apply(s, found[0].Edits...)
	s.Inputs = found[0].Inputs
	return found[0], s, nil
}

func TestAnyDelayWithoutNeedsGetsAUsualLookback(t *testing.T) {
	for stated, want := range map[int]string{0: "4", 30: "31"} {
		s := scenario.Scenario{Model: byDay + parcels, Needs: scenario.Needs{LateDays: stated}}
		subject := subjectOf(s)
		subject.Needs.LateDays, subject.Before = 30, []scenario.EventResult{{Event: scenario.LateRow, Verdict: scenario.Holds}}
		found, _ := Write(subject)
		lookback, _ := found[0].Config.Get("lookback")
		said := slices.ContainsFunc(found[0].Changes, func(c draft.Change) bool { return c.Code == "late_days_assumed" })
		if fmt.Sprint(lookback) != want || said != (stated == 0) {
			t.Errorf("with %d days stated: lookback %v, %v", stated, lookback, found[0].Changes)
		}
	}
}

func TestTheFilterGoesAndItsWindowBecomesTheLookback(t *testing.T) {
	const listed = "{% set days = ['current_date', 'current_date - 1', 'current_date - 2'] %}\n\n"
	for name, c := range map[string]struct {
		model, macros, want string
		late, lookback      int
	}{
		"a window of days":  {model: byDay + parcels + later("where date(sent_at) >= current_date - 3"), lookback: 3},
		"a window of hours": {model: byDay + parcels + later("where sent_at >= timestamp_sub(current_timestamp(), interval 30 hour)"), lookback: 2},
		"late rows":         {model: byDay + parcels + later("where date(sent_at) >= current_date - 3"), late: 7, lookback: 8},
		"a watermark":       {model: byDay + parcels + later("where date(sent_at) >= date_sub(_dbt_max_partition, interval 4 day)"), lookback: 4},
		"a fixed date":      {model: byDay + parcels + later("where sent_at >= '2020-01-01'"), lookback: 1},
		"a printed date":    {model: byDay + parcels + later("where date(sent_at) >= '{{ run_started_at.date() - modules.datetime.timedelta(5) }}'"), lookback: 5},
		"a static list": {
			model: listed + strings.Replace(byDay, "}) }}", "}, partitions=days) }}", 1) + parcels + later("where date(sent_at) in ({{ days | join(',') }})"), lookback: 2,
		},
		"a macro": {
			model: byDay + parcels + "{{ recent('sent_at') }}\n", lookback: 6,
			macros: "{% macro recent(c) %}{% if is_incremental() %}where date({{ c }}) >= current_date - 6{% endif %}{% endmacro %}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			found, s, err := propose(t, scenario.Scenario{Model: c.model, Macros: c.macros, Needs: scenario.Needs{LateDays: c.late}})
			testkit.Check(t, err)
			lookback, _ := found.Config.Get("lookback")
			if s.Model != byDay+parcels || fmt.Sprint(lookback) != fmt.Sprint(c.lookback) || s.Inputs[0].EventTime != "sent_at" {
				t.Errorf("got lookback %v, inputs %+v and\n%s", lookback, s.Inputs, s.Model)
			}
		})
	}
}

func TestLookupsAreLeftUnfiltered(t *testing.T) {
	const query = "select p.id, date(p.sent_at) as day, d.city from %s p join {{ ref('depots')%s }} d on d.id = p.depot_id\n" +
		"where p.id not in (select id from {{ source('post', 'recalls')%[2]s }}) and p.kind in (select kind from {{ ref('kinds') }})\n"
	for adapter, driver := range map[string]string{"bigquery": "{{ ref('parcels') }}", "postgres": "(select * from {{ ref('parcels') }})"} {
		const config = "{{ config(materialized='incremental', unique_key='id', event_time='day') }}\n"
		_, s, err := propose(t, scenario.Scenario{
			Adapter: adapter, Model: config + fmt.Sprintf(query, "{{ ref('parcels') }}", "") + later("and p.sent_at >= current_date"),
			Inputs: []scenario.Input{{Ref: "depots", EventTime: "opened_at"}, {Source: "post", Table: "recalls", EventTime: "recalled_at"}},
		})
		if err != nil || s.Model != config+fmt.Sprintf(query, driver, ".render()") {
			t.Errorf("%s: got %v, and\n%s", adapter, err, s.Model)
		}
	}
}

func TestEachSideOfAUnionGetsItsEventTime(t *testing.T) {
	const letters = "union all\nselect id, posted_on from {{ source('post', 'letters') }}\n"
	_, s, err := propose(t, scenario.Scenario{Model: byDay + parcels + later("where date(sent_at) = current_date") + letters + later("where posted_on = current_date")})
	if err != nil || s.Model != byDay+parcels+letters || len(s.Inputs) != 2 || s.Inputs[1].EventTime != "posted_on" {
		t.Errorf("got %v, %+v and\n%s", err, s.Inputs, s.Model)
	}
}

func TestWhatBatchesCannotDoIsRefusedWithWhatToWrite(t *testing.T) {
	const from = " from {{ ref('parcels') }}"
	for query, want := range map[string]string{
		"select date(coalesce(sent_at, packed_at)) as day" + from:                                          "Compute it in an upstream model",
		"select id, min(date(sent_at)) as day" + from + " group by id":                                     "Compute it in an upstream model",
		"select date(sent_at) + 1 as day" + from:                                                           "Compute it in an upstream model",
		"select current_date as day" + from:                                                                "Compute it in an upstream model",
		"select date(sent_at, 'Asia/Tokyo') as day" + from:                                                 "Asia/Tokyo",
		"select date(sent_at, 'Europe/London') as day" + from:                                              "Europe/London",
		"select date_trunc(date(sent_at), week) as day" + from:                                             "Set batch_size",
		"select date(sent_at) as day from post.parcels":                                                    "plain ref()",
		"select date(sent_at) as day from {{ ref('parcels').render() }}":                                   "plain ref()",
		"select date(sent_at) as day" + from + " join {{ ref('kinds') }} using (kind)":                     "which input",
		"select date(sent_at) as day, sum(kg) over (partition by depot order by sent_at) as so_far" + from: "window function",
		"select date(closed_at) as day from {{ ref('depots') }}":                                           "opened_at",
		parcels + "where sent_at > {{ 'current_timestamp' if is_incremental() else \"'2020-01-01'\" }}":    "is_incremental()",
		parcels + later("union all select id, day from {{ this }}"):                                        "own table",
	} {
		_, _, err := propose(t, scenario.Scenario{Model: byDay + query, Inputs: []scenario.Input{{Ref: "depots", EventTime: "opened_at"}}})
		if diag.CodeOf(err) != draft.CannotRewrite || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", query, err)
		}
	}
}

func TestOnlyVersionsOfOneRowOrRowsOfOnePeriodMayBePickedAmong(t *testing.T) {
	for window, allowed := range map[string]bool{
		"partition by id order by updated_at":                            true,
		"partition by depot_id, date(sent_at) order by sent_at":          true,
		"partition by id order by sent_at":                               false,
		"partition by depot_id order by updated_at":                      false,
		"partition by date_trunc(date(sent_at), month) order by sent_at": false,
	} {
		_, _, err := propose(t, scenario.Scenario{Model: byDay + parcels + "qualify row_number() over (" + window + " desc) = 1"})
		if (err == nil) != allowed {
			t.Errorf("%s: got %v", window, err)
		}
	}
}

func TestALateRowIsCoveredByBatchesOfAnySize(t *testing.T) {
	for size, want := range map[moment.Period]int{moment.Hour: 696, moment.Day: 29, moment.Month: 2, moment.Year: 1} {
		if got := batchesFor(28, size); got != want {
			t.Errorf("%s: got %d, want %d", size, got, want)
		}
	}
}

func TestAnEventTimeIsWrittenIntoAPropertiesFile(t *testing.T) {
	ref, source := scenario.Input{Ref: "parcels"}, scenario.Input{Source: "post", Table: "parcels"}
	for _, c := range []struct {
		input scenario.Input
		// What is between « and » is added.
		text string
	}{
		{ref, "«version: 2\n\nmodels:\n  - name: parcels\n    config:\n      event_time: sent_at\n»"},
		{source, "«version: 2\n\nsources:\n  - name: post\n    tables:\n      - name: parcels\n        config:\n          event_time: sent_at\n»"},
		{ref, "models:\r\n- name: depots\r\n- name: parcels # ours\r\n«  config:\r\n    event_time: sent_at\r\n»  columns: []\r\n"},
		{ref, "seeds:\n    - name: parcels\n      config:\n«          event_time: sent_at\n»          tags: [a]"},
		{ref, "models:\n  - name: parcels\n    config:\n«      event_time: sent_at\n»"},
		{ref, "models:\n  - {«config: {event_time: sent_at}, »name: parcels}\n"},
		{ref, "models:\n  - {description: 小包, name: parcels, config: {«event_time: sent_at, »tags: a}}\n"},
		{ref, "models:\n  - name: parcels\n    config: {«event_time: sent_at»}\n"},
		{source, "sources:\n- name: mail\n  tables:\n  - name: parcels\n- name: post\n  tables:\n  - name: parcels«\n    config:\n      event_time: sent_at»"},
	} {
		before, rest, _ := strings.Cut(c.text, "«")
		added, after, _ := strings.Cut(rest, "»")
		if got, err := WithEventTime(before+after, c.input, "sent_at"); got != before+added+after {
			t.Errorf("%q: got %q, %v", c.text, got, err)
		}
	}
	if _, err := WithEventTime("models:\n  - name: depots\n", ref, "sent_at"); !errors.Is(err, ErrNotListed) {
		t.Errorf("of another model, got %v", err)
	}
	if _, err := WithEventTime("x: &shared {tags: a}\nmodels:\n  - name: parcels\n    config: *shared\n", ref, "sent_at"); diag.CodeOf(err) != draft.CannotRewrite {
		t.Errorf("of a shared config, got %v", err)
	}
}
