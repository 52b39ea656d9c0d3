// Package strategy describes the panes of a comparison.
// An adapter says what each of its strategies needs, and the comparison derives whatever a model lacks.
package strategy

import (
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/messages"
)

// Strategy says how to turn any model into one that is built a certain way.
type Strategy struct {
	// ID names the pane, and Name is the incremental_strategy that it plans.
	ID, Name string
	// Variant is a few words on what it does here.
	Variant messages.Text
	Needs   Needs
	// Complete, unless nil, adds what only the adapter knows the strategy to need, such as a file format.
	Complete func(Draft)
	// Unset are the config keys that would make it another strategy.
	Unset []string
	// CopiesPartitions says that it replaces partitions by copying them.
	CopiesPartitions bool
	// Refusal is set when the adapter has no strategy called ID, and says what is shown instead.
	Refusal messages.Text
	// Elsewhere is the adapter that plans it, if not this one, and Retype spells a column's type there.
	Elsewhere string
	Retype    func(string) string
}

// Title is the name by which people look for the strategy.
func (s Strategy) Title() string {
	if s.Refusal.IsZero() {
		return s.Name
	}
	return s.ID
}

// Draft is a pane whose config is being derived from the user's.
type Draft interface {
	// Model is the user's own.
	Model() *dbt.Model
	// Assume sets a config key for the pane, and lists the assumption.
	Assume(key string, value any, why messages.Text)
	// Set changes a config key for the pane, where that is its strategy and no assumption.
	Set(key string, value any)
	// TimeType is the type of a column that is taken for a time.
	TimeType(column string) string
	// LikelyTime is the column that best serves as the model's time, and its type: "date", "datetime" or "timestamp".
	LikelyTime() (column, dataType string)
	// Selected says how many periods back from the current one, in a zone, the model's filter selects a column's values.
	Selected(column string, unit moment.Period) (newest, oldest int, zone string, known bool)
}

// Needs is a set of things that a strategy cannot do without.
type Needs uint

// What a strategy can need.
const (
	Key Needs = 1 << iota
	// Partitioning is partitions by one column, which a Partitioner derives.
	Partitioning
	// Batches is event_time, batch_size and begin, and an input to filter.
	Batches
)

// Has reports whether need is in the set.
func (n Needs) Has(need Needs) bool { return n&need != 0 }

// Partitioner is an adapter whose panes take their time from its partitions.
type Partitioner interface {
	// PartitionPane gives a pane the partitions that its strategy needs, and describes them.
	PartitionPane(pane Draft, way Strategy) dbt.Partitioning
}

// BatchSize is the model's batch_size, or else the size of its partitions, kept to what their type allows: a date has no hours.
func BatchSize(config *dbt.Config, partitioning dbt.Partitioning) moment.Period {
	size := config.BatchSize
	if !size.Valid() {
		size = partitioning.Period
	}
	if !size.Valid() || size == moment.Hour && partitioning.Type == "date" {
		return moment.Day
	}
	return size
}
