package redshift

import (
	"slices"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/dialects/postgres"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/native"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/rows/translate/timeformat"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

func custom() map[string]duck.Function {
	functions := map[string]duck.Function{
		"to_char": timeformat.Redshift.Printer(), "to_date": timeformat.Redshift.Parser(typed.Date, false),
		"to_timestamp": timeformat.Redshift.Parser(typed.Timestamp, false),
		"_zone":        {Translate: zone}, "_posix": {Translate: posix}, "_group": {Translate: group}, "_sha2": {Translate: sha2},
		"_replace": postgresFunction("regexp_replace"), "_match": postgresFunction("regexp_substr"), "_finds": postgresFunction("regexp_like"),
		"ratio_to_report": {Class: duck.Window, Translate: ratio},
		// The reference does not say how a double's tie is broken.
		"_no_tie": native.Template(typed.Float64, "CASE WHEN abs(abs($1 * pow(10, $2)) % 1 - 0.5) < 1e-9 THEN #tie ELSE $1 END"),
	}
	for name, f := range postgres.Dialect.Custom {
		if _, isOwn := functions[name]; !isOwn && (name[0] == '_' || slices.Contains(inherited, name)) {
			functions[name] = f
		}
	}
	return functions
}

func postgresFunction(name string) duck.Function {
	return duck.Function{Translate: func(c duck.Call) (duck.Expr, error) {
		c.Name = name
		return postgres.Dialect.Custom[name].Translate(c)
	}}
}

// unlikePostgres finds what the two read otherwise: word boundaries, and a pattern's own flags.
var unlikePostgres = lazy.Regexp(`\\[bByYZ<>]|\(\?`)

// posix passes a pattern that PostgreSQL's functions can stand in for.
func posix(c duck.Call) (duck.Expr, error) {
	pattern := c.Args[0].Expr
	if pattern.Literal != nil && unlikePostgres().MatchString(*pattern.Literal) {
		return duck.Expr{}, duck.Unsupported(duck.Quote(*pattern.Literal))
	}
	return pattern, nil
}

// group is REGEXP_SUBSTR of a text, a pattern, the occurrence 1 and the flag e, which asks for the first group.
func group(c duck.Call) (duck.Expr, error) {
	if !isLiteral(c.Args[2], "1") || !isLiteral(c.Args[3], "e") {
		return duck.Expr{}, duck.Unsupported("REGEXP_SUBSTR(…, occurrence, parameters)")
	}
	c.Args = c.Args[:2]
	return postgresFunction("_substring").Translate(c)
}

// ratio is a value's share of its partition's sum.
func ratio(c duck.Call) (duck.Expr, error) {
	args, err := c.Want(1, typed.Float64)
	if err != nil {
		return duck.Expr{}, err
	}
	c.Name, c.Args = "sum", []duck.Argument{{Expr: args[0]}}
	sum, err := scalar.Functions()[c.Name].Translate(c)
	if err != nil {
		return duck.Expr{}, err
	}
	return scalar.Arithmetic("/", args[0], sum)
}

func sha2(c duck.Call) (duck.Expr, error) {
	if !isLiteral(c.Args[1], "256") && !isLiteral(c.Args[1], "0") {
		return duck.Expr{}, duck.Unsupported("SHA2(…, bits)")
	}
	return duck.As("sha256("+c.Args[0].SQL+")", typed.Of(typed.String)), nil
}

func isLiteral(arg duck.Argument, text string) bool {
	return arg.Literal != nil && *arg.Literal == text
}

// beforeCast refuses to write a boolean as text.
func beforeCast(x duck.Expr, to typed.Type, _ bool) (duck.Expr, error) {
	if x.Type.Is(typed.Bool) && to.Is(typed.String) {
		return x, duck.Reject(messages.New("scalar.invalid_cast", "from", "BOOLEAN", "to", "VARCHAR"))
	}
	return x, nil
}
