package python

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/template/jinja"
)

const (
	// precision is the significant digits that arithmetic keeps, as in Python's default context.
	precision = 28
	// maxDecimalScale bounds digits and exponents, far beyond what any warehouse returns.
	maxDecimalScale = 1000
)

// decimal is a finite decimal.Decimal: ±coefficient × 10^exponent. It never changes.
type decimal struct {
	negative    bool
	coefficient *big.Int
	exponent    int
}

var decimalSyntax = lazy.Regexp(`^([-+]?)(\d*)(?:\.(\d*))?(?:[eE]([-+]?\d{1,4}))?$`)

// ParseDecimal is Python's Decimal(text), for a finite number of a sensible size.
func ParseDecimal(text string) (jinja.Value, bool) {
	parts := decimalSyntax().FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil || len(text) > maxDecimalScale {
		return nil, false
	}
	coefficient, ok := new(big.Int).SetString(parts[2]+parts[3], 10)
	exponent := number(parts[4]) - len(parts[3])
	if !ok || max(exponent, -exponent) > maxDecimalScale {
		return nil, false
	}
	return &decimal{parts[1] == "-", coefficient, exponent}, true
}

func powerOfTen(exponent int) *big.Rat {
	power := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(exponent, -exponent))), nil))
	if exponent < 0 {
		power.Inv(power)
	}
	return power
}

func (d *decimal) exact() *big.Rat {
	value := new(big.Rat).SetInt(d.coefficient)
	if d.negative {
		value.Neg(value)
	}
	return value.Mul(value, powerOfTen(d.exponent))
}

func (d *decimal) float() jinja.Float {
	if d.negative && !d.Truth() {
		return jinja.Float(math.Copysign(0, -1))
	}
	return nearestFloat(d.exact())
}

// quantize rounds a magnitude, half to even, to a multiple of 10^exponent.
func quantize(negative bool, value *big.Rat, exponent int) *decimal {
	scaled := new(big.Rat).Abs(value)
	return &decimal{negative, jinja.RoundToEven(scaled.Mul(scaled, powerOfTen(-exponent))), exponent}
}

func (d *decimal) digits() int { return len(d.coefficient.String()) }

func (*decimal) TypeName() string  { return "Decimal" }
func (d *decimal) Truth() bool     { return d.coefficient.Sign() != 0 }
func (d *decimal) Repr() string    { return "Decimal('" + d.Str() + "')" }
func (d *decimal) HashKey() string { return "Decimal " + d.exact().String() }

func (d *decimal) sign() string {
	if d.negative {
		return "-"
	}
	return ""
}

func (d *decimal) Str() string {
	const smallestPlain = -6
	adjusted := d.exponent + d.digits() - 1
	if d.exponent <= 0 && adjusted >= smallestPlain {
		return d.sign() + d.plain()
	}
	mantissa := decimal{coefficient: d.coefficient, exponent: 1 - d.digits()}
	if adjusted > 0 {
		return d.sign() + mantissa.plain() + "E+" + strconv.Itoa(adjusted)
	}
	return d.sign() + mantissa.plain() + "E" + strconv.Itoa(adjusted)
}

// plain writes the magnitude of a number whose exponent is not positive.
func (d *decimal) plain() string {
	digits := d.coefficient.String()
	if d.exponent == 0 {
		return digits
	}
	digits = strings.Repeat("0", max(0, 1-d.exponent-len(digits))) + digits
	return digits[:len(digits)+d.exponent] + "." + digits[len(digits)+d.exponent:]
}

func (d *decimal) Compare(other jinja.Value) (int, bool) {
	if o, ok := other.(*decimal); ok {
		return d.exact().Cmp(o.exact()), true
	}
	if f, ok := other.(jinja.Float); ok && math.IsInf(float64(f), 0) {
		return -int(math.Copysign(1, float64(f))), true
	}
	if o, ok := asFraction(other); ok {
		return d.exact().Cmp(o), true
	}
	return 0, false
}

func (d *decimal) Equal(other jinja.Value) bool { return ranksEqual(d, other) }

func (d *decimal) Attr(_ *jinja.Thread, name string) (jinja.Value, error) {
	return nil, lacking("Decimal", name, `adjusted as_integer_ratio as_tuple canonical compare compare_signal compare_total
		compare_total_mag conjugate copy_abs copy_negate copy_sign exp fma from_float imag is_canonical is_finite is_infinite
		is_nan is_normal is_qnan is_signed is_snan is_subnormal is_zero ln log10 logb logical_and logical_invert logical_or
		logical_xor max max_mag min min_mag next_minus next_plus next_toward normalize number_class quantize radix real
		remainder_near rotate same_quantum scaleb shift sqrt to_eng_string to_integral to_integral_exact to_integral_value`)
}

func truncate(r *big.Rat) *big.Int { return new(big.Int).Quo(r.Num(), r.Denom()) }

// Filter answers for the filters that ask a number to convert itself. args do not include d.
func (d *decimal) Filter(t *jinja.Thread, name string, args jinja.Args) (jinja.Value, error) {
	switch name {
	case "int":
		return jinja.NewInt(truncate(d.exact())), t.Charge(d.cost())
	case "float":
		return d.float(), t.Charge(d.cost())
	case "round":
		return d.round(t, args)
	case "filesizeformat":
		return nil, unsupported("Decimal | " + name)
	}
	return nil, nil
}

func (*decimal) Test(_ *jinja.Thread, name string, _ jinja.Args) (jinja.Value, error) {
	if name == "number" {
		return jinja.True, nil
	}
	return nil, nil
}

func (d *decimal) round(t *jinja.Thread, args jinja.Args) (jinja.Value, error) {
	places, method := 0, "common"
	if err := args.Unpack("round", "precision?", &places, "method?", &method); err != nil {
		return nil, err
	}
	switch err := t.Charge(d.cost()); {
	case err != nil:
		return nil, err
	case places > maxDecimalScale || places < -maxDecimalScale:
		return nil, unsupported("Decimal | round(" + strconv.Itoa(places) + ")")
	case method == "common":
		return withinPrecision(quantize(d.negative, d.exact(), -places))
	case method != "floor" && method != "ceil":
		return nil, badArgument("round", "method")
	case places < 0:
		return nil, badArgument("round", "precision")
	}
	// Jinja scales the number, takes an int and divides, which gives a float.
	scaled := (&decimal{d.negative, d.coefficient, d.exponent + places}).rounded().exact()
	steps := floor(scaled)
	if method == "ceil" && !scaled.IsInt() {
		steps.Add(steps, big.NewInt(1))
	}
	return nearestFloat(scaled.Mul(scaled.SetInt(steps), powerOfTen(-places))), nil
}
