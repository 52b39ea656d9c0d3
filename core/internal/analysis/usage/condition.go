package usage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// aim says what rows should make of a comparison.
type aim int

const (
	// mentions is that of a comparison that keeps no row out, as in a CASE.
	mentions aim = iota
	passes
	fails
)

func equality(equal bool) string {
	if equal {
		return "="
	}
	return "!="
}

var (
	mirrored = strings.NewReplacer("<", ">", ">", "<")
	opposite = map[string]string{"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
	synonyms = map[string]string{"<>": "!=", "IS DISTINCT FROM": "!=", "IS NOT DISTINCT FROM": "=", "<=>": "=", "==": "="}
)

// filter reads a condition that rows should meet, or with holds false, should not.
func (u *Usage) filter(condition syntax.Expr, here *scope, holds bool) {
	want := fails
	if holds {
		want = passes
	}
	switch x := condition.(type) {
	case nil:
	case *syntax.Paren:
		u.filter(x.X, here, holds)
	case *syntax.Unary:
		u.filter(x.X, here, !holds)
	case *syntax.Chain:
		u.filterChain(x, here, holds)
	case *syntax.Binary:
		u.binary(x, here, want)
	case *syntax.Is, *syntax.Between, *syntax.In:
		u.predicate(x, here, want)
	case *syntax.Call:
		u.compare(u.call(x, here, want), "=", constant(typed.Bool, "true"), want)
	case *syntax.Subquery:
		outside := u.apart
		u.apart = !holds
		u.value(x, here)
		u.apart = outside
	default:
		u.compare(u.value(x, here), "=", constant(typed.Bool, "true"), want)
	}
}

// filterChain meets every operand where it must, and otherwise the first that asks for more than a NULL.
func (u *Usage) filterChain(x *syntax.Chain, here *scope, holds bool) {
	chosen := max(0, slices.IndexFunc(x.Operands, func(operand syntax.Expr) bool {
		test, ok := operand.(*syntax.Is)
		return !ok || test.What != "NULL" || test.Not == holds
	}))
	// A period that is still open has no end.
	if open := slices.IndexFunc(x.Operands, testsEndForNull); open >= 0 && holds {
		chosen = open
	}
	for i, operand := range x.Operands {
		if (x.Op == "AND") == holds || i == chosen {
			u.filter(operand, here, holds)
		} else {
			u.value(operand, here).is(typed.Bool)
		}
	}
}

func testsEndForNull(operand syntax.Expr) bool {
	test, ok := operand.(*syntax.Is)
	if !ok || test.What != "NULL" || test.Not {
		return false
	}
	path, ok := test.X.(*syntax.Path)
	return ok && naming.IsEnd(path.Parts[len(path.Parts)-1].Text)
}

func (u *Usage) predicate(node syntax.Node, here *scope, want aim) (subject value) {
	switch x := node.(type) {
	case *syntax.Is:
		if subject = u.value(x.X, here); x.What == "TRUE" || x.What == "FALSE" {
			u.compare(subject, equality(!x.Not), constant(typed.Bool, x.What), want)
		} else if want != mentions {
			for _, c := range subject.held {
				isNull := (want == passes) != x.Not
				c.Null, c.NotNull = c.Null || isNull, c.NotNull || !isNull
			}
		}
	case *syntax.Between:
		if subject = u.value(x.X, here); x.Not {
			want = mentions
		}
		u.compare(subject, ">=", u.value(x.Low, here), want)
		u.compare(subject, "<=", u.value(x.High, here), want)
	case *syntax.In:
		subject = u.value(x.X, here)
		for _, member := range u.members(x, here) {
			u.compare(subject, equality(!x.Not), member, want)
		}
	}
	return subject
}

func (u *Usage) members(x *syntax.In, here *scope) (members []value) {
	list := x.List
	if array, ok := x.Array.(*syntax.Array); ok {
		list = array.Elements
	} else if x.Array != nil {
		members = append(members, u.value(x.Array, here).element())
	}
	for _, item := range list {
		members = append(members, u.value(item, here))
	}
	if x.Query != nil {
		if result := u.subquery(&syntax.Subquery{Kind: "IN", Query: x.Query}, here); len(result.values) == 1 {
			members = append(members, result.values[0])
		}
	}
	return members
}

func (u *Usage) compare(left value, op string, right value, want aim) {
	if op = cmp.Or(synonyms[op], op); want == fails {
		op = opposite[op]
	}
	shareType(left, right)
	u.compareSide(left, op, right, want)
	u.compareSide(right, mirrored.Replace(op), left, want)
}

// compareSide notes what a comparison asks of the columns on its left.
func (u *Usage) compareSide(left value, op string, right value, want aim) {
	if right.literal != nil {
		for _, c := range left.held {
			c.comparedWith(op, *right.literal, want)
		}
		return
	}
	if want == mentions {
		return
	}
	u.bound(left, op, right)
	if slices.Contains(left.from, u.stored) {
		return
	}
	stored, moves := slices.Contains(right.from, u.stored), slices.Contains(right.from, u.clock)
	for _, c := range left.from {
		c.bounded = c.bounded || moves || stored && strings.ContainsAny(op, "<>")
		c.sought = c.sought || stored && !strings.ContainsAny(op, "<>")
	}
	for _, c := range left.held {
		c.Rising = c.Rising || op[0] == '>' && stored
		if moves {
			c.likely = cmp.Or(c.likely, typed.Date)
		}
		for _, other := range right.held {
			if !stored && !u.apart {
				c.meets(op, other)
			}
		}
	}
}

func (c *Column) comparedWith(op, literal string, want aim) {
	switch {
	case want == mentions:
		c.Mentioned = merged(c.Mentioned, []string{literal})
	case op == "=":
		c.Wanted = merged(c.Wanted, []string{literal})
	case op == "!=":
		c.Unwanted = merged(c.Unwanted, []string{literal})
	case op[0] == '>':
		c.Above = merged(c.Above, []string{literal})
	default:
		c.Below = merged(c.Below, []string{literal})
	}
}

// meets notes a join's condition.
func (c *Column) meets(op string, other *Column) {
	switch {
	case c.Source == other.Source || c.Source == nil || other.Source == nil:
	case op == "=":
		c.partners = merged(c.partners, []*Column{other})
	case op[0] == '>' && naming.IsEnd(c.Name):
		c.OpenEnded = true
	}
}
