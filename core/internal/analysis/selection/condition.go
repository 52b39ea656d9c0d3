package selection

import (
	"slices"

	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Kind says what a Condition is.
type Kind int

// The kinds.
const (
	// Fixed treats a row alike on every run, as status = 'paid' does.
	Fixed Kind = iota
	// Opaque may depend on the run in a way that was not understood.
	Opaque
	// Compares holds a column against the clock, a literal time or a watermark.
	Compares
	// AntiJoin lets through only what the model's own table lacks.
	AntiJoin
	// IfEmpty holds only while the model's own table has no rows.
	IfEmpty
	// IfNull holds only where a column is NULL.
	IfNull
	All
	Any
)

// Condition is a test on rows, with every NOT worked into its comparisons.
type Condition struct {
	Kind Kind
	// Node is nil only for a query that could not be read at all.
	Node  syntax.Node
	Parts []*Condition
	// Subject Op Bound is a comparison, with the column on the left however it was written. Op is =, <, <=, > or >=.
	Subject, Bound Value
	Op             string
	// Always says that the first run makes the comparison too.
	Always bool
	// Keys are what an anti-join looks up, where that is known.
	Keys []Value
	// Steady says that a Fixed or an Opaque test holds a column against nothing but constants.
	Steady bool
	// Touched says that an Opaque test takes every row whose Subject is that of some recent row of the same input.
	Touched bool

	// equated are the two values of rows that an equality or a USING holds together.
	equated []Value
	uses    uses
	// tested is what a test of another kind is on, if that is known, and implied the comparison that it comes to.
	tested  Value
	implied *Condition
}

// Lower reports whether the condition is a comparison that leaves out older rows.
func (c *Condition) Lower() bool { return c.Kind == Compares && c.Op[0] != '<' }

// Moves reports whether the condition is a comparison that makes a run select other rows than the first run did.
func (c *Condition) Moves() bool {
	return c.Kind == Compares && (c.Bound.Origin != FromLiteral || !c.Always)
}

// ReadsRow reports whether the condition depends on the row, or may do.
func (c *Condition) ReadsRow() bool { return c.uses&(usesRow|usesUnknown) != 0 }

// Leaves lists the conditions that are neither All nor Any.
func Leaves(conditions []*Condition) []*Condition { return appendLeaves(nil, conditions) }

func appendLeaves(leaves, conditions []*Condition) []*Condition {
	leaves = slices.Grow(leaves, len(conditions))
	for _, c := range conditions {
		if c.Kind == All || c.Kind == Any {
			leaves = appendLeaves(leaves, c.Parts)
		} else {
			leaves = append(leaves, c)
		}
	}
	return leaves
}

// Find returns the first of the branch's conditions that is of a kind, or nil.
func (b Branch) Find(kind Kind) *Condition {
	for _, c := range Leaves(b.Conditions) {
		if c.Kind == kind {
			return c
		}
	}
	return nil
}

// Moving lists the branch's comparisons that move.
func (b Branch) Moving() []*Condition {
	return slices.DeleteFunc(Leaves(b.Conditions), func(c *Condition) bool { return !c.Moves() })
}

func undecided(n syntax.Node, u uses) *Condition {
	if u&(usesThis|usesClock|usesUnknown) != 0 {
		return &Condition{Kind: Opaque, Node: n, uses: u}
	}
	return &Condition{Kind: Fixed, Node: n, uses: u}
}

// other is a test that is no comparison with a time. One that only incremental runs make may hide a variable or a control table.
func (r *reader) other(n syntax.Node, u uses) *Condition {
	c := undecided(n, u)
	if c.Kind == Fixed && u != 0 && !r.always(n) {
		c.Kind = Opaque
		c.uses |= usesUnknown
	}
	return c
}

func (r *reader) conjuncts(n syntax.Expr, s *scope) []*Condition {
	if n == nil {
		return nil
	}
	c := r.condition(n, false, s)
	if c.Kind == All {
		return c.Parts
	}
	return []*Condition{c}
}

func (r *reader) condition(n syntax.Expr, negated bool, s *scope) *Condition {
	defer r.leave()
	if !r.enter() {
		return undecided(n, usesUnknown)
	}
	switch n := n.(type) {
	case *syntax.Paren:
		return r.condition(n.X, negated, s)
	case *syntax.Unary:
		if n.Op == "NOT" {
			return r.condition(n.X, !negated, s)
		}
	case *syntax.Chain:
		if n.Op != "||" {
			parts := make([]*Condition, len(n.Operands))
			for i, operand := range n.Operands {
				parts[i] = r.condition(operand, negated, s)
			}
			return combine(n, n.Op == "AND" != negated, parts...)
		}
	case *syntax.Binary:
		return r.compare(n, r.value(n.Left, s), n.Op, r.value(n.Right, s), negated)
	case *syntax.Between:
		x, negated := r.value(n.X, s), negated != n.Not
		return combine(n, !negated, r.compare(n, x, ">=", r.value(n.Low, s), negated), r.compare(n, x, "<=", r.value(n.High, s), negated))
	case *syntax.In:
		if n.Op == "IN" {
			return r.in(n, negated != n.Not, s)
		}
	case *syntax.Is:
		if n.What == "NULL" && negated == n.Not {
			return r.isNull(n, r.value(n.X, s))
		}
	case *syntax.Subquery:
		if n.Kind == "EXISTS" && negated {
			return r.notExists(n, s)
		}
	}
	v := r.value(n, s)
	c := r.other(n, v.uses).testing(v, Value{})
	switch n.(type) {
	case *syntax.Path, *syntax.Is:
		c.Steady = v.uses == usesRow
	}
	return c
}

func combine(n syntax.Node, all bool, parts ...*Condition) *Condition {
	c := &Condition{Kind: Any, Node: n}
	if all {
		c.Kind = All
	}
	for _, part := range parts {
		if c.uses |= part.uses; part.Kind == c.Kind {
			c.Parts = append(c.Parts, part.Parts...)
		} else {
			c.Parts = append(c.Parts, part)
		}
	}
	if !all && slices.ContainsFunc(c.Parts, func(part *Condition) bool { return part.Kind == IfEmpty }) {
		for _, leaf := range Leaves(c.Parts) {
			leaf.Bound.Guarded = true
		}
	}
	return c
}

var (
	mirrored = map[string]string{"=": "=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
	opposite = map[string]string{"<>": "=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
)

func (r *reader) compare(n syntax.Node, left Value, op string, right Value, negated bool) *Condition {
	if negated {
		op = opposite[op]
	}
	notePick(left, op, right)
	if op == "=" {
		match(left, right)
	}
	if left.isBound() {
		left, op, right = right, mirrored[op], left
	}
	if mirrored[op] == "" || left.Origin != FromColumn || !right.isBound() {
		c := r.other(n, left.uses|right.uses).testing(left, right)
		if c.Kind == Opaque {
			c.implied = implied(c, left, op, right)
		}
		c.Steady = left.uses|right.uses == usesRow && left.uses != right.uses
		if op == "=" {
			c.equating(left, right)
		}
		return c
	}
	if left.Type() == typed.Unknown && right.Type() == typed.Date {
		left.Column.Type = typed.Date
	}
	c := &Condition{Kind: Compares, Node: n, Subject: left, Op: op, Bound: right, Always: r.always(n), uses: left.uses | right.uses}
	if right.Origin == FromLiteral {
		// The literal may be named far from here, and differ on the first run.
		if c.Always = c.Always && r.always(right.Source); !c.Always {
			c.uses |= usesClock
		}
	}
	r.comparisons = append(r.comparisons, c)
	return c
}

func (r *reader) in(n *syntax.In, negated bool, s *scope) *Condition {
	x, items := r.value(n.X, s), n.List
	if n.Query != nil {
		branches := r.query(n.Query, s)
		if negated && ownScan(branches) != nil {
			return &Condition{Kind: AntiJoin, Node: n, Keys: []Value{x}, uses: usesThis}
		}
		c := r.other(n, x.uses|usesOf(branches)|usesSubquery).testing(x, Value{})
		if !negated && listsTouched(branches, x) {
			c.Touched, c.Subject = true, x
		}
		return c
	}
	switch array := n.Array.(type) {
	case nil:
	case *syntax.Array:
		items = array.Elements
	case *syntax.Call:
		if lastName(array.Name) == "generate_date_array" && len(array.Args) == 2 {
			return combine(n, !negated, r.compare(n, x, ">=", r.value(array.Args[0], s), negated), r.compare(n, x, "<=", r.value(array.Args[1], s), negated))
		}
		return r.other(n, x.uses|r.value(array, s).uses).testing(x, Value{})
	default:
		return r.other(n, x.uses|r.value(array, s).uses).testing(x, Value{})
	}
	parts := make([]*Condition, len(items))
	for i, item := range items {
		parts[i] = r.compare(n, x, "=", r.value(item, s), negated)
	}
	return combine(n, negated, parts...)
}

func (r *reader) isNull(n *syntax.Is, x Value) *Condition {
	switch {
	case x.Origin == FromWatermark:
		return &Condition{Kind: IfEmpty, Node: n, uses: x.uses}
	case x.Origin == fromOwnColumn && x.Column.Scan.Optional:
		return &Condition{Kind: AntiJoin, Node: n, Keys: x.Column.Scan.matched, uses: x.uses}
	case x.Origin == FromColumn && x.Column.Scan != nil && !x.Column.Scan.Optional:
		return &Condition{Kind: IfNull, Node: n, Subject: x, uses: x.uses}
	}
	return r.other(n, x.uses)
}

func (r *reader) notExists(n *syntax.Subquery, s *scope) *Condition {
	branches := r.query(n.Query, s)
	scan := ownScan(branches)
	switch {
	case scan != nil && len(branches[0].Conditions) == 0:
		return &Condition{Kind: IfEmpty, Node: n, uses: usesThis}
	case scan != nil && len(scan.matched) > 0:
		return &Condition{Kind: AntiJoin, Node: n, Keys: scan.matched, uses: usesThis}
	}
	return r.other(n, usesOf(branches)|usesSubquery)
}
