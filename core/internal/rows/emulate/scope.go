package emulate

import (
	"cmp"
	"errors"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

func (j *job) environment() translate.Environment {
	return translate.Environment{
		Dialect: j.dialect, Source: j.source, Now: j.now, Zones: j.zones, Standard: j.steps.Standard, PassOver: j.passOver, Table: j.readable,
		Variable: func(name string) (duck.Expr, bool) {
			if i := j.variableAt(name); i >= 0 {
				return j.variables[i].value, true
			}
			return duck.Expr{}, false
		},
		Function: func(name string) (*syntax.CreateFunction, bool) {
			function, ok := j.functions[name]
			return function, ok
		},
	}
}

func (j *job) translate(n *syntax.Query) (translate.Query, error) {
	query, err := j.environment().Query(n)
	return query, j.at(n, cmp.Or(j.viewErr, err))
}

func (j *job) expr(x syntax.Expr, ranges ...translate.Range) (duck.Expr, error) {
	value, err := j.environment().Expr(x, ranges...)
	return value, j.at(x, cmp.Or(j.viewErr, err))
}

// condition translates a filter. An absent one holds for every row.
func (j *job) condition(x syntax.Expr, ranges ...translate.Range) (string, error) {
	if x == nil {
		return "TRUE", nil
	}
	value, err := j.expr(x, ranges...)
	if err = cmp.Or(err, j.at(x, duck.CheckRun(value.Type))); err != nil {
		return "", err
	}
	test, ok := duck.Coerce(value, typed.Of(typed.Bool))
	if !ok {
		return "", j.reject(x, messages.New("emulate.not_a_condition", "type", value.Type.String()))
	}
	return test.SQL, nil
}

// convert applies the rules of assignment to a column or a variable.
func (j *job) convert(value duck.Expr, to typed.Field) (duck.Expr, error) {
	if to.Type.Is(typed.Unrun) {
		return duck.As("NULL", to.Type), nil
	}
	if err := duck.CheckRun(value.Type); err != nil {
		return duck.Expr{}, err
	}
	if !j.isGoogleSQL() {
		return j.assign(value, to)
	}
	if converted, ok := duck.Coerce(value, to.Type); ok {
		return converted, nil
	}
	if castsOnAssignment(j.steps.Assignment, value.Type, to.Type) {
		return scalar.Cast(value, to.Type, false)
	}
	return duck.Expr{}, j.wrongType(value, to)
}

// assign is convert where the cast has another warehouse's rules, and rounds a number to the size of its column.
func (j *job) assign(value duck.Expr, to typed.Field) (duck.Expr, error) {
	from := value.Type
	switch {
	case from.Equal(to.Type) && (!from.Kind.IsNumber() || from.Size == to.Type.Size || to.Type.Size == typed.Size{}):
		return value, nil
	case from.Kind == to.Type.Kind, from.Is(typed.Null), castsOnAssignment(j.steps.Assignment, from, to.Type),
		j.steps.LiteralsFitAnything && from.Is(typed.String) && value.Literal != nil:
		value, err := j.environment().Cast(&syntax.Script{}, value, to.Type)
		if refusal, ok := errors.AsType[*diag.Error](err); ok {
			refusal.Place = diag.Place{} // The caller knows it.
		}
		return value, err
	}
	return duck.Expr{}, j.wrongType(value, to)
}

func (j *job) wrongType(value duck.Expr, to typed.Field) error {
	return duck.Reject(messages.New("emulate.wrong_type", "name", to.Name, "wanted", j.typeName(to.Type), "got", j.typeName(value.Type.Settled())))
}

func castsOnAssignment(rule dialect.Assignment, from, to typed.Type) bool {
	both := func(kinds ...typed.Kind) bool { return from.Is(kinds...) && to.Is(kinds...) }
	return rule == dialect.AnyCast || rule >= dialect.AlsoToText && to.Is(typed.String) ||
		rule >= dialect.WithinFamily && (both(typed.Int64, typed.Numeric, typed.Float64) || both(typed.Date, typed.Datetime, typed.Timestamp))
}

func (j *job) readable(path []string) (translate.Table, bool) {
	t := j.find(path)
	switch {
	case t == nil && j.isGoogleSQL():
		return j.partitionsView(path)
	case t == nil:
		return translate.Table{}, false
	case t.view == nil:
		return translate.Table{SQL: t.storage, Columns: t.visible()}, true
	case j.viewErr != nil:
		return translate.Table{}, false
	}
	query, err := j.expand(t.view, j.viewDepth)
	j.viewErr = err
	return translate.Table{SQL: "(" + query.SQL + ")", Columns: queryColumns(query.Columns)}, err == nil
}

// expand translates a view anew, as it sees today's clock and tables, and none of a script's variables.
func (d *Database) expand(v *view, depth int) (translate.Query, error) {
	// Views that each read the one before twice double in size at every level.
	const deepest, longest = 16, 1 << 20
	inner := &job{Database: d, source: v.source, viewDepth: depth + 1}
	tooLarge := diag.New(diag.LimitExceeded, messages.New("emulate.view_limit", "limit", deepest))
	if depth == deepest {
		return translate.Query{}, tooLarge
	}
	query, err := inner.translate(v.query)
	if len(query.SQL) > longest {
		return translate.Query{}, tooLarge
	}
	return query, err
}
