//go:build !js

package e2e

import (
	"testing"

	"github.com/increlab/increlab/web/internal/browser"
)

func TestEachWarehouseHasItsOwnPanesAndForm(t *testing.T) {
	page := openLive(t, browser.Options{})
	for _, c := range []struct {
		id, name, panes, pane, sql, field string
	}{
		{"snowflake", "Snowflake", "append merge delete+insert insert_overwrite microbatch", "insert_overwrite", "insert overwrite into", "tmp_relation_type"},
		{"redshift", "Redshift", "append merge delete+insert microbatch", "microbatch", "delete from", "dist"},
		{"databricks", "Databricks", "append merge delete+insert insert_overwrite replace_where microbatch", "replace_where", "replace where", "file_format"},
		{"spark", "Spark", "append merge insert_overwrite microbatch", "insert_overwrite", "insert overwrite table", "file_format"},
		{"athena", "Athena", "append merge insert_overwrite microbatch", "merge", "iceberg", "table_type"},
		{"postgres", "Postgres", "append merge delete+insert microbatch", "microbatch", "merge into", "unlogged"},
		{"duckdb", "DuckDB", "append merge delete+insert microbatch", "delete+insert", "delete from", "merge_update_condition"},
	} {
		choose(page, "#warehouse", c.id)
		page.WaitText("#releases", "dbt-"+c.id)
		page.WaitFor(`want => [...document.querySelectorAll("[data-pane]")].map(pane => pane.dataset.pane).sort().join() === want.split(" ").sort().join()`, c.panes)
		page.WaitFor(`(pane, sql) => document.querySelector('[data-pane="' + pane + '"] .steps').textContent.toLowerCase().includes(sql)`, c.pane, c.sql)
		page.SaveScreenshot("warehouse-" + c.id)
		page.Click("#tab-config")
		waitCount(page, "#field-"+c.field, 1)
		waitCount(page, "#field-partition_by-copy_partitions", 0)
		page.Click("#show-cost")
		page.WaitText(".cost-absent", c.name)
		page.Click("#show-sql")
		page.Click("#tab-model")
	}
	page.Click("#show-rows")
	page.WaitText(mergeVerdict+".verdict-matches", "matches")
}

func TestASwitchOfWarehouseKeepsEditedText(t *testing.T) {
	page := openLive(t, browser.Options{})
	editModel(page, "unique_key=", "grants={'select': ['analysts']}, unique_key=")
	page.WaitText(mergePane+" .note-assumption", "grants")
	openNotes(page, overwritePane)
	page.WaitText(overwritePane+" div.note-assumption", "grants")
	edited := modelText(page)
	choose(page, "#warehouse", "snowflake")
	page.WaitText("#notices", "not translated for Snowflake")
	if got := modelText(page); got != edited {
		t.Errorf("the model became %q", got)
	}
	page.SaveScreenshot("warehouse-kept")
	page.Click(`[data-action="open-example"]`)
	page.WaitText(editor("model"), "dateadd")
	page.Click("#go-back")
	waitModelHas(page, "analysts")
}
