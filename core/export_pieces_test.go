//go:build cgo

package core_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

const hostileCell = "</td><script>x</script>|*遅延*"

// lateVisits loses the row that arrives behind its watermark, before the second run.
func lateVisits() scenario.Scenario {
	return scenario.Scenario{
		Name: "visits",
		Model: `{{ config(materialized='incremental', unique_key='id', partition_by={'field': 'day', 'data_type': 'date'}) }}
select id, day, note from {{ ref('raw_visits') }}
{% if is_incremental() %} where day >= (select max(day) from {{ this }}) {% endif %}`,
		Inputs: []scenario.Input{{Ref: "raw_visits", CSV: "id,day,note,_first_run\n1,2025-05-19,a,1\n2,2025-05-20,b,1\n" +
			"3,2025-05-19," + hostileCell + ",2\n4,2025-05-21,d,2\n"}},
		Timeline: []scenario.Moment{{Now: "2025-05-20 12:00:00"}, {Now: "2025-05-21 12:00:00"}},
	}
}

func TestEachViewExportsAsItself(t *testing.T) {
	engine, merge := testkit.Open(t, duckdb.Open), []string{"merge"}
	probed := core.Probe(lateVisits(), engine, core.ProbeOptions{Panes: []string{"merge", "append"}})
	options := core.ExportOptions{Engine: engine, Probe: func(scenario.Scenario, core.ProbeOptions) scenario.Probed { return probed }}
	options.Choose = func(scenario.Scenario, core.ChooseOptions) scenario.Chosen {
		ranking := []scenario.Ranked{{ID: "merge", Rank: 1}}
		return scenario.Chosen{Choice: scenario.Choice{Ranking: ranking}, Needs: scenario.Needs{Reruns: true}, Verdict: scenario.Rewrite, Message: "as ranked"}
	}
	pinned := lateVisits()
	pinned.Model = strings.Replace(pinned.Model, "day >=", "day >", 1)
	const model = "is_incremental"
	for name, c := range map[string]struct {
		view      scenario.View
		has, lack []string
	}{
		"rows":         {scenario.View{Rows: true, Panes: merge}, []string{"After run 2: 1 lost", "missing", "inserted", "Run 1: matches", model}, []string{"Config only"}},
		"config only":  {scenario.View{Panes: []string{"microbatch"}}, []string{"Config only"}, nil},
		"bare rows":    {scenario.View{Rows: true, Panes: merge, Bare: true, Lang: "ja"}, []string{"不足", "遅延"}, []string{model, "missing"}},
		"a right run":  {scenario.View{Rows: true, Panes: merge, Bare: true, Run: 1}, []string{"After run 1: matches", "Run 2: 1 lost"}, []string{"missing"}},
		"a stand-in":   {scenario.View{Rows: true, Panes: []string{"append"}, Bare: true}, []string{"Not available on BigQuery"}, nil},
		"a statement":  {scenario.View{Rows: true, Pane: "insert_overwrite", Step: 2, Bare: true}, []string{"Statement 2 of", "Temp table", "2025-05-21"}, []string{"merge into"}},
		"probe":        {scenario.View{Show: "probe", Panes: merge}, []string{"A row arrives late", "Not tried", "is no proof", "Rows of raw_visits", "missing", "What was assumed", model}, nil},
		"the grid":     {scenario.View{Show: "probe", Panes: merge, Bare: true}, []string{"When…", "is no proof"}, []string{"Rows of", model}},
		"a witness":    {scenario.View{Show: "probe", Event: "late_row", Bare: true}, []string{"A row arrives late", "before run 2", "missing"}, []string{"When…"}},
		"another pane": {scenario.View{Show: "probe", Panes: []string{"append"}, Event: "rerun", Bare: true}, []string{"append", "stand-in"}, nil},
		"what held":    {scenario.View{Show: "probe", Event: "rerun", Bare: true}, []string{"is no proof"}, []string{"missing"}},
		"cost":         {scenario.View{Show: "cost"}, []string{"Estimated US$ a month", "Of a full refresh", "not measured", "append: dbt refuses", "may lose or repeat rows"}, nil},
		"a chart":      {scenario.View{Show: "cost", Unit: "bytes", Panes: merge, Bare: true}, []string{"Estimated bytes billed", "not measured"}, []string{"microbatch", model, "another config"}},
		"a cheap line": {scenario.View{Show: "cost", Panes: []string{"insert_overwrite_static"}, Bare: true}, []string{"another config"}, nil},
		"on rows":      {scenario.View{Show: "across", Tried: true, Bare: true, Panes: []string{"on_snowflake"}}, []string{"rows: 1 lost"}, nil},
		"ranked":       {scenario.View{Show: "choose", Tried: true}, []string{"as ranked", "1. merge", "Best fit", "Must a rerun be safe? Yes"}, []string{"No rows were run"}},
		"two panes":    {scenario.View{Show: "diff", Panes: []string{"merge", "microbatch"}, Bare: true}, []string{"microbatch", "removed"}, []string{model}},
		"the pin":      {scenario.View{Diff: &scenario.Diff{Left: scenario.DiffSide{Pinned: true}, Pinned: &pinned}}, []string{"Pinned: Model", "1 removed (−), 1 added"}, nil},
		"two runs":     {scenario.View{Diff: &scenario.Diff{Left: scenario.DiffSide{Run: "first"}}, Bare: true}, []string{"first run", "create or replace table", "merge into"}, nil},
		"a warehouse":  {scenario.View{Diff: &scenario.Diff{Right: scenario.DiffSide{Warehouse: "snowflake"}}, Bare: true}, []string{"Snowflake", "not translated"}, nil},
		"across":       {scenario.View{Show: "across", Strategy: "insert_overwrite"}, []string{"insert_overwrite runs on", "Redshift", "not there", "not translated"}, nil},
		"on Snowflake": {scenario.View{Show: "across", Panes: []string{"on_snowflake"}, Statement: "merge", Bare: true}, []string{"Snowflake", "merge into"}, []string{"Redshift", "create or replace"}},
		"support":      {scenario.View{Show: "across", Table: true, Bare: true}, []string{"Athena", "updates by key", "refused", "default"}, []string{"Pick a cell", "merge into"}},
		"choose":       {scenario.View{Show: "choose"}, []string{"Ruled out", "Safe to rerun", "Must a rerun be safe? No"}, []string{"Best fit"}},
	} {
		for _, options.Format = range exportFormats {
			result := core.Export(scenario.Link{Scenario: lateVisits(), View: c.view}, options)
			if result.Error != nil {
				t.Fatalf("%s: %v", name, result.Error)
			}
			text := readable(options.Format, result.Text)
			for _, want := range c.has {
				if !strings.Contains(text, testkit.WithoutSpace(want)) {
					t.Errorf("%s, in %s, lacks %q", name, options.Format, want)
				}
			}
			for _, unwanted := range c.lack {
				if strings.Contains(text, testkit.WithoutSpace(unwanted)) {
					t.Errorf("%s, in %s, has %q", name, options.Format, unwanted)
				}
			}
			if inFence := options.Format == "markdown" && !c.view.Bare; !inFence && strings.Contains(result.Text, "<script>x") {
				t.Errorf("%s, in %s, has a cell as markup", name, options.Format)
			}
		}
	}
}

