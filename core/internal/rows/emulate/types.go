package emulate

import (
	"cmp"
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
	if _, err := d.parseType(declared); declared != "" && diag.CodeOf(err) != duck.QueryError {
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
	case of.Is(typed.Timestamp):
		return cmp.Or(d.typeNames.Plain[of.Kind], "timestamp with time zone")
	}
	return cmp.Or(d.typeNames.Plain[of.Kind], of.String())
}

// describe gives columns as dbt is told of them.
func (d *Database) describe(fields []typed.Field) []scenario.Column {
	columns := make([]scenario.Column, len(fields))
	for i, name := range resultNames(fields) {
		columns[i] = scenario.Column{Name: name, Type: d.typeName(fields[i].Type.Settled())}
	}
	return columns
}
