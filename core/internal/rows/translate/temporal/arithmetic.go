package temporal

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// Arithmetic is a + b or a - b, where one side is a date, a time or an interval.
func Arithmetic(op string, a duck.Expr, b duck.Argument) (duck.Expr, error) {
	c := call{Call: duck.Call{Name: op, Args: []duck.Argument{{Expr: a}, b}}}
	isMoment := func(x duck.Expr) bool { return x.Type.Is(kinds...) || isText(x) }
	switch {
	case op != "+" && op != "-":
		return duck.Expr{}, duck.Mismatch(c.Call)
	case b.Interval:
		return c.plusInterval(a)
	case op == "-" && isMoment(a) && isMoment(b.Expr):
		if _, _, ok := duck.Unify(a, b.Expr); ok {
			return duck.Expr{}, duck.Unsupported(a.Type.String() + " - " + b.Type.String())
		}
	case op == "+" && b.Type.Is(typed.Date):
		c.Args[0], c.Args[1] = c.Args[1], c.Args[0]
	}
	values, _, err := c.match(2, typed.Date, typed.Int64)
	return c.shift(values, typed.Date, op, "DAY"), err
}

// plusInterval differs from DATE_ADD: it makes a date a datetime, and moves a timestamp by weeks.
func (c call) plusInterval(a duck.Expr) (duck.Expr, error) {
	if isText(a) {
		return duck.Expr{}, duck.Unsupported("STRING " + c.Name + " INTERVAL")
	}
	kind := typed.Timestamp
	if a.Type.Is(typed.Date, typed.Datetime) {
		kind = typed.Datetime
	}
	values, unit, err := c.match(2, kind, anInterval)
	switch {
	case err != nil:
		return duck.Expr{}, err
	case !unit.isStep():
		return duck.Expr{}, c.refusePart(unit, kind)
	case kind == typed.Timestamp && partMonths[unit] > 0:
		return apply(typed.Of(kind), choose(operand(1)+" = 0", operand(0), c.fail("temporal.timestamp_months")), values...), nil
	}
	return c.shift(values, kind, c.Name, unit), nil
}

// intervalCount reads the string in INTERVAL '3' DAY.
func intervalCount(text string) (duck.Expr, error) {
	count, err := strconv.ParseInt(text, 10, 64)
	if err == nil {
		return duck.As(strconv.FormatInt(count, 10), typed.Of(typed.Int64)), nil
	}
	if strings.ContainsAny(text, "0123456789") {
		return duck.Expr{}, duck.Unsupported("INTERVAL " + duck.Quote(text))
	}
	return duck.Expr{}, duck.Reject(messages.New("temporal.bad_literal", "text", text, "type", "INTERVAL"))
}

// add is DATE_ADD, DATE_SUB and their kin.
func (c call) add() (duck.Expr, error) {
	kind := c.overload(0)
	values, unit, err := c.match(2, kind, anInterval)
	if err != nil {
		return duck.Expr{}, err
	}
	if !unit.steps(kind) {
		return duck.Expr{}, c.refusePart(unit, kind)
	}
	if strings.HasSuffix(c.Name, "_sub") {
		return c.shift(values, kind, "-", unit), nil
	}
	return c.shift(values, kind, "+", unit), nil
}

// shift moves values[0] by values[1] units. DuckDB, like BigQuery, stops at the end of a shorter month.
func (c call) shift(values []duck.Expr, kind typed.Kind, op string, unit part) duck.Expr {
	// The usual case, a column or the clock and a number, has no lambda, as each is slow to plan.
	const longestPlain = len("CAST('2000-01-01 00:00:00.000001' AS TIMESTAMP)")
	if len(values) == 2 && len(values[0].SQL) <= longestPlain && values[1].Literal != nil && kind != typed.Time {
		moved := asMoment(values[0].SQL, kind) + " " + op + " " + unit.times(*values[1].Literal)
		return duck.As(choose("NOT "+inRange(moved), c.fail("temporal.out_of_range"), moved), typed.Of(kind))
	}
	count := operand(1)
	if kind == typed.Time {
		count = fmt.Sprintf("%s %% %d", count, dayMicros/unit.length())
	}
	moved := asMoment(operand(0), kind) + " " + op + " " + unit.times(count)
	return apply(typed.Of(kind), c.checked(moved, "temporal.out_of_range"), values...)
}

// diff counts whole units between timestamps, and boundaries between values of the other types.
func (c call) diff() (duck.Expr, error) {
	kind := c.overload(0, 1)
	values, unit, err := c.match(3, kind, kind, aPart)
	if err != nil {
		return duck.Expr{}, err
	}
	if !unit.divides(kind) || kind == typed.Timestamp && !unit.isFixed() {
		return duck.Expr{}, c.refusePart(unit, kind)
	}
	end, start := asMoment(values[0].SQL, kind), asMoment(values[1].SQL, kind)
	if kind != typed.Timestamp {
		end, start = unit.start(end), unit.start(start)
	}
	measure, size := "microsecond", unit.length()
	switch {
	case unit == "ISOYEAR":
		return duck.As("isoyear("+end+") - isoyear("+start+")", typed.Of(typed.Int64)), nil
	case unit.firstWeekday() >= 0:
		measure, size = "day", 7
	case partMonths[unit] > 0:
		measure, size = "month", partMonths[unit]
	}
	return duck.As(fmt.Sprintf("date_diff('%s', %s, %s) // %d", measure, start, end, size), typed.Of(typed.Int64)), nil
}
