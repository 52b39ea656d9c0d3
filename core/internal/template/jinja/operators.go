package jinja

import "slices"

// unary applies "-", "+" or "abs".
func (t *Thread) unary(op string, v Value) Value {
	if custom, ok := v.(HasUnary); ok {
		if result := must(custom.Unary(t, op)); result != nil {
			return result
		}
	}
	if !isNumber(v) {
		panic(badOperand(op, v))
	}
	if op == "-" || op == "abs" && isNegative(v) {
		return t.arithmetic("*", v, Int(-1))
	}
	return t.arithmetic("*", v, Int(1))
}

func (t *Thread) binary(op string, a, b Value) Value {
	if isNumber(a) && isNumber(b) {
		return t.arithmetic(op, a, b)
	}
	if op == "%" && isString(a) {
		return t.interpolate(a, b)
	}
	result := t.hostBinary(op, a, b, false)
	if result == nil {
		result = t.hostBinary(op, b, a, true)
	}
	if result == nil {
		result = t.collectionBinary(op, a, b)
	}
	if result == nil {
		panic(t.badOperands(op, a, b))
	}
	return result
}

func (t *Thread) hostBinary(op string, receiver, other Value, reversed bool) Value {
	if custom, ok := receiver.(HasBinary); ok {
		return must(custom.Binary(t, op, other, reversed))
	}
	return nil
}

// collectionBinary gives nil when the operator does not apply.
func (t *Thread) collectionBinary(op string, a, b Value) Value {
	switch op {
	case "+":
		return t.add(a, b)
	case "-":
		return t.subtract(a, b)
	case "*":
		if isInteger(a) {
			a, b = b, a
		}
		if isInteger(b) {
			return t.multiply(a, sliceBound(b, 0))
		}
	}
	return nil
}

func (t *Thread) add(a, b Value) Value {
	switch {
	case is[String](a) && is[String](b):
		return String(t.concatenate(t.str(a), t.str(b)))
	case isString(a) && isString(b):
		return markup(t.concatenate(string(t.escape(a)), string(t.escape(b))))
	}
	x, y, alike := sequencesAlike(a, b)
	if !alike {
		return nil
	}
	t.reserveItems(len(x) + len(y))
	return sequenceLike(a, slices.Concat(x, y))
}

func (t *Thread) multiply(v Value, count int) Value {
	if s, ok := asString(v); ok {
		return stringLike(v, t.repeat(s, count))
	}
	items, ok := sequenceItems(v)
	if !ok {
		return nil
	}
	if len(items) == 0 || count < 0 {
		count = 0
	}
	t.reserveItems(product(len(items), count))
	return sequenceLike(v, slices.Repeat(items, count))
}

// subtract is the difference of sets. A dict's keys or items count as a set, and take any iterable with them.
func (t *Thread) subtract(a, b Value) Value {
	x, xIsSet := a.(*Set)
	if xIsSet && is[*Set](b) {
		return x.difference(t, b)
	}
	if !isSetView(a) && !isSetView(b) {
		return nil
	}
	t.requireDefined(a)
	result := t.newSet(a)
	result.removeAll(t, b)
	return result
}

// sequenceItems gives the items of a list or a tuple, which must not be changed.
func sequenceItems(v Value) ([]Value, bool) {
	if list, ok := v.(*List); ok {
		return list.Items, true
	}
	return asTuple(v)
}

// sequencesAlike gives the items of two lists or two tuples.
func sequencesAlike(a, b Value) (x, y []Value, alike bool) {
	x, xOK := sequenceItems(a)
	y, yOK := sequenceItems(b)
	return x, y, xOK && yOK && is[*List](a) == is[*List](b)
}

func sequenceLike(model Value, items []Value) Value {
	if is[*List](model) {
		return NewList(items...)
	}
	return Tuple(items)
}
