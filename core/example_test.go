package core_test

import (
	"fmt"
	"strings"
	"testing/fstest"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

var visits = scenario.Scenario{Model: `{{ config(materialized='incremental', unique_key='id') }}
select id, day from {{ ref('stg_visits') }}
{% if is_incremental() %}where day >= current_date - 3{% endif %}`}

func ExampleCompile() {
	fmt.Println(strings.TrimSpace(core.Compile(visits, core.Options{}).Compiled))
	// Output:
	// select id, day from `my-project`.`analytics`.`stg_visits`
	// where day >= current_date - 3
}

func ExamplePlan() {
	plan := core.Plan(visits, core.Options{})
	if plan.Error != nil {
		fmt.Println(plan.Error)
	}
	for _, step := range plan.Steps {
		fmt.Println(step.SQL)
	}
	// Output:
	// merge into `my-project`.`analytics`.`my_model` as DBT_INTERNAL_DEST
	// using (
	//   select id, day from `my-project`.`analytics`.`stg_visits`
	//   where day >= current_date - 3
	// ) as DBT_INTERNAL_SOURCE
	// on ((DBT_INTERNAL_SOURCE.id = DBT_INTERNAL_DEST.id))
	// when matched then update set
	//   `id` = DBT_INTERNAL_SOURCE.`id`,
	//   `day` = DBT_INTERNAL_SOURCE.`day`
	// when not matched then insert
	//   (`id`, `day`)
	// values
	//   (`id`, `day`)
}

func ExamplePlan_refusal() {
	s := visits
	s.Override = scenario.Object{{Key: "incremental_strategy", Value: "insert_overwrite"}}
	fmt.Println(core.Plan(s, core.Options{Language: messages.English}).Error.Code)
	// Output: missing_partition_by
}

func ExampleCompare() {
	for _, pane := range core.Compare(visits, core.Options{}).Panes {
		if pane.Own {
			fmt.Println(pane.ID, "(the model's own)")
		} else {
			fmt.Println(pane.ID)
		}
	}
	// Output:
	// append
	// merge (the model's own)
	// delete+insert
	// insert_overwrite
	// insert_overwrite_static
	// insert_overwrite_copy
	// microbatch
}

func ExampleCheck() {
	s := visits
	s.Config = "{incremental_strategy: insert_overwrite, partition_by: {field: day}}"
	s.Needs.Moves = true
	for _, finding := range core.Check(s, core.Options{}).Findings {
		if finding.Severity == scenario.Warning {
			fmt.Println(finding.Code, "on line", finding.Line)
		}
	}
	// Output: key_ignored on line 1
}

func ExampleAcross() {
	for _, pane := range core.Across(visits, "insert_overwrite", core.Options{}).Panes[:2] {
		fmt.Println(pane.Warehouse+":", pane.Effect)
	}
	// Output:
	// BigQuery: Replaces the partitions that get new rows.
	// Snowflake: Deletes every old row: the whole table is replaced.
}

func ExampleExport() {
	link := scenario.Link{Scenario: visits, View: scenario.View{Panes: []string{"merge"}}}
	page := core.Export(link, core.ExportOptions{Format: "markdown", Site: "https://example.com/increlab/"})
	fmt.Println(strings.Contains(page.Text, "merge into"), strings.Contains(page.Text, "https://example.com/increlab/"))
	// Output: true true
}

func ExampleOpenProject() {
	files := fstest.MapFS{
		"shop/dbt_project.yml":   {Data: []byte("name: shop\nmodels:\n  shop:\n    +materialized: incremental")},
		"shop/models/visits.sql": {Data: []byte("select 1 as id")},
	}
	imported := core.OpenProject(files, "shop", nil).Import("visits", core.Options{})
	fmt.Println(core.Plan(imported.Scenario, core.Options{}).Steps[0].Action)
	// Output: merge
}
