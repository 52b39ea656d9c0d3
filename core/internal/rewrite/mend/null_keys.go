package mend

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// sparingNullKeys follows each new filter with one that reads a row again only if it has a key.
// A model that reads each row once stands a NULL key, and would lose that by any overlap.
func (m *mender) sparingNullKeys(candidates []draft.Candidate) (all []draft.Candidate) {
	held := slices.ContainsFunc(m.Before, func(r scenario.EventResult) bool { return r.Event == scenario.NullKey && r.Verdict == scenario.Holds })
	f, err := m.Filter()
	if !held || !m.keyed() || err != nil || f.Text == "" {
		return candidates
	}
	var hasKey string
	for _, column := range m.Model.Config.UniqueKey.Texts() {
		term := f.Output(column).SQL
		if term == "" {
			return candidates
		}
		hasKey += term + " is not null and "
	}
	for _, candidate := range candidates {
		all = append(all, candidate)
		if text := m.filterAfter(candidate); text != "" && text != f.Text {
			candidate.Edits = f.Replace("(" + f.Text + "\n  or " + hasKey + strings.ReplaceAll(text, "\n", "\n  ") + ")")
			candidate.Changes = slices.DeleteFunc(slices.Clone(candidate.Changes), func(c draft.Change) bool { return c.Code == draft.VariableRemoved })
			candidate.Changes = append(candidate.Changes, draft.Change{Code: "null_keys_spared", Reason: messages.New("mend.null_keys_spared")})
			all = append(all, candidate)
		}
	}
	return all
}

// filterAfter is the filter's text once a candidate's edits are made, or "".
func (m *mender) filterAfter(candidate draft.Candidate) string {
	after := *m.Subject
	after.Scenario, _ = edit.Apply(m.Scenario, candidate.Edits...)
	after.Scenario.Placeholders = true
	model, err := m.Cache.Parse(after.Scenario)
	if err != nil {
		return ""
	}
	after.Model = analysis.Of(model)
	f, err := after.Filter()
	if err != nil {
		return ""
	}
	return f.Text
}
