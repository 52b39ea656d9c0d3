package core

import (
	"github.com/increlab/increlab/core/internal/advice/choice"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/scenario"
)

// ChooseOptions are Options, and how far a ranking goes.
type ChooseOptions struct {
	Options
	// Progress hears of the ranking so far, before each rewrite.
	Progress func(soFar scenario.Chosen)
	// Stop is asked before each rewrite. Once it says true, Choose returns the ranking that it has, with no verdict.
	Stop func() bool
}

// Choose ranks the model as it is and what Switch makes of it for each strategy: by right rows, then by cost.
// Unless the needs are Stated, what the model survives as it is joins them.
func Choose(s scenario.Scenario, engine Engine, options ChooseOptions) (result scenario.Chosen) {
	defer report.OnBug(options.Language, func(bug *scenario.Error) { result = scenario.Chosen{Error: bug} })
	original := Probe(s, engine, ProbeOptions{Options: options.Options})
	if original.Error != nil {
		return scenario.Chosen{Error: original.Error}
	}
	if !s.Needs.Stated {
		s.Needs = choice.Survived(s.Needs, original.Events)
	}
	// A first run or a full refresh costs the same under every strategy.
	usual := s
	if usual.Run.FullRefresh = false; s.Existing != nil && s.Existing.Kind != "" && s.Existing.Kind != "table" {
		usual.Existing = nil
	}
	trial := choice.Trial{
		Question: choice.Question{Needs: s.Needs, Language: options.Language},
		Before:   original.Events, Comparison: Compare(usual, options.Options), Switched: map[string]scenario.Switched{},
	}
	if trial.Comparison.Choice == nil {
		return scenario.Chosen{Error: trial.Comparison.Error}
	}
	for result = trial.Result(); len(result.Pending) > 0; result = trial.Result() {
		if options.Progress != nil {
			options.Progress(result)
		}
		if options.Stop != nil && options.Stop() {
			break
		}
		next := result.Pending[0]
		trial.Switched[next] = Switch(s, engine, SwitchOptions{Options: options.Options, To: next, Original: &original})
	}
	return result
}
