package scalar

import (
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

func windowed(c duck.Call, arguments string, result typed.Type) duck.Expr {
	if c.Nulls == "IGNORE" {
		arguments += " IGNORE NULLS"
	}
	return duck.As(c.Name+"("+arguments+")"+over(c), settled(result))
}

func numbering(c duck.Call) (duck.Expr, error) {
	if c.Name == "ntile" {
		x, err := onlyArgument(c, typed.Int64)
		if err != nil {
			return duck.Expr{}, err
		}
		buckets, err := wholeConstant(c, x, 1)
		return windowed(c, buckets, int64Type), err
	}
	_, err := c.Want(0)
	if among(c.Name, "percent_rank cume_dist") {
		return windowed(c, "", float64Type), err
	}
	return windowed(c, "", int64Type), err
}

// neighbour is LAG or LEAD.
func neighbour(c duck.Call) (duck.Expr, error) {
	args, err := c.Want(1, typed.Null, typed.Int64, typed.Null)
	if err != nil {
		return duck.Expr{}, err
	}
	if len(args) > 1 {
		if args[1].SQL, err = wholeConstant(c, args[1], 0); err != nil {
			return duck.Expr{}, err
		}
	}
	if len(args) > 2 {
		values, _, err := unified(c, []duck.Expr{args[0], args[2]})
		if err != nil {
			return duck.Expr{}, err
		}
		args[0], args[2] = values[0], values[1]
	}
	return windowed(c, joinSQL(args, ", "), args[0].Type), nil
}

// frameValue is FIRST_VALUE, LAST_VALUE or NTH_VALUE.
func frameValue(c duck.Call) (duck.Expr, error) {
	if c.Name != "nth_value" {
		x, err := onlyArgument(c, typed.Null)
		if err != nil {
			return duck.Expr{}, err
		}
		return windowed(c, x.SQL, x.Type), nil
	}
	args, err := c.Want(2, typed.Null, typed.Int64)
	if err != nil {
		return duck.Expr{}, err
	}
	position, err := wholeConstant(c, args[1], 1)
	return windowed(c, args[0].SQL+", "+position, args[0].Type), err
}

func percentile(c duck.Call) (duck.Expr, error) {
	args, err := c.Want(2, typed.Null, typed.Float64)
	if err != nil {
		return duck.Expr{}, err
	}
	x, name := args[0], strings.ToUpper(c.Name)
	if strings.Contains(c.Over, "ORDER BY") {
		return duck.Expr{}, duck.Reject(messages.New("scalar.clause_forbidden", "function", name, "clause", "OVER (ORDER BY …)"))
	}
	if args[1].Literal == nil {
		return duck.Expr{}, notConstant(c)
	}
	fraction, err := strconv.ParseFloat(*args[1].Literal, 64)
	if err != nil || fraction < 0 || fraction > 1 {
		return duck.Expr{}, duck.Reject(messages.New("scalar.percentile", "function", name))
	}
	if c.Name == "percentile_cont" {
		if x.Type.Is(typed.Numeric) {
			return duck.Expr{}, unsupportedOn(c, x.Type)
		}
		if x, err = onlyArgument(duck.CallOf(c.Name, x), typed.Float64); err != nil {
			return duck.Expr{}, duck.Mismatch(c)
		}
	}
	switch {
	case !isOrdered(x.Type):
		return duck.Expr{}, duck.Mismatch(c)
	case c.Nulls == "RESPECT":
		return percentileWithNulls(c, x, args[1]), nil
	}
	function := strings.Replace(c.Name, "percentile", "quantile", 1)
	if !args[0].Type.Is(typed.Float64) {
		return duck.As(Aggregated(c, function, x.SQL+", "+args[1].SQL, ""), settled(x.Type)), nil
	}
	// NaN sorts first in BigQuery and last in DuckDB, so the least number holds its place.
	numbers := Aggregated(c, function, "CASE WHEN isnan("+x.SQL+") THEN CAST('-inf' AS DOUBLE) ELSE "+x.SQL+" END, "+args[1].SQL, "")
	all, nans := Aggregated(c, "count", x.SQL, ""), Aggregated(c, "count", x.SQL, "isnan("+x.SQL+")")
	position := "floor(" + args[1].SQL + " * (" + all + " - 1)) + 1"
	if c.Name == "percentile_disc" {
		position = "ceil(" + args[1].SQL + " * " + all + ")"
	}
	return duck.As("CASE WHEN greatest("+position+", 1) <= "+nans+" THEN "+notANumber+" ELSE "+numbers+" END", float64Type), nil
}

// RangeKey is the key of a RANGE frame, in a type that no offset overflows, and the zeros that put an offset in its units.
func RangeKey(x duck.Expr) (key duck.Expr, zeros string) {
	switch {
	case x.Type.Is(typed.Int64):
		x.SQL = "CAST(" + x.SQL + " AS HUGEINT)"
	case x.Type.Is(typed.Numeric):
		x.SQL, zeros = Billionths(x.SQL), "000000000"
	}
	return x, zeros
}

// percentileWithNulls sorts the partition itself, because DuckDB's quantiles always skip NULLs.
func percentileWithNulls(c duck.Call, x, fraction duck.Expr) duck.Expr {
	sorted := duck.Expr{SQL: "list_sort(" + Aggregated(c, "list", x.SQL, "") + ", 'ASC', 'NULLS FIRST')"}
	if x.Type.Is(typed.Float64) {
		sorted = Expand("list_concat(list_filter($1, lambda _v: _v IS NULL OR isnan(_v)), list_filter($1, lambda _v: NOT isnan(_v)))",
			typed.ArrayOf(float64Type), false, sorted)
	}
	if c.Name == "percentile_disc" {
		return Expand("($1)[CAST(greatest(ceil($2 * len($1)), 1) AS BIGINT)]", settled(x.Type), false, sorted, fraction)
	}
	// Between a NULL and a number, the result is the number.
	between := duck.Let("_low", "($1)[CAST(floor(_at) AS BIGINT) + 1]", duck.Let("_high", "($1)[CAST(ceil(_at) AS BIGINT) + 1]",
		"CASE WHEN _low IS NULL OR _low = _high THEN _high ELSE _low * (ceil(_at) - _at) + _high * (_at - floor(_at)) END"))
	return Expand(duck.Let("_at", "$2 * (len($1) - 1)", between), float64Type, false, sorted, fraction)
}
