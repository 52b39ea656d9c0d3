package scalar

import (
	"regexp/syntax"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
)

// pattern is what templates need to know about the regular expression in $2. Both engines use RE2.
type pattern struct {
	// groups is the number of capturing groups, or -1 when the pattern is not known until it runs.
	groups  int
	invalid bool
}

const badPattern = "WHEN try(regexp_matches('', $2)) IS NULL THEN @bad_pattern "

// hasGroup asks DuckDB for a group of a pattern that has been made to match anything.
func hasGroup(n string) string {
	return "try(regexp_extract_all('', $2 || '|', " + n + ")) IS NOT NULL"
}

func readPattern(x duck.Expr) pattern {
	// RE2 has \C, and Go does not.
	if x.Literal == nil || strings.Contains(*x.Literal, `\C`) {
		return pattern{groups: -1}
	}
	parsed, err := syntax.Parse(*x.Literal, syntax.Perl)
	if err != nil {
		return pattern{invalid: true}
	}
	return pattern{groups: parsed.MaxCap()}
}

// regexpCall translates a function of a text, a pattern and perhaps more, given the cases of its template.
func regexpCall(c duck.Call, signature string, cases func(pattern) string) (duck.Expr, error) {
	args, result, ok := overload{signature: signature}.match(c)
	if !ok {
		if _, err := c.WantAny(1); err != nil {
			return duck.Expr{}, err
		}
		return duck.Expr{}, textMismatch(c)
	}
	p := readPattern(args[1])
	switch {
	case p.invalid:
		return Expand("WHEN true THEN @bad_pattern", result, c.Safe, args...), nil
	case p.groups < 0:
		return Expand(badPattern+cases(p), result, c.Safe, args...), nil
	}
	return Expand(cases(p), result, c.Safe, args...), nil
}

// extracting is the cases that give value(group), where group is the pattern's only one, or else the whole match.
func (p pattern) extracting(value func(group string) string) string {
	switch {
	case p.groups < 0:
		return "WHEN " + hasGroup("2") + " THEN @many_groups WHEN " + hasGroup("1") + " THEN " + value("1") + " ELSE " + value("0")
	case p.groups > 1:
		return "WHEN true THEN @many_groups"
	}
	return "WHEN true THEN " + value(strconv.Itoa(p.groups))
}

// matches lists a group of every match in text. Once it has reached the end, BigQuery looks for no empty match
// there, and DuckDB does. Where the pattern has an anchor, it is not always plain whether it had.
func matches(text, group string) string {
	last := duck.Let("_whole", "regexp_extract_all("+text+", $2, 0)", "CASE WHEN len(_whole) < 2 OR _whole[-1] <> '' THEN -1"+
		" WHEN "+joined("_whole")+" = "+text+` OR regexp_matches('', $2) AND NOT regexp_matches($2, '\$|\\[bBz]') THEN -2 ELSE #empty_match END`)
	return "regexp_extract_all(" + text + ", $2, " + group + ")[1:" + last + "]"
}

func regexpContains(c duck.Call) (duck.Expr, error) {
	return regexpCall(c, "s,s:b", func(pattern) string { return "WHEN true THEN regexp_matches($1, $2)" })
}

func regexpExtract(c duck.Call) (duck.Expr, error) {
	return regexpCall(c, "s,s,i=1,i=1:s", func(p pattern) string {
		if len(c.Args) == 2 {
			return p.extracting(func(group string) string { return "regexp_extract_all($1, $2, " + group + ")[1]" })
		}
		return "WHEN $3 < 1 OR $4 < 1 THEN @position WHEN $3 > greatest(length($1), 1) THEN NULL " +
			p.extracting(func(group string) string { return "(" + matches("substr($1, $3)", group) + ")[$4]" })
	})
}

func regexpExtractAll(c duck.Call) (duck.Expr, error) {
	return regexpCall(c, "s,s:[s", func(p pattern) string {
		return p.extracting(func(group string) string {
			return "list_transform(" + matches("$1", group) + ", lambda _e: coalesce(_e, ''))"
		})
	})
}

func regexpReplace(c duck.Call) (duck.Expr, error) {
	return regexpCall(c, "s,s,s:s", func(p pattern) string {
		// DuckDB ignores a replacement that has a stray backslash, or that names a group the pattern lacks.
		const escapes = `replace($3, '\\', '')`
		cases := "WHEN regexp_matches(" + escapes + `, '\\([^0-` + strconv.Itoa(min(max(p.groups, 0), 9)) + "]|$)') THEN @bad_replacement "
		if p.groups < 0 {
			cases = "WHEN regexp_matches(" + escapes + `, '\\(\D|$)') OR NOT ` +
				hasGroup("CAST(coalesce(list_max(regexp_extract_all("+escapes+`, '\\(\d)', 1)), '0') AS INTEGER)`) + " THEN @bad_replacement "
		}
		return cases + "ELSE regexp_replace($1, $2, $3, 'g')"
	})
}
