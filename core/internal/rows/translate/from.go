package translate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// from translates a FROM clause, or a join within one. outer is the scope around its SELECT.
func (t *translator) from(outer scope, n syntax.Table) *source {
	t.enter(n)
	var from *source
	if join, ok := n.(*syntax.Join); ok {
		from = t.join(outer, join)
	} else {
		from = t.fromItem(outer, nil, n)
	}
	t.leave(n, from.sql)
	return from
}

// fromItem translates a table. Only an UNNEST or a LATERAL one can read the tables on its left, which may be nil.
func (t *translator) fromItem(outer scope, left *source, table syntax.Table) *source {
	n, ok := table.(*syntax.Source)
	switch {
	case !ok:
		return t.from(outer, table)
	case n.AsOf != nil:
		panic(t.unsupported(n, "FOR SYSTEM_TIME AS OF"))
	case n.Sample != nil:
		panic(t.unsupported(n.Sample, "TABLESAMPLE"))
	case t.tableCall(n.Of) != nil:
		lateral := outer.inner()
		lateral.from = left
		return t.tableFunction(lateral, n, t.tableCall(n.Of))
	case n.WithOrdinality:
		panic(t.unsupported(n, "WITH ORDINALITY"))
	case n.Lateral && !t.standard():
		panic(t.unsupported(n, "LATERAL"))
	}
	alias, lateral := "", outer.inner().in("UNNEST")
	lateral.from = left
	if path, ok := n.Of.(*syntax.Path); ok {
		alias = path.Parts[len(path.Parts)-1].Text
	}
	if n.Alias != nil {
		alias = n.Alias.Text
	}
	if array := t.arrayOf(lateral, n); array != nil {
		return t.unnest(lateral, n, array, alias)
	}
	if n.WithOffset {
		panic(t.reject(n, messages.New("translate.offset_needs_array")))
	}
	switch of := n.Of.(type) {
	case *syntax.Path:
		return t.withAliasList(t.table(outer, of, alias), n)
	case *syntax.Query:
		if n.Lateral {
			outer = lateral
		}
		return t.withAliasList(t.subquerySource(t.query(outer, of), alias), n)
	case *syntax.Call:
		panic(t.unsupported(of.Name, strings.ToUpper(strings.Join(of.Name.Names(), "."))))
	case *syntax.Pivot:
		if t.standard() {
			panic(t.unsupported(n, "PIVOT"))
		}
		return t.subquerySource(t.pivot(outer, of), alias)
	case *syntax.Unpivot:
		if t.standard() {
			panic(t.unsupported(n, "UNPIVOT"))
		}
		return t.subquerySource(t.unpivot(outer, of), alias)
	}
	if _, isJoin := n.Of.(*syntax.Join); !isJoin || n.Alias != nil {
		panic(t.unsupported(n, "FROM (…)"))
	}
	joined := t.from(outer, n.Of)
	joined.sql = "(" + joined.sql + ")"
	return joined
}

// arrayOf returns the array that a table reads, as UNNEST(x) or as alias.x, or nil.
func (t *translator) arrayOf(s scope, n *syntax.Source) syntax.Expr {
	switch of := n.Of.(type) {
	case *syntax.Unnest:
		return of.Array
	case *syntax.Path:
		for level := &s; level != nil && len(of.Parts) > 1 && !t.standard(); level = level.outer {
			if first := of.Parts[0].Text; level.from.rangeNamed(first) != nil || level.from != nil && named(level.from.columns, first) != nil {
				return of
			}
		}
	}
	return nil
}

