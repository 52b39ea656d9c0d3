// Package panes plans one model under every strategy of its warehouse.
// Each pane is a scenario of its own: the user's, plus an override and whatever had to be assumed.
package panes

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// mostBatches is how many batches a pane shows in full.
const mostBatches = 10

// Comparison is the user's model, and its panes.
type Comparison struct {
	// Scenario is the user's, and Model is parsed from it with placeholders.
	Scenario  scenario.Scenario
	Model     *dbt.Model
	Shape     *analysis.Shape
	Warehouse warehouse.Warehouse
	// Away says that the model was written for another warehouse.
	Away  bool
	Panes []*Pane
	// Err is what stops every pane, or the refusal of a strategy that has no pane.
	Err error

	cache   *analysis.Cache
	project *dbt.Project
	// contradictions say where the SELECT differs from the user's list of its columns.
	contradictions []dbt.Assumption
}

// Pane is the model under one strategy.
type Pane struct {
	Strategy strategy.Strategy
	Own      bool
	Scenario scenario.Scenario
	// Model is nil when the pane's scenario could not be parsed.
	Model   *analysis.Model
	Outcome dbt.Outcome
	Assumed []dbt.Assumption

	served map[int]string
}

// New compares the strategies for a valid scenario.
func New(cache *analysis.Cache, s scenario.Scenario) *Comparison {
	c := &Comparison{cache: cache}
	if c.Err = c.load(s); c.Err != nil {
		return c
	}
	own := c.ownStrategy()
	for _, way := range c.Warehouse.Strategies() {
		pane := &Pane{Strategy: way, Own: way.ID == own, Scenario: s}
		c.configure(pane)
		c.planOrGuess(pane)
		// A runaway template would run away in every pane, and each takes its time to get there.
		if err, ok := errors.AsType[*diag.Error](pane.Outcome.Err); ok && err.Code == diag.LimitExceeded && err.Place.Source != nil && len(c.Panes) == 0 {
			c.Err = err
			return c
		}
		c.Panes = append(c.Panes, pane)
	}
	c.settleError()
	return c
}

// Own plans a valid scenario under its own config alone, for a caller that shows no step. It has one pane, or else Err.
func Own(cache *analysis.Cache, s scenario.Scenario) *Comparison {
	c := &Comparison{cache: cache}
	if c.Err = c.load(s); c.Err == nil {
		c.project.AssumesOwnMacros = true
		c.Panes = []*Pane{{Own: true, Scenario: s}}
		c.planOrGuess(c.Panes[0])
	}
	return c
}

// ownStrategy is the pane of the model's own config. A model that dbt would not build incrementally has none.
func (c *Comparison) ownStrategy() string {
	config := c.Model.Config
	if _, unknown := c.Model.Doubts.Config.Get("incremental_strategy"); unknown || config.Materialized != "incremental" || !config.Enabled {
		return ""
	}
	return c.Warehouse.OwnStrategy(config)
}

func (c *Comparison) load(s scenario.Scenario) (err error) {
	if c.Warehouse, err = warehouse.Find(s.Adapter); err != nil {
		return err
	}
	if c.project == nil {
		c.cache.Age()
		if c.project, err = dbt.Load(s, c.cache); err != nil {
			return err
		}
	}
	c.Scenario = s
	s.Placeholders = true
	model, err := c.project.Parse(s, c.Warehouse)
	if err != nil {
		return err
	}
	c.Model = model
	if c.Shape, err = analysis.Of(model).Shape(); err == nil {
		c.contradictions = standin.Contradictions(model, s.Columns)
	}
	return err
}

