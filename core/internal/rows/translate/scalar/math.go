package scalar

import (
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// A function's overloads go from the narrowest type to the widest.
var mathOverloads = []overload{
	{"abs", "i:i", "WHEN $1 = " + smallestInt64 + " THEN @overflow ELSE abs($1)"},
	{"abs", "n:n", "abs($1)"},
	{"abs", "f:f", "abs($1)"},
	{"safe_negate", "i:i", "WHEN $1 = " + smallestInt64 + " THEN @overflow ELSE -($1)"},
	{"safe_negate", "n:n", "-($1)"},
	{"safe_negate", "f:f", "-($1)"},
	{"sign", "i:i", "sign($1)"},
	{"sign", "n:n", "sign($1)"},
	{"sign", "f:f", "WHEN isnan($1) THEN $1 ELSE sign($1)"},
	{"round", "n,i=0:n", "WHEN true THEN " + numericToDigits(halfAway)},
	{"round", "n,i,s:n", "WHEN $3 = 'ROUND_HALF_AWAY_FROM_ZERO' THEN " + numericToDigits(halfAway) +
		" WHEN $3 = 'ROUND_HALF_EVEN' THEN " + numericToDigits(halfEven) + " ELSE @rounding_mode"},
	{"round", "f:f", "round($1)"},
	{"round", "f,i:f", float64ToDigits("round", halfAway)},
	{"trunc", "n,i=0:n", "WHEN true THEN " + numericToDigits(towardZero)},
	{"trunc", "f:f", "trunc($1)"},
	{"trunc", "f,i:f", float64ToDigits("trunc", towardZero)},
	{"ceil ceiling", "n:n", onNumeric("CAST(ceil($1) AS DECIMAL(38,9))")},
	{"ceil ceiling", "f:f", "ceil($1)"},
	{"floor", "n:n", onNumeric("CAST(floor($1) AS DECIMAL(38,9))")},
	{"floor", "f:f", "floor($1)"},
	{"mod", "i,i:i", zeroDivisor + "WHEN $2 = -1 THEN 0 ELSE $1 % $2"},
	{"mod", "n,n:n", zeroDivisor + "ELSE " + fromBillionths(Billionths("$1")+" % "+Billionths("$2"))},
	{"div", "i,i:i", zeroDivisor + "WHEN $1 = " + smallestInt64 + " AND $2 = -1 THEN @overflow ELSE $1 // $2"},
	{"div", "n,n:n", zeroDivisor + "ELSE " + orOverflow("CAST("+Billionths("$1")+" // "+Billionths("$2")+" AS DECIMAL(38,9))")},
	{"ieee_divide", "f,f:f", "$1 / $2"},
	{"is_nan", "f:b", "isnan($1)"},
	{"is_inf", "f:b", "isinf($1)"},
	{"bit_count", "i:i", "bit_count($1)"},
	{"bit_count", "y:i", ""},

	{"pow power", "n,n:n", throughFloat64(power)},
	{"pow power", "f,f:f", power},
	{"sqrt", "n:n", throughFloat64(squareRoot)},
	{"sqrt", "f:f", squareRoot},
	{"exp", "n:n", throughFloat64(exponential)},
	{"exp", "f:f", exponential},
	{"ln log", "n:n", throughFloat64(logarithm("ln"))},
	{"ln log", "f:f", logarithm("ln")},
	{"log10", "n:n", throughFloat64(logarithm("log10"))},
	{"log10", "f:f", logarithm("log10")},
	{"log", "n,n:n", throughFloat64(logarithmToBase)},
	{"log", "f,f:f", logarithmToBase},
	{"sin", "f:f", periodic("sin")},
	{"cos", "f:f", periodic("cos")},
	{"tan", "f:f", periodic("tan")},
	{"asin", "f:f", "WHEN abs($1) > 1 AND NOT isnan($1) THEN @domain ELSE asin($1)"},
	{"acos", "f:f", "WHEN abs($1) > 1 AND NOT isnan($1) THEN @domain ELSE acos($1)"},
	{"atan", "f:f", "atan($1)"},
	{"atan2", "f,f:f", "atan2($1, $2)"},
}

const (
	notANumber      = "CAST('nan' AS DOUBLE)"
	power           = "WHEN pow($1, $2) IS NULL OR isfinite(pow($1, $2)) OR NOT (isfinite(CAST($1 AS DOUBLE)) AND isfinite(CAST($2 AS DOUBLE))) THEN pow($1, $2) ELSE @domain"
	squareRoot      = "WHEN $1 < 0 THEN @domain ELSE sqrt($1)"
	exponential     = "WHEN isinf(exp($1)) AND isfinite(CAST($1 AS DOUBLE)) THEN @overflow ELSE exp($1)"
	logarithmToBase = "WHEN CAST($1 AS DOUBLE) = '-inf' OR isinf(CAST($2 AS DOUBLE)) THEN " + notANumber +
		" WHEN $1 <= 0 OR $2 <= 0 OR $2 = 1 THEN @domain ELSE ln($1) / ln($2)"
)

func logarithm(name string) string {
	return "WHEN CAST($1 AS DOUBLE) = '-inf' THEN " + notANumber + " WHEN $1 <= 0 THEN @domain ELSE " + name + "($1)"
}

func periodic(name string) string {
	return "WHEN isinf($1) THEN " + notANumber + " ELSE " + name + "($1)"
}

// throughFloat64 computes a NUMERIC as a double, as long as a double has digits to spare after nine decimals.
func throughFloat64(cases string) string {
	return duck.Let("_r", "CASE "+cases+" END", "CASE WHEN abs(_r) >= 1e5 THEN #numeric_precision ELSE "+float64AsNumeric("_r")+" END")
}

// These round the whole number _n to a multiple of _step.
const (
	towardZero = "_n // _step * _step"
	halfAway   = "(_n + sign(_n) * (_step // 2)) // _step * _step"
	halfEven   = "(_n + sign(_n) * ((_step - 1 + abs(_n // _step % 2)) // 2)) // _step * _step"
)

// toDigits rounds whole, which has decimals implied decimals, to $2 of them.
func toDigits(whole, decimals, body string) string {
	return duck.Let("_n", whole, duck.Let("_step", "CAST('1' || repeat('0', "+decimals+" - $2) AS HUGEINT)", body))
}

func numericToDigits(rounding string) string {
	return "CASE WHEN $2 >= 9 THEN $1 WHEN $2 < -29 THEN 0 ELSE " +
		toDigits(Billionths("$1"), "9", orOverflow(fromBillionths(rounding))) + " END"
}

// float64ToDigits rounds the double's exact value. DuckDB scales it first, which makes a tie of 1.45.
func float64ToDigits(name, rounding string) string {
	return "WHEN abs($1) < 1e15 AND $2 BETWEEN -15 AND 15 THEN " +
		toDigits("CAST(replace(printf('%.22f', $1), '.', '') AS HUGEINT)", "22", "CAST(CAST("+rounding+" AS VARCHAR) || 'e-22' AS DOUBLE)") +
		" WHEN abs($1) >= 4503599627370496 AND $2 >= 0 OR NOT isfinite($1) THEN $1" +
		" ELSE " + name + "($1, CAST(greatest(least($2, 400), -400) AS INTEGER))"
}

func rangeBucket(c duck.Call) (duck.Expr, error) {
	args, err := c.Want(2, typed.Null, typed.Array)
	if err != nil {
		return duck.Expr{}, err
	}
	element := *args[1].Type.Element
	common, ok := duck.Supertype(args[0], duck.Expr{Type: element})
	point, coerced := duck.Coerce(args[0], common)
	if !ok || !coerced || !isOrdered(common) {
		return duck.Expr{}, duck.Mismatch(c)
	}
	template := "WHEN list_count($2) < len($2) OR list_sort($2) <> $2 THEN @boundaries ELSE len(list_filter($2, lambda _e: _e <= $1))"
	if common.Is(typed.Float64) {
		template = "WHEN isnan($1) THEN NULL WHEN list_contains($2, " + notANumber + ") THEN @boundaries " + template
	}
	return Expand(template, int64Type, c.Safe, point, duck.As(args[1].SQL, typed.ArrayOf(common))), nil
}
