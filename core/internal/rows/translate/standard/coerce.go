package standard

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Coerces reports whether the warehouse converts x to a type without a cast.
func (r Rules) Coerces(x duck.Expr, to typed.Type) bool {
	from := x.Type
	switch {
	case r.unwraps(x) && !to.Is(typed.JSON):
		return to.Is(typed.String) || r.stringStandsFor(x, to)
	case from.Is(typed.String) && !to.Is(typed.String):
		return r.stringStandsFor(x, to)
	case from.Is(typed.Date, typed.Datetime) && to.Is(typed.Timestamp):
		return true
	case from.Kind.IsNumber() && to.Is(typed.Bool):
		return r.NumbersAsBooleans
	case from.Is(typed.Numeric) && to.Is(typed.Int64):
		return r.WholeDecimals && from.Size.Precision > 0 && from.Size.Scale == 0
	}
	_, ok := duck.Coerce(x, to)
	return ok
}

// Passes reports whether a function casts an argument to the type that it wants, beyond what Coerces allows.
func (r Rules) Passes(x duck.Expr, to typed.Type) bool {
	from := x.Type
	if to.Is(typed.String) {
		return r.AnythingAsText && (from.Kind.IsNumber() || isTime(from) || from.Is(typed.Bool))
	}
	return r.NarrowArguments && (from.Kind.HasDate() && to.Kind.HasDate() || from.Kind.IsNumber() && to.Kind.IsNumber())
}

func (r Rules) stringStandsFor(x duck.Expr, to typed.Type) bool {
	switch simple := isTime(to) || to.Kind.IsNumber() || to.Is(typed.Bool, typed.Interval); r.Strings {
	case dialect.LiteralsAsTimes:
		return isText(x) && isTime(to)
	case dialect.LiteralsAsAnything:
		return isText(x) && simple
	case dialect.StringsAsAnything:
		return simple
	default:
		return false
	}
}

// Coerce converts a value that Coerces accepts.
func (r Rules) Coerce(x duck.Expr, to typed.Type) (duck.Expr, error) {
	if to.Zone == nil && to.Is(typed.Timestamp) {
		to.Zone = x.Type.Zone
	}
	if widened := isSingle(x.Type) && !isSingle(to); !widened && (!x.Type.Is(typed.String, typed.Numeric) || x.Type.Is(to.Kind)) {
		if coerced, ok := duck.Coerce(x, to); ok {
			return coerced, nil
		}
	}
	cast, err := r.Cast(x, Target{Type: typed.Of(to.Kind)}, false)
	cast.Type = to
	return cast, err
}

// Supertype is the type that values are converted to where they meet. A string gives way to any other type that it can stand for.
func (r Rules) Supertype(xs ...duck.Expr) (typed.Type, bool) {
	xs = slices.DeleteFunc(slices.Clone(xs), func(x duck.Expr) bool { return x.Type.Is(typed.Null) })
	if plain := slices.DeleteFunc(slices.Clone(xs), r.unwraps); 0 < len(plain) && len(plain) < len(xs) {
		// A document gives way as a string does.
		xs = slices.Concat(plain, []duck.Expr{{Type: stringType}})
	}
	others := slices.DeleteFunc(slices.Clone(xs), func(x duck.Expr) bool { return x.Type.Is(typed.String) })
	if len(others) == 0 {
		return duck.Supertype(xs...)
	}
	common := duck.Expr{Type: others[0].Type, Literal: others[0].Literal}
	for _, x := range others[1:] {
		joined, ok := r.join(common, x)
		if !ok {
			return joined, false
		}
		common = duck.Expr{Type: joined}
	}
	for _, x := range xs {
		if !x.Type.Is(typed.String) {
			continue
		}
		if !r.stringStandsFor(x, common.Type) {
			return common.Type, false
		}
		if common.Type.Is(typed.Numeric) && r.StringsAsFloats {
			common.Type = float64Type
		} else if common.Type.Is(typed.Numeric) || common.Type.Is(typed.Int64) && r.FractionsInText && !isWhole(x) {
			common.Type = numericType
		}
	}
	return common.Type, true
}

func isWhole(x duck.Expr) bool {
	if x.Literal == nil {
		return false
	}
	_, err := strconv.ParseInt(strings.TrimSpace(*x.Literal), 10, 64)
	return err == nil
}

// widening orders the kinds of each family from the narrowest.
var widening = [][]typed.Kind{{typed.Int64, typed.Numeric, typed.Float64}, {typed.Date, typed.Datetime, typed.Timestamp}}

func (r Rules) join(a, b duck.Expr) (typed.Type, bool) {
	for _, family := range widening {
		if i, j := slices.Index(family, a.Type.Kind), slices.Index(family, b.Type.Kind); i >= 0 && j >= 0 {
			return r.joinSizes(family[max(i, j)], a, b), true
		}
	}
	switch {
	case a.Type.Is(typed.Interval) && b.Type.Is(typed.Interval):
		return r.joinIntervals(a.Type, b.Type)
	case r.NumbersAsBooleans && (a.Type.Is(typed.Bool) && b.Type.Kind.IsNumber() || b.Type.Is(typed.Bool) && a.Type.Kind.IsNumber()):
		return boolType, true
	}
	return duck.Supertype(a, b)
}

func (r Rules) joinSizes(kind typed.Kind, a, b duck.Expr) typed.Type {
	joined := typed.Of(kind)
	switch kind {
	case typed.Int64:
		joined.Size.Bits = widerBits(a.Type.Size.Bits, b.Type.Size.Bits)
	case typed.Float64:
		if (isSingle(a.Type) || a.Type.Is(typed.Int64)) && (isSingle(b.Type) || b.Type.Is(typed.Int64)) {
			joined.Size.Bits = 32
		}
	case typed.Numeric:
		x, knowsX := digitsOf(a)
		y, knowsY := digitsOf(b)
		// Under AllDecimals each value keeps decimals of its own.
		if scale := max(x.scale, y.scale); knowsX && knowsY && (x.scale == y.scale || r.Scale != dialect.AllDecimals) {
			joined = decimal(max(x.whole, y.whole)+scale, scale)
		}
	case typed.Timestamp:
		if joined.Zone = a.Type.Zone; zoneOf(a.Type) != zoneOf(b.Type) {
			joined.Zone = new(mixedZones)
		}
	}
	return joined
}
