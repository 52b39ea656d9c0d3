package core_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker/workertest"
)

// drawConfigured spreads config keys over config(), the YAML and the override, in the layouts that people write.
func drawConfigured(t *rapid.T) scenario.Scenario {
	s := scenario.Scenario{}
	var arguments []string
	for _, key := range []struct {
		name   string
		values []string
	}{
		{"materialized", []string{`"incremental"`, `"table"`}},
		{"incremental_strategy", []string{`"merge"`, `"insert_overwrite"`}},
		{"unique_key", []string{`"id"`, `["id", "day"]`}},
		{"partition_by", []string{`{"field": "day"}`, `{"field": "day", "granularity": "month", "copy_partitions": true}`}},
		{"partitions", []string{`["date('2025-06-01')"]`}},
	} {
		value := func() string { return rapid.SampledFrom(key.values).Draw(t, key.name) }
		if rapid.Bool().Draw(t, "in the model") {
			arguments = append(arguments, key.name+rapid.SampledFrom([]string{"=", " = "}).Draw(t, "sign")+value())
		}
		if rapid.Bool().Draw(t, "in the YAML") {
			s.Config += key.name + ": " + value() + " # kept\n"
		}
		if rapid.IntRange(0, 5).Draw(t, "in the form") == 5 {
			var member scenario.Object
			_ = json.Unmarshal([]byte(`{"`+key.name+`": `+value()+`}`), &member)
			s.Override = append(s.Override, member...)
		}
	}
	if len(arguments) > 0 {
		s.Model = "{{ config(" + strings.Join(arguments, rapid.SampledFrom([]string{", ", ",\n    ", "\n  , "}).Draw(t, "gap")) + ") }}\n"
	}
	s.Model += "{# config(x=1) #}\nselect id, day from {{ ref('events') }}"
	return s
}

func edited(t *rapid.T, request map[string]any) scenario.Scenario {
	var answer struct {
		Scenario   scenario.Scenario
		Overridden []string
		Error      *scenario.Error
	}
	input, _ := json.Marshal(request)
	if err := json.Unmarshal(workertest.Respond("edit", input), &answer); err != nil || answer.Error != nil || answer.Overridden != nil {
		t.Fatalf("%s gave %+v, %v", input, answer, err)
	}
	return answer.Scenario
}

func wordsOfSteps(pane scenario.Pane) (words []string) {
	for _, step := range pane.Steps {
		words = append(words, strings.Fields(step.SQL+" "+step.Call+" "+step.Destination)...)
	}
	return words
}

// underConfigOf writes a pane's config into the model, on the pane's warehouse and inputs.
func underConfigOf(t *rapid.T, s scenario.Scenario, pane scenario.Pane) scenario.Scenario {
	set := panes.Settings(s, pane.Scenario)
	s.Adapter, s.Inputs = pane.Scenario.Adapter, pane.Scenario.Inputs
	return edited(t, map[string]any{"scenario": s, "set": set})
}

func TestAPaneWhoseConfigIsWrittenIsTheModelsOwn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawConfigured(t)
		pane := rapid.SampledFrom(core.Compare(s, core.Options{}).Panes).Draw(t, "pane")
		paneOf := func(c scenario.Comparison) scenario.Pane {
			return c.Panes[slices.IndexFunc(c.Panes, func(p scenario.Pane) bool { return p.ID == pane.ID })]
		}
		begin, _ := pane.Scenario.Override.Get("begin")
		adopted := underConfigOf(t, s, pane)
		after := core.Compare(adopted, core.Options{})
		if now := paneOf(after); !now.Own || !slices.Equal(wordsOfSteps(now), wordsOfSteps(pane)) {
			t.Fatalf("%s is not the own pane, with the same steps, of %+v", pane.ID, adopted)
		}
		for _, member := range pane.Scenario.Override {
			if got, _ := after.Config.Get(member.Key); !reflect.DeepEqual(got, member.Value) {
				t.Fatalf("%s is %v in %+v", member.Key, got, adopted)
			}
		}
		if _, rest, _ := strings.Cut(s.Model, "{#"); !strings.HasSuffix(adopted.Model, "{#"+rest) {
			t.Fatalf("the SELECT changed: %s", adopted.Model)
		}
		if len(pane.Assumptions) > 0 {
			a := rapid.SampledFrom(pane.Assumptions).Draw(t, "assumption")
			now := paneOf(core.Compare(edited(t, map[string]any{"scenario": s, "pane": pane.ID, "assumption": a, "begin": begin}), core.Options{}))
			if slices.ContainsFunc(now.Assumptions, func(left scenario.Assumption) bool { return left.Code == a.Code }) {
				t.Fatalf("%s is still assumed", a.Code)
			}
		}
	})
}
