package jinja

import (
	"slices"

	"github.com/increlab/increlab/core/internal/diag"
)

// evalGuessing is evalOperation for a Thread with a Guesser. It gives nil to leave an operation to the usual rules.
func (t *Thread) evalGuessing(e *expr, first Value, in *scope) Value {
	u, _ := first.(*Unknown)
	switch e.kind {
	case exprNot:
		if u != nil {
			return unknown("not ", u.About()).likely(u.unlikely)
		}
	case exprLogic:
		if u != nil {
			return t.guessLogic(e, u, in)
		}
	case exprCompare:
		return t.guessComparisons(e, first, in)
	case exprAttr:
		return t.guessAttr(e, first)
	case exprItem:
		return t.guessItem(first, t.evalOperand(e, e.operands[1], in))
	case exprBinary:
		second := t.evalOperand(e, e.operands[1], in)
		about := func() string { return brief(first) + " " + e.name + " " + brief(second) }
		return t.attempt(about, []Value{first, second}, func() Value { return t.evalBinary(e, first, second) })
	case exprCall:
		return t.guessCall(e, first, t.evalArgs(e, in))
	case exprFilter, exprTest:
		return t.guessFilter(e, first, t.evalArgs(e, in))
	}
	return nil
}

// attempt runs an operation. If it fails for want of one of its operands, or the host excuses it, its result is unknown.
func (t *Thread) attempt(about func() string, operands []Value, operation func() Value) Value {
	result, err := guard(t, operation)
	if err == nil {
		return result
	}
	if code := diag.CodeOf(err); (code == diag.TemplateError || code == diag.Unsupported) && slices.ContainsFunc(operands, t.holdsDoubt) {
		return unknown(about())
	}
	if u := t.Guesser.Recover(err, about(), t.place); u != nil {
		return u
	}
	panic(abort{err})
}

// derive is attempt for a function of its operands. A result in which a doubtful operand has left no
// whole placeholder, such as a length or a hash, would pass for a fact, and is unknown instead.
func (t *Thread) derive(about func() string, operands []Value, operation func() Value) Value {
	result := t.attempt(about, operands, operation)
	if slices.ContainsFunc(operands, t.doubts) && !t.showsDoubt(result) {
		return unknown(about())
	}
	return result
}

func (t *Thread) guessAttr(e *expr, owner Value) Value {
	found := t.attempt(func() string { return spellName(e) }, nil, func() Value { return t.getAttr(owner, e.name) })
	method, ok := found.(*builtin)
	if !ok || !t.doubts(owner) {
		return found
	}
	return &builtin{method.name, func(t *Thread, c invocation) Value {
		about := func() string { return briefCall(brief(owner)+"."+c.name, c.Args) }
		if hasName(c.name, "split", "rsplit", "splitlines", "partition", "rpartition") {
			// How many parts a placeholder hides cannot be told.
			return unknown(about())
		}
		return t.derive(about, []Value{owner}, func() Value { return method.run(t, c) })
	}}
}

func (t *Thread) guessItem(owner, key Value) Value {
	operands := []Value{key}
	if s, ok := key.(Slice); ok {
		operands = []Value{s.Start, s.Stop, s.Step}
	}
	if isString(owner) {
		operands = append(operands, owner)
	}
	about := func() string { return brief(owner) + "[" + brief(key) + "]" }
	found := t.derive(about, operands, func() Value { return t.getItem(owner, key) })
	if isUndefined(found) && is[*List](owner) && t.holdsDoubt(owner) {
		return unknown(about())
	}
	return found
}

