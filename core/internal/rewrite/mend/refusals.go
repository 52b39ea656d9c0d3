package mend

import (
	"slices"

	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// beyondFilters says what would help where the fault is the strategy's, whatever is selected. Otherwise it is zero.
func (m *mender) beyondFilters() messages.Text {
	event, appends := m.Witness.Event, m.does(strategy.Appends)
	switch {
	case event == scenario.Delete && m.Witness.Cause == "removes_nothing" && (appends || m.keyed()):
		return messages.New("mend.no_delete")
	case event == scenario.Delete && m.Witness.Cause == "not_replaced" && m.Witness.HoldsDays == nil && m.does(strategy.ReplacesPartitions):
		return messages.New("mend.no_emptying")
	case appends && (event == scenario.Update || event == scenario.MovedRow):
		return messages.New("mend.no_update")
	case event == scenario.MovedRow && m.Witness.Kind == "repeats" && m.does(strategy.ReplacesPartitions, strategy.ReplacesListed, strategy.ReplacesWindow):
		return messages.New("mend.no_move")
	}
	return messages.Text{}
}

// instead says what to write if no candidate is proved.
func (m *mender) instead() messages.Text {
	switch event, cause := m.Witness.Event, m.Witness.Cause; {
	case cause == "null_key":
		return messages.New("mend.instead_null_key")
	case cause == "null_partition":
		return messages.New("mend.instead_null_partition")
	case cause == "removes_nothing":
		return messages.New("mend.instead_left_behind")
	case cause == "refused":
		return messages.New("mend.instead_statement")
	case repeatsOwnKey(m.Witness) || event == scenario.DuplicateKey && slices.ContainsFunc(m.Before, repeatsOwnKey):
		return messages.New("mend.instead_finer_key")
	case event == scenario.LookupChange:
		return messages.New("mend.instead_lookup")
	case event == scenario.DuplicateKey && m.keyed():
		return messages.New("mend.instead_duplicate")
	case event == scenario.EmptyStart:
		return messages.New("mend.instead_empty")
	case m.does(strategy.Appends):
		return messages.New("mend.instead_key")
	case m.Model.Config.IsMicrobatch():
		return messages.New("mend.instead_batches")
	case cause == "partial_rows":
		return messages.New("mend.instead_groups")
	case m.keyed():
		return messages.New("mend.instead_load_time")
	}
	return messages.New("mend.instead_partitions")
}

// repeatsOwnKey reports whether the SELECT gave a key twice although no input did.
func repeatsOwnKey(r scenario.EventResult) bool {
	return (r.Event == scenario.Ordinary || r.Event == scenario.Update || r.Event == scenario.Rerun) && (r.Cause == "duplicate_source_keys" || r.Cause == "merge_picked_one")
}
