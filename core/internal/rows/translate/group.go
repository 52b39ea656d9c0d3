package translate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// grouping is the subquery that groups a SELECT's rows. Its columns are the keys, and then the aggregates.
type grouping struct {
	alias   string
	columns []column
	clause  string
	// keys finds a key by its fingerprint, and shapes holds the label at the root of each.
	keys   map[string]duck.Expr
	shapes []string
	// partial means that some rows leave keys out, as ROLLUP does.
	partial bool
	// distinct marks the rows of SELECT DISTINCT, and trial a grouping that is only there to learn a type.
	distinct, trial bool
}

// position adds a column unless it is there, and returns where it is.
func (g *grouping) position(x duck.Expr) int {
	if i := slices.IndexFunc(g.columns, func(c column) bool { return c.value.SQL == x.SQL }); i >= 0 {
		return i
	}
	g.columns = append(g.columns, column{value: x})
	return len(g.columns) - 1
}

// add computes x in the grouping, and returns it as it is read afterwards.
func (g *grouping) add(x duck.Expr) duck.Expr {
	return duck.Expr{SQL: g.alias + "." + columnName(g.position(x)), Type: x.Type.Settled()}
}

// offer lets later clauses read an item's expression as value.
func (g *grouping) offer(it *item, value duck.Expr) {
	g.keys[it.fingerprint] = value
	if _, constant := it.node.(*syntax.Literal); !constant {
		g.shapes = append(g.shapes, label(it.node))
	}
}

func (g *grouping) sql(input string) string {
	// The count makes it an aggregation even when nothing else does.
	g.position(duck.Expr{SQL: "count(*)"})
	return "SELECT " + selectList(g.columns) + input + g.clause
}

// groupBy returns the grouping of a SELECT, or nil when it has none.
func (t *translator) groupBy(s scope, n *syntax.Select, items []*item, orderBy []*syntax.Order) *grouping {
	if n.GroupBy == nil && !n.GroupByAll && !t.aggregates(n, orderBy) {
		return nil
	}
	if n.From == nil && !t.standard() {
		panic(t.reject(n, messages.New("translate.aggregate_needs_from")))
	}
	g := &grouping{alias: t.alias(), keys: map[string]duck.Expr{}}
	s = s.in("GROUP BY")
	var keys []string
	for _, key := range n.GroupBy {
		keys = append(keys, t.groupingSet(s, g, items, key))
	}
	for i := 0; n.GroupByAll && i < len(items); i++ {
		if it, uses := items[i], s.from.uses; !it.aggregated && !it.windowed {
			if t.itemValue(s, it); s.from.uses > uses {
				keys = append(keys, t.groupKey(s, g, it))
			}
		}
	}
	if keys != nil {
		g.clause = " GROUP BY " + strings.Join(keys, ", ")
	}
	return g
}

func (t *translator) aggregates(n *syntax.Select, orderBy []*syntax.Order) bool {
	nodes := []syntax.Node{n.Having, n.Qualify}
	for _, it := range n.Items {
		nodes = append(nodes, it)
	}
	for _, order := range orderBy {
		nodes = append(nodes, order)
	}
	for _, window := range n.Windows {
		nodes = append(nodes, window)
	}
	return slices.ContainsFunc(nodes, func(x syntax.Node) bool {
		aggregated, _ := t.calls(x)
		return aggregated
	})
}

// calls reports whether an expression, which may be nil, calls an aggregate or a window function outside its subqueries.
func (t *translator) calls(x syntax.Node) (aggregated, windowed bool) {
	if x == nil {
		return false, false
	}
	syntax.Inspect(x, func(n syntax.Node) bool {
		if call, ok := n.(*syntax.Call); ok {
			name, _ := functionName(call)
			f, _ := t.function(name)
			windowed = windowed || call.Over != nil
			aggregated = aggregated || call.Over == nil && (f.Class == duck.Aggregate || name == "grouping")
		}
		_, nested := n.(*syntax.Query)
		return !nested
	})
	return aggregated, windowed
}

