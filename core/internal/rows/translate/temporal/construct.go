package temporal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// current is CURRENT_DATE and its kin.
func (c call) current() (duck.Expr, error) {
	signature := []typed.Kind{typed.String}
	if c.home == typed.Timestamp {
		signature = nil
	}
	values, _, err := c.match(0, signature...)
	if err != nil {
		return duck.Expr{}, err
	}
	values = slices.Insert(values, 0, constant(c.Now.UTC(), typed.Timestamp))
	if z, _ := c.zoneIn(values); z.location != nil {
		return constant(c.Now.In(z.location), c.home), nil
	}
	return c.civil(values)
}

// construct is DATE, TIME, DATETIME and TIMESTAMP.
func (c call) construct() (duck.Expr, error) {
	switch {
	case len(c.Args) == 0:
		return duck.Expr{}, duck.Mismatch(c.Call)
	case len(c.Args) > 2:
		return c.fromFields()
	case len(c.Args) == 2 && c.home == typed.Datetime && (c.Args[0].Type.Is(typed.Date) || c.Args[1].Type.Is(typed.Time)):
		values, _, err := c.match(2, typed.Date, typed.Time)
		if err != nil {
			return duck.Expr{}, err
		}
		return duck.As(values[0].SQL+" + "+values[1].SQL, typed.Of(c.home)), nil
	}
	from := c.source()
	values, _, err := c.match(1, from, typed.String)
	switch {
	case err != nil:
		return duck.Expr{}, err
	case from == typed.String && c.home == typed.Date:
		// Unlike a cast, DATE reads its text as a timestamp.
		instant, err := Cast(values[0], typed.Of(typed.Timestamp), c.Safe)
		return duck.As(instant.SQL, typed.Of(c.home)), err
	case len(values) == 1:
		return Cast(values[0], typed.Of(c.home), c.Safe)
	case from == typed.String:
		return c.fromString(values...)
	case from == typed.Timestamp && c.home != typed.Timestamp:
		return c.civil(values)
	case from == typed.Timestamp || c.home != typed.Timestamp:
		return duck.Expr{}, duck.Mismatch(c.Call)
	}
	z, err := c.zoneIn(values)
	return apply(typed.Of(c.home), c.checked(z.toUTC(asMoment(operand(0), from)), "temporal.out_of_range"), values...), err
}

// source is the type that a constructor takes its first argument for.
func (c call) source() typed.Kind {
	x := c.Args[0].Expr
	takesString := c.home == typed.Timestamp || len(c.Args) == 1 && (c.home == typed.Datetime || c.home == typed.Date && !isText(x))
	switch {
	case x.Type.Is(typed.String, typed.Null) && takesString:
		return typed.String
	case isText(x) && c.home == typed.Time && canonical[typed.Time]().MatchString(*x.Literal), x.Type.Is(typed.Time) && c.home == typed.Time:
		return typed.Time
	case x.Type.Is(typed.Date, typed.Datetime):
		return typed.Datetime
	}
	return typed.Timestamp
}

// civil is the date or time that a timestamp has in a zone.
func (c call) civil(values []duck.Expr) (duck.Expr, error) {
	z, err := c.zoneIn(values)
	return apply(typed.Of(c.home), c.checked(z.toLocal(operand(0)), "temporal.out_of_range"), values...), err
}

func (c call) fromFields() (duck.Expr, error) {
	f := epochFields
	date, clock := []*string{&f.year, &f.month, &f.day}, []*string{&f.hour, &f.minute, &f.second}
	given := map[typed.Kind][]*string{typed.Date: date, typed.Time: clock, typed.Datetime: slices.Concat(date, clock)}[c.home]
	values, _, err := c.match(len(given), slices.Repeat([]typed.Kind{typed.Int64}, len(given))...)
	for i, field := range given {
		*field = operand(i)
	}
	return apply(typed.Of(c.home), c.checked(f.moment(), "temporal.bad_fields"), values...), err
}

var epochUnits = map[string]part{"seconds": "SECOND", "millis": "MILLISECOND", "micros": "MICROSECOND"}

// epochUnit is what the function counts since 1970, which the end of its name says.
func (c call) epochUnit() part {
	if c.home == typed.Date {
		return "DAY"
	}
	return epochUnits[c.Name[strings.LastIndexByte(c.Name, '_')+1:]]
}

// toEpoch is UNIX_SECONDS and its kin, which round down.
func (c call) toEpoch() (duck.Expr, error) {
	values, _, err := c.match(1, c.home)
	if err != nil {
		return duck.Expr{}, err
	}
	unit := c.epochUnit()
	count := fmt.Sprintf("epoch_us(%s) // %d", unit.start(asMoment(values[0].SQL, c.home)), unit.length())
	return duck.As(count, typed.Of(typed.Int64)), nil
}

// fromEpoch is TIMESTAMP_SECONDS and its kin.
func (c call) fromEpoch() (duck.Expr, error) {
	values, _, err := c.match(1, typed.Int64)
	moment := "TIMESTAMP '1970-01-01' + " + c.epochUnit().times(operand(0))
	return apply(typed.Of(c.home), c.checked(moment, "temporal.out_of_range"), values...), err
}

// longestArray keeps a slip in a step from using up the browser's memory.
const longestArray = 1 << 20

// generate is GENERATE_DATE_ARRAY and GENERATE_TIMESTAMP_ARRAY.
func (c call) generate() (duck.Expr, error) {
	required := 3
	if c.home == typed.Date {
		required = 2
	}
	values, unit, err := c.match(required, c.home, c.home, anInterval)
	if err != nil {
		return duck.Expr{}, err
	}
	if unit == "" {
		values, unit = append(values, duck.As("1", typed.Of(typed.Int64))), "DAY"
	}
	if !unit.steps(c.home) {
		return duck.Expr{}, c.refusePart(unit, c.home)
	}
	first, last, step := asMoment(operand(0), c.home), asMoment(operand(1), c.home), operand(2)
	body := fmt.Sprintf("CASE WHEN %[3]s = 0 THEN %[4]s WHEN (epoch_us(%[2]s) - epoch_us(%[1]s)) / %[3]s / %[5]d > %[6]d THEN %[7]s"+
		" ELSE generate_series(%[1]s, %[2]s, %[8]s) END", first, last, step, c.fail("temporal.zero_step"),
		unit.length(), longestArray, duck.RaiseUnsupported("temporal.long_array"), unit.times(step))
	return apply(typed.ArrayOf(typed.Of(c.home)), body, values...), nil
}
