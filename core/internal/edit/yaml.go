package edit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/lex"
)

// entry is a key of a block mapping in the YAML config, with the lines nested under it.
type entry struct {
	text, key string
	// start is where its line starts, colon the offset after the key's colon, and end where its last line's text ends.
	start, colon, end int
	indent            int
}

// yamlEntries finds a key at any depth, with or without the "+" of dbt_project.yml, the last first.
func yamlEntries(text, key string) []entry {
	var found []entry
	for start := 0; start < len(text); start = nextLine(text, start) {
		if e, ok := entryAt(text, start, key); ok {
			found = append(found, e)
		}
	}
	slices.Reverse(found)
	return found[:min(len(found), mostPlaces)]
}

func nextLine(text string, at int) int {
	_, rest, _ := strings.Cut(text[at:], "\n")
	return len(text) - len(rest)
}

// lineAt gives a line's indentation, and its text after that.
func lineAt(text string, start int) (indent int, content string) {
	line := strings.TrimRight(text[start:nextLine(text, start)], "\r\n")
	content = strings.TrimLeft(line, " ")
	return len(line) - len(content), content
}

func entryAt(text string, start int, key string) (entry, bool) {
	indent, content := lineAt(text, start)
	name, _, isEntry := strings.Cut(content, ":")
	if !isEntry || strings.Trim(name, `+'" `) != key {
		return entry{}, false
	}
	e := entry{text: text, key: key, start: start, indent: indent, colon: start + indent + len(name) + 1, end: start + indent + len(content)}
	for at := nextLine(text, start); at < len(text); at = nextLine(text, at) {
		switch depth, content := lineAt(text, at); {
		case content == "" || content[0] == '#':
		case depth > indent, depth == indent && (strings.HasPrefix(content, "- ") || content[0] == ']' || content[0] == '}'):
			e.end = at + depth + len(content)
		default:
			return e, true
		}
	}
	return e, true
}

func (e entry) replace(start, end int, text string) Edit {
	return Replace(&diag.Source{Name: "config", Text: e.text}, start, end, text)
}

// edit replaces the entry's value and keeps the comment on its first line, or for nil takes the entry out.
func (e entry) edit(value any) Edit {
	if value == nil {
		return e.replace(e.start, nextLine(e.text, e.end), "")
	}
	written := strings.TrimRight(e.text[e.colon:nextLine(e.text, e.colon)], "\r\n")
	old := strings.TrimLeft(written, " \t")
	lead, quote, from := written[:len(written)-len(old)], "", 0
	if old != "" && (old[0] == '\'' || old[0] == '"') {
		quote, from = old[:1], len(lead)+quotedLength(old)
	}
	comment := ""
	if at := strings.Index(written[from:], " #"); at >= 0 {
		comment = written[len(strings.TrimRight(written[:from+at], " ")):]
	}
	if lead == "" || comment == written {
		lead = " "
	}
	return e.replace(e.colon, e.end, lead+yamlValue(value, quote)+comment)
}

// computed reports whether an entry holds Jinja, or an alias, behind which there may be some.
func (e entry) computed() bool { return computedYAML(e.text[e.colon:e.end]) }

func computedYAML(text string) bool {
	return lex.HasCode(text) || slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		return word[0] == '*' && lex.NameLength("_"+word[1:]) > 1
	})
}

// isBlock reports whether the entry's value is a mapping that spells each of its keys on a line below.
func (e entry) isBlock() bool {
	first, rest, nested := strings.Cut(e.text[e.colon:e.end], "\n")
	first, rest = strings.TrimSpace(first), strings.TrimSpace(rest)
	return nested && (first == "" || first[0] == '#') && strings.IndexAny(rest, `{["'`) != 0 && !strings.Contains(rest, "<<:")
}

// computes reports whether Jinja works out a key of a block mapping.
func (e entry) computes(key string) bool {
	child, _, found := e.child(key)
	return found && child.computed()
}

// inYAML lists the ways to change an entry: line by line if it is a block mapping, or whole if it has no Jinja.
func inYAML(r Result, e entry, c change) (ways []Result) {
	if e.isBlock() && c.fits(e.computes) {
		parts, _ := c.parts()
		edited := r
		for _, part := range parts {
			now, _ := entryAt(edited.Scenario.Config, e.start, e.key)
			edited = edited.with(now.editChild(part))
		}
		ways = append(ways, edited)
	}
	if !e.computed() {
		ways = append(ways, r.with(e.edit(c.value)))
	}
	return ways
}

func (e entry) child(key string) (child entry, childIndent int, found bool) {
	for at := nextLine(e.text, e.start); at < e.end; at = nextLine(e.text, at) {
		indent, content := lineAt(e.text, at)
		if childIndent == 0 && content != "" && content[0] != '#' {
			childIndent = indent
		}
		if child, found := entryAt(e.text, at, key); found && indent == childIndent {
			return child, childIndent, true
		}
	}
	return entry{}, childIndent, false
}

func (e entry) editChild(c change) Edit {
	child, indent, found := e.child(c.key)
	if found {
		return child.edit(c.value)
	}
	return e.replace(e.end, e.end, LineEnd(e.text)+strings.Repeat(" ", cmp.Or(indent, e.indent+2))+c.key+": "+yamlValue(c.value, ""))
}

// yamlValue quotes a string as asked, or with no quote given, only where YAML would misread it.
func yamlValue(value any, quote string) string {
	return spell(value, "null", func(text string) string {
		switch {
		case quote == "" && isPlain(text):
			return text
		case quote == "'" && !strings.ContainsAny(text, "\r\n"):
			return "'" + strings.ReplaceAll(text, "'", "''") + "'"
		}
		return strconv.Quote(text)
	})
}

func isPlain(text string) bool {
	reserved := []string{"", "y", "n", "yes", "no", "on", "off", "true", "false", "null"}
	return !slices.Contains(reserved, strings.ToLower(text)) && text[0] > '9' &&
		strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789_+") == ""
}

func quotedLength(text string) int {
	for at := 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case text[0]:
			return at + 1
		}
	}
	return len(text)
}
