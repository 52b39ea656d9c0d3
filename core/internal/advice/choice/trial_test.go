package choice_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/advice/choice"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/scenario"
)

// probed holds on every event but those given.
func probed(others ...scenario.EventResult) (results []scenario.EventResult) {
	for _, event := range scenario.Events() {
		r := scenario.EventResult{Event: event, Verdict: scenario.Holds, Needed: event == scenario.Ordinary}
		if at := slices.IndexFunc(others, func(other scenario.EventResult) bool { return other.Event == event }); at >= 0 {
			r = others[at]
		}
		results = append(results, r)
	}
	return results
}

func breaks(event scenario.Event, holdsDays *int) scenario.EventResult {
	return scenario.EventResult{Event: event, Verdict: scenario.Breaks, HoldsDays: holdsDays, Needed: event == scenario.Ordinary}
}

func TestTheDefaultsAreWhatTheModelSurvives(t *testing.T) {
	for _, test := range []struct {
		results     []scenario.EventResult
		given, want scenario.Needs
	}{
		{probed(breaks(scenario.Delete, nil)), scenario.Needs{}, scenario.Needs{Updates: true, Moves: true, Reruns: true, LateDays: 30}},
		{
			probed(breaks(scenario.Delete, new(2)), breaks(scenario.Update, new(2)), breaks(scenario.LateRow, new(2))),
			scenario.Needs{Deletes: true, LateDays: 1}, scenario.Needs{Deletes: true, Reruns: true, LateDays: 2},
		},
		{nil, scenario.Needs{LateDays: 5}, scenario.Needs{LateDays: 5}},
	} {
		if got := choice.Survived(test.given, test.results); got != test.want {
			t.Errorf("got %+v, want %+v", got, test.want)
		}
	}
}

func TestARewriteIsTriedWhereOnlyTheTextIsAtFault(t *testing.T) {
	pane := scenario.Pane{ID: "overwrite", Findings: []scenario.Finding{{Severity: scenario.Warning}}}
	question := choice.Question{Needs: scenario.Needs{Deletes: true, LateDays: 3}}
	unproved := question.Choose([]choice.Candidate{{
		Strategy: strategy.Strategy{ID: pane.ID}, Behaviour: strategy.Behaviour{Effect: strategy.ReplacesPartitions, Atomic: true}, Pane: pane,
	}})
	if reasons := unproved.RuledOut[0].Reasons; len(reasons) != 3 || reasons[1].Code != "needs_window" {
		t.Errorf("without rows: %+v", reasons)
	}
	trial := choice.Trial{
		Question: question, Before: probed(), Comparison: scenario.Comparison{Panes: []scenario.Pane{pane}, Choice: unproved},
		Switched: map[string]scenario.Switched{pane.ID: {Proof: probed()}},
	}
	if got := trial.Result().Ranking; len(got) != 1 || len(got[0].Caveats) != 1 || got[0].Caveats[0].Code != "misses_emptied" {
		t.Errorf("on rows: %+v", got)
	}
}

func TestRowsComeBeforeCostAndATieKeepsTheModel(t *testing.T) {
	costing := func(before, after float64, proof []scenario.EventResult) scenario.Switched {
		monthly := func(usd float64) scenario.Cost { return scenario.Cost{USDPerMonth: scenario.Range{High: usd}} }
		return scenario.Switched{Proof: proof, Cost: &scenario.CostChange{Before: monthly(before), After: monthly(after)}}
	}
	refused := scenario.Switched{Error: &scenario.Error{Code: "cannot_rewrite"}}
	wrong, shorter := probed(breaks(scenario.Ordinary, nil)), probed(breaks(scenario.Update, new(1)))
	for name, test := range map[string]struct {
		before           []scenario.EventResult
		other            scenario.Switched
		stated           bool
		verdict, ranking string
	}{
		"a real saving":             {probed(), costing(100, 10, probed()), false, scenario.Rewrite, "other own"},
		"a tie":                     {probed(), costing(100, 100, probed()), false, scenario.Keep, "own other"},
		"a small share":             {probed(), costing(100, 91, probed()), false, scenario.Keep, "own other"},
		"cents":                     {probed(), costing(0.9, 0.1, probed()), false, scenario.Keep, "own other"},
		"no cost model":             {probed(), scenario.Switched{Proof: probed()}, false, scenario.Keep, "own other"},
		"a loss":                    {probed(), costing(100, 10, shorter), false, scenario.Keep, "own other"},
		"a shorter delay":           {probed(breaks(scenario.Update, new(3))), costing(100, 10, shorter), false, scenario.Keep, "own other"},
		"a loss that was waived":    {probed(), costing(100, 10, shorter), true, scenario.Rewrite, "other own"},
		"a loss with no question":   {probed(), costing(100, 10, probed(breaks(scenario.MissedRun, new(2)))), true, scenario.Keep, "own other"},
		"a wrong model":             {wrong, costing(1, 100, probed()), false, scenario.Rewrite, "other"},
		"nothing fits":              {wrong, refused, false, scenario.BuildTable, ""},
		"nothing could be run":      {probed(scenario.EventResult{Event: scenario.Ordinary, Verdict: scenario.NotTried}), refused, false, scenario.Unproved, ""},
		"a need that was not tried": {probed(scenario.EventResult{Event: scenario.Update, Verdict: scenario.NotTried, Needed: true}), refused, false, scenario.BuildTable, ""},
	} {
		trial := choice.Trial{Before: test.before, Question: choice.Question{Needs: scenario.Needs{Stated: test.stated}}, Comparison: scenario.Comparison{
			Panes:  []scenario.Pane{{ID: "other"}, {ID: "own", Own: true}},
			Choice: &scenario.Choice{Table: []scenario.Capabilities{{Atomic: scenario.Yes}, {Atomic: scenario.Yes}}},
		}}
		if early := trial.Result(); test.verdict != scenario.Unproved && (early.Verdict != "" || early.Pending[0] != "other") {
			t.Errorf("%s, before any rewrite: %+v", name, early)
		}
		trial.Switched = map[string]scenario.Switched{"other": test.other, "own": refused}
		got := trial.Result()
		if got.Verdict != test.verdict || ranking(&got.Choice) != test.ranking || (got.Best != nil) != (test.verdict == scenario.Rewrite) {
			t.Errorf("%s: %s, %q", name, got.Verdict, ranking(&got.Choice))
		}
		reasons := reasonsOf(&got.Choice)["other"]
		if strings.HasPrefix(name, "a loss") && reasons[0].Code != "gives_up" || len(reasons) > 0 && strings.Contains(reasons[0].Message, "{") {
			t.Errorf("%s: %+v", name, reasons)
		}
	}
}
