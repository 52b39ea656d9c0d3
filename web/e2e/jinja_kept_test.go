//go:build !js

package e2e

import (
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/increlab/increlab/web/internal/browser"
)

func TestASwitchKeepsTheUsersJinja(t *testing.T) {
	page := openLive(t, browser.Options{Width: 1440, Height: 900})
	const copyPane = `[data-pane="insert_overwrite_copy"]`
	const named = `{% set part = {'field': 'day', 'granularity': 'month' if target.name == 'prod' else 'day'} %}
{{ config(materialized='incremental', partition_by=part) }}
select id, day from {{ ref('events') }}`
	retype(page, editor("model"), named)
	page.WaitText(copyPane+" .by-hand", "partition_by['copy_partitions']=true")
	openNotes(page, copyPane)
	waitCount(page, copyPane+" .by-hand", 1)
	page.SaveScreenshot("by-hand")
	page.Click(copyPane + " .switch-to")
	page.WaitText(`[data-switch="refused"] #switch-status`, "copy_partitions")
	waitCount(page, "#switch-apply:not([hidden])", 0)
	page.SaveScreenshot("cannot rewrite")
	page.Click("#switch-close")
	waitModel(page, named)
}

func TestAFixThatWouldReplaceJinjaHasNoButton(t *testing.T) {
	page := openLive(t, browser.Options{})
	const finding = mergePane + ` [data-finding="schema_change_ignored"]`
	const model = `{{ config(materialized='incremental', unique_key='id', on_schema_change='ignore') }}
select 1 as id {% if is_incremental() %}, 2 as extra{% endif %}`
	retype(page, editor("model"), model)
	openLine(page, finding)
	waitCount(page, finding+` [data-action="fix"]`, 1)
	retype(page, editor("model"), strings.Replace(model, "'ignore'", "var('mode', 'ignore')", 1))
	page.WaitText(finding, "make it yourself")
	page.WaitText(finding, "append_new_columns")
	waitCount(page, finding+` [data-action="fix"]`, 0)
}

func TestBeginIsAskedFor(t *testing.T) {
	page := openLive(t, browser.Options{Width: 1440, Height: 900})
	const model = "{{ config(materialized='incremental') }}\nselect 1 as id, current_date as day"
	retype(page, editor("model"), model)
	page.WaitText(`[data-pane="append"] .mark-own`, "")
	openLine(page, `[data-pane="microbatch"] [data-adopt="begin"]`)
	waitCount(page, `[data-pane="microbatch"] [data-adopt="begin"]`, 1)
	page.Click(`[data-pane="microbatch"] [data-adopt="begin"]`)
	page.WaitFor(`() => document.activeElement.id === "begin-date" && document.activeElement.value === ""`)
	page.Press(input.Enter)
	page.WaitText("#adopted", "YYYY-MM-DD")
	waitModel(page, model)
	page.SaveScreenshot("begin")
	page.Type("2019-04-01")
	page.Click("#begin-write")
	page.WaitFor(`() => increlabBridge.getText("model").includes("begin='2019-04-01'")`)
	waitCount(page, "#begin", 0)
}
