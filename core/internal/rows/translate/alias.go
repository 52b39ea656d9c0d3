package translate

import (
	"slices"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

// aliasFor returns the item of the select list that a path starts with and that wins over any column, or nil.
func (t *translator) aliasFor(s scope, n *syntax.Path) *item { return t.itemNamed(s, s.aliases, n) }

// fallbackFor returns the item that a path starts with where no column has that name, or nil.
func (t *translator) fallbackFor(s scope, n *syntax.Path) *item {
	if s.fallback == nil {
		return nil
	}
	found, parts := t.candidates(s.from, n)
	// HAVING can read no column but a key, so that sum(n) AS n is what n means there.
	if parts == 1 && len(found) == 1 && s.clause == "HAVING" && s.group != nil && s.group.keys[found[0].value.SQL].SQL == "" {
		parts = 0
	}
	if parts > 0 {
		return nil
	}
	return t.itemNamed(s, s.fallback, n)
}

func (t *translator) itemNamed(s scope, items []*item, n *syntax.Path) (found *item) {
	first := n.Parts[0]
	if len(n.Parts) > 1 && s.from.rangeNamed(first.Text) != nil {
		return nil
	}
	for _, it := range items {
		if !it.column().is(first.Text) {
			continue
		}
		if found != nil && found.fingerprint != it.fingerprint {
			panic(t.reject(first, messages.New("translate.ambiguous", "name", first.Text)))
		}
		found = it
	}
	return found
}

func (t *translator) aliasValue(s scope, it *item, at *syntax.Name) duck.Expr {
	if it.windowed && !s.allowsWindows || it.aggregated && s.inAggregate {
		panic(t.reject(at, messages.New("translate.alias_not_allowed", "name", at.Text, "clause", s.clause)))
	}
	if s.inAggregate {
		return computed(t.itemValue(s, it))
	}
	return computed(it.value)
}

// inheritCalls marks an item as an aggregate or a window function if an alias in it stands for one.
func (t *translator) inheritCalls(s scope, it *item) {
	if !slices.ContainsFunc(s.fallback, func(other *item) bool { return other.aggregated || other.windowed }) {
		return
	}
	var function syntax.Node
	syntax.Inspect(it.node, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Query:
			return false
		case *syntax.Call:
			function = n.Name
		case *syntax.Path:
			if other := t.fallbackFor(s, n); other != nil && function != n {
				it.aggregated, it.windowed = it.aggregated || other.aggregated, it.windowed || other.windowed
			}
		}
		return true
	})
}

// afterSelect is the scope of HAVING and QUALIFY, given one in which the aliases win.
func (t *translator) afterSelect(s scope) scope {
	switch q := t.Dialect.Queries; {
	case q.NoAliasesInHaving:
		s.aliases = nil
	case q.ColumnsBeforeAliases:
		s.aliases, s.fallback = nil, s.aliases
	}
	return s
}

// sortScope is the scope of a key of ORDER BY, where a bare name is an alias first in every dialect.
func (t *translator) sortScope(s scope, key syntax.Expr) scope {
	if _, bare := unparen(key).(*syntax.Path); !bare && t.Dialect.Queries.SortsByColumns {
		s.aliases = nil
	}
	return s.in("ORDER BY")
}
