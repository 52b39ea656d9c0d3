package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type token struct {
	// key is a word in upper case or a symbol, and empty for any other token. The parser fills it in.
	key        string
	start, end int32
	// partner is the index of the bracket or END that closes this token, and 0 when there is none.
	partner int32
	kind    TokenKind
}

// lexer hands out one token at a time, and accepts any text.
type lexer struct {
	text    string
	dialect Dialect
	at      int
}

// next gives the next token that is no comment. Every word is a NameToken.
func (l *lexer) next() token {
	for {
		if start, kind := l.step(); kind != CommentToken {
			return token{kind: kind, start: int32(start), end: int32(l.at)}
		}
	}
}

// step passes space and one token. It reads plain words and lone signs itself, as they are most of any text.
func (l *lexer) step() (start int, kind TokenKind) {
	text, at := l.text, l.at
	for at < len(text) && classes[text[at]] == spaceByte {
		at++
	}
	if l.at, start = at, at; at == len(text) {
		return start, EndToken
	}
	switch classes[text[at]] {
	case signByte:
		l.at++
		return start, OperatorToken
	case letterByte:
		for at < len(text) && classes[text[at]] >= letterByte {
			at++
		}
		if l.at = at; at == len(text) || classes[text[at]] != otherByte {
			return start, NameToken
		}
		return start, l.scanWord(start)
	}
	if l.wideSpace() == 0 {
		return start, l.scan()
	}
	for l.wideSpace() > 0 || classes[l.byteAt(l.at)] == spaceByte {
		l.at += max(1, l.wideSpace())
	}
	return l.step()
}

const (
	otherByte = iota
	spaceByte
	// signByte is a token whatever follows it.
	signByte
	letterByte
	digitByte
)

var classes = func() (table [256]uint8) {
	for class, members := range [...]string{
		spaceByte: " \t\n\v\f\r", signByte: "(),;[]{}+*%^", digitByte: "0123456789",
		letterByte: "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_",
	} {
		for _, c := range members {
			table[c] = uint8(class)
		}
	}
	return table
}()

func (l *lexer) byteAt(offset int) byte {
	if offset < len(l.text) {
		return l.text[offset]
	}
	return 0
}

func (l *lexer) sees(prefix string) bool { return strings.HasPrefix(l.text[l.at:], prefix) }

func (l *lexer) skipWhile(wanted func(byte) bool) {
	for l.at < len(l.text) && wanted(l.text[l.at]) {
		l.at++
	}
}

func (l *lexer) atLineComment() bool {
	switch l.text[l.at] {
	case '-':
		return l.byteAt(l.at+1) == '-'
	case '#':
		return !l.dialect.Has(PostgresSyntax) && !l.atJSONPath() || l.atForeignComment()
	case '/':
		return l.byteAt(l.at+1) == '/' && (l.dialect.Has(SlashComments) || l.atForeignComment())
	}
	return false
}

// wideSpace gives the length of the non-ASCII space that comes next, or 0.
func (l *lexer) wideSpace() int {
	if l.byteAt(l.at) < utf8.RuneSelf {
		return 0
	}
	r, size := utf8.DecodeRuneInString(l.text[l.at:])
	if r == 0xA0 || r == 0x3000 || r == 0xFEFF || 0x2000 <= r && r <= 0x200A ||
		l.dialect.Has(DuckSyntax) && (0x200B <= r && r <= 0x200F || r == 0x202F || r == 0x205F || r == 0x2060) {
		return size
	}
	return 0
}

