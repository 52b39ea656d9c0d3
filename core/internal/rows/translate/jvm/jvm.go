// Package jvm holds the helpers that Spark's and Athena's overloads share: Java's regular expressions, and arrays.
package jvm

import (
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

type translation = func(duck.Call) (duck.Expr, error)

var stringsType = typed.ArrayOf(typed.Of(typed.String))

// Helpers are for a dialect's Custom functions. Their names begin with "_", so only an overload can call them.
func Helpers() map[string]duck.Function {
	helpers := map[string]duck.Function{}
	for _, group := range []map[string]translation{patternFunctions, arrayFunctions} {
		for name, translate := range group {
			helpers["_"+name] = duck.Function{Translate: translate}
		}
	}
	return helpers
}

// Unsupported refuses a helper's call with such arguments, under the name that the user wrote.
func Unsupported(c duck.Call, arguments string) error {
	c.Name = strings.TrimPrefix(c.Name, "_")
	return c.Unsupported(arguments)
}

// NotLiteral refuses a last argument that is worked out.
func NotLiteral(c duck.Call) error { return Unsupported(c, "…, <expression>") }

// unsupportedWith refuses one text as the last argument.
func unsupportedWith(c duck.Call, argument string) error {
	return Unsupported(c, "…, "+duck.Quote(argument))
}
