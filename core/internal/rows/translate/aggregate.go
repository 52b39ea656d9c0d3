package translate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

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
	for i := 0; n.Distinct && i < len(c.Args); i++ {
		c.Args[i].Expr = t.unpadded(c.Args[i].Expr)
	}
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
