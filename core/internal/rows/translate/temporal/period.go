package temporal

import (
	"fmt"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// trunc is DATE_TRUNC and its kin.
func (c call) trunc() (duck.Expr, error) {
	kind := c.overload(0)
	values, unit, err := c.match(2, zoned(kind, kind, aPart)...)
	if err != nil {
		return duck.Expr{}, err
	}
	if !unit.divides(kind) {
		return duck.Expr{}, c.refusePart(unit, kind)
	}
	// Only a week or a zone can lead to before the year 1.
	if len(values) == 1 && unit.firstWeekday() < 0 {
		return duck.As(unit.start(asMoment(values[0].SQL, kind)), typed.Of(kind)), nil
	}
	z, err := c.zoneIn(values)
	moment := asMoment(operand(0), kind)
	start := z.toUTC(unit.start(z.toLocal(moment)))
	if unit.isClock() {
		// The moment keeps its own offset, so the two passes through a repeated hour stay apart.
		start = duck.Let("_local", z.toLocal(moment), moment+" - (_local - "+unit.start("_local")+")")
	}
	return apply(typed.Of(kind), c.checked(start, "temporal.out_of_range"), values...), err
}

func (c call) lastDay() (duck.Expr, error) {
	kind := typed.Date
	if len(c.Args) > 0 && !isText(c.Args[0].Expr) {
		kind = typed.Datetime
	}
	values, unit, err := c.match(1, kind, aPart)
	if err != nil {
		return duck.Expr{}, err
	}
	if unit == "" {
		unit = "MONTH"
	}
	var next string
	switch start := unit.start(asMoment(operand(0), kind)); {
	case unit == "ISOYEAR":
		next = unit.start(start + " + to_days(53 * 7)")
	case unit.firstWeekday() >= 0:
		next = start + " + to_days(7)"
	case partMonths[unit] > 0:
		next = start + " + " + unit.times("1")
	default:
		return duck.Expr{}, c.refusePart(unit, typed.Date)
	}
	return apply(typed.Of(typed.Date), c.checked(next+" - to_days(1)", "temporal.out_of_range"), values...), nil
}

// extract takes a part, a value and perhaps a zone.
func (c call) extract() (duck.Expr, error) {
	if len(c.Args) < 2 || !c.Args[1].Type.Is(kinds...) && !c.Args[1].Type.Is(typed.Null) {
		return duck.Expr{}, duck.Mismatch(c.Call)
	}
	kind := c.Args[1].Type.Kind
	if kind == typed.Null {
		kind = typed.Timestamp
	}
	values, unit, err := c.match(2, zoned(kind, aPart, kind)...)
	if err != nil {
		return duck.Expr{}, err
	}
	if unit == "DATE" || unit == "TIME" || unit == "DATETIME" {
		if c.home = typed.Kind(unit); kind == typed.Timestamp || kind == typed.Datetime && c.home != kind {
			return c.civil(values)
		}
	}
	isDay := unit == "DAYOFWEEK" || unit == "DAYOFYEAR"
	if !unit.divides(kind) && (!isDay || kind == typed.Time) {
		return duck.Expr{}, c.refusePart(unit, kind)
	}
	if len(values) == 1 {
		return duck.As(unit.of(asMoment(values[0].SQL, kind)), typed.Of(typed.Int64)), nil
	}
	z, err := c.zoneIn(values)
	return apply(typed.Of(typed.Int64), unit.of(z.toLocal(operand(0))), values...), err
}

// of is the number that the part has at a moment.
func (p part) of(moment string) string {
	switch first := p.firstWeekday(); {
	case p == "ISOWEEK":
		return "week(" + moment + ")"
	case first >= 0:
		// The days before the year's first such weekday are week 0.
		return duck.Let("_day", moment, fmt.Sprintf("(dayofyear(_day) + 6 - (dayofweek(_day) + %d) %% 7) // 7", 7-first))
	case p == "DAYOFWEEK":
		return "dayofweek(" + moment + ") + 1"
	case p == "MILLISECOND" || p == "MICROSECOND":
		return fmt.Sprintf("microsecond(%s) %% %d // %d", moment, secondMicros, p.length())
	}
	return strings.ToLower(string(p)) + "(" + moment + ")"
}
