//go:build cgo

package tools_test

import (
	"testing"

	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/core/worker/tools"
)

func TestARankingComesAStrategyAtATime(t *testing.T) {
	server := tools.New(testkit.Open(t, duckdb.Open))
	client := &worker.Client{Transport: func(_ worker.Place, verb string, message []byte, done func([]byte, string)) {
		done(server.Respond(verb, message), "")
	}}
	request := worker.RankRequest{Scenario: scenario.Scenario{Adapter: "postgres", Model: `{{ config(materialized='incremental', incremental_strategy='merge', unique_key='parcel_id') }}
select parcel_id, status, sent_at, updated_at from {{ ref('parcels') }}
{% if is_incremental() %} where updated_at >= (select coalesce(max(updated_at), '2000-01-01') from {{ this }}) {% endif %}`}}
	var chosen scenario.Chosen
	step := func() {
		worker.Rank.Ask(client, "", request, messages.English, func(got scenario.Chosen, _ messages.Text) { chosen = got })
	}
	// The second takes the place of the first.
	step()
	step()
	if len(chosen.Pending) == 0 || chosen.Verdict != "" || !chosen.Needs.Updates || !chosen.Needs.Reruns || chosen.Needs.Deletes {
		t.Fatalf("at first: %s", testkit.JSON(chosen))
	}
	request.Resume = true
	for left := len(chosen.Pending) - 1; left >= 0; left-- {
		if step(); len(chosen.Pending) != left {
			t.Fatalf("%v are pending, want %d", chosen.Pending, left)
		}
	}
	if chosen.Verdict != scenario.Keep || chosen.Ranking[0].ID != "merge" {
		t.Errorf("at last: %s", testkit.JSON(chosen))
	}
}
