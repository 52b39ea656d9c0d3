package usage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/syntax"
)

const (
	maxSearchSteps = 1_000_000
	maxSearchDepth = 200
)

// relation is a source, or a query's result: some named values, and the relations that its * passes on.
type relation struct {
	source *Source
	names  []string
	values []value
	stars  []*relation
	// union says that each of stars has every column.
	union bool
	// spine are the sources that its rows come from: the first of each FROM.
	spine []*Source
	// element is that of an unnested array, whose fields are its columns.
	element value
	// stored marks {{ this }}.
	stored bool
}

type aliased struct {
	alias string
	*relation
}

// scope is what a name can mean at one point of a query.
type scope struct {
	outer        *scope
	ctes, tables []aliased
	// selected is set in the clauses that can use the select list's aliases.
	selected *relation
	// earlier is the select list so far, where its aliases stand in for columns that no table is known to have.
	earlier *relation
}

func findAlias(list []aliased, alias string) *relation {
	for _, entry := range slices.Backward(list) {
		if strings.EqualFold(entry.alias, alias) {
			return entry.relation
		}
	}
	return nil
}

func (s *scope) relations() []*relation {
	relations := make([]*relation, len(s.tables))
	for i, table := range s.tables {
		relations[i] = table.relation
	}
	return relations
}

func (u *Usage) enter() bool {
	u.steps++
	u.depth++
	return u.steps < maxSearchSteps && u.depth < maxSearchDepth
}

func (u *Usage) leave() { u.depth-- }

// lookup finds a column of a relation. With claim, a source behind a * gains the column if none has it.
func (u *Usage) lookup(r *relation, name string, claim bool) (value, bool) {
	defer u.leave()
	if !u.enter() || r == nil {
		return value{}, false
	}
	if r.source != nil {
		if r.source.find(name) == nil && !claim {
			return value{}, false
		}
		return valueOf(r.source.claim(name)), true
	}
	if r.stored {
		found, ok := u.lookup(u.output, name, claim)
		found.from = merged(found.from, []*Column{u.stored})
		return found, ok
	}
	if at := slices.IndexFunc(r.names, func(known string) bool { return strings.EqualFold(known, name) }); at >= 0 {
		return r.values[at], true
	}
	if same := r.element.same; len(same) > 0 && (claim || findColumn(same[0].Fields, name) != nil) {
		return r.element.field(name), true
	}
	if !r.union {
		return u.lookupAmong(r.stars, name, claim)
	}
	found, ok := u.lookup(r.stars[0], name, claim)
	for _, branch := range r.stars[1:] {
		if ok {
			other, _ := u.lookup(branch, name, true)
			found = either(found, other)
		}
	}
	return found, ok
}

// lookupAmong gives a name that no table has yet to the one that it is named after, or else the first.
func (u *Usage) lookupAmong(relations []*relation, name string, claim bool) (value, bool) {
	if len(relations) == 1 {
		return u.lookup(relations[0], name, claim)
	}
	var open []*relation
	var namesake *relation
	for _, r := range relations {
		if found, ok := u.lookup(r, name, false); ok {
			return found, true
		}
		if sources := u.sourcesOf(r); claim && len(sources) > 0 {
			if open = append(open, r); strings.HasPrefix(strings.ToLower(name), naming.Subject(sources[0].table())+"_") {
				namesake = cmp.Or(namesake, r)
			}
		}
	}
	if len(open) == 0 && claim && u.guessing {
		open = slices.DeleteFunc(slices.Clone(relations), func(r *relation) bool { return r == nil || len(r.element.same) == 0 })
	}
	if len(open) == 0 || len(open) > 1 && !u.guessing {
		return value{}, false
	}
	return u.lookup(cmp.Or(namesake, open[0]), name, true)
}

// sourcesOf lists the sources whose every column a relation has.
func (u *Usage) sourcesOf(r *relation) []*Source {
	defer u.leave()
	if !u.enter() || r == nil {
		return nil
	}
	if r.source != nil {
		return []*Source{r.source}
	}
	if r.stored {
		return u.sourcesOf(u.output)
	}
	var sources []*Source
	for _, star := range r.stars {
		sources = merged(sources, u.sourcesOf(star))
	}
	return sources
}

// starredNames lists the named values that a relation has through its *.
func (u *Usage) starredNames(r *relation) (names []string) {
	defer u.leave()
	if !u.enter() {
		return nil
	}
	for _, star := range r.stars {
		if star != nil {
			names = merged(merged(names, star.names), u.starredNames(star))
		}
	}
	return names
}

