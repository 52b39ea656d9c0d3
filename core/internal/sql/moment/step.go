package moment

import (
	"strings"
	"time"
)

// Grain is what a time can be truncated to.
type Grain int

// The grains, finest first.
const (
	Exact Grain = iota
	BySecond
	ByMinute
	ByHour
	ByDay
	ByWeek
	byMondayWeek
	ByMonth
	ByQuarter
	ByYear
)

const (
	day = 24 * time.Hour
	// Tick is the least difference between two times in a warehouse.
	Tick = time.Microsecond
)

var grains = [...]struct {
	name   string
	length Step
}{
	Exact: {"microsecond", Step{by: Tick}}, BySecond: {"second", Step{by: time.Second}}, ByMinute: {"minute", Step{by: time.Minute}},
	ByHour: {"hour", Step{by: time.Hour}}, ByDay: {"day", Step{by: day}}, ByWeek: {"week", Step{by: 7 * day}}, byMondayWeek: {"isoweek", Step{by: 7 * day}},
	ByMonth: {"month", Step{months: 1}}, ByQuarter: {"quarter", Step{months: 3}}, ByYear: {"year", Step{months: 12}},
}

func (g Grain) String() string { return grains[g].name }

// GrainNamed reads a date part, in the singular or the plural.
func GrainNamed(name string) (Grain, bool) {
	switch name = strings.TrimSuffix(strings.ToLower(name), "s"); name {
	case "week(sunday)":
		return ByWeek, true
	case "week(monday)":
		return byMondayWeek, true
	}
	for g := range grains {
		if grains[g].name == name {
			return Grain(g), true
		}
	}
	return Exact, false
}

// Floor is the start of the unit that holds t.
func (g Grain) Floor(t time.Time) time.Time {
	switch g {
	case ByWeek:
		return t.Truncate(day).AddDate(0, 0, -int(t.Weekday()))
	case ByMonth, ByQuarter, ByYear:
		return Month.Add(t, -((int(t.Month()) - 1) % grains[g].length.months))
	default:
		// Go counts from a Monday's midnight.
		return t.Truncate(grains[g].length.by)
	}
}

// DaysInto is the most whole days by which a time is after the start of its unit.
func (g Grain) DaysInto() int {
	return [len(grains)]int{ByWeek: 6, byMondayWeek: 6, ByMonth: 30, ByQuarter: 91, ByYear: 365}[g]
}

// After is t, one unit later.
func (g Grain) After(t time.Time) time.Time { return grains[g].length.Apply(t) }

// Step is a truncation to a grain, a change of zone, or else a shift. Times are readings, held as if in UTC.
type Step struct {
	Grain Grain
	// Zone turns an instant into its wall clock's reading, or with back the reading into the instant.
	Zone   *time.Location
	back   bool
	months int
	by     time.Duration
}

// shift is n units, unless that is more than a Duration can safely hold.
func shift(n int, g Grain) (Step, bool) {
	const mostYears = 200
	length := grains[g].length
	most := mostYears * 365 * day / (length.by + time.Duration(length.months)*30*day)
	return Step{months: n * length.months, by: time.Duration(n) * length.by}, time.Duration(max(n, -n)) <= most
}

func (s Step) reversed() Step { return Step{Zone: s.Zone, back: !s.back, months: -s.months, by: -s.by} }

// Apply is t after the step.
func (s Step) Apply(t time.Time) time.Time {
	switch {
	case s.Grain != Exact:
		return s.Grain.Floor(t)
	case s.Zone != nil && s.back:
		return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), s.Zone).UTC()
	case s.Zone != nil:
		_, offset := t.In(s.Zone).Zone()
		return t.Add(time.Duration(offset) * time.Second)
	case s.months != 0:
		// SQL keeps to the last day of a shorter month, where Go would run over.
		start := Month.Add(t, s.months)
		days := min(t.Day(), start.AddDate(0, 1, -1).Day()) - 1
		t = start.AddDate(0, 0, days).Add(t.Sub(t.Truncate(day)))
	}
	return t.Add(s.by)
}

// Undo is the earliest time that the step takes to t or later.
func (s Step) Undo(t time.Time) time.Time {
	if s.Grain == Exact {
		return s.reversed().Apply(t)
	}
	if floor := s.Grain.Floor(t); floor.Before(t) {
		return s.Grain.After(floor)
	}
	return t
}
