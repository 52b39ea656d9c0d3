package translate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

func boolean(sql string) duck.Expr {
	return duck.Expr{SQL: "(" + sql + ")", Type: typed.Of(typed.Bool)}
}

func negated(not bool, sql string) duck.Expr {
	if not {
		return boolean("NOT (" + sql + ")")
	}
	return boolean(sql)
}

// truth is the operand of a logical operator, or the condition of a clause.
func (t *translator) truth(at syntax.Node, operator string, x duck.Expr) string {
	value, ok := t.coerce(at, x, typed.Of(typed.Bool))
	if !ok {
		panic(t.reject(at, messages.New("translate.not_boolean", "clause", operator, "type", x.Type.String())))
	}
	return value.SQL
}

// operands unifies values that are to be compared.
func (t *translator) operands(at syntax.Node, operator string, xs ...duck.Expr) []duck.Expr {
	unified, ok := t.unify(at, xs...)
	if !ok || unified[0].Type.HoldsArray() {
		panic(t.mismatch(at, operator, slices.CompactFunc(xs, func(a, b duck.Expr) bool { return len(xs) > 3 && a.Type.Equal(b.Type) })...))
	}
	if t.standard() && t.rules.PaddedComparison && unified[0].Type.Is(typed.String) {
		for i, x := range unified {
			unified[i] = duck.As("rtrim("+x.SQL+", ' ')", x.Type)
		}
	}
	return unified
}

// unpadded is a value by which rows are taken together or sorted. Where blanks at its end would not count, which of two such strings
// is kept or comes first is the warehouse's choice, so one that has any is refused.
func (t *translator) unpadded(x duck.Expr) duck.Expr {
	if t.standard() && t.rules.PaddedComparison && x.Type.Is(typed.String) && x.Literal == nil {
		x.SQL = scalar.Expand("CASE WHEN ends_with($1, ' ') THEN #trailing_blanks ELSE $1 END", x.Type, false, x).SQL
	}
	return x
}

func (t *translator) unpaddedColumns(columns []column) []column {
	columns = slices.Clone(columns)
	for i := range columns {
		columns[i].value = t.unpadded(columns[i].value)
	}
	return columns
}

func (t *translator) compare(at syntax.Node, operator string, a, b duck.Expr) string {
	both := t.operands(at, operator, a, b)
	if operator == "!=" || operator == "<>" {
		return "(NOT " + t.comparison("=", both[0], both[1]) + ")"
	}
	if operator != "=" && both[0].Type.Is(typed.Struct) {
		if t.standard() {
			panic(t.unsupported(at, "(…) "+operator+" (…)"))
		}
		panic(t.mismatch(at, operator, a, b))
	}
	if operator != "=" && both[0].Type.Is(typed.JSON) {
		both[0], both[1] = t.documentOrder(at, both[0]), t.documentOrder(at, both[1])
	}
	sql := t.comparison(operator, both[0], both[1])
	t.spend(at, len(sql))
	return sql
}

// comparesNatively reports whether DuckDB agrees with the warehouse. It holds NaN equal to itself, and NULL fields to each other.
func (t *translator) comparesNatively(of typed.Type) bool {
	return !of.Is(typed.Struct) && (!of.Is(typed.Float64) || t.standard() && t.rules.OrderedNaN)
}

// comparison compares two values of one type.
func (t *translator) comparison(operator string, a, b duck.Expr) string {
	if t.comparesNatively(a.Type) {
		return "(" + a.SQL + " " + operator + " " + b.SQL + ")"
	}
	return t.once(func(xs []duck.Expr) string {
		if a.Type.Is(typed.Float64) {
			return fmt.Sprintf("CASE WHEN %[1]s IS NULL OR %[2]s IS NULL THEN NULL ELSE %[1]s %[3]s %[2]s AND NOT isnan(%[1]s) AND NOT isnan(%[2]s) END",
				xs[0].SQL, xs[1].SQL, operator)
		}
		fields := make([]string, len(a.Type.Fields))
		for i := range fields {
			fields[i] = t.comparison(operator, t.field(xs[0], i), t.field(xs[1], i))
		}
		return strings.Join(fields, " AND ")
	}, a, b)
}

func (t *translator) between(s scope, n *syntax.Between) duck.Expr {
	xs := t.operands(n, "BETWEEN", t.exprs(s, n.X, n.Low, n.High)...)
	if xs[0].Type.Is(typed.JSON) {
		panic(t.unsupported(n, "JSON BETWEEN …"))
	}
	if xs[0].Type.Is(typed.Struct) {
		panic(t.mismatch(n, "BETWEEN", xs...))
	}
	if t.comparesNatively(xs[0].Type) {
		return negated(n.Not, xs[0].SQL+" BETWEEN "+xs[1].SQL+" AND "+xs[2].SQL)
	}
	return negated(n.Not, t.comparison(">=", xs[0], xs[1])+" AND "+t.comparison("<=", xs[0], xs[2]))
}

