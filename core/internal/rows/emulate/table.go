package emulate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// In DuckDB a table has the columns c0, c1 and so on; then ingestedColumn, if it is partitioned by ingestion time;
// and last writtenColumn.
const (
	ingestedColumn = "ingested"
	writtenColumn  = "written"
)

// asCreated is the stored serial of the rows that a table was created with. It is the same in every table,
// so the rows of one query are stored once, whichever statement of whichever timeline asks for them.
const asCreated = "0"

const (
	partitionTime = "_PARTITIONTIME"
	partitionDate = "_PARTITIONDATE"
)

type table struct {
	path      []string
	columns   []column
	temporary bool
	view      *view
	stored
	// created is the serial that asCreated stands for.
	created int
	lake
	constraints []constraint
	partitions  partitioning
	clusterBy   []string
	needsFilter bool
	// lifetime is how long a partition is kept after its end, or 0 for ever.
	lifetime time.Duration
}

type column struct {
	typed.Field
	required bool
	// longest is the most characters that a string may have, or 0. loose says that a number is not rounded to the type's size.
	longest int64
	loose   bool
}

// slot is what a value that is written to c must fit.
func (c column) slot() typed.Field {
	if c.loose {
		c.Type.Size = typed.Size{}
	}
	return c.Field
}

type view struct {
	source *diag.Source
	query  *syntax.Query
}

func columnName(position int) string { return "c" + strconv.Itoa(position) }

func (t *table) name() string { return strings.Join(t.path, ".") }

func (t *table) fields() []typed.Field {
	fields := make([]typed.Field, len(t.columns))
	for i, c := range t.columns {
		fields[i] = c.Field
	}
	return fields
}

func indexOf(columns []column, name string) int {
	return slices.IndexFunc(columns, func(c column) bool { return strings.EqualFold(c.Name, name) })
}

// assignable lists the columns that a statement can write, in their stored order.
func (t *table) assignable() []column {
	if !t.partitions.byIngestion() {
		return t.columns
	}
	return append(slices.Clone(t.columns), column{Field: typed.Field{Name: partitionTime, Type: typed.Of(typed.Timestamp)}})
}

func (t *table) storedNames() []string {
	var names []string
	for i := range t.columns {
		names = append(names, columnName(i))
	}
	if t.partitions.byIngestion() {
		names = append(names, ingestedColumn)
	}
	return append(names, writtenColumn)
}

func (t *table) selectAll() string { return "SELECT * FROM " + t.storage }

// visible lists the columns that a query can name.
func (t *table) visible() []translate.Column {
	columns := queryColumns(t.fields())
	// Only an input's rows can have a pseudo-column among their own.
	for i, c := range columns {
		columns[i].Hidden = typed.PseudoColumn(c.Name) != typed.Unknown
	}
	switch at, day := indexOf(t.columns, partitionTime), indexOf(t.columns, partitionDate); {
	case at >= 0 && day < 0:
		columns = append(columns, translate.Column{Name: partitionDate, Type: typed.Of(typed.Date), SQL: "CAST({alias}." + columnName(at) + " AS DATE)", Hidden: true})
	case day >= 0 && at < 0:
		columns = append(columns, translate.Column{Name: partitionTime, Type: typed.Of(typed.Timestamp), SQL: "CAST({alias}." + columnName(day) + " AS TIMESTAMP)", Hidden: true})
	}
	if t.partitions.byIngestion() {
		columns = append(columns, translate.Column{Name: partitionTime, Type: typed.Of(typed.Timestamp), SQL: ingestedColumn, Hidden: true})
		if t.partitions.unit == "DAY" {
			columns = append(columns, translate.Column{Name: partitionDate, Type: typed.Of(typed.Date), SQL: "CAST({alias}." + ingestedColumn + " AS DATE)", Hidden: true})
		}
	}
	return columns
}

func queryColumns(fields []typed.Field) []translate.Column {
	columns := make([]translate.Column, len(fields))
	for i, field := range fields {
		columns[i] = translate.Column{Name: field.Name, Type: field.Type, SQL: columnName(i)}
	}
	return columns
}

// shape lists the stored types.
func (t *table) shape() []string {
	shape := t.storedNames()
	for i, c := range t.columns {
		shape[i] = duck.TypeName(c.Type)
	}
	return shape
}

