package translate

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// fingerprint is equal for two spellings of one expression. That of a column is its SQL.
func (t *translator) fingerprint(s scope, x syntax.Expr) string {
	var out strings.Builder
	// words are the paths that name a function or a date part, whatever columns there are.
	words := map[syntax.Node]bool{}
	syntax.Walk(x, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Path:
			if !words[n] {
				out.WriteString(t.pathFingerprint(s, n))
				return false
			}
		case *syntax.Query:
			fmt.Fprintf(&out, "%p", n)
			return false
		case *syntax.Paren:
			return true
		case *syntax.Extract:
			words[n.Part] = true
		case *syntax.Call:
			words[n.Name] = true
			name, _ := functionName(n)
			for i, arg := range n.Args {
				words[arg] = t.isUnit(name, n.Args, i)
			}
		}
		out.WriteString("{" + label(n) + " ")
		return true
	}, func(n syntax.Node) {
		if _, skipped := n.(*syntax.Paren); !skipped {
			out.WriteString("}")
		}
	})
	t.spend(x, out.Len())
	return out.String()
}

func (t *translator) pathFingerprint(s scope, n *syntax.Path) string {
	spelled := fmt.Sprintf("%q", strings.ToLower(strings.Join(n.Names(), ".")))
	if it := cmp.Or(t.aliasFor(s, n), t.fallbackFor(s, n)); it != nil && len(n.Parts) == 1 {
		t.spend(n, len(it.fingerprint))
		return it.fingerprint
	}
	found, parts := t.candidates(s.from, n)
	if len(found) != 1 {
		return spelled
	}
	value := found[0].value
	for _, name := range n.Parts[parts:] {
		positions := fieldPositions(value.Type, name.Text)
		if len(positions) != 1 {
			return spelled
		}
		value = t.field(value, positions[0])
	}
	t.spend(n, len(value.SQL))
	return value.SQL
}

// label is what a node says apart from its children.
func label(n syntax.Node) string {
	var details []any
	switch n := n.(type) {
	case *syntax.Name:
		details = []any{strings.ToLower(n.Text)}
	case *syntax.Literal:
		details = []any{n.Kind, n.Value}
	case *syntax.Parameter:
		details = []any{n.Text}
	case *syntax.Unary:
		details = []any{n.Op}
	case *syntax.Binary:
		details = []any{n.Op}
	case *syntax.Chain:
		details = []any{n.Op}
	case *syntax.Between:
		details = []any{n.Not}
	case *syntax.In:
		details = []any{n.Not, n.Op, n.Array == nil}
	case *syntax.Is:
		details = []any{n.Not, n.What}
	case *syntax.Cast:
		details = []any{n.Safe}
	case *syntax.Type:
		details = []any{n.Name}
	case *syntax.Interval:
		details = []any{n.Unit, n.ToUnit}
	case *syntax.Index:
		details = []any{n.Mode}
	case *syntax.Subquery:
		details = []any{n.Kind}
	case *syntax.Call:
		details = []any{n.Distinct, n.Nulls, len(n.Args), n.Filter == nil, n.Form}
	case *syntax.Order:
		details = []any{n.Descending, n.Nulls}
	case *syntax.Window:
		details = []any{n.Unit}
	case *syntax.Bound:
		details = []any{n.Kind}
	}
	return fmt.Sprintf("%T%#v", n, details)
}
