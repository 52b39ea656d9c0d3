package scenario

import (
	"bytes"
	"encoding/json"
	"iter"
	"strings"
)

const jsonSpace = " \t\r\n"

// fragment is one value in a text that is known to be valid JSON, with where it and its key stand.
type fragment struct {
	text             json.RawMessage
	start            int
	keyStart, keyEnd int
}

func wholeOf(data []byte) fragment {
	rest := bytes.TrimLeft(data, jsonSpace)
	return fragment{text: bytes.TrimRight(rest, jsonSpace), start: len(data) - len(rest)}
}

func (f fragment) end() int       { return f.start + len(f.text) }
func (f fragment) isNull() bool   { return f.text[0] == 'n' }
func (f fragment) isObject() bool { return f.text[0] == '{' }
func (f fragment) isList() bool   { return f.text[0] == '[' }

// children yields an object's members by key, or a list's items by index.
func (f fragment) children() iter.Seq2[any, fragment] {
	return func(yield func(any, fragment) bool) {
		if !f.isObject() && !f.isList() {
			return
		}
		for index, child := 0, f.after(f.start+1); len(child.text) > 0; index, child = index+1, f.after(child.end()) {
			var step any = index
			if key := child; f.isObject() {
				var name string
				_ = json.Unmarshal(key.text, &name) // It is a valid string.
				step, child = name, f.after(key.end())
				child.keyStart, child.keyEnd = key.start, key.end()
			}
			if !yield(step, child) {
				return
			}
		}
	}
}

// after is the key or the value of f that comes next from an offset, and is empty at f's end.
func (f fragment) after(offset int) fragment {
	rest := bytes.TrimLeft(f.text[offset-f.start:], jsonSpace+",:")
	depth, length := 0, 0
	for ; depth > 0 || strings.IndexByte(jsonSpace+",:]}", rest[length]) < 0; length++ {
		switch rest[length] {
		case '"':
			length = closingQuote(rest, length)
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
	}
	return fragment{text: rest[:length], start: f.end() - len(rest)}
}

// closingQuote finds the end of the string that opens at an offset, or else passes the text's end.
func closingQuote(text []byte, at int) int {
	for at++; at < len(text) && text[at] != '"'; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return at
}

// child returns the last child at step, as a repeated key's last value is the one that counts.
func (f fragment) child(step any) (found fragment, ok bool) {
	for at, child := range f.children() {
		if at == step {
			found, ok = child, true
		}
	}
	return found, ok
}

// find follows a path as far as it leads.
func (f fragment) find(at path) fragment {
	for _, step := range at {
		child, ok := f.child(step)
		if !ok {
			break
		}
		f = child
	}
	return f
}
