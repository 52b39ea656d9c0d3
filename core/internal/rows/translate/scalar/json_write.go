package scalar

import (
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

const (
	jsonQuoted = `'"' || $1 || '"'`
	// jsonWhole quotes a number unless it is whole and a double holds it.
	jsonWhole = "WHEN regexp_full_match($1, '-?\\d+') AND abs(TRY_CAST($1 AS HUGEINT)) <= 9007199254740992 THEN $1 ELSE " + jsonQuoted
)

// JSONString is the template that spells a string as JSON.
const JSONString = `WHEN regexp_matches($1, '[\x00-\x08\x0B\x0C\x0E-\x1F\x{2028}\x{2029}]') THEN #json_text ELSE '"' || ` +
	`replace(replace(replace(regexp_replace($1, '["\\]', '\\\0', 'g'), chr(9), '\t'), chr(10), '\n'), chr(13), '\r') || '"'`

// jsonSpellings turn a value, once it is cast to a string, into JSON.
var jsonSpellings = map[typed.Kind]string{
	typed.Null: "$1", typed.Bool: "$1", typed.Int64: jsonWhole, typed.Numeric: jsonWhole, typed.Date: jsonQuoted, typed.Time: jsonQuoted,
	typed.Float64:   `WHEN regexp_matches($1, '[a-z]|[\d.]{17}') THEN #json_text ELSE $1`,
	typed.Datetime:  `'"' || replace($1, ' ', 'T') || '"'`,
	typed.Timestamp: `'"' || replace(replace($1, ' ', 'T'), '+00', 'Z') || '"'`,
	typed.String:    JSONString,
}

func toJSONString(c duck.Call) (duck.Expr, error) {
	args, err := c.Want(1, typed.Null, typed.Bool)
	if err != nil {
		return duck.Expr{}, err
	}
	if len(args) == 2 {
		return duck.Expr{}, duck.Unsupported("TO_JSON_STRING(…, pretty_print)")
	}
	return asJSON(c, args[0])
}

func asJSON(c duck.Call, x duck.Expr) (duck.Expr, error) {
	var text string
	switch template, simple := jsonSpellings[x.Type.Kind]; {
	case simple:
		spelled, err := Cast(x, stringType, false)
		if err != nil {
			return duck.Expr{}, err
		}
		text = Expand(template, stringType, false, spelled).SQL
	case x.Type.Is(typed.Array):
		element, err := asJSON(c, duck.Expr{SQL: "_item", Type: *x.Type.Element})
		if err != nil {
			return duck.Expr{}, err
		}
		text = "'[' || array_to_string(list_transform(" + x.SQL + ", lambda _item: " + element.SQL + "), ',') || ']'"
	case x.Type.Is(typed.Struct):
		members := make([]string, len(x.Type.Fields))
		for i, field := range x.Type.Fields {
			value, err := asJSON(c, duck.Expr{SQL: duck.Field("_object", i), Type: field.Type})
			if err != nil {
				return duck.Expr{}, err
			}
			name := Expand(jsonSpellings[typed.String], stringType, false, constant(duck.Quote(field.Name)))
			members[i] = name.SQL + ", ':', " + value.SQL
		}
		text = duck.Let("_object", x.SQL, "CASE WHEN _object IS NOT NULL THEN concat('{', "+strings.Join(members, ", ',', ")+", '}') END")
	default:
		return duck.Expr{}, unsupportedOn(c, x.Type)
	}
	return duck.As("coalesce("+text+", 'null')", stringType), nil
}
