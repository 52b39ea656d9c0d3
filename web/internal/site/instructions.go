package site

import (
	"encoding/binary"
	"slices"
)

// The opcodes that we name. Those of a kind lie in a range.
const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opFirstStore   = 0x36
	opMemorySize   = 0x3f
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opI64Add       = 0x7c
	opWrap         = 0xa7
	opExtend       = 0xad
	opLastNumeric  = 0xc4
	opPrefixed     = 0xfc
)

// instruction is an opcode and its operands, as they are encoded.
type instruction []byte

func encode(op byte, operands ...int) instruction {
	encoded := instruction{op}
	for _, operand := range operands {
		encoded = binary.AppendUvarint(encoded, uint64(operand))
	}
	return encoded
}

func (i instruction) op() byte      { return i[0] }
func (i instruction) opens() bool   { return opBlock <= i.op() && i.op() <= opIf }
func (i instruction) isLoad() bool  { return opFirstLoad <= i.op() && i.op() < opFirstStore }
func (i instruction) isStore() bool { return opFirstStore <= i.op() && i.op() < opMemorySize }

// operands reads them as unsigned numbers.
func (i instruction) operands() (numbers []int) {
	for in := (cursor{rest: i[1:]}); len(in.rest) > 0 && !in.failed; {
		numbers = append(numbers, int(in.number()))
	}
	return numbers
}

// small gives a constant's value, if it lies between 0 and 2²⁷.
func (i instruction) small() (value int, ok bool) {
	const longest, sign = 5, 0x40
	if len(i) > longest || i[len(i)-1]&sign != 0 {
		return 0, false
	}
	return i.operands()[0], true
}

// startsWith reports whether code begins with instructions of these opcodes.
func startsWith(code []instruction, ops ...byte) bool {
	return len(code) >= len(ops) && slices.EqualFunc(code[:len(ops)], ops, func(i instruction, op byte) bool { return i.op() == op })
}

// instruction fails on one that Go's assembler does not have.
func (c *cursor) instruction() instruction {
	const memoryCopy, memoryFill, lastConversion = 10, 11, 7
	start := instruction(c.rest)
	c.take(1)
	switch op := start.op(); {
	case slices.Contains([]byte{opUnreachable, opNop, opElse, opEnd, opReturn, opDrop, opSelect}, op), opI32Eqz <= op && op <= opLastNumeric:
	case start.opens(), op == opBr, op == opBrIf, op == opCall, opLocalGet <= op && op <= opGlobalSet, opMemorySize <= op && op <= opI64Const:
		c.skipNumbers(1)
	case op == opCallIndirect, start.isLoad(), start.isStore():
		c.skipNumbers(2)
	case op == opBrTable:
		c.skipNumbers(c.number() + 1)
	case op == opF32Const:
		c.take(4)
	case op == opF64Const:
		c.take(8)
	case op == opPrefixed:
		switch kind := c.number(); {
		case kind == memoryCopy:
			c.skipNumbers(2)
		case kind == memoryFill:
			c.skipNumbers(1)
		case kind > lastConversion:
			c.failed = true
		}
	default:
		c.failed = true
	}
	return start[:len(start)-len(c.rest)]
}

// skipNumbers passes over signed ones too.
func (c *cursor) skipNumbers(count uint64) {
	for count > 0 && !c.failed {
		if group := c.take(1); c.failed || group[0] < 0x80 {
			count--
		}
	}
}
