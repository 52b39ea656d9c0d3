package translate

import (
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

func (t *translator) subquery(s scope, n *syntax.Subquery) duck.Expr {
	rows := t.query(s, n.Query)
	if n.Kind == "EXISTS" {
		return boolean("EXISTS (" + rows.sql + ")")
	}
	of := t.onlyColumn(n, rows, n.Kind+"(SELECT …)")
	if n.Kind == "ARRAY" {
		return duck.As("ARRAY("+rows.sql+rows.naturalOrder+")", t.arrayType(n, of))
	}
	if rows.single {
		return duck.As("("+rows.sql+")", of)
	}
	alias := t.alias()
	value := "CASE WHEN count(*) > 1 THEN " + duck.Raise("translate.many_rows") + " ELSE first(" + alias + ".c0) END"
	return duck.As("(SELECT "+value+" FROM ("+rows.sql+") AS "+alias+")", of)
}

func (t *translator) onlyColumn(at syntax.Node, rows relation, clause string) typed.Type {
	if len(rows.columns) != 1 {
		panic(t.reject(at, messages.New("translate.one_column", "clause", clause)))
	}
	return rows.columns[0].value.Type.Settled()
}

func (t *translator) inQuery(s scope, n *syntax.In, x duck.Expr) string {
	rows := t.query(s, n.Query)
	rows.valueTable = false
	from := t.subquerySource(rows, "")
	candidate := from.columns[0].value
	if (t.Standard || t.standard()) && len(rows.columns) > 1 {
		candidate = t.pack(n, from.columns)
	} else {
		t.onlyColumn(n.Query, rows, "IN (SELECT …)")
	}
	both := t.operands(n, "IN", x, candidate)
	if t.comparesNatively(both[0].Type) {
		return both[0].SQL + " IN (SELECT " + both[1].SQL + " FROM " + from.sql + ")"
	}
	matching := "EXISTS (SELECT 1 FROM " + from.sql + " WHERE " + t.comparison("=", both[0], both[1])
	return "CASE WHEN " + matching + ") THEN true WHEN " + matching + " IS NULL) THEN NULL ELSE false END"
}
