package jinja

import (
	"cmp"
	"strings"
	"unicode/utf16"
)

// JSONOptions are json.dumps's. The zero value is its default.
type JSONOptions struct {
	SortKeys bool
	// KeepUnicode is ensure_ascii=False.
	KeepUnicode bool
	// Indent, unless nil, puts each item on a line of its own.
	Indent *string
	// ItemSeparator and KeySeparator replace the defaults unless empty.
	ItemSeparator, KeySeparator string
	// Default converts a value that JSON lacks.
	Default func(Value) (Value, error)
}

// DumpJSON is Python's json.dumps.
func DumpJSON(t *Thread, v Value, options JSONOptions) (string, error) {
	if options.Indent != nil {
		options.ItemSeparator = cmp.Or(options.ItemSeparator, ",")
	}
	options.ItemSeparator, options.KeySeparator = cmp.Or(options.ItemSeparator, ", "), cmp.Or(options.KeySeparator, ": ")
	return guard(t, func() string {
		w := jsonWriter{buffer: buffer{thread: t}, JSONOptions: options}
		w.value(v)
		return w.String()
	})
}

type jsonWriter struct {
	buffer
	JSONOptions
	level int
}

func (w *jsonWriter) value(v Value) {
	t := w.thread
	t.step(1)
	if s, ok := asString(v); ok {
		w.quoted(s)
		return
	}
	if isNumber(v) || isNone(v) {
		w.add(w.scalar(v))
		return
	}
	check(t.Enter())
	defer t.Leave()
	if items, ok := sequenceItems(v); ok {
		w.members("[", "]", len(items), func(i int) { w.value(items[i]) })
	} else if d, ok := v.(*Dict); ok {
		w.object(d)
	} else if w.Default != nil {
		w.value(must(w.Default(v)))
	} else {
		panic(badOperand("tojson", v))
	}
}

func (w *jsonWriter) scalar(v Value) string {
	switch text := w.thread.str(v); text {
	case "None":
		return "null"
	case "True", "False":
		return strings.ToLower(text)
	case "nan":
		return "NaN"
	default:
		return strings.Replace(text, "inf", "Infinity", 1)
	}
}

func (w *jsonWriter) object(d *Dict) {
	entries := d.Entries()
	if w.SortKeys {
		entries = w.thread.sortedEntries(d, w.thread.compare)
	}
	w.members("{", "}", len(entries), func(i int) {
		key := entries[i].Key
		if isNumber(key) || isNone(key) {
			key = String(w.scalar(key))
		}
		w.quoted(invocation{name: "tojson"}.text("key", key))
		w.add(w.KeySeparator)
		w.value(entries[i].Value)
	})
}

func (w *jsonWriter) members(opener, closer string, count int, write func(i int)) {
	w.add(opener)
	w.level++
	for i := range count {
		if i > 0 {
			w.add(w.ItemSeparator)
		}
		w.newLine()
		write(i)
	}
	w.level--
	if count > 0 {
		w.newLine()
	}
	w.add(closer)
}

func (w *jsonWriter) newLine() {
	if w.Indent != nil {
		w.add("\n", w.thread.repeat(*w.Indent, w.level))
	}
}

var jsonEscapes = map[rune]string{'"': `\"`, '\\': `\\`, '\b': `\b`, '\f': `\f`, '\n': `\n`, '\r': `\r`, '\t': `\t`}

func (w *jsonWriter) quoted(s string) {
	w.thread.decode(s)
	w.add(`"`)
	for _, r := range s {
		switch {
		case r >= ' ' && r != '"' && r != '\\' && (r <= '~' || w.KeepUnicode):
			w.addRune(r)
		case jsonEscapes[r] != "":
			w.add(jsonEscapes[r])
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				w.addEscape(`\u`, rune(unit), 4)
			}
		}
	}
	w.add(`"`)
}
