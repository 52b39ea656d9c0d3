package selection

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// joined is one branch of a FROM clause, with the tables that it lets a SELECT name.
type joined struct {
	Branch
	tables []table
}

func (r *reader) from(n syntax.Table, s *scope) []joined {
	defer r.leave()
	if r.enter() {
		switch n := n.(type) {
		case nil:
			return []joined{{}}
		case *syntax.Join:
			return r.join(n, s)
		case *syntax.Source:
			return r.source(n, s)
		}
	}
	return named("", unreadable())
}

func named(alias string, branches []Branch) []joined {
	all := make([]joined, len(branches))
	for i, b := range branches {
		all[i] = joined{b, []table{{alias, b}}}
	}
	return all
}

func (r *reader) source(n *syntax.Source, s *scope) []joined {
	alias, branches := "", unreadable()
	switch of := n.Of.(type) {
	case *syntax.Path:
		alias, branches = lastName(of), r.table(of, s)
	case *syntax.Query:
		branches = r.query(of, s)
	case *syntax.Join, *syntax.Source:
		return r.from(of, s)
	case *syntax.Unnest:
		// An array made from the clock or the model's own table, such as a list of days, may well be the filter.
		element := r.value(of.Array, s)
		b := Branch{Conditions: []*Condition{undecided(of, element.uses)}}
		if n.Alias != nil {
			b.outputs = []output{{strings.ToLower(n.Alias.Text), &Value{uses: element.uses | usesRow}}}
		}
		branches = []Branch{b}
	}
	if n.Alias != nil {
		alias = strings.ToLower(n.Alias.Text)
	}
	return named(alias, renamed(branches, lowerNames(n.Columns)))
}

func lowerNames(names []*syntax.Name) []string {
	lower := make([]string, len(names))
	for i, name := range names {
		lower[i] = strings.ToLower(name.Text)
	}
	return lower
}

func (r *reader) table(path *syntax.Path, s *scope) []Branch {
	for ; s != nil && len(path.Parts) == 1; s = s.outer {
		if s.cte != nil && strings.EqualFold(s.cte.Name.Text, path.Parts[0].Text) {
			return renamed(r.query(s.cte.Query, s.outer), lowerNames(s.cte.Columns))
		}
	}
	names := path.Names()
	scan := &Scan{Node: path, This: spells(names, r.model.This), Always: r.firstTables[textOf(r.sql, path)]}
	if i := slices.IndexFunc(r.model.Inputs, func(input dbt.Input) bool { return spells(names, input.Relation) }); i >= 0 {
		scan.Input = &r.model.Inputs[i]
	} else {
		scan.Input = r.model.InputAt(names)
	}
	return []Branch{{Scans: []*Scan{scan}, starred: []*Scan{scan}}}
}

// spells reports whether a table's name is a relation's, with or without its database.
func spells(names []string, relation dbt.Relation) bool {
	parts := []string{relation.Database, relation.Schema, relation.Identifier}
	return (len(names) == 2 || len(names) == 3) && slices.EqualFunc(names, parts[3-len(names):], strings.EqualFold)
}

func (r *reader) join(n *syntax.Join, s *scope) []joined {
	var all []joined
	for _, left := range r.from(n.Left, s) {
		for _, right := range r.from(n.Right, rightScope(n.Right, left, s)) {
			if len(all) == maxBranches {
				return named("", unreadable())
			}
			all = append(all, r.joinPair(n, left, right, s))
		}
	}
	return all
}

// rightScope lets an UNNEST or a lateral subquery see the tables before it.
func rightScope(right syntax.Table, left joined, s *scope) *scope {
	if source, ok := right.(*syntax.Source); ok {
		if _, unnests := source.Of.(*syntax.Unnest); unnests || source.Lateral {
			return &scope{outer: s, tables: left.tables}
		}
	}
	return s
}

