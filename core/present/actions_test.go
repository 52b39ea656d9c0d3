package present

import (
	"slices"
	"testing"

	"github.com/increlab/increlab/core/scenario"
)

func TestStatementsGoByActionOrVerb(t *testing.T) {
	step := scenario.Step{Action: "script"}
	for _, part := range [][2]string{{"pre_hook", "insert into log"}, {"overwrite", "MERGE into t"}, {"drop_temp_table", "drop table u"}} {
		step.Spans = append(step.Spans, scenario.Span{Start: len(step.SQL), End: len(step.SQL + part[1]), Kind: scenario.SpanStatement, Name: part[0]})
		step.SQL += part[1] + ";\n"
	}
	for action, want := range map[string]string{"": step.SQL, "script": step.SQL, "merge": "MERGE into t;", "overwrite": "MERGE into t;", "insert": "", "drop": ""} {
		got := ""
		for _, statement := range WithAction(step, action) {
			got += statement.SQL
		}
		if got != want {
			t.Errorf("%q: got %q", action, got)
		}
	}
}

func TestAProjectsOwnStatementsGoByTheirVerbs(t *testing.T) {
	step := scenario.Step{Action: "custom_strategy", SQL: "delete from t;\n-- then\nMerge into t"}
	if got := Actions(step); !slices.Equal(got, []string{"custom_strategy", "delete", "merge"}) {
		t.Errorf("got %v", got)
	}
}
