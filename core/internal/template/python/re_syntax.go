package python

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
)

const (
	// maxRepeat is the largest count that Go's regexp takes.
	maxRepeat = 1000
	// maxGroups bounds what the engine copies for each path that it follows.
	maxGroups = 500
)

// translation is a Python pattern in Go's syntax, with what must be known to match it as Python does.
type translation struct {
	goSyntax string
	// flags includes those that the pattern sets for itself.
	flags regexFlag
	// groupNames has "" for a group without a name, such as the whole match at 0.
	groupNames []string
	// closed lists the groups in the order of their closing brackets.
	closed []int
	// size estimates the instructions that the pattern compiles to.
	size int

	usesFinalDollar, usesLineAnchor                   bool
	usesUnicodeBoundary, usesNonBoundary              bool
	usesUnicodeFolding, usesASCIIFolding, hasTurkishI bool
}

// fragment is a translated part of a pattern.
type fragment struct {
	text string
	size int
	// canBeEmpty says that it can match no text, and isAnchor that Python does not let it be repeated.
	canBeEmpty, isAnchor bool
}

func single(text string) fragment { return fragment{text: text, size: 1} }
func anchor(text string) fragment { return fragment{text, 1, true, true} }

// translator reads a pattern. It keeps the first error, and then has nothing left to read.
type translator struct {
	translation
	thread        *jinja.Thread
	pattern, rest string
	// active are the flags in force at this point.
	active regexFlag
	err    error
}

func translate(t *jinja.Thread, pattern string, flags regexFlag) (translation, error) {
	p := &translator{thread: t, pattern: pattern, rest: pattern, active: flags}
	p.groupNames, p.hasTurkishI = []string{""}, hasTurkishI(pattern)
	p.globalFlags()
	whole := p.alternatives()
	if p.rest != "" {
		p.invalid()
	}
	p.goSyntax, p.size, p.flags = whole.text, whole.size, p.active
	return p.translation, p.err
}

// hasTurkishI finds the Turkish letters, which Python folds to "i" and Go does not.
func hasTurkishI(text string) bool { return strings.ContainsAny(text, "İı") }

func (p *translator) fail(err error) {
	if p.err == nil {
		p.err = err
	}
	p.rest = ""
}

func (p *translator) invalid() {
	read := utf8.RuneCountInString(p.pattern[:len(p.pattern)-len(p.rest)])
	p.fail(failure(messages.New("python.bad_pattern", "pattern", p.pattern, "position", read)))
}

func (p *translator) refuse(syntax string) { p.fail(unsupported("re: " + syntax)) }

func (p *translator) accept(token string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, token)
	return found
}

// next fails at the end of the pattern.
func (p *translator) next() rune {
	r, size := utf8.DecodeRuneInString(p.rest)
	if p.rest = p.rest[size:]; size == 0 {
		p.invalid()
	}
	return r
}

// take reads up to most of the characters in set.
func (p *translator) take(set string, most int) string {
	taken := leading(p.rest, set, most)
	p.rest = p.rest[len(taken):]
	return taken
}

func leading(text, set string, most int) string {
	window := text[:min(most, len(text))]
	return window[:len(window)-len(strings.TrimLeft(window, set))]
}

func (p *translator) skipComments() {
	for {
		switch verbose := p.active&flagVerbose != 0; {
		case p.accept("(?#"):
			var closed bool
			if _, p.rest, closed = strings.Cut(p.rest, ")"); !closed {
				p.invalid()
			}
		case verbose && p.accept("#"):
			p.skipLine()
		case !verbose || p.take(" \t\n\r\v\f", len(p.rest)) == "":
			return
		}
	}
}

// skipLine reads a backslash together with the next character, even in a comment.
func (p *translator) skipLine() {
	for p.rest != "" && !p.accept("\n") {
		if p.next() == '\\' {
			p.next()
		}
	}
}

func (p *translator) flagLetters() (flags regexFlag) {
	for _, letter := range p.take(flagLetters, len(p.rest)) {
		flags |= flagIgnoreCase << strings.IndexRune(flagsByBit, letter)
	}
	if flags&flagLocale != 0 {
		p.invalid()
	}
	return flags
}

func (p *translator) globalFlags() {
	for {
		p.skipComments()
		start := p.rest
		if !p.accept("(?") {
			return
		}
		flags := p.flagLetters()
		if flags == 0 || !p.accept(")") {
			if p.err == nil {
				p.rest = start
			}
			return
		}
		p.active |= flags
	}
}

func (p *translator) alternatives() fragment {
	if err := p.thread.Enter(); err != nil {
		p.fail(err)
		return fragment{}
	}
	defer p.thread.Leave()
	var texts []string
	var whole fragment
	for more := true; more; more = p.accept("|") {
		branch := p.sequence()
		texts = append(texts, branch.text)
		whole.size += 1 + branch.size
		whole.canBeEmpty = whole.canBeEmpty || branch.canBeEmpty
	}
	whole.text = strings.Join(texts, "|")
	return whole
}

