package core_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
	"github.com/increlab/increlab/core/worker/texts"
	"github.com/increlab/increlab/core/worker/workertest"
)

// drawComputed sets config keys in the ways that people compute them, each with one value today and another elsewhere.
func drawComputed(t *rapid.T) scenario.Scenario {
	var s scenario.Scenario
	var arguments, spread []string
	choice := func(today, elsewhere string) string {
		return pick(t, "condition", "("+elsewhere+" if target.name == 'prod' else "+today+")", "("+elsewhere+" if var('big', false) else "+today+")")
	}
	for _, key := range [][3]string{
		{"incremental_strategy", "'insert_overwrite'", "'merge'"},
		{"unique_key", "'id'", "'other'"},
		{"unique_key", "none", "'other'"},
		{"copy_partitions", "true", "false"},
		{"partition_by", "{'field': 'day', 'granularity': 'day'}", "{'field': 'day', 'granularity': 'month'}"},
	} {
		name, value := key[0], choice(key[1], key[2])
		if strings.Contains(s.Model+s.Config+strings.Join(slices.Concat(arguments, spread), ""), name) {
			continue
		}
		switch way := pick(t, name, "unset", "literal", "inline", "named", "spread", "branch", "yaml", "member", "yaml member"); {
		case way == "literal":
			arguments = append(arguments, name+"="+key[1])
		case way == "inline":
			arguments = append(arguments, name+"="+value[1:len(value)-1])
		case way == "named":
			s.Model += "{% set my_" + name + " = " + value + " %}\n"
			arguments = append(arguments, name+"=my_"+name)
		case way == "spread":
			spread = append(spread, "'"+name+"': "+value)
		case way == "branch":
			s.Model += "{% if target.name == 'prod' %}{{ config(" + name + "=" + key[2] + ") }}{% else %}{{ config(" + name + "=" + key[1] + ") }}{% endif %}\n"
		case way == "yaml" && key[1][0] == '\'':
			s.Config += name + `: "{{ ` + value + ` }}"` + "\n"
		case way == "member" && name == "partition_by":
			arguments = append(arguments, "partition_by={'field': 'day', 'granularity': "+choice("'day'", "'month'")+"}")
		case way == "yaml member" && name == "partition_by":
			s.Config += "partition_by:\n  field: day\n  granularity: \"{{ " + choice("'day'", "'month'") + " }}\"\n"
		}
	}
	if spread != nil {
		arguments = append(arguments, "**{"+strings.Join(spread, ", ")+"}")
	}
	s.Model += "{{ config(" + strings.Join(append([]string{"materialized='incremental'"}, arguments...), ", ") + ") }}\nselect id, day from {{ ref('events') }}"
	return s
}

// valuesOf is the config in force, today or elsewhere, with each member of a mapping by itself.
func valuesOf(s scenario.Scenario, elsewhere bool) map[string]any {
	if elsewhere {
		s.Target.Name, s.Vars = "prod", scenario.Object{}.With("big", true)
	}
	values := map[string]any{}
	for _, member := range core.Compare(s, core.Options{}).Config {
		mapping, isMapping := member.Value.(scenario.Object)
		if !isMapping {
			values[member.Key] = member.Value
		}
		for _, inner := range mapping {
			values[member.Key+"."+inner.Key] = inner.Value
		}
	}
	return values
}

// checkJinjaKept holds each value that differed elsewhere to what it was there, unless the edit unset it.
func checkJinjaKept(t *rapid.T, before, after scenario.Scenario) {
	today, elsewhere, now, nowElsewhere := valuesOf(before, false), valuesOf(before, true), valuesOf(after, false), valuesOf(after, true)
	for key, was := range elsewhere {
		computed, changed := !reflect.DeepEqual(today[key], was), !reflect.DeepEqual(today[key], now[key])
		if unset := changed && now[key] == nil; !unset && (computed || !changed) && !reflect.DeepEqual(nowElsewhere[key], was) {
			t.Fatalf("elsewhere, %s went from %v to %v:\n%s\n%s\nbecame\n%s\n%s", key, was, nowElsewhere[key], before.Model, before.Config, after.Model, after.Config)
		}
	}
	if size := nowElsewhere["batch_size"]; size != nil && size != nowElsewhere["partition_by.granularity"] {
		t.Fatalf("batch_size repeats today's granularity in\n%s", after.Model)
	}
	if copies := "partition_by.copy_partitions"; now["copy_partitions"] == nil && today["copy_partitions"] != nil && now[copies] != nil &&
		!reflect.DeepEqual(nowElsewhere[copies], elsewhere["copy_partitions"]) {
		t.Fatalf("only today's copy_partitions was moved in\n%s", after.Model)
	}
}

func withFix(s scenario.Scenario, fix *scenario.Fix) scenario.Scenario {
	s, _ = texts.Apply(s, fix.Edits)
	return s
}

func TestAnEditKeepsWhatJinjaGivesElsewhere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawComputed(t)
		pane := rapid.SampledFrom(core.Compare(s, core.Options{}).Panes).Draw(t, "pane")
		for _, finding := range pane.Findings {
			if finding.Fix != nil {
				checkJinjaKept(t, s, withFix(s, finding.Fix))
			}
		}
		if pane.ByHand == nil {
			checkJinjaKept(t, s, underConfigOf(t, s, pane))
		} else if refusal := refusalOfEdit(s, pane.ID, pane.ByHand.Keys[0], "2020-01-01"); refusal == nil || refusal.Message != pane.ByHand.Message {
			t.Fatalf("%s is for the user to write, and gave %v", pane.ID, refusal)
		}
	})
}

func refusalOfEdit(s scenario.Scenario, pane, key, begin string) *scenario.Error {
	return workertest.Ask(worker.Edit, worker.EditRequest{Scenario: s, Pane: pane, Assumption: &scenario.Assumption{Key: key}, Begin: begin}).Error
}

func TestBeginIsNeverWrittenFromTheClock(t *testing.T) {
	s := scenario.Scenario{Model: "{{ config(materialized='incremental') }}select 1 as id, current_date as day"}
	for begin, refused := range map[string]bool{"": true, "last year": true, " 2020-01-01": false} {
		if got := refusalOfEdit(s, "microbatch", "begin", begin); (got != nil) != refused {
			t.Errorf("%q gave %v", begin, got)
		}
	}
}

func TestAFixThatDependsOnJinjaIsOnlyDescribed(t *testing.T) {
	const overwrite = "incremental_strategy='insert_overwrite', partition_by="
	const incrementally = ") }}select id, day, at_ts{% if is_incremental() %}, extra{% endif %} from t"
	for code, model := range map[string]string{
		"schema_change_ignored": "on_schema_change=var('mode', 'ignore')" + incrementally,
		"config_key_unknown":    overwrite + "{'field': 'day'}, copy_partitions=var('copy', true)) }}select id, day from t",
		"partial_partition": overwrite + "{'field': 'day', 'granularity': var('g', 'month')}) }}" +
			"select id, day from t {% if is_incremental() %}where day >= current_date - 3{% endif %}",
	} {
		found := core.Check(scenario.Scenario{Model: "{{ config(materialized='incremental', " + model}, core.Options{}).Findings
		at := slices.IndexFunc(found, func(f scenario.Finding) bool { return f.Code == code })
		if at < 0 || found[at].Fix != nil || !strings.Contains(found[at].Message, "make it yourself") {
			t.Errorf("%s: got %+v", code, found)
		}
	}
}
