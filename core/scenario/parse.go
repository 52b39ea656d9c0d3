package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/messages"
)

// Parse reads and validates a scenario's JSON. The error's code is "limit_exceeded" for a text that is too large
// or too deeply nested, and otherwise "invalid_scenario", with the position of the mistake.
func Parse(data []byte, language messages.Language) (Scenario, *Error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	var s Scenario
	if p := s.read(data); p != nil {
		return Scenario{}, p.placedIn(data, language)
	}
	return s, nil
}

func (s *Scenario) read(data []byte) *problem {
	if p := checkText(data); p != nil {
		return p
	}
	whole := wholeOf(data)
	if !whole.isObject() {
		return invalid(nil, messages.New("scenario.not_an_object"))
	}
	// A newer scenario has keys that we do not know, and its version is the better thing to say.
	if version, ok := whole.child("version"); ok && json.Unmarshal(version.text, &s.Version) == nil {
		if p := s.checkVersion(); p != nil {
			return p
		}
	}
	if p := fill(reflect.ValueOf(s).Elem(), whole, nil); p != nil {
		return p
	}
	if s.Model == "" {
		if model, ok := whole.child("model"); !ok || model.isNull() {
			return invalid(nil, messages.New("scenario.no_model")).between(whole.start, whole.start+1)
		}
	}
	return s.check()
}

func checkText(data []byte) *problem {
	if len(data) > maxBytes {
		return tooLarge()
	}
	if p := checkNesting(data); p != nil {
		return p
	}
	for at, valid := 0, utf8.Valid(data); !valid; {
		r, size := utf8.DecodeRune(data[at:])
		if r == utf8.RuneError && size == 1 {
			return invalid(nil, messages.New("scenario.not_utf8")).between(at, at+1)
		}
		at += size
	}
	if json.Valid(data) {
		return nil
	}
	return syntaxProblem(data)
}

func checkNesting(data []byte) *problem {
	depth := 0
	for at := 0; at < len(data); at++ {
		switch data[at] {
		case '"':
			at = closingQuote(data, at)
		case '[', '{':
			if depth++; depth > maxDepth {
				return tooDeep().between(at, at+1)
			}
		case ']', '}':
			depth--
		}
	}
	return nil
}

func syntaxProblem(data []byte) *problem {
	// The added byte is valid nowhere, so an error on it means that the text ended early.
	at := len(data)
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(slices.Concat(data, []byte{0}), new(any))); ok {
		at = max(int(syntax.Offset)-1, 0)
	}
	if at >= len(data) {
		return invalid(nil, messages.New("scenario.ends_early")).between(len(data), len(data)+1)
	}
	r, size := utf8.DecodeRune(data[at:])
	message := messages.New("scenario.unexpected", "found", string(r))
	if r < ' ' {
		message = messages.New("scenario.control_character")
	}
	return invalid(nil, message).between(at, at+size)
}

// fill stores a fragment in target. Its depth is bounded by that of the Scenario type.
func fill(target reflect.Value, f fragment, at path) *problem {
	target.SetZero()
	if f.isNull() {
		return nil
	}
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	fits := false
	switch into := target.Addr().Interface().(type) {
	case json.Unmarshaler:
		fits = into.UnmarshalJSON(f.text) == nil
	case *[]any:
		value, _ := readJSON(f.text)
		*into, fits = value.([]any)
	default:
		switch kind := target.Kind(); {
		case kind == reflect.Struct && f.isObject():
			return fillStruct(target, f, at)
		case kind == reflect.Slice && f.isList():
			return fillSlice(target, f, at)
		case kind != reflect.Struct && kind != reflect.Slice:
			fits = json.Unmarshal(f.text, into) == nil
		}
	}
	if fits {
		return nil
	}
	message := messages.New("scenario.wrong_type", "path", at, "wanted", describe(target.Type()), "found", excerpt(string(f.text)))
	return invalid(at, message).between(f.start, f.end())
}

func fillStruct(target reflect.Value, f fragment, at path) *problem {
	keys := keysOf(target.Type())
	for step, child := range f.children() {
		key, _ := step.(string)
		field := slices.Index(keys, key)
		if field < 0 {
			message := diag.Suggest(messages.New("scenario.unknown_key", "path", at.to(key)), key, keys)
			return invalid(at, message).between(child.keyStart, child.keyEnd)
		}
		if p := fill(target.Field(field), child, at.to(key)); p != nil {
			return p
		}
	}
	return nil
}

func fillSlice(target reflect.Value, f fragment, at path) *problem {
	target.Set(reflect.MakeSlice(target.Type(), 0, 0))
	for index, child := range f.children() {
		last := target.Len()
		target.Grow(1)
		target.SetLen(last + 1)
		if p := fill(target.Index(last), child, at.to(index)); p != nil {
			return p
		}
	}
	return nil
}

// keysOf lists a struct's JSON keys, in the order of its fields.
func keysOf(t reflect.Type) []string {
	keys := make([]string, t.NumField())
	for i := range keys {
		keys[i] = keyOf(t, i)
	}
	return keys
}

func keyOf(t reflect.Type, field int) string {
	key, _, _ := strings.Cut(t.Field(field).Tag.Get("json"), ",")
	return key
}

func describe(t reflect.Type) messages.Text {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[Names]():
		return messages.New("scenario.type_names")
	case t == reflect.TypeFor[Object](), kind == reflect.Struct:
		return messages.New("scenario.type_object")
	case kind == reflect.Slice:
		return messages.New("scenario.type_list")
	case kind == reflect.String:
		return messages.New("scenario.type_string")
	case kind == reflect.Bool:
		return messages.New("scenario.type_bool")
	case kind == reflect.Float64:
		return messages.New("scenario.type_number")
	}
	return messages.New("scenario.type_integer")
}
