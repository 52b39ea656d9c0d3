// Package native holds the functions that several warehouses have in one meaning, and GoogleSQL has in another or not at all.
package native

import (
	"fmt"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Template is a function that DuckDB's SQL spells directly, in the form that scalar.Expand reads.
func Template(result typed.Kind, sql string) duck.Function {
	return duck.Function{Translate: func(c duck.Call) (duck.Expr, error) {
		args, err := c.WantAny(1)
		if err != nil {
			return duck.Expr{}, err
		}
		return scalar.Expand(sql, typed.Of(result), false, args...), nil
	}}
}

// Call calls one of DuckDB's functions.
func Call(name string, args []duck.Expr, result typed.Type) duck.Expr {
	spelled := make([]string, len(args))
	for i, x := range args {
		spelled[i] = x.SQL
	}
	return duck.As(name+"("+strings.Join(spelled, ", ")+")", result)
}

var (
	// Translate drops the characters that have no partner.
	Translate = Template(typed.String, "translate($1, $2, $3)")
	// SplitPart counts from either end, and is empty past the last part.
	SplitPart = Template(typed.String, "WHEN $3 = 0 THEN @position WHEN $2 = '' THEN if(abs($3) = 1, $1, '') ELSE coalesce(string_split($1, $2)[$3], '')")
	// Extreme is the GREATEST or LEAST that skips NULLs.
	Extreme = duck.Function{Translate: extreme}
)

func extreme(c duck.Call) (duck.Expr, error) {
	args, err := c.WantAny(1)
	if err != nil {
		return duck.Expr{}, err
	}
	args, common, ok := duck.Unify(args...)
	if !ok {
		return duck.Expr{}, duck.Mismatch(c)
	}
	return Call(c.Name, args, common), nil
}

// Decode is DECODE(value, search, result, …, default), for each number of arguments. A NULL matches a NULL.
func Decode() (overloads []dialect.Overload) {
	const mostArguments = 100
	cases := "case"
	for n := 3; n < mostArguments; n += 2 {
		cases += fmt.Sprintf(" when $1 is not distinct from $%d then $%d", n-1, n)
		takes := "ANY" + strings.Repeat(", ANY", n-1)
		overloads = append(overloads,
			dialect.Overload{Names: "decode", Takes: takes, Gives: cases + " end"},
			dialect.Overload{Names: "decode", Takes: takes + ", ANY", Gives: fmt.Sprintf("%s else $%d end", cases, n+1)})
	}
	return overloads
}
