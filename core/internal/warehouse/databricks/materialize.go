package databricks

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/warehouse/spark"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/messages"
)

const (
	// stagesFlag asks for the newer materializations, which put the SELECT in a temp view even to create a table.
	stagesFlag  = "use_materialization_v2"
	longestName = 255
)

// Materialize builds the model.
func (Adapter) Materialize(b *dbt.Build) {
	// The adapter takes one semicolon off the end of the SELECT.
	if i := strings.LastIndex(b.Select, ";"); i >= 0 && strings.HasSuffix(strings.TrimSpace(b.Compiled), ";") {
		b.Select = b.Select[:i] + b.Select[i+1:]
	}
	standard.CheckName(b, b.This, longestName)
	refuseUnmodelled(b)
	switch b.Config.Materialized {
	case "incremental":
		incremental(b)
	case "table":
		b.RunHooks(dbt.PreHook, true)
		rebuild(b)
		optimize(b)
	case "view":
		view(b)
	default:
		standard.RefuseMaterialization(b)
	}
	b.RunHooks(dbt.PostHook, true)
}

func incremental(b *dbt.Build) {
	name := strategyName(b.Config)
	if able := formatsFor(name); able != nil {
		spark.RequireFormat(b, name, fileFormat(b.Config), able)
	}
	if name == "delete+insert" && !b.Config.UniqueKey.Has() {
		b.Refuse(dbt.MissingUniqueKey, messages.New("databricks.needs_key"), "incremental_strategy")
	}
	temp := tempView(b)
	b.RunHooks(dbt.PreHook, true)
	switch {
	case b.Failed():
	case b.Existing != dbt.TableKind || b.Rebuilds():
		rebuild(b)
	default:
		if b.Flag(stagesFlag) {
			spark.CreateTempView(b, temp)
		} else {
			spark.Stage(b, temp)
		}
		if b.Config.ChecksSchema() {
			standard.ProcessSchemaChanges(b, temp, alterer{})
		}
		write(b, name, temp)
		assumeSettingsMatch(b)
	}
	optimize(b)
}

func view(b *dbt.Build) {
	b.RunHooks(dbt.PreHook, true)
	if b.Existing == dbt.TableKind {
		drop(b)
	}
	values := sqltext.Values{"relation": b.TableName(b.This), "properties": properties(b), "sql": b.Select}
	b.Send(standard.ViewJob(b, b.This, templates.Statement("create_view", values)))
	setTags(b, "VIEW")
}

// tempView names the temp view. The newer materializations go straight to the adapter's variant of the macro.
func tempView(b *dbt.Build) dbt.Relation {
	temp := nameTempView(b, b.This, b.BatchSuffix())
	if b.Flag(stagesFlag) {
		return b.OverriddenRelation(temp, "databricks__make_temp_relation", b.This, "__dbt_tmp")
	}
	return b.OverriddenRelation(temp, "make_temp_relation", b.This)
}

// nameTempView has zeros for a random UUID.
func nameTempView(b *dbt.Build, base dbt.Relation, suffix string) dbt.Relation {
	if own(b.Config).UniqueTmpTableSuffix {
		suffix = "__dbt_tmp_00000000_0000_0000_0000_000000000000"
	}
	temp := dbt.Relation{Identifier: base.Identifier + suffix}
	standard.CheckName(b, temp, longestName)
	return temp
}

func drop(b *dbt.Build) {
	if b.Existing == dbt.ViewKind {
		spark.Drop(b, "DROP VIEW IF EXISTS")
	} else {
		spark.Drop(b, "drop table if exists")
	}
}

// refuseUnmodelled stops where dbt would take a path whose statements could not be confirmed for this release.
func refuseUnmodelled(b *dbt.Build) {
	refuse := func(setting, with string, keys ...string) {
		b.Refuse(diag.Unsupported, messages.New("databricks.unsupported", "setting", setting, "with", with), keys...)
	}
	if isIceberg(b.Config) && b.Flag("use_managed_iceberg") {
		refuse("table_format: iceberg", "use_managed_iceberg", "table_format")
	} else if format := fileFormat(b.Config); isIceberg(b.Config) && format != "delta" {
		refuse("table_format: iceberg", "file_format: "+format, "file_format")
	}
	if !b.Flag(stagesFlag) {
		return
	}
	for _, key := range []string{dbt.PreHook, dbt.PostHook} {
		if len(b.Hooks(key, false)) > 0 {
			refuse("transaction: false", stagesFlag, key)
		}
	}
	kind := b.Config.Materialized
	replaces := b.Existing == dbt.ViewKind || b.Existing == dbt.TableKind && (kind != "incremental" || b.Rebuilds())
	switch {
	case !replaces:
	case own(b.Config).UseSaferRelationOperations:
		refuse("use_safer_relation_operations", stagesFlag, "use_safer_relation_operations")
	case kind == "view" && b.Existing == dbt.TableKind:
		b.Refuse(diag.Unsupported, messages.New("databricks.view_over_table", "flag", stagesFlag), "materialized")
	case kind == "view" && own(b.Config).ViewUpdateViaAlter && !b.FullRefresh():
		refuse("view_update_via_alter", stagesFlag, "view_update_via_alter")
	}
}

// assumeSettingsMatch says why no ALTER is shown: dbt sends one for each of these that differs from the table's.
func assumeSettingsMatch(b *dbt.Build) {
	keys := []string{"tblproperties", "databricks_tags", "liquid_clustered_by", "auto_liquid_cluster"}
	keys = slices.DeleteFunc(keys, func(key string) bool { return !b.Config.Setting(key).True() })
	if applies := own(b.Config).IncrementalApplyConfigChanges; len(keys) > 0 && (applies.True() || !applies.IsSet) {
		b.Assume(dbt.Assumption{Code: "table_settings", Message: messages.New("databricks.settings_match", "keys", strings.Join(keys, ", "))})
	}
}

func optimize(b *dbt.Build) {
	liquid := own(b.Config).LiquidClusteredBy.True() || own(b.Config).AutoLiquidCluster
	if !liquid && !own(b.Config).Zorder.True() || own(b.Config).SkipOptimize || fileFormat(b.Config) != "delta" ||
		strings.EqualFold(b.Var("DATABRICKS_SKIP_OPTIMIZE"), "true") || strings.EqualFold(b.Var("databricks_skip_optimize"), "true") {
		return
	}
	values := sqltext.Values{"target": b.TableName(b.This), "zorder": ""}
	if !liquid {
		values["zorder"] = strings.Join(b.Names(own(b.Config).Zorder), ", ")
	}
	sql := statement("optimize", values, "liquid_clustered_by", "auto_liquid_cluster", "zorder")
	b.Send(dbt.Job{Action: "optimize", Account: messages.New("databricks.optimize"), Relation: b.This, SQL: sql})
}
