package snowflake

import (
	"cmp"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/messages"
)

// Materialize builds the model.
func (Adapter) Materialize(b *dbt.Build) {
	materialization := map[string]func(*dbt.Build){"incremental": incremental, "table": table, "view": view}[b.Config.Materialized]
	if materialization == nil {
		standard.RefuseMaterialization(b)
		return
	}
	refuseIceberg(b)
	tagQueries(b, "set", " = '"+b.Text(own(b.Config).QueryTag.Value)+"'")
	materialization(b)
	b.RunHooks(dbt.PostHook, true)
	tagQueries(b, "unset", "")
}

func refuseIceberg(b *dbt.Build) {
	if b.Config.Materialized == "view" {
		return
	}
	for _, key := range []string{"table_format", "catalog_name", "catalog"} {
		if value := strings.ToLower(b.Config.Setting(key).Text()); value == "iceberg" || key != "table_format" && value != "" && value != "info_schema" {
			b.Refuse(diag.Unsupported, messages.New("snowflake.iceberg", "key", key), key)
		}
	}
}

// tagQueries takes the session to have had no tag, which dbt would otherwise put back.
func tagQueries(b *dbt.Build, verb, value string) {
	if own(b.Config).QueryTag.True() {
		b.Send(dbt.Job{
			Action: "query_tag", Account: messages.New("snowflake.query_tag_" + verb),
			SQL: sqltext.FromConfig("query_tag", "alter session "+verb+" query_tag"+value),
		})
	}
}

func table(b *dbt.Build) {
	b.RunHooks(dbt.PreHook, true)
	replaceTable(b)
}

func view(b *dbt.Build) {
	b.RunHooks(dbt.PreHook, true)
	dropIf(b, dbt.TableKind)
	b.Send(standard.ViewJob(b, b.This, createView(b, b.This, false)))
}

func incremental(b *dbt.Build) {
	stage, temp := stagingFor(b), b.OverriddenRelation(b.This.Named(b.This.Identifier+b.BatchSuffix()), "make_temp_relation", b.This)
	temp = b.OverriddenRelation(temp, "resolve_incremental_tmp_relation", temp)
	b.RunHooks(dbt.PreHook, true)
	account := messages.New("snowflake.drop_nothing")
	if b.Existing != dbt.TableKind || b.Rebuilds() {
		replaceTable(b)
	} else {
		stage.create(b, temp)
		standard.WidenStrings(b, temp, widening{})
		write(b, temp, standard.ProcessSchemaChanges(b, temp, alterTable{}))
		account = messages.New("snowflake.drop_temp_" + string(stage.kind()))
	}
	b.Send(dbt.Job{
		Action: "drop_temp_table", Account: account, Relation: temp, Drops: true,
		SQL: drop("drop_temp_"+string(stage.kind()), stage.kind(), b.Render(temp)),
	})
}

// dropIf drops an existing relation of the kind that CREATE OR REPLACE cannot replace.
func dropIf(b *dbt.Build, kind dbt.Kind) {
	if b.Existing == kind {
		b.Send(dbt.Job{
			Action: "drop_other_kind", Account: messages.New("snowflake.drop_" + string(kind)), Relation: b.This, Drops: true,
			SQL: drop("drop_other_kind", kind, catalogName(b)),
		})
	}
}

func drop(action string, kind dbt.Kind, relation string) string {
	return standard.Statement(action, templates.Render("drop", sqltext.Values{"kind": string(kind), "relation": relation}))
}

// catalogName is the model's relation as dbt has read it from the catalog: in upper case, and quoted.
func catalogName(b *dbt.Build) string {
	parts := []string{b.This.Database, b.This.Schema, b.This.Identifier}
	for i, part := range parts {
		if !b.QuotedParts()[i] && !strings.HasPrefix(part, b.Traits.Quote) && !diag.HasPlaceholder(part) {
			part = strings.ToUpper(part)
		}
		parts[i] = b.Quote(strings.Trim(part, b.Traits.Quote))
	}
	return strings.Join(parts, ".")
}

func strategyName(config *dbt.Config) string {
	return cmp.Or(config.Strategy, "default")
}
