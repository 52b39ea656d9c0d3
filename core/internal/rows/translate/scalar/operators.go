package scalar

import (
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

const (
	int64Range    = " BETWEEN -9223372036854775808 AND 9223372036854775807"
	smallestInt64 = "-9223372036854775808"
	zeroDivisor   = "WHEN $2 = 0 THEN @division_by_zero "

	// DuckDB's own product has 18 decimals, and so overflows at 1e20. Whole parts and fractions go separately.
	numericProduct = "CAST(trunc($1) AS DECIMAL(38,0)) * $2 + ($1 - trunc($1)) * CAST(trunc($2) AS DECIMAL(38,0))" +
		" + CAST(($1 - trunc($1)) * ($2 - trunc($2)) AS DECIMAL(38,9))"
)

// DuckDB divides decimals as doubles, so this is long division on whole numbers.
var numericQuotient = zeroDivisor + "WHEN abs($2) >= 1e19 THEN #huge_divisor ELSE " +
	duck.Let("_a", Billionths("$1"), duck.Let("_b", Billionths("$2"), orOverflow(fromBillionths(
		"_a // _b * 1000000000 + (_a % _b * 2000000000 + sign(_a) * abs(_b)) // (2 * _b)"))))

var operatorOverloads = []overload{
	{"+ safe_add", "i,i:i", onInt64("+")},
	{"+ safe_add", "n,n:n", onNumeric("$1 + $2")},
	{"+ safe_add", "f,f:f", onFloat64("$1 + $2")},
	{"- safe_subtract", "i,i:i", onInt64("-")},
	{"- safe_subtract", "n,n:n", onNumeric("$1 - $2")},
	{"- safe_subtract", "f,f:f", onFloat64("$1 - $2")},
	{"* safe_multiply", "i,i:i", onInt64("*")},
	{"* safe_multiply", "n,n:n", onNumeric(numericProduct)},
	{"* safe_multiply", "f,f:f", onFloat64("$1 * $2")},
	{"/ safe_divide", "n,n:n", numericQuotient},
	{"/ safe_divide", "f,f:f", zeroDivisor + onFloat64("$1 / $2")},
	{"&", "i,i:i", "$1 & $2"},
	{"|", "i,i:i", "$1 | $2"},
	{"^", "i,i:i", "xor($1, $2)"},
	{"<<", "i,i:i", shift("<<")},
	{">>", "i,i:i", shift(">>")},
	{"& | ^", "y,y:y", ""},
	{"<< >>", "y,i:y", ""},
}

func onInt64(op string) string {
	return "CASE WHEN CAST($1 AS HUGEINT) " + op + " $2 NOT" + int64Range + " THEN @overflow ELSE $1 " + op + " $2 END"
}

func onNumeric(value string) string { return "WHEN true THEN " + orOverflow(value) }

func onFloat64(value string) string {
	return "WHEN isinf(" + value + ") AND isfinite($1) AND isfinite($2) THEN @overflow ELSE " + value
}

func orOverflow(value string) string { return "coalesce(try(" + value + "), @overflow)" }

// shift works on bits, because BigQuery neither extends the sign nor overflows.
func shift(op string) string {
	return "WHEN $2 < 0 THEN @negative_shift WHEN $2 > 63 THEN 0 ELSE CAST(CAST($1 AS BIT) " + op + " CAST($2 AS INTEGER) AS BIGINT)"
}

// Billionths is a NUMERIC without its decimal point.
func Billionths(x string) string {
	return "CAST(replace(CAST(" + x + " AS VARCHAR), '.', '') AS HUGEINT)"
}

func fromBillionths(n string) string { return "CAST(" + n + " AS DECIMAL(38,0)) * 0.000000001" }

// Arithmetic translates a binary operator: + - * / & | ^ << >> or ||.
func Arithmetic(op string, a, b duck.Expr) (duck.Expr, error) {
	c := duck.CallOf(op, a, b)
	if op == "||" {
		if a.Type.Is(typed.Array) || b.Type.Is(typed.Array) {
			return arrayConcat(c)
		}
		return concat(c)
	}
	var overloads []overload
	for _, o := range operatorOverloads {
		if among(op, o.names) {
			overloads = append(overloads, o)
		}
	}
	if overloads == nil {
		return duck.Expr{}, duck.Unsupported(op)
	}
	return resolve(c, overloads)
}

// Like translates x LIKE pattern.
func Like(x, pattern duck.Expr) (duck.Expr, error) {
	return resolve(duck.CallOf("like", x, pattern), []overload{{"like", "s,s:b",
		`WHEN ends_with(replace($2, '\\', ''), '\') THEN @like_backslash ELSE $1 LIKE $2 ESCAPE '\'`}})
}
