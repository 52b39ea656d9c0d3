package tools

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
)

func TestOnlyAModelThatWasTriedThroughoutIsAPass(t *testing.T) {
	held, absent := scenario.EventResult{Verdict: scenario.Holds}, scenario.EventResult{Verdict: scenario.NotTried, Reason: "no_such_input"}
	untried := scenario.EventResult{Verdict: scenario.NotTried, Reason: "unsupported_sql", Message: "No ML.PREDICT here."}
	breaks, needed := scenario.EventResult{Verdict: scenario.Breaks}, scenario.EventResult{Verdict: scenario.Breaks, Needed: true}
	for _, c := range []struct {
		results []scenario.EventResult
		outcome worker.Outcome
		label   string
	}{
		{[]scenario.EventResult{held, held, absent}, worker.Held, "Held on every event (2)"},
		{[]scenario.EventResult{held, untried}, worker.PartlyHeld, "Held on 1; 1 not tried"},
		{[]scenario.EventResult{untried, untried}, worker.NotTried, "Not tried: SQL that cannot run here"},
		{[]scenario.EventResult{absent}, worker.NotTried, "Not tried: no verdict was reached"},
		{nil, worker.NotTried, "Not tried: no verdict was reached"},
		{[]scenario.EventResult{held, breaks, untried}, worker.Breaks, "Breaks on 1 of 2 events"},
		{[]scenario.EventResult{held, needed}, worker.Fails, "Breaks on what will happen"},
		{[]scenario.EventResult{needed, untried}, worker.Fails, "Goes wrong on an ordinary day"},
	} {
		for i := range c.results {
			c.results[i].Event = scenario.Events()[i]
		}
		tally := tallyOf(scenario.Probed{Events: c.results}, messages.English)
		if tally.Outcome != c.outcome || tally.Label != c.label {
			t.Errorf("%q came to %+v", c.label, tally)
		}
		if c.outcome == worker.PartlyHeld && !strings.Contains(tally.Lines[0], untried.Message) {
			t.Errorf("the reason is not the first of %q", tally.Lines)
		}
	}
}

func TestAPartialCheckIsNotWithoutWarnings(t *testing.T) {
	review := reviewOf(scenario.Checked{Partial: true, Findings: []scenario.Finding{{Severity: scenario.Note}}}, messages.English)
	if review.Label != "Checked only in part" || review.Warnings != 0 || len(review.Lines) != 1 {
		t.Errorf("it came to %+v", review)
	}
}
