package spark

import (
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/jvm"
	"github.com/increlab/increlab/core/internal/rows/translate/native"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/rows/translate/standard"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

const halfEven = "'ROUND_HALF_EVEN'"

var numbers = []dialect.Overload{
	{"round bround", "INT64", "$1"},
	{"round", "INT64, INT64", "cast(round(cast($1 as numeric), $2) as int64)"},
	{"bround", "INT64, INT64", "cast(round(cast($1 as numeric), $2, " + halfEven + ") as int64)"},
	{"round", "NUMERIC", "round($1)"},
	{"round", "NUMERIC, INT64", "round($1, $2)"},
	{"bround", "NUMERIC", "round($1, 0, " + halfEven + ")"},
	{"bround", "NUMERIC, INT64", "round($1, $2, " + halfEven + ")"},
	{"round", "FLOAT64", "round($1)"},
	{"round", "FLOAT64, INT64", "_round($1, $2)"},
	{"bround", "FLOAT64", "_bround($1, 0)"},
	{"bround", "FLOAT64, INT64", "_bround($1, $2)"},
	{"floor ceil ceiling", "INT64", "$1"},
	{"floor", "NUMERIC", "floor($1)"},
	{"floor", "FLOAT64", "cast(floor($1) as int64)"},
	{"ceil ceiling", "NUMERIC", "ceil($1)"},
	{"ceil ceiling", "FLOAT64", "cast(ceil($1) as int64)"},
	{"floor ceil ceiling", "NUMBER, INT64", ""},
	{"sign signum", "FLOAT64", "sign($1)"},
	{"abs", "STRING", "abs(cast($1 as float64))"},
	{"negative", "NUMBER", "-$1"},
	{"mod", "NUMBER, NUMBER", "_mod($1, $2)"},
	{"pmod", "NUMBER, NUMBER", "if(_mod($1, $2) < 0, _mod(_mod($1, $2) + $2, $2), _mod($1, $2))"},
	{"try_mod", "NUMBER, NUMBER", "_try_mod($1, $2)"},
	{"try_add", "INT64, INT64", "safe_add($1, $2)"},
	{"try_subtract", "INT64, INT64", "safe_subtract($1, $2)"},
	{"try_multiply", "INT64, INT64", "safe_multiply($1, $2)"},
	{"try_add try_subtract try_multiply", "ANY, ANY", ""},
	{"try_divide", "NUMBER, NUMBER", "_try_divide($1, $2)"},
	{"pow power", "FLOAT64, FLOAT64", "_pow($1, $2)"},
	{"exp", "FLOAT64", "_exp($1)"},
	{"sqrt", "FLOAT64", "if($1 < 0, cast('nan' as float64), sqrt($1))"},
	{"ln log", "FLOAT64", "if($1 > 0, ln($1), null)"},
	{"log10", "FLOAT64", "if($1 > 0, log10($1), null)"},
	{"log2", "FLOAT64", "if($1 > 0, ln($1) / ln(2), null)"},
	{"log", "FLOAT64, FLOAT64", "if($1 > 0 and $2 > 0, ieee_divide(ln($2), ln($1)), null)"},
	{"pi", "", "3.141592653589793e0"},
	{"isnan", "FLOAT64", "ifnull(is_nan($1), false)"},
	{"rand random", "", "rand()"},
	{"rand random", "INT64", ""},
}

var numberFunctions = map[string]translation{
	"pow": native.Template(typed.Float64, "pow($1, $2)").Translate,
	"exp": native.Template(typed.Float64, "exp($1)").Translate,
	"mod": operator("%", false), "try_mod": operator("%", true), "try_divide": operator("/", true),
	"round":  roundDigits("round(_, $2)"),
	"bround": roundDigits("if(_ * 2 = round(_ * 2, $2) AND _ <> round(_, $2), round(_ * 0.5, $2) * 2, round(_, $2))"),
}

// operator is one of Spark's, which if lenient gives NULL for a division by zero.
func operator(op string, lenient bool) translation {
	own := values
	own.NullOnFailure = lenient
	return func(c duck.Call) (duck.Expr, error) {
		return standard.Rules{Values: &own}.Arithmetic(op, c.Args[0].Expr, c.Args[1].Expr)
	}
}

// roundDigits rounds the digits that a double is written with, and not its exact value, so 1.005 is a tie. In rounded, _ is those digits.
func roundDigits(rounded string) translation {
	return func(c duck.Call) (duck.Expr, error) {
		x, places, err := withLiteral(c)
		if _, notWhole := strconv.Atoi(places); err != nil || notWhole != nil {
			return duck.Expr{}, jvm.NotLiteral(c)
		}
		sql := strings.NewReplacer("_", "CAST(CAST($1 AS VARCHAR) AS DECIMAL(37,20))", "$2", places).Replace(rounded)
		return scalar.Expand("WHEN abs($1) < 1e16 THEN CAST(CAST("+sql+" AS VARCHAR) AS DOUBLE) ELSE round($1, "+places+")", x.Type, false, x), nil
	}
}
