package jinja

import (
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
)

// Guesser is a host that wants a rendering to carry on past what it does not know.
type Guesser interface {
	// Doubting reports whether a placeholder has been made, so that a text may hold one.
	Doubting() bool
	// Decide settles a branch, and returns which way it goes.
	Decide(branch Branch) bool
	// Recover may give an Unknown for the result of an operation that failed, or else gives nil.
	Recover(err error, operation string, place diag.Place) *Unknown
	// Tolerates reports whether a host's function deals with unknown arguments itself.
	// With spread, even their number or names are unknown: they arrive as one keyword, named by a placeholder.
	Tolerates(callee Value, spread bool) bool
}

// Branch is a condition that is unknown, or a loop over an Unknown, which runs once or not at all.
type Branch struct {
	About string
	Place diag.Place
	Loop  bool
	// Likely is the way to go, failing a reason for the other.
	Likely bool
}

// Named is a host's value that has a shorter name than it prints, for use inside a placeholder.
type Named interface{ ShortName() string }

// wholly gives the Unknown that a value is, or that it is nothing but the placeholder of. Otherwise it gives nil.
func (t *Thread) wholly(v Value) *Unknown {
	if t.Guesser == nil {
		return nil
	}
	if text, ok := v.(String); ok && t.doubts(v) {
		if trimmed := strings.TrimSpace(string(text)); trimmed == diag.Placeholder(diag.Unbracketed(trimmed)) {
			return unknown(trimmed)
		}
	}
	u, _ := v.(*Unknown)
	return u
}

// decide is the truth of a condition.
func (t *Thread) decide(condition Value, e *expr) bool {
	if u := t.wholly(condition); u != nil {
		return t.Guesser.Decide(Branch{About: u.About(), Place: e.place, Likely: !u.unlikely})
	}
	return Truth(condition)
}

// admits is decide for a loop's condition. An item in doubt is better shown than dropped.
func (t *Thread) admits(condition Value, e *expr) bool {
	if u, ok := condition.(*Unknown); ok {
		condition = u.same().likely(true)
	}
	return t.decide(condition, e)
}

// rounds gives what a loop goes over: for an Unknown, one item that is named after the loop's variable.
func (s *forStatement) rounds(t *Thread, sequence Value, depth int) Value {
	switch u := t.wholly(sequence); {
	case u == nil:
		return sequence
	// In a recursive loop, an unknown item has unknown children without end.
	case !t.Guesser.Decide(Branch{About: u.About(), Place: s.sequence.place, Loop: true, Likely: depth == 0}):
		return Tuple{}
	}
	return Tuple{unknownFor(s.target)}
}

// unpackable gives unknown parts for a value whose own cannot be counted.
func (t *Thread) unpackable(v Value, target *expr) Value {
	if u := t.wholly(v); u != nil {
		u.About()
		return unknownFor(target)
	}
	if items, ok := sequenceItems(v); ok && t.Guesser != nil && len(items) != len(target.operands) && t.holdsDoubt(v) {
		return unknownFor(target)
	}
	return v
}

// printable gives an Unknown for a value that Python can print and this package cannot.
func (t *Thread) printable(v Value, e *expr) Value {
	if t.Guesser == nil || is[String](v) || is[Undefined](v) || is[Strer](v) {
		return v
	}
	return t.attempt(v.TypeName, nil, func() Value { t.place = e.place; t.str(v); return v })
}

// unknownFor gives a value that can be assigned to a target, with a placeholder for each name in it.
func unknownFor(target *expr) Value {
	if target.kind == exprName || target.kind == exprAttr {
		return unknown(target.name)
	}
	parts := make(Tuple, len(target.operands))
	for i, operand := range target.operands {
		parts[i] = unknownFor(operand)
	}
	return parts
}

// guessLogic is "and" or "or" after an Unknown. The guess is put off until something branches on the result.
func (t *Thread) guessLogic(e *expr, first *Unknown, in *scope) Value {
	settles := e.name == "or"
	if first.Truth() == settles {
		return first.same()
	}
	second := t.eval(e.operands[1], in)
	if is[Bool](second) && Truth(second) == settles {
		return second
	}
	if is[Bool](second) {
		return first.same()
	}
	return unknown(first.About(), " ", e.name, " ", brief(second)).likely(Truth(second))
}

func (t *Thread) guessComparisons(e *expr, left Value, in *scope) Value {
	var guess Value = True
	for _, link := range e.operands[1:] {
		right := t.evalOperand(e, link.operands[0], in)
		u := t.doubtComparison(link.name, left, right)
		switch {
		case u == nil && !t.holds(link.name, left, right):
			return False
		case u != nil && u.unlikely:
			return u
		case u != nil:
			guess = u
		}
		left = right
	}
	return guess
}

// doubtComparison gives nil when the outcome does not depend on anything unknown.
// An unknown is guessed to differ from everything, and to be large, as a count that is tested against 0 is.
func (t *Thread) doubtComparison(op string, left, right Value) *Unknown {
	searches := op == "in" || op == "not in"
	switch {
	case !t.holdsDoubt(left) && !t.holdsDoubt(right):
		return nil
	case is[*Unknown](left) || is[*Unknown](right):
	case isNone(left) || isNone(right), left == Value(String("")), right == Value(String("")):
		return nil
	case searches && !t.doubts(left) && t.contains(right, left):
		return nil
	case searches && !t.doubts(left) && is[*Dict](right) && !t.holdsDoubt(Tuple(t.items(right))):
		return nil
	}
	likely := op == "!=" || op == "not in" || op[0] == '>' && t.holdsDoubt(left) || op[0] == '<' && !t.holdsDoubt(left)
	if list, ok := right.(*Unknown); ok && searches && list.Inclusive {
		likely = !likely
	}
	return unknown(brief(left), " ", op, " ", brief(right)).likely(likely)
}
