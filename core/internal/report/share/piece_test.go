package share

import (
	"reflect"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/scenario"
)

func TestABareLinkHoldsWhatItsPieceNeeds(t *testing.T) {
	orders := scenario.Input{Ref: "orders", Key: scenario.Names{"id"}, LoadedAt: "at", CSV: "id,at\n1,2025-03-01\n"}
	s := scenario.Scenario{
		Model: "{{ config(materialized='incremental') }} select id from {{ ref('orders') }}", Inputs: []scenario.Input{orders},
		Scale: scenario.Scale{BytesPerDay: new(5e9), RunsPerDay: new(4.0)}, Needs: scenario.Needs{LateDays: 2},
	}
	verdicts := []scenario.PaneVerdict{{ID: "merge", Lost: 1}}
	for name, c := range map[string]struct {
		view             scenario.View
		rows, size, runs bool
	}{
		"a statement":           {view: scenario.View{Statement: "merge", Verdicts: verdicts}},
		"a pane":                {scenario.View{}, false, true, true},
		"a pane with a verdict": {scenario.View{Verdicts: verdicts}, true, true, true},
		"rows":                  {view: scenario.View{Rows: true}, rows: true},
		"a diff":                {view: scenario.View{Rows: true, Diff: &scenario.Diff{}}},
		"the grid":              {scenario.View{Show: "probe"}, true, false, true},
		"the chart":             {scenario.View{Show: "cost", Verdicts: verdicts}, false, true, true},
		"the choice":            {scenario.View{Show: "choose"}, true, true, true},
	} {
		if whole, _ := Trim(scenario.Link{Scenario: s, View: c.view}, false); !reflect.DeepEqual(whole.Scenario, s) {
			t.Errorf("%s, with the model, has %+v", name, whole.Scenario)
		}
		c.view.Bare = true
		link, _ := Trim(scenario.Link{Scenario: s, View: c.view}, false)
		kept, input := link.Scenario, link.Scenario.Inputs[0]
		if (input.CSV != "") != c.rows || (kept.Scale.BytesPerDay != nil) != c.size || (kept.Scale.RunsPerDay != nil) != c.runs {
			t.Errorf("%s has %+v", name, kept)
		}
		if kept.Needs != s.Needs || input.LoadedAt != "at" || len(input.Key) != 1 || !c.rows && (len(input.Columns) != 2 || link.View.Verdicts != nil) {
			t.Errorf("%s has %+v", name, link)
		}
	}
	table := Link(scenario.Link{Scenario: s, View: scenario.View{Show: "across", Table: true, Bare: true}}, false, "")
	if kept := table.Link.Scenario; strings.Contains(kept.Model, "orders") || kept.Inputs != nil || kept.Validate("") != nil || !strings.HasPrefix(table.Holds[0], "Nothing") {
		t.Errorf("the table has %+v", table)
	}
}