func merged[T comparable](list, more []T) []T {
	list = slices.Clip(list)
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func (u *Usage) query(node syntax.Node, outer *scope) *relation {
	switch q := node.(type) {
	case *syntax.Query:
		inner := &scope{outer: outer}
		for _, cte := range q.With {
			if q.Recursive {
				inner.ctes = append(inner.ctes, aliased{cte.Name.Text, &relation{}})
			}
			inner.ctes = append(inner.ctes, aliased{cte.Name.Text, renamed(u.query(cte.Query, inner), cte.Columns)})
		}
		if selection, ok := q.Body.(*syntax.Select); ok {
			return u.selection(selection, q.OrderBy, inner)
		}
		return u.query(q.Body, inner)
	case *syntax.Select:
		return u.selection(q, nil, outer)
	case *syntax.SetOperation:
		return u.setOperation(q, outer)
	case *syntax.Values:
		return u.literalRows(q, outer)
	}
	return &relation{}
}

func (u *Usage) setOperation(operation *syntax.SetOperation, outer *scope) *relation {
	first := u.query(operation.Operands[0], outer)
	result := &relation{union: true, names: first.names, values: slices.Clone(first.values), stars: []*relation{first}, spine: first.spine}
	for _, operand := range operation.Operands[1:] {
		branch := u.query(operand, outer)
		if result.stars = append(result.stars, branch); operation.Op == "UNION" {
			result.spine = merged(result.spine, branch.spine)
		}
		for i, name := range result.names {
			if operation.ByName || len(branch.stars) > 0 {
				other, _ := u.lookup(branch, name, operation.Mode == "" && name != "")
				result.values[i] = either(result.values[i], other)
			} else if i < len(branch.values) {
				result.values[i] = either(result.values[i], branch.values[i])
			}
		}
		for _, name := range u.starredNames(first) {
			left, _ := u.lookup(first, name, false)
			right, _ := u.lookup(branch, name, false)
			shareType(left, right)
		}
		if left, right := u.sourcesOf(first), u.sourcesOf(branch); len(left) == 1 && len(right) == 1 && left[0] != right[0] {
			left[0].twins = merged(left[0].twins, right)
		}
	}
	return result
}

func (u *Usage) selection(s *syntax.Select, order []*syntax.Order, outer *scope) *relation {
	here, result := &scope{outer: outer}, &relation{}
	var conditions []syntax.Expr
	u.from(s.From, here, &conditions)
	if at := slices.IndexFunc(here.tables, func(table aliased) bool { return len(table.spine) > 0 }); at >= 0 {
		result.spine = here.tables[at].spine
	}
	if u.LateralAliases {
		here.earlier = &relation{}
	}
	add := func(item *syntax.Item) {
		name := ""
		if path, ok := item.X.(*syntax.Path); ok {
			name = path.Parts[len(path.Parts)-1].Text
		} else if field, ok := item.X.(*syntax.Field); ok {
			name = field.Name.Text
		}
		selected := u.value(item.X, here)
		if item.Alias != nil {
			u.selected(selected)
		}
		result.names, result.values = append(result.names, aliasOr(item.Alias, name)), append(result.values, selected)
		if here.earlier != nil {
			here.earlier.names, here.earlier.values = result.names, result.values
		}
	}
	for _, item := range s.Items {
		star, isStar := item.X.(*syntax.Star)
		if path, ok := item.X.(*syntax.Path); ok && path.Parts[0].Text == starMask {
			star = &syntax.Star{}
		} else if !isStar {
			add(item)
			continue
		}
		starred := here.relations()
		if of, ok := star.Of.(*syntax.Path); ok {
			if starred = []*relation{findAlias(here.tables, of.Parts[0].Text)}; starred[0] == nil || len(of.Parts) > 1 {
				starred[0] = &relation{element: u.resolve(of.Names(), here)}
			}
		}
		result.stars = append(result.stars, starred...)
		for _, name := range star.Except {
			u.lookupAmong(starred, name.Text, true)
		}
		for _, renaming := range star.Rename {
			add(renaming)
		}
		for _, replaced := range star.Replace {
			u.lookupAmong(starred, aliasOr(replaced.Alias, "id"), true)
			add(replaced)
		}
	}
	u.clauses(s, order, conditions, result, here)
	return result
}

// clauses reads what follows the select list, which is result. conditions are those of the joins.
func (u *Usage) clauses(s *syntax.Select, order []*syntax.Order, conditions []syntax.Expr, result *relation, here *scope) {
	if !u.AliasesInWhere {
		here.earlier = nil
	}
	for _, condition := range append(conditions, s.Where) {
		u.filter(condition, here, true)
	}
	for _, window := range s.Windows {
		u.value(window, here)
	}
	here.selected = &relation{names: result.names, values: result.values}
	u.grouping(s, here)
	for _, key := range s.DistinctOn {
		u.value(key, here).dividesWindow(true)
	}
	u.filter(s.Having, here, true)
	u.filter(s.Qualify, here, true)
	for _, key := range order {
		u.value(key.X, here)
	}
}

// grouping notes the columns that many rows are expected to share.
func (u *Usage) grouping(s *syntax.Select, here *scope) {
	selected := here.selected.values
	for _, key := range s.GroupBy {
		u.value(key, here).isGrouped()
		if literal, ok := key.(*syntax.Literal); ok {
			if n, _ := strconv.Atoi(literal.Value); n >= 1 && n <= len(selected) {
				selected[n-1].isGrouped()
			}
		}
	}
	for i := 0; s.GroupByAll && i < len(selected); i++ {
		if _, isCall := s.Items[i].X.(*syntax.Call); !isCall {
			selected[i].isGrouped()
		}
	}
}

func aliasOr(alias *syntax.Name, fallback string) string {
	if alias != nil {
		return alias.Text
	}
	return fallback
}

// resolve finds the value that a name stands for, from the innermost query outwards.
func (u *Usage) resolve(path []string, here *scope) value {
	for s := here; s != nil; s = s.outer {
		table := findAlias(s.tables, path[0])
		if table != nil && len(table.names) > 0 && table.names[0] == path[0] && len(table.element.from) > 0 {
			return table.element.field(path[1:]...)
		}
		if table != nil && len(path) > 1 {
			found, _ := u.lookup(table, path[1], true)
			return found.field(path[2:]...)
		}
	}
	for s := here; s != nil; s = s.outer {
		if found, ok := u.lookup(s.selected, path[0], false); ok {
			return found.field(path[1:]...)
		}
		if alias, ok := u.lookup(s.earlier, path[0], false); ok {
			if _, isColumn := u.lookupAmong(s.relations(), path[0], false); !isColumn {
				return alias.field(path[1:]...)
			}
		}
		// A table's alias alone is its whole row, unless a column is known by that name.
		if found, ok := u.lookupAmong(s.relations(), path[0], findAlias(s.tables, path[0]) == nil); ok {
			return found.field(path[1:]...)
		}
	}
	return value{}
}