// settleError lifts an error that is the model's, and no strategy's, out of the panes.
func (c *Comparison) settleError() {
	first := c.Panes[0].Outcome.Err
	code := diag.CodeOf(first)
	shared := code == diag.TemplateError || code == diag.Unsupported || code == dbt.InvalidEventTimeRange
	if shared && !slices.ContainsFunc(c.Panes, func(pane *Pane) bool { return diag.CodeOf(pane.Outcome.Err) != code }) {
		c.Panes, c.Err = nil, first
		return
	}
	if c.Model.Config.Materialized == "incremental" && !slices.ContainsFunc(c.Panes, func(pane *Pane) bool { return pane.Own }) {
		if err := c.Model.Run(standin.New(c.Model), mostBatches).Err; diag.CodeOf(err) == dbt.InvalidStrategy {
			c.Err = err
		}
	}
}

// plan runs a pane's scenario, supplying column names and then types if it turns out to need them.
func (c *Comparison) plan(pane *Pane) {
	answers := c.run(pane)
	for _, supply := range []func(*Pane) bool{c.supplyNames, c.supplyTypes} {
		if diag.CodeOf(pane.Outcome.Err) == dbt.NeedsColumns && supply(pane) {
			answers = c.run(pane)
		}
	}
	answers.settle(pane)
	if pane.Model != nil {
		pane.Assumed = slices.Concat(pane.Model.Doubts.Assumed, pane.Assumed)
		if names := strings.Join(pane.Model.Reshapers(), ", "); names != "" {
			pane.Assumed = append(pane.Assumed, dbt.Assumption{Code: "advice_withheld", Name: names, Message: messages.New("dbt.advice_withheld", "names", names)})
		}
	}
	pane.Assumed = slices.Concat(c.contradictions, pane.Assumed, answers.assumed, pane.Outcome.Assumptions)
}

func (c *Comparison) run(pane *Pane) *answerer {
	answers := &answerer{own: pane.Own, served: map[int]string{}}
	adapter, err := warehouse.Find(pane.Scenario.Adapter)
	var model *dbt.Model
	if err == nil {
		model, err = c.project.Parse(pane.Scenario, adapter)
	}
	if err != nil {
		pane.Model, pane.Outcome = nil, dbt.Outcome{Err: err}
		return answers
	}
	pane.Model = analysis.Of(model)
	connection := standin.New(model)
	answers.supplied, connection.Answer = connection.Answers, answers.answer
	pane.Outcome = pane.Model.Run(connection, mostBatches)
	return answers
}

// Runnable is the pane's scenario for a real run, which finds columns for itself.
// Its inputs keep their types, even where the pane shows another warehouse's statements.
func (p *Pane) Runnable(original scenario.Scenario) scenario.Scenario {
	s := p.Scenario
	s.Columns, s.Placeholders = original.Columns, true
	if p.Strategy.Elsewhere != "" {
		s.Inputs = original.Inputs
	}
	return s
}

// Settings lists the config keys that make a pane the model's own: those of its override that the user's lacks.
func Settings(user, pane scenario.Scenario) (set scenario.Object) {
	for _, member := range pane.Override {
		before, overridden := user.Override.Get(member.Key)
		if !overridden || !reflect.DeepEqual(before, member.Value) || member.Key == "incremental_strategy" {
			set = append(set, member)
		}
	}
	return set
}

// Assumes reports whether the pane had to derive a config key.
func (p *Pane) Assumes(key string) bool {
	return slices.ContainsFunc(p.Assumed, func(assumed dbt.Assumption) bool { return assumed.Key == key })
}

// ConfigAssumed is what the pane had to derive for a real run. What it assumes of columns and of queries' results, the rows supply.
func (p *Pane) ConfigAssumed() []dbt.Assumption {
	return slices.DeleteFunc(slices.Clone(p.Assumed), func(a dbt.Assumption) bool { return a.Key == "" })
}

// WithEventTimes gives inputs the event times of a pane's. It relies on a pane's inputs being the user's, and then any that it added.
func WithEventTimes(inputs, assumed []scenario.Input) []scenario.Input {
	inputs = slices.Clone(inputs)
	for i, input := range assumed {
		if i < len(inputs) {
			inputs[i].EventTime = input.EventTime
		} else if input.EventTime != "" {
			timed := input.Identity()
			timed.EventTime = input.EventTime
			inputs = append(inputs, timed)
		}
	}
	return inputs
}
