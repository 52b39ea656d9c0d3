package selection

import (
	"slices"
	"time"

	"github.com/increlab/increlab/core/internal/sql/moment"
)

// Recent is a run of partitions, counted back from the current one.
type Recent struct {
	Newest, Oldest int
	// Zone is that of the clock by which they are counted, or "" for UTC.
	Zone string
}

// Recent finds the periods of a result's column in which a run selects rows, if they lie as far back in every run.
func (s *Selection) Recent(field string, unit moment.Period) (Recent, bool) {
	if len(s.Branches) != 1 {
		return Recent{}, false
	}
	b := s.Branches[0]
	value, moving := b.Output(field), b.Moving()
	lower := slices.IndexFunc(moving, func(c *Condition) bool { return c.Lower() && c.Subject.Column == value.Column })
	if value.Origin != FromColumn || value.Aggregated || lower < 0 || moving[lower].Bound.Origin != FromClock {
		return Recent{}, false
	}
	grain, _ := moment.GrainNamed(string(unit))
	partition, zone := value.truncated(grain), moving[lower].Bound.Zone()
	clock, named := moment.Zone(zone)
	if !named || zone == "UTC" {
		clock, zone = time.UTC, ""
	}
	var found Recent
	// Both ends of a day show zones that differ, and the first and a late day of a month show a window of days on longer partitions.
	for i, hours := range []int{0, 23, 27 * 24, 27*24 + 23} {
		now := moment.Month.Floor(s.Now).Add(time.Duration(hours)*time.Hour + 30*time.Minute)
		window := b.Window(value.Column, Run{Now: now, Newest: now})
		if len(window) != 1 || !window.Bounded() {
			return Recent{}, false
		}
		current := unit.Floor(moment.Step{Zone: clock}.Apply(now))
		each := Recent{Oldest: unit.Between(partition.At(window[0].From), current), Zone: zone}
		if window.Closed() {
			each.Newest = unit.Between(partition.At(window[0].To.Add(-moment.Tick)), current)
		} else if partition.At(now).After(current) {
			return Recent{}, false
		}
		if each.Newest < 0 || each.Oldest < each.Newest || i > 0 && each != found {
			return Recent{}, false
		}
		found = each
	}
	return found, true
}
