package scenario

import "slices"

// Refused reports whether a pane's Refusal concerns what was asked for. It does not when the pane is the model's
// own under another name, as "append" is for a merge without a key.
func (c Comparison) Refused(pane Pane) bool {
	strategy, _ := c.Config.Get("incremental_strategy")
	return pane.Refusal != nil && (!pane.Own || strategy == pane.ID)
}

// OmittedBatches counts the batches that Steps leaves out.
func (p Pane) OmittedBatches() int {
	shown := map[string]bool{}
	for _, step := range p.Steps {
		if step.Batch != "" {
			shown[step.Batch] = true
		}
	}
	return max(p.Batches-len(shown), 0)
}

// Target is what an API call acts on: a relation, or a copy's source and destination.
func (s Step) Target() string {
	if s.Source != "" {
		return s.Source + " → " + s.Destination
	}
	if s.Where != "" {
		return s.Relation + " where " + s.Where
	}
	return s.Relation
}

// idleSettings are the warnings that a setting has no effect. Every other says that rows go wrong or that a run fails.
var idleSettings = []string{"config_key_unknown", "hook_never_runs", "schema_change_ignored"}

// WarnsOfRows reports whether the pane has a warning that rows go wrong or that a run fails.
func (p Pane) WarnsOfRows() bool {
	return slices.ContainsFunc(p.Findings, func(f Finding) bool {
		return f.Severity == Warning && !slices.Contains(idleSettings, f.Code)
	})
}
