package jinja

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/messages"
)

func unclosed(place diag.Place, opener, closer string) abort {
	return failAt(place, messages.New("jinja.unclosed", "opener", opener, "closer", closer))
}

// unclosedTag blames the quote that swallowed the tag's end, or else the tag's opener.
func (l *lexer) unclosedTag() abort {
	if l.runaway.Source != nil {
		return failAt(l.runaway, messages.New("jinja.unclosed_string", "quote", l.textAt(l.runaway)))
	}
	return unclosed(l.opener, l.textAt(l.opener), l.Closer())
}

// syntaxError reports a mistake inside a tag. In a tag that was never closed, the mistake is only the SQL that
// follows being read as Jinja, so the opener is reported instead.
func (l *lexer) syntaxError(place diag.Place, message messages.Text) abort {
	if l.Closer() != "" && (l.runaway.Source != nil || !closesTag(l.text[place.Start:])) {
		return l.unclosedTag()
	}
	if l.dashes.Source != nil && l.Closer() != "" {
		return failAt(l.dashes, messages.New("jinja.sql_comment"))
	}
	return failAt(place, message)
}

// closesTag reports whether the rest of a text has a closer beyond those of its own tags.
func closesTag(rest string) bool {
	open := 1
	for i := 0; i+1 < len(rest) && open > 0; i++ {
		switch rest[i : i+2] {
		case "{{", "{%":
			open++
			i++
		case "}}", "%}":
			open--
			i++
		}
	}
	return open == 0
}

// unexpected reports the current token with message, unless it opens a tag inside this one.
func (p *parser) unexpected(message messages.Text) abort {
	if start := p.tok.place.Start; p.atNestedTag() {
		return p.syntaxError(p.span(start, start+len("{{")), messages.New("jinja.nested_tag"))
	}
	return p.syntaxError(p.tok.place, message)
}

func (p *parser) atNestedTag() bool {
	return p.at("{") && strings.IndexAny(p.text[p.tok.place.End:min(p.tok.place.End+1, len(p.text))], "{%#") == 0
}

// strayCloser gives the end of a tag that the lexer read as operators, being inside brackets or the wrong one.
func (p *parser) strayCloser() string {
	if p.tok.kind != lex.Operator {
		return ""
	}
	if rest := strings.TrimPrefix(p.text[p.tok.place.Start:], "-"); strings.HasPrefix(rest, "}}") || strings.HasPrefix(rest, "%}") {
		return rest[:2]
	}
	return ""
}

func (p *parser) found() string { return cmp.Or(p.strayCloser(), excerpt(p.tok.text)) }

func (p *parser) expected(wanted string) abort {
	return p.unexpected(messages.New("jinja.expected", "wanted", wanted, "found", p.found()))
}

// unfinishedBracket reports the token that stands where a comma or the bracket's closer belongs.
func (p *parser) unfinishedBracket(opener token, closer string) abort {
	if p.runaway.Source == nil && (p.strayCloser() != "" || p.at(")", "]", "}")) {
		return unclosed(opener.place, opener.text, closer)
	}
	return p.unexpected(messages.New("jinja.missing_comma", "closer", closer, "found", p.found()))
}

var (
	openingTags = []string{"if", "for", "set", "do", "macro", "call", "filter", "with", "raw", "break", "continue"}
	closingTags = []string{"elif", "else", "endif", "endfor", "endset", "endmacro", "endcall", "endfilter", "endwith", "endraw"}
)

// misplacedTag reports a tag that opens nothing, and does not close the innermost block.
func (p *parser) misplacedTag(found tag) abort {
	if !slices.Contains(closingTags, found.name) {
		problem := messages.New("jinja.unknown_tag", "tag", excerpt(found.name))
		return failAt(found.place, diag.Suggest(problem, found.name, p.possibleTags()))
	}
	if len(p.open) == 0 {
		return failAt(found.place, messages.New("jinja.stray_tag", "tag", spellTag(found.name)))
	}
	innermost := p.open[len(p.open)-1]
	if slices.ContainsFunc(p.open, func(outer tag) bool { return outer.closer() == found.name }) {
		return innermost.unclosed()
	}
	return failAt(found.place, messages.New("jinja.expected", "wanted", spellTag(innermost.closer()), "found", spellTag(found.name)))
}

func (p *parser) possibleTags() []string {
	if len(p.open) == 0 {
		return openingTags
	}
	return append(slices.Clone(openingTags), "elif", "else", p.open[len(p.open)-1].closer())
}

func (g tag) unclosed() abort { return unclosed(g.place, spellTag(g.name), spellTag(g.closer())) }

func spellTag(name string) string { return "{% " + name + " %}" }
