// Package postgres is dbt-postgres. It keeps to dbt's default materializations, and adds its own names and types.
package postgres

import (
	_ "embed"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/vocabulary"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

//go:embed macros.sql
var macros string

const longestName = 63

// Adapter is the Postgres adapter.
type Adapter struct{ standard.Adapter }

var traits = dbt.Traits{
	Identity: dbt.Identity{Name: "postgres", Title: "Postgres", DefaultDatabase: "warehouse", Release: "dbt-postgres 1.11.0", RecordedLive: true},
	Spelling: dbt.Spelling{Quote: `"`, Dialect: Dialect},
	Templating: dbt.Templating{
		Originals:     standard.Originals(Originals(longestName)),
		ProfileKeys:   profileKeys,
		TargetAliases: map[string]string{"dbname": "database"},
		Macros:        []*dbt.MacroFile{dbt.NewMacroFile(macros)},
	},
	Options: dbt.Options{
		Shapes: dbt.Shapes{Steering: "unlogged indexes"},
		Form: vocabulary.Form{
			Table: []string{"unlogged"},
			Flags: []vocabulary.Flag{{Name: standard.NullFlag}},
		},
		Unmodelled: []string{"indexes"},
		ConfigKeys: configKeys(),
	},
}

// Traits describes the adapter.
func (Adapter) Traits() *dbt.Traits { return &traits }

// Strategies lists the panes.
func (Adapter) Strategies() []strategy.Strategy {
	return []strategy.Strategy{
		{ID: "append", Name: "append", Variant: messages.New("strategy.append")},
		{ID: "merge", Name: "merge", Variant: messages.New("strategy.merge"), Needs: strategy.Key},
		{ID: "delete+insert", Name: "delete+insert", Variant: messages.New("strategy.delete_insert"), Needs: strategy.Key},
		{ID: "microbatch", Name: "microbatch", Variant: messages.New("strategy.microbatch"), Needs: strategy.Key | strategy.Batches},
	}
}

// Behaviour is dbt's default, but each batch merges.
func (a Adapter) Behaviour(model *dbt.Model) strategy.Behaviour {
	if name := a.OwnStrategy(model.Config); name != "microbatch" {
		return standard.Behaviour(model, name)
	}
	behaviour := standard.Behaviour(model, "merge")
	behaviour.Atomic = false
	return behaviour
}

// FilterInput gives the subquery an alias, which Postgres requires.
func (a Adapter) FilterInput(input dbt.Relation, rendered, eventTime string, batch dbt.Batch) string {
	return a.Adapter.FilterInput(input, rendered, eventTime, batch) + " _dbt_et_filter_subq_" + input.Identifier
}

// Column spells a type as dbt does from information_schema.
func (Adapter) Column(column scenario.Column) dbt.Column {
	// dbt takes a string of no stated length to be this long.
	const unboundedWidth = 256
	described := dbt.Column{Name: column.Name, Type: column.Type}
	name, size, sized := strings.Cut(strings.ToLower(column.Type), "(")
	switch strings.TrimSpace(name) {
	case "text":
		described.Width = unboundedWidth
	case "character varying", "varchar", "character":
		described.Type, described.Width = "character varying", unboundedWidth
		if strings.TrimSpace(name) == "character" {
			described.Dtype = "character"
		}
		if width, err := strconv.Atoi(strings.Trim(size, " )")); sized && err == nil {
			described.Type, described.Width = "character varying("+strconv.Itoa(width)+")", width
		}
	case "numeric", "decimal":
		described.Type = strings.Replace(strings.ReplaceAll(strings.ToLower(column.Type), " ", ""), "decimal", "numeric", 1)
	}
	return described
}

var materializations = standard.Materializations{
	CreateTable: createTable,
	CreateView:  standard.CreateView,
	Writers: map[string]standard.Writer{
		"default": standard.DeleteInsert, "append": standard.Append, "delete+insert": standard.DeleteInsert,
		"merge": merge, "microbatch": microbatch,
	},
	Alterer: standard.AlterTable{},
}

// Materialize builds the model.
func (Adapter) Materialize(b *dbt.Build) {
	WithNames(b, materializations, longestName).Materialize(b)
}

// WithNames makes materializations name their relations in at most longest characters, and refuses a model whose own name has more.
func WithNames(b *dbt.Build, m standard.Materializations, longest int) standard.Materializations {
	standard.CheckName(b, b.This, longest)
	m.Beside = func(b *dbt.Build, suffix string) dbt.Relation { return b.This.Suffixed(suffix, longest) }
	m.Temp = func(b *dbt.Build) dbt.Relation { return tempRelation(b, b.This, b.BatchSuffix(), longest) }
	return m
}

func createTable(b *dbt.Build, relation dbt.Relation, temporary bool) string {
	manner := ""
	if own(b.Config).Unlogged {
		manner = sqltext.FromConfig("unlogged", "unlogged")
	}
	return standard.CreateTable(b, relation, temporary, manner)
}

func merge(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) dbt.Job {
	return standard.Merge{From: standard.TempTable(b.Render(temp)), Columns: columns, NullSafeEquals: standard.NotDistinct}.Job(b)
}

func microbatch(b *dbt.Build, temp dbt.Relation, columns []dbt.Column) dbt.Job {
	requireKey(b)
	return merge(b, temp, columns)
}

func requireKey(b *dbt.Build) {
	if !b.Config.UniqueKey.True() {
		b.Refuse(dbt.MissingUniqueKey, messages.New("dbt.microbatch_needs_key", "warehouse", b.Traits.Title), "incremental_strategy")
	}
}
