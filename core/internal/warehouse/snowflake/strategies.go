package snowflake

import (
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

// Strategies lists the panes.
func (Adapter) Strategies() []strategy.Strategy {
	return []strategy.Strategy{
		{ID: "append", Name: "append", Variant: messages.New("strategy.append")},
		{ID: "merge", Name: "merge", Variant: messages.New("strategy.merge"), Needs: strategy.Key},
		{ID: "delete+insert", Name: "delete+insert", Variant: messages.New("strategy.delete_insert"), Needs: strategy.Key, Complete: stageInTable},
		{ID: "insert_overwrite", Name: "insert_overwrite", Variant: messages.New("snowflake.whole_table")},
		{ID: "microbatch", Name: "microbatch", Variant: messages.New("strategy.window"), Needs: strategy.Batches, Complete: func(pane strategy.Draft) {
			if pane.Model().Config.UniqueKey.Has() {
				stageInTable(pane)
			}
		}},
	}
}

func stageInTable(pane strategy.Draft) {
	if !allowsTable(pane.Model().Config) {
		pane.Assume(stagingKey, string(tempTable), messages.New("snowflake.assume_temp_table"))
	}
}

// OwnStrategy resolves the default, which is a merge, and without a key that is an insert.
func (Adapter) OwnStrategy(config *dbt.Config) string {
	switch name := strategyName(config); {
	case name != "default":
		return name
	case config.UniqueKey.True():
		return "merge"
	}
	return "append"
}

// Behaviour is that of one transaction, except under microbatch, whose statements each commit.
func (Adapter) Behaviour(model *dbt.Model) strategy.Behaviour {
	switch name := strategyName(model.Config); name {
	case "default", "merge":
		behaviour := standard.Behaviour(model, "merge")
		behaviour.ReadsPredicates = model.Config.UniqueKey.Has()
		return behaviour
	case "insert_overwrite":
		behaviour := strategy.Behaviour{Effect: strategy.ReplacesTable, Atomic: true}
		if named := own(model.Config).OverwriteColumns; !named.True() {
			behaviour.ByPositionWithout = named.Key
		}
		return behaviour
	default:
		return standard.Behaviour(model, name)
	}
}
