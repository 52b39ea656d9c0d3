package cost

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/messages"
)

// DefaultDaysKept is the history of a table whose scale does not say.
const DefaultDaysKept = 365

const (
	defaultBytesPerDay  = 10 << 30
	defaultDaysSelected = 1
	defaultRunsPerDay   = 1
)

// size is the data on which a figure depends. day is the bytes of one day, and the rest are days.
type size struct {
	day, kept, selected float64
	// selectsAll says that a run selects whatever is kept.
	selectsAll bool
}

// fresh is the days that a run selects. It cannot select more than there are.
func (s size) fresh() float64 {
	if s.selectsAll {
		return s.kept
	}
	return min(s.selected, s.kept)
}

func (e *Estimator) settleScale() {
	or := func(given *float64, fallback float64, code string, message messages.Text) float64 {
		if given != nil {
			return *given
		}
		e.assume(code, message)
		return fallback
	}
	given, price := e.given, e.tariff.USDPerTiB
	e.size.day = or(given.BytesPerDay, defaultBytesPerDay, "bytes_per_day", messages.New("cost.default_bytes", "amount", exactly(defaultBytesPerDay).Bytes()))
	e.size.kept = or(given.DaysKept, DefaultDaysKept, "days_kept", messages.New("cost.default_kept", "days", inDays(DefaultDaysKept)))
	e.settleSelected()
	e.runs = or(given.RunsPerDay, defaultRunsPerDay, "runs_per_day", messages.New("cost.default_runs"))
	e.price = or(given.USDPerTiB, price, "usd_per_tib", messages.New("cost.default_price", "amount", exactly(price).USD()))
	if e.filter.upstream.fit == fitUnknown {
		e.assume("source_partitioned", messages.New("cost.source_partitioned"))
	}
	e.assume("same_size", messages.New("cost.same_size"))
}

func (e *Estimator) settleSelected() {
	switch extent := e.filter.extent; {
	case e.given.DaysSelected != nil:
		e.size.selected = *e.given.DaysSelected
	case e.filter.pruning == selection.Unfiltered:
		e.size.selectsAll, e.daysRead = true, true
	case extent.Days > 0 && !extent.SinceLastRun:
		e.size.selected, e.daysRead = extent.Days, true
	case extent.Days > 0:
		e.size.selected, e.daysRead = defaultDaysSelected+extent.Days, true
		e.assume("days_selected", messages.New("cost.default_lookback", "days", inDays(e.size.selected)))
	default:
		e.size.selected = defaultDaysSelected
		e.assume("days_selected", messages.New("cost.default_selected"))
	}
	if e.size.selected > e.size.kept {
		e.assume("days_capped", messages.New("cost.days_capped", "days", inDays(e.size.kept)))
	}
}

// curveDays are round sizes, each about twice the last, from a day to ten years or past kept. kept is one of them.
func curveDays(kept float64) []float64 {
	days := []float64{1, 3, 7, 14, 30, 60, 120, 240, 365, 730, 1460, 3650}
	for last := days[len(days)-1]; last <= kept; last *= 3 {
		days = append(days, last*3)
	}
	if at, found := slices.BinarySearch(days, kept); !found {
		days = slices.Insert(days, at, kept)
	}
	return days
}

// inDays words a length of time, in hours when it is less than a day.
func inDays(days float64) messages.Text {
	switch hours := figure(days * 24); {
	case figure(days) == "1":
		return messages.New("cost.one_day")
	case days > 1:
		return messages.New("cost.days", "count", figure(days))
	case hours == "1":
		return messages.New("cost.one_hour")
	default:
		return messages.New("cost.hours", "count", hours)
	}
}

// figure rounds to two decimal places, and drops the zeros among them.
func figure(value float64) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(value, 'f', 2, 64), "0"), ".")
}
