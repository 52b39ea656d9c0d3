package jinja

import (
	"slices"
	"strings"
)

// sortKey is getter, with strings in lower case unless caseSensitive.
func (t *Thread) sortKey(attribute, fallback Value, caseSensitive bool) func(Value) Value {
	get := t.getter(attribute, fallback)
	return func(item Value) Value {
		key := get(item)
		if s, ok := asString(key); ok && !caseSensitive {
			return String(t.lower(s))
		}
		return key
	}
}

func filterSort(t *Thread, v Value, c invocation) Value {
	var reverse int
	var caseSensitive bool
	var attribute Value
	c.bind("reverse?", &reverse, "case_sensitive?", &caseSensitive, "attribute?", &attribute)
	paths, _ := asString(attribute)
	if !strings.Contains(paths, ",") {
		return NewList(t.sorted(t.items(v), reverse != 0, t.sortKey(attribute, nil, caseSensitive), t.compareUnlessEqual)...)
	}
	var keys []func(Value) Value
	for path := range strings.SplitSeq(paths, ",") {
		keys = append(keys, t.sortKey(String(path), nil, caseSensitive))
	}
	return NewList(t.sorted(t.items(v), reverse != 0, func(item Value) Value {
		all := make(Tuple, len(keys))
		for i, key := range keys {
			all[i] = key(item)
		}
		return all
	}, t.compare)...)
}

// compareUnlessEqual lets equal keys pass even if they have no order, as they do inside the lists that Jinja sorts by.
func (t *Thread) compareUnlessEqual(a, b Value) int {
	if !isString(a) && !isNumber(a) && t.equal(a, b) {
		return 0
	}
	return t.compare(a, b)
}

func filterDictSort(t *Thread, v Value, c invocation) Value {
	caseSensitive, by, reverse := false, "key", 0
	c.bind("case_sensitive?", &caseSensitive, "by?", &by, "reverse?", &reverse)
	index := slices.Index([]string{"key", "value"}, by)
	if index < 0 {
		panic(c.invalid("by"))
	}
	return NewList(t.sorted(t.pairs(c.name, v), reverse != 0, t.sortKey(Int(index), nil, caseSensitive), t.compare)...)
}

// group is the named tuple that groupby gives.
type group struct {
	grouper Value
	members *List
}

func (*group) TypeName() string { return "tuple" }

func (*group) Len() int { return 2 }

func (g *group) attribute(t *Thread, name string) Value {
	switch name {
	case "grouper":
		return g.grouper
	case "list":
		return g.members
	}
	return Tuple{g.grouper, g.members}.attribute(t, name)
}

func filterGroupBy(t *Thread, v Value, c invocation) Value {
	var attribute, fallback Value
	var caseSensitive bool
	c.bind("attribute", &attribute, "default??", &fallback, "case_sensitive?", &caseSensitive)
	key, grouper := t.sortKey(attribute, fallback, caseSensitive), t.getter(attribute, fallback)
	groups := NewList()
	var current *group
	var currentKey Value
	for _, item := range t.sorted(t.items(v), false, key, t.compare) {
		if itemKey := key(item); current == nil || !t.equal(itemKey, currentKey) {
			t.step(1)
			current, currentKey = &group{grouper(item), NewList()}, itemKey
			groups.Items = append(groups.Items, current)
		}
		current.members.Items = append(current.members.Items, item)
	}
	return groups
}

func (t *Thread) keyArguments(c invocation) func(Value) Value {
	var caseSensitive bool
	var attribute Value
	c.bind("case_sensitive?", &caseSensitive, "attribute?", &attribute)
	return t.sortKey(attribute, nil, caseSensitive)
}

func filterUnique(t *Thread, v Value, c invocation) Value {
	key, seen := t.keyArguments(c), NewDict()
	return t.generate(func() cursor {
		return t.keep(t.iterate(v), func(item Value) bool { return t.put(seen, key(item), None) })
	})
}

// filterExtreme is min and max.
func filterExtreme(t *Thread, v Value, c invocation) Value {
	key, better := t.keyArguments(c), "<"
	if c.name == "max" {
		better = ">"
	}
	var best, bestKey Value
	for item := range t.each(t.iterate(v)) {
		if itemKey := key(item); best == nil || t.holds(better, itemKey, bestKey) {
			best, bestKey = item, itemKey
		}
	}
	return orElse(best, absent(c.name, v))
}
