package translate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// item is one column of a select list, after stars have been expanded.
type item struct {
	name  string
	exact bool
	// earlier holds the items whose aliases this one may use.
	earlier []*item
	// node is the expression; where it is a Star, input is the column of FROM that the item reads.
	node                 syntax.Expr
	input                duck.Expr
	fingerprint          string
	aggregated, windowed bool
	value                duck.Expr
	// isKey says that GROUP BY names the item itself, by its alias or its position.
	isKey bool
}

func (it *item) column() column { return column{name: it.name, exact: it.exact, value: it.value} }

func columnsOf(items []*item) []column {
	columns := make([]column, len(items))
	for i, it := range items {
		columns[i] = it.column()
	}
	return columns
}

func (t *translator) items(s scope, n *syntax.Select) (items []*item) {
	for _, entry := range n.Items {
		if t.Dialect.Queries.LateralAliases {
			s.fallback = items
		}
		if star, ok := entry.X.(*syntax.Star); ok {
			items = append(items, t.star(s, star)...)
		} else {
			items = append(items, t.newItem(s, cmp.Or(itemName(entry), t.impliedName(entry.X)), entry.X))
		}
		if len(items) > maxColumns {
			panic(t.tooLarge(entry))
		}
	}
	return items
}

func (t *translator) newItem(s scope, name string, x syntax.Expr) *item {
	it := &item{name: name, exact: t.Dialect.Queries.ExactNames, earlier: s.fallback, node: unparen(x), fingerprint: t.fingerprint(s, x)}
	it.aggregated, it.windowed = t.calls(x)
	t.inheritCalls(s, it)
	return it
}

// itemName is the alias, or the name that an expression implies.
func itemName(n *syntax.Item) string {
	if n.Alias != nil {
		return n.Alias.Text
	}
	switch x := unparen(n.X).(type) {
	case *syntax.Path:
		return x.Parts[len(x.Parts)-1].Text
	case *syntax.Field:
		return x.Name.Text
	}
	return ""
}

// impliedName is what some dialects call the column of a call or a cast.
func (t *translator) impliedName(x syntax.Expr) string {
	if !t.Dialect.Queries.CallsNameColumns {
		return ""
	}
	switch x := unparen(x).(type) {
	case *syntax.Call:
		return x.Name.Last().Text
	case *syntax.Cast:
		return cmp.Or(itemName(&syntax.Item{X: x.X}), t.impliedName(x.X))
	case *syntax.Case:
		return cmp.Or(itemName(&syntax.Item{X: x.Else}), t.impliedName(x.Else), "case")
	case *syntax.Subquery:
		return cmp.Or(strings.ToLower(x.Kind), t.firstName(x.Query))
	case *syntax.Extract:
		return "extract"
	}
	return ""
}

// firstName is the name of the first column of a plain SELECT.
func (t *translator) firstName(query *syntax.Query) string {
	body, ok := query.Body.(*syntax.Select)
	if !ok || len(body.Items) == 0 {
		return ""
	}
	return cmp.Or(itemName(body.Items[0]), t.impliedName(body.Items[0].X))
}

func (t *translator) itemValue(s scope, it *item) duck.Expr {
	s.aliases, s.fallback = nil, it.earlier
	if _, ok := it.node.(*syntax.Star); ok {
		s.from.uses++
		return t.read(s, it.node, column{name: it.name, value: it.input}, nil)
	}
	if s.group != nil {
		// Only under ROLLUP can an item differ from its key, so other constants stay literals.
		if key, ok := s.group.keys[it.fingerprint]; ok && s.group.partial && it.isKey {
			return key
		}
	}
	return t.expr(s, it.node)
}

func (t *translator) star(s scope, n *syntax.Star) []*item {
	if n.Like != nil {
		panic(t.unsupported(n, "* ILIKE"))
	}
	items := t.starItems(s, n)
	all := namesOf(columnsOf(items))
	matching := func(name *syntax.Name) func(*item) bool {
		matches := func(it *item) bool { return it.column().is(name.Text) }
		if !slices.ContainsFunc(items, matches) {
			problem := messages.New("translate.not_inside", "name", name.Text, "owner", "*")
			panic(t.reject(name, diag.Suggest(problem, name.Text, slices.DeleteFunc(all, func(other string) bool { return other == name.Text }))))
		}
		return matches
	}
	for _, name := range n.Except {
		items = slices.DeleteFunc(items, matching(name))
	}
	for _, replacement := range n.Replace {
		matches := matching(replacement.Alias)
		i := slices.IndexFunc(items, matches)
		if slices.ContainsFunc(items[i+1:], matches) {
			panic(t.reject(replacement.Alias, messages.New("translate.ambiguous", "name", replacement.Alias.Text)))
		}
		items[i] = t.newItem(s, replacement.Alias.Text, replacement.X)
	}
	for _, renaming := range n.Rename {
		old, ok := renaming.X.(*syntax.Path)
		if !ok {
			panic(t.absent(renaming, "RENAME"))
		}
		it := items[slices.IndexFunc(items, matching(old.Last()))]
		it.name, it.exact = renaming.Alias.Text, t.Dialect.Queries.ExactNames
	}
	if len(items) == 0 {
		panic(t.reject(n, messages.New("translate.empty_star")))
	}
	return items
}

func (t *translator) starItems(s scope, n *syntax.Star) (items []*item) {
	columns := s.from.columns
	if n.Of != nil {
		path, ok := n.Of.(*syntax.Path)
		if !ok || len(path.Parts) > 1 || s.from.rangeNamed(path.Parts[0].Text) == nil {
			return t.fieldItems(s, n)
		}
		r := s.from.rangeNamed(path.Parts[0].Text)
		if r.value != nil {
			return t.fieldItems(s, n)
		}
		columns = r.columns
	}
	for _, c := range visible(columns) {
		items = append(items, &item{name: c.name, exact: c.exact, node: n, input: c.value, fingerprint: c.value.SQL})
	}
	return items
}

// fieldItems expands a struct's .* into an expression for each field.
func (t *translator) fieldItems(s scope, n *syntax.Star) (items []*item) {
	trial := s.in("SELECT")
	trial.group, trial.allowsAggregates, trial.allowsWindows = &grouping{trial: true}, true, true
	of := t.expr(trial, n.Of).Type
	if !of.Is(typed.Struct) {
		panic(t.reject(n, messages.New("translate.no_fields", "name", "*", "type", of.String())))
	}
	for i, field := range of.Fields {
		position := &syntax.Literal{Span: n.Span, Kind: syntax.IntLiteral, Value: strconv.Itoa(i)}
		var x syntax.Expr = &syntax.Index{Span: n.Span, X: n.Of, Index: position}
		if path, ok := n.Of.(*syntax.Path); ok && len(fieldPositions(of, field.Name)) == 1 {
			x = &syntax.Path{Span: n.Span, Parts: append(slices.Clone(path.Parts), &syntax.Name{Span: n.Span, Text: field.Name})}
		}
		items = append(items, t.newItem(s, field.Name, x))
	}
	return items
}
