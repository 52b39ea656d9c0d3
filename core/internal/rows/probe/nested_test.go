//go:build cgo

package probe

import (
	"cmp"
	"testing"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

func TestKeepingOneElementChangesTheFullRefresh(t *testing.T) {
	const items = "select parcel_id, synced_at, i.grams from {{ ref('parcels') }} p, unnest(p.items) i"
	all := scenario.Scenario{Model: model(byParcel, items, "").Model}
	one := scenario.Scenario{Model: all.Model + " qualify row_number() over (partition by parcel_id order by synced_at desc) = 1"}
	if Agree(newSimulator(t), all, one) {
		t.Error("a model that keeps one element agrees with one that keeps all")
	}
}

func TestArraysAndJSON(t *testing.T) {
	const (
		parcels  = " from {{ ref('parcels') }} p"
		items    = "select p.parcel_id, p.synced_at, i.item_id, i.grams, place" + parcels + ", unnest(p.items) i with offset place"
		flatten  = "select p.parcel_id, p.synced_at, f.value:grams::int as grams" + parcels + ", lateral flatten(input => p.items) f"
		tag      = "(select value from unnest(p.tags) where key = 'size') as size"
		fromJSON = "select json_value(body, '$.ref') as ref, json_value(body, '$.city') as city, synced_at" + parcels
		recent   = "where date(p.synced_at) >= current_date() - 3"
	)
	for name, c := range map[string]struct{ adapter, config, query, filter, ordinary, update string }{
		"the parent's key":             {config: byParcel, query: items, update: "run_fails"},
		"the parent's key, read twice": {config: byParcel, query: items, filter: recent, ordinary: "run_fails", update: "already_wrong"},
		"the parent's key, flattened":  {adapter: "snowflake", config: byParcel, query: flatten, update: "run_fails"},
		"the parent's key, with a lookup": {
			config: byParcel, update: "run_fails",
			query: "select p.parcel_id, p.synced_at, g.title" + parcels + ", unnest(p.items) i join {{ ref('goods') }} g on g.good_id = i.good_id",
		},
		"the parent's key, with a filter": {config: byParcel, query: "select * from (" + items + " where i.state = 'packed')", update: "run_fails"},
		"the parent's rows are replaced":  {adapter: "snowflake", config: byParcel + ", incremental_strategy='delete+insert'", query: flatten},
		"parent and id":                   {config: "unique_key=['parcel_id', 'item_id']", query: items, filter: recent, update: "stale"},
		"parent and offset":               {config: "unique_key=['parcel_id', 'place']", query: items, filter: recent, update: "stale"},
		"the element's id":                {config: "unique_key='item_id'", query: items, filter: recent, update: "stale"},
		"a scalar subquery":               {config: byParcel, query: "select p.parcel_id, p.synced_at, " + tag + parcels},
		"a scalar subquery and a count": {
			config: byParcel, query: "select * from (select p.parcel_id, p.synced_at, " + tag + ", count(*) as n" + parcels + ", unnest(p.tags) t group by 1, 2, 3)",
		},
		"one element, by its key": {
			config: byParcel, query: "select p.parcel_id, p.synced_at, t.value" + parcels + " left join unnest(p.tags) t on t.key = 'size'",
		},
		"a sum for each parent": {
			config: byParcel, query: "select * from (select p.parcel_id, p.synced_at, sum(i.grams) as grams" + parcels + ", unnest(p.items) i group by 1, 2)",
		},
		"a key in JSON": {config: "unique_key='ref'", query: fromJSON},
	} {
		t.Run(name, func(t *testing.T) {
			const unsynced = "where synced_at > (select max(synced_at) from {{ this }})"
			s := scenario.Scenario{Adapter: c.adapter, Model: model(c.config, c.query, cmp.Or(c.filter, unsynced)).Model}
			s.Needs.Updates = true
			simulator := newSimulator(t)
			found := Search(simulator, s, Options{OnlyNeeded: true})
			testkit.Check(t, found.Err)
			want := map[scenario.Event]string{scenario.Ordinary: cmp.Or(c.ordinary, "holds"), scenario.Update: cmp.Or(c.update, "holds")}
			for _, r := range found.Results {
				if stated := want[r.Event]; stated != "" && brief(r) != stated {
					t.Errorf("%s: %s, want %s. %s", r.Event, brief(r), stated, r.Text)
				}
				if delete(want, r.Event); r.Verdict == scenario.Breaks {
					checkWitness(t, simulator, r)
				}
			}
			if len(want) > 0 {
				t.Errorf("no verdict on %v", want)
			}
		})
	}
}
