package worker

import "github.com/increlab/increlab/core/present"

// Warehouse describes an adapter to the page, which needs it before any Worker has started, and so has it in its HTML.
type Warehouse struct {
	ID, Name string
	// Releases are the packages whose behaviour is matched, such as "dbt-core 1.11.7", the adapter's last.
	Releases []string
	// Executed says that the recordings were made on the real database, and not on a stand-in.
	Executed bool
	// Database is the target's default, and empty where a relation has none.
	Database string
	// Cost says whether there are estimates.
	Cost    bool
	Dialect present.Dialect
	// Strategies are the names that the adapter accepts.
	Strategies []string
	// OlderPredicates says that predicates is another name for incremental_predicates.
	OlderPredicates bool
	// StrategyKeys and TableKeys are the adapter's own fields. ExistingKeys names those that describe an existing table.
	StrategyKeys, TableKeys []Key
	ExistingKeys            []string
	Flags                   []Flag
}

// Key is a config key, with the vocabulary's name for its kind.
type Key struct {
	Name, Kind string
	Choices    []string
}

// Flag is one of dbt's behaviour flags, with its value when a project does not set it.
type Flag struct {
	Name    string
	Default bool
}
