//go:build !js

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/web/internal/browser"
)

const pastedModel = "{{ config(materialized='incremental', unique_key='id') }}\nselect id, pasted_total\nfrom {{ ref('stg_orders') }}\n"

// pasteOver selects an editor's text, and pastes over it.
func pasteOver(page *browser.Page, name, text string) {
	page.Click(editor(name))
	page.Press(input.ControlLeft, input.KeyA)
	paste(page, text)
	waitEditor(page, name, text)
}

func waitEditor(page *browser.Page, name, text string) {
	page.WaitFor(`(name, text) => increlabBridge.getText(name) === text`, name, text)
}

// undoAll undoes more steps than any test makes, and gives the editor's text.
func undoAll(page *browser.Page, name string) string {
	page.Click("#tab-" + name)
	page.Click(editor(name))
	for range 5 {
		page.Press(input.ControlLeft, input.KeyZ)
	}
	return page.EvalString(`name => increlabBridge.getText(name)`, name)
}

// storedScenario is the tab's document as it is saved, once it has a text in it.
func storedScenario(page *browser.Page, text string) string {
	page.WaitFor(`text => JSON.stringify(JSON.parse(increlabBridge.storage("sessionStorage")["increlab.tab.draft"]).scenario).includes(text)`, text)
	return page.EvalString(`() => JSON.stringify(JSON.parse(increlabBridge.storage("sessionStorage")["increlab.tab.draft"]).scenario)`)
}

func TestUndoNeverCrossesDocuments(t *testing.T) {
	texts := map[string]string{"model": pastedModel, "config": "cluster_by: id", "macros": "{# my macros #}"}
	link := scenario.Link{Scenario: scenario.Scenario{Model: texts["model"], Config: texts["config"], Macros: texts["macros"]}}
	page := openLive(t, browser.Options{Path: "#" + link.Fragment()})
	staysWhole := func(after string) {
		for name, want := range texts {
			if got := undoAll(page, name); got != want {
				t.Fatalf("after %s, undo made the %s %q", after, name, got)
			}
		}
		page.Click("#tab-model")
	}
	staysWhole("a link")
	editModel(page, "pasted_total", "pasted_total, edited")
	page.WaitText(mergePane, "edited")
	edited := modelText(page)

	for name, open := range map[string]func(){
		"an example": func() { choose(page, "#example", "watermark") },
		"a link":     func() { setFragment(page, linkToColumn("from_link", scenario.View{}).Fragment()) },
		"a file":     func() { pickFile(page, fileOnDisk(t, "other.sql", "select 1 as n")) },
	} {
		open()
		waitEditor(page, "macros", "")
		if opened := modelText(page); undoAll(page, "config")+undoAll(page, "macros") != "" || undoAll(page, "model") != opened {
			t.Fatalf("undo reached back from %s", name)
		}
		page.Click("#go-back")
		waitEditor(page, "model", edited)
	}
	// The draft has kept its own history, which ends at the link.
	staysWhole("going back")

	texts["model"] = edited
	retype(page, editor("model"), edited)
	page.WaitText(mergePane, "edited")
	reloadAtOnce(page)
	staysWhole("a reload")
}

func TestAPasteOverAnExampleStartsADocument(t *testing.T) {
	page := openLive(t, browser.Options{})
	example := modelText(page)
	pasteOver(page, "model", pastedModel)
	page.WaitText(mergePane, "pasted_total")
	page.WaitText(mergePane, "`my_model`")
	page.WaitText("#go-back", "Back to orders")
	page.SaveScreenshot("pasted")
	if got := storedScenario(page, "pasted_total"); !strings.HasSuffix(got, `}}\n"}`) || !strings.HasPrefix(got, `{"model":`) {
		t.Errorf("the pasted model came with %s", got)
	}
	if got := undoAll(page, "model"); got != pastedModel {
		t.Errorf("undo brought back %q", got)
	}
	page.Click("#go-back")
	waitEditor(page, "model", example)
	page.WaitText(mergePane, "`orders`")

	page.Click("#go-back")
	waitEditor(page, "model", pastedModel)
	choose(page, "#example", "watermark")
	waitModelHas(page, "celsius")
	page.Click("#go-back")
	waitEditor(page, "model", pastedModel)
	if got := undoAll(page, "model"); got != pastedModel {
		t.Errorf("undo put %q over the draft", got)
	}
}

