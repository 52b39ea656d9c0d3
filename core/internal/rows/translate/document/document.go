// Package document works with JSON values, and turns them and arrays into tables.
//
// The browser's DuckDB has no JSON, so a document is text in a form that plain string functions can take apart: compact JSON with
// sorted keys, in which a control character that tells the depth stands after each opening bracket and after each member.
// With ¹ and ² for those marks, {"a":1,"b":[2,3]} is {¹"a":1¹"b":[²2²3²]¹}. JSON allows no such character within a string.
package document

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/plainjson"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

const (
	marks = "\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b\x1c\x1d\x1e"
	// top is SQL for the mark of the outermost members.
	top = "'\x01'"
	// deepest leaves marks over for a document that is put within others.
	deepest = 16
	// absent is SQL's NULL in an array, where JSON's own is null.
	absent = "undefined"
)

var (
	jsonType   = typed.Of(typed.JSON)
	stringType = typed.Of(typed.String)
	int64Type  = typed.Of(typed.Int64)
)

// Encode turns JSON text into a document. It fails if the text is malformed or too deep.
func Encode(text string) (string, bool) {
	var value any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if !json.Valid([]byte(text)) || decoder.Decode(&value) != nil {
		return "", false
	}
	encoded := encode(value, 0)
	return encoded, !strings.Contains(encoded, marks[deepest:deepest+1])
}

func encode(value any, depth int) string {
	var members []string
	brackets := "[]"
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			members = append(members, encode(element, depth+1))
		}
	case map[string]any:
		for key, member := range value {
			members = append(members, encode(key, 0)+":"+encode(member, depth+1))
		}
		brackets = "{}"
		slices.Sort(members)
	default:
		text, _ := plainjson.Marshal(value) // What was decoded always encodes.
		return string(text)
	}
	mark := string(marks[min(depth, deepest)])
	return brackets[:1] + mark + strings.Join(append(members, brackets[1:]), mark)
}

// Compact is SQL for a document as JSON text.
func Compact(sql string) string {
	return `regexp_replace(regexp_replace(` + sql + `, '([\[{])[\x01-\x1e]|[\x01-\x1e]([\]}])', '\1\2', 'g'), '[\x01-\x1e]', ',', 'g')`
}

// raised is SQL for what was found some levels down, as a document of its own.
func raised(sql string, levels int) string {
	return "translate(" + sql + ", '" + marks[levels:] + "', '" + marks[:len(marks)-levels] + "')"
}

// lowered is SQL for a document as a member of another.
func lowered(sql string) string {
	return "translate(" + sql + ", '" + marks[:len(marks)-1] + "', '" + marks[1:] + "')"
}

// members is SQL for the list of a container's members, not yet raised.
func members(sql string) string { return "string_split(" + sql + ", " + top + ")[2:-2]" }

// container is SQL for an array or an object, from a list of lowered members.
func container(brackets, list string) string {
	return "array_to_string(list_concat(['" + brackets[:1] + "'], " + list + ", ['" + brackets[1:] + "']), " + top + ")"
}

// Order is a value that sorts as documents do, and is fit for nothing else: booleans, then numbers, strings and null.
func Order(x duck.Expr) duck.Expr {
	const key = `WHEN $1[1] IN ('[', '{') THEN #json_text ELSE printf('%d', strpos('ft0"{[n', translate($1[1], '-123456789', '0000000000'))) || ` +
		`CASE WHEN $1[1] = '"' THEN ` + unquoted + ` WHEN TRY_CAST($1 AS DOUBLE) IS NULL THEN ''` +
		// An offset makes a number's text sort as it does.
		` ELSE coalesce(CAST(TRY_CAST($1 AS DECIMAL(29,9)) + 200000000000000000000 AS VARCHAR), #json_text) END`
	return scalar.Expand(key, stringType, false, x)
}
