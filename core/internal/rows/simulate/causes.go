package simulate

import (
	"slices"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/scenario"
)

// evidence is what a run's rows and config show. A cause is named only when they bear it out.
type evidence struct {
	difference
	model *dbt.Model
	strategy.Behaviour
	columns  []scenario.Column
	failure  error
	everHeld map[string]bool
	// ambiguous says that a merge chose between several source rows for one target row.
	ambiguous bool
}

func (e evidence) causes() []scenario.Cause {
	config := e.model.Config
	listed, windowed := e.Effect == strategy.ReplacesListed, e.Effect == strategy.ReplacesWindow
	overwrites := listed || e.Effect == strategy.ReplacesPartitions
	keyed := e.Effect == strategy.Merges || e.Effect == strategy.DeletesByKey
	predicates := config.Predicates.True() || config.OlderPredicates.True()
	wantedKeys, tableKeys := e.countKeys(e.wanted), e.countKeys(e.table)

	nullKey := func(row engine.Row) bool { _, named := e.key.of(row); return len(e.key) > 0 && !named }
	inNullPartition := func(row engine.Row) bool { return e.SparesNullPartition && row.Partition == engine.NullPartition }
	goneUpstream := func(row engine.Row) bool { id, named := e.key.of(row); return named && wantedKeys[id] == 0 }
	keyTwice := func(row engine.Row) bool {
		id, named := e.key.of(row)
		return named && wantedKeys[id] > 0 && tableKeys[id] > wantedKeys[id]
	}
	onceHeld := func(row engine.Row) bool { return e.everHeld[identity(row.Cells)] }
	neverHeld := func(row engine.Row) bool { return !onceHeld(row) }
	copyFailed := diag.CodeOf(e.failure) == diag.TemplateError && e.model.Partitioning().Copies

	var causes []scenario.Cause
	for _, cause := range []struct {
		code  string
		shown bool
	}{
		{"duplicate_source_keys", diag.CodeOf(e.failure) == engine.MergeMultipleMatches},
		{"merge_picked_one", e.ambiguous && len(e.missing) > 0},
		{"null_key", keyed && !e.MatchesNulls && some(e.table, e.extra, nullKey)},
		{"null_partition", overwrites && some(e.table, e.extra, inNullPartition) || copyFailed && e.wantsNullPartition()},
		{"deleted_upstream", some(e.table, e.stale, goneUpstream)},
		{"append_window_overlaps", e.Effect == strategy.Appends && (len(e.repeated) > 0 || some(e.table, e.stale, keyTwice))},
		{"predicate_hides_rows", keyed && predicates && some(e.table, e.extra, keyTwice)},
		{"key_ignored", overwrites && !listed && some(e.table, e.stale, keyTwice)},
		{"predicate_spares_rows", windowed && predicates && len(e.repeated) > 0},
		{"moved_between_batches", windowed && !predicates && some(e.table, e.stale, keyTwice)},
		{"static_list_mismatch", listed && (some(e.table, e.repeated, not(inNullPartition)) || some(e.wanted, e.lost, onceHeld))},
		{"partial_partition", overwrites && !listed && some(e.wanted, e.lost, onceHeld)},
		{"overwrite_drops_history", e.Effect == strategy.ReplacesTable && some(e.wanted, e.lost, onceHeld)},
		{"never_loaded", e.failure == nil && !e.ambiguous && some(e.wanted, e.lost, neverHeld)},
	} {
		if cause.shown {
			causes = append(causes, scenario.Cause{Code: cause.code})
		}
	}
	return causes
}

func (e evidence) countKeys(rows []engine.Row) map[string]int {
	counts := map[string]int{}
	for _, row := range rows {
		if id, named := e.key.of(row); named {
			counts[id]++
		}
	}
	return counts
}

func (e evidence) wantsNullPartition() bool {
	field := e.model.Partitioning().Field
	column := samples.ColumnAt(e.columns, field)
	return column >= 0 && field != "" && slices.ContainsFunc(e.wanted, func(row engine.Row) bool { return row.Cells[column] == nil })
}

func some(rows []engine.Row, indexes []int, holds func(engine.Row) bool) bool {
	return slices.ContainsFunc(indexes, func(i int) bool { return holds(rows[i]) })
}

func not(holds func(engine.Row) bool) func(engine.Row) bool {
	return func(row engine.Row) bool { return !holds(row) }
}
