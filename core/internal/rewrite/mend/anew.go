package mend

import (
	"slices"

	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/rewrite/keyed"
	"github.com/increlab/increlab/core/internal/rewrite/overwrite"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/scenario"
)

// needs are the user's, and the witness's event.
func (m *mender) needs() scenario.Needs {
	needs := m.Needs
	switch m.Witness.Event {
	case scenario.Rerun:
		needs.Reruns = true
		return needs
	case scenario.Tie:
		return needs
	case scenario.Update:
		needs.Updates = true
	case scenario.MovedRow:
		needs.Moves = true
	case scenario.Delete:
		needs.Deletes = true
	}
	needs.LateDays = m.reach()
	return needs
}

// byLoadTime asks for the filter that follows changes, which takes in a late row and a missed run too.
func (m *mender) byLoadTime() []draft.Candidate {
	needs := m.Needs
	needs.Updates = true
	return slices.DeleteFunc(m.rewritten(needs), func(c draft.Candidate) bool {
		return !slices.ContainsFunc(c.Changes, func(change draft.Change) bool {
			return change.Code == "change_time" || change.Code == "touched_partitions"
		})
	})
}

// rewritten is what the writer of the model's own strategy proposes. Where that has nothing, the witness says better what to write.
func (m *mender) rewritten(needs scenario.Needs) []draft.Candidate {
	write := overwrite.Write
	switch {
	case m.Model.Config.IsMicrobatch() || m.does(strategy.Unknown):
		return nil
	case m.keyed() || m.does(strategy.Appends):
		write = keyed.Write
	}
	own := *m.Subject
	own.Pane, own.To, own.Needs = own.Scenario, own.Model, needs
	candidates, _ := write(&own)
	return candidates
}
