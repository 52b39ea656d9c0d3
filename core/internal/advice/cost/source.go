package cost

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// selectReads is what the model's SELECT reads: the source, and any columns of the model's own table.
func (r *reader) selectReads(sql string) []read {
	reads, own := []read{r.source()}, r.Filter.own
	if r.rebuilds || !own.starred && len(own.columns) == 0 {
		return reads
	}
	// The filter was read from a rendering outside any batch, and a model can leave its watermark out of a batch's.
	if r.Outcome.Batches > 0 && !strings.Contains(syntax.BlankComments(sql, r.Model.Traits.Dialect), r.Model.Render(r.Model.This)) {
		return reads
	}
	return append(reads, r.ownRead(own))
}

func (r *reader) ownRead(own ownRead) read {
	share, columns := exactly(r.share(own.columns...)), strings.Join(own.columns, ", ")
	why := messages.New("cost.own_columns", "columns", columns)
	narrowed := slices.Contains(own.tested, r.Layout.Column)
	switch {
	case own.starred && own.keepsRows:
		share, why = exactly(1), messages.New("cost.own_rows")
	case own.starred:
		share, why = scenario.Range{Low: max(share.Low, r.share(r.Layout.Column)), High: 1}, messages.New("cost.own_star")
	case narrowed:
		why = messages.New("cost.own_columns_narrowed", "columns", columns)
	}
	return read{target, func(s size) scenario.Range {
		if narrowed {
			return scenario.Range{Low: s.fresh() * share.Low, High: s.kept * share.High}
		}
		return times(share, s.kept)
	}, why}
}

func (r *reader) source() read {
	selected, laidOut := inDays(r.size.fresh()), r.Filter.upstream
	if r.batched {
		laidOut = batchedUpstream(r.Model.Inputs)
	}
	narrowed := r.batched || !r.rebuilds && r.Filter.pruning >= selection.MayNotPrune
	switch pruning := r.Filter.pruning; {
	case narrowed && laidOut.fit == misfits:
		return read{source, everything(1), messages.New("cost.source_unpartitioned", "input", laidOut.name)}
	case narrowed && laidOut.fit == mayFit:
		newOrAll := func(s size) scenario.Range { return scenario.Range{Low: r.newDays(s), High: s.kept} }
		return read{source, newOrAll, messages.New("cost.source_partly_partitioned", "input", laidOut.name)}
	case r.spreadsHistory():
		return history(r.Outcome.Batches)
	case r.batched:
		r.assume("batch_prunes", messages.New("cost.batch_prunes"))
		return read{source, r.newRows(1), messages.New("cost.source_batch", "days", inDays(r.newDays(r.size)))}
	case r.rebuilds:
		return history(1)
	case pruning == selection.Prunes && r.Filter.variable:
		r.assume("variable_prunes", messages.New("cost.variable_prunes"))
		return read{source, r.newRows(1), messages.New("cost.source_variable", "days", selected)}
	case pruning == selection.Prunes:
		return read{source, r.newRows(1), messages.New("cost.source_constant", "days", selected)}
	case pruning == selection.BySubquery:
		return read{source, everything(1), messages.New("cost.source_subquery")}
	case pruning == selection.NeverPrunes:
		return read{source, everything(1), messages.New("cost.source_unprunable")}
	case pruning == selection.MayNotPrune:
		return read{source, upToAll, messages.New("cost.source_opaque", "days", selected)}
	case pruning == selection.Unfiltered && r.size.selectsAll:
		return read{source, everything(1), messages.New("cost.source_unfiltered")}
	case pruning == selection.Unfiltered:
		return read{source, upToAll, messages.New("cost.source_unseen", "days", selected)}
	default:
		return read{source, upToAll, messages.New("cost.source_unclear", "days", selected)}
	}
}

// upToAll is the days selected if a filter prunes, and all of them if it does not.
func upToAll(s size) scenario.Range { return scenario.Range{Low: s.fresh(), High: s.kept} }

// history is the whole of the source, or one batch's part of it.
func history(batches int) read {
	why := messages.New("cost.source_history")
	if batches > 1 {
		why = messages.New("cost.source_history_part", "count", batches)
	}
	return read{source, everything(1 / float64(batches)), why}
}

// spreadsHistory reports whether the batches rebuild the whole table between them. A backfill's are only its window.
func (r *reader) spreadsHistory() bool {
	return r.rebuilds && r.batched && r.Model.Scenario.Run.EventTimeStart == ""
}

// newDays is the days of rows that one rendering of the SELECT returns.
func (r *reader) newDays(s size) float64 {
	switch {
	case r.spreadsHistory():
		return s.kept / float64(r.Outcome.Batches)
	case r.batched:
		return min(daysIn(r.Model.Config.BatchSize), s.kept)
	case r.rebuilds:
		return s.kept
	}
	return s.fresh()
}

// newRows is a share of each of those rows.
func (r *reader) newRows(share float64) func(size) scenario.Range {
	return func(s size) scenario.Range { return exactly(r.newDays(s) * share) }
}
