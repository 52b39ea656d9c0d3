package athena

import (
	"cmp"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/messages"
)

// table is a table that is about to be made.
type table struct {
	dbt.Relation
	// folder, unless empty, stands for the table's name in its S3 location.
	folder    string
	temporary bool
}

// create makes a table from the model's SELECT. A temp table has no partitions, except under force_batch.
func (b build) create(t table) {
	if b.own.ForceBatch {
		b.createInBatches(t)
	} else {
		b.Send(b.createJob(t, b.Select, !t.temporary))
	}
}

// createInBatches stages the rows, makes the table from the first batch of partitions, and inserts the others.
func (b build) createInBatches(t table) {
	staging := table{Relation: t.Named(t.Identifier + "__tmp_not_partitioned"), temporary: t.temporary}
	b.drop(staging.Relation, messages.New("athena.drop_leftover"))
	stage := b.createJob(staging, b.Select, false)
	stage.Action, stage.Account = "create_temp_table", messages.New("athena.stage_rows")
	b.Send(stage)
	batches := b.partitionBatches(staging.Relation, b.Render(staging.Relation))
	columns, created := standard.ColumnList(b.Build, b.Columns(staging.Relation)), false
	for batch := range batches {
		rows := b.selectRows(staging.Relation, columns, batch)
		if created {
			b.insertRows(t.Relation, columns, rows, batch)
			continue
		}
		job := b.createJob(t, rows, true)
		job.Account, created = messages.New("athena.create_first_batch"), true
		b.Send(job)
	}
	if !created && !b.Failed() {
		b.Assume(dbt.Assumption{Code: "no_partitions", Message: messages.New("athena.no_batches", "table", t.Identifier)})
	}
	b.drop(staging.Relation, messages.New("athena.drop_temp_table"))
}

func (b build) createSQL(t table, sql string, partitioned bool) string {
	if b.iceberg && b.Config.Materialized == "table" && !b.hasUniqueLocation() {
		b.Refuse(diag.InvalidConfig, messages.New("athena.iceberg_needs_unique_location"), "external_location", "s3_data_naming")
	}
	name := b.TableName(t.Relation)
	if t.temporary {
		name = standard.TempTable(name, "temp_schema", "unique_tmp_table_suffix")
	}
	sql = templates.Render("create_table", sqltext.Values{"relation": name, "properties": strings.Join(b.properties(t, partitioned), ",\n"), "sql": sql})
	return standard.Statement(standard.CreateAction(t.temporary), sql, "materialized")
}

func (b build) createJob(t table, rows string, partitioned bool) dbt.Job {
	sql, overridden := b.overriddenCreate(t, rows, partitioned)
	if !overridden {
		sql = b.createSQL(t, rows, partitioned)
	}
	if t.temporary {
		return standard.TempJob(b.Build, t.Relation, sql)
	}
	job := standard.CreateJob(b.Build, t.Relation, sql)
	if job.Account = messages.New("step.create_table"); t.Relation != b.This {
		job.Account = messages.New("step.create_beside")
	}
	return job
}

func (b build) properties(t table, partitioned bool) []string {
	external, location, partitioning := "true", "external_location", "partitioned_by"
	if b.iceberg {
		external, location, partitioning = "false", "location", "partitioning"
	}
	properties := []string{
		sqltext.Clause("table_type", "table_type='"+tableType(b.Config)+"',\nis_external="+external, "table_type"),
		sqltext.Clause("s3_location", location+"='"+b.location(t)+"'", "external_location", "s3_data_dir", "s3_data_naming", "s3_tmp_table_dir"),
	}
	add := func(key, text string) {
		if b.Config.Setting(key).Has() {
			properties = append(properties, sqltext.FromConfig(key, text))
		}
	}
	if partitioned {
		add("partitioned_by", partitioning+"=ARRAY"+b.singleQuoted(b.own.PartitionedBy))
	}
	if !b.iceberg {
		add("bucketed_by", "bucketed_by=ARRAY"+b.singleQuoted(b.own.BucketedBy))
		add("bucket_count", "bucket_count="+b.plain(b.own.BucketCount))
	}
	// A delimiter may be white space, which Setting would trim.
	add("field_delimiter", "field_delimiter='"+cmp.Or(b.own.FieldDelimiter.Text(), b.plain(b.own.FieldDelimiter))+"'")
	add("write_compression", "write_compression='"+b.plain(b.own.WriteCompression)+"'")
	properties = append(properties, sqltext.Clause("athena_format", "format='"+b.format()+"'", "format"))
	if given := b.own.TableProperties; given.Has() && !given.True() && given.Value.TypeName() != "dict" {
		b.RefuseType(given, diag.TemplateError, messages.New("dbt.wants_mapping"))
	}
	for _, entry := range b.Mapping(b.own.TableProperties, diag.TemplateError).Entries() {
		add("table_properties", b.Text(entry.Key)+"="+b.Text(entry.Value))
	}
	return properties
}

func (b build) format() string { return cmp.Or(b.plain(b.own.Format), "parquet") }

func (b build) singleQuoted(s dbt.Setting) string { return strings.ReplaceAll(b.json(s), `"`, "'") }

// htmlSafe makes tojson's escapes, and undoes those of a placeholder's brackets.
var htmlSafe = strings.NewReplacer("'", `\u0027`, "<", `\u003c`, ">", `\u003e`, "&", `\u0026`, `\u2039`, "‹", `\u203a`, "›")

// json is Jinja's tojson filter, through which dbt prints its lists of columns.
func (b build) json(s dbt.Setting) string {
	text, err := jinja.DumpJSON(new(jinja.Thread), s.Value, jinja.JSONOptions{})
	b.Fail(err)
	return htmlSafe.Replace(text)
}
