// Package messages is the English and Japanese catalogue that the generator, the command and the page share.
// Code names a message by its key and words it only at the boundary, where the reader's language is known.
//
// The functions are stable. The keys and their wording are not: match on error codes instead.
package messages

import (
	"cmp"
	"fmt"
	"strings"
)

// Language is a language that the catalogue covers. The zero value reads as English.
type Language string

// The catalogue's languages.
const (
	English  Language = "en"
	Japanese Language = "ja"
)

// Text is a message that has not been worded yet. The zero value is the empty text.
type Text struct {
	key  string
	args []any
}

// New names the message at key, "area.name", which lives in catalogue/area.json.
// args alternate a placeholder's name and its value; a value may itself be a Text.
func New(key string, args ...any) Text {
	return Text{key: key, args: args}
}

// With returns t with a placeholder's value set, in t and in the texts inside it.
func (t Text) With(name string, value any) Text {
	args := append(make([]any, 0, len(t.args)+2), name, value)
	for _, arg := range t.args {
		if inner, ok := arg.(Text); ok {
			arg = inner.With(name, value)
		}
		args = append(args, arg)
	}
	return Text{key: t.key, args: args}
}

// IsZero reports whether t is the empty text.
func (t Text) IsZero() bool { return t.key == "" }

// String words t in English.
func (t Text) String() string { return t.In(English) }

// usualValueSize is the room, in bytes, that is kept for a placeholder's value.
const usualValueSize = 24

// In words t in a language. Values are inserted as they are, and never searched for placeholders.
func (t Text) In(language Language) string {
	if t.IsZero() {
		return ""
	}
	rest := wording(t.key, language)
	if len(t.args) == 0 {
		return rest
	}
	var out strings.Builder
	out.Grow(len(rest) + usualValueSize*len(t.args)/2)
	for {
		before, after, found := strings.Cut(rest, "{")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		name, tail, closed := strings.Cut(after, "}")
		if value, ok := t.argument(name, language); closed && ok {
			out.WriteString(value)
			rest = tail
		} else {
			out.WriteByte('{')
			rest = after
		}
	}
}

func (t Text) argument(name string, language Language) (string, bool) {
	for i := 0; i+1 < len(t.args); i += 2 {
		if t.args[i] != name {
			continue
		}
		switch value := t.args[i+1].(type) {
		case Text:
			return value.In(language), true
		case string:
			return value, true
		default:
			return fmt.Sprint(value), true
		}
	}
	return "", false
}

func wording(key string, language Language) string {
	if own := lookUp(key, language); own != "" {
		return own
	}
	// A tag such as "ja-page" has wordings of its own for a few messages, and its language's for the rest.
	primary, _, _ := strings.Cut(string(language), "-")
	if shared := lookUp(key, Language(primary)); shared != "" {
		return shared
	}
	return cmp.Or(lookUp(key, English), key)
}
