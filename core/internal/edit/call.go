package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/scenario"
)

// inCall lists the ways to change a key that a call has: entry by entry if it is a dict, or whole if it has no Jinja.
func inCall(r Result, call list, c change) (ways []Result) {
	at, _ := call.find(c.key)
	if dict, ok := call.dictOf(call.items[at]); ok && c.fits(dict.computes) {
		parts, _ := c.parts()
		edited := r
		for _, part := range parts {
			edited = edited.with(dict.in(edited.Scenario.Model).edit(part.key, part.value))
		}
		ways = append(ways, edited)
	}
	if c.value == nil || !call.computes(c.key) {
		ways = append(ways, r.with(call.edit(c.key, c.value)))
	}
	return ways
}

// computes reports whether a list has a key whose value Jinja works out.
func (l list) computes(key string) bool {
	at, found := l.find(key)
	return found && !l.items[at].isLiteral()
}

func (l list) find(key string) (at int, found bool) {
	at = slices.IndexFunc(l.items, func(i item) bool { return i.key == key })
	return at, at >= 0
}

func (l list) replace(start, end int, text string) Edit {
	return Replace(&diag.Source{Name: "model", Text: l.text}, start, end, text)
}

// edit puts a key, or for nil takes it out with one of its commas.
func (l list) edit(key string, value any) Edit {
	switch at, found := l.find(key); {
	case value != nil:
		return l.put(key, value)
	case !found:
		return l.replace(0, 0, "")
	case at > 0:
		return l.replace(l.items[at-1].end, l.items[at].end, "")
	case len(l.items) > 1:
		return l.replace(l.items[0].start, l.items[1].start, "")
	}
	return l.replace(l.items[0].start, l.items[0].end, "")
}

// put replaces a key's value, or adds the key after the last one, laid out like it.
func (l list) put(key string, value any) Edit {
	if at, found := l.find(key); found {
		old := l.items[at]
		return l.replace(old.value, old.end, literal(value, l.quoteFrom(old.value)))
	}
	quote, sign := l.quoteFrom(l.open), "="
	if l.isDict() {
		key, sign = literal(key, quote), ": "
	}
	if len(l.items) == 0 {
		return l.replace(l.open+1, l.open+1, key+sign+literal(value, quote))
	}
	last, gap := l.items[len(l.items)-1], ", "
	if len(l.items) > 1 {
		gap = l.text[l.items[len(l.items)-2].end:last.start]
	} else if lead := l.text[l.open+1 : last.start]; strings.Contains(lead, "\n") {
		gap = "," + lead
	}
	if written := l.text[last.keyEnd:last.value]; written == ":" {
		sign = written
	} else if !l.isDict() && len(written) > 1 {
		sign = " = "
	}
	return l.replace(last.end, last.end, gap+key+sign+literal(value, quote))
}

// quoteFrom is the first kind of quote that the list uses from an offset on.
func (l list) quoteFrom(offset int) string {
	if len(l.items) > 0 {
		rest := l.text[offset:l.items[len(l.items)-1].end]
		if at := strings.IndexAny(rest, `'"`); at >= 0 {
			return rest[at : at+1]
		}
	}
	return "'"
}

// newCall starts a model with a call of config().
func newCall(model, key string, value any) Edit {
	start := len(model) - len(strings.TrimPrefix(model, "\ufeff"))
	text := "{{ config(\n    " + key + "=" + literal(value, "'") + "\n) }}\n\n"
	return list{text: model}.replace(start, start, strings.ReplaceAll(text, "\n", LineEnd(model)))
}

// literal spells a JSON value in Jinja.
func literal(value any, quote string) string {
	return spell(value, "none", func(text string) string {
		quote := quote
		if other := strings.Trim(`'"`, quote); strings.Contains(text, quote) && !strings.Contains(text, other) {
			quote = other
		}
		return quote + strings.NewReplacer(`\`, `\\`, quote, `\`+quote, "\n", `\n`, "\r", `\r`).Replace(text) + quote
	})
}

// spell writes a value on one line, in the brackets that Jinja and YAML share. A valid scenario bounds its depth.
func spell(value any, null string, quoted func(string) string) string {
	var parts []string
	switch value := value.(type) {
	case nil:
		return null
	case string:
		return quoted(value)
	case []any:
		for _, element := range value {
			parts = append(parts, spell(element, null, quoted))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case scenario.Object:
		for _, member := range value {
			parts = append(parts, quoted(member.Key)+": "+spell(member.Value, null, quoted))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return fmt.Sprint(value)
}
