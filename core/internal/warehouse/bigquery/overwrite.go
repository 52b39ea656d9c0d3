package bigquery

import (
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/messages"
)

// overwrite replaces whole partitions. Each batch of a microbatch model does the same.
func (b *build) overwrite(columns []dbt.Column) {
	switch {
	case b.partitioning == nil:
		b.refuseUnpartitioned()
	case b.partitioning.Copies:
		b.copyPartitions()
	case listsPartitions(b.Config):
		b.overwriteListed(columns)
	default:
		b.overwriteFound(columns)
	}
}

func (b *build) overwriteListed(columns []dbt.Column) {
	script := b.overwriteStatement(columns, b.staged, strings.ToLower(standard.Dest), standard.Subquery(b.partitionList()))
	if b.staged {
		script = sqltext.Script(script, b.dropTemp())
	}
	b.Send(dbt.Job{Action: "overwrite_static", Account: messages.New("bigquery.overwrite_static"), Relation: b.This, SQL: script})
}

func (b *build) partitionList() string {
	return sqltext.FromConfig("partitions", strings.Join(b.Items(b.own.Partitions), ",\n"))
}

func (b *build) overwriteFound(columns []dbt.Column) {
	p := b.partitioning
	account, fill := messages.New("bigquery.overwrite_staged"), ""
	if !b.staged {
		account, fill = messages.New("bigquery.overwrite_dynamic"), b.fill(b.temp, true, b.Select)
	}
	found := p.of("")
	if p.ByIngestion {
		found = sqltext.FromConfig("partition_by", p.column())
	}
	b.Send(dbt.Job{Action: "overwrite_dynamic", Account: account, Relation: b.This, SQL: sqltext.Script(
		templates.Statement("declare_partitions", sqltext.Values{"type": sqltext.FromConfig("partition_by", p.valueType())}),
		fill,
		templates.Statement("pick_partitions", sqltext.Values{"partition": found, "temp": b.Render(b.temp)}),
		b.overwriteStatement(columns, true, standard.Dest, sqltext.Clause("found_partitions", "unnest(dbt_partitions_for_replacement)", "incremental_strategy")),
		b.dropTemp(),
	)})
}

// overwriteStatement has the model's header, unless the statement that made the temp table had it.
func (b *build) overwriteStatement(columns []dbt.Column, fromTemp bool, alias, partitions string) string {
	from, predicates := b.newRows(fromTemp), []string{b.partitioning.of(alias) + " in " + partitions}
	args := []any{b.This, from, columns, predicates}
	if listsPartitions(b.Config) {
		args = append(args, jinja.Keyword{Name: "include_sql_header", Value: jinja.Bool(!fromTemp)})
	}
	if sql, overridden := b.OverriddenSQL("get_insert_overwrite_merge_sql", args...); overridden {
		return sql + ";"
	}
	sql := standard.Overwrite(b.Build, from, columns, predicates, ";")
	if fromTemp {
		return sql
	}
	return sqltext.Script(standard.Header(b.Build), sql)
}

func (b *build) dropTemp() string {
	return templates.Statement("drop_temp_table", sqltext.Values{"temp": b.Render(b.temp)})
}
