package report

import (
	"github.com/increlab/increlab/core/internal/advice/choice"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// choose ranks the panes, which must have their findings and costs by now.
func (c *comparison) choose(worded []scenario.Pane, language messages.Language) *scenario.Choice {
	if len(worded) == 0 {
		return nil
	}
	candidates := make([]choice.Candidate, len(worded))
	for i, pane := range c.Panes {
		candidates[i] = choice.Candidate{Strategy: pane.Strategy, Pane: worded[i]}
		if model := pane.Model; model != nil {
			candidates[i].Behaviour = model.Behaviour()
			candidates[i].Reshaped = len(model.Reshapers()) > 0
			candidates[i].BatchSize = model.Config.BatchSize
			if c.Warehouse != warehouse.Default() {
				candidates[i].Abroad = model.Model
			}
		}
	}
	s := c.Model.Scenario
	findsTable := s.Existing == nil || s.Existing.Kind == "" || s.Existing.Kind == "table"
	incremental := findsTable && !s.Run.FullRefresh && !c.Model.Config.FullRefresh.True()
	return choice.Question{Needs: s.Needs, Incremental: incremental, Language: language}.Choose(candidates)
}
