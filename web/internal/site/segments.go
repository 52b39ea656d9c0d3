package site

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// segment is bytes that memory starts with.
type segment struct {
	address uint64
	content []byte
}

// joinSegments fills in the short gaps between a module's data segments.
// Go's linker cuts the data at runs of zeros into 100,000 segments, whose addresses compress far worse than the zeros.
func joinSegments(section []byte) ([]byte, bool) {
	segments, ok := readSegments(section)
	return writeSegments(joined(segments)), ok
}

func readSegments(section []byte) (segments []segment, ok bool) {
	in := cursor{rest: section}
	for range in.number() {
		memory, opcode, address, end := in.number(), in.number(), in.number(), in.number()
		segments = append(segments, segment{address, in.take(in.number())})
		if in.failed || memory != 0 || opcode != opI32Const || end != opEnd {
			return nil, false
		}
	}
	return segments, !in.failed && len(in.rest) == 0
}

func joined(segments []segment) []segment {
	const longestGap = 4096
	var all []segment
	// The linker lists them by section, and a gap must not be filled over one that it listed earlier.
	byAddress := func(a, b segment) int { return cmp.Compare(a.address, b.address) }
	for _, next := range slices.SortedStableFunc(slices.Values(segments), byAddress) {
		if len(next.content) == 0 {
			continue
		}
		if len(all) > 0 {
			last := &all[len(all)-1]
			if end := last.address + uint64(len(last.content)); end <= next.address && next.address-end <= longestGap {
				last.content = append(append(last.content, make([]byte, next.address-end)...), next.content...)
				continue
			}
		}
		all = append(all, segment{next.address, slices.Clone(next.content)})
	}
	return all
}

func writeSegments(segments []segment) []byte {
	out := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		out = binary.AppendUvarint(append(out, 0, opI32Const), s.address)
		// The address is signed, so its last group must not have the sign bit.
		if last := len(out) - 1; out[last]&0x40 != 0 {
			out = append(out[:last], out[last]|0x80, 0)
		}
		out = appendSized(append(out, opEnd), s.content)
	}
	return out
}
