package temporal

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

const (
	datePattern  = `^(\d{4})-(\d\d?)-(\d\d?)`
	clockPattern = `(\d\d?):(\d\d?):(\d\d?)(?:\.(\d{1,6}))?`
)

// canonical is how each type is written, for Go and DuckDB alike. The groups are year, month, day, hour, minute,
// second, fraction, a zone after the time, and an offset after a bare date.
var canonical = map[typed.Kind]func() *regexp.Regexp{
	typed.Date:      lazy.Regexp(datePattern + `()()()()()()$`),
	typed.Time:      lazy.Regexp(`^()()()` + clockPattern + `()()$`),
	typed.Datetime:  lazy.Regexp(datePattern + `(?:[ Tt]` + clockPattern + `)?()()$`),
	typed.Timestamp: lazy.Regexp(datePattern + `(?:[ Tt]` + clockPattern + `([Zz]|[+-]\S+| [A-Za-z]\S*)?|[ Tt]([+-]\S+))?$`),
}

// Literal reads the text of a literal of a date or time type.
func Literal(text string, to typed.Type) (duck.Expr, error) {
	if at, ok := read(text, to.Kind, nil); ok {
		return constant(at, to.Kind), nil
	}
	return duck.Expr{}, duck.Reject(messages.New("temporal.bad_literal", "text", text, "type", to.String()))
}

// read reads a value in its canonical form. If a location is given, the text must not have a zone of its own.
func read(text string, kind typed.Kind, location *time.Location) (time.Time, bool) {
	pattern := canonical[kind]
	if pattern == nil || !pattern().MatchString(text) {
		return time.Time{}, false
	}
	g := pattern().FindStringSubmatch(text)
	if kind == typed.Time {
		g[1], g[2], g[3] = "1970", "1", "1"
	}
	month, day, hour, minute, second := time.Month(number(g[2])), number(g[3]), number(g[4]), number(g[5]), number(g[6])
	at := time.Date(number(g[1]), month, day, hour, minute, 0, 0, time.UTC)
	ok := at.Month() == month && at.Day() == day && hour < 24 && minute < 60 && second <= 60
	at = at.Add(min(time.Duration(second)*time.Second+time.Duration(number((g[7] + "000000000")[:9])), time.Minute))
	if location != nil && g[8]+g[9] != "" {
		return at, false
	}
	if name := g[8] + g[9]; ok && name != "" && !strings.EqualFold(name, "Z") {
		location, ok = moment.Zone(strings.TrimSpace(name))
	}
	if ok && location != nil {
		at = inUTC(at, location)
	}
	return at, ok && at.Year() >= 1 && at.Year() <= 9999
}

// number reads digits that a pattern has matched, and is 0 where there were none.
func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// constant is what the clock of at shows, as a value of a kind.
func constant(at time.Time, kind typed.Kind) duck.Expr {
	layout := "2006-01-02 15:04:05.999999"
	switch kind {
	case typed.Date:
		layout = time.DateOnly
	case typed.Time:
		layout = "15:04:05.999999"
	}
	return duck.As(duck.Quote(at.Format(layout)), typed.Of(kind))
}

// Cast converts from or to a date or time type.
func Cast(x duck.Expr, to typed.Type, safe bool) (duck.Expr, error) {
	from := x.Type
	switch {
	case from.Equal(to):
		return x, nil
	case from.Is(typed.Null):
		return duck.As("NULL", to), nil
	case isText(x) && to.Is(kinds...):
		value, err := Literal(*x.Literal, to)
		if err == nil || !safe {
			return value, err
		}
		return duck.As("NULL", to), nil
	case from.Is(typed.String) && to.Is(kinds...):
		return call{duck.Call{Safe: safe}, to.Kind}.fromString(x)
	case from.Is(kinds...) && to.Is(typed.String):
		return duck.As(spell(x.SQL, from.Kind), to), nil
	case from.Is(typed.Datetime, typed.Timestamp) && to.Is(kinds...), from.Is(typed.Date) && to.Is(typed.Datetime, typed.Timestamp):
		return duck.As(x.SQL, to), nil
	}
	return duck.Expr{}, duck.Reject(messages.New("temporal.bad_cast", "from", from.String(), "to", to.String()))
}

// spell writes a value in its canonical form, with 0, 3 or 6 decimal places.
func spell(sql string, kind typed.Kind) string {
	layout := "%Y-%m-%d %H:%M:%S.%f"
	switch kind {
	case typed.Date:
		return "strftime(" + sql + ", '%Y-%m-%d')"
	case typed.Timestamp:
		return spell(sql, typed.Datetime) + " || '+00'"
	case typed.Time:
		layout = "%H:%M:%S.%f"
	}
	return "regexp_replace(strftime(" + asMoment(sql, kind) + ", '" + layout + `'), '(\.000)?000$', '')`
}

// fromString is read at run time. Its values are the text and, for a timestamp, perhaps a zone.
func (c call) fromString(values ...duck.Expr) (duck.Expr, error) {
	z, err := c.zoneIn(values)
	if err != nil {
		return duck.Expr{}, err
	}
	if isText(values[0]) && z.location != nil && len(values) > 1 {
		if at, ok := read(*values[0].Literal, c.home, z.location); ok {
			return constant(at, c.home), nil
		}
	}
	if c.home == typed.Date && len(values) == 1 {
		return c.dateFromString(values[0]), nil
	}
	g := func(n int) string { return group("_text", n) }
	f := fields{digits(g(1)), digits(g(2)), digits(g(3)), digits(g(4)), digits(g(5)), digits(g(6)), fraction(g(7))}
	if c.home == typed.Time {
		f.year, f.month, f.day = "1970", "1", "least(length("+g(4)+"), 1)" // Day 0 if nothing matched.
	}
	moment := f.moment()
	if name := g(8) + " || " + g(9); len(values) > 1 {
		moment = choose(name+" = ''", z.toUTC(moment), "NULL")
	} else if c.home == typed.Timestamp {
		moment = c.zoneInSQL("ltrim(regexp_replace(" + name + ", '^[Zz]?$', 'UTC'))").toUTC(moment)
	}
	moment = capture("_text", operand(0), canonical[c.home]().String(), mostGroups, moment)
	return apply(typed.Of(c.home), c.checked(moment, "temporal.bad_text"), values...), nil
}

// dateFromString leaves the reading to DuckDB once the text has the canonical form, which is far quicker to plan
// than its fields. DuckDB has a year 0, and BigQuery does not.
func (c call) dateFromString(text duck.Expr) duck.Expr {
	const pattern = `^(?:[1-9]\d{3}|0[1-9]\d\d|00[1-9]\d|000[1-9])-\d\d?-\d\d?$`
	date := func(sql string) string { return "TRY_CAST(regexp_extract(" + sql + ", '" + pattern + "') AS DATE)" }
	if c.Safe {
		return duck.As(date(text.SQL), typed.Of(typed.Date))
	}
	return apply(typed.Of(typed.Date), "coalesce("+date(operand(0))+", "+c.fail("temporal.bad_text")+")", text)
}
