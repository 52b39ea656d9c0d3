// Package duck is expressions that have been translated to DuckDB, with their GoogleSQL types.
// The translator and its function libraries meet here.
package duck

import (
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// Expr is an expression in DuckDB's SQL. It is safe as an operand, and its DuckDB type is exactly Type's.
type Expr struct {
	SQL  string
	Type typed.Type
	// Literal is the decoded value when the user wrote a literal, and nil otherwise.
	Literal *string
}

// Text is a string literal.
func Text(value string) Expr {
	return Expr{SQL: Quote(value), Type: typed.Of(typed.String), Literal: &value}
}

var columnReference = lazy.Regexp(`^\w+\.\w+$`)

// IsPlain reports whether x is a literal or a column. It cannot fail and may be repeated, which spares DuckDB a lambda, and those are slow to plan.
func (x Expr) IsPlain() bool { return x.Literal != nil || columnReference().MatchString(x.SQL) }

// Argument is one argument of a call.
type Argument struct {
	// Expr is the value; for INTERVAL n unit, it is n. It is empty for a date part.
	Expr
	// Part is a date part in upper case, such as "DAY" or "WEEK(MONDAY)": alone, or as an interval's unit.
	Part     string
	Interval bool
	// Name is set for name => value.
	Name string
}

// Call is a call whose arguments have been translated.
type Call struct {
	// Name is in lower case, without "safe.".
	Name string
	Args []Argument
	// Safe asks for NULL where the function would fail.
	Safe bool
	// Now is the run's clock.
	Now time.Time
	// Zones are the names that a time zone which is not a literal may turn out to have.
	Zones []string
	// LaterRepeats reads a local time that the clocks show twice as the second of the two.
	LaterRepeats bool

	// These belong to aggregates and window functions. OrderBy and Over are DuckDB's SQL, without their
	// keywords or brackets, and with BigQuery's order of NULLs spelled out.
	Star, Distinct bool
	// Nulls is "IGNORE", "RESPECT" or "".
	Nulls    string
	OrderBy  string
	Limit    *Expr
	Windowed bool
	Over     string
	// Filter is the condition of FILTER (WHERE …).
	Filter string
	// Standard lifts the restrictions on these clauses that only BigQuery has.
	Standard bool
}

// CallOf is a call with plain arguments.
func CallOf(name string, operands ...Expr) Call {
	c := Call{Name: name}
	for _, x := range operands {
		c.Args = append(c.Args, Argument{Expr: x})
	}
	return c
}

// Operands are the values of the call's arguments.
func (c Call) Operands() []Expr {
	values := make([]Expr, len(c.Args))
	for i, arg := range c.Args {
		values[i] = arg.Expr
	}
	return values
}

// Unsupported refuses the call when it has such arguments.
func (c Call) Unsupported(arguments string) error {
	return Unsupported(strings.ToUpper(c.Name) + "(" + arguments + ")")
}

// Class is how a function may be called.
type Class int

// The classes of function.
const (
	Scalar Class = iota
	// Aggregate may also be called over a window; Window only so.
	Aggregate
	Window
)

// Function is one entry of the allowlist.
type Function struct {
	Class     Class
	Translate func(Call) (Expr, error)
}

// Error codes.
const (
	// QueryError means that BigQuery would reject the statement.
	QueryError = "query_error"
	// UnsupportedSQL means that it may be valid, and cannot be run faithfully.
	UnsupportedSQL = "unsupported_sql"
)

// Reject returns a QueryError. The translator gives it its place.
func Reject(message messages.Text) error { return diag.New(QueryError, message) }

// Unsupported returns an UnsupportedSQL that names a feature as it is spelled in SQL.
func Unsupported(feature string) error {
	return diag.New(UnsupportedSQL, messages.New("typed.unsupported", "feature", feature))
}

// Quote spells text as a DuckDB string.
func Quote(text string) string {
	return "'" + strings.ReplaceAll(strings.ReplaceAll(text, "'", "''"), "\x00", "' || chr(0) || '") + "'"
}

// Marks begin the text of an error that translated SQL raises on purpose. A catalogue key follows.
const (
	RejectMark      = "increlab-reject:"
	UnsupportedMark = "increlab-unsupported:"
)

// Raise is SQL that fails as BigQuery would, with the message at key, when it is evaluated.
func Raise(key string) string { return "error(" + Quote(RejectMark+key) + ")" }

// RaiseUnsupported is SQL that fails because a value turned out to be beyond what can be run faithfully.
func RaiseUnsupported(key string) string { return "error(" + Quote(UnsupportedMark+key) + ")" }

// raising finds what Raise writes. No string can hold it, as its quotes would be doubled there.
var raising = lazy.Regexp(`error\('` + RejectMark + `[\w.]+'\)`)

// WithoutRaising puts other SQL wherever sql would fail as the warehouse does.
func WithoutRaising(sql, instead string) string {
	return raising().ReplaceAllLiteralString(sql, instead)
}
