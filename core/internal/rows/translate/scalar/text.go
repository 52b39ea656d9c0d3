package scalar

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

const (
	// whitespace is Unicode's. DuckDB's TRIM leaves tabs and line breaks.
	whitespace     = "\t\n\v\f\r \u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"
	wordDelimiters = "'" + whitespace + `[](){}/|\<>!?@"^#$&~_,.:;*%+-'`

	negativeLength = "WHEN $2 < 0 THEN @negative_length "
	padding        = negativeLength + "WHEN $3 = '' THEN @empty_padding WHEN $2 > 1048576 THEN @too_long ELSE "
	// Position 0, or one before the start, is the first character.
	substrStart = "CASE WHEN $2 > 0 THEN least($2, 2147483647) WHEN $2 = 0 THEN 1 ELSE greatest(length($1) + $2 + 1, 1) END"
	// DuckDB maps one letter to one letter, whatever stands around it; Unicode does not for these.
	specialUpper = `WHEN regexp_matches($1, '[ŉǰΐΰև\x{1E96}-\x{1E9A}\x{1F50}-\x{1FFC}\x{FB00}-\x{FB17}]') THEN #special_casing `
	specialLower = `WHEN regexp_matches($1, 'İ|[^ ]Σ([^A-Za-zΑ-ΡΣ-Ωά-ώ]|$)') THEN #special_casing `
	// occurrences lists where $2 starts in $1. They may overlap.
	occurrences = "list_filter(range(1, length($1) + 2), lambda _i: substr($1, _i, length($2)) = $2 AND "
)

var textOverloads = []overload{
	{"length char_length character_length", "s:i", "length($1)"},
	{"byte_length octet_length", "s:i", "strlen($1)"},
	{"lower", "s:s", specialLower + "ELSE lower($1)"},
	{"upper", "s:s", specialUpper + "ELSE upper(replace($1, 'ß', 'SS'))"},
	{"initcap", "s,s:s", initcap("$2")},
	{"initcap", "s:s", initcap(wordDelimiters)},
	{"trim", "s,s='" + whitespace + "':s", "trim($1, $2)"},
	{"ltrim", "s,s='" + whitespace + "':s", "ltrim($1, $2)"},
	{"rtrim", "s,s='" + whitespace + "':s", "rtrim($1, $2)"},
	{"substr substring", "s,i:s", "WHEN true THEN substr($1, " + substrStart + ")"},
	{"substr substring", "s,i,i:s", "WHEN $3 < 0 THEN @negative_length ELSE substr($1, " + substrStart + ", least($3, 2147483647))"},
	{"left", "s,i:s", negativeLength + "ELSE left($1, least($2, 2147483647))"},
	{"right", "s,i:s", negativeLength + "ELSE right($1, least($2, 2147483647))"},
	{"lpad", "s,i,s=' ':s", padding + "lpad($1, CAST($2 AS INTEGER), $3)"},
	{"rpad", "s,i,s=' ':s", padding + "rpad($1, CAST($2 AS INTEGER), $3)"},
	{"replace", "s,s,s:s", "replace($1, $2, $3)"},
	{"translate", "s,s,s:s", "WHEN $2 <> '' AND list_unique(string_split($2, '')) < length($2) THEN @repeated_character ELSE translate($1, $2, $3)"},
	{"repeat", "s,i:s", negativeLength + "WHEN CAST($2 AS HUGEINT) * strlen($1) > 1048576 THEN @too_long WHEN $1 = '' THEN '' ELSE repeat($1, $2)"},
	// DuckDB's own REVERSE keeps a letter and its accents together.
	{"reverse", "s:s", joined("list_reverse(string_split($1, ''))")},
	{"split", "s,s=chr(44):[s", "WHEN true THEN string_split($1, $2)"},
	{"strpos", "s,s:i", "strpos($1, $2)"},
	{"instr", "s,s:i", "strpos($1, $2)"},
	{"instr", "s,s,i,i=1:i", "WHEN $3 = 0 OR $4 < 1 THEN @position WHEN $3 > 0 THEN coalesce(" + occurrences + "_i >= $3)[$4], 0)" +
		" ELSE coalesce(" + occurrences + "_i <= length($1) + $3 + 1)[-($4)], 0)"},
	{"starts_with", "s,s:b", "starts_with($1, $2)"},
	{"ends_with", "s,s:b", "ends_with($1, $2)"},
	{"ascii", "s:i", "WHEN unicode($1) > 127 THEN @not_ascii ELSE ascii($1)"},
	{"unicode", "s:i", "WHEN $1 = '' THEN 0 ELSE unicode($1)"},
	{"chr", "i:s", "WHEN $1 = 0 THEN '' WHEN $1 NOT BETWEEN 0 AND 1114111 OR $1 BETWEEN 55296 AND 57343 THEN @code_point ELSE chr(CAST($1 AS INTEGER))"},
	{"to_code_points", "s:[i", "WHEN $1 = '' THEN [] ELSE list_transform(string_split($1, ''), lambda _c: unicode(_c))"},
}

