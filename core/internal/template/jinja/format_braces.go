package jinja

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/increlab/increlab/core/messages"
)

// formatting is one call of str.format or str.format_map, as the sandbox carries it out.
type formatting struct {
	thread *Thread
	call   invocation
	// mapping is the argument of format_map.
	mapping Value
	// escapes holds for a template that is markup.
	escapes bool
	// unnamed counts the {} so far, and numbered says whether a {0} was met. Python allows only one kind.
	unnamed  int
	numbered bool
}

func (t *Thread) formatBraces(template string, c invocation, escapes bool) string {
	f := &formatting{thread: t, call: c, escapes: escapes}
	if c.name == "format_map" {
		f.mapping, f.call.Args = c.only(), Args{}
	}
	return f.expand(template, 0)
}

// expand fills in a template, or at a greater depth the specification of one of its fields.
func (f *formatting) expand(rest string, depth int) string {
	const deepest = 2
	if depth > deepest {
		panic(badFormat())
	}
	f.thread.decode(rest)
	out := f.thread.newBuffer()
	for i := strings.IndexAny(rest, "{}"); i >= 0; i = strings.IndexAny(rest, "{}") {
		f.thread.step(1)
		out.add(rest[:i])
		brace := rest[i : i+1]
		var isDoubled bool
		if rest, isDoubled = strings.CutPrefix(rest[i+1:], brace); isDoubled {
			out.add(brace)
			continue
		}
		end := closingIndex(rest, '{', '}')
		if brace == "}" || end < 0 {
			panic(badFormat())
		}
		out.add(f.field(rest[:end], depth))
		rest = rest[end+1:]
	}
	out.add(rest)
	return out.String()
}

// field words name[!conversion][:spec].
func (f *formatting) field(text string, depth int) string {
	t, nameEnd := f.thread, fieldNameLength(text)
	v := f.value(text[:nameEnd])
	conversion, spec, _ := strings.Cut(text[nameEnd:], ":")
	switch conversion {
	case "":
	case "!s":
		v = String(t.str(v))
	case "!r":
		v = String(t.repr(v))
	case "!a":
		v = String(t.ascii(v))
	default:
		panic(badFormat())
	}
	spec = f.expand(spec, depth+1)
	switch {
	case !f.escapes:
		return t.format(v, spec)
	case !is[markup](v):
		return string(t.escape(String(t.format(v, spec))))
	case spec != "":
		panic(badSpec(spec, v))
	}
	return t.str(v)
}

func fieldNameLength(text string) int {
	inIndex := false
	for i, r := range text {
		switch {
		case r == '[' || r == ']':
			inIndex = r == '['
		case inIndex:
		case r == '{':
			panic(badFormat())
		case r == '!' || r == ':':
			return i
		}
	}
	return len(text)
}

// value follows a name such as 0.columns[1].
func (f *formatting) value(name string) Value {
	switch {
	case name == "":
		name = strconv.Itoa(f.unnamed)
		f.unnamed++
	case isInteger(indexOrKey(name)):
		f.numbered = true
	}
	if f.numbered && f.unnamed > 0 {
		panic(fail(messages.New("jinja.mixed_fields")))
	}
	part, path := cutPath(name)
	v := f.argument(indexOrKey(part))
	for path != "" {
		f.thread.step(1)
		var wellFormed bool
		switch path[0] {
		case '.':
			part, path = cutPath(path[1:])
			v, wellFormed = f.thread.getAttr(v, part), true
		case '[':
			part, path, wellFormed = strings.Cut(path[1:], "]")
			v = f.thread.getItem(v, indexOrKey(part))
		}
		if !wellFormed || part == "" {
			panic(badFormat())
		}
	}
	return v
}

func cutPath(path string) (first, rest string) {
	if i := strings.IndexAny(path, ".["); i >= 0 {
		return path[:i], path[i:]
	}
	return path, ""
}

// indexOrKey reads a part of a path, which is an index if it is all digits.
func indexOrKey(part string) Value {
	if consistsOf(unicode.IsDigit)(part) {
		return orElse(parseInt(part, 10), String(part))
	}
	return String(part)
}

func (f *formatting) argument(key Value) Value {
	t := f.thread
	var v Value
	switch name, isName := asString(key); {
	case !isName:
		v = itemAt(f.call.Positional, key)
	case f.mapping != nil:
		v = t.requireItem(f.mapping, key)
	default:
		t.scan(len(f.call.Keywords) * ItemSize)
		v = f.call.Keyword(name)
	}
	if v == nil {
		panic(abort{missingArgument(f.call.name, "{"+excerpt(t.str(key))+"}")})
	}
	return v
}
