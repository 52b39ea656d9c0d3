package site

import (
	"bytes"
	"encoding/hex"
	"strings"
	"testing"
)

// sectionOf is a code section of one function, which has two locals.
func sectionOf(t *testing.T, code string) []byte {
	t.Helper()
	function, err := hex.DecodeString(strings.Join(strings.Fields("01 02 7f "+code), ""))
	if err != nil {
		t.Fatal(err)
	}
	return appendSized([]byte{1}, function)
}

func TestSimplifyingChangesOnlyGosIdioms(t *testing.T) {
	// Targets 0, 1 and 2 lie at the ends of three blocks, inside the loop and the block that unwinds.
	const table, ending = "0240 0340 0240 0240 0240 2000 0e02000102 0b ", " 0b 00 0b 4101 0b"
	for _, c := range []struct{ name, code, want string }{
		{"a jump forwards", table + "4102 2100 0c02 0b 0b" + ending, table + "0c01 0b 0b" + ending},
		{"one inside an if", table + "0440 4101 2100 0c03 0b 0b 0b" + ending, table + "0440 0c01 0b 0b 0b" + ending},
		{"a jump back", table + "0b 4101 2100 0c01 0b" + ending, ""},
		{"a jump back, from as deep as its target was", table + "0b 0440 4101 2100 0c02 0b 0b" + ending, ""},
		{"another local", table + "4102 2101 0c02 0b 0b" + ending, ""},
		{"a loop without a table", "0340 4100 2100 0c00 0b 0b", ""},
		{"unwinding", table + "1005 0d03 0b 0b" + ending, table + "1005 0440 4101 0f 0b 0b 0b" + ending},
		{"another branch", table + "1005 0d02 0b 0b" + ending, ""},
		{"a block that is followed by more", "0240 1005 0d00 0b 1006 0b", ""},
		{"a load", "2001 ad 42c000 7c a7 290308 0b", "2001 290348 0b"},
		{"a store of a load", "2001 ad 4208 7c a7 2001 ad 4210 7c a7 290300 370300 0b", "2001 2001 290310 370308 0b"},
		{"a negative offset", "2001 ad 4278 7c a7 290300 0b", ""},
		{"an address that is itself stored", "2002 2001 ad 4208 7c a7 360200 0b", ""},
		{"an address that is copied from", "2001 ad 4208 7c a7 4128 fc0a0000 0b", ""},
		{"an idiom's bytes inside a constant", "44 ad42087ca7290300 0b", ""},
	} {
		if c.want == "" {
			c.want = c.code
		}
		if got, ok := simplifyCode(sectionOf(t, c.code)); !ok || !bytes.Equal(got, sectionOf(t, c.want)) {
			t.Errorf("%s: got %x, %v", c.name, got, ok)
		}
	}
}

func TestUnknownOrCutInstructionsAreRefused(t *testing.T) {
	for _, code := range []string{"fd 00 0b", "fc 0c 0b", "12 00 0b", "42 80", "0e 05 00"} {
		if _, ok := simplifyCode(sectionOf(t, code)); ok {
			t.Errorf("%s was taken", code)
		}
	}
}
