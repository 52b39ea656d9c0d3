package site

import (
	"bytes"
	"testing"

	"github.com/increlab/increlab/core/testkit"
	"pgregory.net/rapid"
)

func init() { testkit.Seed(20250623, 100) }

const emptyModule, noCode = "\x00asm\x01\x00\x00\x00", "\x01\x01\x00\x0a\x01\x00"

func moduleWith(segments []segment) []byte {
	return appendSized(append([]byte(emptyModule+noCode), dataSection), writeSegments(segments))
}

func memoryOf(segments []segment) []byte {
	memory := make([]byte, 1<<17)
	for _, s := range segments {
		copy(memory[s.address:], s.content)
	}
	return memory
}

func TestJoiningSegmentsKeepsTheMemory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var segments []segment
		var end uint64
		for range rapid.IntRange(0, 12).Draw(t, "count") {
			s := segment{end + rapid.Uint64Range(0, 8000).Draw(t, "gap"), rapid.SliceOfN(rapid.Byte(), 0, 200).Draw(t, "content")}
			segments, end = append(segments, s), s.address+uint64(len(s.content))
		}
		segments = rapid.Permutation(segments).Draw(t, "order")
		got, err := tighten(moduleWith(segments))
		if err != nil || !bytes.Equal(got, moduleWith(joined(segments))) || !bytes.Equal(memoryOf(joined(segments)), memoryOf(segments)) {
			t.Fatalf("the memory changed, or %v", err)
		}
	})
}

func TestNearSegmentsBecomeOneAtASignedAddress(t *testing.T) {
	got, err := tighten(moduleWith([]segment{{64, []byte{1}}, {67, []byte{2}}}))
	if want := emptyModule + noCode + "\x0b\x0b\x01\x00\x41\xc0\x00\x0b\x04\x01\x00\x00\x02"; err != nil || string(got) != want {
		t.Errorf("got %x, %v", got, err)
	}
}

func TestACutModuleIsRefused(t *testing.T) {
	module := moduleWith([]segment{{1, []byte("data")}})
	if _, err := tighten(module[:len(module)-1]); err == nil {
		t.Error("no error")
	}
}