// checked gives the rows of a query in t's stored shape, and fails on what the warehouse would not store.
// serial is asCreated, or writtenColumn if the query gives each its own.
func (d *Database) checked(t *table, rows, serial string) string {
	var values []string
	for i, c := range t.columns {
		value := columnName(i)
		if d.isGoogleSQL() {
			value = storable(value, c.Type, c.Name, 0)
		} else if t.blanksKey(c) {
			value = "nullif(" + value + ", '')"
		}
		if c.longest > 0 {
			value = fmt.Sprintf("CASE WHEN length(rtrim(%s)) > %d THEN %s ELSE %[1]s END", value, c.longest, raiseAbout("emulate.too_long", c.Name))
		}
		if c.required {
			value = "CASE WHEN " + columnName(i) + " IS NULL THEN " + raiseAbout("emulate.required_null", c.Name) + " ELSE " + value + " END"
		}
		values = append(values, duck.As(value, c.Type).SQL+" AS "+columnName(i))
	}
	if t.partitions.byIngestion() {
		at := duck.As(ingestedColumn, typed.Of(typed.Timestamp)).SQL
		values = append(values, "CASE WHEN "+at+" <> "+t.partitions.floor(at)+" THEN "+
			duck.RaiseUnsupported("emulate.inside_partition")+" ELSE "+at+" END AS "+ingestedColumn)
	}
	names := t.storedNames()
	if serial != writtenColumn {
		names = names[:len(names)-1]
	}
	return "SELECT " + strings.Join(values, ", ") + ", " + serial + " AS " + writtenColumn + " FROM (" + rows + ") AS given(" + strings.Join(names, ", ") + ")"
}

// storable gives a value as BigQuery writes it out: a NULL array is empty, and an array cannot hold NULL.
func storable(value string, of typed.Type, name string, depth int) string {
	switch {
	case of.Is(typed.Array):
		element := "e" + strconv.Itoa(depth)
		elements := value
		if of.Element.HoldsArray() {
			elements = "list_transform(" + value + ", lambda " + element + ": " + storable(element, *of.Element, name, depth+1) + ")"
		}
		return "CASE WHEN list_count(" + value + ") < len(" + value + ") THEN " + raiseAbout("emulate.null_element", name) +
			" ELSE coalesce(" + elements + ", " + duck.As("[]", of).SQL + ") END"
	case of.HoldsArray():
		fields := make([]string, len(of.Fields))
		for i, field := range of.Fields {
			fields[i] = duck.FieldName(i) + " := " + storable(duck.Field(value, i), field.Type, name, depth)
		}
		return "CASE WHEN " + value + " IS NOT NULL THEN struct_pack(" + strings.Join(fields, ", ") + ") END"
	}
	return value
}

func columnsOf(fields []typed.Field) []column {
	columns := make([]column, len(fields))
	for i, field := range fields {
		columns[i].Field = typed.Field{Name: field.Name, Type: field.Type.Settled()}
	}
	return columns
}

// resultNames names an unnamed column as BigQuery does in a query's result.
func resultNames(fields []typed.Field) []string {
	names, unnamed := make([]string, len(fields)), 0
	for i, field := range fields {
		if names[i] = field.Name; field.Name == "" {
			names[i] = "f" + strconv.Itoa(unnamed) + "_"
			unnamed++
		}
	}
	return names
}

var reservedPrefixes = []string{"_PARTITION", "_TABLE_", "_FILE_", "_ROW_TIMESTAMP", "__ROOT__", "_COLIDENTIFIER"}

// checkNames refuses the columns that a table cannot have.
func (d *Database) checkNames(columns []column) error {
	if len(columns) == 0 {
		return duck.Reject(messages.New("emulate.no_columns"))
	}
	seen := map[string]bool{}
	for i, c := range columns {
		name := strings.ToUpper(c.Name)
		switch {
		case name == "" && d.steps.NamesByText:
			return diag.New(duck.UnsupportedSQL, messages.New("emulate.name_by_text", "position", i+1))
		case name == "":
			return duck.Reject(messages.New("emulate.unnamed_column", "position", i+1))
		case c.Type.Is(typed.Null):
			return duck.Reject(messages.New("emulate.untyped_null", "column", c.Name))
		case seen[name]:
			return duck.Reject(messages.New("emulate.duplicate_column", "column", c.Name))
		case d.isGoogleSQL() && slices.ContainsFunc(reservedPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }):
			return duck.Reject(messages.New("emulate.reserved_column", "column", c.Name))
		}
		seen[name] = true
	}
	return nil
}

func (t *table) noColumn(name string) error {
	var names []string
	for _, c := range t.columns {
		names = append(names, c.Name)
	}
	return duck.Reject(diag.Suggest(messages.New("emulate.no_column", "table", t.name(), "column", name), name, names))
}
