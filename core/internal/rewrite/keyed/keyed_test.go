package keyed_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/rewrite/keyed"
	"github.com/increlab/increlab/core/scenario"
)

const (
	overwrite = "incremental_strategy='insert_overwrite', partition_by={'field': 'day', 'data_type': 'date'}"
	rows      = "select id, ts, date(ts) as day from {{ ref('events') }}"
	loaded    = "select id, ts, loaded_at, date(ts) as day from {{ ref('events') }}"
	daily     = "select date(ts) as day, user_id, count(*) as n, max(loaded_at) as seen from {{ ref('events') }}"
	recent    = "date(ts) >= date_sub(current_date(), interval 2 day)"
	newestDay = "(select coalesce(max(day), date '1900-01-01') from {{ this }})"
)

func newest(column string) string {
	return "(select coalesce(max(" + column + "), timestamp '1900-01-01') from {{ this }})"
}

type model struct {
	adapter, config, query, filter, tail, loadedAt, to string
	needs                                              scenario.Needs
}

// proposals spells each candidate as its filter and its config.
func (m model) proposals(t *testing.T) (all []string, instead error) {
	t.Helper()
	const open = "\n{% if is_incremental() %}\nwhere "
	s := scenario.Scenario{Adapter: m.adapter, Needs: m.needs, Inputs: []scenario.Input{{
		Ref: "events", Key: scenario.Names{"id"}, EventTime: "ts", LoadedAt: m.loadedAt, Columns: []scenario.Column{
			{Name: "id", Type: "int64"}, {Name: "user_id", Type: "int64"}, {Name: "ts", Type: "timestamp"}, {Name: "loaded_at", Type: "timestamp"},
		},
	}}}
	s.Model = "{{ config(materialized='incremental', " + m.config + ") }}\n" + m.query + open + m.filter + "\n{% endif %}\n" + m.tail
	comparison := panes.New(new(analysis.Cache), s)
	at := slices.IndexFunc(comparison.Panes, func(p *panes.Pane) bool { return p.Strategy.ID == m.to })
	if at < 0 {
		t.Fatal(comparison.Err)
	}
	pane := comparison.Panes[at]
	candidates, instead := keyed.Write(&draft.Subject{
		Scenario: s, Model: analysis.Of(comparison.Model), Pane: pane.Scenario, To: pane.Model, Strategy: pane.Strategy, Inputs: s.Inputs, Needs: m.needs,
	})
	for _, c := range candidates {
		edited, ok := edit.Apply(s, c.Edits...)
		if !ok {
			t.Fatalf("the edits overlap: %v", c.Edits)
		}
		_, filter, _ := strings.Cut(edited.Model, open)
		filter, _, _ = strings.Cut(filter, "{% endif %}")
		words := strings.Fields(filter)
		for _, member := range c.Config {
			words = append(words, fmt.Sprintf("| %s=%v", member.Key, member.Value))
		}
		all = append(all, strings.Join(words, " "))
	}
	return all, instead
}

