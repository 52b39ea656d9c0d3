package jinja

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
)

// resolver binds the names of one scope to slots, before anything runs.
//
// Jinja decides what a name means from its first mention in a scope. A name that is read first is the enclosing
// scope's, or else a global. One that is set first is local to the whole scope, and to scopes inside it wherever
// they stand; it starts as a copy of the enclosing scope's, or else undefined. An if opens no scope, and a name
// first set under one starts as the global.
type resolver struct {
	outer  *resolver
	slots  map[string]int
	layout layout
	// assigned has the names that set tags write.
	assigned map[string]bool
	// conditional holds under an if, statement or inline.
	conditional bool
	// names and inner wait until the whole scope has been seen.
	names []*expr
	inner []func()
	// unchecked is shared by all the scopes of a template.
	unchecked *[]*expr
}

func resolve(body []statement) *Template {
	template := &Template{block: block{body: body}}
	root := &resolver{slots: map[string]int{}, unchecked: &template.unchecked}
	root.statements(body)
	template.layout = root.finish()
	return template
}

func (r *resolver) finish() layout {
	for _, e := range r.names {
		var known bool
		if e.variable, known = r.find(e.name); !known {
			panic(failAt(e.place, messages.New("jinja.set_filter_name", "name", excerpt(e.name))))
		}
		for within := r; within != nil && !e.assigned; within = within.outer {
			e.assigned = within.assigned[e.name]
		}
	}
	for _, resolveInner := range r.inner {
		resolveInner()
	}
	return r.layout
}

// nest resolves an inner scope, whose contents declare lists, into result.
func (r *resolver) nest(result *layout, declare func(inner *resolver)) {
	r.inner = append(r.inner, func() {
		inner := &resolver{outer: r, slots: map[string]int{}, unchecked: r.unchecked}
		declare(inner)
		*result = inner.finish()
	})
}

func (r *resolver) find(name string) (variable, bool) {
	for hops := int32(0); r != nil; r, hops = r.outer, hops+1 {
		if slot, ok := r.slots[name]; ok {
			return variable{hops, int32(slot)}, true
		}
	}
	return variable{}, false
}

func (r *resolver) define(name string, start origin) int {
	if _, ok := r.slots[name]; !ok {
		r.slots[name] = len(r.layout)
		r.layout = append(r.layout, start)
	}
	return r.slots[name]
}

func (r *resolver) read(name string) {
	if _, known := r.find(name); !known {
		r.define(name, origin{kind: startsGlobal})
	}
}

func (r *resolver) write(name string) {
	start := origin{kind: startsUndefined}
	if outer, known := r.outer.find(name); known {
		start = origin{startsCopied, outer}
	} else if r.conditional {
		start.kind = startsGlobal
	}
	r.define(name, start)
}

func (r *resolver) assign(name string) {
	if r.assigned == nil {
		r.assigned = map[string]bool{}
	}
	r.assigned[name] = true
	r.write(name)
}

func (r *resolver) parameter(name string) { r.define(name, origin{kind: startsUndefined}) }

func (r *resolver) statements(body []statement) {
	for _, s := range body {
		s.declare(r)
	}
}

func (r *resolver) conditionally(declare func()) {
	before := r.conditional
	r.conditional = true
	declare()
	r.conditional = before
}

// target declares each name that is assigned, with write or parameter.
func (r *resolver) target(e *expr, declare func(name string)) {
	switch e.kind {
	case exprName:
		declare(e.name)
		r.names = append(r.names, e)
	case exprAttr:
		r.expressions(e.operands...)
	default:
		for _, item := range e.operands {
			r.target(item, declare)
		}
	}
}

func (r *resolver) expressions(list ...*expr) {
	for _, e := range list {
		r.expression(e, r.read)
	}
}

// expression declares each name that is read with read, and notes the filters and tests that Jinja lacks.
func (r *resolver) expression(e *expr, read func(name string)) {
	if e == nil {
		return
	}
	if e.kind == exprName {
		read(e.name)
		r.names = append(r.names, e)
	}
	if !r.conditional && (e.kind == exprFilter && filters()[e.name] == nil || e.kind == exprTest && tests()[e.name] == nil) {
		*r.unchecked = append(*r.unchecked, e)
	}
	before := r.conditional
	r.conditional = before || e.kind == exprCondition || isCutShort(e)
	for _, operand := range e.operands {
		r.expression(operand, read)
	}
	r.conditional = before
}

// isCutShort holds for the likes of "false and x", whose right side Jinja never compiles.
func isCutShort(e *expr) bool {
	return e.kind == exprLogic && e.operands[0].kind == exprLiteral && Truth(e.operands[0].value) == (e.name == "or")
}

func (r *resolver) definition(d *definition) {
	var first int
	r.nest(&d.layout, func(inner *resolver) {
		first = len(*r.unchecked)
		for _, name := range slices.Concat(d.params, d.implicit) {
			inner.parameter(name)
		}
		inner.expressions(d.defaults...)
		inner.statements(d.body)
	})
	r.inner = append(r.inner, func() { d.unchecked = (*r.unchecked)[first:] })
}

func (*textStatement) declare(*resolver) {}
func (*jumpStatement) declare(*resolver) {}
func (*fileStatement) declare(*resolver) {}

func (s *printStatement) declare(r *resolver) { r.expressions(s.values...) }

func (s *doStatement) declare(r *resolver) { r.expressions(s.value) }

func (s *ifStatement) declare(r *resolver) {
	r.conditionally(func() {
		for _, branch := range s.branches {
			r.expressions(branch.condition)
			r.statements(branch.body)
		}
	})
}

func (s *forStatement) declare(r *resolver) {
	r.expressions(s.sequence)
	r.nest(&s.pass.layout, func(inner *resolver) {
		s.loopSlot = inner.define("loop", origin{kind: startsUndefined})
		inner.target(s.target, inner.parameter)
		inner.statements(s.pass.body)
	})
	if s.otherwise.body != nil {
		r.nest(&s.otherwise.layout, func(inner *resolver) { inner.statements(s.otherwise.body) })
	}
	if s.condition != nil {
		r.nest(&s.conditionLayout, func(inner *resolver) {
			inner.target(s.conditionTarget, inner.parameter)
			inner.expressions(s.condition)
		})
	}
}

func (s *setStatement) declare(r *resolver) {
	r.expressions(s.value)
	r.target(s.target, r.assign)
}

func (s *captureStatement) declare(r *resolver) {
	if s.target != nil {
		r.target(s.target, r.assign)
	} else {
		r.conditionally(func() { r.expressions(s.value) })
	}
	r.nest(&s.layout, func(inner *resolver) {
		inner.statements(s.body)
		// Jinja overlooks the names in a set block's filters, and fails on any that nothing else mentions.
		inner.expression(s.value, func(string) {})
	})
}

func (s *withStatement) declare(r *resolver) {
	r.expressions(s.values...)
	r.nest(&s.layout, func(inner *resolver) {
		for _, target := range s.targets {
			inner.target(target, inner.parameter)
		}
		inner.statements(s.body)
	})
}

func (s *macroStatement) declare(r *resolver) {
	if s.target != nil {
		// Under HideMacros the name is never set, and must go on meaning the global.
		r.conditionally(func() { r.target(s.target, r.write) })
	}
	r.definition(s.definition)
}

func (s *callStatement) declare(r *resolver) {
	r.expressions(s.call)
	r.definition(s.caller)
}
