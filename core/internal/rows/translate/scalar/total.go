package scalar

import (
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// BigQuery holds a sum or a variance exactly until the end, so only the result can overflow. Here a FLOAT64 at either
// limit is scaled by a power of two, which loses nothing, and a NUMERIC is summed in two parts.
const (
	hugeScale = "pow(2.0, 600)"
	huge      = "1e140"
	tiny      = "1e-140"
)

// total is SUM or AVG.
func total(c duck.Call) (duck.Expr, error) {
	x, err := onlyArgument(c, typed.Null)
	switch {
	case err != nil:
		return duck.Expr{}, err
	case x.Type.Is(typed.Numeric):
		return numericTotal(c, x), nil
	case !x.Type.Is(typed.Int64, typed.Float64):
		return duck.Expr{}, duck.Mismatch(c)
	}
	plain := duck.Expr{SQL: Aggregated(c, c.Name, x.SQL, "")}
	switch {
	case x.Type.Is(typed.Float64):
		scaled := duck.Expr{SQL: Aggregated(c, c.Name, x.SQL+" / "+hugeScale, "")}
		return Expand("WHEN isfinite($1) THEN $1 WHEN isfinite($2) AND isinf($2 * "+hugeScale+") THEN @overflow ELSE $2 * "+hugeScale,
			float64Type, c.Safe, plain, scaled), nil
	case c.Name == "avg":
		return duck.As(plain.SQL, float64Type), nil
	}
	return Expand("CASE WHEN $1 NOT"+int64Range+" THEN @overflow ELSE $1 END", int64Type, c.Safe, plain), nil
}

func numericTotal(c duck.Call, x duck.Expr) duck.Expr {
	// summed adds up a part of each value. Under DISTINCT, two values may have a part in common.
	summed := func(part string) duck.Expr {
		if c.Distinct {
			values := duck.Expr{SQL: Aggregated(c, "list", x.SQL, "")}
			return Expand("list_sum(list_transform($1, lambda _v: "+Billionths("_v")+part+"))", numericType, false, values)
		}
		return duck.Expr{SQL: Aggregated(c, "sum", Billionths(x.SQL)+part, "")}
	}
	// The parts are whole billions, and the billionths that are left.
	high, low := summed(" // 1000000000000000000"), summed(" % 1000000000000000000")
	h, l := "CAST($1 AS HUGEINT)", "CAST($2 AS HUGEINT)"
	if c.Name == "sum" {
		return Expand("WHEN true THEN "+orOverflow(fromBillionths(h+" * 1000000000000000000 + "+l)), numericType, c.Safe, high, low)
	}
	// The mean is _mean + _left / $3, and a half goes away from zero.
	mean := duck.Let("_rest", h+" % $3 * 1000000000000000000 + "+l, duck.Let("_mean", h+" // $3 * 1000000000000000000 + _rest // $3", duck.Let("_left", "_rest % $3",
		fromBillionths("_mean + CASE WHEN 2 * abs(_left) > $3 OR 2 * abs(_left) = $3 AND sign(_mean) <> -sign(_left) THEN sign(_left) ELSE 0 END"))))
	return Expand("WHEN true THEN "+mean, numericType, c.Safe, high, low, duck.Expr{SQL: Aggregated(c, "count", x.SQL, "")})
}

// spread is a standard deviation or a variance. DuckDB's fail on what is not finite, where BigQuery's give NaN.
func spread(c duck.Call) (duck.Expr, error) {
	x, err := onlyArgument(c, typed.Float64)
	if err != nil {
		return duck.Expr{}, err
	}
	// A variance is in the square of the values' unit.
	times := 2
	if strings.HasPrefix(c.Name, "stddev") {
		times = 1
	}
	if exact := c.Args[0].Expr; exact.Type.Is(typed.Numeric) {
		// Distances from one of the values keep the digits in which they differ.
		distance := "coalesce(CAST(try(_n - _all[1]) AS DOUBLE), CAST(_n AS DOUBLE) - CAST(_all[1] AS DOUBLE))"
		template := duck.Let("_all", "list_transform($1, lambda _v: "+Billionths("_v")+")",
			"list_aggregate(list_transform(_all, lambda _n: "+distance+"), '"+c.Name+"') / "+[]string{"1e9", "1e18"}[times-1])
		return Expand(template, float64Type, false, duck.Expr{SQL: Aggregated(c, "list", exact.SQL, exact.SQL+" IS NOT NULL")}), nil
	}
	fewest := "2"
	if strings.HasSuffix(c.Name, "_pop") {
		fewest = "1"
	}
	size, up, down := "abs("+x.SQL+")", " * "+hugeScale, " / "+hugeScale
	largest := Aggregated(c, "max", size, "")
	return duck.As("CASE WHEN "+Aggregated(c, "count", x.SQL, "")+" < "+fewest+" THEN NULL WHEN NOT isfinite("+largest+") THEN "+notANumber+
		" WHEN "+largest+" >= "+huge+" THEN "+Aggregated(c, c.Name, x.SQL+down, "isfinite("+x.SQL+")")+strings.Repeat(up, times)+
		" WHEN "+largest+" < "+tiny+" THEN "+Aggregated(c, c.Name, x.SQL+up, size+" < "+tiny)+strings.Repeat(down, times)+
		" ELSE "+Aggregated(c, c.Name, x.SQL, size+" < "+huge)+" END", float64Type), nil
}