// groupingSet translates one entry of GROUP BY, in which each key becomes its position.
func (t *translator) groupingSet(s scope, g *grouping, items []*item, n syntax.Expr) string {
	var members []string
	switch n := unparen(n).(type) {
	case *syntax.Grouping:
		g.partial = true
		for _, member := range n.Items {
			members = append(members, t.groupingSet(s, g, items, member))
		}
		if members == nil {
			panic(t.absent(n, n.Kind+" ()"))
		}
		return n.Kind + " (" + strings.Join(members, ", ") + ")"
	case *syntax.Struct:
		if n.Tuple {
			for _, member := range n.Fields {
				members = append(members, t.groupKey(s, g, t.keyItem(s, items, member.X)))
			}
			return "(" + strings.Join(members, ", ") + ")"
		}
	}
	return t.groupKey(s, g, t.keyItem(s, items, n))
}

// keyItem reads a key: the position or the alias of an item, or else an expression over FROM.
func (t *translator) keyItem(s scope, items []*item, n syntax.Expr) *item {
	it := t.ordinal(items, n, "GROUP BY")
	q := t.Dialect.Queries
	if path, ok := unparen(n).(*syntax.Path); ok && len(path.Parts) == 1 && !q.NoAliasesInGroupBy {
		if !q.ColumnsBeforeAliases || named(s.from.columns, path.Parts[0].Text) == nil {
			it = t.aliasFor(scope{aliases: items}, path)
		}
	}
	if it == nil {
		if t.standard() && !q.NoAliasesInHaving {
			s.fallback = items
		}
		return t.newItem(s, "", n)
	}
	if it.aggregated || it.windowed {
		panic(t.reject(n, messages.New("translate.group_by_aggregate")))
	}
	it.isKey = true
	return it
}

func (t *translator) groupKey(s scope, g *grouping, it *item) string {
	value := t.unpadded(t.itemValue(s, it))
	t.known(it.node, value.Type)
	g.offer(it, g.add(value))
	return strconv.Itoa(g.position(value) + 1)
}

// keyFor returns the key that an expression repeats, if it does. Names are matched as they are read.
func (t *translator) keyFor(s scope, n syntax.Expr) (duck.Expr, bool) {
	if _, isName := n.(*syntax.Path); isName || s.group == nil || !slices.Contains(s.group.shapes, label(n)) {
		return duck.Expr{}, false
	}
	key, ok := s.group.keys[t.fingerprint(s, n)]
	if ok && s.group.partial {
		if derived, possible := t.fromKeyColumns(s, n); possible {
			return derived, true
		}
	}
	return key, ok
}

// fromKeyColumns works an expression out after grouping, if every column in it is a key. BigQuery prefers that to a key
// that repeats the expression, which shows in the rows that leave one of the two out.
func (t *translator) fromKeyColumns(s scope, n syntax.Expr) (x duck.Expr, ok bool) {
	var err error
	depth, inlining, columnsOnly := t.depth, t.inlining, *s.group
	defer func() { t.depth, t.inlining, ok = depth, inlining, err == nil }()
	defer catch(&err)
	columnsOnly.shapes, s.group = nil, &columnsOnly
	return t.dispatch(s, n), true
}

// groupingCall is GROUPING(key), which is 1 in the rows that leave the key out.
func (t *translator) groupingCall(s scope, n *syntax.Call) duck.Expr {
	if !s.allowsAggregates {
		panic(t.misplaced(s, n))
	}
	if s.group.trial {
		return duck.As("0", typed.Of(typed.Int64))
	}
	if len(n.Args) == 1 && n.Over == nil {
		key := s.group.keys[t.fingerprint(s, n.Args[0])]
		for i, c := range s.group.columns {
			if key.SQL == s.group.alias+"."+columnName(i) {
				return s.group.add(duck.As("grouping("+c.value.SQL+")", typed.Of(typed.Int64)))
			}
		}
	}
	panic(t.reject(n, messages.New("translate.grouping_argument")))
}
