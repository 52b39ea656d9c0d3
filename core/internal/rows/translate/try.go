package translate

import (
	"slices"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// try is TRY(x). DuckDB's own cannot hold a call of error(), so each failure within x becomes a NULL, which makes x NULL.
func (t *translator) try(s scope, n *syntax.Call) duck.Expr {
	t.checkClauses(n, duck.Scalar)
	if len(n.Args) != 1 {
		panic(t.mismatch(n, "TRY", t.exprs(s, n.Args...)...))
	}
	defer func(outer bool) { t.inTry = outer }(t.inTry)
	t.inTry = true
	x := t.expr(s, n.Args[0])
	x.SQL = duck.WithoutRaising(x.SQL, "NULL")
	return x
}

// tried keeps TRY from a failure whose NULL would not reach it.
func (t *translator) tried(n syntax.Expr, x duck.Expr) duck.Expr {
	if t.inTry && t.expanding == nil && !passesNull(n) {
		x.SQL = duck.WithoutRaising(x.SQL, duck.RaiseUnsupported("translate.try_within"))
	}
	return x
}

// passesNull reports whether an expression is NULL when any operand is.
func passesNull(n syntax.Expr) bool {
	switch n := n.(type) {
	case *syntax.Cast, *syntax.Index, *syntax.Field, *syntax.Extract, *syntax.Unary:
		return true
	case *syntax.Binary:
		return n.Op != "IS DISTINCT FROM" && n.Op != "IS NOT DISTINCT FROM"
	case *syntax.Chain:
		return n.Op == "||"
	case *syntax.Call:
		name, _ := functionName(n)
		return n.Over == nil && !slices.Contains([]string{"coalesce", "if", "nullif", "concat_ws", "array_join"}, name)
	}
	return false
}
