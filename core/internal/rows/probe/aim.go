package probe

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/isotime"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/sql/moment"
)

const (
	day  = 24 * time.Hour
	year = 366 * day
	// usualDepth is how many days back rows go, unless the model looks further.
	usualDepth = 400
)

var (
	calendarWords = lazy.Regexp(`(?i)week|month|quarter|year|dayof|\bdow\b|last_day|\.day\b|extract\s*\(\s*day|%[aAuw]|%m-01`)
	quotedZone    = lazy.Regexp(`['"]([A-Z][A-Za-z]+/[\w/+-]+|[+-]\d\d?(?::\d\d)?|Japan)['"]`)
	writtenDate   = lazy.Regexp(`\b((?:19|20)\d\d)(?:-|, ?)?(\d\d?)(?:-|, ?)?(\d\d?)(?:\b|T)`)
)

// aim is what the model's text tells of where to look. It decides no verdict.
type aim struct {
	model *analysis.Model
	// period is the time between runs, and nudge is how far from a run "just before" and "just after" are.
	period, nudge time.Duration
	zones         []*time.Location
	// calendar says that the model may treat some days unlike others.
	calendar bool
	// reaches are how many days back its filters read, and lag is how many days they wait before they read a row.
	reaches []int
	lag     int
	// lookback is microbatch's, in batches.
	lookback int
	// depth is how many days back rows go. kept is how many days old a row may be at the last run, or 0 for any.
	depth, kept int
	era
}

// era is a stretch of time in which the model's fixed dates treat all rows alike.
type era struct {
	// No row is before floor, and no run after ceiling, unless that is zero. base is the midnight of the first day to try.
	floor, base, ceiling time.Time
}

func aimAt(model *analysis.Model) aim {
	a := aim{model: model, period: day, lookback: 1, zones: []*time.Location{time.UTC}}
	if perDay := model.Scenario.Scale.RunsPerDay; perDay != nil {
		a.period = max(time.Duration(min(float64(day) / *perDay, float64(year))).Round(time.Second), 10*time.Second)
	}
	a.nudge = min(time.Minute, (a.period / 10).Truncate(time.Second))
	text := fmt.Sprint(model.Scenario.Model, model.Scenario.Config, model.Scenario.Override, model.Incremental().SQL)
	a.calendar = calendarWords().MatchString(text)
	for _, match := range quotedZone().FindAllStringSubmatch(text, -1) {
		zone, known := moment.Zone(match[1])
		if known && len(a.zones) < 4 && !slices.ContainsFunc(a.zones, func(z *time.Location) bool { return z.String() == zone.String() }) {
			a.zones = append(a.zones, zone)
		}
	}
	if lookback, err := strconv.Atoi(setting(model.Config, "lookback")); err == nil {
		a.lookback = lookback
	}
	a.reaches, a.lag = a.reachesAt(model.Now), a.lagOf()
	a.depth = max(usualDepth, model.Scenario.Needs.LateDays+1, longestCount(text)+2)
	for _, reach := range a.reaches {
		// A window of months or years is longer on some days than on this one.
		a.depth = max(a.depth, reach+reach/2+2)
	}
	return a
}

var countedTime = lazy.Regexp(`(?i)\b(\d{1,4})'?\s*(day|week|month|quarter|year)|\b(day|week|month|quarter|year)s?'?\s*[,=]\s*-?(\d{1,4})\b|date(?:\(\))?\s*-\s*(\d{1,4})\b`)

// longestCount is the longest time that a text spells, in days. It finds the lookbacks of hooks, predicates and filters that analysis cannot follow.
func longestCount(text string) (days int) {
	const most = 20 * 366
	lengths := map[string]int{"": 1, "day": 1, "week": 7, "month": 31, "quarter": 92, "year": 366}
	for _, match := range countedTime().FindAllStringSubmatch(text, -1) {
		count, _ := strconv.Atoi(match[1] + match[4] + match[5])
		if length := count * lengths[strings.ToLower(match[2]+match[3])]; length <= most {
			days = max(days, length)
		}
	}
	return days
}

var nullTest = lazy.Regexp(`(?i)(\w+)\W*\sis\s+null\b`)

// expectsNull reports whether the incremental SELECT asks if a column of that name is NULL.
func (a aim) expectsNull(column string) bool {
	return slices.ContainsFunc(nullTest().FindAllStringSubmatch(a.model.Incremental().SQL, -1), func(match []string) bool { return strings.EqualFold(match[1], column) })
}

// windows gives what each moving comparison lets through in a run at now, and the time of the run that it was worked out for.
func (a aim) windows(now time.Time, visit func(window selection.Window, now time.Time)) {
	read := a.model.Selection()
	for _, c := range read.Comparisons {
		if c.Kind != selection.Compares || len(read.Branches) == 0 {
			continue
		}
		at := now
		if c.Bound.Origin == selection.FromLiteral {
			if c.Node == nil || !a.model.PrintsClock(c.Node.Range()) {
				continue
			}
			at = a.model.Now
		}
		if window := read.Branches[0].WindowOf(c, selection.Run{Now: at, Newest: at.Add(-a.period - a.nudge)}); len(window) > 0 {
			visit(window, at)
		}
	}
}

