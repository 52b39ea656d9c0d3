package postgres

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
)

// PostgreSQL takes the longest match of a pattern, and RE2 the first that its priorities reach: of "ab", a|ab is all to one and "a" to the other.

// machine is a pattern's automaton. A list of its states is in RE2's order of priority.
type machine struct{ *syntax.Prog }

func parse(pattern *regexp.Regexp) *syntax.Regexp {
	tree, _ := syntax.Parse(pattern.String(), syntax.Perl) // It has been compiled.
	return tree.Simplify()
}

func compile(tree *syntax.Regexp) machine {
	program, _ := syntax.Compile(tree) // It never fails.
	return machine{program}
}

// reach adds the states that follow from one without reading, where the assertions in context hold.
func (m machine) reach(reached []uint32, state uint32, context syntax.EmptyOp) []uint32 {
	if slices.Contains(reached, state) {
		return reached
	}
	reached = append(reached, state)
	switch in := m.Inst[state]; {
	case in.Op == syntax.InstAlt:
		return m.reach(m.reach(reached, in.Out, context), in.Arg, context)
	case in.Op == syntax.InstNop, in.Op == syntax.InstCapture, in.Op == syntax.InstEmptyWidth && syntax.EmptyOp(in.Arg)&^context == 0:
		return m.reach(reached, in.Out, context)
	}
	return reached
}

// step reads next, which is -1 at the end, and reports whether a match ends before it. With first, a match drops the states after it.
func (m machine) step(states []uint32, previous, next rune, first bool) (after []uint32, matched bool) {
	var reached []uint32
	for _, state := range states {
		reached = m.reach(reached, state, syntax.EmptyOpContext(previous, next))
	}
	for _, state := range reached {
		in := m.Inst[state]
		if matched = matched || in.Op == syntax.InstMatch; matched && first {
			break
		}
		if next >= 0 && len(in.Rune) > 0 && in.MatchRune(next) {
			after = append(after, in.Out)
		}
	}
	return after, matched
}

// alphabet has a character of each class that the pattern tells apart, and the end of the text.
func (m machine) alphabet() []rune {
	letters := []rune{-1, 0, '0', ':', 'A', '[', '_', 'a', '{'}
	for _, in := range m.Inst {
		for _, r := range in.Rune {
			letters = append(letters, r, r+1)
		}
	}
	slices.Sort(letters)
	return slices.Compact(letters)
}

// firstIsLongest reports whether the two engines are known to agree on every text. It runs both on all texts at once.
func firstIsLongest(pattern *regexp.Regexp) bool {
	const mostStates, mostVisits = 200, 500
	tree := parse(pattern)
	m := compile(tree)
	if len(m.Inst) > mostStates || splitsOtherwise(tree) {
		return false
	}
	type visit struct {
		first, all []uint32
		previous   rune
	}
	start, letters, seen := []uint32{uint32(m.Start)}, m.alphabet(), map[string]bool{}
	for queue := []visit{{start, start, -1}, {start, start, ' '}, {start, start, 'a'}}; len(queue) > 0; queue = queue[1:] {
		for _, next := range letters {
			first, found := m.step(queue[0].first, queue[0].previous, next, true)
			all, exists := m.step(queue[0].all, queue[0].previous, next, false)
			if exists && !found || len(seen) > mostVisits {
				return false
			}
			if key := fmt.Sprint(first, all, syntax.IsWordChar(next)); len(all) > 0 && !seen[key] {
				seen[key], queue = true, append(queue, visit{first, all, next})
			}
		}
	}
	return true
}

// splitsOtherwise reports a part that may share out the same match differently among the groups.
func splitsOtherwise(tree *syntax.Regexp) bool {
	repeats := tree.Op == syntax.OpStar || tree.Op == syntax.OpPlus || tree.Op == syntax.OpQuest
	isEmpty := func(sub *syntax.Regexp) bool { return sub.Op == syntax.OpEmptyMatch }
	return repeats && tree.Flags&syntax.NonGreedy != 0 || repeats && tree.Op != syntax.OpQuest && tree.MaxCap() > 0 ||
		tree.Op == syntax.OpAlternate && slices.ContainsFunc(tree.Sub, isEmpty) || slices.ContainsFunc(tree.Sub, splitsOtherwise)
}
