//go:build cgo

package examples_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/core/testkit/native"
	"github.com/increlab/increlab/web/internal/examples"
)

var every = flag.Bool("every", false, "apply Choose's winner to every example and every mended pitfall, which takes minutes")

// outgrown names a sound model whose needs it does not meet, so that the winner has to be a rewrite.
const outgrown = "outgrown"

// soundScenarios are the examples and the mended pitfalls, by name.
func soundScenarios(t *testing.T) map[string]scenario.Scenario {
	sound := map[string]scenario.Scenario{}
	for _, example := range examples.All() {
		sound[example.ID] = testkit.Must(examples.Load(example.ID))(t)
	}
	for _, pitfall := range examples.Pitfalls() {
		s := testkit.Must(pitfall.Load())(t)
		s.Model, _ = pitfall.Fix(s.Model)
		sound["mended_"+pitfall.ID] = s
	}
	late := sound["mended_late_row"]
	late.Needs.LateDays = 4
	if sound[outgrown] = late; !*every {
		return map[string]scenario.Scenario{outgrown: late}
	}
	return sound
}

// The winner runs on the sample rows, which have the very event that a pitfall is about, and which no probe reads.
func TestChoosesWinnerKeepsTheRowsRight(t *testing.T) {
	for name, s := range soundScenarios(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			engine := native.Engine(t)
			chosen := core.Choose(s, engine, core.ChooseOptions{})
			testkit.Check(t, chosen.Error)
			if t.Log(chosen.Message); chosen.Verdict == scenario.Keep && name != outgrown {
				return
			}
			if chosen.Verdict != scenario.Rewrite {
				t.Fatalf("the verdict is %s: %s", chosen.Verdict, testkit.JSON(chosen.RuledOut))
			}
			before, after := core.Run(s, engine, core.RunOptions{}), core.Run(*chosen.Best.Scenario, engine, core.RunOptions{})
			testkit.Check(t, after.Error)
			wantMatches(t, after.Runs)
			if !slices.EqualFunc(before.Runs, after.Runs, func(a, b scenario.RunResult) bool { return testkit.SameInAnyOrder(a.Rows, b.Rows) }) {
				t.Error("the rows are not the original's")
			}
			if t.Failed() {
				t.Logf("needs %s\n%s", testkit.JSON(chosen.Needs), chosen.Best.Patch)
			}
		})
	}
}
