package standard

import (
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// timeArithmetic is an operator with a date, a time or an interval on either side.
func (r Rules) timeArithmetic(op string, a, b duck.Expr) (duck.Expr, error) {
	if (op == "+" && isTime(b.Type)) || op == "*" && b.Type.Is(typed.Interval) {
		a, b = b, a
	}
	switch {
	case a.Type.Is(typed.Interval):
		return r.onInterval(op, a, b)
	case op != "+" && op != "-":
	case b.Type.Is(typed.Interval):
		return r.move(op, a, b)
	case op == "+" && r.Has("DATE+TIME") && (a.Type.Is(typed.Date) && b.Type.Is(typed.Time) || a.Type.Is(typed.Time) && b.Type.Is(typed.Date)):
		return duck.As(a.SQL+" + "+b.SQL, typed.Of(typed.Datetime)), nil
	case a.Type.Kind.HasDate() && (b.Type.Is(typed.Int64, typed.Null) || b.Type.Is(typed.Numeric) && r.Coerces(b, int64Type)):
		if r.Days == dialect.DaysOnTimes || r.Days == dialect.DaysOnDates && a.Type.Is(typed.Date) {
			return duck.As(a.SQL+" "+op+" to_days(CAST("+b.SQL+" AS INTEGER))", typed.Of(a.Type.Kind)), nil
		}
	case op == "-" && !b.Type.Kind.IsNumber():
		return r.difference(a, b)
	case a.Type.Is(typed.Datetime, typed.Timestamp) && isText(b) && r.Strings == dialect.LiteralsAsAnything:
		amount, err := r.toInterval(b)
		if err != nil {
			return duck.Expr{}, err
		}
		return r.move(op, a, amount)
	case a.Type.Is(typed.Time) || b.Type.Is(typed.Time) || r.Strings == dialect.StringsAsAnything && !isTime(b.Type):
		return duck.Expr{}, duck.Unsupported(a.Type.String() + " " + op + " " + b.Type.String())
	}
	return duck.Expr{}, mismatch(op, a, b)
}

func (r Rules) onInterval(op string, a, b duck.Expr) (duck.Expr, error) {
	switch size := a.Type.Size; {
	case (op == "+" || op == "-") && b.Type.Is(typed.Null):
		return duck.As("NULL", a.Type), nil
	case (op == "+" || op == "-") && b.Type.Is(typed.Interval):
		if both, ok := r.joinIntervals(a.Type, b.Type); ok {
			return duck.As(a.SQL+" "+op+" "+b.SQL, both), nil
		}
	case op == "*" && b.Type.Is(typed.Int64, typed.Null):
		// Spark widens a product to seconds, so that it makes a timestamp of a date.
		return duck.As(a.SQL+" * "+b.SQL, interval(size.Daily && (r.MovedDate != dialect.DateOrTimestamp || size.Monthly), size.Monthly)), nil
	case r.SeparateMonths && size.Monthly && b.Type.Kind.IsNumber():
		return duck.Expr{}, duck.Unsupported("INTERVAL " + op + " " + b.Type.String())
	case op == "*" && b.Type.Kind.IsNumber():
		return duck.As(a.SQL+" * CAST("+b.SQL+" AS DOUBLE)", intervalType), nil
	case op == "/" && b.Type.Kind.IsNumber():
		return scalar.Expand("WHEN $2 = 0 THEN @division_by_zero ELSE $1 * (1 / CAST($2 AS DOUBLE))", intervalType, false, a, b), nil
	case b.Type.Is(typed.String):
		return duck.Expr{}, duck.Unsupported("INTERVAL " + op + " STRING")
	}
	return duck.Expr{}, mismatch(op, a, b)
}

// move adds an interval to a time, or takes it away. DuckDB, like every warehouse, stops at the end of a shorter month.
func (r Rules) move(op string, a, by duck.Expr) (duck.Expr, error) {
	kind, daily := a.Type.Kind, by.Type.Size.Daily
	switch {
	case a.Type.Is(typed.String, typed.Null):
		return duck.Expr{}, duck.Unsupported(a.Type.String() + " " + op + " INTERVAL")
	case !isTime(a.Type):
		return duck.Expr{}, mismatch(op, a, by)
	case a.Type.Zone != nil && daily:
		return onWallClock(duck.CallOf(op, a), func(c duck.Call) (duck.Expr, error) { return r.move(op, c.Args[0].Expr, by) })
	case kind != typed.Date:
		// An interval of days or less has thousandths of a second.
		if !by.Type.Size.Monthly {
			a.Type.Size.Scale = max(a.Type.Size.Scale, 3)
		}
		return duck.As(a.SQL+" "+op+" "+by.SQL, a.Type), nil
	case r.MovedDate == dialect.AlwaysDate && !daily:
		return scalar.Expand("WHEN epoch_us($2) % 86400000000 <> 0 THEN @hours_on_date ELSE $1 "+op+" $2", a.Type, false, a, by), nil
	case r.MovedDate == dialect.AlwaysDatetime || r.MovedDate == dialect.DateOrDatetime && !daily:
		kind = typed.Datetime
	case !daily:
		kind = typed.Timestamp
	}
	return duck.As(a.SQL+" "+op+" "+by.SQL, typed.Of(kind)), nil
}

// difference is one time less another.
func (r Rules) difference(a, b duck.Expr) (duck.Expr, error) {
	common, ok := r.Supertype(a, b)
	if !ok || r.NoTimeDifference && !common.Is(typed.Date) {
		return duck.Expr{}, mismatch("-", a, b)
	}
	if common.Is(typed.Time) {
		return duck.Expr{}, duck.Unsupported("TIME - TIME")
	}
	end, err := r.Coerce(a, common)
	if err != nil {
		return duck.Expr{}, err
	}
	start, err := r.Coerce(b, common)
	sql := end.SQL + " - " + start.SQL
	switch {
	case !common.Is(typed.Date):
		return duck.As(sql, intervalType), err
	case r.DateDifference:
		return duck.As("to_days(CAST("+sql+" AS INTEGER))", interval(true, false)), err
	}
	days := duck.As(sql, int64Type)
	if !r.WholeDecimals {
		days.Type.Size.Bits = 32
	}
	return days, err
}
