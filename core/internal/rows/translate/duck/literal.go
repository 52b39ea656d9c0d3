package duck

import (
	"strconv"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

var (
	clockPattern  = `(\d\d?):(\d\d?)(?::(\d\d?)(?:\.(\d{1,6}))?)?`
	timePattern   = lazy.Regexp(`^` + clockPattern + `$`)
	momentPattern = lazy.Regexp(`^(\d{4})-(\d\d?)-(\d\d?)(?:[ Tt]` + clockPattern + `)? ?(.*)$`)
	zonePattern   = lazy.Regexp(`^[A-Za-z][\w/+-]*$`)
)

// temporalLiteral reads a string literal that stands where a date or a time is wanted.
func temporalLiteral(text string, to typed.Type) (Expr, bool) {
	if to.Is(typed.Time) {
		if !timePattern().MatchString(text) {
			return Expr{}, false
		}
		text = "2000-01-01 " + text
	}
	parts := momentPattern().FindStringSubmatch(text)
	if parts == nil {
		return Expr{}, false
	}
	at, valid := civil(parts[1:8])
	hasClock, zone := parts[4] != "", parts[8]
	if !valid || hasClock && to.Is(typed.Date) || zone != "" && !to.Is(typed.Timestamp) {
		return Expr{}, false
	}
	if zone == "" || strings.EqualFold(zone, "Z") {
		zone = "UTC"
	}
	location, known := moment.Zone(zone)
	if isOffset := zone[0] == '+' || zone[0] == '-' || strings.HasPrefix(zone, "UTC"); !known || !isOffset {
		return As(RaiseUnsupported("typed.zone_in_text"), to), zonePattern().MatchString(zone)
	}
	_, east := at.In(location).Zone()
	layout := "2006-01-02 15:04:05.000000"
	if to.Is(typed.Date) {
		layout = time.DateOnly
	} else if to.Is(typed.Time) {
		layout = "15:04:05.000000"
	}
	return As(Quote(at.Add(-time.Duration(east)*time.Second).Format(layout)), to), true
}

// civil reads a year, month, day, hour, minute, second and fraction, and reports whether there is such a time.
func civil(parts []string) (time.Time, bool) {
	year, month, day, hour, minute, second := number(parts[0]), number(parts[1]), number(parts[2]), number(parts[3]), number(parts[4]), number(parts[5])
	at := time.Date(year, time.Month(month), day, hour, minute, second, number((parts[6] + "000000000")[:9]), time.UTC)
	return at, year > 0 && int(at.Month()) == month && at.Day() == day && hour < 24 && minute < 60 && second < 60
}

// number reads digits that a pattern has matched, and is 0 where there were none.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
