package panes

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/isotime"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// configure turns the user's scenario into the pane's. The model's own pane stays as it is, unless dbt would refuse its name.
func (c *Comparison) configure(pane *Pane) {
	way, config := pane.Strategy, c.Model.Config
	if pane.Own && (way.Refusal.IsZero() || config.Strategy != way.ID) {
		return
	}
	if kind := config.Materialized; !config.Setting("materialized").IsSet {
		pane.assumeConfig("materialized", "incremental", messages.New("compare.unmaterialized"))
	} else if kind != "incremental" {
		pane.assumeConfig("materialized", "incremental", messages.New("compare.materialized", "kind", kind))
	}
	if !config.Enabled {
		pane.assumeConfig("enabled", true, messages.New("compare.enabled"))
	}
	pane.set("incremental_strategy", way.Name)
	for _, key := range way.Unset {
		if config.Setting(key).Has() {
			pane.set(key, nil)
		}
	}
	if way.Needs.Has(strategy.Key) && !config.UniqueKey.True() {
		key := c.Shape.LikelyKey()
		pane.assumeConfig("unique_key", key, messages.New("compare.unique_key", "key", key))
	}
	partitioning := c.Model.Partitioning()
	if partitioner, ok := c.Warehouse.(strategy.Partitioner); ok {
		partitioning = partitioner.PartitionPane(draft{c, pane}, way)
	}
	if way.Needs.Has(strategy.Batches) {
		c.configureBatches(pane, partitioning)
	}
	if way.Complete != nil {
		way.Complete(draft{c, pane})
	}
	if way.Elsewhere != "" {
		if len(pane.Scenario.Columns) == 0 {
			// Those of a contract in the YAML need their types respelled too.
			pane.Scenario.Columns = c.Model.Scenario.Columns
		}
		pane.moveElsewhere()
		pane.Scenario.Answers = c.carriedAnswers(pane.Scenario)
	}
}

func (p *Pane) set(key string, value any) { p.Scenario.Override = p.Scenario.Override.With(key, value) }

func (p *Pane) assume(assumption dbt.Assumption) { p.Assumed = append(p.Assumed, assumption) }

func (p *Pane) assumeConfig(key string, value any, message messages.Text) {
	p.set(key, value)
	p.assume(dbt.Assumption{Code: key, Key: key, Message: message})
}

func (p *Pane) moveElsewhere() {
	s, retype := &p.Scenario, p.Strategy.Retype
	s.Adapter, s.Columns, s.Inputs = p.Strategy.Elsewhere, retyped(s.Columns, retype), slices.Clone(s.Inputs)
	for i := range s.Inputs {
		s.Inputs[i].Columns = retyped(s.Inputs[i].Columns, retype)
	}
	if s.Existing != nil {
		existing := *s.Existing
		existing.Columns = retyped(existing.Columns, retype)
		s.Existing = &existing
	}
}

func (c *Comparison) configureBatches(pane *Pane, partitioning dbt.Partitioning) {
	const batchesOnFirstRun = 3
	config, size := c.Model.Config, strategy.BatchSize(c.Model.Config, partitioning)
	eventTime := config.EventTime.Text()
	if eventTime == "" {
		if eventTime, _ = c.Shape.LikelyTime(); partitioning.Type != "int64" {
			eventTime = cmp.Or(partitioning.Field, eventTime)
		}
		pane.assumeConfig("event_time", eventTime, messages.New("compare.event_time", "column", eventTime))
	}
	if config.BatchSize != size {
		pane.assumeConfig("batch_size", string(size), messages.New("compare.batch_size", "size", size))
	}
	if !config.Begin.Has() {
		begin := strings.TrimSuffix(size.Floor(c.earliest(size.Add(c.Model.Now, 1-batchesOnFirstRun), eventTime)).Format(time.DateTime), " 00:00:00")
		pane.assumeConfig("begin", begin, messages.New("compare.begin", "begin", begin))
	}
	// dbt filters only what it knows of.
	filterable := c.Model.Direct()
	if !slices.ContainsFunc(filterable, func(input dbt.Input) bool { return input.EventTime != "" }) && len(filterable) > 0 {
		assumeInputTime(pane, filterable, c.Shape.DirectSourceOf(eventTime))
	}
}

// earliest moves a begin back to the first run of the timeline and the first sample row, so that it loses none of them.
func (c *Comparison) earliest(begin time.Time, eventTime string) time.Time {
	for _, run := range c.Model.Scenario.Timeline {
		if at, ok := isotime.Parse(run.Now); ok && at.Before(begin) {
			begin = at
		}
	}
	source := sync.OnceValue(func() string { return c.Shape.SourceOf(eventTime) })
	for _, input := range c.Model.Inputs {
		if input.CSV == "" {
			continue
		}
		if at := c.project.EarliestSample(input.Input, cmp.Or(input.EventTime, source())); at != nil && at.Before(begin) {
			begin = *at
		}
	}
	return begin
}

// assumeInputTime gives one input an event_time: one that is known to have the column, or else the first.
func assumeInputTime(pane *Pane, among []dbt.Input, column string) {
	input := among[max(0, slices.IndexFunc(among, func(input dbt.Input) bool {
		return slices.ContainsFunc(input.Known, func(known scenario.Column) bool { return strings.EqualFold(known.Name, column) })
	}))].Input
	input.EventTime = column
	inputs := slices.Clone(pane.Scenario.Inputs)
	if i := slices.IndexFunc(inputs, func(listed scenario.Input) bool { return dbt.SameInput(listed, input) }); i >= 0 {
		inputs[i] = input
	} else {
		inputs = append(inputs, input)
	}
	pane.Scenario.Inputs = inputs
	name := input.Name()
	pane.assume(dbt.Assumption{Code: "input_event_time", Name: name, Message: messages.New("compare.input_event_time", "input", name, "column", column)})
}
