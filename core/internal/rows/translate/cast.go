package translate

import (
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/rows/translate/standard"
	"github.com/increlab/increlab/core/internal/rows/translate/temporal"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Cast converts a value as the dialect's CAST does. An error has the place of at.
func (env Environment) Cast(at syntax.Node, x duck.Expr, to typed.Type) (result duck.Expr, err error) {
	defer catch(&err)
	t := env.begin(&syntax.Literal{Span: at.Range()})
	return t.castTo(at, x, standard.Target{Type: to}, false), nil
}

func (t *translator) cast(s scope, n *syntax.Cast) duck.Expr {
	x, to := t.expr(s, n.X), t.target(n.Type)
	switch {
	case t.standard() && n.Format != nil:
		panic(t.absent(n, "CAST(… FORMAT …)"))
	case t.standard() && n.Safe:
		t.requireOperator(n, "TRY_CAST")
	case t.standard() && n.Start == n.X.Range().Start:
		t.requireOperator(n, "::")
	case n.Format != nil:
		var zone []duck.Expr
		if n.Zone != nil {
			zone = t.exprs(s, n.Zone)
		}
		return t.at(n)(temporal.CastWithFormat(x, to.Type, t.expr(s, n.Format), zone...))
	}
	// A bad literal fails before any row is read, where TRY would not see it.
	result := t.castTo(n, x, to, n.Safe || t.inTry && x.Literal != nil)
	if t.Dialect.AfterCast != nil {
		return t.at(n)(t.Dialect.AfterCast(x, result, n.Type.Name))
	}
	return result
}

func (t *translator) castTo(at syntax.Node, x duck.Expr, to standard.Target, safe bool) duck.Expr {
	x = t.beforeCast(at, x, to.Type, safe)
	if to.Is(typed.Array, typed.Struct) {
		if coerced, ok := duck.Coerce(x, to.Type); ok {
			return coerced
		}
	}
	if t.standard() {
		return t.at(at)(t.rules.Cast(x, to, safe))
	}
	if x.Literal != nil && x.Type.Is(typed.String) && to.Kind.IsTemporal() {
		if value, err := temporal.Literal(*x.Literal, to.Type); err == nil {
			return value
		}
	}
	if !to.Is(typed.Timestamp) {
		x = t.at(at)(standard.WallClock(x))
	}
	return t.at(at)(scalar.Cast(x, to.Type, safe))
}

func (t *translator) typeOf(n *syntax.Type) typed.Type { return t.target(n).Type }

func (t *translator) target(n *syntax.Type) (to standard.Target) {
	var err error
	if t.standard() {
		to, err = t.rules.Type(t.Dialect.Types, n)
	} else {
		to.Type, err = duck.FromSyntax(n)
	}
	if err != nil {
		panic(t.refuse(n, err))
	}
	return to
}

// castToFirst reads a call such as convert(varchar(9), x), and is nil for another shape.
func castToFirst(n *syntax.Call) *syntax.Cast {
	if len(n.Args) != 2 {
		return nil
	}
	to := &syntax.Type{Span: n.Args[0].Range()}
	name, _ := n.Args[0].(*syntax.Path)
	if sized, ok := n.Args[0].(*syntax.Call); ok {
		name, to.Parameters = sized.Name, sized.Args
	}
	if name == nil {
		return nil
	}
	to.Name = strings.ToUpper(strings.Join(name.Names(), "."))
	return &syntax.Cast{Span: n.Span, X: n.Args[1], Type: to}
}
