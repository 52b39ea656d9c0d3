package site

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// simplifyCode puts plainer instructions in place of three idioms of Go's assembler. Every function keeps its number,
// its calls and the return addresses that it pushes, so Go's tables hold as the linker wrote them.
func simplifyCode(section []byte) ([]byte, bool) {
	in := cursor{rest: section}
	count := in.number()
	out := binary.AppendUvarint(nil, count)
	for range count {
		function := in.take(in.number())
		body := cursor{rest: function}
		body.skipNumbers(2 * body.number()) // So many locals of each type.
		simplified := slices.Clone(function[:len(function)-len(body.rest)])
		var code []instruction
		for len(body.rest) > 0 && !body.failed {
			code = append(code, body.instruction())
		}
		if in.failed || body.failed {
			return nil, false
		}
		for _, i := range foldOffsets(returnInPlace(jumpDirectly(code))) {
			simplified = append(simplified, i...)
		}
		out = appendSized(out, simplified)
	}
	return out, len(in.rest) == 0
}

// nesting is how many more blocks are open after an instruction.
func nesting(i instruction) int {
	switch {
	case i.opens():
		return 1
	case i.op() == opEnd:
		return -1
	}
	return 0
}

// Go has no other way to jump than to set the local 0, and return to a loop that begins with a table of branches on it.
var getTarget, setTarget = encode(opLocalGet, 0), encode(opLocalSet, 0)

// jumpTable finds that table. loop is the level of its loop, and levels has the block at whose end each target lies.
func jumpTable(code []instruction) (loop int, levels []int) {
	level := 0
	for at, i := range code {
		switch level += nesting(i); {
		case i.op() == opLoop && loop == 0:
			loop = level
		case loop != 0 && bytes.Equal(i, getTarget) && startsWith(code[at+1:], opBrTable):
			for _, depth := range code[at+1].operands()[1:] {
				levels = append(levels, level-depth)
			}
			return loop, levels
		case loop != 0 && i.op() != opBlock:
			return 0, nil
		}
	}
	return 0, nil
}

// jumpDirectly has a jump forwards leave its target's block, as the table would. Nothing else reads the local before it is set again.
func jumpDirectly(code []instruction) []instruction {
	loop, levels := jumpTable(code)
	if levels == nil {
		return code
	}
	out := make([]instruction, 0, len(code))
	// The table's blocks down to this level are still open.
	level, open := 0, slices.Max(levels)
	for at := 0; at < len(code); at++ {
		i := code[at]
		if level += nesting(i); i.op() == opEnd {
			open = min(open, level)
		}
		if startsWith(code[at:], opI32Const, opLocalSet, opBr) && bytes.Equal(code[at+1], setTarget) && level-code[at+2].operands()[0] == loop {
			if target, ok := i.small(); ok && target < len(levels) && levels[target] <= open {
				i, at = encode(opBr, level-levels[target]), at+2
			}
		}
		out = append(out, i)
	}
	return out
}

// returnInPlace is for the branch after each call, to the "return 1" that ends the function.
// The depth of that branch differs from call to call, which costs more in gzip than the return itself.
func returnInPlace(code []instruction) []instruction {
	const noResult = 0x40
	if !startsWith(code[max(0, len(code)-4):], opUnreachable, opEnd, opI32Const, opEnd) {
		return code
	}
	inPlace := []instruction{{opIf, noResult}, code[len(code)-2], {opReturn}, {opEnd}}
	out, level := make([]instruction, 0, 2*len(code)), 0
	for _, i := range code {
		if level += nesting(i); i.op() == opBrIf && level-i.operands()[0] == 1 {
			out = append(out, inPlace...)
		} else {
			out = append(out, i)
		}
	}
	return out
}

// foldOffsets is for an address on Go's stack, which is widened to 64 bits, added to and narrowed again.
// The load or the store can add the offset itself.
func foldOffsets(code []instruction) []instruction {
	out := make([]instruction, 0, len(code))
	for at := 0; at < len(code); at++ {
		if startsWith(code[at:], opExtend, opI64Const, opI64Add, opWrap) {
			offset, ok := code[at+1].small()
			if access := accessOf(code[at+4:]); ok && access != nil {
				alignment, own := access.operands()[0], access.operands()[1]
				*access = encode(access.op(), alignment, own+offset)
				at += 3
				continue
			}
		}
		out = append(out, code[at])
	}
	return out
}

// accessOf finds the load or the store whose address is on top of the stack as code begins, or gives nil if that is not plain.
func accessOf(code []instruction) *instruction {
	above := 0
	for at, i := range code {
		switch op := i.op(); {
		case above == 0 && i.isLoad(), above == 1 && i.isStore():
			return &code[at]
		case op == opLocalGet, op == opGlobalGet, op == opI64Const:
			above++
		case above > 0 && (i.isLoad() || op == opWrap || op == opExtend):
		case above > 1 && op == opI64Add:
			above--
		default:
			return nil
		}
	}
	return nil
}
