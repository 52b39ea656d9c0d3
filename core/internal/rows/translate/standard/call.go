package standard

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

const (
	// choosers give one of their arguments, and pickers a value of their first.
	choosers = "coalesce ifnull nullif greatest least if"
	pickers  = "min max any_value min_by max_by lag lead first_value last_value nth_value abs"
	counters = "count countif approx_count_distinct row_number rank dense_rank"
)

// Call translates a call of a function on the warehouse's values: it converts the arguments as the warehouse would,
// and keeps the digits and the zone that GoogleSQL's types have no room for.
func (r Rules) Call(c duck.Call, function duck.Function) (x duck.Expr, err error) {
	if len(c.Args) == 0 || c.Star {
		x, err = function.Translate(c)
		return r.sized(c, x), err
	}
	c.Args = slices.Clone(c.Args)
	switch {
	case among(c.Name, "min max greatest least") && !slices.ContainsFunc(c.Args, func(a duck.Argument) bool { return !a.Type.Is(typed.JSON) }):
		return x, c.Unsupported("JSON")
	case among(c.Name, choosers) && !slices.ContainsFunc(c.Args, func(a duck.Argument) bool { return a.Type.Kind.HasParts() }):
		return r.choose(c, function)
	case c.Name == "extract" && len(c.Args) == 2 && c.Args[1].Type.Is(typed.Interval):
		return intervalPart(c.Args[0].Part, c.Args[1].Expr)
	case among(c.Name, "sum avg") && len(c.Args) == 1:
		return r.total(c)
	case among(c.Name, "lag lead") && len(c.Args) == 3 && r.Coerces(c.Args[2].Expr, c.Args[0].Type):
		if c.Args[2].Expr, err = r.Coerce(c.Args[2].Expr, c.Args[0].Type); err != nil {
			return x, err
		}
	case readsClock(c):
		return onWallClock(c, function.Translate)
	}
	x, err = function.Translate(c)
	return r.sized(c, x), err
}

// readsClock reports whether a call depends on the zone that one of its arguments has of its own.
// A helper whose name ends in _zone sees to that itself.
func readsClock(c duck.Call) bool {
	zoned := slices.IndexFunc(c.Args, func(a duck.Argument) bool { return a.Type.Zone != nil })
	if zoned < 0 || among(c.Name, pickers+" "+counters+" array_agg") || strings.HasPrefix(c.Name, "unix_") || strings.HasSuffix(c.Name, "_zone") {
		return false
	}
	last := c.Args[len(c.Args)-1]
	if among(c.Name, "date time datetime extract timestamp_trunc format_timestamp") {
		return zoned == len(c.Args)-1 || !last.Type.Is(typed.String)
	}
	return !among(last.Part, "HOUR MINUTE SECOND MILLISECOND MICROSECOND")
}

func (r Rules) total(c duck.Call) (x duck.Expr, err error) {
	switch of := c.Args[0].Expr; {
	case of.Type.Is(typed.Interval):
		return x, c.Unsupported("INTERVAL")
	case of.Type.Is(typed.String) && r.Strings == dialect.StringsAsAnything, r.unwraps(of):
		if c.Args[0].Expr, err = r.Coerce(of, float64Type); err != nil {
			return x, err
		}
	}
	if c.Name == "sum" {
		return r.sum(c)
	}
	return r.average(c)
}

func (r Rules) choose(c duck.Call, function duck.Function) (x duck.Expr, err error) {
	choices := c.Args
	if c.Name == "if" {
		if choices = choices[1:]; r.Coerces(c.Args[0].Expr, boolType) {
			c.Args[0].Expr, err = r.Coerce(c.Args[0].Expr, boolType)
		}
	}
	values := make([]duck.Expr, len(choices))
	for i, choice := range choices {
		if values[i] = choice.Expr; scalar.IsError(choice.Expr) {
			values[i].Type = typed.Of(typed.Null)
		}
	}
	common, ok := r.Supertype(values...)
	if !ok {
		return x, duck.Mismatch(c)
	}
	for i := 0; err == nil && i < len(values); i++ {
		// A NULL may be a call of ERROR, which must stay.
		if !values[i].Type.Is(typed.Null) {
			choices[i].Expr, err = r.Coerce(values[i], common)
		}
	}
	if err != nil {
		return x, err
	}
	if x, err = function.Translate(c); x.Type.Is(common.Kind) {
		x.Type = common
	}
	if first := values[0]; err == nil && c.Name == "nullif" && !r.WideNullIf && !first.Type.Is(common.Kind, typed.Null) {
		x = duck.As("CASE WHEN "+x.SQL+" IS NOT NULL THEN "+first.SQL+" END", first.Type)
	}
	return x, err
}

// Retry follows a refusal by a GoogleSQL function. It reads the first argument as a string, then all of them, and then the first as a number.
func (r Rules) Retry(c duck.Call, function duck.Function, refusal error) (duck.Expr, error) {
	if failure, ours := errors.AsType[*diag.Error](refusal); !ours || failure.Code != duck.QueryError || !r.AnythingAsText || len(c.Args) == 0 ||
		among(c.Name, choosers+" sum avg "+pickers) {
		return duck.Expr{}, refusal
	}
	for _, attempt := range []struct {
		count int
		to    typed.Type
	}{{1, stringType}, {len(c.Args), stringType}, {1, float64Type}} {
		converted := c
		converted.Args = slices.Clone(c.Args)
		for i, arg := range c.Args[:attempt.count] {
			if arg.Part != "" || arg.Type.Is(attempt.to.Kind) {
				continue
			}
			if value, err := r.Cast(arg.Expr, Target{Type: attempt.to}, false); err == nil {
				converted.Args[i].Expr = value
			}
		}
		if x, err := function.Translate(converted); err == nil {
			return x, nil
		}
	}
	return duck.Expr{}, refusal
}

// sized gives a result the digits or the zone that follow from its first argument.
func (r Rules) sized(c duck.Call, x duck.Expr) duck.Expr {
	if among(c.Name, counters) && !r.WholeDecimals {
		x.Type.Size.Bits = 64
	}
	if len(c.Args) == 0 || !x.Type.Is(c.Args[0].Type.Kind) {
		return x
	}
	first := c.Args[0].Expr
	switch {
	case among(c.Name, pickers), first.Type.Zone != nil, strings.HasSuffix(c.Name, "_add"), strings.HasSuffix(c.Name, "_trunc"):
		x.Type = first.Type
	case !x.Type.Is(typed.Numeric):
	case among(c.Name, "ceil ceiling floor sign"), among(c.Name, "round trunc") && len(c.Args) == 1:
		x.Type = decimal(mostDigits, 0)
	case c.Name == "mod":
		x.Type = r.resultType("%", first, c.Args[1].Expr)
	case among(c.Name, "round trunc") && c.Args[1].Literal != nil:
		x.Type = r.rounded(first, *c.Args[1].Literal)
	}
	return x
}

// rounded is the type of a decimal that has been rounded to some places.
func (r Rules) rounded(x duck.Expr, places string) typed.Type {
	scale, _ := strconv.Atoi(places)
	d, known := digitsOf(x)
	switch scale = max(scale, 0); {
	case r.Scale == dialect.AllDecimals:
		return decimal(mostDigits, scale)
	case !known || r.Scale == dialect.WiderOperand:
		return x.Type
	}
	return decimal(d.whole+1+min(scale, d.scale), min(scale, d.scale))
}
