package translate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// generated is the alias of a table function that was written in the select list. No user's name can be the same.
const generated = "\x00"

// tableCall returns the call of one of the dialect's table functions that a source is, or nil.
func (t *translator) tableCall(n syntax.Node) *syntax.Call {
	call, ok := n.(*syntax.Call)
	if unnest, isUnnest := n.(*syntax.Unnest); isUnnest {
		name := &syntax.Path{Span: unnest.Span, Parts: []*syntax.Name{{Span: unnest.Span, Text: "unnest"}}}
		call, ok = &syntax.Call{Span: unnest.Span, Name: name, Args: []syntax.Expr{unnest.Array}}, true
	}
	if !ok || t.Dialect.Documents.Tables == nil {
		return nil
	}
	name, _ := functionName(call)
	if name == "table" && len(call.Args) == 1 {
		return t.tableCall(call.Args[0])
	}
	if t.Dialect.Documents.Tables[name] == nil {
		return nil
	}
	return call
}

// tableFunction translates a call in FROM, whose arguments may read the tables on its left.
func (t *translator) tableFunction(s scope, n *syntax.Source, call *syntax.Call) *source {
	name, _ := functionName(call)
	t.checkClauses(call, duck.Scalar)
	c := t.newCall(name)
	t.arguments(s.in(strings.ToUpper(name)), call.Args, &c)
	rows, err := t.Dialect.Documents.Tables[name](c)
	if err != nil {
		panic(t.refuse(call, err))
	}
	if n.WithOrdinality {
		ordinal := duck.Expr{SQL: "e" + strconv.Itoa(len(rows.Lists)), Type: typed.Of(typed.Int64)}
		rows.Columns = append(rows.Columns, dialect.Column{Name: "ordinality", Expr: ordinal})
		rows.Lists = append(rows.Lists, "generate_series(1, greatest(len("+strings.Join(rows.Lists, "), len(")+")))")
	}
	if len(n.Columns) > len(rows.Columns) {
		panic(t.unsupported(n, strings.ToUpper(name)+" AS (…)"))
	}
	r := Range{DuckAlias: t.alias()}
	if n.Alias != nil {
		r.Alias = n.Alias.Text
	}
	for i, found := range rows.Columns {
		named := cmp.Or(found.Name, r.Alias, name)
		if i < len(n.Columns) {
			named = n.Columns[i].Text
		}
		r.Columns = append(r.Columns, Column{Name: named, Type: found.Type, SQL: columnName(i), Hidden: r.Alias == generated})
	}
	if len(r.Columns) == 1 && n.Columns == nil && r.Alias != "" && r.Columns[0].Name != r.Alias && t.Dialect.Documents.AliasIsValue {
		r.Columns = append(r.Columns, Column{Name: r.Alias, Type: r.Columns[0].Type, SQL: columnName(0), Hidden: true})
	}
	from := tableSource(r)
	from.sql, from.alias, from.position = rowsSQL(rows, n.Outer)+" AS "+r.DuckAlias, r.DuckAlias, r.DuckAlias+".position"
	return from
}

// rowsSQL reads the lists, with each row's position. With outer, there is a row of NULLs in place of none.
func rowsSQL(rows dialect.Rows, outer bool) string {
	var items, columns []string
	for i, list := range rows.Lists {
		if outer {
			list = duck.OrOneNull(list)
		}
		items = append(items, "unnest("+list+") AS e"+strconv.Itoa(i))
	}
	for i, c := range rows.Columns {
		columns = append(columns, c.SQL+" AS "+columnName(i))
	}
	return "(SELECT " + strings.Join(append(columns, "position"), ", ") + " FROM (SELECT " + strings.Join(items, ", ") +
		", unnest(range(len(" + rows.Lists[0] + "))) AS position) WHERE " + cmp.Or(rows.Where, "true") + ")"
}

// isCounter reports whether a call numbers the rows of the one table function in FROM.
func (t *translator) isCounter(s scope, n *syntax.Call, name string) bool {
	return t.Dialect.Documents.Counters != "" && len(n.Args) == 0 && s.group == nil && s.from != nil && s.from.position != "" &&
		slices.Contains(strings.Fields(t.Dialect.Documents.Counters), name)
}

// withGenerator moves to FROM a table function that is a select item, perhaps under casts, where that changes nothing.
func (t *translator) withGenerator(n *syntax.Select) *syntax.Select {
	if !t.Dialect.Documents.TablesAsItems {
		return n
	}
	at := slices.IndexFunc(n.Items, func(entry *syntax.Item) bool { call, _ := t.generator(entry.X); return call != nil })
	if at < 0 {
		return n
	}
	entry := *n.Items[at]
	call, read := t.generator(entry.X)
	name, _ := functionName(call)
	countsRows := func(other *syntax.Item) bool { aggregated, windowed := t.calls(other.X); return aggregated || windowed }
	if n.GroupBy != nil || n.GroupByAll || n.Qualify != nil || entry.Alias == nil || strings.HasPrefix(name, "pos") || slices.ContainsFunc(n.Items, countsRows) {
		panic(t.unsupported(call, "SELECT "+strings.ToUpper(name)+"(…)"))
	}
	entry.X = read
	moved, hidden := *n, &syntax.Name{Span: call.Span, Text: generated}
	moved.Items = slices.Replace(slices.Clone(n.Items), at, at+1, &entry)
	if moved.From = (&syntax.Source{Span: call.Span, Of: call, Alias: hidden, Columns: []*syntax.Name{hidden}}); n.From != nil {
		moved.From = &syntax.Join{Span: n.From.Range(), Kind: "CROSS", Left: n.From, Right: moved.From}
	}
	return &moved
}

// generator returns the table function under any casts, and the expression with its column in its place.
func (t *translator) generator(x syntax.Expr) (*syntax.Call, syntax.Expr) {
	if cast, ok := unparen(x).(*syntax.Cast); ok {
		outer := *cast
		call, inner := t.generator(cast.X)
		outer.X = inner
		return call, &outer
	}
	call := t.tableCall(unparen(x))
	if call == nil {
		return nil, nil
	}
	hidden := &syntax.Name{Span: call.Span, Text: generated}
	return call, &syntax.Path{Span: call.Span, Parts: []*syntax.Name{hidden, hidden}}
}
