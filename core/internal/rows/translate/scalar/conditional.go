package scalar

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// coerceNull gives a type to an untyped value, and still evaluates it: it may be a call of ERROR.
func coerceNull(x duck.Expr, to typed.Type) duck.Expr { return duck.As(x.SQL, to) }

// unified returns values, which are among the arguments of c, in their common type.
func unified(c duck.Call, values []duck.Expr) ([]duck.Expr, typed.Type, error) {
	values = slices.Clone(values)
	for i, x := range values {
		if IsError(x) {
			values[i] = errorCall
		}
	}
	coerced, common, ok := duck.Unify(values...)
	if !ok {
		return nil, common, duck.Mismatch(c)
	}
	for i, x := range values {
		if x.Type.Is(typed.Null) {
			coerced[i] = coerceNull(x, common)
		}
	}
	return coerced, settled(common), nil
}

// settled is the type of a result: a function of bare NULLs gives an INT64.
func settled(t typed.Type) typed.Type {
	if t.Is(typed.Null) {
		return int64Type
	}
	return t
}

func unifiedArguments(c duck.Call) ([]duck.Expr, typed.Type, error) {
	args, err := c.WantAny(1)
	if err != nil {
		return nil, typed.Type{}, err
	}
	return unified(c, args)
}

func isOrdered(t typed.Type) bool { return !t.Is(typed.Array, typed.Struct) }

func choose(c duck.Call) (duck.Expr, error) {
	args, err := c.Want(3, typed.Bool, typed.Null, typed.Null)
	if err != nil {
		return duck.Expr{}, err
	}
	branches, common, err := unified(c, args[1:])
	if err != nil {
		return duck.Expr{}, err
	}
	return Expand("CASE WHEN $1 THEN $2 ELSE $3 END", common, false, args[0], branches[0], branches[1]), nil
}

func coalesce(c duck.Call) (duck.Expr, error) {
	args, common, err := unifiedArguments(c)
	if err != nil {
		return duck.Expr{}, err
	}
	if c.Name == "ifnull" && len(args) != 2 {
		return duck.Expr{}, duck.Mismatch(c)
	}
	return duck.As("coalesce("+joinSQL(args, ", ")+")", common), nil
}

func nullIf(c duck.Call) (duck.Expr, error) {
	args, common, err := unifiedArguments(c)
	switch {
	case err != nil:
		return duck.Expr{}, err
	case len(args) != 2 || common.Is(typed.Array):
		return duck.Expr{}, duck.Mismatch(c)
	case common.Is(typed.Struct):
		return duck.Expr{}, unsupportedOn(c, common)
	}
	equal := "$1 = $2"
	if common.Is(typed.Float64) {
		equal += " AND NOT isnan($1)"
	}
	return Expand("CASE WHEN "+equal+" THEN NULL ELSE $1 END", common, false, args...), nil
}

// extreme is GREATEST or LEAST, which any NULL makes NULL and any NaN makes NaN.
func extreme(c duck.Call) (duck.Expr, error) {
	args, common, err := unifiedArguments(c)
	if err != nil {
		return duck.Expr{}, err
	}
	if !isOrdered(common) {
		return duck.Expr{}, duck.Mismatch(c)
	}
	holes := make([]string, len(args))
	for i := range holes {
		holes[i] = "$" + strconv.Itoa(i+1)
	}
	list := "(" + strings.Join(holes, ", ") + ")"
	template := "WHEN true THEN " + c.Name + list
	if common.Is(typed.Float64) {
		template = "WHEN isnan(greatest" + list + ") THEN " + notANumber + " " + template
	}
	return Expand(template, common, false, args...), nil
}

// errorCall is ERROR. Like a bare NULL, it fits wherever a value of any type is wanted.
var errorCall = duck.As(duck.Raise("scalar.error_called"), typed.Of(typed.Null))

// IsError reports whether x is a call of ERROR, which has no type of its own and must not be dropped as a NULL is.
func IsError(x duck.Expr) bool { return x.SQL == errorCall.SQL }

func raise(c duck.Call) (duck.Expr, error) {
	if _, err := c.Want(1, typed.String); err != nil {
		return duck.Expr{}, err
	}
	if c.Safe {
		return duck.As("NULL", errorCall.Type), nil
	}
	return errorCall, nil
}
