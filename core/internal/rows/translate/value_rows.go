package translate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

// valueRows translates VALUES.
func (t *translator) valueRows(outer scope, n *syntax.Values) relation {
	s := outer.inner().in("VALUES")
	s.from = &source{}
	columns, rows := make([]column, len(n.Rows[0].Fields)), make([][]string, len(n.Rows))
	for _, row := range n.Rows {
		if len(row.Fields) != len(columns) || len(columns) == 0 {
			panic(t.reject(row, messages.New("translate.set_width", "operator", "VALUES", "first", len(columns), "other", len(row.Fields))))
		}
	}
	alias := t.alias()
	for j := range columns {
		cells := make([]duck.Expr, len(n.Rows))
		for i, row := range n.Rows {
			cells[i] = t.expr(s, row.Fields[j].X)
		}
		cells = t.alike(n, "VALUES", cells)
		for i, cell := range cells {
			rows[i] = append(rows[i], cell.SQL)
		}
		name := cmp.Or(t.Dialect.Queries.ValuesPrefix, "column") + strconv.Itoa(j+1)
		columns[j] = column{name: name, value: duck.Expr{SQL: alias + ".col" + strconv.Itoa(j), Type: cells[0].Type}}
	}
	spelled := make([]string, len(rows))
	for i, row := range rows {
		spelled[i] = "(" + strings.Join(row, ", ") + ")"
	}
	return project(columns, " FROM (VALUES "+strings.Join(spelled, ", ")+") AS "+alias)
}

// renamed gives the first columns the names of a list such as that of t (a, b).
func (t *translator) renamed(columns []column, names []*syntax.Name) []column {
	if names == nil {
		return columns
	}
	if len(names) > len(columns) || len(names) < len(columns) && !t.Dialect.Queries.ShortAliasLists {
		panic(t.reject(names[0], messages.New("translate.alias_count", "count", len(names), "wanted", len(columns))))
	}
	columns = slices.Clone(columns)
	for i, name := range names {
		columns[i].name, columns[i].exact = name.Text, t.Dialect.Queries.ExactNames
	}
	return columns
}

// withAliasList renames the columns of a table or a subquery.
func (t *translator) withAliasList(from *source, n *syntax.Source) *source {
	if n.Columns != nil {
		from.columns = t.renamed(from.columns, n.Columns)
		from.ranges[0].columns = slices.Clone(from.columns)
	}
	return from
}
