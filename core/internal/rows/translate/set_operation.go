package translate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

func (t *translator) setOperation(s scope, n *syntax.SetOperation) relation {
	operator := t.setOperator(n)
	operands, size := make([]relation, len(n.Operands)), 0
	for i, operand := range n.Operands {
		if before, mixed := operand.(*syntax.SetOperation); mixed && !t.standard() {
			panic(t.reject(n, messages.New("translate.mixed_set_operators")))
		} else if mixed && n.Op == "INTERSECT" && before.Op != n.Op {
			// The parser reads from left to right, and INTERSECT binds more tightly.
			panic(t.unsupported(n, before.Op+" … INTERSECT"))
		}
		rows, alias := t.body(s, operand), t.alias()
		rows.sql, rows.columns = " FROM ("+rows.sql+") AS "+alias, slices.Clone(rows.columns)
		for j := range rows.columns {
			rows.columns[j].value.SQL = alias + "." + columnName(j)
		}
		if operands[i], size = rows, size+len(rows.sql); size > maxSQL {
			panic(t.tooLarge(n))
		}
	}
	if n.ByName {
		t.alignByName(n, operands)
	}
	t.unifyColumns(n, operands)
	selects := make([]string, len(operands))
	for i, rows := range operands {
		if !n.All || n.Op != "UNION" {
			rows.columns = t.unpaddedColumns(rows.columns)
		}
		selects[i] = project(rows.columns, rows.sql).sql
	}
	return relation{sql: strings.Join(selects, " "+operator+" "), columns: operands[0].columns, valueTable: operands[0].valueTable}
}

func (t *translator) setOperator(n *syntax.SetOperation) string {
	switch {
	case n.Bare && !t.standard():
		panic(t.reject(n, messages.New("translate.bare_set_operator", "operator", n.Op)))
	case n.All && n.Op != "UNION" && !t.Dialect.Queries.ExceptAll:
		panic(t.absent(n, n.Op+" ALL"))
	case n.On != nil || n.Mode != "" && !n.ByName:
		panic(t.unsupported(n, n.Mode+" "+n.Op+" … ON (…)"))
	case n.All:
		return n.Op + " ALL"
	}
	return n.Op
}

// unifyColumns gives each column one type in all the operands.
func (t *translator) unifyColumns(n *syntax.SetOperation, operands []relation) {
	width := len(operands[0].columns)
	for i, rows := range operands {
		if len(rows.columns) != width {
			panic(t.reject(n.Operands[i], messages.New("translate.set_width", "operator", n.Op, "first", width, "other", len(rows.columns))))
		}
	}
	for j := range width {
		values := make([]duck.Expr, len(operands))
		for i, rows := range operands {
			values[i] = rows.columns[j].value
		}
		if at := slices.IndexFunc(values, func(x duck.Expr) bool { return x.Type.Is(typed.Unrun) }); at >= 0 && n.All && n.Op == "UNION" {
			for _, rows := range operands {
				rows.columns[j].value = duck.As("NULL", values[at].Type)
			}
			continue
		}
		unified, ok := t.unify(n, values...)
		if !ok {
			panic(t.reject(n, messages.New("translate.set_types", "operator", n.Op, "position", j+1, "types", typeList(values))))
		}
		for i, rows := range operands {
			rows.columns[j].value = computed(unified[i])
		}
	}
}

// alignByName puts the columns of BY NAME or CORRESPONDING operands in one order, with NULL for those that are missing.
func (t *translator) alignByName(n *syntax.SetOperation, operands []relation) {
	var all []column
	for i, rows := range operands {
		for _, c := range rows.columns {
			if len(named(rows.columns, c.name)) != 1 {
				panic(t.reject(n.Operands[i], messages.New("translate.set_names", "operator", n.Op)))
			}
			if named(all, c.name) == nil && (i == 0 || n.Mode != "LEFT") {
				all = append(all, c)
			}
		}
	}
	shared := slices.DeleteFunc(slices.Clone(all), func(c column) bool {
		return slices.ContainsFunc(operands, func(rows relation) bool { return named(rows.columns, c.name) == nil })
	})
	if n.Mode == "STRICT" && len(shared) != len(all) || n.Mode != "FULL" && len(shared) == 0 {
		panic(t.reject(n, messages.New("translate.set_names", "operator", n.Op)))
	}
	if n.Mode == "INNER" {
		all = shared
	}
	for i, rows := range operands {
		operands[i].columns = nil
		for _, c := range all {
			found := append(named(rows.columns, c.name), column{name: c.name, value: null()})
			operands[i].columns = append(operands[i].columns, found[0])
		}
	}
}
