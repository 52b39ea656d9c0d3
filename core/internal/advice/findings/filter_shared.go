package findings

import (
	"slices"
	"time"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

// batchesSharePartition is partial_partition where each value of a column is a partition.
// There dbt does not hold the partitions to batch_size, as it does where they have a granularity.
func batchesSharePartition(f *filter, b selection.Branch) []Finding {
	config, field, eventTimes := f.Model.Config, f.Partition.Field, f.eventTimesOf(b)
	size := config.BatchSize
	if !config.IsMicrobatch() || !size.Valid() || !f.does(strategy.ReplacesPartitions) || len(eventTimes) == 0 ||
		field == "" || f.Partition.Type != typed.Unknown || f.Unknown("partition_by", "partitioned_by", "batch_size") || f.KeepsOwnRows() {
		return nil
	}
	value, place := b.Output(field), f.keyPlace("batch_size")
	// A shifted column is microbatch_time_zone's to report.
	spansBatches := func(t time.Time) bool {
		start := size.Floor(t)
		return value.Offset(start)+value.Shift(start) == 0 && value.At(start).Equal(value.At(start.Add(-moment.Tick)))
	}
	switch {
	case value.Origin != selection.FromColumn || value.Aggregated:
	case slices.Contains(eventTimes, value.Column.Name):
		if slices.ContainsFunc(typicalTimes, spansBatches) {
			return []Finding{warning(partial, place, messages.New("filter.partial_batches", "size", size, "field", field))}
		}
	case !naming.IsTime(field) && !naming.IsTime(value.Column.Name):
		return []Finding{note(partial, place, messages.New("filter.partial_batches_unrelated", "field", field))}
	}
	return nil
}
