package postgres

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/native"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// search is a call's text, and its regular expression in RE2's syntax.
type search struct {
	text    string
	pattern *regexp.Regexp
	global  bool
}

var (
	escapeOrGroup = lazy.Regexp(`(?s)\\.|\(\?.|\[\[[.=]|\[\[:[<>]|^\*\*\*`)
	backReference = lazy.Regexp(`(?s)\\.?`)
)

// toRE2 rewrites what RE2 spells otherwise, and reports whether it has everything that the pattern uses.
func toRE2(pattern string) (rewritten string, ok bool) {
	ok = true
	return escapeOrGroup().ReplaceAllStringFunc(pattern, func(found string) string {
		if other, differs := map[string]string{`\y`: `\b`, `\Y`: `\B`, `\Z`: `\z`, `\b`: `\x08`, `\B`: `\\`}[found]; differs {
			return other
		}
		isLetter := found[0] == '\\' && (found[1] >= '0' && found[1] <= '9' || found[1]|0x20 >= 'a' && found[1]|0x20 <= 'z')
		ok = ok && (found == "(?:" || found[0] == '\\' && (!isLetter || strings.ContainsAny(found, "dDsSwWAfnrtv")))
		return found
	}), ok
}

// readSearch takes a text, a constant pattern, so many other strings, and perhaps constant flags among those allowed.
func readSearch(c duck.Call, others int, allowed string) (search, []duck.Expr, error) {
	kinds := []typed.Kind{typed.String, typed.String, typed.String, typed.String}[:3+others]
	if len(c.Args) > len(kinds) || len(c.Args) == len(kinds) && c.Args[len(kinds)-1].Type.Is(typed.Int64) {
		return search{}, nil, c.Unsupported("…, start")
	}
	args, err := c.Want(2+others, kinds...)
	if err != nil {
		return search{}, nil, err
	}
	flags := new("")
	if len(args) == len(kinds) {
		flags = args[len(args)-1].Literal
	}
	if args[1].Literal == nil || flags == nil || strings.Trim(*flags, allowed) != "" {
		return search{}, nil, c.Unsupported("…, pattern, flags")
	}
	written, insensitive := strings.CutPrefix(*args[1].Literal, "(?i)")
	rewritten, ok := toRE2(written)
	options := "(?s)"
	if insensitive || strings.Contains(*flags, "i") {
		options = "(?is)"
	}
	pattern, err := regexp.Compile(options + rewritten)
	if !ok || err != nil || c.Name != "regexp_like" && !firstIsLongest(pattern) {
		return search{}, nil, c.Unsupported("…, " + duck.Quote(*args[1].Literal))
	}
	return search{args[0].SQL, pattern, strings.Contains(*flags, "g")}, args, nil
}

func (s search) call(function, rest string) string {
	return function + "(" + s.text + ", " + duck.Quote(s.pattern.String()) + rest + ")"
}

// group is a group of the first match, or NULL.
func (s search) group(n int) string {
	return s.call("regexp_extract_all", fmt.Sprint(", ", n)) + "[1]"
}

func regexpLike(c duck.Call) (duck.Expr, error) {
	s, _, err := readSearch(c, 0, "i")
	if err != nil {
		return duck.Expr{}, err
	}
	return duck.As(s.call("regexp_matches", ""), typed.Of(typed.Bool)), nil
}

// regexpSubstring is REGEXP_SUBSTR, which gives the whole match, or SUBSTRING, which gives its first group if it has one.
func regexpSubstring(c duck.Call) (duck.Expr, error) {
	c.Name = strings.TrimPrefix(c.Name, "_")
	s, _, err := readSearch(c, 0, "")
	switch {
	case err != nil:
		return duck.Expr{}, err
	case c.Name == "substring":
		return duck.As(s.group(min(s.pattern.NumSubexp(), 1)), text), nil
	}
	return duck.As(s.group(0), text), nil
}

func regexpMatch(c duck.Call) (duck.Expr, error) {
	s, _, err := readSearch(c, 0, "i")
	if err != nil {
		return duck.Expr{}, err
	}
	// The text is written out once for each group.
	const mostGroups, longestText = 9, 2000
	if s.pattern.NumSubexp() > mostGroups || len(s.text) > longestText {
		return duck.Expr{}, c.Unsupported("…")
	}
	var groups []string
	for n := min(s.pattern.NumSubexp(), 1); n <= s.pattern.NumSubexp(); n++ {
		groups = append(groups, s.group(n))
	}
	return duck.As("CASE WHEN "+s.call("regexp_matches", "")+" THEN ["+strings.Join(groups, ", ")+"] END", typed.ArrayOf(text)), nil
}

func regexpReplace(c duck.Call) (duck.Expr, error) {
	s, args, err := readSearch(c, 1, "gi")
	if err != nil {
		return duck.Expr{}, err
	}
	// RE2 finds no empty match straight after another match.
	if args[2].Literal == nil || s.global && *args[2].Literal != "" && native.MayBeEmpty(parse(s.pattern)) {
		return duck.Expr{}, c.Unsupported("…, pattern, replacement")
	}
	rest := ", " + duck.Quote(backReference().ReplaceAllStringFunc(*args[2].Literal, func(found string) string {
		switch group := strings.Index("&123456789", found[1:]); {
		case found == `\\`:
			return found
		case group < 0 || found == `\`:
			return `\` + found
		case group <= s.pattern.NumSubexp():
			return fmt.Sprint(`\`, group)
		}
		return ""
	}))
	if s.global {
		rest += ", 'g'"
	}
	return duck.As(s.call("regexp_replace", rest), text), nil
}
