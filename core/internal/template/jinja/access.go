package jinja

import "strconv"

// attributed is HasAttrs for this package's own types. It gives nil for no such attribute.
type attributed interface {
	attribute(t *Thread, name string) Value
}

// attribute is Python's getattr, or nil.
func (t *Thread) attribute(v Value, name string) Value {
	t.scan(len(name))
	switch v := v.(type) {
	case attributed:
		return v.attribute(t, name)
	case HasAttrs:
		return must(v.Attr(t, name))
	}
	return nil
}

// getAttr is v.name: an attribute, or else an item.
func (t *Thread) getAttr(v Value, name string) Value {
	v = t.substitute(v)
	if u, ok := v.(Undefined); ok {
		return u.lenientAttribute(name)
	}
	if found := t.attribute(v, name); found != nil {
		return found
	}
	var found Value
	if dict, ok := v.(*Dict); ok {
		found = dict.Get(name)
	} else {
		found = t.item(v, String(name))
	}
	if found == nil {
		return Undefined{Name: name, Owner: v}
	}
	return found
}

// getItem is v[key]: an item, or else an attribute. Jinja leaves slices to Python, so those fail instead.
func (t *Thread) getItem(v, key Value) Value {
	v = t.substitute(v)
	if isUndefined(v) {
		return v
	}
	if found := t.item(v, key); found != nil {
		return found
	}
	if is[Slice](key) {
		panic(badOperand("[:]", v))
	}
	if name, ok := asString(key); ok {
		return orElse(t.attribute(v, name), Undefined{Name: name, Owner: v})
	}
	name := key.TypeName()
	if index, ok := key.(Int); ok {
		name = strconv.Itoa(int(index))
	}
	return Undefined{Name: name, Owner: v, key: key}
}

// item is Python's v[key], or nil.
func (t *Thread) item(v, key Value) Value {
	switch v := v.(type) {
	case *Dict:
		if hash, unhashable := t.tryHash(key); unhashable == nil {
			return v.Get(hash)
		}
	case String:
		return t.stringItem(string(v), key)
	case markup:
		return markUp(t.stringItem(string(v), key))
	case *List:
		if s, ok := key.(Slice); ok {
			return NewList(t.sliceItems(v.Items, s)...)
		}
		return itemAt(v.Items, key)
	case Tuple, *group:
		items, _ := asTuple(v)
		if s, ok := key.(Slice); ok {
			return Tuple(t.sliceItems(items, s))
		}
		return itemAt(items, key)
	case *numberRange:
		return v.item(t, key)
	case Indexable:
		return must(v.Index(t, key))
	}
	return nil
}

// position turns an index, which may count from the end, into an offset in a sequence of that length.
func position(key Value, length int) (int, bool) {
	i, ok := asInt(key)
	if i < 0 {
		i += length
	}
	return i, ok && i >= 0 && i < length
}

func itemAt(items []Value, key Value) Value {
	if i, ok := position(key, len(items)); ok {
		return items[i]
	}
	return nil
}

func (t *Thread) stringItem(s string, key Value) Value {
	if slice, ok := key.(Slice); ok {
		return String(t.sliceString(s, slice))
	}
	if !isInteger(key) {
		return nil
	}
	length := t.runeCount(s)
	if i, ok := position(key, length); ok {
		return String(t.substring(s, length, i, i+1))
	}
	return nil
}