func TestAPieceThatCannotBeMadeSaysWhy(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	broken := func(s *scenario.Scenario) { s.Model += "{{ 1 + }}" }
	for _, c := range []struct {
		view   scenario.View
		change func(*scenario.Scenario)
		want   string
	}{
		{scenario.View{Rows: true}, func(s *scenario.Scenario) { s.Inputs = nil }, "--show probe"},
		{scenario.View{Rows: true, Run: 3}, nil, "no run 3"},
		{scenario.View{Rows: true, Step: 9}, nil, "no statement 9"},
		{scenario.View{Rows: true, Step: 1, Pane: "upsert"}, nil, "no pane called upsert"},
		{scenario.View{Show: "probe", Event: "flood"}, nil, "no event called flood"},
		{scenario.View{Show: "cost"}, func(s *scenario.Scenario) { s.Adapter = "snowflake" }, "No cost estimate on Snowflake"},
		{scenario.View{Diff: &scenario.Diff{Left: scenario.DiffSide{Pinned: true}}}, nil, "pinned"},
		{scenario.View{Show: "across", Strategy: "upsert"}, nil, "upsert"},
		{scenario.View{Rows: true}, broken, "Expected a value"},
		{scenario.View{Rows: true, Step: 1}, broken, "Expected a value"},
		{scenario.View{Show: "probe"}, broken, "Expected a value"},
		{scenario.View{Show: "cost"}, broken, "Expected a value"},
		{scenario.View{Show: "diff"}, broken, "Expected a value"},
		{scenario.View{Show: "across"}, broken, "Expected a value"},
		{scenario.View{Show: "choose"}, broken, "Expected a value"},
	} {
		link := scenario.Link{Scenario: lateVisits(), View: c.view}
		if c.change != nil {
			c.change(&link.Scenario)
		}
		if failure := core.Export(link, core.ExportOptions{Format: "markdown", Engine: engine}).Error; failure == nil || !strings.Contains(failure.Message, c.want) {
			t.Errorf("%s gives %v, not %q", testkit.JSON(c.view), failure, c.want)
		}
	}
	for _, view := range []scenario.View{{Rows: true}, {Show: "probe"}} {
		if result := core.Export(scenario.Link{Scenario: lateVisits(), View: view}, core.ExportOptions{Format: "svg"}); result.Error == nil || result.Text != "" {
			t.Errorf("%s, with no engine, gives %+v", testkit.JSON(view), result)
		}
	}
}

func TestExportedRowsKeepWhatWentWrong(t *testing.T) {
	options := core.ExportOptions{Format: "markdown", Engine: testkit.Open(t, duckdb.Open)}
	link := scenario.Link{Scenario: lateVisits(), View: scenario.View{Rows: true, Panes: []string{"merge"}, Bare: true}}
	for i := range 400 {
		link.Scenario.Inputs[0].CSV += fmt.Sprintf("%d,2025-05-19,n,%d\n", 100+i, 1+i/340)
	}
	if text := core.Export(link, options).Text; strings.Count(text, "**missing**") != 61 || !strings.Contains(text, "of 404 rows") {
		t.Errorf("a long table gives\n%s", text)
	}
	link.Scenario = lateVisits()
	link.Scenario.Inputs[0].CSV += "1,2025-05-22,x,2\n1,2025-05-22,y,2\n"
	if text := core.Export(link, options).Text; !strings.Contains(text, "run 2 failed") || !strings.Contains(text, "Several source rows") {
		t.Errorf("a failed run gives\n%s", text)
	}
}
