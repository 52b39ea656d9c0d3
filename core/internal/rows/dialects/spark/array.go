package spark

import (
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/native"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// towardEnd is the step of a sequence that names none.
const towardEnd = "if($1 <= $2, 1, -1)"

var arrays = []dialect.Overload{
	{"array", "", "[]"},
	{"array", "ANY...", "[$*]"},
	{"size cardinality array_size", "ARRAY", "array_length($1)"},
	{"get", "ARRAY, INT64", "$1[safe_offset($2)]"},
	{"element_at", "ARRAY, INT64", "$1[ordinal(if($2 < 0, array_length($1) + $2 + 1, $2))]"},
	{"try_element_at", "ARRAY, INT64", "_try_element_at($1, $2)"},
	{"array_contains", "ARRAY, ANY", "_array_contains($1, $2)"},
	{"array_position", "ARRAY, ANY", "_array_position($1, $2)"},
	{"array_join", "ARRAY, STRING", "array_to_string(_strings($1), $2)"},
	{"array_join", "ARRAY, STRING, STRING", "array_to_string(_strings($1), $2, $3)"},
	{"sort_array", "ARRAY", "_sort_array($1)"},
	{"sort_array", "ARRAY, BOOL", "if($2, _sort_array($1), array_reverse(_sort_array($1)))"},
	{"array_sort", "ARRAY", "_array_sort($1)"},
	{"array_min", "ARRAY", "_array_sort($1)[safe_offset(0)]"},
	{"array_max", "ARRAY", "array_reverse(_sort_array($1))[safe_offset(0)]"},
	{"array_distinct", "ARRAY", "_array_distinct($1)"},
	{"array_union", "ARRAY, ARRAY", "_array_distinct(array_concat($1, $2))"},
	{"array_except", "ARRAY, ARRAY", "_array_distinct(_array_except($1, $2))"},
	{"array_intersect", "ARRAY, ARRAY", "_array_distinct(_array_intersect($1, $2))"},
	{"array_remove", "ARRAY, ANY", "if($2 is null, null, _array_except($1, [$2]))"},
	{"array_append", "ARRAY, ANY", "array_concat($1, [$2])"},
	{"arrays_overlap", "ARRAY, ARRAY", "_arrays_overlap($1, $2)"},
	{"array_compact", "ARRAY", "_array_compact($1)"},
	{"slice", "ARRAY, INT64, INT64", "_slice($1, $2, $3)"},
	{"sequence", "INT64, INT64", "generate_array($1, $2, " + towardEnd + ")"},
	{"sequence", "INT64, INT64, INT64", "_sequence(generate_array($1, $2, $3))"},
	{"sequence", "DATE, DATE", "generate_date_array($1, $2, interval " + towardEnd + " day)"},
	{"sequence", "TIMESTAMP, TIMESTAMP", "generate_timestamp_array($1, $2, interval " + towardEnd + " day)"},
	{"sequence", "DATE, DATE, INTERVAL", "_steps($1, $2, $3)"},
	{"sequence", "TIMESTAMP, TIMESTAMP, INTERVAL", "_steps($1, $2, $3)"},
}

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
		return scalar.Expand("WHEN $2 = 0 THEN @position ELSE ($1)[$2]", c.Args[0].Type.Element.Settled(), false, operands(c)...), nil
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
		return scalar.Expand(sql, c.Args[0].Type, false, operands(c)...), nil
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
	return scalar.Expand(sql, typed.ArrayOf(c.Args[0].Type), false, operands(c)...), nil
}