func TestAVersionKeepsAModelsThingsAndAnotherModelGetsNone(t *testing.T) {
	link := scenario.Link{Scenario: scenario.Scenario{
		Model: pastedModel, Override: scenario.Object{}.With("cluster_by", "id"), Config: "tags: mine",
		Columns: []scenario.Column{{Name: "id"}, {Name: "pasted_total"}},
		Answers: []scenario.Answer{{Columns: []scenario.Column{{Name: "answered"}}, Rows: [][]any{}}},
	}}
	page := openLive(t, browser.Options{Path: "#" + link.Fragment()})
	things := func(text string) (count int) {
		stored := storedScenario(page, text)
		for _, key := range []string{"override", "config", "columns", "answers"} {
			count += min(1, strings.Count(stored, `"`+key+`":`))
		}
		return count
	}
	version := strings.Replace(pastedModel, "id,", "id, tax,", 1)
	pasteOver(page, "model", version)
	page.WaitText(mergePane, "which also returns tax")
	if got := things("tax"); got != 4 {
		t.Errorf("a version has %d of its 4 things", got)
	}

	other := strings.Replace(pastedModel, "stg_orders", "stg_refunds", 1)
	page.Press(input.ControlLeft, input.KeyA)
	page.Press(input.Backspace)
	pasteOver(page, "model", other)
	if got := things("stg_refunds"); got != 0 {
		t.Errorf("another model has %d of the last one's things", got)
	}
	page.Click("#go-back")
	waitEditor(page, "model", version)

	pasteOver(page, "model", other)
	page.Click("#keep-things")
	page.WaitText("#overrides", "cluster_by")
	if got := things("stg_refunds"); got != 4 {
		t.Errorf("%d of 4 things were taken along", got)
	}
	pickFile(page, fileOnDisk(t, "sales.sql", other+"-- from_file"))
	if got := things("from_file"); got != 0 {
		t.Errorf("a file has %d of the last model's things", got)
	}
}

func TestProjectModelsShareNothingAndAreNoEdits(t *testing.T) {
	page := openLive(t, browser.Options{})
	editModel(page, "amount,", "amount, mine,")
	folder := filepath.Dir(fileOnDisk(t, "dbt_project.yml", "name: shop\nmodel-paths: [.]\n")[0])
	for name, text := range map[string]string{
		"a_good.sql":   "{{ config(materialized='incremental', unique_key='id', partition_by={'field': 'at', 'data_type': 'timestamp'}) }}\nselect 1 as id",
		"b_broken.sql": "select {{ 1 | nosuchfilter }} as broken",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	pick := page.MustHandleFileDialog()
	page.Click("#file-toggle")
	page.Click("#project-open")
	pick(folder)
	chooseBigQuery(page)
	pickModel(page, "a_good")
	page.WaitText(mergePane, "`a_good`")
	page.Click("#project-list")
	pickModel(page, "broken")
	page.WaitText("#problems", "nosuchfilter")
	waitCount(page, "[data-pane]", 0)
	if got := undoAll(page, "model"); !strings.Contains(got, "broken") {
		t.Errorf("undo brought back %q", got)
	}

	page.Click("#tab-config")
	page.WaitFor(`() => document.querySelector("#field-unique_key")?.value === ""`)
	retype(page, "#field-partition_by-field", "typed_day")
	if got := storedScenario(page, "typed_day"); strings.Contains(got, "timestamp") {
		t.Errorf("the last model's partitioning was saved: %s", got)
	}
	page.Click("#go-back")
	waitModelHas(page, "mine")
}

func TestTheBrowsersBackLeavesALinksDocument(t *testing.T) {
	page := openLive(t, browser.Options{})
	step := func(by int, shown string) {
		page.EvalString(`by => history.go(by)`, by)
		page.WaitText(mergePane, shown)
		waitModelHas(page, shown)
	}
	choose(page, "#example", "watermark")
	waitModelHas(page, "celsius")
	setFragment(page, linkToColumn("from_link", scenario.View{}).Fragment())
	page.WaitText(mergePane, "from_link")
	step(-1, "celsius")

	editModel(page, "celsius", "fahrenheit")
	page.WaitText(mergePane, "fahrenheit")
	step(1, "from_link")
	reloadAtOnce(page)
	step(-1, "fahrenheit")
	step(1, "from_link")
	editModel(page, "from_link", "edited")
	page.WaitFor(`() => !location.hash`)
	step(-1, "fahrenheit")
	step(1, "edited")
}
