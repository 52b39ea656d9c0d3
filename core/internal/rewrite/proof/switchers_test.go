//go:build cgo

package proof

import (
	"cmp"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/report"
	"github.com/increlab/increlab/core/internal/report/probed"
	"github.com/increlab/increlab/core/internal/rewrite"
	"github.com/increlab/increlab/core/internal/rewrite/sampled"
	"github.com/increlab/increlab/core/internal/rows/probe"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit/models"
)

type switcher func(s scenario.Scenario, to string) scenario.Switched

func wholeSwitch(engine core.Engine, original *scenario.Probed) switcher {
	return func(s scenario.Scenario, to string) scenario.Switched {
		return core.Switch(s, engine, core.SwitchOptions{To: to, Begin: models.Begin, Original: original})
	}
}

// hastySwitch probes only the needed events. The others can only rule a rewrite out
// or be listed as given up, so it lets through every rewrite that core.Switch does, and the dense histories have no less to catch.
func hastySwitch(engine core.Engine, original scenario.Scenario) switcher {
	j := &hastyJudge{engine: engine}
	original.Needs = scenario.Needs{}
	j.original, j.err = j.Probe(original, nil)
	return func(s scenario.Scenario, to string) scenario.Switched {
		switched, err := rewrite.Switch(rewrite.Request{Scenario: s, To: to, Begin: models.Begin, Cache: new(analysis.Cache)}, j)
		switched.Error = report.Error(err, messages.English)
		return switched
	}
}

type hastyJudge struct {
	engine   core.Engine
	original scenario.Probed
	err      error
}

func (j *hastyJudge) Original() (scenario.Probed, error) { return j.original, j.err }

func (j *hastyJudge) Probe(s scenario.Scenario, _ func([]scenario.EventResult) bool) (scenario.Probed, error) {
	simulator := &simulate.Simulator{Engine: j.engine}
	found := probe.Search(simulator, s, probe.Options{OnlyNeeded: true})
	return probed.Report(found, messages.English), cmp.Or(found.Err, simulator.Close())
}

func (j *hastyJudge) Compare(s scenario.Scenario) scenario.Comparison {
	return core.Compare(s, core.Options{})
}

func (j *hastyJudge) SameAnswer(before, after scenario.Scenario) bool {
	simulator := &simulate.Simulator{Engine: j.engine}
	same := probe.Agree(simulator, before, after)
	return simulator.Close() == nil && same
}

// OnSamples has nothing to run: a generated model has no rows.
func (j *hastyJudge) OnSamples(sampled.Question) (*sampled.Fault, error) { return nil, nil }
