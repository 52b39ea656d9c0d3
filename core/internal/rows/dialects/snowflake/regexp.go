package snowflake

import (
	"regexp"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

const (
	// firstGroup is the group that REGEXP_SUBSTR gives when none is named.
	firstGroup = "-1"
	replaced   = "regexp_replace($1, _pattern($2, 'c'), "
)

var regexps = overloads{
	{"regexp_like rlike", "STRING, STRING", "regexp_contains($1, _whole($2, 'c'))"},
	{"regexp_like rlike", "STRING, STRING, STRING", "regexp_contains($1, _whole($2, $3))"},
	{"regexp_replace", "STRING, STRING", replaced + "'')"},
	{"regexp_replace", "STRING, STRING, STRING", replaced + "$3)"},
	{"regexp_replace", "STRING, STRING, STRING, INT64", replacedFrom("0", "'c'")},
	{"regexp_replace", "STRING, STRING, STRING, INT64, INT64", replacedFrom("$5", "'c'")},
	{"regexp_replace", "STRING, STRING, STRING, INT64, INT64, STRING", replacedFrom("$5", "$6")},
	{"regexp_count", "STRING, STRING", "array_length(_matches($1, $2, 'c', 0))"},
	{"regexp_count", "STRING, STRING, INT64", "array_length(_matches(substr($1, $3), $2, 'c', 0))"},
	{"regexp_count", "STRING, STRING, INT64, STRING", "array_length(_matches(substr($1, $3), $2, $4, 0))"},
	{"regexp_substr", "STRING, STRING", "_matches($1, $2, 'c', 0)[safe_ordinal(1)]"},
	{"regexp_substr", "STRING, STRING, INT64", "_matches(substr($1, $3), $2, 'c', 0)[safe_ordinal(1)]"},
	{"regexp_substr", "STRING, STRING, INT64, INT64", "_matches(substr($1, $3), $2, 'c', 0)[safe_ordinal($4)]"},
	{"regexp_substr", "STRING, STRING, INT64, INT64, STRING", "_matches(substr($1, $3), $2, $5, " + firstGroup + ")[safe_ordinal($4)]"},
	{"regexp_substr", "STRING, STRING, INT64, INT64, STRING, INT64", "_matches(substr($1, $3), $2, $5, $6)[safe_ordinal($4)]"},
	{"regexp_substr_all regexp_extract_all", "STRING, STRING", "doc_of(_matches($1, $2, 'c', 0))"},
}

// replacedFrom replaces every match from the position in $4. To replace only one is not supported.
func replacedFrom(occurrence, flags string) string {
	return "if(" + occurrence + " != 0 or $4 < 1, _unsupported(), left($1, $4 - 1) || regexp_replace(substr($1, $4), _pattern($2, " + flags + "), $3))"
}

// notPOSIX finds, once escapes are removed, what RE2 reads otherwise than POSIX does: flags, special groups and lazy repeats.
var (
	notPOSIX = lazy.Regexp(`[(*+?}]\?`)
	escapes  = lazy.Regexp(`\\.|\[[^]]+\]`)
)

// pattern gives a regular expression its flags, as RE2 spells them. Of c and i, the last counts.
func pattern(text, flags duck.Expr) (string, *regexp.Regexp, error) {
	if text.Literal == nil || flags.Literal == nil || strings.Trim(*flags.Literal, "cimes") != "" {
		return "", nil, duck.Unsupported("REGEXP (…)")
	}
	on := ""
	if strings.LastIndex(*flags.Literal, "i") > strings.LastIndex(*flags.Literal, "c") {
		on = "i"
	}
	for _, flag := range []string{"m", "s"} {
		if strings.Contains(*flags.Literal, flag) {
			on += flag
		}
	}
	spelled := "(?" + on + ":" + *text.Literal + ")"
	_, alone := regexp.Compile(*text.Literal)
	compiled, err := regexp.Compile(spelled)
	if alone != nil || err != nil || notPOSIX().MatchString(escapes().ReplaceAllString(*text.Literal, "x")) {
		return "", nil, duck.Unsupported("REGEXP " + duck.Quote(*text.Literal))
	}
	return spelled, compiled, nil
}

// patternBetween is a function of a pattern and its flags, which gives a literal.
func patternBetween(before, after string) duck.Function {
	return duck.Function{Translate: func(c duck.Call) (duck.Expr, error) {
		spelled, _, err := pattern(c.Args[0].Expr, c.Args[1].Expr)
		spelled = before + spelled + after
		return duck.Text(spelled), err
	}}
}

// matches lists one group of each match, given the text, the pattern, its flags and the group.
func matches(c duck.Call) (duck.Expr, error) {
	flags, group := c.Args[2].Expr, c.Args[3].Literal
	spelled, compiled, err := pattern(c.Args[1].Expr, flags)
	switch {
	case err != nil:
		return duck.Expr{}, err
	case group == nil || len(*group) > 1 && *group != firstGroup || (*group)[0] > byte('0'+min(compiled.NumSubexp(), 9)):
		return duck.Expr{}, duck.Unsupported("REGEXP_SUBSTR(…, group_num)")
	case *group == firstGroup && strings.Contains(*flags.Literal, "e") && compiled.NumSubexp() > 0:
		group = new("1")
	case *group == firstGroup:
		group = new("0")
	}
	return duck.As("regexp_extract_all("+c.Args[0].SQL+", "+duck.Quote(spelled)+", "+*group+")", typed.ArrayOf(typed.Of(typed.String))), nil
}