func (p *translator) sequence() fragment {
	var text strings.Builder
	whole := fragment{canBeEmpty: true}
	for p.skipComments(); p.rest != "" && p.rest[0] != '|' && p.rest[0] != ')'; p.skipComments() {
		if _, _, found := p.quantifier(); found {
			p.invalid()
			break
		}
		item := p.repeated(p.atom())
		if err := p.thread.Charge(item.size + len(item.text)/4); err != nil {
			p.fail(err)
		}
		text.WriteString(item.text)
		whole.size += item.size
		whole.canBeEmpty = whole.canBeEmpty && item.canBeEmpty
	}
	whole.text = text.String()
	return whole
}

var countedRepeat = lazy.Regexp(`^\{(\d*)(,?)(\d*)\}`)

// quantifier gives -1 as the most when there is no bound.
func (p *translator) quantifier() (least, most int, found bool) {
	switch {
	case p.accept("*"):
		return 0, -1, true
	case p.accept("+"):
		return 1, -1, true
	case p.accept("?"):
		return 0, 1, true
	case !strings.HasPrefix(p.rest, "{"):
		return 0, 0, false
	}
	parts := countedRepeat().FindStringSubmatch(p.rest)
	if parts == nil || parts[0] == "{}" {
		return 0, 0, false
	}
	p.accept(parts[0])
	switch least = number(parts[1]); {
	case parts[2] == "":
		return least, least, true
	case parts[3] == "":
		return least, -1, true
	}
	return least, number(parts[3]), true
}

func (p *translator) repeated(item fragment) fragment {
	p.skipComments()
	least, most, found := p.quantifier()
	switch {
	case !found:
		return item
	case item.isAnchor || 0 <= most && most < least:
		p.invalid()
	case max(least, most) > maxRepeat:
		p.refuse(fmt.Sprintf("{%d}", max(least, most)))
		return item
	case item.canBeEmpty && most != 1:
		p.refuse("(…*)*") // The two engines leave such a loop at different points.
	case p.accept("+"):
		p.fail(versionDependent("re: *+"))
	}
	count := fmt.Sprintf("{%d,%d}", least, most)
	if most < 0 {
		count = fmt.Sprintf("{%d,}", least)
	}
	if p.accept("?") {
		count += "?"
	}
	return fragment{text: item.text + count, size: (1 + item.size) * max(1, least, most), canBeEmpty: item.canBeEmpty || least == 0}
}

func (p *translator) atom() fragment {
	multiline := p.active&flagMultiline != 0
	switch r := p.next(); {
	case r == '(':
		return p.group()
	case r == '[':
		return p.class()
	case r == '\\':
		return p.escapeAtom()
	case r == '.' && p.active&flagDotAll != 0:
		return single(`(?s:.)`)
	case r == '.':
		return single("[^" + classRange('\n', '\n') + "]")
	case r == '^' && !multiline:
		return anchor(`\A`)
	case r == '^' || r == '$':
		p.usesLineAnchor = p.usesLineAnchor || multiline
		p.usesFinalDollar = p.usesFinalDollar || !multiline
		return anchor("(?m:" + string(r) + ")")
	default:
		return p.cased("[" + classRange(r, r) + "]")
	}
}

func (p *translator) group() fragment {
	outer := p.active
	defer func() { p.active = outer }()
	name, captures := p.groupHead()
	index, opening := len(p.groupNames), "(?:"
	if captures {
		p.groupNames, opening = append(p.groupNames, name), "("
	}
	if index > maxGroups {
		p.refuse(fmt.Sprint("(…) × ", index))
	}
	inner := p.alternatives()
	if !p.accept(")") {
		p.invalid()
	}
	if captures {
		p.closed = append(p.closed, index)
	}
	inner.text = opening + inner.text + ")"
	return inner
}

// groupHead reads what follows an opening bracket, and applies the flags that it sets.
func (p *translator) groupHead() (name string, captures bool) {
	if !p.accept("?") {
		return "", true
	}
	if p.accept("P<") {
		name, p.rest, _ = strings.Cut(p.rest, ">")
		if !isIdentifier(name) || p.groupNumber(name) >= 0 {
			p.invalid()
		}
		return name, true
	}
	for _, extension := range []string{"=", "!", "<=", "<!", "P=", "(", ">"} {
		if p.accept(extension) {
			p.refuse("(?" + extension + "…)")
		}
	}
	on := p.flagLetters()
	if on&(flagASCII|flagUnicode) != 0 {
		p.active &^= flagASCII
	}
	p.active |= on
	if on != 0 && p.accept(")") {
		p.fail(versionDependent("re: …(?i)"))
	}
	if p.accept("-") {
		off := p.flagLetters()
		if p.active &^= off; off == 0 || off&(on|flagASCII|flagUnicode) != 0 {
			p.invalid()
		}
	}
	if !p.accept(":") {
		p.invalid()
	}
	return "", false
}

func isIdentifier(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return name != "" && !unicode.IsNumber(first) && !strings.ContainsFunc(name, func(r rune) bool { return !isWordRune(r) })
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }

// groupNumber gives -1 for an unknown name.
func (tr *translation) groupNumber(name string) int {
	for index, known := range tr.groupNames {
		if name != "" && known == name {
			return index
		}
	}
	return -1
}
