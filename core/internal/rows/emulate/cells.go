package emulate

import (
	"encoding/hex"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/plainjson"
	"github.com/increlab/increlab/core/internal/rows/translate/document"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/scenario"
)

func isNested(of typed.Type) bool { return of.Is(typed.Array, typed.Struct) }

// encode is SQL for a value as text. An array or a struct is a JSON array whose leaves are in hex,
// because the browser's DuckDB has no JSON functions to escape them with.
func encode(value string, of typed.Type) string {
	switch {
	case isNested(of):
		return encodeNested(value, of, 0)
	case of.Is(typed.JSON):
		return document.Compact(value)
	case of.Is(typed.Bytes):
		return "to_base64(" + value + ")"
	}
	return "CAST(" + value + " AS VARCHAR)"
}

func encodeNested(value string, of typed.Type, depth int) string {
	var parts string
	switch of.Kind {
	case typed.Array:
		element := "n" + strconv.Itoa(depth)
		each := "list_transform(" + value + ", lambda " + element + ": " + encodeNested(element, *of.Element, depth+1) + ")"
		parts = "coalesce(list_aggregate(" + each + ", 'string_agg', ','), '')"
	case typed.Struct:
		fields := make([]string, len(of.Fields))
		for i, field := range of.Fields {
			fields[i] = encodeNested(duck.Field(value, i), field.Type, depth)
		}
		parts = "concat_ws(',', " + strings.Join(fields, ", ") + ")"
	default:
		return `coalesce('"' || hex(` + encode(value, of) + `) || '"', 'null')`
	}
	return "CASE WHEN " + value + " IS NULL THEN 'null' ELSE '[' || " + parts + " || ']' END"
}

// structValue is the fields of a struct.
type structValue []any

// decode reads what encode wrote, as nil, DuckDB's text, a []any of elements or a structValue.
func decode(cell *string, of typed.Type) (value any, err error) {
	switch {
	case cell == nil:
	case !isNested(of):
		value = *cell
	default:
		if err = json.Unmarshal([]byte(*cell), &value); err == nil {
			value, err = decodeLeaves(value, of)
		}
	}
	if err != nil {
		return nil, engineError(err)
	}
	return value, nil
}

func decodeLeaves(value any, of typed.Type) (_ any, err error) {
	switch value := value.(type) {
	case string:
		text, err := hex.DecodeString(value)
		return string(text), err
	case []any:
		for i := 0; err == nil && i < len(value); i++ {
			value[i], err = decodeLeaves(value[i], partOf(of, i).Type)
		}
		if of.Is(typed.Struct) {
			return structValue(value), err
		}
	}
	return value, err
}

// partOf describes an element of an array or a field of a struct.
func partOf(of typed.Type, position int) typed.Field {
	if of.Is(typed.Array) {
		return typed.Field{Type: *of.Element}
	}
	field := of.Fields[position]
	if field.Name == "" {
		field.Name = "_field_" + strconv.Itoa(position+1)
	}
	return field
}

func canonical(text string, of typed.Type) string {
	switch {
	case of.Is(typed.Float64):
		return floatText(text)
	case of.Is(typed.Numeric) && strings.Contains(text, "."):
		return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}

// floatText follows BigQuery's cast to STRING: 15 digits where they are enough, and otherwise 17.
func floatText(text string) string {
	number, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil || math.IsNaN(number):
		return "nan"
	case math.IsInf(number, 0):
		return text
	case number == 0:
		return "0"
	}
	short := strconv.FormatFloat(number, 'g', 15, 64)
	if back, err := strconv.ParseFloat(short, 64); err == nil && back == number {
		return short
	}
	return strconv.FormatFloat(number, 'g', 17, 64)
}

// cellText is a decoded value as a cell. An array or a struct is JSON.
func cellText(value any, of typed.Type) *string {
	if value == nil {
		return nil
	}
	text, isLeaf := value.(string)
	if !isLeaf {
		return new(nestedText(value, of))
	}
	return new(canonical(text, of))
}

func nestedText(value any, of typed.Type) string {
	switch value := value.(type) {
	case string:
		if value = canonical(value, of); of.Is(typed.Bool) || isNumber(value, of) {
			return value
		}
		return jsonString(value)
	case structValue:
		return nestedText([]any(value), of)
	case []any:
		parts := make([]string, len(value))
		for i := range value {
			part := partOf(of, i)
			if parts[i] = nestedText(value[i], part.Type); part.Name != "" {
				parts[i] = jsonString(part.Name) + ": " + parts[i]
			}
		}
		if of.Is(typed.Struct) {
			return "{" + strings.Join(parts, ", ") + "}"
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "null"
}

func jsonString(text string) string {
	quoted, _ := plainjson.Marshal(text) // A string always encodes.
	return string(quoted)
}

// isNumber is false for the infinities and NaN, which JSON lacks.
func isNumber(text string, of typed.Type) bool {
	return of.Is(typed.Int64, typed.Numeric, typed.Float64) && json.Valid([]byte(text))
}

// answerValue is a decoded value as a cell of a scenario.Answer.
func answerValue(value any, of typed.Type) any {
	switch value := value.(type) {
	case string:
		return answerLeaf(canonical(value, of), of)
	case structValue:
		return answerValue([]any(value), of)
	case []any:
		var object scenario.Object
		for i := range value {
			part := partOf(of, i)
			value[i] = answerValue(value[i], part.Type)
			object = append(object, scenario.Member{Key: part.Name, Value: value[i]})
		}
		if of.Is(typed.Struct) {
			return object
		}
	}
	return value
}

func answerLeaf(text string, of typed.Type) any {
	switch {
	case isNumber(text, of):
		return json.Number(text)
	case of.Is(typed.Bool):
		return text == "true"
	case of.Is(typed.Datetime):
		return strings.Replace(text, " ", "T", 1)
	case of.Is(typed.Timestamp):
		return strings.Replace(text, " ", "T", 1) + "Z"
	}
	return text
}
