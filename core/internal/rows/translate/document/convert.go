package document

import (
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

const (
	jsonString = `"(?:[^"\\]|\\.)*"`
	// unquoted is the text of the string $1.
	unquoted = `replace(replace(replace(replace(replace(replace($1[2:-2], '\\', ` + top + `), '\"', '"'), '\n', chr(10)), '\t', chr(9)), '\r', chr(13)), ` + top + `, '\')`
	// whenString reads a string, unless it has an escape that unquoted does not know.
	whenString = `WHEN regexp_matches($1, '^"(?:[^\\]|\\.)*\\[ubf]') THEN #json_text WHEN $1[1] = '"' THEN ` + unquoted + " "
	whenNull   = "WHEN $1 = 'null' THEN NULL "
	isCompound = "$1[1] IN ('[', '{')"

	// unescaped is the JSON text $1 with \/ and the \u of ordinary characters beyond ASCII written out.
	unescaped = `array_to_string(list_transform(regexp_extract_all($1, '(?s)\\u[[:xdigit:]]{4}|\\.?|[^\\]+'), lambda _p: CASE WHEN _p = '\/' THEN '/'` +
		` WHEN regexp_matches(_p, '(?i)^\\u(00[a-f]|0[1-9a-f]|[13-9a-cef]|d[0-7])') THEN chr(CAST('0x' || _p[3:] AS INTEGER)) ELSE _p END), '')`
	// marked adds the token _t to _d, whose first character is the mark of the present depth. An object is sorted as it ends.
	marked = `CASE WHEN _t IN ('[', '{') THEN chr(ascii(_d) + 1) || _d[2:] || _t || chr(ascii(_d) + 1) WHEN _t = ',' THEN _d || _d[1]` +
		` WHEN _t NOT IN (']', '}') THEN _d || _t WHEN _d[-1] = _d[1] THEN chr(ascii(_d) - 1) || _d[2:] || _t` +
		` WHEN _t = ']' THEN chr(ascii(_d) - 1) || _d[2:] || _d[1] || _t` +
		` WHEN len(` + lastKeys + `) > list_unique(` + lastKeys + `) THEN #json_text` +
		` ELSE chr(ascii(_d) - 1) || _d[2:length(_d) - length(` + lastObject + `)] || ` +
		`replace(list_aggregate(list_sort(string_split(` + lastObject + `, _d[1])), 'string_agg', chr(31)), chr(31), _d[1]) || _d[1] || _t END`
	lastObject = `string_split(_d, '{' || _d[1])[-1]`
	lastKeys   = `regexp_extract_all(replace(_d[1] || ` + lastObject + `, _d[1], chr(31)), '\x1f` + jsonString + `')`
)

// Parse reads JSON text. Some warehouses read more than JSON allows, so with lenient, text that may be such is not called malformed.
func Parse(x duck.Expr, safe, lenient bool) duck.Expr {
	if x.Literal != nil {
		if encoded, ok := Encode(*x.Literal); ok {
			return duck.As(duck.Quote(encoded), jsonType)
		}
	}
	doubtful := `WHEN regexp_matches($1, '([\[{][^\]}]*){9}') THEN #json_text `
	if lenient {
		doubtful = `WHEN trim($1) = '' THEN NULL WHEN regexp_matches($1, '(?is)^\s*([\[{''"].*[\]}''"]|[-+.\d][.\de+-]*|true|false|null|nan|-?inf.*|undefined)\s*$') THEN #json_text `
	}
	tokens := `regexp_extract_all(` + unescaped + `, '` + jsonString + `|[\[\]{},]|[^\s"\[\]{},]+')`
	template := "WHEN " + scalar.JSONWellFormed() + " THEN list_reduce(" + tokens + ", lambda _d, _t: " + marked + ", chr(0))[2:] " + doubtful + "ELSE @bad_json"
	return scalar.Expand(template, jsonType, safe, x)
}

// quoted spells a string as JSON does.
func quoted(x duck.Expr) duck.Expr {
	if x.Literal != nil {
		return duck.As(duck.Quote(encode(*x.Literal, 0)), jsonType)
	}
	return scalar.Expand(scalar.JSONString, jsonType, false, x)
}

// spellings turn a value into a document.
var spellings = map[typed.Kind]string{
	typed.Null: "$1", typed.JSON: "$1", typed.Bool: "$1", typed.Int64: "$1", typed.Date: `'"' || $1 || '"'`,
	typed.Numeric:   "rtrim(rtrim(CAST($1 AS VARCHAR), '0'), '.')",
	typed.Float64:   "WHEN NOT isfinite($1) THEN #json_text WHEN CAST(printf('%.15e', $1) AS DOUBLE) = $1 THEN printf('%.15e', $1) ELSE printf('%.16e', $1)",
	typed.Datetime:  `'"' || regexp_replace(strftime($1, '%Y-%m-%d %H:%M:%S.%f'), '000$', '') || '"'`,
	typed.Timestamp: `'"' || regexp_replace(strftime($1, '%Y-%m-%d %H:%M:%S.%f'), '000$', '') || ' Z"'`,
}

// Of makes a document that holds a value. A string is not parsed.
func Of(x duck.Expr, _ bool) (duck.Expr, error) {
	switch template, ok := spellings[x.Type.Kind]; {
	case ok:
		return scalar.Expand(template, jsonType, false, x), nil
	case x.Type.Is(typed.String):
		return quoted(x), nil
	case !x.Type.Is(typed.Array):
		return duck.Expr{}, duck.Unsupported("CAST(" + x.Type.String() + " AS JSON)")
	}
	element, err := asElement(duck.Expr{SQL: "_element", Type: *x.Type.Element})
	return scalar.Expand("WHEN true THEN "+container("[]", "$2"), jsonType, false, x,
		duck.Expr{SQL: "list_transform(" + x.SQL + ", lambda _element: " + element + ")"}), err
}

func asElement(x duck.Expr) (string, error) {
	wrapped, err := Of(x, false)
	return "coalesce(" + lowered(wrapped.SQL) + ", '" + absent + "')", err
}

// Parsed makes a document by reading a string as JSON.
func Parsed(x duck.Expr, safe bool) (duck.Expr, error) {
	if !x.Type.Is(typed.String, typed.Null) {
		return duck.Expr{}, duck.Unsupported("CAST(" + x.Type.String() + " AS JSON)")
	}
	return Parse(x, safe, false), nil
}

// Loosely unwraps anything: a string loses its quotes, a boolean is a number where one is wanted, and an array or an object is its JSON.
func Loosely(x duck.Expr, to typed.Type, _ bool) (duck.Expr, error) {
	rest := "ELSE $1"
	switch {
	case to.Kind.IsNumber():
		rest = "WHEN $1 = 'true' THEN '1' WHEN $1 = 'false' THEN '0' ELSE $1"
	case to.Is(typed.String):
		rest = "WHEN " + isCompound + " THEN " + Compact("$1") + ` WHEN regexp_matches($1, '\d[eE]') THEN #json_text` +
			" WHEN contains($1, '.') THEN rtrim(rtrim($1, '0'), '.') ELSE $1"
	}
	return scalar.Expand(whenNull+whenString+rest, stringType, false, x), nil
}

// scalars unwraps a string, a number or a boolean. How an array or an object is spelled depends on how it was stored, which is not kept.
func scalars(x duck.Expr, _ typed.Type, _ bool) (duck.Expr, error) {
	return scalar.Expand(whenNull+whenString+"WHEN "+isCompound+` OR regexp_matches($1, '\d[eE]') THEN #json_text ELSE $1`, stringType, false, x), nil
}

// Whole is scalars where a number with a fraction may be spelled anew.
func Whole(x duck.Expr, to typed.Type, safe bool) (duck.Expr, error) {
	if !to.Is(typed.Float64) {
		x = scalar.Expand(`WHEN regexp_matches($1, '^-?\d+\.') THEN #json_text ELSE $1`, jsonType, false, x)
	}
	return scalars(x, to, safe)
}

// Narrow is a cast to the type of arrays or of objects, by its opening bracket. Any other document is refused.
func Narrow(x duck.Expr, opening string) duck.Expr {
	return scalar.Expand(whenNull+"WHEN $1[1] = '"+opening+"' THEN $1 ELSE #json_text", jsonType, false, x)
}

// Verbatim unwraps a scalar as it is spelled in JSON, so that a string keeps its quotes and is no number.
func Verbatim(x duck.Expr, to typed.Type, _ bool) (duck.Expr, error) {
	if to.Is(typed.String) {
		return scalar.Expand("WHEN "+isCompound+" THEN #json_text ELSE $1", stringType, false, x), nil
	}
	// A fraction may round where its text would be refused, and null is an error only in some versions.
	doubtful := "$1 = 'null'"
	if to.Is(typed.Int64) {
		doubtful += ` OR regexp_matches($1, '^-?\d+[.eE]')`
	}
	return scalar.Expand("WHEN "+doubtful+" THEN #json_text ELSE $1", stringType, false, x), nil
}
