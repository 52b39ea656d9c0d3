package native

import (
	"regexp/syntax"
	"slices"
)

// MayBeEmpty reports whether a pattern can match no characters. After such a match engines go on from different places.
func MayBeEmpty(p *syntax.Regexp) bool {
	switch p.Op {
	case syntax.OpLiteral, syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL, syntax.OpNoMatch:
		return false
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return !slices.ContainsFunc(p.Sub, func(sub *syntax.Regexp) bool { return !MayBeEmpty(sub) })
	case syntax.OpAlternate:
		return slices.ContainsFunc(p.Sub, MayBeEmpty)
	case syntax.OpRepeat:
		return p.Min == 0 || MayBeEmpty(p.Sub[0])
	default:
		return true
	}
}
