package jvm

import (
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/native"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// javaPattern is a pattern of Java's that means the same to RE2.
type javaPattern struct {
	*syntax.Regexp
	source string
}

// readsOtherwise finds what both engines take, and not in the same sense: a class within a class, an intersection, and \v.
var readsOtherwise = lazy.Regexp(`(?:^|[^\\])(?:\[\^?(?:[^\]\[\\]|\\.)*(?:\[|&&)|\\v|\(\?[a-zA-Z]*U)`)

// withPattern translates a call whose second argument is a pattern. cases gives the last cases of its template.
func withPattern(result typed.Type, cases func(duck.Call, javaPattern) (string, error)) translation {
	return func(c duck.Call) (duck.Expr, error) {
		for _, arg := range c.Args[1:] {
			if arg.Literal == nil {
				return duck.Expr{}, NotLiteral(c)
			}
		}
		source := *c.Args[1].Literal
		parsed, err := syntax.Parse(source, syntax.Perl)
		if err != nil || readsOtherwise().MatchString(source) {
			return duck.Expr{}, unsupportedWith(c, source)
		}
		p := javaPattern{parsed, source}
		sql, err := cases(c, p)
		return scalar.Expand(p.guard()+sql, result, false, c.Operands()...), err
	}
}

// guard refuses the texts on which the engines differ: they end lines at different characters.
func (p javaPattern) guard() string {
	if !strings.ContainsAny(p.source, ".$") && !strings.Contains(strings.ToLower(p.source), `\s`) {
		return ""
	}
	return `WHEN regexp_matches($1, '[\r\v\x{85}\x{2028}\x{2029}]|\n\z') THEN #line_ends `
}

// Matches translates a call of a text and a pattern as the test of whether the one has the other.
var Matches = withPattern(typed.Of(typed.Bool), func(duck.Call, javaPattern) (string, error) {
	return "WHEN true THEN regexp_matches($1, $2)", nil
})

var patternFunctions = map[string]translation{
	"rlike": Matches,
	"regexp_extract": withPattern(typed.Of(typed.String), func(c duck.Call, p javaPattern) (string, error) {
		return p.group(c, "regexp_extract($1, $2, CAST($3 AS INTEGER))", "''"), nil
	}),
	"regexp_extract_all": withPattern(stringsType, func(c duck.Call, p javaPattern) (string, error) {
		if native.MayBeEmpty(p.Regexp) {
			return "", unsupportedWith(c, p.source)
		}
		return p.group(c, "list_transform(regexp_extract_all($1, $2, CAST($3 AS INTEGER)), lambda _e: coalesce(_e, ''))", "[]"), nil
	}),
	"regexp_replace": replaceMatches,
	"split":          withPattern(stringsType, split),
}

// group is the cases that read the group in $3. One that the pattern lacks is an error only where it matches.
func (p javaPattern) group(c duck.Call, read, none string) string {
	if n, err := strconv.Atoi(*c.Args[2].Literal); err != nil || n < 0 || n > p.MaxCap() {
		return "WHEN regexp_matches($1, $2) THEN @no_group ELSE " + none
	}
	return "WHEN true THEN " + read
}

func split(c duck.Call, p javaPattern) (string, error) {
	limited := len(c.Args) == 3 && !strings.HasPrefix(*c.Args[2].Literal, "-") && *c.Args[2].Literal != "0"
	switch plain := p.Op == syntax.OpLiteral && p.Flags&syntax.FoldCase == 0; {
	case native.MayBeEmpty(p.Regexp), limited && !plain, strings.Contains(p.source, `\b`), strings.HasPrefix(p.source, "^"):
		return "", unsupportedWith(c, p.source)
	case limited:
		const parts = "string_split_regex($1, $2)"
		return "WHEN len(" + parts + ") <= $3 THEN " + parts + " ELSE list_append(" + parts + "[1:$3 - 1], array_to_string(" + parts + "[$3:], regexp_extract($1, $2)))", nil
	}
	return "WHEN true THEN string_split_regex($1, $2)", nil
}

// replacementPart is an escaped character, a group, or a stray sign.
var replacementPart = lazy.Regexp(`(?s)\\.?|\$\d?`)

// replaceMatches respells Java's replacement, where $1 is a group, for RE2, where \1 is.
func replaceMatches(c duck.Call) (duck.Expr, error) {
	if c.Args[2].Literal == nil {
		return duck.Expr{}, NotLiteral(c)
	}
	written, greatest, stray := *c.Args[2].Literal, 0, false
	c.Args = slices.Clone(c.Args)
	c.Args[2].Expr = duck.Text(replacementPart().ReplaceAllStringFunc(written, func(part string) string {
		switch {
		case len(part) == 1:
			stray = true
		case part[0] == '$':
			greatest = max(greatest, int(part[1]-'0'))
			return `\` + part[1:]
		case part != `\\`:
			return part[1:]
		}
		return part
	}))
	return withPattern(typed.Of(typed.String), func(c duck.Call, p javaPattern) (string, error) {
		const groupsOfOneDigit = 9
		switch {
		case stray:
			return "", unsupportedWith(c, written)
		case p.MaxCap() > groupsOfOneDigit, native.MayBeEmpty(p.Regexp) && written != "":
			return "", unsupportedWith(c, p.source)
		case greatest > p.MaxCap():
			return "WHEN regexp_matches($1, $2) THEN @no_group ELSE $1", nil
		}
		return "WHEN true THEN regexp_replace($1, $2, $3, 'g')", nil
	})(c)
}
