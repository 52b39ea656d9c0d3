package spark

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/messages"
)

var (
	fileFormats = []string{"parquet", "delta", "iceberg", "hudi", "orc", "csv", "json", "text", "hive", "jdbc", "libsvm"}
	// tableFormats keep a log beside their files, which lets them update rows and commit at once.
	tableFormats = []string{"delta", "iceberg", "hudi"}
)

// Materialize builds the model. Hooks that ask to run outside the transaction are never run.
func (Adapter) Materialize(b *dbt.Build) {
	switch b.Config.Materialized {
	case "incremental":
		incremental(b)
	case "table":
		b.RunHooks(dbt.PreHook, true)
		// dbt sends the drop even when it knows that there is nothing to drop.
		if b.Existing != dbt.TableKind || !replacesInPlace(b) {
			drop(b)
		}
		createTable(b)
	case "view":
		b.RunHooks(dbt.PreHook, true)
		if b.Existing == dbt.TableKind {
			drop(b)
		}
		sql := templates.Statement("create_view", sqltext.Values{"relation": b.TableName(b.This), "sql": b.Select})
		b.Send(standard.ViewJob(b, b.This, sql))
	default:
		standard.RefuseMaterialization(b)
	}
	b.RunHooks(dbt.PostHook, true)
}

func incremental(b *dbt.Build) {
	name := strategyName(b.Config)
	validate(b, name)
	if overwrites(name) && own(b.Config).PartitionBy.True() {
		b.Send(dbt.Job{
			Action: "set_overwrite_mode", Account: messages.New("spark.overwrite_mode"),
			SQL: standard.Statement("spark_overwrite_mode", templates.Render("overwrite_mode", nil), "incremental_strategy", "partition_by"),
		})
	}
	b.RunHooks(dbt.PreHook, true)
	switch {
	case b.Failed():
	case b.Existing == dbt.Absent:
		createTable(b)
	case b.Existing == dbt.ViewKind || b.Rebuilds():
		// Unlike the table materialization, this one drops an Iceberg table too.
		if b.Existing == dbt.ViewKind || own(b.Config).FileFormat.Text() != "delta" {
			drop(b)
		}
		createTable(b)
	default:
		temp := dbt.Relation{Identifier: b.This.Identifier + "__dbt_tmp"}
		Stage(b, temp)
		if b.Config.ChecksSchema() {
			standard.ProcessSchemaChanges(b, temp, alterer{})
		}
		b.Send(write(b, name, temp))
	}
}

func validate(b *dbt.Build, name string) {
	switch format := own(b.Config).FileFormat.Text(); {
	case own(b.Config).FileFormat.IsSet && !slices.Contains(fileFormats, format):
		problem := messages.New("spark.invalid_format", "format", dbt.Describe(own(b.Config).FileFormat.Value), "known", strings.Join(fileFormats, ", "))
		b.Refuse(diag.InvalidConfig, diag.Suggest(problem, format, fileFormats), "file_format")
	case !slices.Contains(strategyNames, name):
		standard.RefuseStrategy(b, strategyNames)
	case name == "merge":
		RequireFormat(b, name, cmp.Or(format, "parquet"), tableFormats)
	}
}

// RequireFormat fails the build unless format is one of those that the strategy called name can write.
func RequireFormat(b *dbt.Build, name, format string, able []string) {
	if !slices.Contains(able, format) {
		problem := messages.New("spark.needs_format", "name", name, "able", strings.Join(able, ", "), "format", format)
		b.Refuse(dbt.StrategyNeedsFormat, problem, "file_format", "incremental_strategy")
	}
}

func replacesInPlace(b *dbt.Build) bool {
	format := own(b.Config).FileFormat.Text()
	return format == "delta" || format == "iceberg"
}

func createTable(b *dbt.Build) { Create(b, createOwnTable) }

func createOwnTable(b *dbt.Build) {
	clauses := []string{ownFormat(b), ownOptions(b), Properties(b, nil), Partitioning(b), Buckets(b), ownLocation(b)}
	CreateTableAs(b, replacesInPlace(b), clauses)
}

func drop(b *dbt.Build) { Drop(b, "drop "+string(cmp.Or(b.Existing, dbt.TableKind))+" if exists") }

// Drop removes whatever has the model's name, with a statement that opens with verb.
func Drop(b *dbt.Build, verb string) {
	account := messages.New("spark.drop_table")
	switch b.Existing {
	case dbt.ViewKind:
		account = messages.New("spark.drop_view")
	case dbt.Absent:
		account = messages.New("spark.drop_nothing")
	case dbt.TableKind:
	}
	b.Send(dbt.Job{
		Action: "drop_relation", Account: account, Relation: b.This, Drops: true,
		SQL: statement("drop", sqltext.Values{"verb": verb, "relation": b.TableName(b.This)}),
	})
}

// CreateTempView names the model's SELECT, for the statements that follow to read.
func CreateTempView(b *dbt.Build, temp dbt.Relation) {
	job := standard.ViewJob(b, temp, statement("temp_view", sqltext.Values{"relation": TempView(b, temp), "sql": b.Select}))
	job.Action, job.Account = "create_temp_view", messages.New("spark.temp_view")
	b.Send(job)
}

// TempView spells the temp view's name, and marks it.
func TempView(b *dbt.Build, temp dbt.Relation) string {
	return sqltext.Clause("spark_temp_name", b.Render(temp))
}
