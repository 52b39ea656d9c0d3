package emulate

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/translate/document"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/temporal"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Load creates or replaces a table. Its cells are text, as Read gives it.
func (d *Database) Load(path []string, columns []scenario.Column, rows []scenario.Row) (err error) {
	defer func() { err = d.named(err) }()
	t := table{path: path}
	if t.columns, err = d.parseColumns(columns); err != nil {
		return err
	}
	if len(columns) == 0 {
		return d.checkNames(nil)
	}
	items := make([]string, len(columns))
	for i, c := range t.columns {
		cells := engine.Column(rows, i)
		if c.Type.Is(typed.Unrun) {
			clear(cells)
		}
		for _, cell := range cells {
			if cell != nil {
				d.zones = temporal.NoteZone(d.zones, *cell)
			}
		}
		if c.Type.Is(typed.JSON) {
			if cells, err = d.documents(cells, c.Field); err != nil {
				return err
			}
		}
		if items[i], err = unnest(cells, c.Field); err != nil {
			return err
		}
	}
	defer d.tidy()
	// No statement wrote these rows, so they have no serial, and the same rows are loaded once.
	return d.fill(t, "SELECT "+strings.Join(items, ", "), asCreated)
}

// unnest is a select item that gives a row for each cell, which a cast makes a value of the field.
func unnest(cells []*string, field typed.Field) (string, error) {
	switch {
	case isNested(field.Type):
		list, err := nestedList(cells, field)
		return "unnest(" + list + ")", err
	case field.Type.Is(typed.Bytes):
		return fromText(engine.Unnest(cells), field.Type), nil
	}
	return engine.Unnest(cells), nil
}

// parseColumns carries along, without its values, a column of a type that rows cannot have, such as GEOGRAPHY.
func (d *Database) parseColumns(given []scenario.Column) ([]column, error) {
	columns := make([]column, len(given))
	for i, c := range given {
		of, err := d.parseType(c.Type)
		switch refusal, ours := errors.AsType[*diag.Error](err); {
		case d.passOver && c.Type == string(typed.Unrun):
			of = unrunType()
		case d.passOver && ours && refusal.Code == duck.UnsupportedSQL:
			of = duck.Unrun(refusal.Message).Type
		case err != nil:
			return nil, err
		}
		columns[i].Field = typed.Field{Name: c.Name, Type: of}
	}
	return columns, nil
}

// unrunType is for a column that was not worked out, when dbt repeats the type that the catalog gave it.
func unrunType() typed.Type { return duck.Unrun(messages.New("emulate.unrun_column")).Type }

// documents reads cells of JSON. Where a document may be any value, a bare word is a string.
func (d *Database) documents(cells []*string, field typed.Field) ([]*string, error) {
	read := make([]*string, len(cells))
	for i, cell := range cells {
		if cell == nil {
			continue
		}
		encoded, ok := document.Encode(*cell)
		if !ok && d.dialect.Documents.Implicit && !strings.ContainsAny(*cell, "[{\"") {
			encoded, ok = jsonString(*cell), true
		}
		if read[i] = &encoded; !ok {
			return nil, badCell(field, *cell)
		}
	}
	return read, nil
}

func badCell(field typed.Field, text string) error {
	return diag.New(diag.InvalidScenario, messages.New("emulate.bad_cell", "column", field.Name, "type", field.Type.String(), "text", text))
}

func fromText(text string, of typed.Type) string {
	if of.Is(typed.Bytes) {
		return "from_base64(" + text + ")"
	}
	return duck.As(text, of).SQL
}

func nestedList(cells []*string, field typed.Field) (string, error) {
	literals := make([]string, len(cells))
	for i, cell := range cells {
		if literals[i] = "NULL"; cell == nil {
			continue
		}
		var value any
		decoder := json.NewDecoder(strings.NewReader(*cell))
		decoder.UseNumber()
		ok := decoder.Decode(&value) == nil && !decoder.More()
		if ok {
			literals[i], ok = literalOf(value, field.Type)
		}
		if !ok {
			return "", badCell(field, *cell)
		}
	}
	return duck.As("["+strings.Join(literals, ", ")+"]", typed.ArrayOf(field.Type)).SQL, nil
}

// literalOf spells a JSON value, or one that decode gave, as one of a type, if it has that type's shape.
func literalOf(value any, of typed.Type) (string, bool) {
	switch value := value.(type) {
	case string:
		return fromText(duck.Quote(value), of), !isNested(of)
	case json.Number:
		return literalOf(value.String(), of)
	case bool:
		return literalOf(strconv.FormatBool(value), of)
	case []any:
		parts, ok := make([]string, len(value)), of.Is(typed.Array)
		for i := 0; ok && i < len(parts); i++ {
			parts[i], ok = literalOf(value[i], *of.Element)
		}
		return duck.As("["+strings.Join(parts, ", ")+"]", of).SQL, ok
	case structValue:
		parts, ok := make([]string, len(value)), of.Is(typed.Struct)
		for i := 0; ok && i < len(parts); i++ {
			parts[i], ok = literalOf(value[i], of.Fields[i].Type)
			parts[i] = duck.FieldName(i) + " := " + parts[i]
		}
		return "struct_pack(" + strings.Join(parts, ", ") + ")", ok
	case map[string]any:
		fields := make(structValue, len(of.Fields))
		for i := range fields {
			fields[i] = value[partOf(of, i).Name]
			delete(value, partOf(of, i).Name)
		}
		literal, ok := literalOf(fields, of)
		return literal, ok && len(value) == 0
	}
	return duck.As("NULL", of).SQL, true
}
