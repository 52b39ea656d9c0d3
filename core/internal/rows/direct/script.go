package direct

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/warehouse/duckdb"
)

// token is a word in lower case, a quoted text or name, or a sign.
type token struct {
	text       string
	start, end int
	// depth counts the brackets around it.
	depth int
}

// statement is a part of a script. It has at least one token, and not its semicolon.
type statement struct {
	script string
	tokens []token
}

func (s statement) start() int  { return s.tokens[0].start }
func (s statement) end() int    { return s.tokens[len(s.tokens)-1].end }
func (s statement) sql() string { return s.script[s.start():s.end()] }

// word is the text of token i, or "" past the end.
func (s statement) word(i int) string {
	if i < len(s.tokens) {
		return s.tokens[i].text
	}
	return ""
}

// between is the SQL of the tokens from one position up to another.
func (s statement) between(from, to int) string {
	if from >= to {
		return ""
	}
	return s.script[s.tokens[from].start:s.tokens[to-1].end]
}

// split cuts a script as DuckDB reads it. A semicolon in brackets is left for DuckDB to refuse.
func split(script string) (statements []statement) {
	var tokens []token
	flush := func() {
		if len(tokens) > 0 {
			statements, tokens = append(statements, statement{script, tokens}), nil
		}
	}
	z := syntax.Tokenize(script, engineDialect)
	for t, depth := z.NextCode(), 0; t.Kind != syntax.EndToken; t = z.NextCode() {
		end := engineEnd(script, t)
		z.Seek(end)
		next := token{strings.ToLower(script[t.Start:end]), t.Start, end, depth}
		switch {
		case next.text[0] <= ' ', strings.HasPrefix(next.text, "/*"):
			continue
		case next.text == ";" && depth == 0:
			flush()
			continue
		case next.text == "(":
			depth++
		case next.text == ")":
			depth = max(0, depth-1)
			next.depth = depth
		}
		tokens = append(tokens, next)
	}
	flush()
	return statements
}

// engineDialect is how DuckDB reads quotes, comments and spaces.
var engineDialect = syntax.Dialect{Features: duckdb.Dialect.Features | syntax.NoPlaceholders}

// continuation is what joins a string to one on a later line, in which backslashes go on counting.
var continuation = lazy.Regexp(`^[ \t\f]*(?:--[^\n\r]*)?[\n\r](?:\s|--[^\n\r]*[\n\r])*'`)

// engineEnd is where a token ends for DuckDB. A guard that read it otherwise could be led to overlook a call.
func engineEnd(script string, t syntax.Token) int {
	switch {
	case t.Kind == syntax.NumberToken, t.Kind == syntax.ParameterToken:
		// A word or a string may follow a number or a $ with no space between.
		return max(t.Start+1, t.End-len(strings.TrimLeft(t.Text, "0123456789")))
	case t.Kind == syntax.StringToken && t.Text[0]|0x20 == 'e':
		z := syntax.Tokenize(script, syntax.Dialect{Features: engineDialect.Features | syntax.BackslashStrings})
		for gap := continuation().FindString(script[t.End:]); gap != ""; gap = continuation().FindString(script[t.End:]) {
			z.Seek(t.End + len(gap) - 1)
			t = z.Next()
		}
	}
	return t.End
}

func among(word, list string) bool { return slices.Contains(strings.Fields(list), word) }
