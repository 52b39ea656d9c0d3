package spark

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/messages"
)

// CreateTableAs makes the model's table from its SELECT. clauses describe the table, in the adapter's order.
func CreateTableAs(b *dbt.Build, replaces bool, clauses []string) {
	sql := b.Select
	if b.Config.Contracted {
		_, _, sql = standard.Contract(b, sql, nil)
	}
	sql = templates.Render("create_table", sqltext.Values{"head": TableHead(b, replaces, "", clauses), "sql": sql})
	b.Send(standard.CreateJob(b, b.This, standard.Statement("create_table", sql, "materialized")))
}

// TableHead is a CREATE TABLE up to its SELECT. columns, and any of clauses, may be empty.
func TableHead(b *dbt.Build, replaces bool, columns string, clauses []string) string {
	return templates.Render("table_head", sqltext.Values{
		"replaces": replaces, "relation": b.TableName(b.This), "columns": columns,
		"clauses": slices.DeleteFunc(clauses, func(clause string) bool { return clause == "" }),
	})
}

// Using names the file format, if it is stated at all.
func Using(format string, stated bool) string {
	if !stated {
		return ""
	}
	return sqltext.Clause("spark_using", "using "+format, "file_format")
}

// Partitioning is the clause that makes partitions.
func Partitioning(b *dbt.Build) string {
	return partitionClause(b, "spark_partitioned_by", "partitioned by")
}

// PartitionSpec names the partition columns in an INSERT OVERWRITE. The catalogue explains it as "clause." + mark.
func PartitionSpec(b *dbt.Build, mark string) string {
	return partitionClause(b, mark, "partition")
}

func partitionClause(b *dbt.Build, mark, label string) string {
	if !own(b.Config).PartitionBy.Has() {
		return ""
	}
	return sqltext.Clause(mark, label+" ("+strings.Join(LayoutColumns(b, own(b.Config).PartitionBy), ", ")+")", "partition_by")
}

// LayoutColumns is whatever a loop over the key gives, as in dbt. For BigQuery's mapping that is its keys, which needs saying.
func LayoutColumns(b *dbt.Build, layout dbt.Setting) []string {
	if _, isMapping := layout.Value.(*jinja.Dict); isMapping {
		b.Assume(dbt.Assumption{Code: "mapping_as_columns", Name: layout.Key, Message: messages.New("spark.mapping_as_columns", "key", layout.Key)})
	}
	return b.Names(layout)
}

// Buckets is the clause that hashes rows into files. It takes both of its keys.
func Buckets(b *dbt.Build) string { return bucketClause(b, "clustered by") }

func bucketClause(b *dbt.Build, label string) string {
	if !own(b.Config).ClusteredBy.Has() || !own(b.Config).Buckets.Has() {
		return ""
	}
	text := label + " (" + strings.Join(b.Names(own(b.Config).ClusteredBy), ", ") + ") into " + b.Text(own(b.Config).Buckets.Value) + " buckets"
	return sqltext.Clause("spark_buckets", text, "clustered_by", "buckets")
}

// Location is the clause that puts the table's files at path, unless that is empty.
func Location(path string) string {
	if path == "" {
		return ""
	}
	return sqltext.Clause("spark_location", "location '"+path+"'", "location_root")
}

// Options is the clause for the file format's settings. A Hudi table takes unique_key as its primary key.
func Options(b *dbt.Build, format string) string {
	const primaryKey = "primaryKey"
	options, keys := b.Mapping(own(b.Config).Options, diag.TemplateError), []string{"options"}
	stated, unique := options.Get(primaryKey), b.Config.UniqueKey.Value
	switch {
	case format != "hudi":
	case stated == nil && !dbt.IsNone(unique):
		options.Set(primaryKey, unique)
		keys = append(keys, "unique_key")
	case stated != nil && dbt.Describe(stated) != dbt.Describe(unique):
		b.Refuse(diag.InvalidConfig, messages.New("spark.primary_key"), "options", "unique_key")
	}
	if options.Len() == 0 && !own(b.Config).Options.Has() {
		return ""
	}
	return sqltext.Clause("spark_options", pairs(b, "options", options, func(name, value string) string { return name + ` "` + value + `"` }), keys...)
}

// Properties is the clause for tblproperties, with those that the adapter adds.
func Properties(b *dbt.Build, added *jinja.Dict) string {
	properties := b.Mapping(own(b.Config).Tblproperties, diag.TemplateError)
	if added != nil {
		for _, entry := range added.Entries() {
			properties.Set(b.Text(entry.Key), entry.Value)
		}
	} else if !own(b.Config).Tblproperties.Has() {
		return ""
	}
	return sqltext.Clause("spark_properties", QuotedPairs(b, "tblproperties", properties), "tblproperties")
}

// QuotedPairs lists a mapping after label, as 'name' = 'value'. Like dbt, it escapes nothing.
func QuotedPairs(b *dbt.Build, label string, mapping *jinja.Dict) string {
	return pairs(b, label, mapping, func(name, value string) string { return "'" + name + "' = '" + value + "'" })
}

func pairs(b *dbt.Build, label string, mapping *jinja.Dict, spell func(name, value string) string) string {
	var spelled []string
	for _, entry := range mapping.Entries() {
		spelled = append(spelled, spell(b.Text(entry.Key), b.Text(entry.Value)))
	}
	return templates.Render("pairs", sqltext.Values{"label": label, "pairs": strings.Join(spelled, ",\n")})
}
