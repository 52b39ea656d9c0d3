//go:build !js

package e2e

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/browser"
)

const matchingVerdicts = ".verdict-matches"

// openRows opens a changed faultyRowsLink, and asks for its rows.
func openRows(t *testing.T, change func(*scenario.Scenario)) *browser.Page {
	t.Helper()
	link := faultyRowsLink(scenario.View{})
	change(&link.Scenario)
	page := openLive(t, browser.Options{
		Path:   "#" + link.Fragment(),
		Script: `navigator.clipboard.writeText = async text => { window.copied = text }`,
	})
	page.Click("#show-rows")
	return page
}

func TestThePageWithholdsVerdictsAndSaysWhy(t *testing.T) {
	page := openRows(t, func(s *scenario.Scenario) {
		s.Model = strings.Replace(s.Model, "ref('orders') }}", "ref('orders') }} join (select 0 as id) using (id)", 1)
	})
	page.WaitText(mergeVerdict, "no verdict")
	page.WaitText(mergePane+" .no-verdict", "has had no rows")
	waitCount(page, matchingVerdicts, 0)

	editModel(page, " join (select 0 as id) using (id)", " ")
	editModel(page, "- 1", "- 7")
	editModel(page, "select id,", "select current_timestamp() as built_at, id,")
	page.WaitText(mergePane+" .pane-rows", "The column built_at is not compared")
	page.WaitText(mergeVerdict+matchingVerdicts, "matches")

	editModel(page, "unique_key", "enabled=false, unique_key")
	page.WaitText("body", "there are no rows to judge")
	waitCount(page, matchingVerdicts, 0)
}

func TestAReplacedMergeHasNeitherSQLNorAVerdict(t *testing.T) {
	page := openRows(t, func(s *scenario.Scenario) {
		s.Macros = "{% macro bq_generate_incremental_merge_build_sql() %}{% endmacro %}"
	})
	page.WaitText(mergePane, "The project's bq_generate_incremental_merge_build_sql replaces")
	page.WaitText(mergeVerdict, "not run")
	page.WaitText(`[data-strategy="insert_overwrite"] .verdict`, "lost")
	if text := page.Text(mergePane); strings.Contains(text, "DBT_INTERNAL_DEST") {
		t.Errorf("the pane shows dbt's own merge: %s", text)
	}
}

func TestAProjectsMergeIsShownAndRun(t *testing.T) {
	page := openRows(t, func(s *scenario.Scenario) {
		s.Macros = "{% macro get_merge_sql(target, source, key, columns, predicates) %}" +
			"merge into {{ target }} kept using {{ source }} fresh on false when not matched then insert row{% endmacro %}"
	})
	page.WaitText(mergePane, "fresh on false")
	page.WaitText(mergePane, "get_merge_sql shapes")
	page.WaitText(mergeVerdict, "1 repeated")
}

func TestALinkWithAMistakeInItsRunsOpensAndShowsIt(t *testing.T) {
	for want, change := range map[string]func(*scenario.Scenario){
		"No run sees row 2 of orders": func(s *scenario.Scenario) { s.Timeline = s.Timeline[:1] },
		"before the run above it":     func(s *scenario.Scenario) { s.Timeline[1].Now = "2025-05-01" },
		"orders is listed twice":      func(s *scenario.Scenario) { s.Inputs = append(s.Inputs, s.Inputs[0]) },
	} {
		t.Run(want, func(t *testing.T) {
			page := openRows(t, change)
			page.WaitText("#rows-status", want)
			page.WaitText(mergePane, "DBT_INTERNAL_DEST")
			waitCount(page, ".strip .verdict", 0)
		})
	}
}

func TestAnEndlessQueryIsStoppedByName(t *testing.T) {
	page := openRows(t, func(s *scenario.Scenario) {
		s.Adapter, s.Model = "duckdb", "{{ config(materialized='incremental') }} select sum(hash(range)) as id from range(1000000000000)"
	})
	page.WaitText("#rows-status", "limit of 10 seconds")
	editModel(page, "1000000000000", "3")
	page.Click("#retry-rows")
	waitRowsStatus(page, "current")
}
