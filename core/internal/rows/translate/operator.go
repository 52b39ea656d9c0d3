package translate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/rows/translate/standard"
	"github.com/increlab/increlab/core/internal/rows/translate/temporal"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// requireOperator refuses an operator that the warehouse lacks, of those that only some have.
func (t *translator) requireOperator(n syntax.Node, operator string) {
	if !t.rules.Has(operator) {
		panic(t.absent(n, operator))
	}
}

// standardBinary translates an infix operator by the warehouse's switches.
func (t *translator) standardBinary(s scope, n *syntax.Binary) duck.Expr {
	op, not := strings.CutPrefix(n.Op, "NOT ")
	if strings.HasPrefix(op, "!~") {
		op, not = op[1:], true
	}
	switch op {
	case "LIKE", "ILIKE":
		return negated(not, t.like(s, n, op, t.expr(s, n.Left), n.Right))
	case "COLLATE", "SIMILAR TO":
		panic(t.unsupported(n, op))
	case "==", "<=>", "DIV", "RLIKE", "REGEXP", "~", "~*", "AT TIME ZONE":
		t.requireOperator(n, strings.Fields(op)[0])
	}
	a, b := t.expr(s, n.Left), t.expr(s, n.Right)
	c := t.newCall(strings.ToLower(op))
	c.Args = []duck.Argument{{Expr: a}, {Expr: b}}
	if f, named := t.function(c.Name); named && op != "DIV" {
		x := t.apply(n, f, c)
		if not {
			return negated(not, x.SQL)
		}
		return x
	}
	switch op {
	case "=", "!=", "<>", "<", "<=", ">", ">=", "==":
		return boolean(t.compare(n, strings.Replace(op, "==", "=", 1), a, b))
	case "IS DISTINCT FROM", "IS NOT DISTINCT FROM", "<=>":
		both := t.operands(n, op, a, b)
		return negated(op != "IS DISTINCT FROM", both[0].SQL+" IS DISTINCT FROM "+both[1].SQL)
	case "+", "-", "*", "/", "%", "DIV":
		return t.at(n)(t.rules.Arithmetic(op, a, b))
	case "~", "~*", "RLIKE", "REGEXP":
		return negated(not, t.at(n)(t.rules.Matches(op, a, b)).SQL)
	case "AT TIME ZONE":
		return t.at(n)(t.rules.AtTimeZone(c))
	case "&", "|", "^":
		if t.rules.Has(op) && a.Type.Is(typed.Int64) && b.Type.Is(typed.Int64) {
			bits := t.at(n)(scalar.Arithmetic(op, a, b))
			bits.Type, _ = t.rules.Supertype(a, b)
			return bits
		}
	}
	panic(t.unsupported(n, a.Type.String()+" "+op+" "+b.Type.String()))
}

// like matches x against a pattern, which may carry an ESCAPE.
func (t *translator) like(s scope, at syntax.Node, op string, x duck.Expr, pattern syntax.Expr) string {
	if !t.standard() {
		return t.at(at)(scalar.Like(x, t.expr(s, pattern))).SQL
	}
	if op == "ILIKE" {
		t.requireOperator(at, op)
	}
	var escape *duck.Expr
	if escaped, ok := pattern.(*syntax.Binary); ok && escaped.Op == "ESCAPE" {
		pattern, escape = escaped.Left, new(t.expr(s, escaped.Right))
	}
	if x.Type.Is(typed.JSON) && t.rules.AnythingAsText {
		x = t.beforeCast(at, x, typed.Of(typed.String), false)
	}
	return t.at(at)(t.rules.Like(op, x, t.expr(s, pattern), escape)).SQL
}

func (t *translator) concatenate(at syntax.Node, a, b duck.Expr) duck.Expr {
	if !t.standard() {
		return t.at(at)(scalar.Arithmetic("||", a, b))
	}
	for _, x := range []*duck.Expr{&a, &b} {
		if x.Type.Is(typed.JSON) && t.rules.AnythingAsText {
			*x = t.beforeCast(at, *x, typed.Of(typed.String), false)
		}
	}
	return t.at(at)(t.rules.Concatenate(a, b))
}

func (t *translator) interval(s scope, n *syntax.Interval) duck.Expr {
	switch {
	case !t.standard():
		panic(t.unsupported(n, "INTERVAL"))
	case n.ToUnit != "":
		panic(t.unsupported(n, "INTERVAL … "+n.Unit+" TO "+n.ToUnit))
	}
	if sign, ok := n.X.(*syntax.Unary); ok && sign.Op == "-" {
		if text, ok := sign.X.(*syntax.Literal); ok && text.Kind == syntax.StringLiteral && n.Unit != "" {
			return t.at(n)(t.rules.Interval(t.literal(text, "-"), n.Unit))
		}
	}
	return t.at(n)(t.rules.Interval(t.expr(s, n.X), n.Unit))
}

// clockCall is the call that a bare name such as sysdate stands for, or nil.
func (t *translator) clockCall(n *syntax.Path) *syntax.Call {
	if name := n.Parts[0]; !t.standard() || len(n.Parts) > 1 || name.Quoted || !slices.Contains(strings.Fields(t.rules.Clock), strings.ToLower(name.Text)) {
		return nil
	}
	return &syntax.Call{Span: n.Span, Name: n}
}

// translated applies a function that is written in Go.
func (t *translator) translated(f function, c duck.Call) (duck.Expr, error) {
	if t.rules.Values == nil {
		return f.Translate(c)
	}
	if _, ofTimes := temporal.Functions()[c.Name]; f.core && ofTimes && c.Name != "extract" {
		c.Args = slices.Clone(c.Args)
		for i, arg := range c.Args {
			if step, ok := standard.Step(arg.Expr); ok {
				c.Args[i] = step
			}
		}
	}
	x, err := t.rules.Call(c, f.Function)
	if err != nil && f.core && t.standard() {
		return t.rules.Retry(c, f.Function, err)
	}
	return x, err
}
