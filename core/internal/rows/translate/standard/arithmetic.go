package standard

import (
	"fmt"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Arithmetic translates + - * / % or DIV, of numbers, times and intervals.
func (r Rules) Arithmetic(op string, a, b duck.Expr) (duck.Expr, error) {
	if isTime(a.Type) || isTime(b.Type) || a.Type.Is(typed.Interval) || b.Type.Is(typed.Interval) {
		return r.timeArithmetic(op, a, b)
	}
	common, ok := r.Supertype(a, b)
	switch {
	case r.unwraps(a) || r.unwraps(b):
		common, ok = float64Type, true
	case common.Is(typed.Null):
		common = int64Type
	case common.Is(typed.String) && r.Strings == dialect.StringsAsAnything:
		return duck.Expr{}, duck.Unsupported("STRING " + op + " STRING")
	}
	if !ok || !common.Kind.IsNumber() {
		return duck.Expr{}, mismatch(op, a, b)
	}
	if op == "/" && common.Is(typed.Int64) && r.Division == dialect.FloatQuotient {
		common = float64Type
	}
	single := isSingle(a.Type) && isSingle(b.Type) && (op != "/" || r.Division != dialect.FloatQuotient)
	// An integer that meets a decimal keeps its own type, which decides the result's.
	for _, x := range []*duck.Expr{&a, &b} {
		if common.Is(typed.Float64) || !x.Type.Kind.IsNumber() || x.Type.Is(typed.Float64) {
			var err error
			if *x, err = r.Cast(*x, Target{Type: typed.Of(common.Kind)}, false); err != nil {
				return duck.Expr{}, err
			}
		}
	}
	switch {
	case common.Is(typed.Float64):
		x, err := r.onFloats(op, a, b)
		if err == nil && single {
			return r.Cast(x, Target{Type: common}, false)
		}
		return x, err
	case common.Is(typed.Numeric) || op == "/" && r.Division == dialect.DecimalQuotient:
		return r.onDecimals(op, a, b)
	}
	return r.onIntegers(op, a, b)
}

func (r Rules) onFloats(op string, a, b duck.Expr) (duck.Expr, error) {
	switch {
	case op == "DIV" || op == "%" && !r.FloatRemainders:
		return duck.Expr{}, mismatch(op, a, b)
	case op == "%" && r.InfiniteQuotients:
		return scalar.Expand("WHEN $2 = 0 THEN CAST('nan' AS DOUBLE) ELSE $1 % $2", float64Type, false, a, b), nil
	case op == "/" && r.InfiniteQuotients:
		return duck.As(a.SQL+" / "+b.SQL, float64Type), nil
	case op == "/" || op == "%":
		return scalar.Expand("WHEN $2 = 0 THEN @division_by_zero ELSE $1 "+op+" $2", float64Type, r.NullOnFailure, a, b), nil
	}
	x, err := scalar.Arithmetic(op, a, b)
	return beyondUs(x), err
}

func (r Rules) onDecimals(op string, a, b duck.Expr) (x duck.Expr, err error) {
	result := r.resultType(op, a, b)
	switch op {
	case "/":
		return r.quotient(a, b, result), nil
	case "DIV":
		x, err = r.divide("div", a, b)
		return duck.As(x.SQL, int64Type), err
	case "%":
		x, err = r.divide("mod", a, b)
	default:
		x, err = scalar.Arithmetic(op, a, b)
	}
	if x = beyondUs(x); held(result) < keptDecimals && result.Size.Precision == mostDigits {
		x = duck.As(fmt.Sprintf("round(%s, %d)", x.SQL, held(result)), result)
	}
	x.Type = result
	return x, err
}

func (r Rules) divide(name string, a, b duck.Expr) (duck.Expr, error) {
	c := duck.CallOf(name, a, b)
	c.Safe = r.NullOnFailure
	return core(c)
}

func (r Rules) onIntegers(op string, a, b duck.Expr) (x duck.Expr, err error) {
	bits := widerBits(a.Type.Size.Bits, b.Type.Size.Bits)
	switch {
	case op == "%":
		x, err = r.divide("mod", a, b)
	case op == "/":
		x, err = r.divide("div", a, b)
	case op == "DIV":
		x, err = r.divide("div", a, b)
		bits = 64
	case bits > 0 && bits < 64:
		value := "$1 " + op + " $2"
		x = scalar.Expand("CASE WHEN "+value+" NOT"+integerRange(bits)+" THEN @overflow ELSE "+value+" END", int64Type, false, a, b)
	default:
		x, err = scalar.Arithmetic(op, a, b)
	}
	if r.WholeDecimals || r.NullOnFailure {
		x = beyondUs(x)
	}
	x.Type.Size.Bits = bits
	return x, err
}

// widerBits is the width of an operation on two integers, where 0 is one that is not known.
func widerBits(a, b uint8) uint8 {
	if min(a, b) == 0 && max(a, b) < 64 {
		return 0
	}
	return max(a, b)
}

func integerRange(bits uint8) string {
	return fmt.Sprintf(" BETWEEN -%d AND %d", uint64(1)<<(bits-1), uint64(1)<<(bits-1)-1)
}

// beyondUs is for a result that the warehouse has more room for: an overflow here is not an error there.
func beyondUs(x duck.Expr) duck.Expr {
	x.SQL = strings.ReplaceAll(x.SQL, duck.Raise("scalar.overflow"), duck.RaiseUnsupported("scalar.huge_number"))
	return x
}

// sum gives SUM the warehouse's type.
func (r Rules) sum(c duck.Call) (duck.Expr, error) {
	c.Name = "sum"
	of := c.Args[0].Expr
	if of.Type.Is(typed.Int64) && of.Type.Size.Bits == 64 && r.WideSums {
		of = duck.As(of.SQL, decimal(19, 0))
		c.Args = []duck.Argument{{Expr: of}}
	}
	x, err := core(c)
	switch size := of.Type.Size; {
	case of.Type.Is(typed.Int64) && !r.WholeDecimals:
		x.Type.Size.Bits = 64
		return x, err
	case of.Type.Is(typed.Numeric) && size.Precision > 0:
		x.Type = decimal(int(size.Precision)+10, int(size.Scale))
	}
	return beyondUs(x), err
}

// average gives AVG the warehouse's type and decimals.
func (r Rules) average(c duck.Call) (duck.Expr, error) {
	of := c.Args[0].Expr
	if !of.Type.Is(typed.Int64, typed.Numeric) || of.Type.Is(typed.Int64) && r.Average == dialect.FloatQuotient {
		return core(c)
	}
	total, err := r.sum(c)
	if err != nil {
		return duck.Expr{}, err
	}
	c.Name = "count"
	count, err := core(c)
	if of.Type.Is(typed.Int64) && r.Average == dialect.WholeQuotient {
		return duck.As(total.SQL+" // "+count.SQL, total.Type), err
	}
	d, known := digitsOf(of)
	switch {
	case !known || r.Scale == dialect.AllDecimals:
		return r.quotient(total, count, numericType), err
	case r.Scale == dialect.SixMore && c.Windowed:
		d.scale += 3
	case r.Scale == dialect.SixMore:
		d.scale = max(d.scale, min(d.scale+6, 12))
	case r.Scale == dialect.AtLeastSix:
		d.scale += 4
	}
	return r.quotient(total, count, decimal(d.whole+d.scale, d.scale)), err
}
