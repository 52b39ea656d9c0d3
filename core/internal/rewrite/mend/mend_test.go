package mend

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/scenario"
)

const (
	merges     = "unique_key='id'"
	appends    = "on_schema_change='ignore'"
	overwrites = "incremental_strategy='insert_overwrite', partition_by={'field': 'sold_on'}"
	batched    = "incremental_strategy='microbatch', partition_by={'field': 'sold_on'}, event_time='sold_on', begin='2025-01-01', "
	newest     = "(select max(loaded_at) from {{ this }})"
)

func subject(t *testing.T, config, filter string, witness scenario.EventResult) *draft.Subject {
	t.Helper()
	s := scenario.Scenario{
		Version: 1,
		Model: "{{ config(materialized='incremental', " + config + ") }}\nselect id, sold_on, sold_at, loaded_at from {{ ref('sales') }}\n" +
			"{% if is_incremental() %}\nwhere " + filter + " -- recent\n{% endif %}\n",
		Inputs: []scenario.Input{{Ref: "sales", Key: scenario.Names{"id"}, EventTime: "sold_on", LoadedAt: "loaded_at", Columns: []scenario.Column{
			{Name: "id", Type: "INT64"}, {Name: "sold_on", Type: "DATE"}, {Name: "sold_at", Type: "TIMESTAMP"}, {Name: "loaded_at", Type: "TIMESTAMP"},
		}}},
	}
	cache := new(analysis.Cache)
	own := panes.Own(cache, s)
	if own.Err != nil {
		t.Fatal(own.Err)
	}
	return &draft.Subject{Cache: cache, Scenario: s, Model: own.Panes[0].Model, Inputs: s.Inputs, Witness: witness}
}

// proposed is the model after each candidate.
func proposed(t *testing.T, s *draft.Subject) (models []string) {
	t.Helper()
	candidates, _ := Write(s)
	for _, candidate := range candidates {
		edited, ok := edit.Apply(s.Scenario, candidate.Edits...)
		result, err := edit.Set(edited, candidate.Config)
		if !ok || err != nil {
			t.Fatalf("%v does not apply: %v", candidate.Changes, err)
		}
		models = append(models, result.Scenario.Model)
	}
	return models
}

func TestTheSmallestEditComesFirst(t *testing.T) {
	late := scenario.EventResult{Event: scenario.LateRow, HoldsDays: new(2)}
	missed := scenario.EventResult{Event: scenario.MissedRun, HoldsDays: new(2)}
	skipped := scenario.EventResult{Event: scenario.Ordinary, Cause: "passes_by"}
	for _, c := range []struct {
		name, config, filter string
		witness              scenario.EventResult
		old, mended          string
	}{
		{"days", merges, "sold_on >= current_date - 2", late, "- 2", "- 5"},
		{"hours", merges, "sold_at >= timestamp_sub(current_timestamp, interval 48 hour)", late, "48", "120"},
		{"a var stays", merges, "sold_on >= current_date - {{ var('days', 2) }}", late, "current_date", "date_sub(current_date, interval 3 day)"},
		{"inside a truncation", overwrites, "sold_on >= date_trunc(current_date, month)", late, "current_date", "date_sub(current_date, interval 3 day)"},
		{"watermark", merges, "sold_at > (select coalesce(max(sold_at), timestamp '2000-01-01') from {{ this }})", late, "max(sold_at)", "timestamp_sub(max(sold_at), interval 3 day)"},
		{"daily batches", batched + "batch_size='day', lookback=2", "true", late, "lookback=2", "lookback=5"},
		{"hourly batches", batched + "batch_size='hour', lookback=48", "true", late, "lookback=48", "lookback=120"},
		{"today alone", merges, "sold_on = current_date", skipped, "= current_date", ">= date_sub(current_date, interval 1 day)"},
		{"a test for NULL stays", overwrites, "sold_on >= current_date - 1 or sold_on is null", scenario.EventResult{Event: scenario.Tie, Cause: "passes_by"}, "- 1", "- 2"},
		{"missed run", merges, "sold_on >= current_date - 2", missed, "sold_on >= current_date - 2",
			"(sold_on >= current_date - 2\n  or sold_on >= (select coalesce(max(sold_on), date '1900-01-01') from {{ this }}) - 2)"},
		{"tie", merges, "loaded_at > " + newest, scenario.EventResult{Event: scenario.Tie}, "loaded_at >", "loaded_at >="},
		{"tie, reversed", merges, newest + " < loaded_at", scenario.EventResult{Event: scenario.Tie}, "< loaded_at", "<= loaded_at"},
		{"empty table", merges, "loaded_at > " + newest, scenario.EventResult{Event: scenario.EmptyStart}, "max(loaded_at)", "coalesce(max(loaded_at), timestamp '1900-01-01')"},
		{"duplicate", merges, "loaded_at > " + newest, scenario.EventResult{Event: scenario.DuplicateKey}, "{% endif %}",
			"{% endif %}\nqualify row_number() over (partition by id order by loaded_at desc) = 1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := subject(t, c.config, c.filter, c.witness)
			s.Needs.LateDays = 5
			want := strings.Replace(s.Scenario.Model, c.old, c.mended, 1)
			if got := proposed(t, s); len(got) == 0 || got[0] != want {
				t.Errorf("got %q\nwant first %q", got, want)
			}
		})
	}
}