func (t *translator) unnest(s scope, n *syntax.Source, x syntax.Expr, alias string) *source {
	array := computed(t.array(s, x))
	positions := "unnest(range(len(" + array.SQL + ")))"
	duckAlias := t.alias()
	from := t.valueSource(duck.Expr{SQL: duckAlias + ".c0", Type: *array.Type.Element}, alias)
	from.sql = "(SELECT unnest(" + array.SQL + ") AS c0, " + positions + " AS c1) AS " + duckAlias
	from.alias, from.position = duckAlias, duckAlias+".c1"
	if n.WithOffset {
		offset := column{name: "offset", value: duck.Expr{SQL: from.position, Type: typed.Of(typed.Int64)}}
		if n.OffsetAlias != nil {
			offset.name = n.OffsetAlias.Text
		}
		from.columns = append(from.columns, offset)
	}
	return from
}

// array translates the operand of UNNEST.
func (t *translator) array(s scope, n syntax.Expr) duck.Expr {
	x := t.expr(s, n)
	if x.Type.Is(typed.Null) {
		return duck.As("NULL", typed.ArrayOf(x.Type))
	}
	if !x.Type.Is(typed.Array) {
		panic(t.reject(n, messages.New("translate.not_array", "clause", "UNNEST", "type", x.Type.String())))
	}
	return x
}

func (t *translator) table(s scope, n *syntax.Path, alias string) *source {
	name := strings.Join(n.Names(), ".")
	var known []string
	for c := s.ctes; c != nil && len(n.Parts) == 1; c = c.previous {
		if known = append(known, c.name); !strings.EqualFold(c.name, name) {
			continue
		}
		if c.pending {
			panic(t.unsupported(n, "WITH RECURSIVE"))
		}
		return t.relationSource(c.alias, c.rows, alias)
	}
	if t.Table != nil {
		if table, ok := t.Table(n.Names()); ok {
			r := Range{Alias: alias, DuckAlias: t.alias(), Columns: table.Columns}
			from := tableSource(r)
			from.sql, from.alias = table.SQL+" AS "+r.DuckAlias, r.DuckAlias
			return from
		}
	}
	if upper := strings.ToUpper(name); strings.HasSuffix(name, "*") || strings.Contains(upper, "INFORMATION_SCHEMA.") || strings.HasSuffix(upper, ".__TABLES__") {
		panic(t.unsupported(n, name))
	}
	panic(t.reject(n, diag.Suggest(messages.New("translate.unknown_table", "table", name), name, known)))
}

func tableSource(r Range) *source {
	columns := make([]column, len(r.Columns))
	for i, c := range r.Columns {
		sql := r.DuckAlias + "." + c.SQL
		if strings.Contains(c.SQL, "{alias}") {
			sql = "(" + strings.ReplaceAll(c.SQL, "{alias}", r.DuckAlias) + ")"
		}
		columns[i] = column{name: c.Name, value: duck.Expr{SQL: sql, Type: c.Type}, hidden: c.Hidden, exact: c.Exact}
	}
	return &source{ranges: []rangeVariable{{name: r.Alias, columns: columns}}, columns: slices.Clone(columns)}
}

func (t *translator) subquerySource(rows relation, alias string) *source {
	return t.relationSource("("+rows.sql+")", rows, alias)
}

// relationSource reads rows, which DuckDB finds at sql.
func (t *translator) relationSource(sql string, rows relation, alias string) *source {
	r := Range{Alias: alias, DuckAlias: t.alias()}
	for i, c := range rows.columns {
		r.Columns = append(r.Columns, Column{Name: c.name, Type: c.value.Type.Settled(), SQL: columnName(i), Exact: c.exact})
	}
	from := tableSource(r)
	if rows.valueTable {
		from = t.valueSource(from.columns[0].value, alias)
	}
	from.sql, from.alias = sql+" AS "+r.DuckAlias, r.DuckAlias
	return from
}

// valueSource names a table whose rows are values. The fields of a struct are its columns.
func (t *translator) valueSource(value duck.Expr, alias string) *source {
	from := &source{ranges: []rangeVariable{{name: alias, value: &value}}}
	for i, field := range value.Type.Fields {
		from.columns = append(from.columns, column{name: field.Name, value: t.field(value, i)})
	}
	if !value.Type.Is(typed.Struct) {
		from.columns = []column{{name: alias, value: value}}
	}
	return from
}
