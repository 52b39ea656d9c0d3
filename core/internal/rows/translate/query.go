package translate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// relation is a translated query. Its columns' values say which are literals or a bare NULL; their SQL is of no use outside.
type relation struct {
	sql     string
	columns []column
	// valueTable marks the one column of SELECT AS STRUCT or AS VALUE.
	valueTable bool
	// single marks an aggregation without keys, which has at most one row.
	single bool
	// naturalOrder, when set, is an ORDER BY that may follow sql to keep the order of the array that it reads.
	naturalOrder string
}

// cte is a named query, and a link to those defined before it.
type cte struct {
	name     string
	alias    string
	rows     relation
	previous *cte
	// pending marks a name under WITH RECURSIVE that is not defined yet.
	pending bool
}

// query translates n, which may name what s holds.
func (t *translator) query(s scope, n *syntax.Query) relation {
	t.enter(n)
	s, with := t.with(s, n)
	var rows relation
	if body, ok := n.Body.(*syntax.Select); ok {
		rows = t.selection(s, body, n.OrderBy)
	} else if rows = t.body(s, n.Body); n.OrderBy != nil || n.Limit != nil || with != "" {
		rows = t.sorted(s, rows, n.OrderBy)
	}
	if limit := t.limit(s, n); limit != "" {
		rows.sql, rows.naturalOrder = rows.sql+rows.naturalOrder+limit, ""
	}
	rows.sql = with + rows.sql
	t.leave(n, rows.sql)
	return rows
}

func (t *translator) body(s scope, n syntax.Node) relation {
	switch n := n.(type) {
	case *syntax.Select:
		return t.selection(s, n, nil)
	case *syntax.Query:
		return t.query(s, n)
	case *syntax.SetOperation:
		return t.setOperation(s, n)
	case *syntax.Values:
		if t.standard() {
			return t.valueRows(s, n)
		}
	}
	panic(t.absent(n, "VALUES"))
}

func (t *translator) with(s scope, n *syntax.Query) (scope, string) {
	if len(n.With) == 0 {
		return s, ""
	}
	for i := 0; n.Recursive && i < len(n.With); i++ {
		s.ctes = &cte{name: n.With[i].Name.Text, previous: s.ctes, pending: true}
	}
	definitions, seen, size := make([]string, len(n.With)), map[string]bool{}, 0
	for i, definition := range n.With {
		name := definition.Name
		if seen[strings.ToLower(name.Text)] {
			panic(t.reject(name, messages.New("translate.duplicate_name", "name", name.Text, "clause", "WITH")))
		}
		if definition.Columns != nil && !t.standard() {
			panic(t.absent(name, "WITH "+name.Text+" (…) AS"))
		}
		seen[strings.ToLower(name.Text)] = true
		alias, rows := t.alias(), t.definition(s, definition, n.Recursive || t.Dialect.Queries.ImplicitRecursion)
		rows.columns = t.renamed(rows.columns, definition.Columns)
		s.ctes = &cte{name: name.Text, alias: alias, rows: rows, previous: s.ctes}
		definitions[i] = s.ctes.alias + " AS (" + s.ctes.rows.sql + ")"
		if size += len(definitions[i]); size > maxSQL {
			panic(t.tooLarge(definition))
		}
	}
	return s, "WITH " + strings.Join(definitions, ", ") + " "
}

func (t *translator) limit(s scope, n *syntax.Query) string {
	switch {
	case n.Limit == nil && n.Offset != nil && t.standard():
		return " OFFSET " + *t.count(s, n.Offset, "OFFSET").Literal
	case n.Limit == nil && n.Offset != nil:
		panic(t.reject(n.Offset, messages.New("translate.offset_needs_limit")))
	case n.Limit == nil:
		return ""
	case n.Offset == nil:
		return " LIMIT " + *t.count(s, n.Limit, "LIMIT").Literal
	}
	return " LIMIT " + *t.count(s, n.Limit, "LIMIT").Literal + " OFFSET " + *t.count(s, n.Offset, "OFFSET").Literal
}

