package usage

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// subquery reads a query in an expression, whose rows are not the model's.
func (u *Usage) subquery(x *syntax.Subquery, here *scope) *relation {
	outside := u.within
	u.within = x
	result := u.query(x.Query, here)
	u.within = outside
	return result
}

// flattened is the element of an array of which a query makes rows.
func (u *Usage) flattened(array value) value {
	element := array.element()
	for _, c := range element.same {
		c.Flattened, c.Sole = c.Flattened || u.within == nil, c.Sole || u.within != nil && failsOnTwoRows(u.within)
	}
	return element
}

func failsOnTwoRows(x *syntax.Subquery) bool {
	fails := x.Kind == "" && x.Query.Limit == nil
	syntax.Inspect(x.Query, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.Call); ok && selection.IsAggregate(typed.Resolve(call).Name) {
			fails = false
		}
		return fails
	})
	return fails
}

// FeedsKey reports whether unique_key is made of it.
func (c *Column) FeedsKey() bool { return c.feedsKey }

// KeysPart reports whether unique_key goes by a part of a column, such as an id in JSON, which an update therefore leaves alone.
// own says that no other row or element has its value. array names the one that it is in, if any.
func (c *Column) KeysPart(array string) (keys, own bool) {
	named := naming.IsOwnKey(cmp.Or(array, c.Source.table()), c.Name)
	if !c.feedsKey || c.HoldsTime() || c.grouped && !named {
		return false, false
	}
	alone := !slices.ContainsFunc(withParts(c.Source.Columns), func(other *Column) bool { return other != c && other.feedsKey })
	// Beside its parent's key, an element need only differ from its siblings.
	likely := alone || array == "" && naming.IsKey(c.Name)
	return true, c.CanCount() && (named && (array == "" || !c.grouped) || likely && !c.grouped && !c.windowed && !naming.IsForeignKey(c.Source.table(), c.Name))
}
