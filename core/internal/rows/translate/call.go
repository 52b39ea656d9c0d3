package translate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

func functionName(n *syntax.Call) (name string, safe bool) {
	return strings.CutPrefix(strings.ToLower(strings.Join(n.Name.Names(), ".")), "safe.")
}

func (t *translator) call(s scope, n *syntax.Call) duck.Expr {
	name, safe := functionName(n)
	if t.Function != nil {
		if definition, ok := t.Function(name); ok {
			return t.inline(s, n, definition)
		}
	}
	if name == "try" && t.Dialect.Queries.Try {
		return t.try(s, n)
	}
	if n.Form != "" {
		return t.keywordCall(s, n)
	}
	if name == "grouping" {
		return t.groupingCall(s, n)
	}
	if cast := t.castCall(n, name); cast != nil {
		return t.cast(s, cast)
	}
	if t.isCounter(s, n, name) {
		return duck.Expr{SQL: s.from.position, Type: typed.Of(typed.Int64)}
	}
	f, ok := t.function(name)
	if !ok {
		panic(t.unsupported(n.Name, strings.ToUpper(name)))
	}
	if s.call != nil && f.Class != duck.Scalar {
		return t.inheritedCall(s, n, f, name)
	}
	n = t.standardCall(n, name)
	t.checkClauses(n, f.Class)
	c := t.newCall(name)
	c.Safe, c.Distinct, c.Nulls = safe, n.Distinct, n.Nulls
	switch {
	case n.Over != nil:
		if !s.allowsWindows {
			panic(t.misplaced(s, n))
		}
		s.allowsWindows, s.clause = false, strings.ToUpper(name)
		c.Windowed, c.Over = true, t.window(s, n)
	case f.Class == duck.Aggregate:
		return t.aggregate(s, n, c)
	}
	t.arguments(s, n.Args, &c)
	if n.OrderBy != nil {
		c.OrderBy = t.aggregateOrder(s, n, c)
	}
	return t.applyFiltered(s, n, f, c)
}

// keywordCall is POSITION(a IN b) or TRIM(LEADING a FROM b), whose meaning is the standard's whatever the functions with commas do.
func (t *translator) keywordCall(s scope, n *syntax.Call) duck.Expr {
	name := map[string]string{"IN": "strpos", "BOTH": "trim", "LEADING": "ltrim", "TRAILING": "rtrim"}[n.Form]
	f, ok := t.function(name)
	if !ok || len(n.Args) > 1 {
		f = coreLibrary()[name]
	}
	c := t.newCall(name)
	for _, arg := range slices.Backward(n.Args) {
		x, _ := t.convert(arg, t.expr(s, arg), []typed.Kind{typed.String}, converting)
		c.Args = append(c.Args, duck.Argument{Expr: x})
	}
	return t.apply(n, f, c)
}

// castCall returns the cast that a call is, or nil. A type with "(…)" takes any further arguments, if they are whole numbers, as its parameters.
func (t *translator) castCall(n *syntax.Call, name string) *syntax.Cast {
	to, ok := t.Dialect.Casts[name]
	if to == dialect.FirstArgument {
		return castToFirst(n)
	}
	to, safe := strings.CutPrefix(to, "TRY ")
	to, sized := strings.CutSuffix(to, "(…)")
	if !ok || len(n.Args) == 0 {
		return nil
	}
	cast := &syntax.Cast{Span: n.Span, X: n.Args[0], Type: &syntax.Type{Span: n.Span, Name: to}, Safe: safe}
	for _, arg := range n.Args[1:] {
		if number, ok := arg.(*syntax.Literal); !sized || !ok || number.Kind != syntax.IntLiteral {
			return nil
		}
		cast.Type.Parameters = append(cast.Type.Parameters, arg)
	}
	return cast
}

func (t *translator) newCall(name string) duck.Call {
	return duck.Call{Name: name, Now: t.Now, Zones: t.Zones, Standard: t.standard(), LaterRepeats: t.rules.Values != nil && t.rules.LaterRepeats}
}

// checkClauses refuses the clauses that a class of function does not take.
func (t *translator) checkClauses(n *syntax.Call, class duck.Class) {
	name, _ := functionName(n)
	name = strings.ToUpper(name)
	var clause string
	plain := class == duck.Aggregate && n.Over == nil
	switch {
	case class == duck.Window && n.Over == nil:
		panic(t.reject(n, messages.New("translate.needs_clause", "function", name, "clause", "OVER")))
	case n.Having != nil && name != "ANY_VALUE":
		panic(t.unsupported(n.Having, name+"(… HAVING …)"))
	case n.WithinGroup != nil:
		clause = "WITHIN GROUP"
	case n.Over != nil && class == duck.Scalar:
		clause = "OVER"
	case n.Distinct && class != duck.Aggregate:
		clause = "DISTINCT"
	case n.Nulls != "" && (class == duck.Scalar || t.Dialect.Queries.NoNullTreatment):
		clause = n.Nulls + " NULLS"
	case n.Having != nil && !plain:
		clause = "HAVING"
	case n.OrderBy != nil && !plain && (class != duck.Aggregate || !t.standard()):
		clause = "ORDER BY"
	case n.Limit != nil && !plain:
		clause = "LIMIT"
	default:
		return
	}
	panic(t.reject(n, messages.New("translate.clause_not_taken", "function", name, "clause", clause)))
}

func (t *translator) misplaced(s scope, n *syntax.Call) refusal {
	name, _ := functionName(n)
	if s.clause == "" {
		return t.reject(n, messages.New("translate.outside_select", "function", strings.ToUpper(name)))
	}
	return t.reject(n, messages.New("translate.misplaced", "function", strings.ToUpper(name), "clause", s.clause))
}
