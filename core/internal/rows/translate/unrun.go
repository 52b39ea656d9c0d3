package translate

import (
	"errors"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// known refuses a value that was not worked out, wherever one would decide something.
func (t *translator) known(at syntax.Node, of typed.Type) {
	if err := duck.CheckRun(of); err != nil {
		panic(t.refuse(at, err))
	}
}

// itemValues translates a select list. Under PassOver, a named item that cannot be run becomes a column of typed.Unrun.
func (t *translator) itemValues(s scope, n *syntax.Select, items []*item) {
	// An unknown function may be an aggregate, which would leave one row. It cannot be beside a column that is not grouped.
	var mayAggregate *refusal
	size, rowsSettled := 0, s.group != nil
	for _, it := range items {
		uses := s.from.uses
		if passed := t.tryItem(s, n, it); passed == nil {
			rowsSettled = rowsSettled || s.from.uses > uses
		} else if t.callsUnknown(it.node) {
			mayAggregate = passed
		}
		if size += len(it.value.SQL); size > maxSQL {
			panic(t.tooLarge(n))
		}
	}
	if mayAggregate != nil && !rowsSettled {
		panic(*mayAggregate)
	}
}

// tryItem gives an item its value, and returns the refusal that it passed over, if any.
func (t *translator) tryItem(s scope, n *syntax.Select, it *item) (passed *refusal) {
	if t.PassOver && !t.inValue && it.name != "" && n.From != nil && !n.Distinct {
		depth, inlining := t.depth, t.inlining
		defer func() {
			r := recover()
			if r == nil {
				return
			}
			refused, _ := r.(refusal)
			failure, ours := errors.AsType[*diag.Error](refused.err)
			if !ours || failure.Code != duck.UnsupportedSQL || refused.tooLarge {
				panic(r)
			}
			t.depth, t.inlining, t.inValue = depth, inlining, false
			it.value, passed = duck.Unrun(failure.Message), &refused
		}()
	}
	it.value = t.itemValue(s.in("SELECT"), it)
	return nil
}

func (t *translator) callsUnknown(x syntax.Expr) (found bool) {
	syntax.Inspect(x, func(n syntax.Node) bool {
		if call, ok := n.(*syntax.Call); ok && call.Over == nil {
			name, _ := functionName(call)
			_, listed := t.function(name)
			found = found || !listed
		}
		return !found
	})
	return found
}
