package emulate

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/scenario"
)

// LoadedType is the warehouse's name for a column's type. On BigQuery, JSON is held as its text.
func (d *Database) LoadedType(read, declared string) string {
	switch {
	case d.isGoogleSQL() && read == string(typed.JSON):
		return string(typed.String)
	case d.isGoogleSQL():
		return read
	}
	if _, err := d.parseType(declared); err == nil {
		return declared
	}
	if read == string(typed.Timestamp) && typed.Named(declared) != typed.Timestamp {
		return "timestamp" // Whichever kind the warehouse means by that.
	}
	if of, err := duck.ParseType(read); err == nil {
		return d.typeName(of)
	}
	return cmp.Or(d.typeNames.Plain[typed.Kind(read)], read)
}

// parseType reads a type as the warehouse spells it.
func (d *Database) parseType(text string) (typed.Type, error) {
	if d.isGoogleSQL() {
		return duck.ParseType(text)
	}
	n, ok := syntax.ParseType(text, d.grammar)
	if !ok {
		return typed.Type{}, duck.Unsupported(text)
	}
	return (&job{Database: d, source: &diag.Source{Text: text}}).environment().Type(n)
}

// typeName spells a type as the warehouse's catalog does.
func (d *Database) typeName(of typed.Type) string {
	switch {
	case d.isGoogleSQL():
		return of.String()
	case of.Is(typed.Array) && d.steps.Format == "":
		return d.typeName(*of.Element) + "[]"
	case of.Is(typed.Array):
		return "array<" + d.typeName(*of.Element) + ">"
	case of.Is(typed.Struct):
		fields := make([]string, len(of.Fields))
		for i, field := range of.Fields {
			fields[i] = field.Name + ":" + d.typeName(field.Type)
		}
		return "struct<" + strings.Join(fields, ",") + ">"
	case of.Is(typed.Unrun):
		return of.String()
	}
	name, size := cmp.Or(d.typeNames.Plain[of.Kind], rareNames[of.Kind], of.String()), ""
	switch {
	case of.Is(typed.Int64):
		name = cmp.Or(narrowIntegers[of.Size.Bits], name)
	case of.Is(typed.Numeric) && of.Size.Precision > 0:
		name, size = "decimal", fmt.Sprintf("(%d,%d)", of.Size.Precision, of.Size.Scale)
	}
	if spelled, known := d.grammar.CatalogType(strings.ToUpper(name), size); known {
		return spelled
	}
	return name + size
}

var (
	narrowIntegers = map[uint8]string{8: "tinyint", 16: "smallint", 32: "integer"}
	// rareNames are for the kinds that a query can give and an adapter has no name for.
	rareNames = map[typed.Kind]string{typed.Timestamp: "timestamp with time zone", typed.Time: "time", typed.JSON: "json", typed.Interval: "interval"}
)

// describe gives columns as dbt is told of them.
func (d *Database) describe(fields []typed.Field) []scenario.Column {
	columns := make([]scenario.Column, len(fields))
	for i, name := range resultNames(fields) {
		columns[i] = scenario.Column{Name: name, Type: d.typeName(fields[i].Type.Settled())}
	}
	return columns
}
