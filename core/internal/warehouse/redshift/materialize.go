package redshift

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/postgres"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/messages"
)

const longestName = 127

var materializations = standard.Materializations{
	CreateTable: createTable, CreateView: createView, Alterer: alterTable{},
	Writers: map[string]standard.Writer{
		"default": deleteInsert, "append": standard.Append, "delete+insert": deleteInsert, "merge": merge, "microbatch": microbatch,
	},
}

// Materialize builds the model. It takes the profile to name no query group, which dbt would otherwise put back.
func (Adapter) Materialize(b *dbt.Build) {
	group := func(action, sql string) {
		if own(b.Config).QueryGroup.Has() {
			b.Send(dbt.Job{Action: "query_group", Account: messages.New("redshift." + action), SQL: sqltext.FromConfig("query_group", sql)})
		}
	}
	named := postgres.WithNames(b, materializations, longestName)
	group("set_group", "SET query_group TO '"+b.Text(own(b.Config).QueryGroup.Value)+"'")
	named.Materialize(b)
	group("reset_group", "RESET query_group")
}

// createTable gives a temp table the model's options and contract too.
func createTable(b *dbt.Build, relation dbt.Relation, temporary bool) string {
	relation = standard.Local(relation, temporary)
	values := sqltext.Values{"temporary": temporary, "relation": b.TableName(relation), "options": tableOptions(b), "sql": b.Select}
	template, filling := "create_table", ""
	if b.Config.Contracted {
		definitions, _, sql := standard.Contract(b, b.Select, dbt.BaseColumnClass().Labels)
		template, values["definitions"] = "create_contracted_table", definitions
		filling = "insert into " + b.TableName(relation) + " " + standard.Subquery(sql) + ";"
	}
	script := sqltext.Script(templates.Render(template, values), filling)
	return sqltext.Script(standard.Header(b), standard.Statement(standard.CreateAction(temporary), script, "materialized"))
}

func createView(b *dbt.Build, relation dbt.Relation) string {
	binding := ""
	if own(b.Config).Bind.IsSet && !own(b.Config).Bind.True() {
		binding = " " + sqltext.FromConfig("bind", "with no schema binding")
	}
	view := templates.Statement("create_view", sqltext.Values{"relation": b.Render(relation), "sql": b.Select, "binding": binding})
	return sqltext.Script(standard.Header(b), view)
}

func tableOptions(b *dbt.Build) []string {
	options := []string{"", distribution(b), sortKey(b)}
	if backup := own(b.Config).Backup.Value; backup == jinja.False || backup == jinja.Int(0) {
		options[0] = sqltext.FromConfig("backup", "backup no")
	}
	return slices.DeleteFunc(options, func(option string) bool { return option == "" })
}

func distribution(b *dbt.Build) string {
	if !own(b.Config).Dist.Has() {
		return ""
	}
	dist, isString := own(b.Config).Dist.Value.(jinja.String)
	if !isString {
		b.RefuseType(own(b.Config).Dist, diag.InvalidConfig, messages.New("redshift.wants_dist"))
	}
	switch style := strings.ToLower(strings.TrimSpace(string(dist))); style {
	case "auto":
		return ""
	case "all", "even":
		return sqltext.FromConfig("dist", "diststyle "+style)
	default:
		return sqltext.FromConfig("dist", "diststyle key distkey ("+b.Tidy(style)+")")
	}
}

var sortTypes = []string{"compound", "interleaved"}

func sortKey(b *dbt.Build) string {
	manner := sortTypes[0]
	if own(b.Config).SortType.Has() {
		if manner = b.Setting(own(b.Config).SortType); !slices.Contains(sortTypes, own(b.Config).SortType.Text()) {
			b.RefuseType(own(b.Config).SortType, diag.InvalidConfig, messages.New("redshift.wants_sort_type"))
		}
	}
	switch own(b.Config).Sort.Value.(type) {
	case jinja.String, *jinja.List:
		return sqltext.FromConfig("sort", manner+" sortkey("+strings.Join(b.Names(own(b.Config).Sort), ", ")+")")
	}
	if own(b.Config).Sort.Has() {
		b.RefuseType(own(b.Config).Sort, diag.InvalidConfig, messages.New("dbt.wants_strings"))
	}
	return ""
}
