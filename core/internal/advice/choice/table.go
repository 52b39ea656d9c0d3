package choice

import (
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/scenario"
)

// handling is what an effect makes of changes upstream, within the rows that a run covers.
type handling struct {
	// name ends the code of the effect's reason.
	name                    string
	updates, deletes, rerun scenario.Extent
}

func (c Candidate) handling() handling {
	const yes, partly, no = scenario.Yes, scenario.Partly, scenario.No
	switch c.Effect {
	case strategy.Appends:
		return handling{"appends", no, no, no}
	case strategy.Merges:
		return handling{"merges", yes, no, yes}
	case strategy.DeletesByKey:
		return handling{"deletes_by_key", yes, no, yes}
	case strategy.ReplacesPartitions:
		return handling{"replaces_partitions", partly, partly, yes}
	case strategy.ReplacesListed:
		return handling{"replaces_listed", partly, yes, yes}
	case strategy.ReplacesWindow:
		return handling{"replaces_window", partly, yes, yes}
	case strategy.ReplacesMatching:
		return handling{"replaces_matching", partly, yes, yes}
	case strategy.ReplacesTable:
		return handling{"replaces_table", yes, yes, yes}
	case strategy.Unknown:
	}
	return handling{"unknown", scenario.Unknown, scenario.Unknown, scenario.Unknown}
}

// Misses reports whether a strategy gets some changed, moved or deleted rows wrong, however the model is written.
func Misses(behaviour strategy.Behaviour, event scenario.Event) bool {
	does := Candidate{Behaviour: behaviour}.handling()
	return event == scenario.Update && does.updates == scenario.No || event == scenario.Delete && does.deletes == scenario.No ||
		event == scenario.MovedRow && (does.updates == scenario.No || does.updates == scenario.Partly)
}

func (c Candidate) capabilities() scenario.Capabilities {
	way, does, pane := c.Strategy, c.handling(), c.Pane
	row := scenario.Capabilities{
		ID: way.ID, Supported: extent(way.Elsewhere == ""), Atomic: extent(c.Atomic), Batches: pane.Batches,
		NeedsKey: extent(way.Needs.Has(strategy.Key)), NeedsPartitions: extent(way.Needs.Has(strategy.Partitioning)),
		Updates: does.updates, Deletes: does.deletes, Rerun: does.rerun,
	}
	if way.Elsewhere == "" && !way.Refusal.IsZero() {
		row.Supported = scenario.Partly
	}
	if c.Effect == strategy.Unknown {
		row.Atomic = scenario.Unknown
	}
	if pane.Cost != nil {
		row.Cost = &pane.Cost.Range
	}
	if pane.Error != nil || pane.OmittedBatches() > 0 {
		return row
	}
	for _, step := range pane.Steps {
		if step.Kind == "api" {
			row.Calls++
		} else {
			row.Jobs++
		}
	}
	return row
}

func extent(holds bool) scenario.Extent {
	if holds {
		return scenario.Yes
	}
	return scenario.No
}
