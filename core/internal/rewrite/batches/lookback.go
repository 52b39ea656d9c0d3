package batches

import (
	"time"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// batchesFor is the lookback that takes in a row which is some days late. The run that sees it may be a day later still.
func batchesFor(lateDays int, size moment.Period) int {
	if lateDays == 0 {
		return 0
	}
	// No months are shorter than those before March in a common year.
	now := size.Floor(time.Date(2023, time.March, 1, 0, 0, 0, 0, time.UTC))
	return size.Between(size.Floor(now.AddDate(0, 0, -lateDays-1)), now)
}

// batchesInWindow is the lookback that reaches as far back as the model's filter does.
func batchesInWindow(m *analysis.Model, size moment.Period) (most int) {
	for _, branch := range m.Selection().Branches {
		for _, c := range selection.Leaves(branch.Conditions) {
			if !c.Moves() || !c.Lower() && c.Op != "=" {
				continue
			}
			// A window reaches into the most batches just as one begins.
			clocks := []time.Time{m.Now, size.Floor(m.Now)}
			if c.Bound.Origin == selection.FromLiteral {
				if c.Bound.Node == nil || !m.PrintsClock(c.Bound.Node.Range()) {
					continue
				}
				clocks = clocks[:1]
			}
			for _, now := range clocks {
				if w := branch.WindowOf(c, selection.Run{Now: now, Newest: now}); len(w) > 0 && w.Bounded() && c.Subject.Column.Type != typed.Int64 {
					most = max(most, size.Between(size.Floor(w[0].From), size.Floor(now)))
				}
			}
		}
	}
	return most
}
