package translate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/temporal"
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
	return duck.Call{Name: name, Now: t.Now, Zones: t.Zones, Standard: t.standard()}
}

// standardCall spells WITHIN GROUP as the core does: an order inside the call or, where it says what is measured, the last argument.
func (t *translator) standardCall(n *syntax.Call, name string) *syntax.Call {
	if n.WithinGroup == nil || !t.standard() {
		return n
	}
	plain := *n
	plain.WithinGroup = nil
	switch {
	case name != "mode" && !strings.HasPrefix(name, "percentile_"):
		plain.OrderBy = n.WithinGroup
	case len(n.WithinGroup) > 1 || n.WithinGroup[0].Descending:
		panic(t.unsupported(n, strings.ToUpper(name)+" WITHIN GROUP (ORDER BY … DESC)"))
	default:
		plain.Args = append(slices.Clip(n.Args), n.WithinGroup[0].X)
	}
	return &plain
}

// applyFiltered applies a function to the rows that pass the call's FILTER, if it has one.
func (t *translator) applyFiltered(s scope, n *syntax.Call, f function, c duck.Call) duck.Expr {
	if n.Filter == nil {
		return t.apply(n, f, c)
	}
	if !t.Dialect.Queries.Filter || f.Class != duck.Aggregate {
		panic(t.absent(n.Filter, "FILTER (WHERE …)"))
	}
	c.Filter = t.condition(s, n.Filter, "FILTER")
	x := t.apply(n, f, c)
	if !strings.Contains(x.SQL, c.Filter) {
		panic(t.unsupported(n, s.clause+"(…) FILTER (WHERE …)"))
	}
	return x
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
	case n.Nulls != "" && class == duck.Scalar:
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

// aggregate computes a call in the grouping, where its arguments read the rows before they are grouped.
func (t *translator) aggregate(s scope, n *syntax.Call, c duck.Call) duck.Expr {
	if !s.allowsAggregates {
		panic(t.misplaced(s, n))
	}
	group, args, uses, outerUses := s.group, n.Args, s.from.uses, s.outerUses()
	s.group, s.clause = nil, strings.ToUpper(c.Name)
	s.allowsAggregates, s.allowsWindows, s.inAggregate = false, false, true
	if t.standard() && s.aliases != nil {
		s.aliases, s.fallback = nil, s.aliases
	}
	if n.Having != nil {
		c.Name, args = strings.ToLower(n.Having.Op)+"_by", append(slices.Clone(args), n.Having.X)
	}
	f, ok := t.function(c.Name)
	if !ok {
		panic(t.unsupported(n, s.clause+"(… HAVING …)"))
	}
	t.arguments(s, args, &c)
	c.OrderBy = t.aggregateOrder(s, n, c)
	if n.Limit != nil {
		c.Limit = new(t.count(s, n.Limit, "LIMIT"))
	}
	value := t.applyFiltered(s, n, f, c)
	// DuckDB would move such an aggregate to the outer query.
	if s.from.uses == uses && s.outerUses() > outerUses {
		panic(t.refuse(n, diag.New(duck.UnsupportedSQL, messages.New("translate.outer_aggregate", "function", s.clause))))
	}
	t.spend(n, len(value.SQL))
	return group.add(value)
}

func (t *translator) aggregateOrder(s scope, n *syntax.Call, c duck.Call) string {
	// BigQuery promises no order here, but models count on that of the array.
	if n.OrderBy == nil && !n.Distinct && (c.Name == "array_agg" || c.Name == "string_agg") {
		return s.from.position
	}
	var keys []string
	for _, order := range n.OrderBy {
		if !n.Distinct {
			keys = append(keys, t.sortKeys(order, t.expr(s, order.X))...)
			continue
		}
		if len(c.Args) == 0 || t.fingerprint(s, order.X) != t.fingerprint(s, n.Args[0]) {
			panic(t.reject(order, messages.New("translate.distinct_order", "function", s.clause)))
		}
		// With DISTINCT, DuckDB too sorts by nothing but the argument.
		all := t.sortKeys(order, c.Args[0].Expr)
		keys = append(keys, all[len(all)-1])
	}
	return strings.Join(keys, ", ")
}

func (t *translator) arguments(s scope, args []syntax.Expr, c *duck.Call) {
	if len(args) == 1 {
		if star, ok := args[0].(*syntax.Star); ok && star.Of == nil && star.Except == nil && star.Replace == nil {
			if c.Star = true; c.Name != "count" || c.Distinct {
				panic(t.reject(star, messages.New("translate.not_a_value")))
			}
			return
		}
	}
	for i, arg := range args {
		if t.isUnit(c.Name, args, i) {
			c.Args = append(c.Args, duck.Argument{Part: t.unit(datePart(arg))})
		} else if pair, ok := arg.(*syntax.NamedValue); ok {
			value := t.argument(s, pair.Value)
			value.Name = strings.ToLower(pair.Name.Text)
			c.Args = append(c.Args, value)
		} else {
			c.Args = append(c.Args, t.argument(s, arg))
		}
	}
	if i := slices.IndexFunc(c.Args, func(a duck.Argument) bool { return a.Interval }); i >= 0 {
		f, _ := t.function(c.Name)
		if _, takesIntervals := temporal.Functions()[c.Name]; f.core && !takesIntervals {
			panic(t.unsupported(args[i], "INTERVAL"))
		}
	}
}

// argument translates a value or an interval.
func (t *translator) argument(s scope, n syntax.Expr) duck.Argument {
	if arg, ok := t.hole(n); ok {
		return arg
	}
	interval, ok := unparen(n).(*syntax.Interval)
	if !ok || t.standard() {
		return duck.Argument{Expr: t.expr(s, n)}
	}
	if interval.ToUnit != "" {
		panic(t.unsupported(n, "INTERVAL … "+interval.Unit+" TO "+interval.ToUnit))
	}
	return duck.Argument{Expr: t.expr(s, interval.X), Part: interval.Unit, Interval: true}
}

// isUnit reports whether one of a function's arguments is a bare date part rather than an expression.
func (t *translator) isUnit(name string, args []syntax.Expr, position int) bool {
	if t.Dialect.Queries.QuotedUnits || datePart(args[position]) == "" {
		return false
	}
	f, _ := t.function(name)
	return f.takesUnit(position, len(args)) || f.core && typed.Lookup(name, nil).Position(typed.Unit) == position
}

// datePart spells such as DAY or WEEK(MONDAY), and is empty for an expression of another shape.
func datePart(n syntax.Expr) string {
	switch n := n.(type) {
	case *syntax.Path:
		if len(n.Parts) == 1 {
			return strings.ToUpper(n.Parts[0].Text)
		}
	case *syntax.Call:
		if datePart(n.Name) == "WEEK" && len(n.Args) == 1 {
			return "WEEK(" + datePart(n.Args[0]) + ")"
		}
	}
	return ""
}

// extract is the dialect's function "extract" of a unit and a value, or else its "date_part".
func (t *translator) extract(s scope, n *syntax.Extract) duck.Expr {
	part := datePart(n.Part)
	if text, ok := n.Part.(*syntax.Literal); ok && text.Kind == syntax.StringLiteral && t.standard() {
		part = text.Value
	}
	if part == "" {
		panic(t.reject(n.Part, messages.New("translate.not_a_date_part")))
	}
	f, ok := t.function("extract")
	if !ok {
		f, ok = t.function("date_part")
	}
	if !ok {
		panic(t.unsupported(n, "EXTRACT"))
	}
	c := t.newCall("extract")
	c.Args = []duck.Argument{{Part: t.unit(part)}, {Expr: t.expr(s, n.X)}}
	if n.Zone != nil {
		c.Args = append(c.Args, duck.Argument{Expr: t.expr(s, n.Zone)})
	}
	return t.apply(n, f, c)
}
