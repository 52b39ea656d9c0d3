package scalar

import (
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// The browser's DuckDB has no JSON, so JSON in a STRING is read with patterns, to a bounded depth.
const (
	jsonDepth        = 8
	jsonString       = `"(?:[^"\\]|\\.)*"`
	jsonStrictString = `"(?:[^"\\\x00-\x1F]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"`
	jsonBareValue    = `true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?`

	// jsonUnescaped is the text of the string _j.
	jsonUnescaped = `list_transform(regexp_extract_all(_j[2:-2], '\\u....|\\.|[^\\]+'), lambda _p: CASE WHEN _p[1] <> '\' THEN _p` +
		` WHEN _p[2] = 'u' THEN chr(CAST('0x' || _p[3:] AS INTEGER)) ELSE translate(_p[2], 'bfnrt', '` + "\b\f\n\r\t" + `') END)`
	// jsonCompact is _j without the space between its tokens.
	jsonCompact = `CASE WHEN regexp_matches(_j, '\\[u/]') THEN #json_text ELSE regexp_replace(_j, '(` + jsonString + `)|\s+', '\1', 'g') END`
)

// jsonElement matches one value of text that is known to be well formed.
var jsonElement = `(?:` + jsonString + `|[^\s"\[\]{},]+|` + strings.Repeat(`[\[{](?:[^"\[\]{}]|`+jsonString+`|`, jsonDepth-1) +
	`[\[{](?:[^"\[\]{}]|` + jsonString + strings.Repeat(`)*[\]}]`, jsonDepth) + `)`

// Steps of a path. The older functions quote a key in brackets, and the standard ones after a dot.
var (
	standardStep = lazy.Regexp(`^(?:\.(\w+)|\."([\w .-]+)"|\[(0|[1-9]\d?)\])`)
	legacyStep   = lazy.Regexp(`^(?:\.(\w+)|\['([\w .-]+)'\]|\[(0|[1-9]\d?)\])`)
)

// JSONWellFormed tests $1: each scalar becomes a mark, and then each array or object of marks does.
func JSONWellFormed() string {
	// A mark that is in the text already becomes another character that JSON forbids.
	marks := `regexp_replace(regexp_replace(regexp_replace(regexp_replace($1, '[\x01\x02]', chr(3), 'g'), '` + jsonStrictString + `', chr(2), 'g'), '` + jsonBareValue + `', chr(1), 'g'), '\s+', '', 'g')`
	for range jsonDepth {
		marks = `regexp_replace(` + marks + `, '\{(\x02:[\x01\x02](,\x02:[\x01\x02])*)?\}|\[([\x01\x02](,[\x01\x02])*)?\]', chr(1), 'g')`
	}
	return `regexp_full_match(` + marks + `, '[\x01\x02]')`
}

// jsonAt is SQL for the text in $1 at a path, which is empty if there is none.
func jsonAt(name, path string) (string, bool) {
	step := standardStep
	if strings.HasPrefix(name, "json_extract") {
		step = legacyStep
	}
	const longestPath = 200
	rest, ok := strings.CutPrefix(path, "$")
	found := `regexp_replace($1, '^\s+|\s+$', '', 'g')`
	for ok = ok && len(path) <= longestPath; ok && rest != ""; {
		parts := step().FindStringSubmatch(rest)
		if parts == nil {
			return "", false
		}
		if rest = rest[len(parts[0]):]; parts[3] != "" {
			found = "regexp_extract_all(" + jsonInside(found, `\[`) + ", '" + jsonElement + "')[" + parts[3] + " + 1]"
		} else {
			found = jsonMember(found, `"`+parts[1]+parts[2]+`"`)
		}
	}
	return "concat(" + found + ")", ok
}

// jsonInside is SQL for what follows a value's opening bracket, and is empty if it has another or none.
func jsonInside(value, bracket string) string {
	return "substr(regexp_extract(" + value + ", '(?s)^" + bracket + ".*'), 2)"
}

// jsonMember is SQL for the value of an object's first member with a quoted key. Its patterns have no groups, which RE2 is slow to track.
func jsonMember(object, key string) string {
	members := "regexp_extract_all(" + jsonInside(object, `\{`) + ", '" + jsonString + `\s*:\s*` + jsonElement + "')"
	member := "list_filter(" + members + ", lambda _m: starts_with(_m, " + duck.Quote(key) + "))[1]"
	return "ltrim(substr(" + member + ", " + strconv.Itoa(len(key)+1) + "), ': \t\n\f\r')"
}

// jsonExtract is JSON_VALUE, JSON_QUERY, their _ARRAY forms and their older names, on a STRING.
func jsonExtract(c duck.Call) (duck.Expr, error) {
	args, err := c.Want(1, typed.String, typed.String)
	if err != nil {
		return duck.Expr{}, err
	}
	path := "$"
	switch {
	case len(args) == 1 && among(c.Name, "json_query json_extract"):
		return duck.Expr{}, duck.Mismatch(c)
	case len(args) == 2 && args[1].Literal == nil:
		return duck.Expr{}, notConstant(c)
	case len(args) == 2:
		path = *args[1].Literal
	}
	found, ok := jsonAt(c.Name, path)
	if !ok {
		return duck.Expr{}, c.Unsupported("…, " + duck.Quote(path))
	}
	result, body := stringType, "CASE WHEN _j NOT IN ('', 'null') THEN "+jsonCompact+" END"
	elements := "regexp_extract_all((" + jsonCompact + ")[2:-2], '" + jsonElement + "')"
	switch {
	case among(c.Name, "json_value_array json_extract_string_array"):
		scalars := "CASE WHEN len(list_filter(_e, lambda _v: _v[1] IN ('[', '{'))) = 0 THEN list_transform(_e, lambda _v: " +
			strings.ReplaceAll(jsonScalar(), "_j", "_v") + ") END"
		result, body = typed.ArrayOf(stringType), "CASE WHEN _j[1] = '[' THEN "+duck.Let("_e", elements, scalars)+" END"
	case strings.HasSuffix(c.Name, "_array"):
		result, body = typed.ArrayOf(stringType), "CASE WHEN _j[1] = '[' THEN "+elements+" END"
	case among(c.Name, "json_value json_extract_scalar"):
		body = jsonScalar()
	}
	// BigQuery may find a value before it finds the fault in malformed text, but not in text that is no array or object.
	doubtful := "true"
	if path != "$" {
		doubtful = `regexp_matches($1, '^\s*[\[{]')`
	}
	// The text is read outside any CASE, where DuckDB does once what the paths into one column have in common.
	template := duck.Let("_read", "struct_pack(sound := "+JSONWellFormed()+", found := "+found+", doubtful := "+doubtful+")",
		"CASE WHEN _read['sound'] THEN "+duck.Let("_j", "_read['found']", body)+" WHEN NOT _read['sound'] AND _read['doubtful'] THEN #json_text END")
	// DuckDB binds the body of a lambda several times over, so a column, which no lambda here reads, is spared the one around it all.
	if plainColumn().MatchString(args[0].SQL) {
		return Expand(strings.ReplaceAll(template, "$1", args[0].SQL), result, false), nil
	}
	return Expand(template, result, false, args[0]), nil
}

var plainColumn = lazy.Regexp(`^\w+\.c\d+$`)

// jsonScalar is the value of _j as text, or NULL if it is no scalar.
func jsonScalar() string {
	return `CASE WHEN _j IN ('', 'null') OR _j[1] IN ('[', '{') THEN NULL WHEN _j[1] <> '"' THEN _j` +
		` WHEN regexp_matches(_j, '(?i)\\u(d[89a-f]|0000)') THEN #json_text ELSE coalesce(` + joined(jsonUnescaped) + `, '') END`
}
