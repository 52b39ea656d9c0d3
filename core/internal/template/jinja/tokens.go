package jinja

import (
	"cmp"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/messages"
)

// token has a value if it is a number or a string.
type token struct {
	kind  lex.Kind
	text  string
	value Value
	place diag.Place
}

// lexer gives the tokens that the parser needs, and refuses those that are broken. A copy of it can read ahead.
type lexer struct {
	lex.Lexer
	source *diag.Source
	// text is the source up to the end of the range being read.
	text   string
	opener diag.Place
	// runaway is the opening quote of a string in this tag that seems to have swallowed the tag's end.
	runaway diag.Place
	// dashes is the first "--" in this tag. Jinja reads two minus signs there, where a comment was probably meant.
	dashes diag.Place
}

func (l *lexer) span(start, end int) diag.Place {
	return diag.Place{Source: l.source, Start: start, End: end}
}

func (l *lexer) textAt(place diag.Place) string { return l.text[place.Start:place.End] }

func (l *lexer) next() token {
	read := l.Next()
	for ; read.Kind == lex.Comment || read.Kind == lex.RawTag; read = l.Next() {
		if read.Unclosed && read.Kind == lex.Comment {
			panic(unclosed(l.span(read.Start, read.Start+len("{#")), "{#", "#}"))
		} else if read.Unclosed {
			panic(unclosed(l.span(read.Start, read.End()), "{% raw %}", "{% endraw %}"))
		}
	}
	tok := token{kind: read.Kind, text: read.Text, place: l.span(read.Start, read.End())}
	switch read.Kind {
	case lex.EOF:
		if l.Closer() != "" {
			panic(l.unclosedTag())
		}
	case lex.Open:
		l.opener, l.runaway, l.dashes = tok.place, diag.Place{}, diag.Place{}
	case lex.Operator:
		if l.dashes.Source == nil && strings.HasPrefix(l.text[read.Start:], "--") {
			l.dashes = l.span(read.Start, read.Start+len("--"))
		}
	case lex.Float:
		tok.value = parseFloat(tok.text)
	case lex.Integer:
		if tok.value = parseInt(tok.text, 0); tok.value == nil {
			panic(l.syntaxError(tok.place, messages.New("jinja.bad_number", "text", excerpt(tok.text))))
		}
	case lex.String:
		body := read.Unquoted()
		if end := strings.Index(body, l.Closer()); read.Unclosed || end >= 0 && !strings.Contains(body[:end], "{") {
			l.runaway = cmp.Or(l.runaway, l.span(read.Start, read.Start+1))
		}
		if read.Unclosed {
			panic(l.unclosedTag())
		}
		tok.value = String(unescape(body, tok.place))
	}
	return tok
}
