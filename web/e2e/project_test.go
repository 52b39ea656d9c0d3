//go:build !js

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/web/internal/browser"
)

func sampleProject(t *testing.T, names ...string) []string {
	t.Helper()
	for i, name := range names {
		var err error
		if names[i], err = filepath.Abs("../../core/internal/importer/project/testdata/" + name); err != nil {
			t.Fatal(err)
		}
	}
	return names
}

func chooseBigQuery(page *browser.Page) {
	page.WaitText("#project-status", "Which warehouse")
	page.MustElement("#project-warehouse").MustSelect("BigQuery")
}

// pickModel finds the row and presses it at one go, as results may move it.
func pickModel(page *browser.Page, name string) {
	page.WaitFor(`name => {
		const row = [...document.querySelectorAll(".project-model")].find(row => row.textContent.includes(name));
		row?.click();
		return !!row;
	}`, name)
}

func TestProjectsOpenFromAFolderOrAManifest(t *testing.T) {
	page := openLive(t, browser.Options{})
	editModel(page, "amount,", "amount, mine,")
	pick := page.MustHandleFileDialog()
	page.Click("#file-toggle")
	page.Click("#project-open")
	pick(sampleProject(t, "ferries")...)
	waitCount(page, "#project-models li", 7)
	page.SaveScreenshot("project-picker")
	auditor(t, page)("the picker")
	page.Type("cross")
	page.Press(input.Enter)
	page.WaitText(mergePane, "`harbour-data`.`staging`.`sailings`")
	if macros := page.EvalString(`() => increlabBridge.getText("macros")`); !strings.Contains(macros, "rounded") || strings.Contains(macros, "never_called") {
		t.Errorf("the macros are %s", macros)
	}

	page.Click("#file-toggle")
	waitCount(page, ".kept li", 1)
	page.Click("#project-list")
	waitCount(page, "#project-models li", 1)
	page.WaitFor(`() => document.querySelector("#project-search").selectionStart === 0`)
	page.Type("berths.v1")
	page.WaitText("#project-models", "berths.v1")
	page.Press(input.ArrowDown)
	page.Press(input.Enter)
	page.WaitText(mergePane, "`berths_v1`")
	page.WaitText(mergePane, "__dbt__cte__recent_sailings as (")
	page.SaveScreenshot("project-opened")

	dropOnModel(t, page, fileOnDisk(t, "manifest.json", `{"nodes": {`))
	page.WaitText("#project-status", "cut short")
	page.Press(input.Escape)
	waitCount(page, "#project", 0)

	dropOnModel(t, page, sampleProject(t, "artifacts/catalog.json", "artifacts/manifest.json"))
	page.WaitText("#project-title", "ferries")
	pickModel(page, "crossings")
	page.WaitText("#notices", "does not record vars")
	page.WaitText(mergePane, "`tickets_2025`")

	windows := filepath.Dir(fileOnDisk(t, "dbt_project.yml", "\uFEFFname: shop\r\nmodel-paths: [.]\r\n")[0])
	for name, text := range map[string]string{"sales.sql": "-- \x94\x84\x8f\xe3\r\nselect 1 as n", "bad.yml": "a: ["} {
		testkit.Check(t, os.WriteFile(filepath.Join(windows, name), []byte(text), 0o600))
	}
	dropOnModel(t, page, []string{windows})
	chooseBigQuery(page)
	page.WaitText("#project-remarks", "Skipped bad.yml")
	page.Click("#project-models button")
	waitModelHas(page, "-- 売上\nselect 1 as n")
}

func TestThePickerShowsAProjectsFaults(t *testing.T) {
	page := openLive(t, browser.Options{})
	dir := filepath.Dir(fileOnDisk(t, "dbt_project.yml", "name: shop\nmodel-paths: [.]\n")[0])
	for name, text := range map[string]string{
		"a_view.sql": "select 1", ".hidden/z.sql": "select 1", "broken.sql": "select * from {{ ref('z') }}, {{ ref('gone') }}", "meant.sql": "{{ config(materialization='incremental') }} select 1",
		"past.sql": "{% snapshot past %}select 1{% endsnapshot %}", "draft.sql": "{%", ".dbtignore": "draft.sql",
	} {
		testkit.Check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		testkit.Check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	dropOnModel(t, page, []string{dir})
	chooseBigQuery(page)
	waitCount(page, "#project-models li", 5)
	page.WaitText("#project-models", "has an error")
	page.WaitText("#project-models", "looks incremental")
	page.WaitText("#project-errors", "broken.sql: The project has no model, seed or snapshot called gone")
	page.SaveScreenshot("project-faults")
	pickModel(page, "past")
	page.WaitText("main", "past is a snapshot, not a model")
}
