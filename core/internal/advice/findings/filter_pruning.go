package findings

import (
	"slices"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/internal/warehouse/billing"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

func watermarkNoPruning(f *filter) (found []Finding) {
	if !billing.ByScan(f.Model.Model) || f.Model.Config.IsMicrobatch() {
		return nil
	}
	for _, c := range f.Comparisons {
		if c.Lower() && c.Bound.Subquery() && f.couldPrune(c) && !f.prunesBeside(c, selection.MayNotPrune) {
			found = append(found, note("watermark_no_pruning", f.place(c.Bound.Node), messages.New("filter.no_pruning")))
		}
	}
	return found
}

// prunesBeside reports whether a branch that makes a comparison prunes at least so well, by any of its conditions.
func (f *filter) prunesBeside(c *selection.Condition, least selection.Pruning) bool {
	return slices.ContainsFunc(f.Branches, func(b selection.Branch) bool {
		return slices.Contains(selection.Leaves(b.Conditions), c) && b.Pruning() >= least
	})
}

func mergeScansTarget(f *filter) []Finding {
	const code = "merge_scans_target"
	if !billing.ByScan(f.Model.Model) || !f.does(strategy.Merges) || f.Unknown("partition_by", "incremental_predicates", "predicates") {
		return nil
	}
	place := f.keyPlace("unique_key")
	switch {
	case f.selectsEverything():
		// Every row of the table is matched, so a predicate would only repeat those that it hides.
		return nil
	case f.Partition.Field == "":
		return []Finding{note(code, place, messages.New("filter.scans_unpartitioned"))}
	case selection.ReadPredicates(f.Model.Model).Pruning() >= selection.Unreadable:
		return nil
	case f.Model.Partitioning().RequiresFilter:
		return []Finding{note(code, place, messages.New("filter.scans_despite_requirement", "field", f.Partition.Field))}
	}
	return []Finding{note(code, place, messages.New("filter.scans_target", "field", f.Partition.Field))}
}

// selectsEverything reports whether an incremental run reads what the first run does, and leaves none of it out.
func (f *filter) selectsEverything() bool {
	return f.Pruning() == selection.Unfiltered && f.Model.First().SQL == f.compiled.SQL &&
		!slices.ContainsFunc(f.Comparisons, func(c *selection.Condition) bool { return f.rendered(c.Bound) })
}

const mayNotPruneCode = "may_not_prune"

// unprunableFilters finds the model's own filters that have a constant bound, and a form that may waste it.
func unprunableFilters(f *filter) (found []Finding) {
	for _, c := range f.Comparisons {
		step, surely := c.Subject.Unprunable()
		if step == nil || !c.Moves() || c.Bound.Subquery() || !f.couldPrune(c) || f.prunesBeside(c, selection.Prunes) {
			continue
		}
		message := messages.New("filter.prune_filter", "expression", f.quote(step))
		if surely {
			message = messages.New("filter.prune_never", "expression", f.quote(step))
		}
		found = append(found, note(mayNotPruneCode, f.place(step), message))
	}
	for _, b := range f.Branches {
		for _, c := range b.Conditions {
			if c.SpansColumns() && slices.ContainsFunc(selection.Leaves(c.Parts), (*selection.Condition).Moves) && b.Pruning() <= selection.NeverPrunes &&
				slices.ContainsFunc(b.Scans, func(scan *selection.Scan) bool { return dividedBy(scan, "") }) {
				found = append(found, note(mayNotPruneCode, f.place(c.Node), messages.New("filter.prune_or")))
			}
		}
	}
	return found
}

func mayNotPrune(f *filter) (found []Finding) {
	const code = mayNotPruneCode
	if !billing.ByScan(f.Model.Model) {
		return nil
	}
	config := f.Model.Config
	found = unprunableFilters(f)
	// A partition copy never reads the target.
	if f.does(strategy.ReplacesPartitions, strategy.ReplacesListed) && !f.Model.Partitioning().Copies {
		switch ingested := f.Model.Partitioning().ByIngestion; {
		case f.Partition.Type == typed.Datetime && !ingested:
			found = append(found, note(code, f.keyPlace("partition_by"), messages.New("filter.prune_datetime")))
		case f.Partition.Width > 0 && !f.rangeNeedsFilter():
			found = append(found, note(code, f.keyPlace("partition_by"), messages.New("filter.prune_range")))
		}
	}
	if config.IsMicrobatch() && f.castsEventTime() {
		found = append(found, note(code, f.keyPlace("event_time"), messages.New("filter.prune_batch")))
	}
	return found
}

// castsEventTime reports whether a batch's cast changes the type of an input's event_time, or may do.
func (f *filter) castsEventTime() bool {
	return f.scansAny(func(scan *selection.Scan) bool {
		return scan.Input != nil && scan.Input.Batched() && scan.TypeOf(scan.Input.EventTime) != typed.Timestamp && dividedBy(scan, scan.Input.EventTime)
	})
}
