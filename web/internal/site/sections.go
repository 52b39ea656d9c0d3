package site

import (
	"encoding/binary"
	"errors"
	"slices"
)

var errUnreadableWasm = errors.New("the wasm binary is not laid out as Go's linker writes it")

const (
	wasmHeaderSize = 8
	codeSection    = 10
	dataSection    = 11
)

// tighten gives a module that does the same, and compresses better.
func tighten(module []byte) ([]byte, error) {
	due := map[uint64]func([]byte) ([]byte, bool){codeSection: simplifyCode, dataSection: joinSegments}
	in := cursor{rest: module}
	out := slices.Clone(in.take(wasmHeaderSize))
	for len(in.rest) > 0 && !in.failed {
		id := in.number()
		body := in.take(in.number())
		if rewrite := due[id]; rewrite != nil {
			var ok bool
			if body, ok = rewrite(body); !ok {
				return nil, errUnreadableWasm
			}
			delete(due, id)
		}
		out = appendSized(append(out, byte(id)), body)
	}
	if in.failed || len(due) > 0 {
		return nil, errUnreadableWasm
	}
	return out, nil
}

func appendSized(out, content []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(content))), content...)
}

// cursor reads bytes, and notes a read past their end.
type cursor struct {
	rest   []byte
	failed bool
}

func (c *cursor) number() uint64 {
	value, size := binary.Uvarint(c.rest)
	if size <= 0 {
		c.failed = true
		return 0
	}
	c.rest = c.rest[size:]
	return value
}

func (c *cursor) take(size uint64) []byte {
	if size > uint64(len(c.rest)) {
		c.failed = true
		return nil
	}
	taken := c.rest[:size]
	c.rest = c.rest[size:]
	return taken
}
