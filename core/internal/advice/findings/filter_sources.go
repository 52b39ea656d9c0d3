package findings

import (
	"cmp"
	"slices"
	"time"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

// follower is a side of a UNION that starts from a watermark which its own rows help to set.
type follower struct {
	*selection.Condition
	source string
	// reach is how far before the watermark it starts.
	reach time.Duration
}

func sharedWatermark(f *filter) []Finding {
	const code = "shared_watermark"
	if len(f.Branches) < 2 || f.does(strategy.Unknown, strategy.ReplacesTable) {
		return nil
	}
	var found []Finding
	followers := f.followers()
	for i, second := range followers {
		for _, first := range followers[:i] {
			if first.source == second.source || first.Bound.Column.Name != second.Bound.Column.Name || first.Bound.Among != second.Bound.Among {
				continue
			}
			place, column, reach := f.place(second.Node), second.Bound.Column.Name, max(first.reach, second.reach)
			// The warehouse's own time of loading is one clock for all sources.
			loaded := marksArrival(second.Subject) && !naming.IsEditTime(second.Subject.Column.Name)
			if reach <= 0 && !loaded {
				return []Finding{warning(code, place, messages.New("overlap.shared_watermark", "column", column))}
			}
			if found == nil && !loaded {
				found = []Finding{f.ifLate(note(code, place, messages.New("overlap.shared_watermark_lookback", "column", column)), reach)}
			}
		}
	}
	return found
}

func (f *filter) followers() (all []follower) {
	run := selection.Run{Now: typicalTimes[0], Newest: typicalTimes[0]}
	for _, b := range f.Branches {
		moving := f.moving(b)
		c := firstThat(moving, afterWatermark)
		if c == nil || c.Bound.PerRow || len(b.Scans) == 0 {
			continue
		}
		if slices.ContainsFunc(moving, func(other *selection.Condition) bool { return other.Bound.Origin == selection.FromLiteral }) {
			run = selection.Run{Now: f.Now, Newest: f.Now}
		}
		window := b.Window(c.Subject.Column, run)
		if _, same := b.Stored(c); same && len(window) > 0 && window.Bounded() {
			all = append(all, follower{c, f.Text(cmp.Or(c.Subject.Column.Scan, b.Scans[0]).Node), run.Newest.Sub(window[0].From)})
		}
	}
	return all
}
