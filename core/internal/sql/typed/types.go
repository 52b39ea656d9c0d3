// Package typed is the one Type, the names that warehouses give it, and what functions take and give.
package typed

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/messages"
)

// Kind is a GoogleSQL type, apart from its elements or fields.
type Kind string

// The kinds, under their names in GoogleSQL. A Datetime is a wall clock's reading, and a Timestamp is an instant.
// Null is the type of a bare NULL, which coerces to any other.
const (
	Unknown   Kind = ""
	Null      Kind = "NULL"
	Bool      Kind = "BOOL"
	Int64     Kind = "INT64"
	Numeric   Kind = "NUMERIC"
	Float64   Kind = "FLOAT64"
	String    Kind = "STRING"
	Bytes     Kind = "BYTES"
	Date      Kind = "DATE"
	Time      Kind = "TIME"
	Datetime  Kind = "DATETIME"
	Timestamp Kind = "TIMESTAMP"
	Array     Kind = "ARRAY"
	Struct    Kind = "STRUCT"

	BigNumeric Kind = "BIGNUMERIC"
	JSON       Kind = "JSON"
	Geography  Kind = "GEOGRAPHY"
	Interval   Kind = "INTERVAL"
	Range      Kind = "RANGE"
	Map        Kind = "MAP"

	// Unrun is no warehouse's. It marks a column that a run on rows carries along without working it out.
	Unrun Kind = "UNKNOWN"
)

// Is reports whether k is one of the kinds.
func (k Kind) Is(kinds ...Kind) bool { return slices.Contains(kinds, k) }

// HasDate reports whether k is a date, with or without a time of day.
func (k Kind) HasDate() bool { return k.Is(Date, Datetime, Timestamp) }

// IsTemporal is also true of a time of day.
func (k Kind) IsTemporal() bool { return k.HasDate() || k == Time }

// IsNumber reports whether k is one of the numbers that rows can hold.
func (k Kind) IsNumber() bool { return k.Is(Int64, Numeric, Float64) }

// HasParts reports whether values of k hold other values.
func (k Kind) HasParts() bool { return k.Is(Array, Struct, Range, Map) }

// Type is a type, with its elements or fields.
type Type struct {
	Kind    Kind
	Element *Type
	Fields  []Field
	// Why is the reason for an Unrun.
	Why *messages.Text
	// Size and Zone are what other warehouses' types say beyond GoogleSQL's. Equal passes over both.
	Size Size
	// Zone is the time zone that a Timestamp is shown in, where that is not UTC.
	Zone *string
}

// Size is the room that a type has. A zero is not known.
type Size struct {
	// Precision and Scale are a decimal's digits and decimals. A time with a Precision has Scale decimals of a second.
	Precision, Scale uint8
	// Bits is a number's width.
	Bits uint8
	// Daily marks an interval that is written in days or longer units, and Monthly one with months or longer units.
	Daily, Monthly bool
}

// Field is a struct's field or a table's column. A field may have no name.
type Field struct {
	Name string
	Type Type
}

// Of returns the type that has no elements or fields.
func Of(kind Kind) Type { return Type{Kind: kind} }

// ArrayOf returns the type of an array of element.
func ArrayOf(element Type) Type { return Type{Kind: Array, Element: &element} }

// String spells the type as GoogleSQL does.
func (t Type) String() string {
	switch t.Kind {
	case Array:
		return "ARRAY<" + t.Element.String() + ">"
	case Struct:
		fields := make([]string, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = strings.TrimSpace(field.Name + " " + field.Type.String())
		}
		return "STRUCT<" + strings.Join(fields, ", ") + ">"
	default:
		return string(t.Kind)
	}
}

// Is reports whether the type is of one of the kinds.
func (t Type) Is(kinds ...Kind) bool { return t.Kind.Is(kinds...) }

// HoldsArray reports whether the type is an array, or has one among its fields at any depth.
func (t Type) HoldsArray() bool {
	return t.Is(Array) || slices.ContainsFunc(t.Fields, func(field Field) bool { return field.Type.HoldsArray() })
}

// Settled gives INT64 to what only NULLs have filled, as BigQuery does.
func (t Type) Settled() Type {
	switch t.Kind {
	case Null:
		return Of(Int64)
	case Array:
		return ArrayOf(t.Element.Settled())
	case Struct:
		t.Fields = slices.Clone(t.Fields)
		for i := range t.Fields {
			t.Fields[i].Type = t.Fields[i].Type.Settled()
		}
	}
	return t
}

// Equal reports whether two types are the same, whatever their fields are called.
func (t Type) Equal(other Type) bool {
	if t.Kind != other.Kind || t.Kind == Array && !t.Element.Equal(*other.Element) {
		return false
	}
	return slices.EqualFunc(t.Fields, other.Fields, func(a, b Field) bool { return a.Type.Equal(b.Type) })
}
