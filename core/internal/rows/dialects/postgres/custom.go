package postgres

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/native"
	"github.com/increlab/increlab/core/internal/rows/translate/standard"
	"github.com/increlab/increlab/core/internal/rows/translate/timeformat"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

var text = typed.Of(typed.String)

// The names that begin with _ serve overloads, which coerce their arguments.
var custom = map[string]duck.Function{
	"concat": {Translate: concat}, "concat_ws": {Translate: concat}, "greatest": native.Extreme, "least": native.Extreme,
	"regexp_like": {Translate: regexpLike}, "regexp_match": {Translate: regexpMatch}, "regexp_replace": {Translate: regexpReplace},
	"regexp_substr": {Translate: regexpSubstring},
	"encode":        {Translate: encode}, "make_interval": {Translate: makeInterval},
	"to_char": timeformat.Postgres.Printer(), "to_date": timeformat.Postgres.Parser(typed.Date, false), "to_timestamp": timeformat.Postgres.Parser(typed.Timestamp, false),

	"_substring":     {Translate: regexpSubstring},
	"_decimals":      {Translate: withDecimals},
	"_unless_scalar": native.Template(typed.Int64, "WHEN $1 IN (0, -1) AND $2 NOT IN ('array', 'object') THEN #json_text ELSE $1"),
	"_integer":       {Translate: asInteger},
	"_translate":     native.Translate,
	"_split_part":    native.SplitPart,
	"_stride":        native.Template(typed.Int64, "WHEN date_part('month', $1) <> 0 OR date_part('year', $1) <> 0 OR epoch_us($1) <= 0 THEN @domain ELSE epoch_us($1)"),
	// Beyond a double's range, a power is an error for doubles and a value for numerics.
	"_moderate": native.Template(typed.Bool, "WHEN $1 = 0 THEN true WHEN abs($2 * ln(abs(CAST($1 AS DOUBLE)))) > 700 THEN #huge_number ELSE true"),
	// The server has years before Christ, and after 9999.
	"_year": native.Template(typed.Int64, "WHEN $1 NOT BETWEEN 0 AND 9999 THEN #huge_number ELSE $1"),
	// DuckDB counts the months and days between two times as PostgreSQL does.
	"_age": native.Template(typed.Interval, "age($1, $2)"),
}

// concat is CONCAT or CONCAT_WS, which skip NULLs as DuckDB's do, and write a boolean as t or f.
func concat(c duck.Call) (duck.Expr, error) {
	separators := strings.Count(c.Name, "_ws")
	args, err := c.WantAny(1 + separators)
	if err != nil {
		return duck.Expr{}, err
	}
	if separators > 0 && !args[0].Type.Is(typed.String, typed.Null) {
		return duck.Expr{}, duck.Mismatch(c)
	}
	for i, x := range args {
		if x.Type.Is(typed.Bool) {
			args[i] = duck.As("CASE "+x.SQL+" WHEN true THEN 't' WHEN false THEN 'f' END", text)
		} else if args[i], err = (standard.Rules{Values: &values}).Text(x); err != nil {
			return duck.Expr{}, err
		}
	}
	return native.Call(c.Name, args, text), nil
}

// asInteger says that a number has 32 bits, so that arithmetic on it overflows where the server's does.
func asInteger(c duck.Call) (duck.Expr, error) {
	x := c.Args[0].Expr
	x.Type.Size.Bits = 32
	return x, nil
}

// withDecimals says how many decimals a numeric is written with.
func withDecimals(c duck.Call) (duck.Expr, error) {
	const mostDigits = 38
	x := c.Args[0].Expr
	scale, err := strconv.ParseUint(*c.Args[1].Literal, 10, 8)
	x.Type.Size = typed.Size{Precision: mostDigits, Scale: uint8(scale)}
	return x, err
}

func encode(c duck.Call) (duck.Expr, error) {
	args, err := c.Want(2, typed.Null, typed.String)
	if err != nil {
		return duck.Expr{}, err
	}
	if !args[0].Type.Is(typed.Bytes) || args[1].Literal == nil || *args[1].Literal != "hex" {
		return duck.Expr{}, c.Unsupported(args[0].Type.String() + ", format")
	}
	return duck.As("lower(hex("+args[0].SQL+"))", text), nil
}

func makeInterval(c duck.Call) (duck.Expr, error) {
	parameters := []string{"years", "months", "weeks", "days", "hours", "mins", "secs"}
	makers := []string{"to_years", "to_months", "to_weeks", "to_days", "to_hours", "to_minutes", "to_seconds"}
	sum := "INTERVAL '0 days'"
	for i, arg := range c.Args {
		if arg.Name != "" {
			i = slices.Index(parameters, arg.Name)
		}
		switch {
		case i < 0 || i >= len(makers):
			return duck.Expr{}, duck.Mismatch(c)
		case arg.Interval || !arg.Type.Is(typed.Int64):
			return duck.Expr{}, c.Unsupported(parameters[i] + " => " + arg.Type.String())
		}
		sum += " + " + makers[i] + "(CAST(" + arg.SQL + " AS INTEGER))"
	}
	return duck.As(sum, typed.Of(typed.Interval)), nil
}

// checkCast refuses the casts between booleans and integers that are not of 32 bits.
func checkCast(x duck.Expr, to typed.Type, _ bool) (duck.Expr, error) {
	isOther := func(t typed.Type) bool { return t.Is(typed.Int64) && t.Size.Bits != 0 && t.Size.Bits != 32 }
	if isOther(x.Type) && to.Is(typed.Bool) || x.Type.Is(typed.Bool) && isOther(to) {
		return x, duck.Mismatch(duck.Call{Name: "cast", Args: []duck.Argument{{Expr: x}, {Expr: duck.Expr{Type: to}}}})
	}
	return x, nil
}
