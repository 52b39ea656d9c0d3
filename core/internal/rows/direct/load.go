package direct

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// LoadedType is the declared one, as DuckDB has many types that BigQuery's names would blur.
func (*Database) LoadedType(read, declared string) string { return cmp.Or(declared, read) }

// Load creates or replaces a table at a path of three parts. Its cells are text, as Read gives it.
func (d *Database) Load(path []string, columns []scenario.Column, rows []scenario.Row) error {
	if len(columns) == 0 {
		return duck.Reject(messages.New("emulate.no_columns"))
	}
	lists, values := make([]string, len(columns)), make([]string, len(columns))
	for i, column := range columns {
		name, dataType := "c"+strconv.Itoa(i), d.storedType(column.Type)
		if parts := split(dataType); len(parts) != 1 || parts[0].checkCalls() != nil || strings.ContainsAny(dataType, ";<") {
			return duck.Reject(messages.New("direct.unknown_type", "input", path[2], "type", samples.Excerpt(column.Type), "column", column.Name))
		}
		item, value := engine.Unnest(engine.Column(rows, i))+" AS "+name, name
		if typed.Named(dataType) == typed.Bytes {
			value = "from_base64(" + value + ")"
		}
		lists[i], values[i] = item, "CAST("+value+" AS "+dataType+") AS "+quoted(column.Name)
	}
	create := "CREATE OR REPLACE TABLE " + quoted(path...) + " AS SELECT " + strings.Join(values, ", ") +
		"\nFROM (SELECT " + strings.Join(lists, ", ") + ")"
	if d.relations != nil {
		if r, found := d.find(path); found {
			delete(d.columns, r.name)
			return d.send(create)
		}
	}
	return d.run(append(d.schema(path[0], path[1]), create)...)
}

// storedType is the type as it was declared, unless only another warehouse calls it that, or the engine cannot work with it.
func (d *Database) storedType(declared string) string {
	name, size, sized := strings.Cut(strings.ToUpper(strings.Join(strings.Fields(declared), " ")), "(")
	switch name = strings.TrimSpace(name); {
	case among(name, "TIMESTAMPTZ TIMESTAMP_TZ TIMESTAMP_LTZ") || name == zonedTimestamp:
		if d.hasZones {
			return zonedTimestamp
		}
		return "TIMESTAMP"
	case name == "JSON" && !d.hasZones:
		// The build without ICU has no JSON either.
		return "VARCHAR"
	case name == "NUMBER" && sized:
		return "DECIMAL(" + size
	}
	return cmp.Or(map[string]string{
		"FLOAT64": "DOUBLE", "BYTES": "BLOB", "BYTEINT": "TINYINT", "TIMESTAMP_NTZ": "TIMESTAMP", "GEOGRAPHY": "VARCHAR",
		"NUMBER": "DECIMAL(38,9)", "BIGNUMERIC": "DECIMAL(38,9)", "BIGDECIMAL": "DECIMAL(38,9)",
	}[name], declared)
}
