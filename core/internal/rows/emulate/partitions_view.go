package emulate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/translate"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

var (
	partitionsFields = []typed.Field{
		{Name: "table_catalog", Type: typed.Of(typed.String)}, {Name: "table_schema", Type: typed.Of(typed.String)},
		{Name: "table_name", Type: typed.Of(typed.String)}, {Name: "partition_id", Type: typed.Of(typed.String)},
		{Name: "total_rows", Type: typed.Of(typed.Int64)},
	}
	namedTable     = lazy.Regexp(`(?i)\btable_name\s*=\s*['"]([^'"]*)['"]`)
	unknownColumns = lazy.Regexp(`(?i)\b(total_logical_bytes|total_billable_bytes|last_modified_time|storage_tier)\b`)
)

// partitionsView is INFORMATION_SCHEMA.PARTITIONS, for a script that asks it about the model's own table alone.
// How an input is partitioned is not known here, nor is any table's storage.
func (j *job) partitionsView(path []string) (translate.Table, bool) {
	dataset := len(path) - 2
	if dataset < 1 || !strings.EqualFold(strings.Join(path[dataset:], "."), "INFORMATION_SCHEMA.PARTITIONS") ||
		j.key(append(slices.Clone(path[:dataset]), j.own.Identifier)) != j.key(engine.Path(j.own)) {
		return translate.Table{}, false
	}
	named := namedTable().FindAllStringSubmatch(j.source.Text, -1)
	reads := strings.Count(strings.ToUpper(j.source.Text), "INFORMATION_SCHEMA")
	if len(named) < reads || unknownColumns().MatchString(j.source.Text) || slices.ContainsFunc(named, func(match []string) bool { return match[1] != j.own.Identifier }) {
		return translate.Table{}, false
	}
	ids := "SELECT NULL AS id, 0 AS n WHERE false"
	switch t := j.find(engine.Path(j.own)); {
	case t == nil || t.view != nil:
	case t.partitions.exists():
		ids = "SELECT " + t.partitionID() + " AS id, count(*) AS n FROM " + t.storage + " GROUP BY 1"
	default:
		ids = "SELECT NULL AS id, count(*) AS n FROM " + t.storage
	}
	items := []string{duck.Quote(j.own.Database), duck.Quote(j.own.Schema), duck.Quote(j.own.Identifier), "id", "n"}
	for i, field := range partitionsFields {
		items[i] = duck.As(items[i], field.Type).SQL + " AS " + columnName(i)
	}
	return translate.Table{SQL: "(SELECT " + strings.Join(items, ", ") + " FROM (" + ids + "))", Columns: queryColumns(partitionsFields)}, true
}

// partitionID is SQL for the name that BigQuery gives a row's partition.
func (t *table) partitionID() string {
	label := t.partitionLabel()
	plain := label
	if t.partitions.unit != "" {
		plain = "translate(" + label + ", '- ', '')"
	}
	return "CASE WHEN " + label + " IN ('" + engine.NullPartition + "', '" + outsidePartition + "') THEN '__' || " + label + " || '__' ELSE " + plain + " END"
}