func (r *reader) joinPair(n *syntax.Join, left, right joined, s *scope) joined {
	j := joined{tables: slices.Concat(left.tables, right.tables)}
	left.markList()
	right.markList()
	j.Scans, j.Side = slices.Concat(left.Scans, right.Scans), slices.Concat(left.Side, right.Side)
	j.Groups = slices.Concat(left.Groups, right.Groups)
	on := r.conjuncts(n.On, &scope{outer: s, tables: j.tables})
	for i, name := range lowerNames(n.Using) {
		a, b := r.column([]string{name}, &scope{tables: left.tables}), r.column([]string{name}, &scope{tables: right.tables})
		a.Node, b.Node = n.Using[i], n.Using[i]
		match(a, b)
		on = append(on, undecided(n, a.uses|b.uses).equating(a, b))
	}
	switch n.Kind {
	case "ANTI":
		// Which rows the other side takes away is not followed.
		j.Conditions = append(slices.Clip(left.Conditions), undecided(n, usesUnknown))
		for _, scan := range right.Scans {
			scan.Optional = true
		}
	case "RIGHT":
		left, right = right, left
		fallthrough
	case "LEFT":
		j.Conditions, j.Side = left.Conditions, slices.Concat(j.Side, right.Conditions, on)
		for _, scan := range right.Scans {
			scan.Optional = true
		}
	case "FULL":
		j.Side = slices.Concat(j.Side, left.Conditions, right.Conditions, on)
		j.Conditions = []*Condition{undecided(n, usesOf([]Branch{j.Branch}))}
	default:
		j.Conditions = slices.Concat(left.Conditions, right.Conditions, on)
	}
	return j
}

// match notes that a value is looked up in the model's own table.
func match(a, b Value) {
	if a.Origin == fromOwnColumn {
		a, b = b, a
	}
	if b.Origin == fromOwnColumn {
		b.Column.Scan.matched = append(b.Column.Scan.matched, a)
	}
}

// column resolves a name, innermost SELECT first.
func (r *reader) column(names []string, s *scope) Value {
	if r.target != nil {
		if strings.Contains(names[0], "dbt_internal_source") {
			return Value{uses: usesRow}
		}
		return r.target.value(names[len(names)-1])
	}
	for inner := s; inner != nil && len(names) > 1; inner = inner.outer {
		for _, t := range inner.tables {
			// What comes before the table is its schema, and what comes after the column is a field.
			if i := slices.Index(names[:len(names)-1], t.alias); i >= 0 {
				v, _ := t.find(names[i+1])
				return r.field(v, names[i+2:])
			}
		}
	}
	for ; s != nil; s = s.outer {
		if v, found := r.unqualified(names[0], s); found {
			return r.field(v, names[1:])
		}
	}
	return Value{uses: usesUnknown}
}

func (r *reader) unqualified(name string, s *scope) (Value, bool) {
	all := Branch{outputs: slices.Clip(s.aliases)}
	for _, t := range s.tables {
		if len(s.aliases) == 0 {
			if v, sure := t.find(name); sure {
				return v, true
			}
		} else {
			all.outputs = append(all.outputs, t.outputs...)
		}
		all.starred = append(all.starred, t.starred...)
	}
	v, sure := all.find(name)
	if !sure && v.Origin == FromUnknown && len(all.starred) > 0 {
		return Value{Origin: FromColumn, Column: r.sharedColumn(name, false), uses: usesRow}, true
	}
	return v, sure || len(all.starred) > 0
}

func (r *reader) field(v Value, fields []string) Value {
	switch {
	case len(fields) == 0:
		return v
	case v.Column != nil && v.Column.Scan != nil && v.Origin != FromWatermark:
		return v.Column.Scan.value(v.Column.Name + "." + strings.Join(fields, "."))
	}
	return Value{uses: v.uses}
}

// sharedColumn stands for something of a row that belongs to no one table, so that it is still known when it is met again.
func (r *reader) sharedColumn(name string, computed bool) *Column {
	if r.computed == nil {
		r.computed = map[string]*Column{}
	}
	if r.computed[name] == nil {
		r.computed[name] = &Column{Name: name, Computed: computed}
	}
	return r.computed[name]
}
