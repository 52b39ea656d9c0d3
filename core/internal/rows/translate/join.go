package translate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

func (t *translator) join(outer scope, n *syntax.Join) *source {
	left := t.from(outer, n.Left)
	uses := left.uses
	right := t.fromItem(outer, left, n.Right)
	correlated := left.uses > uses
	if t.standard() {
		n = t.standardJoin(n, left, right)
	}
	t.checkJoin(n, left, right, correlated)
	joined := &source{ranges: slices.Concat(left.ranges, right.ranges), columns: slices.Concat(left.columns, right.columns)}
	condition := "true"
	if n.On != nil {
		s := outer.inner()
		s.from = joined
		condition = t.condition(s, n.On, "ON")
	} else if n.Using != nil {
		condition = t.using(n, joined, left, right)
	}
	switch {
	case n.Kind == "SEMI" || n.Kind == "ANTI":
		// These only filter the left side.
		joined.ranges, joined.columns = left.ranges, left.columns
		joined.sql = left.sql + " " + n.Kind + " JOIN " + right.sql + " ON " + condition
	case n.Kind == "," || n.Kind == "CROSS":
		joined.sql = left.sql + " CROSS JOIN " + right.sql
	case correlated, n.Kind == "LEFT" && right.alias != "" && strings.Contains(condition, "(SELECT "):
		// DuckDB takes few conditions on a lateral or an outer join, and any within a lateral subquery.
		joined.sql = left.sql + " " + n.Kind + " JOIN (SELECT * FROM " + right.sql + " WHERE " + condition + ") AS " + right.alias + " ON true"
	default:
		joined.sql = left.sql + " " + n.Kind + " JOIN " + right.sql + " ON " + condition
	}
	if len(joined.columns) > maxColumns {
		panic(t.tooLarge(n))
	}
	return joined
}

// standardJoin spells a join in the forms that GoogleSQL has.
func (t *translator) standardJoin(n *syntax.Join, left, right *source) *syntax.Join {
	plain, lenient := *n, t.Dialect.Queries.BareJoins
	// A comma binds less tightly than JOIN, which shows only in the rows that the right side adds.
	for before, ok := n.Left.(*syntax.Join); ok && (n.Kind == "RIGHT" || n.Kind == "FULL"); before, ok = before.Left.(*syntax.Join) {
		if before.Kind == "," {
			panic(t.unsupported(n, "…, … "+n.Kind+" JOIN"))
		}
	}
	switch {
	case n.Natural:
		for _, name := range namesOf(visible(left.columns)) {
			if named(right.columns, name) != nil {
				plain.Natural, plain.Using = false, append(plain.Using, &syntax.Name{Span: n.Span, Text: name})
			}
		}
		if plain.Natural {
			panic(t.unsupported(n, "NATURAL JOIN"))
		}
	case lenient && n.Kind == "CROSS" && n.On != nil:
		plain.Kind = "INNER"
	case lenient && n.Kind != "CROSS" && n.Kind != "," && n.On == nil && n.Using == nil:
		plain.On = &syntax.Literal{Span: n.Span, Kind: syntax.BoolLiteral, Value: "TRUE"}
	}
	return &plain
}

func (t *translator) checkJoin(n *syntax.Join, left, right *source, correlated bool) {
	cross, conditional := n.Kind == "," || n.Kind == "CROSS", n.On != nil || n.Using != nil
	switch {
	case n.Natural:
		panic(t.absent(n, "NATURAL JOIN"))
	case cross && conditional:
		panic(t.absent(n.Right, "CROSS JOIN … ON"))
	case correlated && (n.Kind == "RIGHT" || n.Kind == "FULL"):
		panic(t.absent(n.Right, n.Kind+" JOIN UNNEST"))
	case !cross && !conditional && right.position == "":
		panic(t.reject(n.Right, messages.New("translate.join_needs_condition", "kind", n.Kind)))
	}
	for _, r := range right.ranges {
		// USING makes one column of two elements that have its name.
		other := left.rangeNamed(r.name)
		merged := other != nil && other.value != nil && r.value != nil &&
			slices.ContainsFunc(n.Using, func(name *syntax.Name) bool { return strings.EqualFold(name.Text, r.name) })
		if other != nil && !merged {
			panic(t.reject(n.Right, messages.New("translate.duplicate_name", "name", r.name, "clause", "FROM")))
		}
	}
}

// using returns the condition of USING, and leaves one column in joined, at the front, for each name.
func (t *translator) using(n *syntax.Join, joined, left, right *source) string {
	var merged []column
	var conditions []string
	for _, name := range n.Using {
		if named(merged, name.Text) != nil {
			panic(t.reject(name, messages.New("translate.duplicate_name", "name", name.Text, "clause", "USING")))
		}
		a, b := t.usingColumn(left, name), t.usingColumn(right, name)
		conditions = append(conditions, t.compare(name, "=", a, b))
		switch n.Kind {
		case "RIGHT":
			a = b
		case "FULL":
			both := t.operands(name, "USING", a, b)
			a = duck.Expr{SQL: "coalesce(" + both[0].SQL + ", " + both[1].SQL + ")", Type: both[0].Type}
		}
		merged = append(merged, column{name: name.Text, exact: named(left.columns, name.Text)[0].exact, value: a})
	}
	joined.columns = slices.Concat(merged, slices.DeleteFunc(joined.columns, func(c column) bool { return named(merged, c.name) != nil }))
	joined.ranges = slices.DeleteFunc(joined.ranges, func(r rangeVariable) bool { return r.value != nil && named(merged, r.name) != nil })
	if conditions == nil {
		panic(t.reject(n.Right, messages.New("translate.join_needs_condition", "kind", n.Kind)))
	}
	return strings.Join(conditions, " AND ")
}

func (t *translator) usingColumn(side *source, name *syntax.Name) duck.Expr {
	switch found := named(side.columns, name.Text); len(found) {
	case 0:
		panic(t.reject(name, diag.Suggest(messages.New("translate.using_missing", "name", name.Text), name.Text, namesOf(side.columns))))
	case 1:
		return found[0].value
	}
	panic(t.reject(name, messages.New("translate.ambiguous", "name", name.Text)))
}
