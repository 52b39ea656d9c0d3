package report

import (
	"slices"

	"github.com/increlab/increlab/core/internal/advice/findings"
	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// comparison is the panes, and what the rules make of them.
type comparison struct {
	*panes.Comparison
	user findings.User
}

func judge(planned *panes.Comparison) *comparison {
	return &comparison{planned, findings.User{Scenario: planned.Scenario, Model: planned.Model}}
}

// Extras are the parts of a comparison that no pane shows.
type Extras struct {
	// Chart is the costs at other sizes of table, and what they assume.
	Chart  bool
	Choice bool
}

// Compare words a valid scenario under every strategy of its warehouse.
func Compare(cache *analysis.Cache, s scenario.Scenario, language messages.Language) scenario.Comparison {
	return CompareWith(cache, s, Extras{Chart: true, Choice: true}, language)
}

// CompareWith is Compare, for a caller that shows only some of the extras.
func CompareWith(cache *analysis.Cache, s scenario.Scenario, extras Extras, language messages.Language) scenario.Comparison {
	c := judge(panes.New(cache, s))
	public := scenario.Comparison{Panes: make([]scenario.Pane, len(c.Panes)), Error: Error(c.Err, language)}
	if c.Model != nil {
		public.Config, public.ConfigOrigins = c.Model.Config.Object()
		public.ConfigPlaces = ConfigPlaces(c.Model.Config, public.Config)
		public.ConfigBeaten = beatenPlaces(c.Model.Config)
		public.Config = c.withUnknowns(public.Config, public.ConfigOrigins)
		public.Columns, public.Missing = c.Shape.Known, Missing(c.Missing(), language)
		for _, input := range c.Model.Inputs {
			if !slices.ContainsFunc(public.Inputs, func(listed scenario.Input) bool { return dbt.SameInput(listed, input.Input) }) {
				public.Inputs = append(public.Inputs, input.Input)
			}
		}
		for _, input := range c.Model.Inlined {
			public.Inlined = append(public.Inlined, input.Input)
		}
		public.Inputs = append(public.Inputs, analysis.Of(c.Model).UnlistedTables()...)
	}
	for i, pane := range c.Panes {
		public.Panes[i] = c.pane(pane, &public.SourceMaps, language)
		public.Panes[i].ByHand = c.byHand(pane, language)
	}
	public.Served = c.Served()
	c.addCosts(&public, extras.Chart, language)
	if extras.Choice {
		public.Choice = c.choose(public.Panes, language)
	}
	return public
}

// withUnknowns shows the placeholders of a config's unknown values, in place of what was guessed for them.
func (c *comparison) withUnknowns(config scenario.Object, origins map[string]string) scenario.Object {
	for _, member := range c.Model.Doubts.Config {
		config = config.With(member.Key, member.Value)
		origins[member.Key] = c.Model.Doubts.ConfigOrigins[member.Key]
	}
	return config
}

// pane words a pane. A fix for another warehouse could break the model on its own, so none is offered.
func (c *comparison) pane(p *panes.Pane, maps *[]scenario.SourceMap, language messages.Language) scenario.Pane {
	public := scenario.Pane{
		ID: p.Strategy.ID, Title: p.Strategy.Title(), Variant: p.Strategy.Variant.In(language),
		Own: p.Own, Scenario: p.Scenario, Batches: p.Outcome.Batches,
		Steps: Steps(p.Outcome.Jobs, language), StepMaps: SourceMaps(p.Outcome.Jobs, maps), Error: Error(p.Outcome.Err, language),
		Assumptions: Assumptions(p.Assumed, language), Findings: Findings(c.findings(p), language),
	}
	if refusal := p.Strategy.Refusal; !refusal.IsZero() {
		public.Refusal = &scenario.Error{Code: dbt.InvalidStrategy, Message: refusal.In(language)}
	}
	for i := range public.Findings {
		if c.Away {
			public.Findings[i].Fix = nil
		}
	}
	return public
}

func (c *comparison) findings(pane *panes.Pane) []findings.Finding {
	if pane.Model == nil {
		return nil
	}
	return c.subject(pane).Findings()
}

// subject is a pane that has a model, as the rules see it.
func (c *comparison) subject(pane *panes.Pane) *findings.Subject {
	return c.user.Subject(pane.Model, pane.Outcome, pane.Own)
}
