package usage

import (
	"strings"

	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

func (u *Usage) from(table syntax.Table, here *scope, conditions *[]syntax.Expr) {
	switch t := table.(type) {
	case *syntax.Join:
		u.from(t.Left, here, conditions)
		count := len(here.tables)
		u.from(t.Right, here, conditions)
		for _, name := range t.Using {
			left, _ := u.lookupAmong(here.relations()[:count], name.Text, true)
			right, _ := u.lookupAmong(here.relations()[count:], name.Text, true)
			u.compare(left, "=", right, passes)
		}
		*conditions = append(*conditions, t.On)
	case *syntax.Source:
		u.fromItem(t, here, conditions)
	}
}

func (u *Usage) fromItem(item *syntax.Source, here *scope, conditions *[]syntax.Expr) {
	alias, found := aliasOr(item.Alias, ""), &relation{}
	switch of := item.Of.(type) {
	case *syntax.Path:
		if alias = aliasOr(item.Alias, of.Parts[len(of.Parts)-1].Text); len(of.Parts) > 1 && here.hasTable(of.Parts[0].Text) {
			found = u.unnested(u.resolve(of.Names(), here), alias, item)
		} else {
			found = u.table(of.Names(), here)
		}
	case *syntax.Query:
		if item.Lateral {
			found = u.query(of, here)
		} else {
			found = u.query(of, here.outer)
		}
	case *syntax.Call:
		found = u.tableFunction(of, alias, here)
	case *syntax.Unnest:
		found = u.unnested(u.value(of.Array, here), alias, item)
		u.addLiteralFields(found, of.Array, here)
	case *syntax.Pivot:
		found = u.pivot(of, here)
	case *syntax.Unpivot:
		found = u.unpivot(of, here)
	case *syntax.Join, *syntax.Source:
		u.from(of, here, conditions)
		return
	}
	here.tables = append(here.tables, aliased{alias, renamed(found, item.Columns)})
}

func (u *Usage) unnested(array value, alias string, item *syntax.Source) *relation {
	element := u.flattened(array)
	found := &relation{element: element, names: []string{alias}, values: []value{element}}
	if item.WithOffset {
		found.names, found.values = append(found.names, aliasOr(item.OffsetAlias, "offset")), append(found.values, value{dataType: typed.Int64})
	}
	return found
}

// addLiteralFields gives an array of structs that the model spells out the columns of its first element.
func (u *Usage) addLiteralFields(r *relation, array syntax.Expr, here *scope) {
	list, ok := array.(*syntax.Array)
	if !ok || len(list.Elements) == 0 {
		return
	}
	if first, ok := list.Elements[0].(*syntax.Struct); ok {
		for _, field := range first.Fields {
			r.names, r.values = append(r.names, aliasOr(field.Alias, "")), append(r.values, u.value(field.X, here))
		}
	}
}

func (s *scope) hasTable(alias string) bool {
	return s != nil && (findAlias(s.tables, alias) != nil || s.outer.hasTable(alias))
}

func (u *Usage) table(path []string, here *scope) *relation {
	for s := here; s != nil && len(path) == 1; s = s.outer {
		if cte := findAlias(s.ctes, path[0]); cte != nil {
			return cte
		}
	}
	if u.model.SameTable(u.model.RelationAt(path), u.model.This) {
		return &relation{stored: true}
	}
	if input := u.model.InputAt(path); input != nil {
		if source := u.SourceOf(input.Input); source != nil {
			source.readAgain = source.readAgain || !u.firstRun
			return &relation{source: source, spine: []*Source{source}}
		}
	}
	// A placeholder alone may be any SQL, such as the model's filter.
	if len(path) > 1 {
		u.spelledInto(strings.Join(path, "."))
	}
	return &relation{}
}

func (u *Usage) pivot(p *syntax.Pivot, here *scope) *relation {
	inner := &scope{outer: here}
	u.fromItem(p.Input, inner, new([]syntax.Expr))
	result, by := &relation{stars: inner.relations(), spine: inner.tables[0].spine}, u.value(p.For, inner)
	for _, aggregate := range p.Aggregates {
		made := u.value(aggregate.X, inner)
		for _, item := range p.In {
			label, name := u.value(item.X, inner), ""
			if u.compare(by, "=", label, passes); label.literal != nil {
				name = *label.literal
			}
			name = strings.TrimPrefix(aliasOr(aggregate.Alias, "")+"_"+aliasOr(item.Alias, name), "_")
			result.names, result.values = append(result.names, name), append(result.values, made)
		}
	}
	return result
}

func (u *Usage) unpivot(p *syntax.Unpivot, here *scope) *relation {
	inner := &scope{outer: here}
	u.fromItem(p.Input, inner, new([]syntax.Expr))
	result := &relation{stars: inner.relations(), spine: inner.tables[0].spine, names: []string{p.For.Text}, values: []value{{}}}
	for i, name := range p.Values {
		var made value
		for _, group := range p.In {
			if i < len(group.Columns) {
				made = either(made, u.resolve([]string{group.Columns[i].Text}, inner))
			}
		}
		result.names, result.values = append(result.names, name.Text), append(result.values, made)
	}
	return result
}
