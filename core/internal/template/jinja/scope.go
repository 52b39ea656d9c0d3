package jinja

import "github.com/increlab/increlab/core/messages"

// variable is a slot in the scope that lies so many hops outwards.
type variable struct{ hops, slot int32 }

// layout says how each slot of a scope starts.
type layout []origin

type origin struct {
	kind originKind
	// from is the variable that is copied, as the enclosing scope sees it.
	from variable
}

type originKind byte

const (
	startsUndefined originKind = iota
	startsGlobal
	startsCopied
)

// scope holds variables at run time. A slot is nil while its variable is undefined.
type scope struct {
	outer *scope
	slots []Value
	// body is what exprBody stands for, or what a returnStatement gave.
	body Value
	// few holds the slots of a small scope, which spares an allocation.
	few [5]Value
}

// globalSlot fills a slot whose name still means the global, so that hosts are asked only for what is used.
type globalSlot struct{}

func (globalSlot) TypeName() string { return "global" }

func (t *Thread) newScope(l layout, outer *scope) *scope {
	s := &scope{outer: outer}
	if len(l) <= len(s.few) {
		s.slots = s.few[:len(l)]
	} else {
		s.slots = make([]Value, len(l))
	}
	t.reset(s, l)
	return s
}

func (t *Thread) reset(s *scope, l layout) {
	t.scan(len(l) * valueBytes)
	for i, start := range l {
		switch start.kind {
		case startsUndefined:
			s.slots[i] = nil
		case startsGlobal:
			s.slots[i] = globalSlot{}
		case startsCopied:
			s.slots[i] = *t.slot(s.outer, start.from)
		}
	}
}

func (t *Thread) slot(s *scope, v variable) *Value {
	t.work += int(v.hops)
	for range v.hops {
		s = s.outer
	}
	return &s.slots[v.slot]
}

func (t *Thread) lookup(e *expr, in *scope) Value {
	v := *t.slot(in, e.variable)
	if is[globalSlot](v) {
		v = t.global(e.name)
	}
	if v == nil {
		return Undefined{Name: e.name, unset: e.assigned}
	}
	return v
}

func (t *Thread) global(name string) Value {
	t.scan(bytesPerStep + len(name))
	if t.Globals != nil {
		if v := t.Globals(name); v != nil {
			return v
		}
	}
	return builtinGlobal(name)
}

func (t *Thread) assign(target *expr, v Value, in *scope) {
	switch target.kind {
	case exprName:
		*t.slot(in, target.variable) = v
	case exprAttr:
		holder := t.eval(target.operands[0], in)
		if is[*Unknown](holder) {
			return
		}
		owner, ok := holder.(*namespace)
		if !ok {
			panic(failAt(target.place, messages.New("jinja.not_namespace")))
		}
		t.put(&owner.attributes, String(target.name), v)
	default:
		t.place = target.place
		v = t.unpackable(v, target)
		t.scan(len(target.operands) * valueBytes)
		for i, item := range t.unpack(v, len(target.operands)) {
			t.assign(target.operands[i], item, in)
		}
	}
}