func (l *lexer) scanBlockComment() TokenKind {
	depth := 1
	for i := l.at + 2; i+1 < len(l.text); i++ {
		switch pair := l.text[i : i+2]; {
		case pair == "*/":
			i++
			if depth--; depth == 0 {
				l.at = i + 1
				return CommentToken
			}
		case pair == "/*" && l.dialect.Has(NestedComments):
			i++
			depth++
		}
	}
	l.at = len(l.text)
	return UnclosedToken
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isHex(c byte) bool   { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
func isLetter(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= utf8.RuneSelf
}
func isWordPart(c byte) bool { return isLetter(c) || isDigit(c) }

func (l *lexer) scan() TokenKind {
	c, following := l.text[l.at], l.byteAt(l.at+1)
	switch {
	case l.atLineComment():
		for l.at < len(l.text) && l.text[l.at] != '\n' && l.text[l.at] != '\r' {
			l.at++
		}
		return CommentToken
	case c == '/' && following == '*':
		return l.scanBlockComment()
	case c >= utf8.RuneSelf && l.placeholderLength() > 0:
		l.at += l.placeholderLength()
		return PlaceholderToken
	case l.dialect.Has(LooseText) && c != '\'' && c != '"' && c != '`':
		return l.scanLoose(l.at)
	case isLetter(c):
		return l.scanWord(l.at)
	case isDigit(c), c == '.' && isDigit(following) && (l.at == 0 || !isWordPart(l.text[l.at-1])):
		return l.scanNumber()
	case c == '\'', c == '"', c == '`' && !l.dialect.Has(StandardQuotes):
		return l.scanQuoted(l.dialect.escapesIn(c))
	case c == '$' && l.dialect.Has(DollarQuotes):
		return l.scanDollar()
	case c == '@' && !l.dialect.Has(PostgresSyntax) && (isLetter(following) || following == '@'):
		l.at += 2
		l.skipWhile(isWordPart)
		return ParameterToken
	}
	l.at += l.symbolLength()
	return OperatorToken
}

// atWordBreak reports whether a non-ASCII character that ends a word comes next.
func (l *lexer) atWordBreak() bool {
	return l.byteAt(l.at) >= utf8.RuneSelf && (l.wideSpace() > 0 || l.placeholderLength() > 0)
}

func (l *lexer) symbolLength() int {
	rest := l.text[l.at:]
	if classes[l.byteAt(l.at+1)] != otherByte && !l.sees("~*") {
		return 1
	}
	if l.dialect.Has(PostgresSyntax) {
		for _, symbol := range [...]string{"<=>", "==", "->>", "#>>", "!~*", "::", "->", "#>", "@>", "<@", "~*", "!~", "&&", "?|", "?&", "@@"} {
			if strings.HasPrefix(rest, symbol) {
				return len(symbol)
			}
		}
	}
	// ">>" is left as two tokens, as it also closes two types.
	switch rest[:min(2, len(rest))] {
	case "<=", ">=", "<>", "!=", "||", "<<", "=>", "|>":
		return 2
	}
	return 1
}

// IsLooseWordPart reports whether a character can be in a word of LooseText.
func IsLooseWordPart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '_' || r == '$'
}

func (l *lexer) scanLoose(start int) TokenKind {
	if l.at = len(l.text) - len(strings.TrimLeftFunc(l.text[l.at:], IsLooseWordPart)); l.at > start {
		return NameToken
	}
	_, size := utf8.DecodeRuneInString(l.text[l.at:])
	l.at += size
	return OperatorToken
}

// skipWord passes letters and digits, up to a wide space or a placeholder.
func (l *lexer) skipWord(dollars bool) {
	for (isWordPart(l.byteAt(l.at)) || dollars && l.byteAt(l.at) == '$') && !l.atWordBreak() {
		l.at++
	}
}

func (l *lexer) scanWord(start int) TokenKind {
	if l.dialect.Has(LooseText) {
		return l.scanLoose(start)
	}
	l.skipWord(l.dialect.Has(DollarQuotes))
	quote := l.byteAt(l.at)
	if quote != '\'' && quote != '"' {
		return NameToken
	}
	switch strings.ToLower(l.text[start:l.at]) {
	case "r", "b", "rb", "br":
		if !l.dialect.Has(StandardQuotes) {
			return l.scanQuoted(!l.dialect.Has(HiveQuotes))
		}
	case "e":
		if l.dialect.Has(StandardQuotes) && quote == '\'' {
			return l.scanQuoted(true)
		}
	}
	return NameToken
}

func (l *lexer) scanNumber() TokenKind {
	if (l.sees("0x") || l.sees("0X")) && isHex(l.byteAt(l.at+2)) {
		l.at += 2
		l.skipWhile(isHex)
	} else {
		l.scanDecimal()
	}
	// Letters that touch a number stay with it, so that 1x is never read as 1 with an alias.
	l.skipWord(false)
	return NumberToken
}

func (l *lexer) scanDecimal() {
	l.skipWhile(isDigit)
	// In project-1.dataset, the dot belongs to the path.
	if after := l.byteAt(l.at + 1); l.sees(".") && (!isLetter(after) && after != '`' || l.exponentLength(l.at+1) > 0) {
		l.at++
		l.skipWhile(isDigit)
	}
	l.at += l.exponentLength(l.at)
}

func (l *lexer) exponentLength(start int) int {
	if l.byteAt(start)|0x20 != 'e' {
		return 0
	}
	digits := start + 1
	if c := l.byteAt(digits); c == '+' || c == '-' {
		digits++
	}
	end := digits
	for isDigit(l.byteAt(end)) {
		end++
	}
	if end == digits || isLetter(l.byteAt(end)) {
		return 0
	}
	return end - start
}
