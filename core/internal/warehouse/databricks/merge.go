package databricks

import (
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/spark"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/messages"
)

func merge(b *dbt.Build, temp dbt.Relation) dbt.Job {
	target, targetAlias := alias(b, own(b.Config).TargetAlias, standard.Dest, "dest_alias")
	source, sourceAlias := alias(b, own(b.Config).SourceAlias, standard.Source, "source_alias")
	on := spark.Conditions(b, func(key string) string { return nullSafe(source, target, b.Quote(key), "unique_key") })
	updated := spark.ChosenUpdates(b, true)
	inserted := spark.AllColumns
	// After a schema check, dbt names the SELECT's columns, as the table may have others.
	if b.Config.ChecksSchema() {
		names := b.QuoteAll(b.Columns(temp))
		if len(updated) == 0 {
			updated = names
		}
		inserted = templates.Render("merge_values", sqltext.Values{
			"columns": strings.Join(names, ", "), "values": source + "." + strings.Join(names, ",\n"+source+"."),
		})
	}
	job := spark.MergeJob(b, templates.Statement("merge", sqltext.Values{
		"evolves": saysTrue(own(b.Config).MergeWithSchemaEvolution), "target": b.TableName(b.This), "target_alias": targetAlias,
		"temp": spark.TempView(b, temp), "source_alias": sourceAlias, "conditions": on,
		"updates": !saysTrue(own(b.Config).SkipMatchedStep), "matched": only(b, own(b.Config).MatchedCondition), "updated": spark.Updates(b, source, updated),
		"inserts": !saysTrue(own(b.Config).SkipNotMatchedStep), "unmatched": only(b, own(b.Config).NotMatchedCondition), "inserted": inserted,
		"action": sourceAction(b), "missing": only(b, own(b.Config).NotMatchedBySourceCondition),
	}))
	if reshapesMerge(b.Config) {
		job.Account = messages.New("databricks.reshaped_merge")
	}
	return job
}

// alias gives the name of one side of the merge, and the clause that declares it.
func alias(b *dbt.Build, given dbt.Setting, fallback, mark string) (name, clause string) {
	if !given.IsSet {
		return fallback, sqltext.Clause(mark, "as "+fallback)
	}
	name = b.Text(given.Value)
	return name, sqltext.Clause("databricks_alias", "as "+name, given.Key)
}

// only is the condition that narrows a WHEN, with the space before it.
func only(b *dbt.Build, condition dbt.Setting) string {
	if !condition.True() {
		return ""
	}
	return " " + sqltext.Clause("databricks_merge_condition", "and ("+b.Text(condition.Value)+")", condition.Key)
}

func sourceAction(b *dbt.Build) string {
	if !actsOnMissing(b.Config) {
		return ""
	}
	return b.Text(own(b.Config).NotMatchedBySourceAction.Value)
}

// actsOnMissing is false for an action that dbt does not know, which it drops in silence.
func actsOnMissing(config *dbt.Config) bool {
	action := strings.Trim(strings.ToLower(own(config).NotMatchedBySourceAction.Text()), " \n\t")
	return action == "delete" || strings.HasPrefix(action, "update")
}

// saysTrue is how dbt reads the merge's switches: by their text, so that 1 is off.
func saysTrue(s dbt.Setting) bool {
	return s.Value == jinja.True || strings.EqualFold(s.Text(), "true")
}

// reshapesMerge reports whether the merge does something other than update every match and insert the rest.
func reshapesMerge(config *dbt.Config) bool {
	return saysTrue(own(config).SkipMatchedStep) || saysTrue(own(config).SkipNotMatchedStep) || actsOnMissing(config) ||
		own(config).MatchedCondition.True() || own(config).NotMatchedCondition.True()
}
