package strategy

// Behaviour is what an incremental run does under one config.
// Findings, costs and advice go by it, and never by a strategy's or a warehouse's name.
type Behaviour struct {
	Effect Effect
	// ReadsKey and ReadsPredicates say that unique_key and incremental_predicates, if set, reach a statement.
	ReadsKey, ReadsPredicates bool
	// Atomic says that a run which fails leaves the table as it was.
	Atomic bool
	// MatchesNulls says that a key which is NULL matches another.
	MatchesNulls bool
	// SparesNullPartition says that an overwrite never empties the partition of NULLs.
	SparesNullPartition bool
	// StagesToCheckSchema says that an on_schema_change brings about a job of its own for a temp table.
	StagesToCheckSchema bool
	// ByPositionWithout is the config key for want of which columns are written by position, and "" where they go by name.
	ByPositionWithout string
	// FailsWhenEmpty says that a run which selects no rows is reported to fail.
	FailsWhenEmpty bool
	// DeletesUnselected says that a merge deletes the rows that no selected row matches. UnselectedKey is the config key that can narrow those.
	DeletesUnselected bool
	UnselectedKey     string
}

// Effect is what becomes of the rows that the table already holds.
type Effect int

// The effects. Unknown is that of a project's own strategy, or of a name that the adapter refuses.
const (
	Unknown Effect = iota
	// Appends leaves them all.
	Appends
	// Merges updates those whose key the run has selected.
	Merges
	// DeletesByKey deletes those whose key the run has selected, and then inserts.
	DeletesByKey
	// ReplacesPartitions empties the partitions in which the run has selected a row.
	ReplacesPartitions
	// ReplacesListed empties the partitions that the config lists, whatever the run has selected.
	ReplacesListed
	// ReplacesWindow deletes the rows whose event_time is in the batch.
	ReplacesWindow
	// ReplacesMatching deletes the rows that incremental_predicates match.
	ReplacesMatching
	// ReplacesTable deletes them all.
	ReplacesTable
)
