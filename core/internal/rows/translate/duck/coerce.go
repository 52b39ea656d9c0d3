package duck

import (
	"math/big"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// Coerce converts x to a type where GoogleSQL does so without a CAST.
func Coerce(x Expr, to typed.Type) (Expr, bool) {
	switch {
	case x.Type.Equal(to):
		x.Type = to
		return x, true
	case x.Type.Is(typed.Null):
		return As("NULL", to), true
	case x.Literal != nil && x.Type.Is(typed.String) && to.Kind.IsTemporal():
		return temporalLiteral(*x.Literal, to)
	case x.Literal != nil && x.Type.Is(typed.Float64) && to.Is(typed.Numeric):
		return numericLiteral(*x.Literal)
	case !widens(x.Type, to):
		return Expr{}, false
	}
	wider := As(x.SQL, to)
	if x.Type.Is(typed.Int64, typed.Numeric) {
		wider.Literal = x.Literal
	}
	return wider, true
}

func numericLiteral(text string) (Expr, bool) {
	const wholeDigits, scale = 29, 9
	// A long exponent would take for ever to expand.
	if _, exponent, _ := strings.Cut(strings.ToLower(text), "e"); len(exponent) > 4 {
		return Expr{}, false
	}
	value, ok := new(big.Rat).SetString(text)
	if !ok {
		return Expr{}, false
	}
	digits := value.FloatString(scale)
	x := As(Quote(digits), typed.Of(typed.Numeric))
	x.Literal = &text
	return x, strings.IndexByte(strings.TrimPrefix(digits, "-"), '.') <= wholeDigits
}

// widens reports whether every value of one type coerces to another.
func widens(from, to typed.Type) bool {
	switch from.Kind {
	case typed.Null:
		return true
	case typed.Int64:
		return to.Is(typed.Int64, typed.Numeric, typed.Float64)
	case typed.Numeric:
		return to.Is(typed.Numeric, typed.Float64)
	case typed.Date:
		return to.Is(typed.Date, typed.Datetime)
	case typed.Array:
		return to.Is(typed.Array) && (from.Element.Is(typed.Null) || from.Equal(to))
	case typed.Struct:
		return to.Is(typed.Struct) && slices.EqualFunc(from.Fields, to.Fields, func(a, b typed.Field) bool { return widens(a.Type, b.Type) })
	default:
		return from.Kind == to.Kind
	}
}

// Unify coerces xs to their common supertype, which is Null when all of them are.
func Unify(xs ...Expr) ([]Expr, typed.Type, bool) {
	common, ok := Supertype(xs...)
	unified := make([]Expr, len(xs))
	for i := 0; ok && i < len(xs); i++ {
		unified[i], ok = Coerce(xs[i], common)
	}
	return unified, common, ok
}

// Supertype is the type that Unify tries. A string or floating-point literal gives way to the other operands.
func Supertype(xs ...Expr) (typed.Type, bool) {
	common, ok := typed.Of(typed.Null), true
	yields := func(x Expr) bool { return x.Literal != nil && x.Type.Is(typed.String, typed.Float64) }
	for _, x := range xs {
		if ok && !yields(x) {
			common, ok = join(common, x.Type)
		}
	}
	for _, x := range xs {
		taken := x.Type.Is(typed.String) && common.Kind.IsTemporal() || x.Type.Is(typed.Float64) && common.Is(typed.Numeric)
		if ok && yields(x) && !taken {
			common, ok = join(common, x.Type)
		}
	}
	return common, ok
}

// join keeps the field names of a.
func join(a, b typed.Type) (typed.Type, bool) {
	if a.Is(typed.Struct) && b.Is(typed.Struct) && len(a.Fields) == len(b.Fields) {
		fields, ok := slices.Clone(a.Fields), true
		for i := 0; ok && i < len(fields); i++ {
			fields[i].Type, ok = join(fields[i].Type, b.Fields[i].Type)
		}
		return typed.Type{Kind: typed.Struct, Fields: fields}, ok
	}
	if widens(b, a) {
		return a, true
	}
	return b, widens(a, b)
}

// Mismatch is BigQuery's "no matching signature".
func Mismatch(c Call) error {
	types := make([]string, len(c.Args))
	for i, arg := range c.Args {
		switch {
		case arg.Interval:
			types[i] = "INTERVAL " + arg.Type.String() + " " + arg.Part
		case arg.Part != "":
			types[i] = arg.Part
		default:
			types[i] = arg.Type.String()
		}
	}
	if c.Star {
		types = []string{"*"}
	}
	return Reject(messages.New("typed.mismatch", "function", strings.ToUpper(c.Name), "types", strings.Join(types, ", ")))
}

// Want returns the arguments coerced to kinds, of which the first required must be there.
// Array and Struct stand for any array or struct, and Null for any value.
func (c Call) Want(required int, kinds ...typed.Kind) ([]Expr, error) {
	if c.Star || len(c.Args) < required || len(c.Args) > len(kinds) {
		return nil, Mismatch(c)
	}
	values := make([]Expr, len(c.Args))
	for i, arg := range c.Args {
		if arg.Name != "" {
			return nil, c.Unsupported(arg.Name + " => …")
		}
		ok := false
		if arg.Part == "" && !arg.Interval {
			values[i], ok = coerceToKind(arg.Expr, kinds[i])
		}
		if !ok {
			return nil, Mismatch(c)
		}
	}
	return values, nil
}

// WantAny returns the arguments of a function that takes at least so many, of any types.
func (c Call) WantAny(least int) ([]Expr, error) {
	return c.Want(least, slices.Repeat([]typed.Kind{typed.Null}, len(c.Args))...)
}

func coerceToKind(x Expr, kind typed.Kind) (Expr, bool) {
	switch {
	case kind == typed.Null || x.Type.Is(kind):
		return x, true
	case kind == typed.Array:
		return Coerce(x, typed.ArrayOf(typed.Of(typed.Int64)))
	case kind == typed.Struct:
		return Expr{}, false
	}
	return Coerce(x, typed.Of(kind))
}