func TestCandidates(t *testing.T) {
	const wider = "date(ts) >= date_sub(current_date(), interval 4 day)"
	for name, c := range map[string]struct {
		model
		want []string
	}{
		"the variable becomes a subquery, and a comment stays": {
			model{config: overwrite, query: rows, filter: "date(ts) /* _dbt_max_partition */ >= _dbt_max_partition", to: "merge"},
			[]string{"date(ts) /* _dbt_max_partition */ >= " + newestDay + " | unique_key=id"},
		},
		"rows that move get no predicate": {
			model{config: overwrite, query: loaded, filter: recent, loadedAt: "loaded_at", to: "merge", needs: scenario.Needs{Moves: true}},
			[]string{recent + " | unique_key=id", "loaded_at >= " + newest("loaded_at") + " | unique_key=id"},
		},
		"rows that stay get one, a day wider than the filter": {
			model{config: overwrite, query: rows, filter: recent, to: "merge", needs: scenario.Needs{Reruns: true}},
			[]string{recent + " | unique_key=id | incremental_predicates=[DBT_INTERNAL_DEST.day >= date_sub(date_sub(current_date(), interval 2 day), interval 1 day)]"},
		},
		"a window is as wide as the needs": {
			model{config: "unique_key='id'", query: rows, filter: recent, to: "merge", needs: scenario.Needs{LateDays: 3}},
			[]string{recent, "ts >= timestamp(date_sub(current_date(), interval 4 day))", "ts >= timestamp_sub(" + newest("ts") + ", interval 3 day)"},
		},
		"an aggregate takes whole days": {
			model{config: "unique_key=['day', 'user_id']", query: daily, filter: recent, tail: "group by 1, 2", loadedAt: "loaded_at", to: "merge", needs: scenario.Needs{LateDays: 3}},
			[]string{recent, "date(ts) in ( select date(ts) from {{ ref('events') }} where loaded_at >= " + newest("seen") + " )", wider},
		},
		"a new filter loses the old predicate": {
			model{config: "unique_key='id', incremental_predicates=['DBT_INTERNAL_DEST.ts > current_timestamp()']", query: loaded, filter: recent, loadedAt: "loaded_at", to: "merge"},
			[]string{recent, recent + " | incremental_predicates=<nil>", "loaded_at >= " + newest("loaded_at") + " | incremental_predicates=<nil>"},
		},
		"a day is no key to merge on": {
			model{adapter: "postgres", config: "incremental_strategy='delete+insert', unique_key='day'", query: rows, filter: "ts > current_date", to: "merge"},
			[]string{"ts > current_date | unique_key=id"},
		},
		"an append goes strictly by the load time": {
			model{config: "unique_key='id'", query: loaded, filter: recent, loadedAt: "loaded_at", to: "append"},
			[]string{"loaded_at > " + newest("loaded_at")},
		},
		"an append finds late rows by their key": {
			model{config: "unique_key='id'", query: rows, filter: recent, to: "append", needs: scenario.Needs{LateDays: 3}},
			[]string{recent, "ts >= timestamp_sub(" + newest("ts") + ", interval 3 day) and id not in (select id from {{ this }} where id is not null)"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got, _ := c.proposals(t); len(got) < len(c.want) || !slices.Equal(got[:len(c.want)], c.want) {
				t.Errorf("got\n%s\nwant first\n%s", strings.Join(got, "\n"), strings.Join(c.want, "\n"))
			}
		})
	}
}

func TestDeleteGoesByThePeriodLast(t *testing.T) {
	got, _ := model{adapter: "postgres", query: daily, filter: "ts > current_date", tail: "group by 1, 2", to: "delete+insert"}.proposals(t)
	if len(got) == 0 || !strings.HasSuffix(got[0], "unique_key=[day user_id]") || !strings.HasSuffix(got[len(got)-1], "unique_key=day") {
		t.Errorf("got %q", got)
	}
}

func TestRefusals(t *testing.T) {
	for name, m := range map[string]model{
		"an append of rows that change": {config: "unique_key='id'", query: rows, filter: recent, to: "append", needs: scenario.Needs{Updates: true}},
		"the key is not selected":       {config: overwrite, query: "select user_id, date(ts) as day from {{ ref('events') }}", filter: recent, to: "merge"},
		"the key is repeated":           {config: overwrite, query: rows + ", unnest([1, 2]) as n", filter: recent, to: "merge"},
	} {
		if got, err := m.proposals(t); len(got) > 0 || diag.CodeOf(err) != draft.CannotRewrite {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestTheSidesOfAUnionGetOnlyWindows(t *testing.T) {
	const filter = "date(ts) >= _dbt_max_partition"
	m := model{
		config: overwrite + ", unique_key='id'", query: loaded, filter: filter, loadedAt: "loaded_at", to: "merge", needs: scenario.Needs{LateDays: 3},
		tail: "union all " + loaded + " {% if is_incremental() %} where " + filter + " {% endif %}",
	}
	got, _ := m.proposals(t)
	want := []string{"date(ts) >= " + newestDay, "date(ts) >= date_sub(" + newestDay + ", interval 3 day)", "date(ts) >= date_sub(current_date(), interval 4 day)"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
