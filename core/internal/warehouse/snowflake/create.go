package snowflake

import (
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/messages"
)

// creation is the parts of a CREATE OR REPLACE.
type creation struct {
	action string
	// kind is the words between "replace" and the name.
	kind, definitions, sql string
	options                []string
}

func (c creation) script(b *dbt.Build, relation dbt.Relation) string {
	return sqltext.Script(standard.Header(b), standard.Statement(c.action, templates.Render("create", sqltext.Values{
		"kind": c.kind, "relation": b.TableName(relation), "definitions": c.definitions, "options": c.options, "sql": c.sql,
	}), "materialized"))
}

// tableCreation keeps to the model's contract, in a temp table too.
func tableCreation(b *dbt.Build, temporary bool) creation {
	c := creation{action: standard.CreateAction(temporary), kind: "table", sql: b.Select}
	if b.Config.Contracted {
		c.definitions, _, c.sql = standard.Contract(b, b.Select, b.Traits.ColumnClass.Labels)
	}
	return c
}

func replaceTable(b *dbt.Build) {
	dropIf(b, dbt.ViewKind)
	if sql, overridden := standard.OverriddenCreate(b, b.This, false, b.Select); overridden {
		b.Send(standard.CreateJob(b, b.This, sql))
	} else {
		createTable(b)
	}
}

func createTable(b *dbt.Build) {
	c, keys := tableCreation(b, false), clusterKeys(b)
	c.options = accessOptions(b)
	if isTransient(b.Config) {
		c.kind = sqltext.Clause("transient", "transient", "transient") + " table"
	}
	if own(b.Config).ClusterBy.Has() {
		c.sql = templates.Render("sorted_select", sqltext.Values{"sql": c.sql, "keys": keys})
	}
	b.Send(standard.CreateJob(b, b.This, c.script(b, b.This)))
	if !own(b.Config).ClusterBy.Has() {
		return
	}
	alter := "alter table " + b.TableName(b.This)
	b.Send(dbt.Job{
		Action: "cluster_table", Account: messages.New("snowflake.cluster", "keys", sqltext.Plain(keys)), Relation: b.This,
		SQL: standard.Statement("cluster_table", alter+"\n  cluster by ("+keys+");", "cluster_by"),
	})
	if own(b.Config).AutomaticClustering {
		b.Send(dbt.Job{
			Action: "cluster_table", Account: messages.New("snowflake.recluster"), Relation: b.This,
			SQL: sqltext.FromConfig("automatic_clustering", alter+"\n  resume recluster;"),
		})
	}
}

func isTransient(config *dbt.Config) bool {
	return !own(config).Transient.IsSet || own(config).Transient.True()
}

func clusterKeys(b *dbt.Build) string {
	switch own(b.Config).ClusterBy.Value.(type) {
	case jinja.Int, jinja.Bool:
		b.RefuseType(own(b.Config).ClusterBy, diag.InvalidConfig, messages.New("dbt.wants_strings"))
	}
	return sqltext.FromConfig("cluster_by", strings.Join(b.Names(own(b.Config).ClusterBy), ", "))
}

func createTempTable(b *dbt.Build, temp dbt.Relation, stage staging) string {
	c, manner := tableCreation(b, true), "temporary"
	if stage == transientTable {
		manner = "transient"
	}
	c.kind = standard.TempTable(manner+" table", stagingKey)
	return c.script(b, temp)
}

// createView gives a temp view the model's options too, as dbt has one macro for both.
func createView(b *dbt.Build, relation dbt.Relation, temporary bool) string {
	c := creation{action: "create_view", kind: "view", sql: b.Select, options: accessOptions(b)}
	if temporary {
		c.action, c.kind = "create_temp_view", sqltext.Clause("temp_view", "temporary view", stagingKey)
	}
	if own(b.Config).Secure {
		c.kind = sqltext.FromConfig("secure", "secure") + " " + c.kind
	}
	return c.script(b, relation)
}

func accessOptions(b *dbt.Build) (options []string) {
	add := func(key, text string) {
		if b.Config.Setting(key).True() {
			options = append(options, sqltext.FromConfig(key, text))
		}
	}
	add("copy_grants", "copy grants")
	add("row_access_policy", "with row access policy "+b.Text(own(b.Config).RowAccessPolicy.Value))
	add("table_tag", "with tag ("+b.Text(own(b.Config).TableTag.Value)+")")
	return options
}
