package translate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

type column struct {
	name   string
	value  duck.Expr
	hidden bool
	// exact means that the name matches only in its own case.
	exact bool
}

func (c column) is(name string) bool {
	return c.name != "" && (c.name == name || !c.exact && strings.EqualFold(c.name, name))
}

// rangeVariable is a table's alias. That of a value table, such as an UNNEST, stands for the value.
type rangeVariable struct {
	name    string
	columns []column
	value   *duck.Expr
}

// source is a FROM clause or a part of one, with the names that it brings.
type source struct {
	sql     string
	ranges  []rangeVariable
	columns []column
	// alias is the name in DuckDB, when the source is not a join.
	alias string
	// position is the offset of each row, when the source is one UNNEST.
	position string
	// uses counts the names that have resolved here.
	uses int
}

// scope is what an expression may name and do. It is copied, and changed, for each clause.
type scope struct {
	outer *scope
	ctes  *cte
	from  *source
	// aliases is the select list, in the clauses that can name it.
	aliases []*item
	// fallback holds the items that a name may mean where no column has it.
	fallback []*item
	// unread is the select list while FROM is translated, where the warehouse may let a join use its aliases.
	unread []*syntax.Item
	// group is set once rows have been grouped, when only its keys can be read.
	group        *grouping
	namedWindows []*syntax.NamedWindow
	// clause is the keyword or the function that an error names as the surroundings.
	clause                          string
	allowsAggregates, allowsWindows bool
	inAggregate                     bool
	// call is the user's call, in the body of its overload.
	call *duck.Call
}

// inner is the scope of a query nested in s.
func (s scope) inner() scope { return scope{outer: &s, ctes: s.ctes} }

func (s scope) in(clause string) scope {
	s.clause = clause
	return s
}

func (s scope) outerUses() (uses int) {
	for level := s.outer; level != nil; level = level.outer {
		if level.from != nil {
			uses += level.from.uses
		}
	}
	return uses
}

func named(columns []column, name string) (found []column) {
	for _, c := range columns {
		if c.is(name) {
			found = append(found, c)
		}
	}
	return found
}

func namesOf(columns []column) (names []string) {
	for _, c := range columns {
		if c.name != "" {
			names = append(names, c.name)
		}
	}
	return names
}

func visible(columns []column) (shown []column) {
	for _, c := range columns {
		if !c.hidden {
			shown = append(shown, c)
		}
	}
	return shown
}

func (from *source) rangeNamed(name string) *rangeVariable {
	for i := 0; from != nil && i < len(from.ranges); i++ {
		if r := &from.ranges[i]; r.name != "" && strings.EqualFold(r.name, name) {
			return r
		}
	}
	return nil
}

// candidates returns what the start of a path may mean in from, and how many of its parts that takes: none when
// from does not have the first. In GoogleSQL, a table's alias wins over a column of the same name.
func (t *translator) candidates(from *source, path *syntax.Path) (found []column, parts int) {
	first := path.Parts[0].Text
	switch r := from.rangeNamed(first); {
	case from == nil:
		return nil, 0
	case r == nil, t.standard() && len(path.Parts) == 1 && named(from.columns, first) != nil:
		if found = named(from.columns, first); found == nil && t.standard() {
			return from.qualified(path)
		}
		return found, min(1, len(found))
	case r.value != nil:
		return []column{{value: *r.value}}, 1
	case len(path.Parts) == 1:
		return []column{{value: t.pack(path, visible(r.columns))}}, 1
	default:
		return named(r.columns, path.Parts[1].Text), 2
	}
}

// qualified is candidates for schema.table.column and database.schema.table.column.
func (from *source) qualified(path *syntax.Path) (found []column, parts int) {
	for i := 1; i < min(3, len(path.Parts)-1); i++ {
		if r := from.rangeNamed(path.Parts[i].Text); r != nil {
			return named(r.columns, path.Parts[i+1].Text), i + 2
		}
	}
	return nil, 0
}

// path resolves a name: to an alias of the select list or a column, from the innermost query out, or to a variable.
func (t *translator) path(s scope, n *syntax.Path) duck.Expr {
	first := n.Parts[0]
	for level := &s; level != nil; level = level.outer {
		if it := t.aliasFor(*level, n); it != nil {
			return t.members(t.aliasValue(*level, it, first), n.Parts[1:])
		}
		if it := t.fallbackFor(*level, n); it != nil {
			return t.members(t.itemValue(*level, it), n.Parts[1:])
		}
		found, parts := t.candidates(level.from, n)
		if parts == 0 {
			continue
		}
		last := n.Parts[parts-1]
		if len(found) == 0 {
			owner := n.Parts[parts-2].Text
			problem := messages.New("translate.not_inside", "name", last.Text, "owner", owner)
			panic(t.reject(last, diag.Suggest(problem, last.Text, namesOf(level.from.rangeNamed(owner).columns))))
		}
		if len(found) > 1 {
			panic(t.reject(last, messages.New("translate.ambiguous", "name", last.Text)))
		}
		level.from.uses++
		return t.read(*level, n, column{name: strings.Join(n.Names(), "."), value: found[0].value}, n.Parts[parts:])
	}
	if t.Variable != nil {
		if value, ok := t.Variable(strings.ToLower(first.Text)); ok {
			return t.members(value, n.Parts[1:])
		}
	}
	if s.clause == "ON" && slices.ContainsFunc(s.outer.unread, func(it *syntax.Item) bool { return it.Alias != nil && it.Alias.Text == first.Text }) {
		panic(t.unsupported(first, "SELECT … AS "+first.Text+" … ON "+first.Text))
	}
	if word := strings.ToUpper(first.Text); t.standard() && !first.Quoted && slices.Contains(sessionWords, word) {
		panic(t.unsupported(first, word))
	}
	panic(t.reject(first, diag.Suggest(messages.New("translate.unknown_name", "name", first.Text), first.Text, s.names())))
}

// sessionWords are values that need no brackets, and that only a warehouse knows.
var sessionWords = []string{"CURRENT_USER", "SESSION_USER", "CURRENT_ROLE", "CURRENT_SCHEMA", "CURRENT_CATALOG"}

func (s scope) names() (names []string) {
	for level := &s; level != nil; level = level.outer {
		for _, it := range level.aliases {
			names = append(names, it.name)
		}
		if level.from != nil {
			names = append(names, namesOf(level.from.columns)...)
			for _, r := range level.from.ranges {
				names = append(names, r.name)
			}
		}
	}
	return names
}

// read gives a column of s.from, or a field inside it. After grouping, it or a struct on the way must be a key.
func (t *translator) read(s scope, at syntax.Node, c column, fields []*syntax.Name) duck.Expr {
	if s.group == nil || s.group.trial {
		return t.members(c.value, fields)
	}
	for value := c.value; ; value, fields = t.member(value, fields[0]), fields[1:] {
		if key, ok := s.group.keys[value.SQL]; ok {
			return t.members(key, fields)
		}
		if len(fields) == 0 && s.group.distinct {
			panic(t.reject(at, messages.New("translate.not_after_distinct", "name", c.name)))
		}
		if len(fields) == 0 {
			panic(t.reject(at, messages.New("translate.ungrouped", "name", c.name)))
		}
	}
}
