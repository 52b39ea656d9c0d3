// Package mend rewrites a model within its own strategy, so that it stands an event.
// It first tries edits of a word or two, and then has the filter written anew by the strategy's own writer.
package mend

import (
	"slices"

	"github.com/increlab/increlab/core/internal/advice/findings"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/rewrite/spell"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// mender is a model that its Witness breaks.
type mender struct {
	*draft.Subject
	judged  *findings.Subject
	editor  findings.Editor
	dialect spell.Dialect
}

// Write is a draft.Writer.
func Write(s *draft.Subject) ([]draft.Candidate, error) {
	own := panes.Own(s.Cache, s.Scenario)
	if own.Err != nil {
		return nil, own.Err
	}
	user := findings.User{Scenario: s.Scenario, Model: own.Model}
	judged := user.Subject(s.Model, own.Panes[0].Outcome, true)
	m := &mender{s, judged, judged.Editor(), spell.For(s.Scenario.Adapter)}
	if why := m.beyondFilters(); !why.IsZero() {
		return nil, draft.Cannot(why)
	}
	return m.sparingNullKeys(m.candidates()), draft.Cannot(m.instead())
}

// candidates has those that end the fault before those that only put it off, unless the needs say how far off is enough.
func (m *mender) candidates() []draft.Candidate {
	switch m.Witness.Event {
	case scenario.Ordinary:
		return slices.Concat(m.fixes(), m.graceDay(), m.unhidden(), m.rewritten(m.Needs))
	case scenario.Tie:
		return slices.Concat(m.inclusive(), m.graceDay(), m.fixes(), m.rewritten(m.needs()))
	case scenario.DuplicateKey:
		return slices.Concat(m.deduplicated(), m.fixes())
	case scenario.MissedRun:
		return slices.Concat(m.caughtUp(), m.byLoadTime(), m.widened(), m.rewritten(m.needs()))
	case scenario.LateRow, scenario.Update, scenario.MovedRow, scenario.Delete:
		ending := slices.Concat(m.unhidden(), m.byLoadTime())
		if m.Needs.LateDays > m.stands() {
			return slices.Concat(m.widened(), ending, m.fixes(), m.rewritten(m.needs()))
		}
		return slices.Concat(ending, m.widened(), m.fixes(), m.rewritten(m.needs()))
	case scenario.Rerun:
		return slices.Concat(m.fixes(), m.rewritten(m.needs()))
	}
	return m.fixes()
}

// fixes are the findings' own: each alone, and then all together.
func (m *mender) fixes() (each []draft.Candidate) {
	var all draft.Candidate
	for _, found := range m.judged.Findings() {
		if found.Fix == nil || len(found.Fix.Edits) == 0 {
			continue
		}
		one := proposal(found.Code, messages.New("mend.finding", "fix", found.Fix.Title, "why", found.Message), found.Fix.Edits)
		each = append(each, one...)
		if _, fits := edit.Apply(m.Scenario, slices.Concat(all.Edits, found.Fix.Edits)...); fits {
			all.Edits, all.Changes = append(all.Edits, found.Fix.Edits...), append(all.Changes, one[0].Changes...)
		}
	}
	if len(all.Changes) > 1 {
		return append(each, all)
	}
	return each
}

// unhidden drops the predicates that keep a key from finding its old row.
func (m *mender) unhidden() []draft.Candidate {
	if !m.keyed() || m.Witness.Cause != "predicate_hides_rows" && m.Witness.Cause != "predicate_spares_rows" {
		return nil
	}
	key := "incremental_predicates"
	if !m.Model.Config.Predicates.Has() {
		key = "predicates"
	}
	return setting("predicates_removed", messages.New("mend.predicates_removed", "key", key), key, nil)
}

func (m *mender) does(effects ...strategy.Effect) bool {
	return slices.Contains(effects, m.judged.Behaviour.Effect)
}

func (m *mender) keyed() bool { return m.does(strategy.Merges, strategy.DeletesByKey) }

// proposal is one candidate, or none for want of edits.
func proposal(code string, reason messages.Text, edits []edit.Edit) []draft.Candidate {
	if len(edits) == 0 {
		return nil
	}
	return []draft.Candidate{{Edits: edits, Changes: []draft.Change{{Code: code, Reason: reason}}}}
}

func setting(code string, reason messages.Text, key string, value any) []draft.Candidate {
	return []draft.Candidate{{Config: scenario.Object{{Key: key, Value: value}}, Changes: []draft.Change{{Code: code, Reason: reason, Key: key}}}}
}
