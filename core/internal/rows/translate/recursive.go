package translate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

// mostRounds is BigQuery's default limit on the iterations of a recursive query.
const mostRounds = 500

// definition translates the query of a CTE. A name that is read in any other way than recursion allows stays pending.
func (t *translator) definition(s scope, n *syntax.CTE, mayRecur bool) relation {
	union, ok := n.Query.Body.(*syntax.SetOperation)
	if !mayRecur || !ok || union.Op != "UNION" || !union.All || union.ByName || union.Mode != "" || union.On != nil ||
		n.Query.With != nil || n.Query.OrderBy != nil || n.Query.Limit != nil {
		return t.query(s, n.Query)
	}
	last := len(union.Operands) - 1
	step, ok := union.Operands[last].(*syntax.Select)
	if !ok || !t.isStep(step, n.Name.Text) {
		return t.query(s, n.Query)
	}
	start := *union
	start.Operands = union.Operands[:last]
	first := t.setOperation(s, &start)
	first.columns = t.renamed(first.columns, n.Columns)
	return t.recursion(s, n.Name.Text, first, step)
}

// isStep reports whether a SELECT reads a name once, and treats each row of it by itself.
func (t *translator) isStep(n *syntax.Select, name string) bool {
	mentions := 0
	syntax.Inspect(n, func(x syntax.Node) bool {
		if isTable(x, name) {
			mentions++
		}
		return true
	})
	combines := slices.ContainsFunc(n.Items, func(it *syntax.Item) bool {
		aggregated, windowed := t.calls(it.X)
		return aggregated || windowed
	})
	return mentions == 1 && drives(n.From, name) && !combines &&
		!n.Distinct && n.GroupBy == nil && !n.GroupByAll && n.Having == nil && n.Qualify == nil && n.As == ""
}

func isTable(n syntax.Node, name string) bool {
	source, ok := n.(*syntax.Source)
	if !ok {
		return false
	}
	path, ok := source.Of.(*syntax.Path)
	return ok && len(path.Parts) == 1 && strings.EqualFold(path.Parts[0].Text, name)
}

// drives reports whether a FROM clause has no rows when the named table has none.
func drives(n syntax.Table, name string) bool {
	join, ok := n.(*syntax.Join)
	if !ok {
		return isTable(n, name)
	}
	return join.Kind != "FULL" && (join.Kind != "RIGHT" && drives(join.Left, name) || join.Kind != "LEFT" && drives(join.Right, name))
}

// recursion repeats step from the rows of start. DuckDB does not count its rounds, so one more row goes round with the count.
func (t *translator) recursion(s scope, name string, start relation, step *syntax.Select) relation {
	all, first, next := t.alias(), t.alias(), t.alias()
	names := make([]string, len(start.columns))
	for i, c := range start.columns {
		t.known(step, c.value.Type)
		names[i] = columnName(i)
		start.columns[i].value = duck.As(first+"."+names[i], c.value.Type.Settled())
	}
	rows := "SELECT " + strings.Join(names, ", ") + " FROM " + all + " WHERE rounds IS NULL"
	s.ctes = &cte{name: name, alias: "(" + rows + ")", rows: start, previous: s.ctes}
	more := t.selection(s, step, nil)
	if len(more.columns) != len(names) {
		panic(t.reject(step, messages.New("translate.set_width", "operator", "UNION", "first", len(names), "other", len(more.columns))))
	}
	for i, c := range more.columns {
		t.known(step, c.value.Type)
		c.value.SQL = next + "." + names[i]
		more.columns[i].value = t.assign(step, c.value, start.columns[i].value.Type)
	}
	blank := strings.Repeat("NULL, ", len(names))
	counter := fmt.Sprintf("SELECT %sCASE WHEN max(rounds) < %d THEN max(rounds) + 1 ELSE %s END FROM %s HAVING count(*) > count(rounds)",
		blank, mostRounds, duck.RaiseUnsupported("translate.too_many_rounds"), all)
	return relation{columns: start.columns, sql: fmt.Sprintf(
		"WITH RECURSIVE %s AS ((SELECT %s, CAST(NULL AS INTEGER) AS rounds FROM (%s) AS %s UNION ALL SELECT %s1) UNION ALL (SELECT %s, NULL FROM (%s) AS %s UNION ALL %s)) %s",
		all, selectList(start.columns), start.sql, first, blank, selectList(more.columns), more.sql, next, counter, rows)}
}
