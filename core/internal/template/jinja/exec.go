package jinja

import "github.com/increlab/increlab/core/messages"

// flow says how a statement ended.
type flow byte

const (
	flowNext flow = iota
	flowBreak
	flowContinue
	flowReturn
)

// run executes a body, for a step a statement.
func (t *Thread) run(body []statement, in *scope, out *output) flow {
	for _, s := range body {
		t.place = s.location()
		t.descend()
		result := s.execute(t, in, out)
		t.ascend()
		if result != flowNext {
			return result
		}
	}
	return flowNext
}

func (s *textStatement) execute(_ *Thread, _ *scope, out *output) flow {
	out.emit(s.text, s.place, s.literal)
	return flowNext
}

func (s *printStatement) execute(t *Thread, in *scope, out *output) flow {
	t.step(len(s.values) - 1)
	for _, value := range s.values {
		out.emit(t.printable(t.eval(value, in), value), s.place, false)
		out.folded = value.constant
	}
	return flowNext
}

func (s *doStatement) execute(t *Thread, in *scope, _ *output) flow {
	t.eval(s.value, in)
	return flowNext
}

func (s *ifStatement) execute(t *Thread, in *scope, out *output) flow {
	for _, branch := range s.branches {
		if branch.condition == nil || t.decide(t.eval(branch.condition, in), branch.condition) {
			return t.run(branch.body, in, out)
		}
		t.scan(valueBytes)
	}
	return flowNext
}

func (s *setStatement) execute(t *Thread, in *scope, _ *output) flow {
	t.assign(s.target, t.eval(s.value, in), in)
	return flowNext
}

func (s *captureStatement) execute(t *Thread, in *scope, out *output) flow {
	inner, captured := t.newScope(s.layout, in), t.newOutput(keepText)
	if result := t.run(s.body, inner, captured); result != flowNext {
		return result
	}
	inner.body = String(captured.String())
	v := t.eval(s.value, inner)
	if s.target != nil {
		t.assign(s.target, v, in)
	} else {
		t.emitBlockResult(s.tag, v, out)
	}
	return flowNext
}

func (s *withStatement) execute(t *Thread, in *scope, out *output) flow {
	inner := t.newScope(s.layout, in)
	t.step(len(s.targets))
	for i, target := range s.targets {
		t.assign(target, t.eval(s.values[i], in), inner)
	}
	return t.run(s.body, inner, out)
}

func (s *macroStatement) execute(t *Thread, in *scope, _ *output) flow {
	if s.target != nil && !t.HideMacros {
		t.assign(s.target, &Macro{definition: s.definition, closure: in}, in)
	}
	return flowNext
}

func (s *callStatement) execute(t *Thread, in *scope, out *output) flow {
	callee := t.eval(s.call.operands[0], in)
	args := t.evalArgs(s.call, in)
	t.addKeyword(&args, Keyword{"caller", &Macro{definition: s.caller, closure: in}, s.call.place})
	result := t.call(callee, args)
	// A host's function stands in for a macro, and one that gives nothing has printed nothing.
	if !is[*Function](callee) || !isNone(result) {
		t.emitBlockResult(s.tag, result, out)
	}
	return flowNext
}

// emitBlockResult prints the result of a filter or call block, which Jinja does not convert to text.
// A host's printable value, such as a placeholder, passes for text.
func (t *Thread) emitBlockResult(g tag, v Value, out *output) {
	if !isString(v) && !is[Strer](v) && !is[Reprer](v) {
		t.requireDefined(v)
		panic(failAt(g.place, messages.New("jinja.block_result", "tag", spellTag(g.name), "type", v.TypeName())))
	}
	out.emit(v, g.place, false)
}

func (s *jumpStatement) execute(*Thread, *scope, *output) flow { return s.flow }

func (s *fileStatement) execute(*Thread, *scope, *output) flow {
	panic(fail(messages.New("jinja.no_files", "tag", spellTag(s.name))))
}
