package panes

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// probe is a model that says nothing of its strategy, so that whatever a pane adds to it is the strategy's own need.
type probe struct {
	comparison *Comparison
	scenario   scenario.Scenario
}

func newProbe(w warehouse.Warehouse) probe {
	p := probe{&Comparison{cache: new(analysis.Cache)}, scenario.Scenario{
		Adapter: w.Traits().Name, Model: "select id, day from {{ ref('events') }}", Config: "materialized: incremental",
		Columns: []scenario.Column{{Name: "id", Type: w.Types().Plain[typed.Int64]}, {Name: "day", Type: w.Types().Plain[typed.Date]}},
	}}
	p.comparison.Err = p.comparison.load(p.scenario)
	return p
}

func (p probe) plan(s scenario.Scenario) *Pane {
	pane := &Pane{Scenario: s}
	p.comparison.plan(pane)
	return pane
}

// refusal is what an adapter says of a name on an incremental run. Some say nothing on a first run.
func refusal(w warehouse.Warehouse, name string) error {
	p := newProbe(w)
	p.scenario.Override = p.scenario.Override.With("incremental_strategy", name)
	return p.plan(p.scenario).Outcome.Err
}

// Support works out the table of strategies by warehouse, by planning a small model under each.
func Support(language messages.Language) scenario.Support {
	table := scenario.Support{Strategies: strategyNames()}
	for _, w := range warehouse.All() {
		p, row := newProbe(w), scenario.WarehouseSupport{Adapter: w.Traits().Name, Warehouse: w.Traits().Title}
		usual := p.defaultStrategy()
		for _, name := range table.Strategies {
			cell := scenario.SupportCell{Effect: messages.New("across.refused").In(language)}
			switch way, listed := findWay(w, name); {
			case listed && way.Refusal.IsZero():
				cell = p.cell(way, language)
				cell.Default = way.ID == usual
			case listed && way.Elsewhere == "":
				cell.Notes = []string{messages.New("across.instead", "strategy", way.Name, "keys", strings.Join(way.Unset, ", ")).In(language)}
			}
			row.Cells = append(row.Cells, cell)
		}
		table.Warehouses = append(table.Warehouses, row)
	}
	return table
}

func (p probe) configured(way strategy.Strategy) *Pane {
	pane := &Pane{Strategy: way, Scenario: p.scenario}
	p.comparison.configure(pane)
	return pane
}

// defaultStrategy is that of a model which has all that any strategy goes by, and names none.
func (p probe) defaultStrategy() string {
	s, w := p.scenario, p.comparison.Warehouse
	for _, way := range w.Strategies() {
		for _, member := range p.configured(way).Scenario.Override {
			if member.Key != "incremental_strategy" && member.Value != nil {
				s.Override = s.Override.With(member.Key, member.Value)
			}
		}
	}
	model, err := p.comparison.project.Parse(s, w)
	if err != nil {
		return ""
	}
	return w.OwnStrategy(model.Config)
}

// cell takes away each key that the strategy was given, to see whether dbt refuses or does something else.
func (p probe) cell(way strategy.Strategy, language messages.Language) scenario.SupportCell {
	given := p.configured(way)
	words := func(pane *Pane) messages.Text {
		return messages.New("across.brief_" + effectNames[pane.Model.Behaviour().Effect])
	}
	cell := scenario.SupportCell{Supported: true, Effect: words(p.plan(given.Scenario)).In(language)}
	var needed []string
	for _, assumed := range given.Assumed {
		// Every adapter's microbatch needs these, as dbt-core does.
		if assumed.Key == "" || slices.Contains([]string{"event_time", "batch_size", "begin"}, assumed.Key) {
			continue
		}
		s := given.Scenario
		s.Override = s.Override.Without(assumed.Key)
		if without := p.plan(s); without.Outcome.Err != nil {
			needed = append(needed, p.need(given, assumed.Key).In(language))
		} else if words(without).In(language) != cell.Effect {
			cell.Notes = append(cell.Notes, messages.New("across.without", "key", assumed.Key, "effect", words(without)).In(language))
		}
	}
	if len(needed) > 0 {
		cell.Notes = slices.Insert(cell.Notes, 0, messages.New("across.needs", "keys", strings.Join(needed, ", ")).In(language))
	}
	return cell
}

// need names a key, with the value that worked if not just any will do.
func (p probe) need(given *Pane, name string) messages.Text {
	value, _ := given.Scenario.Override.Get(name)
	if key, _ := warehouse.ConfigKeys(p.comparison.Warehouse).Find(name); len(key.Choices) > 0 {
		return messages.New("across.key_such_as", "key", name, "value", value)
	}
	return messages.New("across.key", "key", name)
}
