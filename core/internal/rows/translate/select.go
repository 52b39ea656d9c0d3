package translate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

// selection translates a SELECT with the ORDER BY that follows it. Grouping happens in a subquery of its own, so that
// what comes after it reads only keys and aggregates, however DuckDB would have matched them.
func (t *translator) selection(outer scope, n *syntax.Select, orderBy []*syntax.Order) relation {
	n = t.withGenerator(n)
	t.checkSelect(n)
	s, input := t.input(outer, n)
	var items []*item
	if t.Dialect.Queries.AliasesInWhere {
		items = t.items(s, n)
	}
	if input += t.where(s, n, items); items == nil {
		items = t.items(s, n)
	}
	s.group = t.groupBy(s, n, items, orderBy)
	s.allowsAggregates, s.allowsWindows = s.group != nil, true
	t.itemValues(s, n, items)
	s.aliases = items
	filters, order := t.filters(t.afterSelect(s), n, items), ""
	distinct := n.Distinct && n.DistinctOn == nil
	if !distinct {
		order = t.orderBy(s, items, orderBy)
	}
	if s.group != nil {
		input = " FROM (" + s.group.sql(input) + ") AS " + s.group.alias
	}
	if distinct {
		return t.distinct(s, n, input+filters, orderBy)
	}
	rows := t.output(n, items, input+filters+order)
	if n.DistinctOn != nil {
		rows.sql = "SELECT DISTINCT ON (" + t.distinctKeys(s, n, orderBy) + ")" + strings.TrimPrefix(rows.sql, "SELECT")
	}
	rows.single = s.group != nil && n.GroupBy == nil && !n.GroupByAll
	if s.group == nil && order == "" && s.from.position != "" {
		rows.naturalOrder = " ORDER BY " + s.from.position
	}
	return rows
}

// checkSelect refuses the syntax that the dialect lacks.
func (t *translator) checkSelect(n *syntax.Select) {
	switch q := t.Dialect.Queries; {
	case n.DistinctOn != nil && !q.DistinctOn:
		panic(t.absent(n, "DISTINCT ON"))
	case !t.standard():
	case n.Qualify != nil && !q.Qualify:
		panic(t.absent(n.Qualify, "QUALIFY"))
	case n.GroupByAll && !q.GroupByAll:
		panic(t.absent(n, "GROUP BY ALL"))
	case n.As != "":
		panic(t.absent(n, "SELECT AS "+n.As))
	case n.TrailingComma && !q.TrailingComma:
		panic(t.reject(n.Items[len(n.Items)-1], messages.New("translate.trailing_comma")))
	}
}

// distinctKeys translates the keys of DISTINCT ON, which name things as those of ORDER BY do, and must come first there.
func (t *translator) distinctKeys(s scope, n *syntax.Select, orderBy []*syntax.Order) string {
	identify := func(key syntax.Expr) string {
		if it := t.ordinal(s.aliases, key, "ORDER BY"); it != nil {
			return it.fingerprint
		}
		return t.fingerprint(t.sortScope(s, key), key)
	}
	keys, sorted := make([]string, len(n.DistinctOn)), map[string]bool{}
	for i, key := range n.DistinctOn {
		keys[i], sorted[identify(key)] = t.sortValue(s, s.aliases, key).SQL, false
	}
	for i, left := 0, len(sorted); i < len(orderBy) && left > 0; i++ {
		key := identify(orderBy[i].X)
		if done, ok := sorted[key]; !ok {
			panic(t.reject(orderBy[i], messages.New("translate.distinct_on_order")))
		} else if !done {
			sorted[key], left = true, left-1
		}
	}
	return strings.Join(keys, ", ")
}

// input translates FROM.
func (t *translator) input(outer scope, n *syntax.Select) (s scope, sql string) {
	s = outer.inner()
	s.from, s.namedWindows = &source{}, n.Windows
	if n.From != nil {
		if t.Dialect.Queries.AliasesInWhere {
			outer.unread = n.Items
		}
		s.from = t.from(outer, n.From)
		sql = " FROM " + s.from.sql
	}
	return s, sql
}

// where may use the aliases of some items.
func (t *translator) where(s scope, n *syntax.Select, items []*item) string {
	if n.Where == nil {
		return ""
	}
	if n.From == nil && !t.standard() {
		panic(t.reject(n.Where, messages.New("translate.needs_from", "clause", "WHERE")))
	}
	s.fallback = items
	return " WHERE " + t.condition(s, n.Where, "WHERE")
}

// filters translates HAVING and QUALIFY.
func (t *translator) filters(s scope, n *syntax.Select, items []*item) (sql string) {
	if n.Having != nil {
		if s.group == nil && t.standard() {
			panic(t.unsupported(n.Having, "HAVING"))
		}
		if s.group == nil {
			panic(t.reject(n.Having, messages.New("translate.having_alone")))
		}
		having := s
		having.allowsWindows = false
		sql = " WHERE " + t.condition(having, n.Having, "HAVING")
	}
	if n.Qualify != nil {
		sql += " QUALIFY " + t.condition(s, n.Qualify, "QUALIFY")
		if _, windowed := t.calls(n.Qualify); !windowed && !slices.ContainsFunc(items, func(it *item) bool { return it.windowed }) {
			panic(t.reject(n.Qualify, messages.New("translate.qualify_alone")))
		}
	}
	return sql
}

func (t *translator) condition(s scope, n syntax.Expr, clause string) string {
	return t.truth(n, clause, t.expr(s.in(clause), n))
}

// distinct removes repeated rows, and then sorts by what is left: the items are like the keys of a grouping.
func (t *translator) distinct(s scope, n *syntax.Select, rest string, orderBy []*syntax.Order) relation {
	items, alias := s.aliases, t.alias()
	rest = " FROM (SELECT DISTINCT " + selectList(t.unpaddedColumns(columnsOf(items))) + rest + ") AS " + alias
	s.group, s.allowsAggregates = &grouping{distinct: true, keys: map[string]duck.Expr{}}, false
	for i, it := range items {
		t.known(it.node, it.value.Type)
		it.value.SQL, it.windowed = alias+"."+columnName(i), false
		s.group.offer(it, computed(it.value))
	}
	return t.output(n, items, rest+t.orderBy(s, items, orderBy))
}

func (t *translator) output(n *syntax.Select, items []*item, rest string) relation {
	columns := columnsOf(items)
	if n.As == "STRUCT" {
		columns = []column{{value: t.pack(n, columns)}}
	} else if n.As == "VALUE" && len(columns) != 1 {
		panic(t.reject(n, messages.New("translate.one_column", "clause", "SELECT AS VALUE")))
	}
	rows := project(columns, rest)
	rows.valueTable = n.As != ""
	return rows
}
