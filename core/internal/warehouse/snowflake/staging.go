package snowflake

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/messages"
)

// staging is the kind of relation that holds a run's rows, as stagingKey names it.
type staging string

const (
	stagingKey   = "tmp_relation_type"
	stagingMacro = "dbt_snowflake_get_tmp_relation_type"

	tempView       staging = "view"
	tempTable      staging = "table"
	transientTable staging = "transient"
)

// stagingFor lets the project's macro decide, if it has one. A view is read again by each statement, so that choice is not harmless.
func stagingFor(b *dbt.Build) staging {
	tables := []string{string(tempTable), string(transientTable)}
	strategy := jinja.String(cmp.Or(b.Config.Setting("incremental_strategy").Text(), "default"))
	word, overridden := b.OverriddenWord(tables, stagingMacro, strategy, b.Config.UniqueKey.Value, jinja.String("sql"))
	if !overridden {
		return ownStaging(b)
	}
	if word != string(tempView) && !slices.Contains(tables, word) {
		b.Fail(diag.New(diag.Unsupported, messages.New("snowflake.unknown_staging", "name", stagingMacro, "got", word)))
	}
	return staging(word)
}

// ownStaging prefers a view, unless a strategy that deletes has a key, or the strategy is not the adapter's.
func ownStaging(b *dbt.Build) staging {
	name := strategyName(b.Config)
	needsTable := (name == "delete+insert" || name == "microbatch") && b.Config.UniqueKey.Has()
	if needsTable && !allowsTable(b.Config) {
		problem := messages.New("snowflake.needs_temp_table", "strategy", name, "value", dbt.Describe(own(b.Config).TmpRelationType.Value))
		b.Refuse(diag.InvalidConfig, problem, stagingKey)
	}
	switch asked := staging(own(b.Config).TmpRelationType.Text()); {
	case asked == tempView, asked == tempTable, asked == transientTable:
		return asked
	case needsTable, writers[name] == nil:
		return tempTable
	}
	return tempView
}

func allowsTable(config *dbt.Config) bool {
	asked := staging(own(config).TmpRelationType.Text())
	return !own(config).TmpRelationType.Has() || asked == tempTable || asked == transientTable
}

func (s staging) kind() dbt.Kind {
	if s == tempView {
		return dbt.ViewKind
	}
	return dbt.TableKind
}

func (s staging) create(b *dbt.Build, temp dbt.Relation) {
	if s == tempTable {
		if sql, overridden := standard.OverriddenCreate(b, temp, true, b.Select); overridden {
			b.Send(standard.TempJob(b, temp, sql))
			return
		}
	}
	if s != tempView {
		b.Send(standard.TempJob(b, temp, createTempTable(b, temp, s)))
		return
	}
	job := standard.ViewJob(b, temp, createView(b, temp, true))
	job.Action, job.Account = "create_temp_view", messages.New("snowflake.create_temp_view")
	b.Send(job)
}
