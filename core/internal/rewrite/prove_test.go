package rewrite

import (
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/rewrite/sampled"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

type verdicts map[scenario.Event]scenario.EventResult

// scripted is a judge on whose probes every event holds but those that it lists.
type scripted struct {
	before, after verdicts
	otherAnswer   bool
	probed        []scenario.Scenario
	// inSamples is an event that the sample rows have, and that every rewrite gets wrong.
	inSamples scenario.Event
}

func (v verdicts) probed() scenario.Probed {
	probed := scenario.Probed{Inputs: []scenario.Input{{
		Ref: "rides", Key: scenario.Names{"ride_id"}, EventTime: "ridden_at",
		Columns: []scenario.Column{{Name: "ride_id", Type: "INT64"}, {Name: "ridden_at", Type: "TIMESTAMP"}},
	}}}
	for _, event := range scenario.Events() {
		result, listed := v[event]
		if result.Event, result.Needed = event, result.Needed || event == scenario.Ordinary; !listed {
			result.Verdict = scenario.Holds
		}
		probed.Events = append(probed.Events, result)
	}
	return probed
}

func (j *scripted) Original() (scenario.Probed, error) { return j.before.probed(), nil }

func (j *scripted) Probe(s scenario.Scenario, _ func([]scenario.EventResult) bool) (scenario.Probed, error) {
	j.probed = append(j.probed, s)
	return j.after.probed(), nil
}

func (j *scripted) Compare(s scenario.Scenario) scenario.Comparison {
	return report.CompareWith(new(analysis.Cache), s, report.Extras{}, messages.English)
}

func (j *scripted) SameAnswer(_, _ scenario.Scenario) bool { return !j.otherAnswer }

func (j *scripted) OnSamples(q sampled.Question) (fault *sampled.Fault, _ error) {
	if j.inSamples != "" {
		fault = &sampled.Fault{Run: 2, Verdict: scenario.Verdict{Lost: 1}}
	}
	if slices.Contains(q.Waived, j.inSamples) {
		fault.Excuses = []scenario.Event{j.inSamples}
	}
	return fault, nil
}

func rides(to string) Request {
	return Request{To: to, Cache: new(analysis.Cache), Scenario: scenario.Scenario{
		Config: "incremental_strategy: merge\nunique_key: ride_id\n",
		Model: "{{ config(materialized='incremental', partition_by={'field': 'ridden_at', 'data_type': 'timestamp'}) }}\n" +
			"select ride_id, ridden_at from {{ ref('rides') }}\n{% if is_incremental() %}\n" +
			"where ridden_at >= timestamp_sub(current_timestamp(), interval 3 day)\n{% endif %}\n",
	}}
}

func TestNothingUnprovedIsOffered(t *testing.T) {
	absent := scenario.EventResult{Verdict: scenario.NotTried, Reason: "no_such_input", Needed: true}
	for name, judge := range map[string]*scripted{
		"an ordinary day breaks":       {after: verdicts{scenario.Ordinary: {Verdict: scenario.Breaks}}},
		"an ordinary day is not tried": {after: verdicts{scenario.Ordinary: absent}, before: verdicts{scenario.Ordinary: absent}},
		"a needed event breaks":        {after: verdicts{scenario.Update: {Verdict: scenario.Breaks, Needed: true}}},
		"a needed event is not tried":  {after: verdicts{scenario.Update: {Verdict: scenario.NotTried, Reason: "needs_rows", Needed: true}}},
		"the rewrite hides an input":   {after: verdicts{scenario.LateRow: absent}},
		"the answer changes":           {otherAnswer: true},
		"the table keeps history":      {before: verdicts{scenario.Ordinary: {Verdict: scenario.NotTried, Reason: "keeps_history"}}},
	} {
		if got, err := Switch(rides("insert_overwrite"), judge); got.Scenario != nil || diag.CodeOf(err) != draft.CannotRewrite {
			t.Errorf("%s: got %v\n%s", name, err, got.Patch)
		}
	}
	if _, err := Switch(rides("insert_overwrite"), &scripted{before: verdicts{scenario.LateRow: absent}, after: verdicts{scenario.LateRow: absent}}); err != nil {
		t.Errorf("an event that cannot happen gave %v", err)
	}
}

func TestWhatIsGivenUpIsListed(t *testing.T) {
	got, err := Switch(rides("insert_overwrite"), &scripted{
		before: verdicts{scenario.LateRow: {Verdict: scenario.Breaks, HoldsDays: new(3)}, scenario.Delete: {Verdict: scenario.Breaks}},
		after:  verdicts{scenario.LateRow: {Verdict: scenario.Breaks, HoldsDays: new(2)}, scenario.Delete: {Verdict: scenario.Breaks}, scenario.Tie: {Verdict: scenario.Breaks}},
	})
	if err != nil || !slices.Equal(got.GivesUp, []scenario.Event{scenario.LateRow, scenario.Tie}) || got.Changes[len(got.Changes)-1].Code != "gives_up" {
		t.Errorf("got %v, %v, %v", got.GivesUp, got.Changes, err)
	}
}

func TestNoProbeIsSpentOnWhatTheStrategyCannotKeep(t *testing.T) {
	for event, more := range map[scenario.Event]bool{scenario.MovedRow: false, scenario.Tie: true} {
		judge := &scripted{after: verdicts{event: {Verdict: scenario.Breaks}}}
		if _, err := Switch(rides("insert_overwrite"), judge); err != nil || len(judge.probed) > 1 != more {
			t.Errorf("giving up %s took %d probes, and gave %v", event, len(judge.probed), err)
		}
	}
}

func TestSampleRowsGoWrongOnlyForWhatIsOpenlyGivenUp(t *testing.T) {
	breaks := func(event scenario.Event) verdicts { return verdicts{event: {Verdict: scenario.Breaks}} }
	got, err := Switch(rides("insert_overwrite"), &scripted{inSamples: scenario.Update, after: breaks(scenario.Update)})
	if err != nil || got.Changes[len(got.Changes)-1].Code != scenario.WrongOnSamples || !slices.Equal(got.GivesUp, []scenario.Event{scenario.Update}) {
		t.Errorf("got %v, %v, %v", got.GivesUp, got.Changes, err)
	}
	for name, judge := range map[string]*scripted{
		"the probe sees nothing":     {inSamples: scenario.Update},
		"another event is given up":  {inSamples: scenario.Update, after: breaks(scenario.Delete)},
		"it broke the original too":  {inSamples: scenario.Update, before: breaks(scenario.Update), after: breaks(scenario.Update)},
		"the needs cannot name that": {inSamples: scenario.NullKey, after: breaks(scenario.NullKey)},
	} {
		if got, err := Switch(rides("insert_overwrite"), judge); got.Scenario != nil || !strings.Contains(textOf(err).In(messages.English), "run 2: 1 lost") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	judge := &scripted{inSamples: scenario.NullKey}
	if _, err := Switch(rides("insert_overwrite"), judge); err == nil || len(judge.probed) > 0 {
		t.Errorf("a fault with no excuse took %d probes, and gave %v", len(judge.probed), err)
	}
}

func TestARefusalSaysThatANeededChangeHasAnyAge(t *testing.T) {
	for event, said := range map[scenario.Event]bool{scenario.Update: true, scenario.Delete: true, scenario.LateRow: false} {
		_, err := Switch(rides("insert_overwrite"), &scripted{after: verdicts{event: {Verdict: scenario.Breaks, Needed: true, HoldsDays: new(3)}}})
		if text := textOf(err).In(messages.English); strings.Contains(text, "bound only new rows") != said {
			t.Errorf("%s: %s", event, text)
		}
	}
}

func TestAFixMakesNothingWorse(t *testing.T) {
	request := rides("")
	request.Fix = scenario.MissedRun
	before := verdicts{scenario.MissedRun: {Verdict: scenario.Breaks, Kind: "loses", HoldsDays: new(2)}}
	if _, err := Switch(request, &scripted{before: before}); err != nil {
		t.Error(err)
	}
	for _, after := range []verdicts{before, {scenario.Rerun: {Verdict: scenario.Breaks}}} {
		if got, err := Switch(request, &scripted{before: before, after: after}); err == nil {
			t.Errorf("%v was offered:\n%s", after, got.Patch)
		}
	}
}

func TestAFixDoesNotLoseARowThatWasRepeated(t *testing.T) {
	request := rides("")
	request.Fix = scenario.MissedRun
	before := verdicts{scenario.MissedRun: {Verdict: scenario.Breaks, Kind: "loses"}, scenario.NullKey: {Verdict: scenario.Breaks, Kind: "repeats"}}
	if _, err := Switch(request, &scripted{before: before, after: verdicts{scenario.NullKey: before[scenario.NullKey]}}); err != nil {
		t.Error(err)
	}
	if got, err := Switch(request, &scripted{before: before, after: verdicts{scenario.NullKey: before[scenario.MissedRun]}}); err == nil {
		t.Errorf("it was offered:\n%s", got.Patch)
	}
}

func TestBeginCoversTheDaysKept(t *testing.T) {
	request, judge := rides("microbatch"), new(scripted)
	request.Scenario.Scale.DaysKept, request.KeepConfig = new(30.0), true
	got, err := Switch(request, judge)
	if err != nil || got.Begin != "2025-05-24" || !strings.Contains(got.Scenario.Model, got.Begin) || got.Scenario.Config != request.Scenario.Config {
		t.Fatalf("got %q, %v\n%s", got.Begin, err, got.Patch)
	}
	if key := judge.probed[0].Inputs[0].Key; !slices.Equal(key, []string{"ride_id"}) {
		t.Errorf("the proof went by the key %v", key)
	}
	request.Begin = "2020-01-01"
	if got, err = Switch(request, judge); err != nil || got.Begin != "" || !strings.Contains(got.Patch, request.Begin) {
		t.Errorf("got %q, %v\n%s", got.Begin, err, got.Patch)
	}
}
