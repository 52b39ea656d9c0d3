package athena

import (
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/scenario"
)

func columnClass() *dbt.ColumnClass {
	class := dbt.BaseColumnClass()
	class.Labels = map[string]string{"STRING": "VARCHAR", "TEXT": "VARCHAR"}
	class.Strings = []string{"varchar", "string"}
	class.Varchar = true
	return &class
}

// Column gives the name in lower case, as Glue keeps it, and the type as dbt spells it in a query.
func (Adapter) Column(column scenario.Column) dbt.Column {
	if !diag.HasPlaceholder(column.Name) {
		column.Name = strings.ToLower(column.Name)
	}
	if diag.HasPlaceholder(column.Type) {
		return dbt.Column{Name: column.Name, Type: column.Type}
	}
	stored := glueType(strings.ToLower(column.Type))
	return dbt.Column{Name: column.Name, Type: queryType(stored), Dtype: stored}
}

// glueType is the catalog's name for a type that a query may spell otherwise.
func glueType(name string) string {
	switch name {
	case "varchar":
		return "string"
	case "integer":
		return "int"
	case "real":
		return "float"
	case "varbinary":
		return "binary"
	case "timestamp(3)", "timestamp(6)":
		return "timestamp"
	}
	return name
}

func queryType(stored string) string {
	depth := 0
	for strings.HasPrefix(stored, "array<") && strings.HasSuffix(stored, ">") || strings.HasPrefix(stored, "array(") && strings.HasSuffix(stored, ")") {
		stored = stored[len("array<") : len(stored)-1]
		depth++
	}
	switch stored {
	case "string":
		stored = "varchar"
	case "binary":
		stored = "varbinary"
	}
	return strings.Repeat("array(", depth) + stored + strings.Repeat(")", depth)
}

var anyVarchar = lazy.Regexp(`(?:varchar|character varying)(?:\(\d+\))?`)

// ddlType respells a query's type for ALTER TABLE. Like dbt, it goes by words found anywhere in the type.
func ddlType(name string, iceberg bool) string {
	if diag.HasPlaceholder(name) {
		return name
	}
	name = anyVarchar().ReplaceAllString(name, "string")
	if strings.Contains(name, "array") || strings.Contains(name, "map") {
		name = strings.NewReplacer("(", "<", ")", ">").Replace(name)
	}
	for _, plain := range []string{"timestamp", "binary"} {
		if iceberg && strings.Contains(name, plain) {
			return plain
		}
	}
	return strings.ReplaceAll(name, "integer", "int")
}
