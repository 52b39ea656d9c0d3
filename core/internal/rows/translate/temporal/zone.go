package temporal

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/messages"
)

// horizon ends the years for which the changes of a zone with daylight saving are written out.
var horizon = time.Date(2060, 1, 1, 0, 0, 0, 0, time.UTC)

var regionRegexp = lazy.Regexp(`^(?:Africa|America|Antarctica|Asia|Atlantic|Australia|Canada|Etc|Europe|Indian|Pacific|US)/`)

// zone is a time zone: one known now, or else SQL for seconds east of UTC.
type zone struct {
	location *time.Location
	seconds  string
	// name is SQL for the name of a zone that is read at run time. Where it is one of candidates, seconds does not apply.
	name       string
	candidates []string
	// later is the call's LaterRepeats.
	later bool
}

var utc = zone{location: time.UTC}

// NoteZone adds text to names if it is a zone's name, such as Asia/Tokyo, and there is room.
func NoteZone(names []string, text string) []string {
	const mostZones = 40
	if len(names) >= mostZones || !regionRegexp().MatchString(text) || slices.Contains(names, text) {
		return names
	}
	if _, ok := moment.Zone(text); !ok {
		return names
	}
	return append(slices.Clip(names), text)
}

// zoneIn is the zone in the second of the values, for use in the body of apply. It is UTC if there is none.
func (c call) zoneIn(values []duck.Expr) (zone, error) {
	switch {
	case len(values) < 2:
		return utc, nil
	case values[1].Literal == nil:
		return c.zoneInSQL(operand(1)), nil
	}
	return c.zoneNamed(*values[1].Literal)
}

func (c call) zoneNamed(name string) (zone, error) {
	if location, ok := moment.Zone(name); ok {
		return zone{location: location, later: c.LaterRepeats}, nil
	}
	if c.Safe {
		return zone{seconds: "CAST(NULL AS BIGINT)"}, nil
	}
	return zone{}, duck.Reject(messages.New("temporal.unknown_zone", "zone", name))
}

// zoneInSQL reads a zone at run time, which can only be done for UTC, offsets and the call's Zones.
func (c call) zoneInSQL(name string) zone {
	sign, hours, minutes := group("_zone", 1), digits(group("_zone", 2)), digits(group("_zone", 3))
	size := "(" + hours + " * 3600 + " + minutes + " * 60)"
	return zone{name: name, candidates: c.Zones, later: c.LaterRepeats, seconds: capture("_zone", name, moment.OffsetPattern, 3,
		"CASE WHEN "+name+" IN ('UTC', 'utc', 'Etc/UTC', 'GMT') THEN 0"+
			" WHEN "+sign+" <> '' AND "+minutes+" < 60 AND "+size+" <= "+strconv.Itoa(moment.GreatestOffset)+
			" THEN "+size+" * CAST("+sign+" || '1' AS BIGINT)"+
			" WHEN regexp_matches("+name+", '^[A-Za-z]') THEN "+duck.RaiseUnsupported("temporal.zone_at_run_time")+
			" ELSE "+c.fail("temporal.bad_zone")+" END")}
}

// toLocal is the time on the zone's clocks at a moment. Like the other conversions, it repeats its operand.
func (z zone) toLocal(at string) string {
	if z.location == time.UTC {
		return at
	}
	return "(" + at + " + to_seconds(" + z.offset(at, false) + "))"
}

// toUTC is the moment at which the zone's clocks show local.
func (z zone) toUTC(local string) string {
	if z.location == time.UTC {
		return local
	}
	return duck.Let("_local", local, "_local - to_seconds("+z.offset("_local", true)+")")
}

// offset is SQL for the seconds east of UTC at a moment, or at a local time.
func (z zone) offset(at string, isLocal bool) string {
	if z.location == nil {
		seconds := z.seconds
		for _, name := range z.candidates {
			if location, ok := moment.Zone(name); ok {
				seconds = choose(z.name+" = "+duck.Quote(name), zone{location: location, later: z.later}.offset(at, isLocal), seconds)
			}
		}
		return seconds
	}
	first, changes, endless := history(z.location)
	if len(changes) == 0 {
		return "(" + strconv.Itoa(first) + ")"
	}
	starts, offsets := make([]string, len(changes)), []string{strconv.Itoa(first)}
	for i, change := range changes {
		start := change.at
		if isLocal && z.later {
			start += int64(change.after)
		} else if isLocal {
			start = change.localStart()
		}
		starts[i], offsets = strconv.FormatInt(start, 10), append(offsets, strconv.Itoa(change.after))
	}
	// A list in a string is one token for DuckDB's parser, and not hundreds.
	lookup := "CAST('[" + strings.Join(offsets, ",") + "]' AS BIGINT[])[1 + len(list_filter(CAST('[" +
		strings.Join(starts, ",") + "]' AS BIGINT[]), lambda _start: _start * 1000000 <= epoch_us(" + at + ")))]"
	if !endless {
		return lookup
	}
	return choose(at+" >= TIMESTAMP '"+horizon.Format(time.DateOnly)+"'", duck.RaiseUnsupported("temporal.zone_years"), lookup)
}

// change is a change of offset, in seconds.
type change struct {
	at            int64
	before, after int
}

// localStart is the first local time that takes the new offset.
// BigQuery reads a time that is skipped or repeated with the old one.
func (c change) localStart() int64 { return c.at + int64(max(c.before, c.after)) }

// history returns a zone's first offset and its changes, and whether they go on to the horizon.
func history(location *time.Location) (first int, changes []change, endless bool) {
	at := time.Time{}.In(location)
	_, first = at.Zone()
	for before := first; at.Before(horizon); {
		if at = nextPeriod(at); at.IsZero() {
			return first, changes, false
		}
		if _, after := at.Zone(); after != before {
			changes, before = append(changes, change{at.Unix(), before, after}), after
		}
	}
	return first, changes, true
}

// nextPeriod is the next moment at which the offset may change, or zero if it never does.
func nextPeriod(at time.Time) time.Time {
	_, end := at.ZoneBounds()
	if !end.IsZero() && !end.After(at) {
		// Where a rule gives the changes, Go ends a leap year's last period a day early.
		return at.Add(24 * time.Hour)
	}
	return end
}

// inUTC is toUTC for a time that is known now, in any year. Go's own choice in a gap or an overlap is unspecified.
func inUTC(local time.Time, location *time.Location) time.Time {
	at := local.Add(-24 * time.Hour).In(location)
	_, offset := at.Zone()
	for at = nextPeriod(at); !at.IsZero(); at = nextPeriod(at) {
		_, after := at.Zone()
		if local.Unix() < (change{at.Unix(), offset, after}).localStart() {
			break
		}
		offset = after
	}
	return local.Add(-time.Duration(offset) * time.Second)
}
