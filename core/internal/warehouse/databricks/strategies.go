package databricks

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/internal/warehouse/spark"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

var strategyNames = []string{"append", "merge", "delete+insert", "insert_overwrite", "replace_where", "microbatch"}

func strategyName(config *dbt.Config) string {
	return cmp.Or(config.Strategy, "merge")
}

// formatsFor lists the file formats that a strategy can write, or nothing if any will do.
func formatsFor(name string) []string {
	switch name {
	case "merge":
		return []string{"delta", "hudi"}
	case "delete+insert", "replace_where", "microbatch":
		return []string{"delta"}
	}
	return nil
}

// replacesByValue reports whether insert_overwrite spares some rows. A SQL warehouse cannot do that with INSERT OVERWRITE.
func replacesByValue(model *dbt.Model) bool {
	const flag = "use_replace_on_for_insert_overwrite"
	_, set := model.Scenario.Flags.Get(flag)
	return (model.Flag(flag) || !set) && (own(model.Config).PartitionBy.True() || own(model.Config).LiquidClusteredBy.True())
}

// Strategies lists the panes.
func (Adapter) Strategies() []strategy.Strategy {
	pane := func(name string, variant messages.Text, needs strategy.Needs) strategy.Strategy {
		return strategy.Strategy{ID: name, Name: name, Variant: variant, Needs: needs, Complete: func(d strategy.Draft) { complete(d, name) }}
	}
	return []strategy.Strategy{
		pane("append", messages.New("strategy.append"), 0),
		pane("merge", messages.New("strategy.merge"), strategy.Key),
		pane("delete+insert", messages.New("strategy.delete_insert"), strategy.Key),
		pane("insert_overwrite", messages.New("spark.variant_overwrite"), 0),
		pane("replace_where", messages.New("databricks.variant_replace_where"), 0),
		pane("microbatch", messages.New("databricks.variant_microbatch"), strategy.Batches),
	}
}

// OwnStrategy resolves the default, which is merge with or without a key.
func (Adapter) OwnStrategy(config *dbt.Config) string {
	if name := strategyName(config); name != "default" {
		return name
	}
	return "merge"
}

// Behaviour is that of one statement. Its effect is unknown where the config makes it none of the usual ones.
func (a Adapter) Behaviour(model *dbt.Model) strategy.Behaviour {
	config, name := model.Config, a.OwnStrategy(model.Config)
	keyed := name == "merge" || name == "delete+insert"
	behaviour := strategy.Behaviour{
		Effect: effect(model, name), ReadsKey: keyed, MatchesNulls: keyed && config.UniqueKey.True(),
		ReadsPredicates: name == "merge" || name == "replace_where" || name == "microbatch" ||
			name == "delete+insert" && config.Predicates.Has(),
		Atomic: slices.Contains(strategyNames, name) && name != "microbatch" && spark.CommitsAtOnce(fileFormat(config)),
	}
	if name == "merge" && strings.EqualFold(strings.TrimSpace(own(config).NotMatchedBySourceAction.Text()), "delete") {
		behaviour.DeletesUnselected, behaviour.UnselectedKey = true, "not_matched_by_source_condition"
	}
	return behaviour
}

func effect(model *dbt.Model, name string) strategy.Effect {
	switch config := model.Config; {
	case name == "merge" && reshapesMerge(config), name == "delete+insert" && config.Predicates.True():
		return strategy.Unknown
	case name == "merge" && config.UniqueKey.True():
		return strategy.Merges
	case name == "delete+insert":
		return strategy.DeletesByKey
	case name == "insert_overwrite" && replacesByValue(model):
		return strategy.ReplacesPartitions
	case name == "insert_overwrite":
		return strategy.ReplacesTable
	case name == "replace_where" && config.PredicatesInForce().True():
		return strategy.ReplacesMatching
	case name == "microbatch":
		return strategy.ReplacesWindow
	case slices.Contains(strategyNames, name):
		return strategy.Appends
	}
	return strategy.Unknown
}

func complete(d strategy.Draft, name string) {
	config := d.Model().Config
	if name == "insert_overwrite" && !own(config).LiquidClusteredBy.True() && !own(config).AutoLiquidCluster {
		spark.AssumePartitions(d)
	} else {
		spark.NamePartitions(d)
	}
	if isIceberg(config) {
		spark.AssumeFormat(d, fileFormat(config), []string{"delta"})
	} else if able := formatsFor(name); able != nil {
		spark.AssumeFormat(d, fileFormat(config), able)
	}
	// Each strategy means something else by the predicates, so they seldom carry over.
	current := Adapter{}.OwnStrategy(config)
	switch {
	case name == "replace_where":
		assumeReplacedRows(d)
	case name == "delete+insert", name == "microbatch", name == "merge" && slices.Contains([]string{"delete+insert", "replace_where", "microbatch"}, current):
		for _, key := range []string{"predicates", "incremental_predicates"} {
			if config.Setting(key).True() && name != current {
				d.Assume(key, nil, messages.New("databricks.dropped_predicates", "key", key))
			}
		}
	}
}

// assumeReplacedRows takes the merge's alias off the model's predicates, or else picks the last few days.
func assumeReplacedRows(d strategy.Draft) {
	config := d.Model().Config
	given := config.PredicatesInForce()
	if !given.True() {
		column, _ := d.LikelyTime()
		predicate := column + " >= date_sub(current_date(), 3)"
		d.Assume("incremental_predicates", []any{predicate}, messages.New("databricks.assumed_predicates", "predicate", predicate))
		return
	}
	values := dbt.Listify(given.Value)
	name := cmp.Or(own(config).TargetAlias.Text(), standard.Dest)
	prefix, err := regexp.Compile(`(?i)\b` + regexp.QuoteMeta(name) + `\.`)
	if err != nil {
		return
	}
	predicates, changed := make([]any, len(values)), false
	for i, value := range values {
		predicates[i] = python.ToJSON(value)
		if text, ok := predicates[i].(string); ok && prefix.MatchString(text) {
			predicates[i], changed = prefix.ReplaceAllString(text, ""), true
		}
	}
	if changed {
		d.Assume(given.Key, predicates, messages.New("databricks.unaliased_predicates", "alias", name))
	}
}