var bytesOverloads = []overload{
	{"length byte_length octet_length", "y:i", "octet_length($1)"},
	{"starts_with", "y,y:b", "starts_with(hex($1), hex($2))"},
	{"ends_with", "y,y:b", "ends_with(hex($1), hex($2))"},
	{"substr substring", "y,i,i=1000000000:y", "WHEN $3 < 0 THEN @negative_length ELSE unhex(substr(hex($1), 2 * " +
		strings.Replace(substrStart, "length(", "octet_length(", 1) + " - 1, 2 * least($3, 2147483647)))"},
	{"left", "y,i:y", negativeLength + "ELSE unhex(left(hex($1), 2 * least($2, 2147483647)))"},
	{"right", "y,i:y", negativeLength + "ELSE unhex(right(hex($1), 2 * least($2, 2147483647)))"},
	{"safe_convert_bytes_to_string", "y:s", "WHEN true THEN coalesce(try(decode($1)), #not_utf)"},
	{"to_hex", "y:s", "lower(hex($1))"},
	{"from_hex", "s:y", "WHEN regexp_full_match($1, '[0-9a-fA-F]*') THEN unhex($1) ELSE @bad_encoding"},
	{"to_base64", "y:s", "to_base64($1)"},
	// BigQuery also reads the URL-safe alphabet, and needs no padding.
	{"from_base64", "s:y", "WHEN true THEN " + duck.Let("_t", `rtrim(translate(regexp_replace($1, '\s', '', 'g'), '-_', '+/'), '=')`,
		"coalesce(try(from_base64(_t || repeat('=', (4 - length(_t) % 4) % 4))), @bad_encoding)")},
	{"md5", "s:y", "unhex(md5($1))"},
	{"md5", "y:y", "unhex(md5($1))"},
	{"sha1", "s:y", "unhex(sha1($1))"},
	{"sha1", "y:y", "unhex(sha1($1))"},
	{"sha256", "s:y", "unhex(sha256($1))"},
	{"sha256", "y:y", "unhex(sha256($1))"},
}

// joined concatenates the strings in a list that are not NULL. It is NULL when there are none.
func joined(list string) string { return "list_aggregate(" + list + ", 'string_agg', '')" }

func initcap(delimiters string) string {
	return "WHEN contains($1, 'ß') THEN #special_casing " + specialUpper + specialLower + "ELSE " +
		joined("list_transform(string_split($1, ''), lambda _c, _i: CASE WHEN contains("+delimiters+", _c) THEN _c"+
			" WHEN _i = 1 OR contains("+delimiters+", substr($1, _i - 1, 1)) THEN upper(_c) ELSE lower(_c) END)")
}

// concat joins bytes, or else anything that can be cast to a string.
func concat(c duck.Call) (duck.Expr, error) {
	args, err := c.WantAny(1)
	if err != nil {
		return duck.Expr{}, err
	}
	result := stringType
	if slices.ContainsFunc(args, func(x duck.Expr) bool { return x.Type.Is(typed.Bytes) }) {
		result = typed.Of(typed.Bytes)
	}
	for i, x := range args {
		if !isOrdered(x.Type) || result.Is(typed.Bytes) && !x.Type.Is(typed.Bytes, typed.Null) {
			return duck.Expr{}, duck.Mismatch(c)
		}
		if args[i], err = Cast(x, result, false); err != nil {
			return duck.Expr{}, err
		}
	}
	return duck.As(joinSQL(args, " || "), result), nil
}

// containsSubstr handles text that NFKC leaves alone and whose case folds simply: DuckDB can do neither.
func containsSubstr(c duck.Call) (duck.Expr, error) {
	args, err := c.Want(2, typed.Null, typed.String)
	switch {
	case err != nil:
		return duck.Expr{}, err
	case args[1].Literal == nil:
		return duck.Expr{}, notConstant(c)
	case !args[0].Type.Is(typed.String, typed.Int64, typed.Date, typed.Null):
		return duck.Expr{}, unsupportedOn(c, args[0].Type)
	}
	return Expand(`WHEN regexp_matches($1 || $2, '[^\x00-\x7FÀ-Þà-ÿ、。々「」ぁ-ゖァ-ー一-鿿]') THEN #normalization ELSE contains(lower($1), lower($2))`,
		boolType, c.Safe, duck.As(args[0].SQL, stringType), args[1]), nil
}