// reachesAt lists how many days late a row can be that arrives just after the run before now, and still be read at now.
func (a aim) reachesAt(now time.Time) (reaches []int) {
	const farthest = 100 * year
	a.windows(now, func(window selection.Window, now time.Time) {
		if back := now.Add(a.nudge - a.period).Sub(window[0].From); window.Bounded() && back < farthest {
			reaches = append(reaches, max(0, int(back/day)))
		}
	})
	if config := a.model.Config; config.IsMicrobatch() && config.BatchSize.Valid() {
		reaches = append(reaches, max(0, int(now.Add(-a.period).Sub(config.BatchSize.Add(now, -a.lookback))/day)))
	}
	return reaches
}

func (a aim) lagOf() (lag int) {
	a.windows(a.model.Now, func(window selection.Window, now time.Time) {
		if wait := now.Sub(window[len(window)-1].To); window.Closed() && wait > 0 && wait < year {
			lag = max(lag, int(wait/day)+1)
		}
	})
	return lag
}

// eras lists the aims to try until one puts rows in the table: after every date that the model spells, and then before the last.
func (a aim) eras(start time.Time) []aim {
	today, dates := moment.Day.Floor(a.model.Now), a.fixedDates()
	var last, before time.Time
	for _, date := range dates {
		last, before = date, last
	}
	if days, err := strconv.ParseFloat(setting(a.model.Config, "partition_expiration_days"), 64); err == nil {
		a.keep(days)
	}
	if begin, batched := a.begin(); batched {
		// A first run has a batch for each period since begin, so it is best soon after.
		size := a.model.Config.BatchSize
		floor := moment.Day.Ceiling(later(begin, last))
		base := moment.Day.Ceiling(size.Ceiling(floor.AddDate(0, 0, slices.Max(a.reaches)+2).Add(2 * a.period)))
		for size == moment.Month && base.Month() != time.March {
			// Months look back least far after the shortest.
			base = size.Add(base, 1)
		}
		a.calendar, a.era = false, era{floor: floor, base: base, ceiling: base.Add(day)}
		return []aim{a}
	}
	within := func(e era) aim { a.era = e; return a }
	aims := []aim{within(era{floor: last.Add(2 * day), base: later(today, last.AddDate(0, 0, a.depth+5))})}
	if !last.IsZero() {
		base := later(last.Add(-year-30*day), moment.Day.Floor(last.Add(-last.Sub(before)/2)))
		aims = append(aims, within(era{floor: before.Add(day), base: base, ceiling: last.Add(-12 * day)}))
	}
	return append(aims, within(era{floor: start, base: start.Add(3 * day), ceiling: start.Add(4 * day)}))
}

// keep is for a table that lets go of its rows after some days. None may get that old, as the SELECT would still give it.
func (a *aim) keep(days float64) {
	const margin = 4
	if days < float64(2*a.depth) {
		a.kept, a.depth = max(1, int(days)-1), min(a.depth, max(1, int(days)-margin))
	}
}

// begin is microbatch's, if it is fixed. One that follows the clock limits the depth instead.
func (a *aim) begin() (time.Time, bool) {
	config := a.model.Config
	begin, valid := isotime.ParseWallClock(setting(config, "begin"))
	if !config.IsMicrobatch() || !valid || !config.BatchSize.Valid() {
		return begin, false
	}
	if other, err := a.model.At(a.model.Now.Add(year)); err == nil && setting(other.Config, "begin") != setting(config, "begin") {
		a.keep(a.model.Now.Sub(begin).Hours() / 24)
		return begin, false
	}
	return begin, true
}

// setting spells a config value that is a number, a date or a text.
func setting(config *dbt.Config, key string) string {
	settings, _ := config.Object()
	value, _ := settings.Get(key)
	return fmt.Sprint(value)
}

// fixedDates lists in order the dates that the SELECT spells whatever the clock says. One far ahead is a sentinel.
func (a aim) fixedDates() (dates []time.Time) {
	for _, compiled := range []*analysis.Select{a.model.First(), a.model.Incremental()} {
		for _, match := range writtenDate().FindAllStringSubmatch(compiled.SQL, -1) {
			date, err := time.Parse("2006-1-2", strings.Join(match[1:], "-"))
			s := a.model.Scenario
			written := strings.Contains(s.Model, match[0]) || strings.Contains(s.Macros, match[0]) || strings.Contains(fmt.Sprint(s.Vars, s.Env, dbt.UpstreamTexts(s.Inputs)), match[0])
			if err == nil && written && date.Before(a.model.Now.Add(10*year)) {
				dates = append(dates, date)
			}
		}
	}
	slices.SortFunc(dates, time.Time.Compare)
	return slices.Compact(dates)
}
