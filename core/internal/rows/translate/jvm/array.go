package jvm

import (
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/native"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// TowardEnd is the step of a sequence that names none.
const TowardEnd = "if($1 <= $2, 1, -1)"

var arrayFunctions = map[string]translation{
	"sort_array":      onArray("list_sort($1, 'ASC', 'NULLS FIRST')"),
	"array_sort":      onArray("list_sort($1, 'ASC', 'NULLS LAST')"),
	"array_distinct":  onArray("list_filter($1, lambda _e, _i: list_position($1, _e) = _i)"),
	"array_compact":   onArray("list_filter($1, lambda _e: _e IS NOT NULL)"),
	"array_except":    onArray("WHEN true THEN list_filter($1, lambda _e: list_position($2, _e) IS NULL)"),
	"array_intersect": onArray("WHEN true THEN list_filter($1, lambda _e: list_position($2, _e) IS NOT NULL)"),
	"arrays_overlap": native.Template(typed.Bool, "WHEN list_has_any($1, $2) THEN true"+
		" WHEN len($1) * len($2) = 0 OR list_count($1) + list_count($2) = len($1) + len($2) THEN false").Translate,
	"slice": onArray("WHEN $2 = 0 THEN @position WHEN $3 < 0 THEN @negative_length WHEN $2 < -len($1) OR $3 = 0 THEN []" +
		" ELSE (($1)[$2:])[1:$3]"),
	"sequence":       onArray("WHEN len($1) = 0 THEN @wrong_step ELSE $1"),
	"array_contains": search("WHEN list_contains($1, $2) THEN true WHEN list_count($1) = len($1) THEN false", typed.Bool),
	"array_position": search("WHEN true THEN coalesce(list_position($1, $2), 0)", typed.Int64),
	"try_element_at": func(c duck.Call) (duck.Expr, error) {
		return scalar.Expand("WHEN $2 = 0 THEN @position ELSE ($1)[$2]", c.Args[0].Type.Element.Settled(), false, c.Operands()...), nil
	},
	"strings": func(c duck.Call) (duck.Expr, error) {
		if array := c.Args[0]; !array.Type.Element.Is(typed.String, typed.Int64, typed.Date, typed.Bool, typed.Null) {
			return duck.Expr{}, duck.Unsupported("ARRAY_JOIN(" + array.Type.String() + ")")
		}
		return duck.As(c.Args[0].SQL, stringsType), nil
	},
	"steps": steps,
}

// onArray is a template that gives an array of the type that it takes.
func onArray(sql string) translation {
	return func(c duck.Call) (duck.Expr, error) {
		return scalar.Expand(sql, c.Args[0].Type, false, c.Operands()...), nil
	}
}

// search is a template that looks for a value in an array.
func search(sql string, result typed.Kind) translation {
	return func(c duck.Call) (duck.Expr, error) {
		array, value := c.Args[0].Expr, c.Args[1].Expr
		common, ok := duck.Supertype(duck.Expr{Type: *array.Type.Element}, duck.Expr{Type: value.Type})
		if !ok || value.Type.Is(typed.Null) {
			return duck.Expr{}, duck.Mismatch(c)
		}
		return scalar.Expand(sql, typed.Of(result), false, duck.As(array.SQL, typed.ArrayOf(common)), duck.As(value.SQL, common)), nil
	}
}

// steps is a sequence of times. Each is a multiple of the step from the first, so a short month does not move those after it.
func steps(c duck.Call) (duck.Expr, error) {
	const count = "CAST((epoch($2) - epoch($1)) / epoch($3) * 1.08 AS INTEGER) + 1"
	sql := strings.ReplaceAll("WHEN $1 = $2 THEN [$1] WHEN epoch($3) = 0 OR ($1 < $2) <> (epoch($3) > 0) THEN @wrong_step WHEN COUNT > 1048576 THEN #long_array"+
		" ELSE list_filter(list_transform(range(COUNT), lambda _i: $1 + $3 * _i), lambda _e: _e BETWEEN least($1, $2) AND greatest($1, $2))", "COUNT", count)
	return scalar.Expand(sql, typed.ArrayOf(c.Args[0].Type), false, c.Operands()...), nil
}
