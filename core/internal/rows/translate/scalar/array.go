package scalar

import (
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

const (
	emptyArray = "WHEN len($1) = 0 THEN @empty_array "
	// steps is how many steps fit between $1 and $2, before rounding down.
	steps       = "(CAST($2 AS DOUBLE) - $1) / $3"
	seriesGuard = "WHEN $3 = 0 THEN @zero_step WHEN " + steps + " >= 1048575 THEN #long_array "
	series      = "WHEN " + steps + " < 0 THEN [] ELSE list_filter(list_transform(range(CAST(" + steps + " AS BIGINT) + 2)," +
		" lambda _i: $1 + _i * $3), lambda _e: if($3 > 0, _e <= $2, _e >= $2))"
)

var arrayOverloads = []overload{
	{"array_length", "a:i", "len($1)"},
	{"array_reverse", "a:a", "list_reverse($1)"},
	{"array_slice", "a,i,i:a", "WHEN $3 < -len($1) THEN #slice_end ELSE ($1)[" + slicePosition("$2") + ":" + slicePosition("$3") + "]"},
	{"array_first", "a:e", emptyArray + "ELSE ($1)[1]"},
	{"array_last", "a:e", emptyArray + "ELSE ($1)[-1]"},
	{"generate_array", "i,i,i=1:[i", seriesGuard + "ELSE generate_series($1, $2, $3)"},
	{"generate_array", "n,n,n=1:[n", seriesGuard + series},
	// Only sums that are exact come out the same however they are added up.
	{"generate_array", "f,f,f=1:[f", "WHEN $1 * 1024 % 1 <> 0 OR $3 * 1024 % 1 <> 0 OR abs($1) + abs($2) > 1e12 THEN #inexact_step " + seriesGuard + series},
}

// slicePosition counts from 1 an offset that may count from the end.
func slicePosition(offset string) string {
	return "greatest(if(" + offset + " < 0, " + offset + " + len($1), least(" + offset + ", len($1))) + 1, 1)"
}

// separated joins the strings in list that are not NULL with $2. DuckDB's own wants a constant separator.
func separated(list string) string {
	return "substr(" + joined("list_transform("+list+", lambda _e: $2 || _e)") + ", length($2) + 1)"
}

func arrayToString(c duck.Call) (duck.Expr, error) {
	if len(c.Args) > 1 && c.Args[1].Type.Is(typed.Bytes) {
		return duck.Expr{}, unsupportedOn(c, c.Args[0].Type)
	}
	args, err := c.Want(2, typed.Null, typed.String, typed.String)
	if err != nil {
		return duck.Expr{}, err
	}
	var ok bool
	if args[0], ok = duck.Coerce(args[0], typed.ArrayOf(stringType)); !ok {
		return duck.Expr{}, duck.Mismatch(c)
	}
	list := "$1"
	if len(args) == 3 {
		list = "list_transform($1, lambda _e: coalesce(_e, $3))"
	}
	return Expand("WHEN true THEN coalesce("+separated(list)+", '')", stringType, c.Safe, args...), nil
}

func arrayConcat(c duck.Call) (duck.Expr, error) {
	args, common, err := unifiedArguments(c)
	if err != nil {
		return duck.Expr{}, err
	}
	if !common.Is(typed.Array) {
		return duck.Expr{}, duck.Mismatch(c)
	}
	return duck.As(joinSQL(args, " || "), common), nil
}
