// Package probe looks for the smallest history of rows and runs on which a model goes wrong, for each of twelve events.
// Every verdict comes from the simulation; analysis only says where to look.
package probe

import (
	"slices"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/rows"
	"github.com/increlab/increlab/core/internal/rows/invent"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Result is the verdict on one event, before it is worded.
type Result struct {
	scenario.EventResult
	Text messages.Text
	At   diag.Place
	// Witness is the simulation of the scenario that breaks the model.
	Witness rows.Simulation
}

// Pane is the results under one strategy.
type Pane struct {
	ID      string
	Own     bool
	Results []Result
	Assumed []dbt.Assumption
}

// Found is all that a search has found so far.
type Found struct {
	Results []Result
	Panes   []Pane
	Inputs  []scenario.Input
	Assumed []dbt.Assumption
	Err     error
}

// Options say how far a search goes. Progress and Stop may be nil.
type Options struct {
	// Panes are IDs, or "all".
	Panes    []string
	Progress func(Found)
	Stop     func() bool
	// OnlyNeeded leaves out the events that the scenario's needs do not name.
	OnlyNeeded bool
}

// prober is what the searches of all panes share.
type prober struct {
	Options
	simulator *simulate.Simulator
	cache     *analysis.Cache
	world     *invent.World
	// given are the inputs as the user's scenario has them.
	given []scenario.Input
	found Found
	// own says that the search under way is of the model's own strategy, whose assumptions are listed.
	own, halted bool
}

// Search probes a valid scenario's model.
func Search(simulator *simulate.Simulator, s scenario.Scenario, options Options) Found {
	p := &prober{Options: options, simulator: simulator, cache: new(analysis.Cache), given: s.Inputs, own: true}
	// A history has its own runs, and begins with no table.
	s.Existing, s.Run = nil, scenario.Run{Now: s.Run.Now}
	if p.world, p.found.Err = invent.Study(p.cache, s); p.found.Err != nil {
		return p.found
	}
	own, ordinary := p.settle(s)
	others := p.listPanes()
	if p.found.Err != nil {
		return p.found
	}
	own.run(ordinary, func(results []Result) {
		if p.found.Results = slices.Clone(results); len(p.found.Panes) > 0 && p.found.Panes[0].Own {
			p.found.Panes[0].Results = p.found.Results
		}
		p.tell()
	})
	p.own = false
	for i, pane := range others {
		if !pane.Own && !p.stopped() {
			other := &search{prober: p, scenario: pane.Runnable(p.world.Scenario), borrowed: pane.Strategy.Elsewhere != ""}
			other.run(other.ordinary(), func(results []Result) {
				p.found.Panes[i].Results = slices.Clone(results)
				p.tell()
			})
		}
	}
	if simulator.Halted() {
		p.found.Err = diag.New(diag.LimitExceeded, messages.New("rows.engine_deadline"))
	}
	return p.found
}

// settle gives the ordinary day of the model's own strategy. Where that shows nothing, another way to pass the window is adopted if it holds,
// or gets as far as SQL that cannot be run, which is then the cause to name.
func (p *prober) settle(s scenario.Scenario) (*search, Result) {
	first := p.world
	own, ordinary := p.enter(first)
	if ordinary.Verdict != scenario.NotTried || ordinary.Reason == duck.UnsupportedSQL {
		return own, ordinary
	}
	found := p.found
	for world := range first.OtherWindows(p.cache, s) {
		if other, result := p.enter(world); result.Verdict == scenario.Holds || result.Reason == duck.UnsupportedSQL {
			return other, result
		}
	}
	p.world, p.found = first, found
	return own, ordinary
}

// enter starts afresh in a world, with its ordinary day.
func (p *prober) enter(world *invent.World) (*search, Result) {
	p.world, p.found = world, Found{Inputs: world.Scenario.Inputs[:len(world.Inputs)]}
	p.assume(world.Assumed)
	own := &search{prober: p, scenario: world.Scenario}
	return own, own.ordinary()
}

// listPanes enters the panes that were asked for, the model's own first.
func (p *prober) listPanes() (chosen []*panes.Pane) {
	if len(p.Panes) == 0 {
		return nil
	}
	comparison := panes.New(p.cache, p.world.Scenario)
	if len(comparison.Panes) == 0 {
		p.found.Err = comparison.Err
	}
	for _, pane := range comparison.Panes {
		if !slices.Contains(p.Panes, "all") && !slices.Contains(p.Panes, pane.Strategy.ID) {
			continue
		}
		if chosen = append(chosen, pane); pane.Own {
			chosen = slices.Insert(chosen[:len(chosen)-1], 0, pane)
		}
	}
	for _, pane := range chosen {
		p.found.Panes = append(p.found.Panes, Pane{ID: pane.Strategy.ID, Own: pane.Own, Assumed: pane.ConfigAssumed()})
	}
	return chosen
}

func (p *prober) tell() {
	if p.Progress != nil {
		p.Progress(p.found)
	}
}

// stopped reports whether the caller or the engine has ended the search. A verdict that was under way then is dropped.
func (p *prober) stopped() bool {
	p.halted = p.halted || p.simulator.Halted() || p.Stop != nil && p.Stop()
	return p.halted
}

// assume lists each assumption once. That an input has no rows is true of one history only.
func (p *prober) assume(assumed []dbt.Assumption) {
	for _, a := range assumed {
		listed := slices.ContainsFunc(p.found.Assumed, func(b dbt.Assumption) bool { return a.Code == b.Code && a.Name == b.Name })
		if p.own && !listed && a.Code != "empty_input" {
			p.found.Assumed = append(p.found.Assumed, a)
		}
	}
}
