package translate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// pivot is a SELECT that groups by the columns which n does not mention, and aggregates once for each value.
func (t *translator) pivot(outer scope, n *syntax.Pivot) relation {
	s := outer.inner()
	s.from = t.from(outer, n.Input)
	query := &syntax.Select{Span: n.Span, From: n.Input}
	mentioned := t.pivotColumns(s, n)
	for _, c := range visible(s.from.columns) {
		if !mentioned[c.value.SQL] {
			key := pathAt(n, c.name)
			query.Items, query.GroupBy = append(query.Items, &syntax.Item{Span: n.Span, X: key}), append(query.GroupBy, key)
		}
	}
	if len(n.In)*len(n.Aggregates) > maxColumns {
		panic(t.tooLarge(n))
	}
	for _, value := range n.In {
		matches := &syntax.Binary{Span: value.Span, Op: "IS NOT DISTINCT FROM", Left: n.For, Right: value.X}
		for _, aggregate := range n.Aggregates {
			name := &syntax.Name{Span: value.Span, Text: t.pivotName(n, aggregate, value)}
			query.Items = append(query.Items, &syntax.Item{Span: value.Span, X: t.filtered(aggregate.X, matches), Alias: name})
		}
	}
	return t.selection(outer, query, nil)
}

func pathAt(n syntax.Node, name string) *syntax.Path {
	return &syntax.Path{Span: n.Range(), Parts: []*syntax.Name{{Span: n.Range(), Text: name}}}
}

// pivotColumns is the SQL of the columns that the aggregates and FOR read.
func (t *translator) pivotColumns(s scope, n *syntax.Pivot) map[string]bool {
	mentioned := map[string]bool{}
	var visit func(syntax.Node) bool
	visit = func(x syntax.Node) bool {
		switch x := x.(type) {
		case *syntax.Call:
			name, _ := functionName(x)
			for i, arg := range x.Args {
				if !t.isUnit(name, x.Args, i) {
					syntax.Inspect(arg, visit)
				}
			}
			return false
		case *syntax.Extract:
			if x.Zone == nil {
				syntax.Inspect(x.X, visit)
				return false
			}
		case *syntax.Path:
			if found, _ := t.candidates(s.from, x); len(found) == 1 {
				mentioned[found[0].value.SQL] = true
			}
		}
		return true
	}
	syntax.Inspect(n.For, visit)
	for _, aggregate := range n.Aggregates {
		syntax.Inspect(aggregate.X, visit)
	}
	return mentioned
}

func (t *translator) pivotName(n *syntax.Pivot, aggregate, value *syntax.Item) string {
	prefix := ""
	if aggregate.Alias != nil {
		prefix = aggregate.Alias.Text + "_"
	} else if len(n.Aggregates) > 1 {
		panic(t.reject(aggregate, messages.New("translate.needs_clause", "function", "PIVOT", "clause", "AS")))
	}
	literal, ok := value.X.(*syntax.Literal)
	switch {
	case value.Alias != nil:
		return prefix + value.Alias.Text
	case ok && literal.Kind == syntax.StringLiteral && literal.Value != "" && (literal.Value[0] < '0' || literal.Value[0] > '9'):
		return prefix + literal.Value
	case ok && literal.Kind == syntax.IntLiteral:
		return cmp.Or(prefix, "_") + *t.literal(literal, "").Literal
	}
	panic(t.unsupported(value, "PIVOT(… IN (<expression>))"))
}

// filtered makes an aggregate pass over the rows that fail a condition, by giving it NULL for them.
func (t *translator) filtered(x, condition syntax.Expr) syntax.Expr {
	call, ok := unparen(x).(*syntax.Call)
	if !ok || len(call.Args) != 1 || call.Having != nil || call.OrderBy != nil || call.Over != nil {
		panic(t.unsupported(x, "PIVOT(<expression>)"))
	}
	if name, _ := functionName(call); t.functions[name].Class != duck.Aggregate || name == "array_agg" && call.Nulls != "IGNORE" {
		panic(t.unsupported(x, "PIVOT("+strings.ToUpper(name)+")"))
	}
	value := call.Args[0]
	if _, all := value.(*syntax.Star); all {
		value = &syntax.Literal{Span: call.Span, Kind: syntax.IntLiteral, Value: "1"}
	}
	filtered := *call
	filtered.Args = []syntax.Expr{&syntax.Case{Span: call.Span, Whens: []*syntax.When{{Span: call.Span, Condition: condition, Result: value}}}}
	return &filtered
}

// unpivot is a SELECT for each group of columns, one after another.
func (t *translator) unpivot(outer scope, n *syntax.Unpivot) relation {
	s := outer.inner().in("UNPIVOT")
	s.from = t.from(outer, n.Input)
	kept := visible(s.from.columns)
	groups := make([][]column, len(n.In))
	for i, group := range n.In {
		groups[i] = t.unpivotGroup(s, n, group)
		kept = slices.DeleteFunc(kept, func(c column) bool {
			return slices.ContainsFunc(group.Columns, func(name *syntax.Name) bool { return strings.EqualFold(name.Text, c.name) })
		})
	}
	var rows relation
	selects := make([]string, len(groups))
	for i, group := range groups {
		var present []string
		for j, c := range group {
			t.known(n, c.value.Type)
			if first := groups[0][j].value; !c.value.Type.Equal(first.Type) {
				panic(t.mismatch(n.In[i], "UNPIVOT", first, c.value))
			}
			present = append(present, c.value.SQL+" IS NOT NULL")
		}
		rest := " FROM " + s.from.sql
		if !n.IncludeNulls {
			rest += " WHERE " + strings.Join(present[:len(n.Values)], " OR ")
		}
		rows = project(slices.Concat(kept, group), rest)
		selects[i] = rows.sql
		t.spend(n, len(rows.sql)*len(groups))
	}
	rows.sql = strings.Join(selects, " UNION ALL ")
	return rows
}

// unpivotGroup is the values of one group, and then its label.
func (t *translator) unpivotGroup(s scope, n *syntax.Unpivot, group *syntax.UnpivotGroup) (columns []column) {
	if len(group.Columns) != len(n.Values) {
		panic(t.reject(group, messages.New("translate.set_width", "operator", "UNPIVOT", "first", len(n.Values), "other", len(group.Columns))))
	}
	names := make([]string, len(group.Columns))
	for i, name := range group.Columns {
		names[i] = name.Text
		columns = append(columns, column{name: n.Values[i].Text, value: t.expr(s, pathAt(name, name.Text))})
	}
	label := duck.As(duck.Quote(strings.Join(names, "_")), typed.Of(typed.String))
	if group.Label != nil {
		label = computed(t.expr(s, group.Label))
	}
	return append(columns, column{name: n.For.Text, value: label})
}