func (t *Thread) guessCall(e *expr, callee Value, args Args) Value {
	call := func() Value { return t.call(callee, args) }
	about := func() string { return briefCall(spellName(e.operands[0]), args) }
	operands := args.values()
	spread := slices.ContainsFunc(args.Keywords, func(keyword Keyword) bool { return diag.HasPlaceholder(keyword.Name) })
	method, _ := callee.(*builtin)
	switch {
	case isUndefined(callee), is[*Unknown](callee):
		return call()
	case t.Guesser.Tolerates(callee, spread):
		return t.attempt(about, nil, call)
	case spread && t.Guesser.Doubting():
		return unknown(about())
	case is[*Macro](callee), is[*loop](callee):
		return call()
	case method == nil:
		return t.derive(about, t.withDeepDoubt(e.operands[0].name, operands), call)
	case hasName(method.name, "append", "extend", "insert", "update", "add", "namespace", "cycler"):
		return t.attempt(about, operands, call)
	case hasName(method.name, "get", "pop", "setdefault"):
		operands = operands[:min(1, len(operands))]
	}
	return t.derive(about, operands, call)
}

func (t *Thread) guessFilter(e *expr, v Value, args Args) Value {
	operands := append(append(make([]Value, 0, 4), args.values()...), v)
	if e.kind == exprTest {
		test := func() Value { return t.applyTest(e.name, v, args) }
		switch {
		case tests()[e.name] == nil, is[*Unknown](v):
			return test()
		case len(operands) > 1 && slices.ContainsFunc(operands, t.doubts):
			return must(unknown(brief(v)).Test(t, e.name, args))
		}
		return t.attempt(func() string { return brief(v) + " is " + e.name }, operands, test)
	}
	filter := func() Value { return t.applyFilter(e.name, v, args) }
	if filters()[e.name] == nil && t.hostFilter(e.name) == nil || hasName(e.name, "default", "d") {
		return filter()
	}
	return t.derive(func() string { return brief(v) + " | " + e.name }, t.withDeepDoubt(e.name, operands), filter)
}

// withDeepDoubt adds a doubtful operand for a function that would count or escape the placeholders inside the others.
func (t *Thread) withDeepDoubt(function string, operands []Value) []Value {
	if hasName(function, "tojson", "toyaml", "urlencode", "length", "count") && slices.ContainsFunc(operands, t.holdsDoubt) {
		return append(operands, unknown(function))
	}
	return operands
}

func (a Args) values() []Value {
	values := slices.Clip(a.Positional)
	for _, keyword := range a.Keywords {
		values = append(values, keyword.Value)
	}
	return values
}

func hasName(name string, names ...string) bool { return slices.Contains(names, name) }

// spellName spells a dotted name as the template does.
func spellName(e *expr) string {
	name := e.name
	for ; e.kind == exprAttr && len(name) < 100; e = e.operands[0] {
		if owner := e.operands[0]; owner.kind == exprAttr || owner.kind == exprName {
			name = owner.name + "." + name
		}
	}
	return name
}

// doubts reports whether a value is an Unknown, or a text with a placeholder in it.
func (t *Thread) doubts(v Value) bool {
	if named, ok := v.(Named); ok {
		v = String(named.ShortName())
	}
	if text, ok := asString(v); ok && t.Guesser.Doubting() {
		t.scan(len(text) / decodeCost)
		return diag.HasPlaceholder(text)
	}
	return is[*Unknown](v)
}

// holdsDoubt is doubts, for a value or anything in it.
func (t *Thread) holdsDoubt(v Value) bool { return t.anyPart(v, t.doubts, 0) }

// showsDoubt reports whether a result has a placeholder, and none that was cut in two. A generator may yet give one.
func (t *Thread) showsDoubt(v Value) bool {
	cut := func(part Value) bool {
		text, _ := asString(part)
		return diag.HasCutPlaceholder(text)
	}
	return is[*generator](v) || t.holdsDoubt(v) && !t.anyPart(v, cut, 0)
}

// anyPart looks only a few levels deep, which also ends the search of a list that holds itself.
func (t *Thread) anyPart(v Value, holds func(Value) bool, depth int) bool {
	const deepest = 4
	if holds(v) {
		return true
	}
	if depth == deepest || !t.Guesser.Doubting() {
		return false
	}
	parts, _ := sequenceItems(v)
	if dict, ok := v.(*Dict); ok {
		for _, entry := range dict.entries {
			parts = append(parts, entry.Key, entry.Value)
		}
	}
	t.scan(len(parts) * valueBytes)
	return slices.ContainsFunc(parts, func(part Value) bool { return t.anyPart(part, holds, depth+1) })
}
