package evidence_test

import (
	"testing"

	"github.com/increlab/increlab/core/present/evidence"
	"github.com/increlab/increlab/core/scenario"
)

func TestAWitnessIsOnlyEverItsOwnFindings(t *testing.T) {
	line := func(n int) scenario.Place { return scenario.Place{File: "model", Line: n, EndLine: n} }
	at := func(code string, n int) scenario.Finding { return scenario.Finding{Code: code, Place: line(n)} }
	breaks := func(event scenario.Event, cause string, needed bool) scenario.EventResult {
		return scenario.EventResult{Event: event, Verdict: scenario.Breaks, Cause: cause, Needed: needed, Place: line(4)}
	}
	type (
		found   = []scenario.Finding
		results = []scenario.EventResult
	)
	partial := results{breaks(scenario.Ordinary, "partial_rows", true)}
	for name, c := range map[string]struct {
		// The first is the one to show.
		findings found
		results  results
		want     scenario.Event
	}{
		"its cause":                 {found{at("partial_aggregate", 4), at("watermark_null", 4)}, partial, scenario.Ordinary},
		"another cause":             {found{at("partial_partition", 4)}, partial, ""},
		"not about rows":            {found{at("config_key_unknown", 4)}, partial, ""},
		"either of two":             {found{at("partial_aggregate", 4), at("window_after_filter", 2)}, partial, ""},
		"the blamed one of two":     {found{at("partial_aggregate", 4), at("partial_aggregate", 9)}, partial, scenario.Ordinary},
		"the other one of two":      {found{at("partial_aggregate", 9), at("partial_aggregate", 4)}, partial, ""},
		"its cause, another event":  {found{at("watermark_late_rows", 4)}, results{breaks(scenario.Tie, "passes_by", false)}, ""},
		"an event that is unneeded": {found{at("null_flag_ignored", 4)}, results{breaks(scenario.NullKey, "null_key", false)}, scenario.NullKey},
		"the needed event first": {
			found{at("window_can_skip", 4)},
			results{breaks(scenario.MissedRun, "passes_by", false), breaks(scenario.LateRow, "passes_by", true)}, scenario.LateRow,
		},
	} {
		var got scenario.Event
		if r := evidence.Witness(c.findings[0], c.findings, c.results); r != nil {
			got = r.Event
		}
		if got != c.want {
			t.Errorf("%s: the witness is %q, want %q", name, got, c.want)
		}
	}
}
