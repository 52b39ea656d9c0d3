package duck

import (
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

var duckNames = map[typed.Kind]string{
	typed.Null: "BIGINT", typed.Bool: "BOOLEAN", typed.Int64: "BIGINT", typed.Numeric: "DECIMAL(38,9)", typed.Float64: "DOUBLE", typed.String: "VARCHAR",
	typed.Bytes: "BLOB", typed.Date: "DATE", typed.Time: "TIME", typed.Datetime: "TIMESTAMP", typed.Timestamp: "TIMESTAMP",
	typed.Interval: "INTERVAL", typed.Unrun: "BOOLEAN", typed.JSON: "VARCHAR",
}

// TypeName spells a type as DuckDB does. DATETIME and TIMESTAMP are both a plain TIMESTAMP, the latter in UTC,
// and a struct's fields are named by position.
func TypeName(t typed.Type) string {
	switch t.Kind {
	case typed.Array:
		return TypeName(*t.Element) + "[]"
	case typed.Struct:
		fields := make([]string, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = FieldName(i) + " " + TypeName(field.Type)
		}
		return "STRUCT(" + strings.Join(fields, ", ") + ")"
	default:
		return duckNames[t.Kind]
	}
}

// FieldName is the name in DuckDB of a struct's field.
func FieldName(position int) string { return "f" + strconv.Itoa(position) }

// As gives sql the DuckDB type of t, whatever DuckDB would have chosen.
func As(sql string, t typed.Type) Expr {
	return Expr{SQL: "CAST(" + sql + " AS " + TypeName(t) + ")", Type: t}
}

// ParseType reads a type as GoogleSQL spells it, such as "ARRAY<STRUCT<a INT64>>".
func ParseType(text string) (typed.Type, error) {
	if n, ok := syntax.ParseType(text, syntax.GoogleSQL); ok {
		return FromSyntax(n)
	}
	return typed.Type{}, Reject(messages.New("typed.unknown_type", "type", text))
}

// FromSyntax returns the type that a parsed one names, if rows of it can be worked with.
func FromSyntax(n *syntax.Type) (typed.Type, error) {
	switch kind := typed.GoogleNamed(n.Name); {
	case kind == typed.Unknown, kind == typed.Array && n.Element == nil:
		return typed.Type{}, Reject(messages.New("typed.unknown_type", "type", n.Name))
	case kind == typed.Array:
		element, err := FromSyntax(n.Element)
		if element.Is(typed.Array) {
			return typed.Type{}, Reject(messages.New("typed.nested_array"))
		}
		return typed.ArrayOf(element), err
	case kind == typed.Struct:
		return structFromSyntax(n)
	case kind.Is(typed.JSON, typed.Geography, typed.Interval, typed.BigNumeric, typed.Range):
		return typed.Type{}, Unsupported(n.Name)
	case n.Parameters != nil:
		return typed.Type{}, Unsupported(n.Name + "(…)")
	default:
		return typed.Of(kind), nil
	}
}

func structFromSyntax(n *syntax.Type) (typed.Type, error) {
	if len(n.Fields) == 0 {
		return typed.Type{}, Unsupported("STRUCT<>")
	}
	fields := make([]typed.Field, len(n.Fields))
	for i, field := range n.Fields {
		of, err := FromSyntax(field.Type)
		if err != nil {
			return typed.Type{}, err
		}
		if fields[i].Type = of; field.Name != nil {
			fields[i].Name = field.Name.Text
		}
	}
	return typed.Type{Kind: typed.Struct, Fields: fields}, nil
}
