package emulate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// lake is how a table of files is laid out. The zero value is a table that is not one.
type lake struct {
	format string
	keys   []partitionKey
	// properties have their names and values in lower case.
	properties map[string]string
}

// partitionKey is a column, and perhaps one of Iceberg's transforms of it, such as "DAY" or "BUCKET".
type partitionKey struct{ column, transform string }

var transformed = lazy.Regexp(`(?i)^(year|month|day|date|hour|bucket|truncate)s?\s*\((?:\s*\d+\s*,)?\s*([^,]+?)\s*(?:,\s*\d+\s*)?\)$`)

// isHive reports plain files in a folder for each partition, which no statement can change in place.
func (l lake) isHive() bool { return l.format != "" && l.format != "delta" && l.format != "iceberg" }

func (l lake) isKey(name string) bool {
	return slices.ContainsFunc(l.keys, func(key partitionKey) bool { return strings.EqualFold(key.column, name) })
}

func (l *lake) setProperties(properties []syntax.Property) {
	all := map[string]string{}
	maps.Copy(all, l.properties)
	for _, property := range properties {
		all[property.Name] = strings.ToLower(strings.Join(property.Values, ","))
	}
	l.properties = all
}

// readLake gives t the format and the partitions that a statement asks for.
func (j *job) readLake(n *syntax.CreateTable, t *table) error {
	if j.steps.Format == "" {
		return nil
	}
	t.setProperties(n.Properties)
	if t.format = cmp.Or(t.properties["table_type"], j.steps.Format); t.format == "hudi" {
		return j.at(n.Name, duck.Unsupported("USING hudi")) // It drops and merges rows by options of its own.
	}
	for _, property := range n.Properties {
		if property.Name != "partitioned_by" && property.Name != "partitioning" {
			continue
		}
		for _, text := range property.Values {
			key := partitionKey{column: text}
			if match := transformed().FindStringSubmatch(text); match != nil && t.format == "iceberg" {
				key = partitionKey{match[2], strings.Replace(strings.ToUpper(match[1]), "DATE", "DAY", 1)}
			}
			key.column = strings.Trim(key.column, "`\" ")
			if err := t.addKey(key); err != nil {
				return j.at(n.Name, err)
			}
		}
	}
	if i := slices.IndexFunc(t.columns, func(c column) bool { return c.Type.Is(typed.Timestamp) }); i >= 0 && j.steps.NoZonesInHive && t.isHive() {
		return j.reject(n.Name, messages.New("emulate.zone_in_hive", "column", t.columns[i].Name))
	}
	sameName := func(a, b column) bool { return a.Name == b.Name }
	if !j.steps.PartitionsMove && !slices.EqualFunc(t.columns, t.arranged(t.columns), sameName) {
		return j.reject(n.Name, messages.New("emulate.partitions_last", "table", t.name()))
	}
	return nil
}

func (t *table) addKey(key partitionKey) error {
	i := indexOf(t.columns, key.column)
	if i < 0 && strings.Contains(key.column, "(") {
		return duck.Unsupported("PARTITIONED BY (" + key.column + ")")
	} else if i < 0 {
		return t.noColumn(key.column)
	}
	t.keys = append(t.keys, key)
	return duck.CheckRun(t.columns[i].Type)
}

// arranged puts columns in the order that the format keeps them in.
func (l lake) arranged(columns []column) []column {
	if !l.isHive() {
		return columns
	}
	ordered := slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return l.isKey(c.Name) })
	for _, key := range l.keys {
		ordered = append(ordered, columns[indexOf(columns, key.column)])
	}
	return ordered
}

// blanksKey reports a column in which an empty string is stored as NULL, as both name the same folder.
func (l lake) blanksKey(c column) bool {
	return l.format != "iceberg" && c.Type.Is(typed.String) && l.isKey(c.Name)
}

// keyValues is SQL for each key of a row, as text, leaving out the transforms that are not followed.
func (t *table) keyValues(prefix string) (values []string) {
	for _, key := range t.keys {
		value := "CAST(" + prefix + columnName(indexOf(t.columns, key.column)) + " AS VARCHAR)"
		if unit, timed := timeUnits[key.transform]; timed {
			values = append(values, leading(value, len(unit.label)))
		} else if key.transform == "" {
			values = append(values, value)
		}
	}
	return values
}

func (t *table) keyLabel() string {
	values := t.keyValues("")
	for i, value := range values {
		values[i] = "coalesce(" + value + ", '" + engine.NullPartition + "')"
	}
	return cmp.Or(strings.Join(values, " || '/' || "), "''")
}

// checkChangeable refuses to change rows in place where the format cannot.
func (t *table) checkChangeable() error {
	if t.isHive() {
		return duck.Reject(messages.New("emulate.files_unchangeable", "table", t.name(), "format", t.format))
	}
	return nil
}

// deletePartitions is Glue's call. Its filter has only =, AND and OR, and spells a NULL as None, which names no partition.
func (d *Database) deletePartitions(path []string, filter string) error {
	t, err := d.writable(path)
	if err != nil {
		return err
	}
	x, _ := syntax.ParseExpr(filter, d.grammar)
	doomed, err := t.partitionFilter(x)
	if err != nil {
		return err
	}
	return d.thin(*t, "("+doomed+") IS NOT TRUE")
}

func (t *table) partitionFilter(x syntax.Expr) (string, error) {
	switch n := x.(type) {
	case *syntax.Paren:
		return t.partitionFilter(n.X)
	case *syntax.Chain:
		parts := make([]string, len(n.Operands))
		for i, operand := range n.Operands {
			var err error
			if parts[i], err = t.partitionFilter(operand); err != nil {
				return "", err
			}
		}
		return "(" + strings.Join(parts, " "+n.Op+" ") + ")", nil
	case *syntax.Binary:
		if n.Op == "=" {
			return t.partitionEquals(n)
		}
	}
	return "", duck.Unsupported("delete_partitions")
}

func (t *table) partitionEquals(n *syntax.Binary) (string, error) {
	name := bareName(n.Left)
	if !t.isKey(name) {
		return "", duck.Reject(messages.New("emulate.not_partition_column", "table", t.name(), "column", strings.ToLower(name)))
	}
	i := indexOf(t.columns, name)
	literal, isLiteral := n.Right.(*syntax.Literal)
	switch number, isNumber := integerLiteral(n.Right); {
	case isNumber:
		return fmt.Sprintf("%s = %d", columnName(i), number), nil
	case isLiteral && (literal.Value != "None" || t.columns[i].Type.Is(typed.String)):
		return columnName(i) + " = " + fromText(duck.Quote(literal.Value), t.columns[i].Type), nil
	}
	return "", diag.New(duck.UnsupportedSQL, messages.New("athena.null_partition", "column", t.columns[i].Name))
}
