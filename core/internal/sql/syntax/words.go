package syntax

import (
	"slices"
	"strings"
)

// Words lists the tokens, but not the comments, of a text that may hold placeholders and other dialects' comments.
func Words(sql string, dialect Dialect) []Token { return appendWords(nil, sql, dialect) }

func appendWords(words []Token, sql string, dialect Dialect) []Token {
	// Indented SQL has a word in about seven bytes.
	words = slices.Grow(words, min(len(sql)/6+8, 1<<16))
	z := Tokenize(sql, dialect.with(pasted))
	for t := z.NextCode(); t.Kind != EndToken; t = z.NextCode() {
		words = append(words, t)
	}
	return words
}

// HasWords reports whether Words would list any.
func HasWords(sql string, dialect Dialect) bool {
	z := Tokenize(sql, dialect.with(pasted))
	return z.NextCode().Kind != EndToken
}

// BlankComments puts spaces where the comments are, so that every offset stays.
func BlankComments(sql string, dialect Dialect) string {
	text := []byte(sql)
	for _, comment := range Comments(sql, dialect) {
		overwrite(text, comment.Span, "")
	}
	return string(text)
}

// BlankPrelude takes out the placeholders above a SELECT, which may be a header, a WITH or some CTEs, so that the rest
// can be parsed. Every offset stays.
func BlankPrelude(sql string, dialect Dialect) string {
	if !hasPlaceholder(sql) {
		return sql
	}
	// A statement's end stands at both sides, so that every word has neighbours.
	end := Token{Text: ";"}
	text, words := []byte(sql), append(appendWords([]Token{end}, sql, dialect), end, end, end, end)
	for i := 1; i < len(words); i++ {
		if first := i; words[i].Kind == PlaceholderToken {
			for words[i+1].Kind == PlaceholderToken {
				i++
			}
			blankRun(text, words[first-1], Span{words[first].Start, words[i].End}, words[i+1:])
		}
	}
	return string(text)
}

// blankRun leaves what the words on both sides of some placeholders need to be joined.
func blankRun(text []byte, before Token, run Span, after []Token) {
	if after[0].Is(",") {
		run.End, after = after[0].End, after[1:]
	}
	query, cte := after[0].Is("SELECT", "WITH"), after[1].Is("AS") && after[2].Is("(")
	switch {
	case query && before.Is(",", "WITH"):
		overwrite(text, Span{before.Start, run.End}, "")
	case query && before.Is(";", "(", ")"), cte && before.Is(",", "WITH"), before.Is(";") && after[0].Is(";") && after[0].End > 0:
		overwrite(text, run, "")
	case cte && before.Is(";"):
		overwrite(text, run, "with")
	case cte && before.Is(")"):
		overwrite(text, run, ",")
	}
}

func overwrite(text []byte, span Span, with string) {
	copy(text[span.Start:span.End], with+strings.Repeat(" ", span.End-span.Start))
}
