package core

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/isotime"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/rewrite"
	"github.com/increlab/increlab/core/internal/rewrite/sampled"
	"github.com/increlab/increlab/core/internal/rows/probe"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/scenario"
)

// SwitchOptions are Options, and what to rewrite the model for. One of To and Fix is set.
type SwitchOptions struct {
	Options
	// To is the ID of a pane. Fix is an event that the model must come to stand, under its own strategy.
	To  string
	Fix scenario.Event
	// Begin is a microbatch's first day. Without it the model's own stays, or else it covers the scale's days kept.
	Begin string
	// KeepConfig changes only the model's text, for a scenario whose Config and Macros are put together from many files.
	KeepConfig bool
	// Original, unless nil, is what Probe gave for this scenario, which is then not probed again.
	Original *scenario.Probed
	// Progress hears of the verdicts so far on the model as it is, as candidate 0, and then on each candidate.
	Progress func(candidate int, soFar []scenario.EventResult)
	// Stop is asked before each history. Once it says true, Switch gives the error "stopped".
	Stop func() bool
}

// Switch rewrites a model, its filter included, and offers the result only if Probe finds that it meets the scenario's needs,
// and the scenario's sample rows show no fault but what it lists as given up.
func Switch(s scenario.Scenario, engine Engine, options SwitchOptions) (result scenario.Switched) {
	fail := func(failure *scenario.Error) {
		result = scenario.Switched{Changes: []scenario.Change{}, Proof: []scenario.EventResult{}, Before: result.Before, Error: failure}
	}
	defer report.OnBug(options.Language, fail)
	if fail(s.Validate(options.Language)); result.Error != nil {
		return result
	}
	options.Begin = strings.TrimSpace(options.Begin)
	err := options.check()
	if err == nil {
		j := &judge{scenario: s, simulator: &simulate.Simulator{Engine: engine}, options: options, cache: new(analysis.Cache)}
		result, err = rewrite.Switch(rewrite.Request{
			Scenario: s, To: options.To, Fix: options.Fix, Begin: options.Begin, KeepConfig: options.KeepConfig, Language: options.Language, Cache: j.cache,
		}, j)
		err = cmp.Or(err, j.simulator.Close())
	}
	if err != nil {
		fail(report.Error(err, options.Language))
	}
	return result
}

func (o SwitchOptions) check() error {
	if (o.To == "") == (o.Fix == "") {
		return diag.New(diag.Usage, messages.New("switch.needs_target"))
	}
	if o.Fix != "" && !slices.Contains(scenario.Events(), o.Fix) {
		return diag.New(diag.Usage, messages.New("command.bad_value", "flag", "--fix", "value", o.Fix, "known", strings.Join(present.EventNames(), ", ")))
	}
	if _, valid := isotime.Parse(o.Begin); !valid && o.Begin != "" {
		return diag.New(diag.Usage, messages.New("supply.needs_begin"))
	}
	return nil
}

// judge is a rewrite.Judge.
type judge struct {
	scenario scenario.Scenario
	// simulator serves every probe, as a candidate has most of its rows and full refreshes in common with the original.
	simulator  *simulate.Simulator
	options    SwitchOptions
	cache      *analysis.Cache
	candidates int
}

func (j *judge) Original() (scenario.Probed, error) {
	if given := j.options.Original; given != nil && len(given.Events) == len(scenario.Events()) {
		return *given, nil
	}
	return j.probe(j.scenario, func([]scenario.EventResult) bool { return false })
}

func (j *judge) Probe(s scenario.Scenario, lost func([]scenario.EventResult) bool) (scenario.Probed, error) {
	j.candidates++
	return j.probe(s, lost)
}

func (j *judge) probe(s scenario.Scenario, lost func([]scenario.EventResult) bool) (scenario.Probed, error) {
	var ruledOut, stopped bool
	probed := probeWith(j.simulator, s, ProbeOptions{
		Options: j.options.Options,
		Progress: func(soFar scenario.Probed) {
			if ruledOut = lost(soFar.Events); j.options.Progress != nil {
				j.options.Progress(j.candidates, soFar.Events)
			}
		},
		Stop: func() bool {
			stopped = stopped || j.options.Stop != nil && j.options.Stop()
			return stopped || ruledOut
		},
	})
	switch {
	case stopped:
		return scenario.Probed{}, diag.New(rewrite.Stopped, messages.New("switch.stopped"))
	case probed.Error != nil:
		return probed, diag.New(probed.Error.Code, messages.New("probe.verbatim", "text", probed.Error.Message))
	}
	return probed, nil
}

// Compare is of an incremental run on the model's own table, whatever run the scenario shows.
func (j *judge) Compare(s scenario.Scenario) scenario.Comparison {
	s.Existing, s.Run = nil, scenario.Run{Now: s.Run.Now}
	return report.CompareWith(j.cache, s, report.Extras{}, j.options.Language)
}

func (j *judge) SameAnswer(before, after scenario.Scenario) bool {
	return probe.Agree(j.simulator, before, after)
}

func (j *judge) OnSamples(question sampled.Question) (*sampled.Fault, error) {
	fault := sampled.Check(j.simulator, j.cache, question)
	if j.simulator.Halted() {
		return fault, diag.New(diag.LimitExceeded, messages.New("rows.engine_deadline"))
	}
	return fault, nil
}
