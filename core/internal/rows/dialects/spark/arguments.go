package spark

import (
	"strconv"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/jvm"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

type translation = func(duck.Call) (duck.Expr, error)

var stringsType = typed.ArrayOf(typed.Of(typed.String))

// withLiteral returns the first of two arguments, and the text of the second.
func withLiteral(c duck.Call) (duck.Expr, string, error) {
	if c.Args[1].Literal == nil {
		return duck.Expr{}, "", jvm.NotLiteral(c)
	}
	return c.Args[0].Expr, *c.Args[1].Literal, nil
}

func whole(value int) duck.Expr {
	digits := strconv.Itoa(value)
	return duck.Expr{SQL: digits, Type: typed.Of(typed.Int64), Literal: &digits}
}

// untyped is a value that is always NULL, and so fits beside any type, as Spark's VOID does.
func untyped(c duck.Call) (duck.Expr, error) {
	return duck.As(c.Args[0].SQL, typed.Of(typed.Null)), nil
}
