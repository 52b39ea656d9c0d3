package spark

import (
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

type translation = func(duck.Call) (duck.Expr, error)

func operands(c duck.Call) []duck.Expr {
	values := make([]duck.Expr, len(c.Args))
	for i, arg := range c.Args {
		values[i] = arg.Expr
	}
	return values
}

// withLiteral returns the first of two arguments, and the text of the second.
func withLiteral(c duck.Call) (duck.Expr, string, error) {
	if c.Args[1].Literal == nil {
		return duck.Expr{}, "", notLiteral(c)
	}
	return c.Args[0].Expr, *c.Args[1].Literal, nil
}

func userName(c duck.Call) string { return strings.ToUpper(strings.TrimPrefix(c.Name, "_")) }

func notLiteral(c duck.Call) error {
	return duck.Unsupported(userName(c) + "(…, <expression>)")
}

func unsupportedWith(c duck.Call, argument string) error {
	return duck.Unsupported(userName(c) + "(…, " + duck.Quote(argument) + ")")
}

func text(value string) duck.Expr {
	return duck.Expr{SQL: duck.Quote(value), Type: typed.Of(typed.String), Literal: &value}
}

func whole(value int) duck.Expr {
	digits := strconv.Itoa(value)
	return duck.Expr{SQL: digits, Type: typed.Of(typed.Int64), Literal: &digits}
}

// untyped is a value that is always NULL, and so fits beside any type, as Spark's VOID does.
func untyped(c duck.Call) (duck.Expr, error) {
	return duck.As(c.Args[0].SQL, typed.Of(typed.Null)), nil
}
