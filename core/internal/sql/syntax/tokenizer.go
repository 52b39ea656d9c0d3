package syntax

import (
	"strings"
)

// TokenKind says what a token is.
type TokenKind uint8

// The kinds of token.
const (
	EndToken TokenKind = iota
	// KeywordToken is a word that the dialect reserves, and that follows no dot. Any other word is a NameToken.
	KeywordToken
	NameToken
	QuotedNameToken
	StringToken
	NumberToken
	ParameterToken
	// OperatorToken is any sign, brackets and commas included.
	OperatorToken
	// CommentToken does not include the newline that ends it.
	CommentToken
	// UnclosedToken is a string, a quoted name or a comment that never ends.
	UnclosedToken
	// PlaceholderToken is ‹any text?›.
	PlaceholderToken
)

// Token is a piece of SQL, as it was written.
type Token struct {
	Span
	Text string
	Kind TokenKind
}

// Is reports whether t is one of some words or signs, in any case.
func (t Token) Is(keys ...string) bool {
	for _, key := range keys {
		if len(key) == len(t.Text) && strings.EqualFold(key, t.Text) {
			return true
		}
	}
	return false
}

// IsWord reports a keyword or a name without quotes.
func (t Token) IsWord() bool { return t.Kind == KeywordToken || t.Kind == NameToken }

// Tokenizer hands out the tokens of any text, with nothing but space between them. It never fails, and allocates nothing.
type Tokenizer struct {
	lexer    lexer
	afterDot bool
}

// Tokenize starts at the beginning of a text.
func Tokenize(sql string, dialect Dialect) Tokenizer {
	return Tokenizer{lexer: lexer{text: sql, dialect: dialect}}
}

// Next gives the next token, and an EndToken for ever after the last.
func (z *Tokenizer) Next() Token {
	start, kind := z.lexer.step()
	text := z.lexer.text[start:z.lexer.at]
	if kind == NameToken && !z.afterDot && z.lexer.dialect.reservesAnyCase(text) {
		kind = KeywordToken
	}
	if kind != CommentToken {
		z.afterDot = text == "."
	}
	return Token{Span{start, z.lexer.at}, text, kind}
}

// NextCode is Next without the comments.
func (z *Tokenizer) NextCode() Token {
	for {
		if t := z.Next(); t.Kind != CommentToken {
			return t
		}
	}
}

// NextQuoted is a quick Next for strings, quoted names and what is never closed.
func (z *Tokenizer) NextQuoted() Token {
	for {
		if start, kind := z.lexer.step(); kind == StringToken || kind == QuotedNameToken || kind == UnclosedToken || kind == EndToken {
			return Token{Span{start, z.lexer.at}, z.lexer.text[start:z.lexer.at], kind}
		}
	}
}

// Seek goes on from an offset, for a caller that reads a stretch by rules of its own.
func (z *Tokenizer) Seek(offset int) { z.lexer.at, z.afterDot = offset, false }