func TestNoFilterCanHelp(t *testing.T) {
	for _, c := range []struct {
		config  string
		witness scenario.EventResult
		advice  string
	}{
		{merges, scenario.EventResult{Event: scenario.Delete, Cause: "removes_nothing"}, "post_hook"},
		{overwrites, scenario.EventResult{Event: scenario.Delete, Cause: "not_replaced"}, "static list"},
		{appends, scenario.EventResult{Event: scenario.Update}, "unique_key"},
		{overwrites, scenario.EventResult{Event: scenario.MovedRow, Kind: "repeats"}, "never changes"},
	} {
		candidates, err := Write(subject(t, c.config, "sold_on >= current_date - 2", c.witness))
		if len(candidates) > 0 || err == nil || !strings.Contains(err.Error(), "No filter can help") || !strings.Contains(err.Error(), c.advice) {
			t.Errorf("%s under %s: %d candidates, and %v", c.witness.Event, c.config, len(candidates), err)
		}
	}
}

func TestAKeyThatTheSelectRepeatsNeedsAnotherColumn(t *testing.T) {
	update := scenario.EventResult{Event: scenario.Update, Cause: "duplicate_source_keys"}
	duplicate := scenario.EventResult{Event: scenario.DuplicateKey, Cause: "duplicate_source_keys"}
	for _, c := range []struct {
		witness, other scenario.EventResult
		advice         string
	}{{update, duplicate, "Add to unique_key"}, {duplicate, update, "Add to unique_key"}, {duplicate, duplicate, "Keep one row"}} {
		s := subject(t, merges, "loaded_at > "+newest, c.witness)
		s.Before = []scenario.EventResult{c.other}
		if _, err := Write(s); err == nil || !strings.Contains(err.Error(), c.advice) {
			t.Errorf("%s beside %s: %v", c.witness.Event, c.other.Event, err)
		}
	}
}

func TestARowWithNoKeyIsNotReadAgain(t *testing.T) {
	s := subject(t, merges, "loaded_at > "+newest, scenario.EventResult{Event: scenario.Tie})
	s.Before = []scenario.EventResult{{Event: scenario.NullKey, Verdict: scenario.Holds}}
	want := "where (loaded_at > " + newest + "\n  or id is not null and loaded_at >= " + newest + ") -- recent"
	if got := proposed(t, s); len(got) < 2 || !strings.Contains(got[1], want) {
		t.Errorf("got %q\nwant second %q", got, want)
	}
}
