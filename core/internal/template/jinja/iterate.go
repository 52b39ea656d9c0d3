package jinja

import (
	"slices"
	"unicode/utf8"

	"github.com/increlab/increlab/core/messages"
)

// cursor is Iterator inside the package: it gives the next item, or nil at the end, and raises its errors.
type cursor func() Value

type generator struct {
	name string
	next cursor
}

// NewGenerator returns a lazy, always true value that can be looped over once.
func NewGenerator(typeName string, next Iterator) Value {
	return &generator{typeName, func() Value { return must(next()) }}
}

func (g *generator) TypeName() string { return g.name }

func (g *generator) Iterate(t *Thread) Iterator { return t.export(g.next) }

// generate is a Python generator: nothing runs, and so nothing fails, until its first item is asked for.
func (t *Thread) generate(start func() cursor) Value {
	// It takes about this much memory, and its making is otherwise cheap.
	t.step(4)
	var next cursor
	return &generator{"generator", func() Value {
		if next == nil {
			next = start()
		}
		return next()
	}}
}

// export makes a cursor safe to hand to a host.
func (t *Thread) export(next cursor) Iterator {
	return func() (Value, error) { return guard(t, func() Value { return t.pull(next) }) }
}

// counting asks at for the items 0, 1, 2… until it gives nil, and never again after that.
func counting(at func(i int) Value) cursor {
	i, done := 0, false
	return func() Value {
		if done {
			return nil
		}
		item := at(i)
		i, done = i+1, item == nil
		return item
	}
}

func overItems(items []Value) cursor { return overList(&List{Items: items}) }

// overList sees what is added to the list meanwhile, as Python does.
func overList(list *List) cursor {
	return counting(func(i int) Value {
		if i >= len(list.Items) {
			return nil
		}
		return list.Items[i]
	})
}

func overCharacters(s string) cursor {
	return func() Value {
		_, size := utf8.DecodeRuneInString(s)
		if size == 0 {
			return nil
		}
		first := s[:size]
		s = s[size:]
		return String(first)
	}
}

// overUnchanged is counting over a dict or a set, whose size Python does not allow to change meanwhile.
func overUnchanged(typeName string, collection Sized, at func(i int) Value) cursor {
	size := collection.Len()
	return counting(func(i int) Value {
		if collection.Len() != size {
			panic(fail(messages.New("jinja.changed_in_loop", "type", typeName)))
		}
		if i >= size {
			return nil
		}
		return at(i)
	})
}

// tryIterate gives nil for a value that cannot be looped over.
func (t *Thread) tryIterate(v Value) cursor {
	switch v := v.(type) {
	case *List:
		return overList(v)
	case Tuple, *group:
		items, _ := asTuple(v)
		return overItems(items)
	case String, markup:
		s, _ := asString(v)
		return overCharacters(s)
	case *numberRange:
		return counting(v.at)
	case *Dict:
		return t.tryIterate(&dictView{v, viewKeys})
	case *dictView:
		return overUnchanged("dict", v.dict, v.at)
	case *Set:
		members := v.ordered(t)
		return overUnchanged("set", v, func(i int) Value { return members[i] })
	case Undefined:
		return overItems(nil)
	case *generator:
		return v.next
	case *loop:
		return func() Value { panic(unsupported("for … in loop")) }
	case Iterable:
		next := v.Iterate(t)
		return func() Value { return must(next()) }
	case interface{ Keys() []Value }:
		keys := v.Keys()
		t.reserveItems(len(keys))
		return overItems(keys)
	}
	return nil
}

func (t *Thread) iterate(v Value) cursor {
	next := t.tryIterate(v)
	if next == nil {
		panic(fail(messages.New("jinja.not_iterable", "type", v.TypeName())))
	}
	return next
}

// pull takes one item, for one step. It counts as recursion, since generators can be chained without end.
func (t *Thread) pull(next cursor) Value {
	t.descend()
	item := next()
	t.ascend()
	return item
}

// each lets a for statement range over a cursor.
func (t *Thread) each(next cursor) func(yield func(Value) bool) {
	return func(yield func(Value) bool) {
		for {
			if item := t.pull(next); item == nil || !yield(item) {
				return
			}
		}
	}
}

func (t *Thread) keep(next cursor, wanted func(Value) bool) cursor {
	return func() Value {
		for {
			if item := t.pull(next); item == nil || wanted(item) {
				return item
			}
		}
	}
}

func (t *Thread) transform(next cursor, change func(Value) Value) cursor {
	return func() Value {
		if item := t.pull(next); item != nil {
			return change(item)
		}
		return nil
	}
}

// items gives a fresh slice of all that v yields.
func (t *Thread) items(v Value) []Value {
	if list, ok := v.(*List); ok {
		t.reserveItems(list.Len())
		return slices.Clone(list.Items)
	}
	if s, ok := asString(v); ok {
		checkGrowth(t.runeCount(s) - 1)
	}
	return t.collect(t.iterate(v))
}

func (t *Thread) collect(next cursor) []Value {
	var items []Value
	for item := range t.each(next) {
		checkGrowth(len(items))
		items = append(items, item)
	}
	return items
}

// unpack gives the items of v, of which there must be count.
func (t *Thread) unpack(v Value, count int) []Value {
	items, ok := asTuple(v)
	if !ok {
		items = t.items(v)
	}
	if len(items) != count {
		panic(fail(messages.New("jinja.unpack", "wanted", count, "got", len(items))))
	}
	return items
}

// tryLength is Python's len.
func (t *Thread) tryLength(v Value) (int, bool) {
	if s, ok := asString(v); ok {
		return t.runeCount(s), true
	}
	switch v := v.(type) {
	case Sized:
		return v.Len(), true
	case Undefined:
		return 0, true
	case *loop:
		return v.length(t), true
	}
	return 0, false
}

func (t *Thread) length(v Value) int {
	length, ok := t.tryLength(v)
	if !ok {
		panic(fail(messages.New("jinja.no_length", "type", v.TypeName())))
	}
	return length
}
