// Package redshift is dbt-redshift. It builds on Postgres's adapter, with its own table options and statements
// that give the target no alias, and sends each statement by itself.
package redshift

import (
	"cmp"
	"embed"
	"strconv"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/vocabulary"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/warehouse/postgres"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

//go:embed templates
var files embed.FS

var templates = sqltext.NewTemplates(files)

//go:embed macros.sql
var macros string

// Adapter is the Redshift adapter. What it does not define is as on Postgres.
type Adapter struct{ postgres.Adapter }

var traits = dbt.Traits{
	Identity: dbt.Identity{Name: "redshift", Title: "Redshift", DefaultDatabase: "warehouse", Release: "dbt-redshift 1.11.1"},
	Spelling: dbt.Spelling{Quote: `"`, Dialect: Dialect, Splitter: splitAsSqlparse},
	Templating: dbt.Templating{
		Originals:       originals(),
		ProfileKeys:     profileKeys,
		Parents:         []string{"postgres"},
		TargetAliases:   map[string]string{"dbname": "database"},
		Macros:          append([]*dbt.MacroFile{dbt.NewMacroFile(macros)}, postgres.Adapter{}.Traits().Macros...),
		StatementMacros: "dist sort _update_predicates",
		MacroReach: func(_ *dbt.Config, macro string) string {
			return cmp.Or(map[string]string{"dist": "create_table_as", "sort": "create_table_as"}[macro], macro)
		},
	},
	Options: dbt.Options{
		Shapes: dbt.Shapes{Steering: "sort_type backup bind indexes"},
		Form: vocabulary.Form{
			Table: []string{"dist", "sort", "sort_type"},
			Flags: []vocabulary.Flag{{Name: noTransactionFlag}},
		},
		Unmodelled: []string{"indexes", "database"},
		ConfigKeys: vocabulary.Keys{
			vocabulary.NewKey("dist", vocabulary.Text),
			vocabulary.NewKey("sort", vocabulary.Columns),
			vocabulary.NewChoice("sort_type", sortTypes...),
			vocabulary.NewKey("backup", vocabulary.Boolean),
			vocabulary.NewKey("bind", vocabulary.Boolean),
			vocabulary.NewKey("query_group", vocabulary.Text),
			vocabulary.NewKey("auto_refresh", vocabulary.Boolean),
			{Name: "indexes", Kind: vocabulary.Mappings, Help: messages.New("redshift.key_indexes")},
		},
	},
}

// Traits describes the adapter.
func (Adapter) Traits() *dbt.Traits { return &traits }

// Strategies lists Postgres's panes, but microbatch needs no key here.
func (a Adapter) Strategies() []strategy.Strategy {
	panes := a.Adapter.Strategies()
	for i, pane := range panes {
		if pane.ID == "microbatch" {
			panes[i].Variant, panes[i].Needs = messages.New("strategy.window"), strategy.Batches
		}
	}
	return panes
}

// Behaviour is dbt's default, but a merge always compares keys with "=".
func (a Adapter) Behaviour(model *dbt.Model) strategy.Behaviour {
	behaviour := standard.Behaviour(model, a.OwnStrategy(model.Config))
	behaviour.MatchesNulls = false
	return behaviour
}

// FilterInput gives the subquery no alias.
func (Adapter) FilterInput(input dbt.Relation, rendered, eventTime string, batch dbt.Batch) string {
	return standard.Adapter{}.FilterInput(input, rendered, eventTime, batch)
}

// Column gives every string a length, as Redshift has none without one.
func (a Adapter) Column(column scenario.Column) dbt.Column {
	described := a.Adapter.Column(column)
	if described.Width > 0 {
		described.Type = "character varying(" + strconv.Itoa(described.Width) + ")"
	}
	return described
}

// settings are the adapter's own keys that shape its statements.
type settings struct {
	Backup     dbt.Setting `config:"backup"`
	Bind       dbt.Setting `config:"bind"`
	Dist       dbt.Setting `config:"dist"`
	QueryGroup dbt.Setting `config:"query_group"`
	Sort       dbt.Setting `config:"sort"`
	SortType   dbt.Setting `config:"sort_type"`
}

func own(config *dbt.Config) *settings { return dbt.Own[settings](config) }
