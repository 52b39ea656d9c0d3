// Package standard is the operators, casts and coercion of the warehouses other than BigQuery, as their switches describe them.
// It leaves to the GoogleSQL libraries whatever means the same there.
package standard

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/rows/translate/temporal"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// Rules translates by one warehouse's switches.
type Rules struct {
	*dialect.Values
	// Unwrap is set where a document stands for whatever type is wanted of it.
	Unwrap func(x duck.Expr, to typed.Type, safe bool) (duck.Expr, error)
}

// unwraps reports whether x is such a document.
func (r Rules) unwraps(x duck.Expr) bool { return r.Unwrap != nil && x.Type.Is(typed.JSON) }

var (
	boolType     = typed.Of(typed.Bool)
	int64Type    = typed.Of(typed.Int64)
	numericType  = typed.Of(typed.Numeric)
	float64Type  = typed.Of(typed.Float64)
	stringType   = typed.Of(typed.String)
	intervalType = typed.Of(typed.Interval)
)

// Has reports whether the warehouse has one of the operators that only some have.
func (r Rules) Has(operator string) bool { return among(operator, r.Operators) }

func among(name, names string) bool { return slices.Contains(strings.Fields(names), name) }

func isText(x duck.Expr) bool { return x.Literal != nil && x.Type.Is(typed.String) }

func isTime(t typed.Type) bool { return t.Kind.HasDate() || t.Is(typed.Time) }

func text(value string) duck.Expr {
	x := duck.As(duck.Quote(value), stringType)
	x.Literal = &value
	return x
}

// core translates a call of a GoogleSQL function.
func core(c duck.Call) (duck.Expr, error) {
	if function, ok := temporal.Functions()[c.Name]; ok {
		return function.Translate(c)
	}
	return scalar.Functions()[c.Name].Translate(c)
}

func mismatch(operator string, a, b duck.Expr) error {
	return duck.Reject(messages.New("translate.operator_mismatch", "operator", operator, "types", a.Type.String()+", "+b.Type.String()))
}
