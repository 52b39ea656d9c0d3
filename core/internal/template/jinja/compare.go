package jinja

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
)

// holds applies a comparison operator.
func (t *Thread) holds(op string, a, b Value) bool {
	switch op {
	case "==":
		return t.equal(a, b)
	case "!=":
		return !t.equal(a, b)
	case "in":
		return t.contains(b, a)
	case "not in":
		return !t.contains(b, a)
	}
	switch sign, ordered := t.order(op, a, b); {
	case !ordered:
		return false
	case sign == 0:
		return op == "<=" || op == ">="
	default:
		return (sign < 0) == (op[0] == '<')
	}
}

// compareCost is what one comparison costs, in bytes. It is under a step, so that a long list can be sorted.
const compareCost = bytesPerStep / 2

func (t *Thread) equal(a, b Value) bool {
	t.scan(compareCost)
	if custom, ok := a.(Equaler); ok {
		return custom.Equal(b)
	}
	if custom, ok := b.(Equaler); ok {
		return custom.Equal(a)
	}
	if isString(a) && isString(b) || isNumber(a) && isNumber(b) {
		sign, ordered := t.order("==", a, b)
		return ordered && sign == 0
	}
	if x, y, alike := sequencesAlike(a, b); alike {
		return is[*List](a) && a == b || len(x) == len(y) && t.firstDifference(x, y) == len(x)
	}
	if isSetLike(a) && isSetLike(b) {
		return t.length(a) == t.length(b) && t.isSubset(a, b)
	}
	switch x := a.(type) {
	case *Dict:
		y, ok := b.(*Dict)
		return ok && t.equalDicts(x, y)
	case *numberRange:
		y, ok := b.(*numberRange)
		return ok && x.sameNumbers(y)
	case Undefined:
		// While dbt parses, an inline if gives an Undefined of another class than the rest.
		y, ok := b.(Undefined)
		return ok && (!t.Lenient || x.fromCondition == y.fromCondition)
	case Tuple, Slice:
		return false
	}
	return a == b
}

// firstDifference gives the index at which two sequences differ, or at which the shorter ends.
func (t *Thread) firstDifference(x, y []Value) int {
	check(t.Enter())
	defer t.Leave()
	i := 0
	for i < len(x) && i < len(y) && t.equal(x[i], y[i]) {
		i++
	}
	return i
}

func (t *Thread) equalDicts(x, y *Dict) bool {
	if x == y || x.Len() != y.Len() {
		return x == y
	}
	check(t.Enter())
	defer t.Leave()
	for _, entry := range x.Entries() {
		if other := y.Get(t.hash(entry.Key)); other == nil || !t.equal(entry.Value, other) {
			return false
		}
	}
	return true
}

// compare is order for sorting. Where some values have no order, Python's result is an accident of its algorithm.
func (t *Thread) compare(a, b Value) int {
	sign, ordered := t.order("<", a, b)
	if !ordered {
		panic(unsupported("sort(" + a.TypeName() + ", " + b.TypeName() + ")"))
	}
	return sign
}

// order gives the sign of a minus b. A NaN, or two sets of which neither holds the other, are not ordered.
func (t *Thread) order(op string, a, b Value) (sign int, ordered bool) {
	t.scan(compareCost)
	x, xIsText := asString(a)
	y, yIsText := asString(b)
	switch {
	case xIsText && yIsText:
		t.scan(min(len(x), len(y)))
		return strings.Compare(x, y), true
	case isNumber(a) && isNumber(b):
		return t.orderNumbers(a, b)
	case isSetLike(a) && isSetLike(b):
		if sign = cmp.Compare(t.length(a), t.length(b)); sign > 0 {
			a, b = b, a
		}
		return sign, t.isSubset(a, b)
	}
	if x, y, alike := sequencesAlike(a, b); alike {
		return t.orderSequences(op, x, y)
	}
	if sign, ok := hostOrder(a, b); ok {
		return sign, true
	}
	if sign, ok := hostOrder(b, a); ok {
		return -sign, true
	}
	panic(t.badOperands(op, a, b))
}

func hostOrder(a, b Value) (int, bool) {
	if custom, ok := a.(Ordered); ok {
		return custom.Compare(b)
	}
	return 0, false
}

func (t *Thread) orderSequences(op string, x, y []Value) (sign int, ordered bool) {
	i := t.firstDifference(x, y)
	if i == len(x) || i == len(y) {
		return cmp.Compare(len(x), len(y)), true
	}
	check(t.Enter())
	defer t.Leave()
	return t.order(op, x[i], y[i])
}

// orderNumbers is exact, even between a float and an integer that no float can hold.
func (t *Thread) orderNumbers(a, b Value) (sign int, ordered bool) {
	if isNaN(a) || isNaN(b) {
		return 0, false
	}
	x, xIsInt := asInt(a)
	y, yIsInt := asInt(b)
	if xIsInt && yIsInt {
		return cmp.Compare(x, y), true
	}
	f, _ := asFloat(a)
	g, _ := asFloat(b)
	if f != g || is[Float](a) && is[Float](b) {
		return cmp.Compare(f, g), true
	}
	return t.exactly(a).Cmp(t.exactly(b)), true
}

func (t *Thread) exactly(number Value) *big.Float {
	if f, ok := number.(Float); ok {
		return big.NewFloat(float64(f))
	}
	t.scan(bytesPerStep + asBig(number).BitLen())
	return new(big.Float).SetInt(asBig(number))
}

// contains is "item in whole".
func (t *Thread) contains(whole, item Value) bool {
	switch whole := whole.(type) {
	case Container:
		return must(whole.Contains(t, item))
	case String, markup:
		s, _ := asString(whole)
		t.scan(len(s))
		return strings.Contains(s, invocation{name: "in"}.text("item", item))
	case *Dict:
		return whole.has(t.hash(item))
	case *Set:
		return whole.has(t, item)
	case *dictView:
		if whole.kind != viewValues {
			return whole.has(t, item)
		}
	case *numberRange:
		if n, ok := asInt(item); ok {
			return whole.has(n)
		}
	}
	if items, ok := sequenceItems(whole); ok {
		return t.indexOf(items, item) >= 0
	}
	return t.keep(t.iterate(whole), func(v Value) bool { return t.equal(v, item) })() != nil
}

func (t *Thread) indexOf(items []Value, wanted Value) int {
	return slices.IndexFunc(items, func(item Value) bool { return t.equal(item, wanted) })
}

// sorted is a stable sort by key, which stays stable in reverse.
func (t *Thread) sorted(items []Value, reverse bool, key func(Value) Value, compare func(a, b Value) int) []Value {
	type keyed struct {
		key   Value
		index int
	}
	t.reserveItems(len(items))
	keys := make([]keyed, len(items))
	for i, item := range items {
		keys[i] = keyed{key(item), i}
	}
	slices.SortFunc(keys, func(a, b keyed) int {
		sign := compare(a.key, b.key)
		if reverse {
			sign = -sign
		}
		return cmp.Or(sign, a.index-b.index)
	})
	result := make([]Value, len(items))
	for i, k := range keys {
		result[i] = items[k.index]
	}
	return result
}

func identity(v Value) Value { return v }
