package translate

import (
	"slices"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// selection translates a SELECT with the ORDER BY that follows it. Grouping happens in a subquery of its own, so that
// what comes after it reads only keys and aggregates, however DuckDB would have matched them.
func (t *translator) selection(outer scope, n *syntax.Select, orderBy []*syntax.Order) relation {
	n = t.withGenerator(n)
	s, input := t.input(outer, n)
	items := t.items(s, n)
	s.group = t.groupBy(s, n, items, orderBy)
	s.allowsAggregates, s.allowsWindows = s.group != nil, true
	t.itemValues(s, n, items)
	s.aliases = items
	filters, order := t.filters(s, n, items), ""
	if !n.Distinct {
		order = t.orderBy(s, items, orderBy)
	}
	if s.group != nil {
		input = " FROM (" + s.group.sql(input) + ") AS " + s.group.alias
	}
	if n.Distinct {
		return t.distinct(s, n, input+filters, orderBy)
	}
	rows := t.output(n, items, input+filters+order)
	rows.single = s.group != nil && n.GroupBy == nil && !n.GroupByAll
	if s.group == nil && order == "" && s.from.position != "" {
		rows.naturalOrder = " ORDER BY " + s.from.position
	}
	return rows
}

// input translates FROM and WHERE.
func (t *translator) input(outer scope, n *syntax.Select) (s scope, sql string) {
	if n.DistinctOn != nil {
		panic(t.reject(n, messages.New("translate.not_in_bigquery", "feature", "DISTINCT ON")))
	}
	s = outer.inner()
	s.from, s.namedWindows = &source{}, n.Windows
	if n.From != nil {
		s.from = t.from(outer, n.From)
		sql = " FROM " + s.from.sql
	}
	if n.Where != nil && n.From == nil {
		panic(t.reject(n.Where, messages.New("translate.needs_from", "clause", "WHERE")))
	}
	if n.Where != nil {
		sql += " WHERE " + t.condition(s, n.Where, "WHERE")
	}
	return s, sql
}

// filters translates HAVING and QUALIFY.
func (t *translator) filters(s scope, n *syntax.Select, items []*item) (sql string) {
	if n.Having != nil {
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
	x := t.expr(s.in(clause), n)
	truth, ok := duck.Coerce(x, typed.Of(typed.Bool))
	if !ok {
		panic(t.reject(n, messages.New("translate.not_boolean", "clause", clause, "type", x.Type.String())))
	}
	return truth.SQL
}

// distinct removes repeated rows, and then sorts by what is left: the items are like the keys of a grouping.
func (t *translator) distinct(s scope, n *syntax.Select, rest string, orderBy []*syntax.Order) relation {
	items, alias := s.aliases, t.alias()
	rest = " FROM (SELECT DISTINCT " + selectList(columnsOf(items)) + rest + ") AS " + alias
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
