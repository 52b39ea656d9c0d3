package samples

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

const (
	dateLayout     = "2006-01-02"
	timeLayout     = "15:04:05.999999"
	datetimeLayout = dateLayout + " " + timeLayout
)

var (
	yearFirstPattern = lazy.Regexp(`^(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?: ?日)?(?: ?\(\pL+\))?`)
	yearLastPattern  = lazy.Regexp(`^(\d\d?)([-/.])(\d\d?)[-/.](\d{4}|\d\d)\b`)
	compactPattern   = lazy.Regexp(`^(\d{4})(\d\d)(\d\d)$`)
	dayMonthPattern  = lazy.Regexp(`^(?:\pL+, )?(\d\d?)[- ]([A-Za-z]{3,9})\.?[-, ]+(\d{4})`)
	monthDayPattern  = lazy.Regexp(`^(?:\pL+, )?([A-Za-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})`)
	clockPattern     = lazy.Regexp(`^(?i)(午前|午後)? ?(\d\d?)[:時](\d\d?)(?:[:分](?:(\d\d?)(?:[.,](\d{1,9}))?秒?)?)? ?(am|pm)? ?(z|[-+]\d[\d:]*|[a-z]{3}[-+:/\w]*)?$`)
)

func number(digits string) int {
	value, _ := strconv.Atoi(digits) // The patterns admit only digits, and a part left out is 0.
	return value
}

// yearLast reads the first two numbers of a date such as 20/05/2025.
func yearLast(text string) (first, second int, ok bool) {
	if len(text) < 6 || isDigits(text[:3]) {
		return 0, 0, false
	}
	parts := yearLastPattern().FindStringSubmatch(text)
	if parts == nil || len(parts[4]) != 4 {
		return 0, 0, false
	}
	return number(parts[1]), number(parts[3]), true
}

func monthNamed(name string) int {
	for month := time.January; month <= time.December; month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), strings.ToLower(name)) {
			return int(month)
		}
	}
	return 0
}

// writtenDate is a date's fields, which may be out of range, and the text after it.
type writtenDate struct {
	year, month, day int
	rest             string
	// doubt is set when the fields could be read another way.
	doubt messages.Text
}

func cutDate(text string, habits conventions) (writtenDate, bool) {
	date := func(whole, year string, month int, day string) (writtenDate, bool) {
		rest := strings.TrimLeft(text[len(whole):], " ,Tt")
		return writtenDate{year: number(year), month: month, day: number(day), rest: rest}, true
	}
	if p := yearFirstPattern().FindStringSubmatch(text); p != nil {
		return date(p[0], p[1], number(p[2]), p[3])
	}
	if p := compactPattern().FindStringSubmatch(text); p != nil {
		return date(p[0], p[1], number(p[2]), p[3])
	}
	if p := dayMonthPattern().FindStringSubmatch(text); p != nil && monthNamed(p[2]) > 0 {
		return date(p[0], p[3], monthNamed(p[2]), p[1])
	}
	if p := monthDayPattern().FindStringSubmatch(text); p != nil && monthNamed(p[1]) > 0 {
		return date(p[0], p[3], monthNamed(p[1]), p[2])
	}
	p := yearLastPattern().FindStringSubmatch(text)
	// With a short year, only slashes set a date apart from a version or a code.
	if p == nil || len(p[4]) == 2 && p[2] != "/" {
		return writtenDate{}, false
	}
	d, _ := date(p[0], p[4], number(p[3]), p[1])
	switch {
	case len(p[4]) == 2:
		d.doubt = messages.New("samples.short_year")
	case d.day > 12 || d.day == d.month:
	case d.month > 12 || habits.monthFirst && !habits.dayFirst:
		d.day, d.month = d.month, d.day
	case habits.monthFirst || !habits.dayFirst && p[2] != ".":
		spell := func(month, day int) string { return fmt.Sprintf("%04d-%02d-%02d", d.year, month, day) }
		d.doubt = messages.New("samples.ambiguous_date", "one", spell(d.day, d.month), "other", spell(d.month, d.day))
	}
	return d, true
}