func (t *translator) is(s scope, n *syntax.Is) duck.Expr {
	x := t.expr(s, n.X)
	if n.What != "NULL" && t.Dialect.Queries.NoTruthTests {
		panic(t.absent(n, "IS "+n.What))
	}
	switch n.What {
	case "NULL":
		return negated(n.Not, x.SQL+" IS NULL")
	case "UNKNOWN":
		return negated(n.Not, t.truth(n, "IS UNKNOWN", x)+" IS NULL")
	}
	return negated(n.Not, t.truth(n, "IS "+n.What, x)+" IS "+n.What)
}

// in translates IN and LIKE ANY or ALL, apart from a NOT.
func (t *translator) in(s scope, n *syntax.In) string {
	if t.standard() && !n.Not && slices.Contains([]string{"= ANY", "= SOME", "<> ALL", "!= ALL"}, n.Op) {
		return negated(n.Op[0] != '=', t.equalsAny(s, n)).SQL
	}
	if n.Op != "IN" {
		return t.quantifiedLike(s, n)
	}
	x := t.expr(s, n.X)
	if n.Query != nil {
		return t.inQuery(s, n, x)
	}
	if n.Array != nil {
		return t.inArray(n, x, t.array(s, n.Array))
	}
	xs := t.operands(n, "IN", append([]duck.Expr{x}, t.exprs(s, n.List...)...)...)
	tests := make([]string, len(n.List))
	// DuckDB takes every item that reads no column for a constant, and stops with an internal error at one that can fail.
	mayFail := slices.ContainsFunc(xs[1:], func(x duck.Expr) bool { return strings.Contains(x.SQL, "error(") })
	if t.comparesNatively(xs[0].Type) && !mayFail {
		for i, candidate := range xs[1:] {
			tests[i] = candidate.SQL
		}
		return xs[0].SQL + " IN (" + strings.Join(tests, ", ") + ")"
	}
	for i, candidate := range xs[1:] {
		tests[i] = t.comparison("=", xs[0], candidate)
		t.spend(n, len(tests[i]))
	}
	return strings.Join(tests, " OR ")
}

// equalsAny is x = ANY of a query or, where the warehouse has that, of an array.
func (t *translator) equalsAny(s scope, n *syntax.In) string {
	x := t.expr(s, n.X)
	if n.Query != nil {
		return t.inQuery(s, n, x)
	}
	if len(n.List) == 1 && t.rules.Has("ANY") {
		if array := t.expr(s, n.List[0]); array.Type.Is(typed.Array) {
			return "CASE WHEN " + array.SQL + " IS NOT NULL THEN " + t.inArray(n, x, array) + " END"
		}
	}
	panic(t.unsupported(n, n.Op+" (…)"))
}

// inArray is false for an empty or NULL array, and otherwise the OR of each comparison.
func (t *translator) inArray(n *syntax.In, x, array duck.Expr) string {
	if array.Type.Element.Is(typed.Null) {
		array = duck.As(array.SQL, typed.ArrayOf(x.Type))
	}
	name := t.alias()
	both := t.operands(n, "IN UNNEST", x, duck.Expr{SQL: name, Type: *array.Type.Element})
	if _, named := n.Array.(*syntax.Path); named && both[1].SQL == name && t.comparesNatively(both[0].Type) {
		// DuckDB plans this several times faster, and a name can be read more than once.
		t.spend(n, 4*len(array.SQL))
		return fmt.Sprintf("CASE WHEN len(%[1]s) > 0 THEN list_contains(%[1]s, %[2]s) OR nullif(list_count(%[1]s) < len(%[1]s), true) ELSE false END",
			array.SQL, both[0].SQL)
	}
	// A lambda cannot hold a subquery or a window, so x is bound outside it.
	outer := t.alias()
	test := t.comparison("=", duck.Expr{SQL: duck.Field(outer, 0), Type: both[0].Type}, both[1])
	ranks := "list_transform(" + duck.Field(outer, 1) + ", lambda " + name + ": coalesce(2 * CAST(" + test + " AS INTEGER), 1))"
	verdict := "list_extract([false, NULL, true], coalesce(list_max(" + ranks + "), 0) + 1)"
	return "list_extract(list_transform([" + packSQL([]duck.Expr{both[0], array}) + "], lambda " + outer + ": " + verdict + "), 1)"
}

// quantifiedLike gives what the caller's NOT turns into the answer: NOT LIKE ANY is the opposite of LIKE ALL.
func (t *translator) quantifiedLike(s scope, n *syntax.In) string {
	op, quantifier, _ := strings.Cut(n.Op, " ")
	if op != "LIKE" && (op != "ILIKE" || !t.standard()) || n.List == nil {
		panic(t.unsupported(n, n.Op+" (…)"))
	}
	patterns := n.List
	if t.standard() && t.rules.Has("ANY") {
		array, ok := patterns[0].(*syntax.Array)
		if !ok || len(patterns) > 1 || len(array.Elements) == 0 {
			panic(t.unsupported(n, n.Op+" (…)"))
		}
		patterns = array.Elements
	}
	x, tests := t.expr(s, n.X), make([]string, len(patterns))
	for i, pattern := range patterns {
		tests[i] = t.like(s, pattern, op, x, pattern)
		t.spend(n, len(tests[i]))
	}
	if (quantifier == "ALL") != n.Not {
		return strings.Join(tests, " AND ")
	}
	return strings.Join(tests, " OR ")
}
