package standard

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// span is a constant interval, in the three parts that DuckDB and Postgres keep apart.
type span struct{ months, days, micros float64 }

const (
	spanLayout = "%.0f months %.0f days %.0f microseconds"
	dayMicros  = 86400e6
)

type unit struct {
	name, spellings string
	span
}

var units = []unit{
	{"YEAR", "year years y yr yrs", span{months: 12}},
	{"QUARTER", "quarter quarters qtr qtrs", span{months: 3}},
	{"MONTH", "month months mon mons", span{months: 1}},
	{"WEEK", "week weeks w", span{days: 7}},
	{"DAY", "day days d", span{days: 1}},
	{"HOUR", "hour hours h hr hrs", span{micros: 3600e6}},
	{"MINUTE", "minute minutes m min mins", span{micros: 60e6}},
	{"SECOND", "second seconds s sec secs", span{micros: 1e6}},
	{"MILLISECOND", "millisecond milliseconds ms msec", span{micros: 1e3}},
	{"MICROSECOND", "microsecond microseconds us usec", span{micros: 1}},
}

var (
	intervalTerm  = lazy.Regexp(`^\s*([+-]?) ?(\d+(?:\.\d+)?)\s*([a-z]+)\s*,?`)
	intervalClock = lazy.Regexp(`^\s*([+-]?)(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?\s*$`)
)

func interval(daily, monthly bool) typed.Type {
	return typed.Type{Kind: typed.Interval, Size: typed.Size{Daily: daily, Monthly: monthly}}
}

// joinIntervals is the type of two intervals together, if they have one.
func (r Rules) joinIntervals(a, b typed.Type) (typed.Type, bool) {
	return interval(a.Size.Daily && b.Size.Daily, a.Size.Monthly || b.Size.Monthly), !r.SeparateMonths || a.Size.Monthly == b.Size.Monthly
}

// Interval translates INTERVAL amount, with its unit in upper case or within the amount.
func (r Rules) Interval(amount duck.Expr, unit string) (duck.Expr, error) {
	if amount.Literal == nil || !isText(amount) && !r.BareIntervals || unit == "" && r.UnitsOutside {
		return duck.Expr{}, duck.Reject(messages.New("scalar.interval_form"))
	}
	written := *amount.Literal
	if unit != "" && !among(unit, r.NoUnits) && (!isWhole(amount) && unit != "SECOND" || !r.BareIntervals && !among(unit, "YEAR MONTH DAY HOUR MINUTE SECOND")) {
		return duck.Expr{}, duck.Unsupported("INTERVAL " + duck.Quote(written) + " " + unit)
	}
	return r.intervalLiteral(strings.TrimSpace(written + " " + strings.ToLower(unit)))
}

func (r Rules) intervalLiteral(written string) (duck.Expr, error) {
	var total span
	rest, daily, monthly := strings.ToLower(written), true, false
	number := func(sign, digits string) float64 {
		n, _ := strconv.ParseFloat(sign+"0"+digits, 64)
		return n
	}
	for g := intervalTerm().FindStringSubmatch(rest); g != nil; g = intervalTerm().FindStringSubmatch(rest) {
		i := slices.IndexFunc(units, func(u unit) bool { return among(g[3], u.spellings) })
		if i < 0 {
			break
		}
		u, n := units[i], number(g[1], g[2])
		if among(u.name, r.NoUnits) {
			return duck.Expr{}, duck.Reject(messages.New("temporal.bad_literal", "text", written, "type", "INTERVAL"))
		}
		total = span{total.months + n*u.months, total.days + n*u.days, total.micros + n*u.micros}
		rest, daily, monthly = rest[len(g[0]):], daily && u.micros == 0, monthly || u.months > 0
	}
	if g := intervalClock().FindStringSubmatch(rest); g != nil {
		total.micros += number(g[1], g[2])*3600e6 + number(g[1], g[3])*60e6 + number(g[1], g[4])*1e6
		rest, daily = "", false
	}
	days, fraction := math.Modf(total.days)
	total.days, total.micros = days, total.micros+fraction*dayMicros
	if rest != "" || written == "" || total.months != math.Trunc(total.months) || max(math.Abs(total.months)*31, math.Abs(days), math.Abs(total.micros)/dayMicros) > 4e6 {
		return duck.Expr{}, duck.Unsupported("INTERVAL " + duck.Quote(written))
	}
	if r.SeparateMonths && monthly && (total.days != 0 || total.micros != 0) {
		return duck.Expr{}, duck.Reject(messages.New("temporal.bad_literal", "text", written, "type", "INTERVAL"))
	}
	spelled := fmt.Sprintf(spanLayout, total.months, total.days, total.micros)
	x := duck.As(duck.Quote(spelled), interval(daily && fraction == 0, monthly))
	x.Literal = &spelled
	return x, nil
}

// Step is a constant interval as GoogleSQL's INTERVAL n unit, if one unit can measure it.
func Step(x duck.Expr) (duck.Argument, bool) {
	var months, days, micros int64
	if x.Literal == nil || !x.Type.Is(typed.Interval) {
		return duck.Argument{}, false
	}
	_, err := fmt.Sscanf(*x.Literal, strings.ReplaceAll(spanLayout, "%.0f", "%d"), &months, &days, &micros)
	count, part := months, "MONTH"
	if months == 0 && micros%dayMicros == 0 {
		count, part = days+micros/dayMicros, "DAY"
	} else if months == 0 {
		count, part = days*dayMicros+micros, "MICROSECOND"
	}
	n := duck.As(strconv.FormatInt(count, 10), int64Type)
	n.Literal = new(strconv.FormatInt(count, 10))
	return duck.Argument{Expr: n, Part: part, Interval: true}, err == nil && (months == 0 || days == 0 && micros == 0)
}

func (r Rules) toInterval(x duck.Expr) (duck.Expr, error) {
	switch {
	case x.Type.Is(typed.Interval):
		return x, nil
	case isText(x):
		return r.intervalLiteral(*x.Literal)
	}
	const plain = `(?i)-?\d{1,6} (year|month|week|day|hour|minute|second)s?`
	return scalar.Expand("WHEN regexp_full_match($1, '"+plain+"') THEN CAST($1 AS INTERVAL) ELSE #time_text", intervalType, false, x), nil
}

// intervalPart is EXTRACT from an interval. Its EPOCH counts a month as 30 days, and a year as 365.25.
func intervalPart(part string, x duck.Expr) (duck.Expr, error) {
	switch part {
	case "EPOCH":
		const micros = "(year($1) * 31557600 + (month($1) * 30 + day($1)) * 86400 + hour($1) * 3600 + minute($1) * 60) * 1000000 + microsecond($1)"
		return scalar.Expand("CAST("+micros+" AS DECIMAL(19,0)) * 0.000001", decimal(25, 6), false, x), nil
	case "SECOND":
		return duck.As("microsecond("+x.SQL+") * 0.000001", decimal(8, 6)), nil
	case "YEAR", "MONTH", "DAY", "HOUR", "MINUTE":
		return duck.As(strings.ToLower(part)+"("+x.SQL+")", int64Type), nil
	}
	return duck.Expr{}, duck.Unsupported("EXTRACT(" + part + " FROM INTERVAL)")
}
