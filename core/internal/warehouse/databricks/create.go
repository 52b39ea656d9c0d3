package databricks

import (
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/spark"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/messages"
)

// rebuild makes the table afresh. What stands there is dropped first, unless it is a table that can be replaced.
func rebuild(b *dbt.Build) {
	staged, format := b.Flag(stagesFlag), fileFormat(b.Config)
	replaceable := format == "delta" || format == "iceberg"
	var temp dbt.Relation
	if staged {
		temp = tempView(b)
		spark.CreateTempView(b, temp)
	}
	if b.Existing == dbt.ViewKind || b.Existing == dbt.TableKind && !replaceable {
		drop(b)
	}
	if !staged {
		spark.Create(b, createTable)
		setTags(b, "TABLE")
		return
	}
	head := spark.TableHead(b, replaceable, spark.Definitions(b, b.Columns(temp)), tableClauses(b))
	job := standard.CreateJob(b, b.This, standard.Statement("databricks_empty_table", head, "materialized"))
	job.Account = messages.New("databricks.empty_table")
	b.Send(job)
	setTags(b, "TABLE")
	b.Send(insertByName(b, temp))
}

func createTable(b *dbt.Build) {
	spark.CreateTableAs(b, fileFormat(b.Config) == "delta", tableClauses(b))
}

func tableClauses(b *dbt.Build) []string {
	format := fileFormat(b.Config)
	return []string{
		spark.Using(format, true), spark.Options(b, format), spark.Partitioning(b), liquidClustering(b), spark.Buckets(b),
		spark.Location(location(b)), properties(b),
	}
}

func liquidClustering(b *dbt.Build) string {
	switch {
	case own(b.Config).LiquidClusteredBy.Has():
		return sqltext.Clause("databricks_cluster_by", "CLUSTER BY ("+strings.Join(b.Names(own(b.Config).LiquidClusteredBy), ", ")+")", "liquid_clustered_by")
	case own(b.Config).AutoLiquidCluster:
		return sqltext.Clause("databricks_cluster_by", "CLUSTER BY AUTO", "auto_liquid_cluster")
	}
	return ""
}

func location(b *dbt.Build) string {
	if !own(b.Config).LocationRoot.True() {
		return ""
	}
	path := b.This.Identifier
	if own(b.Config).IncludeFullNameInPath {
		path = b.This.Database + "/" + b.This.Schema + "/" + path
	}
	return strings.TrimSuffix(b.Text(own(b.Config).LocationRoot.Value), "/") + "/" + path
}

func isIceberg(config *dbt.Config) bool {
	return strings.EqualFold(own(config).TableFormat, "iceberg")
}

// properties adds those by which a Delta table also writes Iceberg's metadata.
func properties(b *dbt.Build) string {
	if !isIceberg(b.Config) {
		if !own(b.Config).Tblproperties {
			return ""
		}
		return spark.Properties(b, nil)
	}
	if b.Config.Materialized == "view" {
		b.Refuse(diag.InvalidConfig, messages.New("databricks.iceberg_view"), "table_format")
	}
	added := jinja.NewDict()
	added.Set("delta.enableIcebergCompatV2", jinja.String("true"))
	added.Set("delta.universalFormat.enabledFormats", jinja.String("iceberg"))
	return spark.Properties(b, added)
}

// setTags tags a new relation. kind is its keyword in an ALTER.
func setTags(b *dbt.Build, kind string) {
	const key = "databricks_tags"
	tags := b.Mapping(own(b.Config).DatabricksTags, diag.TemplateError)
	if tags.Len() == 0 {
		return
	}
	if strings.EqualFold(b.This.Database, "hive_metastore") {
		b.Refuse(diag.InvalidConfig, messages.New("databricks.tags_need_unity"), key)
	}
	for _, entry := range tags.Entries() {
		if dbt.IsNone(entry.Value) {
			b.Refuse(diag.Unsupported, messages.New("databricks.tag_without_value", "tag", dbt.Describe(entry.Key)), key)
		}
	}
	sql := statement("tags", sqltext.Values{"kind": kind, "target": b.TableName(b.This), "tags": spark.QuotedPairs(b, "TAGS", tags)}, key)
	b.Send(dbt.Job{Action: "set_tags", Account: messages.New("databricks.tags"), Relation: b.This, SQL: sql})
}

type alterer struct{}

// AddAndDrop sends a statement for each, the drop first.
func (alterer) AddAndDrop(b *dbt.Build, add, drop []dbt.Column) {
	alter := func(verb, columns string) string {
		return templates.Statement("alter_columns", sqltext.Values{"target": b.Render(b.This), "verb": verb, "columns": columns})
	}
	if len(drop) > 0 {
		standard.ChangeColumns(b, nil, drop, alter("DROP", standard.ColumnList(b, drop)))
	}
	if len(add) > 0 {
		standard.ChangeColumns(b, add, nil, alter("ADD", spark.Definitions(b, add)))
	}
}

func (alterer) Retype(b *dbt.Build, column dbt.Column) { spark.Retype(b, column, b.Quote(column.Name)) }
