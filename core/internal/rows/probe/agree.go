package probe

import (
	"maps"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/rows"
	"github.com/increlab/increlab/core/internal/rows/invent"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/scenario"
)

// Agree reports whether two texts of a model give the same full refresh: they compile alike, or agree on rows made up for the first.
func Agree(simulator *simulate.Simulator, before, after scenario.Scenario) bool {
	p := &prober{simulator: simulator, cache: new(analysis.Cache), given: before.Inputs}
	if words := p.wholeSelect(before); words != nil && slices.Equal(words, p.wholeSelect(after)) {
		return true
	}
	before.Existing, before.Run, before.Placeholders = nil, scenario.Run{Now: before.Run.Now}, true
	var err error
	if p.world, err = invent.Study(p.cache, before); err != nil {
		return false
	}
	s := &search{prober: p, scenario: p.world.Scenario}
	if s.model, err = simulate.Parse(p.cache, s.scenario, false); err != nil {
		return false
	}
	other := s.scenario
	other.Model, other.Config, other.Macros, other.Override = after.Model, after.Config, after.Macros, after.Override
	compared := 0
	for _, s.aim = range aimAt(s.model).eras(p.world.Start) {
		for _, plan := range slices.Concat(s.plans(scenario.Ordinary), s.plans(scenario.MissedRun), s.plans(scenario.Tie)) {
			h := plan.write(plan.deepest)
			if len(h.facts) == 0 {
				continue
			}
			want, got := s.refreshed(s.scenario, h), s.refreshed(other, h)
			if want == nil || got == nil || !maps.Equal(want, got) {
				return false
			}
			compared += len(want)
		}
	}
	return compared > 0
}

// wholeSelect is the words of a first run's SELECT, or nil.
func (p *prober) wholeSelect(s scenario.Scenario) []string {
	s.Placeholders = true
	model, err := p.cache.Parse(s)
	if err != nil {
		return nil
	}
	if first := analysis.Of(model).First(); first.Err == nil {
		return strings.Fields(first.SQL)
	}
	return nil
}

// refreshed counts each row of the model, built as a table at the end of a history. It is nil if that fails.
func (s *search) refreshed(base scenario.Scenario, h history) map[string]int {
	base.Override = base.Override.With("materialized", "table")
	model, err := simulate.Parse(s.cache, base, false)
	if err != nil {
		return nil
	}
	found := s.simulator.Run(model, h.simulated(s.world))
	if found.Err != nil || len(found.Runs) == 0 || found.Runs[len(found.Runs)-1].Err != nil {
		return nil
	}
	return counted(found.Runs[len(found.Runs)-1])
}

func counted(run rows.Run) map[string]int { return rows.Counts(run.Columns, run.LeftOut, run.Rows) }
