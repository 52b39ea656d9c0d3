package main

import (
	"reflect"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

func TestViewFlagsPickAPiece(t *testing.T) {
	inProject(t)
	witness := strings.TrimSpace(output(t, "link sound.json --event late_row --pane merge", ""))
	for flags, want := range map[string]scenario.View{
		"sound.json --panes merge --statement MERGE --bare": {Panes: []string{"merge"}, Statement: "merge", Bare: true},
		"sound.json --run 2 --step 1":                       {Rows: true, Run: 2, Step: 1},
		"sound.json --show cost --unit bytes":               {Show: "cost", Unit: "bytes"},
		"sound.json --show support":                         {Show: "across", Table: true},
		"sound.json --strategy merge --panes on_spark":      {Show: "across", Strategy: "merge", Panes: []string{"on_spark"}},
		"sound.json --show diff --panes microbatch,merge":   {Panes: []string{"microbatch", "merge"}, Diff: &scenario.Diff{Left: scenario.DiffSide{Pane: "microbatch"}, Right: scenario.DiffSide{Pane: "merge"}}},
		"sound.json --unfolded merge":                       {Unfolded: []string{"merge"}},
		witness + " --bare":                                 {Show: "probe", Event: "late_row", Pane: "merge", Bare: true},
		witness + " --show sql":                             {},
	} {
		link, failure := scenario.ParseLink(output(t, "link "+flags, ""), messages.English)
		if failure != nil || !reflect.DeepEqual(link.View, want) {
			t.Errorf("%s: got %+v, %v", flags, link.View, failure)
		}
	}
}

func TestViewFlagsRefuseWhatCannotBeShown(t *testing.T) {
	inProject(t)
	for flags, says := range map[string]string{
		"--show row":                    "Did you mean rows?",
		"--show cost --statement merge": "not with cost",
		"--run 1 --event tie":           "not with rows",
		"--run 0":                       "from 1",
		"--event late":                  "late_row",
		"--statement vacuum":            "They have:",
		"--width 0":                     "320 to 4000",
		"--width wide":                  "width",
		"--show diff --panes merge,append,microbatch": "two panes",
	} {
		if status, out, errors := invoke("export sound.json "+flags, ""); status != exitUsage || out != "" || !strings.Contains(errors, says) {
			t.Errorf("%s: status %d: %s", flags, status, errors)
		}
	}
}

func TestExportSaysWhichHostItDoesNotFit(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "long.sql", "select 1 as id\n"+strings.Repeat("-- a comment of some length, and then some more of it\n", 1300))
	if status, _, errors := invoke("export long.sql --panes merge --bare", ""); status != exitOK || !strings.Contains(errors, "GitHub comment") {
		t.Errorf("status %d: %s", status, errors)
	}
}
