package translate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/rows/translate/temporal"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

func unparen(n syntax.Expr) syntax.Expr {
	for paren, ok := n.(*syntax.Paren); ok; paren, ok = n.(*syntax.Paren) {
		n = paren.X
	}
	return n
}

func (t *translator) expr(s scope, n syntax.Expr) duck.Expr {
	n = unparen(n)
	t.enter(n)
	inValue := t.inValue
	t.inValue = true
	x, isKey := t.keyFor(s, n)
	if !isKey {
		x = t.tried(n, t.dispatch(s, n))
	}
	t.inValue = inValue
	t.known(n, x.Type)
	t.leave(n, x.SQL)
	return x
}

func (t *translator) exprs(s scope, nodes ...syntax.Expr) []duck.Expr {
	xs := make([]duck.Expr, len(nodes))
	for i, n := range nodes {
		xs[i] = t.expr(s, n)
	}
	return xs
}

func (t *translator) dispatch(s scope, n syntax.Expr) duck.Expr {
	switch n := n.(type) {
	case *syntax.Literal:
		return t.literal(n, "")
	case *syntax.TypedLiteral:
		return t.typedLiteral(n)
	case *syntax.Path:
		if call := t.clockCall(n); call != nil {
			return computed(t.call(s, call))
		}
		return t.path(s, n)
	case *syntax.Field:
		return t.member(t.expr(s, n.X), n.Name)
	case *syntax.Index:
		return t.index(s, n)
	case *syntax.Array:
		return t.arrayConstructor(s, n)
	case *syntax.Struct:
		return t.structConstructor(s, n)
	case *syntax.Unary:
		return t.unary(s, n)
	case *syntax.Binary:
		return computed(t.binary(s, n))
	case *syntax.Chain:
		return computed(t.chain(s, n))
	case *syntax.Between:
		return t.between(s, n)
	case *syntax.In:
		return negated(n.Not, t.in(s, n))
	case *syntax.Is:
		return t.is(s, n)
	case *syntax.Case:
		return computed(t.caseExpr(s, n))
	case *syntax.Cast:
		return computed(t.cast(s, n))
	case *syntax.Extract:
		return computed(t.extract(s, n))
	case *syntax.Call:
		// A helper may respell a literal for the function around it.
		if t.expanding != nil && isHelper(n.Name.Parts[0].Text) {
			return t.call(s, n)
		}
		return t.result(t.call(s, n))
	case *syntax.Subquery:
		return t.subquery(s, n)
	case *syntax.Interval:
		return t.interval(s, n)
	case *syntax.Parameter:
		if arg, ok := t.hole(n); ok && !arg.Interval {
			return arg.Expr
		}
		panic(t.unsupported(n, n.Text))
	}
	panic(t.reject(n, messages.New("translate.not_a_value")))
}

func (t *translator) unary(s scope, n *syntax.Unary) duck.Expr {
	if n.Op == "NOT" {
		return negated(true, t.truth(n, n.Op, t.expr(s, n.X)))
	}
	if number, ok := n.X.(*syntax.Literal); ok && n.Op == "-" && (number.Kind == syntax.IntLiteral || number.Kind == syntax.FloatLiteral) {
		return t.literal(number, "-")
	}
	x := computed(t.expr(s, n.X))
	if n.Op == "~" && x.Type.Is(typed.Bytes) {
		panic(t.unsupported(n, "~BYTES"))
	}
	if !x.Type.Is(typed.Int64) && (n.Op == "~" || !x.Type.Is(typed.Numeric, typed.Float64, typed.Interval)) {
		panic(t.mismatch(n, n.Op, x))
	}
	if n.Op == "+" {
		return x
	}
	return duck.Expr{SQL: "(" + n.Op + " " + x.SQL + ")", Type: x.Type}
}

func (t *translator) binary(s scope, n *syntax.Binary) duck.Expr {
	if t.standard() {
		return t.standardBinary(s, n)
	}
	switch n.Op {
	case "+", "-":
		return t.additive(s, n)
	case "COLLATE":
		panic(t.unsupported(n, n.Op))
	case "NOT ILIKE":
		panic(t.absent(n, "ILIKE"))
	}
	a, b := t.expr(s, n.Left), t.expr(s, n.Right)
	switch n.Op {
	case "=", "!=", "<>", "<", "<=", ">", ">=":
		return boolean(t.compare(n, n.Op, a, b))
	case "IS DISTINCT FROM", "IS NOT DISTINCT FROM":
		both := t.operands(n, n.Op, a, b)
		return boolean(both[0].SQL + " " + n.Op + " " + both[1].SQL)
	case "LIKE", "NOT LIKE":
		return negated(n.Op != "LIKE", t.at(n)(scalar.Like(a, b)).SQL)
	}
	return t.at(n)(scalar.Arithmetic(n.Op, a, b))
}

// additive is + or -, of numbers or of dates.
func (t *translator) additive(s scope, n *syntax.Binary) duck.Expr {
	a, b := t.argument(s, n.Left), t.argument(s, n.Right)
	if n.Op == "+" && (a.Interval || b.Type.Kind.IsTemporal() && !b.Interval) {
		a, b = b, a
	}
	switch {
	case a.Type.Is(typed.Interval) || b.Type.Is(typed.Interval):
		return t.at(n)(t.rules.Arithmetic(n.Op, a.Expr, b.Expr))
	case a.Interval:
		panic(t.unsupported(n, "INTERVAL"))
	case b.Interval || a.Type.Kind.IsTemporal() || b.Type.Kind.IsTemporal():
		return t.at(n)(temporal.Arithmetic(n.Op, a.Expr, b))
	}
	return t.at(n)(scalar.Arithmetic(n.Op, a.Expr, b.Expr))
}

func (t *translator) chain(s scope, n *syntax.Chain) duck.Expr {
	operands := t.exprs(s, n.Operands...)
	if n.Op == "||" {
		joined := operands[0]
		for _, x := range operands[1:] {
			joined = t.concatenate(n, joined, x)
			t.spend(n, len(joined.SQL))
		}
		return joined
	}
	truths := make([]string, len(operands))
	for i, x := range operands {
		truths[i] = t.truth(n.Operands[i], n.Op, x)
	}
	return boolean(strings.Join(truths, " "+n.Op+" "))
}

func (t *translator) caseExpr(s scope, n *syntax.Case) duck.Expr {
	var subject duck.Expr
	if n.Operand != nil {
		subject = t.expr(s, n.Operand)
	}
	var conditions []string
	var results []duck.Expr
	for _, when := range n.Whens {
		x := t.expr(s, when.Condition)
		if n.Operand != nil {
			x = boolean(t.compare(when.Condition, "=", subject, x))
		}
		conditions, results = append(conditions, t.truth(when.Condition, "WHEN", x)), append(results, t.expr(s, when.Result))
	}
	if results = append(results, null()); n.Else != nil {
		results[len(conditions)] = t.expr(s, n.Else)
	}
	values := slices.Clone(results)
	for i, x := range results {
		if scalar.IsError(x) {
			values[i] = null()
		}
	}
	unified := t.alike(n, "CASE", values)
	for i, x := range results {
		if scalar.IsError(x) {
			unified[i] = duck.As(x.SQL, unified[i].Type)
		}
	}
	var sql strings.Builder
	for i, condition := range conditions {
		sql.WriteString(" WHEN " + condition + " THEN " + unified[i].SQL)
	}
	return duck.Expr{SQL: "(CASE" + sql.String() + " ELSE " + unified[len(conditions)].SQL + " END)", Type: unified[0].Type}
}
