package jinja

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
)

func firstItem(t *Thread, v Value) Value { return orElse(t.pull(t.iterate(v)), absent("first", v)) }

// isReversible holds for what Python's reversed takes.
func isReversible(v Value) bool { return isSequence(v) || is[*dictView](v) }

func lastItem(t *Thread, v Value) Value {
	if !isReversible(v) {
		panic(fail(messages.New("jinja.needs_list", "function", "last", "type", v.TypeName())))
	}
	if _, ok := sequenceItems(v); ok || isString(v) || is[*numberRange](v) {
		return orElse(t.item(v, Int(-1)), absent("last", v))
	}
	return orElse(itemAt(t.items(v), Int(-1)), absent("last", v))
}

func reverseItems(t *Thread, v Value) Value {
	if isString(v) {
		return t.item(v, Slice{None, None, Int(-1)})
	}
	items := t.items(v)
	slices.Reverse(items)
	if isReversible(v) {
		return &generator{"reversed", overItems(items)}
	}
	return NewList(items...)
}

func mappingItems(t *Thread, v Value) Value {
	return t.generate(func() cursor {
		if d, ok := v.(*Dict); ok {
			return t.iterate(&dictView{d, viewItems})
		}
		if isUndefined(v) {
			return overItems(nil)
		}
		return overItems(t.pairs("items", v))
	})
}

// getter follows an attribute argument such as "a.0", if there is one. A fallback replaces what is undefined.
func (t *Thread) getter(attribute, fallback Value) func(Value) Value {
	var path []Value
	if dotted, ok := asString(attribute); ok {
		t.decode(dotted)
		for part := range strings.SplitSeq(dotted, ".") {
			t.step(1)
			path = append(path, indexOrKey(part))
		}
	} else if !isNone(attribute) {
		path = []Value{attribute}
	}
	return func(v Value) Value {
		t.step(len(path))
		for _, key := range path {
			if v = t.getItem(v, key); isUndefined(v) {
				v = orElse(fallback, v)
			}
		}
		return v
	}
}

func filterJoin(t *Thread, v Value, c invocation) Value {
	var separator, attribute Value = String(""), nil
	c.bind("d?", &separator, "attribute?", &attribute)
	get := t.getter(attribute, nil)
	return String(t.join(t.iterate(v), t.str(separator), func(item Value) string { return t.str(get(item)) }))
}

func filterSum(t *Thread, v Value, c invocation) Value {
	var attribute, total Value = nil, Int(0)
	c.bind("attribute?", &attribute, "start?", &total)
	if isString(total) {
		panic(c.invalid("start"))
	}
	get := t.getter(attribute, nil)
	for item := range t.each(t.iterate(v)) {
		total = t.binary("+", total, get(item))
	}
	return total
}

// filterBatch gives rows of a size. Like Jinja's, it reads the first item of the next row before it gives one.
func filterBatch(t *Thread, v Value, c invocation) Value {
	var size, filler Value
	c.bind("linecount", &size, "fill_with??", &filler)
	return t.generate(func() cursor {
		next, row := t.iterate(v), NewList()
		return func() Value {
			for item := range t.each(next) {
				if full := row; t.equal(Int(row.Len()), size) {
					row = NewList(item)
					return full
				}
				checkGrowth(row.Len())
				row.Items = append(row.Items, item)
			}
			last := row
			if row = NewList(); last.Len() == 0 {
				return nil
			}
			if filler == nil || !t.holds("<", Int(last.Len()), size) {
				return last
			}
			return t.binary("+", last, t.binary("*", NewList(filler), t.binary("-", size, Int(last.Len()))))
		}
	})
}

// filterSlice gives a number of columns, of which the first ones may be an item longer.
func filterSlice(t *Thread, v Value, c invocation) Value {
	var count int
	var filler Value
	c.bind("slices", &count, "fill_with??", &filler)
	return t.generate(func() cursor {
		rest := t.items(v)
		if count == 0 {
			panic(divisionByZero())
		}
		shortest, longer := len(rest)/count, len(rest)%count
		return counting(func(i int) Value {
			if i >= count {
				return nil
			}
			size := shortest
			if i < longer {
				size++
			}
			column := NewList(rest[:size:size]...)
			rest = rest[size:]
			if filler != nil && i >= longer {
				column.Items = append(column.Items, filler)
			}
			return column
		})
	})
}

// shift takes the first positional argument off a call.
func (c invocation) shift(param string) (Value, invocation) {
	if len(c.Positional) == 0 {
		panic(abort{missingArgument(c.name, param)})
	}
	return c.Positional[0], invocation{c.name, Args{c.Positional[1:], c.Keywords}}
}

func filterMap(t *Thread, v Value, c invocation) Value {
	return t.generate(func() cursor {
		if !Truth(v) {
			return overItems(nil)
		}
		if len(c.Positional) == 0 {
			var attribute, fallback Value
			c.bind("attribute", &attribute, "default??", &fallback)
			return t.transform(t.iterate(v), t.getter(attribute, fallback))
		}
		name, rest := c.shift("filter")
		return t.transform(t.iterate(v), func(item Value) Value { return t.applyFilter(c.text("filter", name), item, rest.Args) })
	})
}

// filterSelect is select, reject, selectattr and rejectattr.
func filterSelect(t *Thread, v Value, c invocation) Value {
	return t.generate(func() cursor {
		if !Truth(v) {
			return overItems(nil)
		}
		var attribute Value
		if strings.HasSuffix(c.name, "attr") {
			attribute, c = c.shift("attribute")
		}
		get, test, wanted := t.getter(attribute, nil), identity, strings.HasPrefix(c.name, "select")
		if len(c.Positional) > 0 {
			name, rest := c.shift("test")
			test = func(item Value) Value { return t.applyTest(c.text("test", name), item, rest.Args) }
		}
		return t.keep(t.iterate(v), func(item Value) bool { return Truth(test(get(item))) == wanted })
	})
}
