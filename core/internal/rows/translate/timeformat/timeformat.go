// Package timeformat prints and parses dates and times by the patterns of warehouses other than BigQuery.
// It rewrites a pattern as the elements of package temporal, and refuses by name what has no equal there.
package timeformat

import (
	"regexp"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/temporal"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Language is one way of writing patterns.
type Language struct {
	// tokens splits a pattern, and meaning gives the elements of one token, or nil if it has no faithful ones.
	tokens  func() *regexp.Regexp
	meaning func(token string) []element
	// possible matches the texts that a lenient parser might accept. A strict one has none, and keeps to the pattern.
	possible string
	// ignoresRest is set where text may go on after the pattern ends, and overflows where 31 June may be 1 July.
	ignoresRest, overflows bool
	// millis is set where a value is rounded to milliseconds before it is printed, and cut to them when it is read.
	millis bool
}

// longestPattern bounds the SQL that one pattern makes.
const longestPattern = 100

// Printer is the function f(value, pattern).
func (l Language) Printer() duck.Function {
	return duck.Function{Translate: func(c duck.Call) (duck.Expr, error) {
		values, err := c.Want(2, typed.Null, typed.String)
		if err != nil {
			return duck.Expr{}, err
		}
		return l.Print(c, values[0], values[1])
	}}
}

// Parser is the function f(text, pattern). A safe one gives NULL for a text that does not fit.
func (l Language) Parser(to typed.Kind, safe bool) duck.Function {
	return duck.Function{Translate: func(c duck.Call) (duck.Expr, error) {
		values, err := c.Want(2, typed.Null, typed.String)
		if err != nil {
			return duck.Expr{}, err
		}
		c.Safe = c.Safe || safe
		return l.Parse(c, values[0], values[1], to)
	}}
}

// Print writes a date or time, a timestamp as it is in UTC.
func (l Language) Print(c duck.Call, value, pattern duck.Expr) (duck.Expr, error) {
	if value.Type.Is(typed.Null) {
		return duck.As("NULL", typed.Of(typed.String)), nil
	}
	if !value.Type.Kind.IsTemporal() {
		return duck.Expr{}, c.Unsupported(value.Type.String())
	}
	elements, err := l.elements(c, pattern)
	if err != nil {
		return duck.Expr{}, err
	}
	pieces := make([]temporal.Piece, len(elements))
	for i, e := range elements {
		if e.needsZone && !value.Type.Is(typed.Timestamp) {
			return duck.Expr{}, c.Unsupported(duck.Quote(e.token))
		}
		pieces[i] = temporal.Piece{Format: e.format, Finish: e.finish}
	}
	if l.millis && value.Type.Is(typed.Datetime, typed.Timestamp) {
		value = toMillis(value.SQL+" + INTERVAL '500 microseconds'", value.Type)
	}
	if text, ok := temporal.Print(value, pieces); ok {
		return text, nil
	}
	return duck.Expr{}, c.Unsupported(value.Type.String() + ", " + duck.Quote(*pattern.Literal))
}

func toMillis(sql string, of typed.Type) duck.Expr {
	return duck.As("date_trunc('millisecond', "+sql+")", of)
}

func (l Language) elements(c duck.Call, pattern duck.Expr) ([]element, error) {
	if pattern.Literal == nil || *pattern.Literal == "" || len(*pattern.Literal) > longestPattern {
		return nil, c.Unsupported("…, format_expression")
	}
	var all []element
	for _, token := range l.tokens().FindAllString(*pattern.Literal, -1) {
		meant := l.meaning(token)
		if meant == nil {
			return nil, c.Unsupported(duck.Quote(token))
		}
		for _, e := range meant {
			e.token = token
			all = append(all, e)
		}
	}
	return all, nil
}