// readClock gives the time since midnight, and the zone as written.
func readClock(text string) (since time.Duration, zone string, ok bool) {
	if text == "" {
		return 0, "", true
	}
	p := clockPattern().FindStringSubmatch(text)
	if p == nil {
		return 0, "", false
	}
	hour, minute, second := number(p[2]), number(p[3]), number(p[4])
	if half := strings.ToLower(cmp.Or(p[1], p[6])); half != "" {
		if hour > 12 {
			return 0, "", false
		}
		if hour %= 12; half == "pm" || half == "午後" {
			hour += 12
		}
	}
	micros := number((p[5] + "000000")[:6])
	since = time.Duration(hour*3600+minute*60+second)*time.Second + time.Duration(micros)*time.Microsecond
	return since, p[7], hour < 24 && minute < 60 && second < 60
}

// zoneNamed takes no abbreviation that has several meanings, such as CST.
func zoneNamed(name string) (*time.Location, bool) {
	switch upper := strings.ToUpper(name); {
	case isOneOf(upper, "", "Z", "UTC", "GMT"):
		return time.UTC, true
	case upper == "JST":
		name = "+9"
	case strings.HasPrefix(upper, "UTC"), strings.HasPrefix(upper, "GMT"):
		name = name[3:]
	case !strings.ContainsAny(name, "/+-"):
		return nil, false
	}
	return moment.Zone(name)
}

func timeKind(text string) typed.Kind {
	if date, ok := cutDate(text, conventions{}); ok && !isDigits(text) {
		switch {
		case date.rest == "":
			return typed.Date
		case clockPattern().MatchString(date.rest):
			return typed.Timestamp
		}
	}
	if _, zone, ok := readClock(text); ok && zone == "" && isSpelledAsClock(text) {
		return typed.Time
	}
	return ""
}

// isSpelledAsClock tells 9:05:00 from a ratio such as 1:2:3.
func isSpelledAsClock(text string) bool {
	parts := strings.Split(text, ":")
	return len(parts) == 3 && len(parts[1]) == 2 && len(parts[2]) >= 2 && isDigits(parts[2][:2])
}

func canonicalTime(text string, dataType typed.Kind, habits conventions) (string, messages.Text) {
	if dataType == typed.Time {
		if since, zone, ok := readClock(text); ok && zone == "" {
			return time.Time{}.Add(since).Format(timeLayout), messages.Text{}
		}
		return "", notOfType(dataType)
	}
	date, isDate := cutDate(text, habits)
	since, zoneName, isClock := readClock(date.rest)
	day := time.Date(date.year, time.Month(date.month), date.day, 0, 0, 0, 0, time.UTC)
	zone, knownZone := zoneNamed(zoneName)
	switch {
	case !isDate || !isClock || dataType == typed.Date && since != 0:
		return "", notOfType(dataType)
	case !date.doubt.IsZero():
		return "", date.doubt
	case day.Day() != date.day || int(day.Month()) != date.month || date.year == 0:
		return "", messages.New("samples.no_such_day")
	case !knownZone:
		return "", messages.New("samples.unknown_zone", "zone", Excerpt(zoneName))
	}
	wall := day.Add(since)
	at := time.Date(date.year, wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), wall.Second(), wall.Nanosecond(), zone).UTC()
	switch {
	case dataType != typed.Timestamp && !at.Equal(wall):
		return "", messages.New("samples.has_zone", "type", string(dataType))
	case at.Year() < 1 || at.Year() > 9999:
		return "", messages.New("samples.out_of_range", "type", string(dataType))
	}
	return SpellTime(at, dataType), messages.Text{}
}

// SpellTime gives the canonical text of a DATE, a DATETIME or a TIMESTAMP.
func SpellTime(at time.Time, dataType typed.Kind) string {
	if dataType == typed.Date {
		return at.Format(dateLayout)
	}
	return at.Format(datetimeLayout)
}
