package standard

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Every decimal is held with nine decimals. Its type's Size says how many the warehouse has.
const (
	mostDigits   = 38
	keptDecimals = 9
)

func decimalSize(precision, scale int) typed.Size {
	return typed.Size{Precision: uint8(min(precision, mostDigits)), Scale: uint8(min(scale, mostDigits))}
}

func decimal(precision, scale int) typed.Type {
	return typed.Type{Kind: typed.Numeric, Size: decimalSize(precision, scale)}
}

// digits are those of an exact number before and after its point.
type digits struct{ whole, scale int }

func digitsOf(x duck.Expr) (d digits, known bool) {
	size := x.Type.Size
	switch {
	case x.Type.Is(typed.Numeric):
		return digits{int(size.Precision) - int(size.Scale), int(size.Scale)}, size.Precision > 0
	case x.Literal != nil:
		return digits{whole: len(strings.TrimPrefix(*x.Literal, "-"))}, true
	case size.Bits == 0:
		return digits{whole: 19}, true
	}
	return digits{whole: len(strconv.FormatUint(1<<size.Bits-1, 10))}, true
}

// Number gives a literal number the type that the warehouse does.
func (r Rules) Number(x duck.Expr) duck.Expr {
	if x.Type.Is(typed.Int64) && !r.WholeDecimals {
		if x.Type.Size.Bits = 64; fits32(*x.Literal) {
			x.Type.Size.Bits = 32
		}
	}
	if !x.Type.Is(typed.Float64) {
		return x
	}
	if strings.ContainsAny(*x.Literal, "eE") {
		value, err := strconv.ParseFloat(*x.Literal, 64)
		if err != nil || !r.ExactExponents {
			return x
		}
		x.Literal = new(strconv.FormatFloat(value, 'f', -1, 64))
	}
	whole, fraction, _ := strings.Cut(strings.TrimLeft(*x.Literal, "-0"), ".")
	exact, ok := duck.Coerce(x, numericType)
	if !ok || len(strings.TrimRight(fraction, "0")) > keptDecimals {
		return x
	}
	exact.Type = decimal(max(len(whole)+len(fraction), 1), len(fraction))
	return exact
}

func fits32(number string) bool {
	_, err := strconv.ParseInt(number, 10, 32)
	return err == nil
}

// bounded is the type of a result with some digits. Spark gives up decimals, down to six, to make room for whole ones.
func (r Rules) bounded(d digits) typed.Type {
	scale := d.scale
	if r.Scale == dialect.AtLeastSix && d.whole+scale > mostDigits {
		scale = max(mostDigits-d.whole, min(scale, 6))
	}
	return decimal(max(d.whole+scale, 1), scale)
}

// resultType is the type of an operator's result on two exact numbers, one of them a decimal.
func (r Rules) resultType(op string, x, y duck.Expr) typed.Type {
	a, knowsA := digitsOf(x)
	b, knowsB := digitsOf(y)
	switch {
	case !knowsA || !knowsB:
		return numericType
	case op == "*":
		return r.bounded(digits{a.whole + b.whole + 1, a.scale + b.scale})
	case op != "/":
		return r.bounded(digits{max(a.whole, b.whole) + 1, max(a.scale, b.scale)})
	}
	quotient := digits{whole: a.whole + b.scale}
	switch r.Scale {
	case dialect.AllDecimals:
		return numericType
	case dialect.SixMore:
		quotient.scale = max(a.scale, min(a.scale+6, 12))
	case dialect.AtLeastSix:
		quotient.scale = max(6, a.scale+b.whole+b.scale+1)
	case dialect.AtLeastFour:
		quotient.scale = max(4, min(a.scale+b.whole+1, mostDigits-quotient.whole))
	case dialect.WiderOperand:
		quotient.scale = max(a.scale, b.scale)
	}
	return r.bounded(quotient)
}

// held is the number of decimals that values of a type have here.
func held(t typed.Type) int {
	if t.Size.Precision == 0 {
		return keptDecimals
	}
	return min(int(t.Size.Scale), keptDecimals)
}

// quotient is long division on whole numbers, since DuckDB divides decimals as doubles.
func (r Rules) quotient(a, b duck.Expr, result typed.Type) duck.Expr {
	dividend, divisor := "CAST($1 AS HUGEINT)", "CAST($2 AS HUGEINT)"
	if !a.Type.Is(typed.Int64) || !b.Type.Is(typed.Int64) {
		a, b = duck.As(a.SQL, numericType), duck.As(b.SQL, numericType)
		dividend, divisor = scalar.Billionths("$1"), scalar.Billionths("$2")
	}
	half := " + sign($1) * abs(" + divisor + ")"
	if r.Scale == dialect.AtLeastFour {
		half = ""
	}
	zeros := strings.Repeat("0", held(result))
	template := fmt.Sprintf("WHEN $2 = 0 THEN @division_by_zero WHEN abs(CAST($1 AS DOUBLE)) >= 1e19 OR abs(CAST($2 AS DOUBLE)) >= 1e28 THEN #huge_number"+
		" ELSE CAST((%s * 2%s%s) // (2 * %s) AS DECIMAL(38,0)) * %.*f", dividend, zeros, half, divisor, len(zeros), math.Pow10(-len(zeros)))
	return scalar.Expand(template, result, r.NullOnFailure, a, b)
}

// toDecimal casts a number, or a string that holds one.
func (r Rules) toDecimal(x duck.Expr, to typed.Type, safe bool) duck.Expr {
	const mostWhole = mostDigits - keptDecimals
	source, guard, bad := "$1", "WHEN true", "@cast_range"
	switch {
	case x.Type.Is(typed.String):
		source, guard, bad = "trim($1)", `WHEN regexp_full_match($1, ' *[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)? *')`, "@bad_number"
	case x.Type.Is(typed.Float64) && r.Scale == dialect.AllDecimals:
		source = "printf('%.15g', $1)"
	case x.Type.Is(typed.Float64):
		source = "CAST($1 AS VARCHAR)"
	}
	whole, overflow := int(to.Size.Precision)-int(to.Size.Scale), "@cast_range"
	if to.Size.Precision == 0 || whole > mostWhole {
		whole, overflow = mostWhole, "#huge_number"
	}
	if to.Size.Precision == 0 && x.Type.Is(typed.Int64, typed.Numeric) {
		d, known := digitsOf(x)
		if known {
			to = decimal(d.whole+d.scale, d.scale)
		}
		return duck.As(x.SQL, to)
	}
	if (to.Size.Precision == 0 || to.Size.Scale > keptDecimals) && x.Type.Is(typed.Float64, typed.String) {
		guard = "WHEN abs(TRY_CAST($1 AS DOUBLE)) BETWEEN 1e-38 AND 0.999e-9 THEN #huge_number " + guard
	}
	template := fmt.Sprintf("%s THEN coalesce(TRY_CAST(%s AS DECIMAL(%d,%d)), %s) ELSE %s", guard, source, whole+held(to), held(to), overflow, bad)
	return scalar.Expand(template, to, safe, x)
}

// decimalAsText writes as many decimals as the type has.
func decimalAsText(x duck.Expr) (duck.Expr, error) {
	if size := x.Type.Size; size.Precision == 0 || size.Scale > keptDecimals {
		return duck.Expr{}, duck.Unsupported("CAST(NUMERIC AS STRING)")
	}
	return duck.As(fmt.Sprintf("CAST(%s AS DECIMAL(38,%d))", x.SQL, x.Type.Size.Scale), stringType), nil
}