// count reads the integer literal that a clause needs.
func (t *translator) count(s scope, n syntax.Expr, clause string) duck.Expr {
	x := t.expr(s.in(clause), n)
	if _, isName := unparen(n).(*syntax.Path); x.Literal == nil && (x.Type.Is(typed.Int64) && !isName || t.standard()) {
		panic(t.unsupported(n, clause+" (…)"))
	}
	if x.Literal == nil || !x.Type.Is(typed.Int64) || strings.HasPrefix(*x.Literal, "-") {
		panic(t.reject(n, messages.New("translate.needs_count", "clause", clause)))
	}
	return x
}

// project is a SELECT of columns, followed by rest.
func project(columns []column, rest string) relation {
	return relation{sql: "SELECT " + selectList(columns) + rest, columns: columns}
}

func selectList(columns []column) string {
	list := make([]string, len(columns))
	for i, c := range columns {
		list[i] = c.value.SQL + " AS " + columnName(i)
	}
	return strings.Join(list, ", ")
}

// sorted orders a query that is not a plain SELECT, by its own columns.
func (t *translator) sorted(s scope, rows relation, orderBy []*syntax.Order) relation {
	s = s.inner()
	s.from = t.subquerySource(rows, "")
	items := make([]*item, len(s.from.columns))
	for i, c := range s.from.columns {
		items[i] = &item{value: c.value}
	}
	rows.sql, rows.naturalOrder = "SELECT * FROM "+s.from.sql+t.orderBy(s, items, orderBy), ""
	return rows
}

// orderBy is a query's ORDER BY, in which an integer is the position of an item.
func (t *translator) orderBy(s scope, items []*item, orderBy []*syntax.Order) string {
	if orderBy == nil {
		return ""
	}
	var keys []string
	for _, order := range orderBy {
		keys = append(keys, t.sortKeys(order, t.sortValue(s, items, order.X))...)
		t.spend(order, len(keys)*len(keys[len(keys)-1]))
	}
	return " ORDER BY " + strings.Join(keys, ", ")
}

func (t *translator) sortValue(s scope, items []*item, key syntax.Expr) duck.Expr {
	if it := t.ordinal(items, key, "ORDER BY"); it != nil {
		return it.value
	}
	return t.expr(t.sortScope(s, key), key)
}

// ordinal returns the item that an integer literal stands for, and nil for any other expression.
func (t *translator) ordinal(items []*item, n syntax.Expr, clause string) *item {
	literal, ok := unparen(n).(*syntax.Literal)
	if !ok {
		return nil
	}
	if literal.Kind != syntax.IntLiteral && (clause == "ORDER BY" || t.standard() && !t.Dialect.Queries.SortsByColumns) {
		return nil
	}
	position, err := strconv.Atoi(literal.Value)
	if err != nil || literal.Kind != syntax.IntLiteral || position < 1 || position > len(items) {
		panic(t.reject(n, messages.New("translate.bad_ordinal", "clause", clause, "count", len(items))))
	}
	return items[position-1]
}

// sortKeys puts NULL where the dialect does. NaN is the least number in GoogleSQL, and the greatest elsewhere. The last key is x itself.
func (t *translator) sortKeys(order *syntax.Order, x duck.Expr) []string {
	t.known(order, x.Type)
	if x.Type.Is(typed.JSON) {
		x = t.documentOrder(order, x)
	}
	if x.Type.Is(typed.Array, typed.Struct) && t.standard() {
		panic(t.unsupported(order, "ORDER BY "+string(x.Type.Kind)))
	}
	if x.Type.Is(typed.Array, typed.Struct) {
		panic(t.reject(order, messages.New("translate.bad_key_type", "clause", "ORDER BY", "type", x.Type.Settled().String())))
	}
	direction, nulls := " ASC", "FIRST"
	if order.Descending {
		direction, nulls = " DESC", "LAST"
	}
	if q := t.Dialect.Queries; q.NullsLast || q.NullsHigh && !order.Descending {
		nulls = "LAST"
	} else if q.NullsHigh {
		nulls = "FIRST"
	}
	nulls = cmp.Or(order.Nulls, nulls)
	keys := []string{x.SQL + direction + " NULLS " + nulls}
	if x.Type.Is(typed.Float64) && !t.standard() {
		return slices.Insert(keys, 0, "(NOT isnan("+x.SQL+"))"+direction+" NULLS "+nulls)
	}
	return keys
}
