package jinja

import (
	"fmt"
	"strconv"

	"github.com/increlab/increlab/core/messages"
)

// hash gives the text under which a dict or a set files a value. Equal values have equal hashes.
func (t *Thread) hash(v Value) string {
	hash, unhashable := t.tryHash(v)
	if unhashable != nil {
		panic(fail(messages.New("jinja.unhashable", "type", unhashable.TypeName())))
	}
	return hash
}

// tryHash gives a string itself. Other hashes start with a byte that UTF-8 never has.
func (t *Thread) tryHash(v Value) (hash string, unhashable Value) {
	const mark = "\xff"
	t.scan(compareCost)
	switch v := v.(type) {
	case String, markup:
		s, _ := asString(v)
		t.scan(len(s))
		return s, nil
	case Bool, Int, BigInt:
		return mark + t.digits(v, 32), nil
	case Float:
		if isWhole(float64(v)) {
			return t.tryHash(truncate(float64(v)))
		}
		return mark + "~" + FormatFloat(float64(v)), nil
	case NoneType, Undefined:
		return mark + v.TypeName(), nil
	case *numberRange:
		hash, _ = t.hashItems(Tuple{Int(v.Len()), orElse(v.at(0), None), orElse(v.at(1), None)})
		return mark + "[" + hash, nil
	case Hashable:
		hash = mark + ":" + v.HashKey()
		t.scan(len(hash))
		return hash, nil
	case byteString:
		t.scan(len(v))
		return mark + "'" + string(v), nil
	case *generator, *namespace, *loop, *cycler, *joiner, *Macro, *Function, *dictView:
		if !isSetView(v) {
			return fmt.Sprintf("%s@%p", mark, v), nil
		}
	case Tuple, *group:
		items, _ := asTuple(v)
		hash, unhashable = t.hashItems(items)
		return mark + "(" + hash, unhashable
	}
	return "", v
}

func (t *Thread) hashItems(items []Value) (hash string, unhashable Value) {
	check(t.Enter())
	defer t.Leave()
	out := t.newBuffer()
	for _, item := range items {
		if hash, unhashable = t.tryHash(item); unhashable != nil {
			return "", unhashable
		}
		t.step(1)
		out.add(strconv.Itoa(len(hash)), ":", hash)
	}
	return out.String(), nil
}
