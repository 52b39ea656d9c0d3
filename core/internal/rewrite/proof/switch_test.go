//go:build cgo

package proof

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/core/testkit/dense"
	"github.com/increlab/increlab/core/testkit/models"
)

var count = flag.Int("models", 0, "how many generated models to switch to every strategy and back, for a long run")

// usually is how many models a short run switches, each to one strategy.
const usually = 4

const microbatch = "microbatch"

type pair struct{ from, to string }

// tally counts the switches that were asked for, and those that were offered.
type tally struct{ asked, offered map[pair]int }

func TestASwitchedModelLeavesTheOriginalsRows(t *testing.T) {
	engine, met := testkit.Open(t, duckdb.Open), tally{map[pair]int{}, map[pair]int{}}
	for seed := range cmp.Or(*count, usually) {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			m := models.Any().Example(seed)
			m.Needs = randomNeeds(rand.New(rand.NewPCG(uint64(seed), 0)))
			own, targets := strategiesOf(t, m.Scenario)
			if *count == 0 {
				targets = oneOther(m.Scenario, own, targets, seed)
			}
			probed := core.Probe(m.Scenario, engine, core.ProbeOptions{})
			for _, to := range targets {
				trial := trial{engine: engine, original: m, seed: uint64(seed), met: met}
				t.Run(to, func(t *testing.T) {
					// The way back starts from a writer's own text, and from strategies that are not generated on that warehouse.
					if there := trial.prove(t, m.Scenario, &probed, pair{own, to}); there != nil && *count > 0 && to != own {
						trial.prove(t, *there, nil, pair{to, own})
					}
				})
			}
		})
	}
	met.check(t)
}

// oneOther takes the strategies in turn, and spends no time on one that the needs rule out however the model is written.
func oneOther(s scenario.Scenario, own string, targets []string, turn int) []string {
	ruledOut := core.Compare(s, core.Options{}).Choice.RuledOut
	others := slices.DeleteFunc(targets, func(id string) bool {
		return id == own || slices.ContainsFunc(ruledOut, func(out scenario.RuledOut) bool { return out.ID == id && out.Reasons[0].Failure != nil })
	})
	if len(others) == 0 {
		return []string{own}
	}
	return others[turn%len(others):][:1]
}

// randomNeeds mostly asks for one or two things, as no strategy meets them all.
func randomNeeds(r *rand.Rand) scenario.Needs {
	return scenario.Needs{
		Updates: r.IntN(4) == 0, Moves: r.IntN(10) == 0, Deletes: r.IntN(10) == 0, Reruns: r.IntN(3) == 0, Backfills: r.IntN(4) == 0,
		LateDays: []int{0, 0, 0, 1, 2, 5}[r.IntN(6)],
	}
}

// strategiesOf gives the IDs of the model's own pane, and of all that its warehouse has.
func strategiesOf(t *testing.T, s scenario.Scenario) (own string, all []string) {
	compared := core.Compare(s, core.Options{})
	testkit.Check(t, compared.Error)
	for _, pane := range compared.Panes {
		if pane.Own {
			own = pane.ID
		}
		// BigQuery refuses the name append, and has the strategy.
		if pane.Scenario.Adapter == s.Adapter && (pane.Refusal == nil || pane.ID == "append") {
			all = append(all, pane.ID)
		}
	}
	return own, all
}

// trial holds the switches of one generated model to that model's full refresh.
type trial struct {
	engine   core.Engine
	original models.Model
	seed     uint64
	met      tally
}

// prove gives the switched model, or nil if none is offered.
func (tr trial) prove(t *testing.T, s scenario.Scenario, probed *scenario.Probed, way pair) *scenario.Scenario {
	tr.met.asked[way]++
	switched := core.Switch(s, tr.engine, core.SwitchOptions{To: way.to, Begin: models.Begin, Original: probed})
	story := fmt.Sprintf("%s to %s, needs %s\n%s", way.from, way.to, testkit.JSON(s.Needs), s.Model)
	if refusal := switched.Error; refusal != nil {
		if refusal.Code != draft.CannotRewrite || refusal.Message == "" || switched.Scenario != nil {
			t.Errorf("%s\nshould be switched or refused: %s", story, testkit.JSON(refusal))
		}
		t.Logf("%s\nrefused: %s", story, refusal.Message)
		return nil
	}
	tr.met.offered[way]++
	story += "became\n" + switched.Scenario.Model
	if own, _ := strategiesOf(t, *switched.Scenario); own != way.to {
		t.Errorf("%s\nwhose strategy is %s", story, own)
	}
	history := dense.New(rand.New(rand.NewPCG(tr.seed, uint64(tr.met.asked[way]))), tr.original.Batched || way.from == microbatch || way.to == microbatch)
	suffer(history, s.Needs, switched.Proof)
	if fault := tr.fault(t, history, *switched.Scenario); fault != "" {
		t.Errorf("%s\nand yet: %.900s", story, fault)
		return nil
	}
	return switched.Scenario
}

// suffer makes all that the needs name happen in one history: at any age where the proof says that it held, and else within late_days.
func suffer(history *dense.History, needs scenario.Needs, proof []scenario.EventResult) {
	needed := map[scenario.Event]bool{
		scenario.Rerun: needs.Reruns, scenario.LateRow: needs.LateDays > 0,
		scenario.Update: needs.Updates || needs.Moves, scenario.MovedRow: needs.Moves, scenario.Delete: needs.Deletes,
	}
	for _, event := range scenario.Events() {
		held := slices.ContainsFunc(proof, func(r scenario.EventResult) bool { return r.Event == event && r.Verdict == scenario.Holds })
		switch {
		case !needed[event]:
		case held || needs.LateDays == 0:
			history.Suffer(event)
		default:
			history.SufferWithin(event, needs.LateDays)
		}
	}
}

// fault describes the first run whose table is not the full refresh of both models, and is "" if there is none.
func (tr trial) fault(t *testing.T, history *dense.History, switched scenario.Scenario) string {
	got := core.Run(history.In(switched), tr.engine, core.RunOptions{})
	if fault := dense.FirstFault(t, got); fault != "" {
		return fault
	}
	refreshed := history.In(tr.original.Scenario)
	for i := range refreshed.Timeline {
		refreshed.Timeline[i].FullRefresh = true
	}
	want := core.Run(refreshed, tr.engine, core.RunOptions{})
	testkit.Check(t, want.Error)
	for i, run := range want.Runs {
		if run.Error != nil {
			return fmt.Sprintf("the original cannot be built: %s", run.Error.Message)
		}
		if len(run.Rows) == 0 || !testkit.SameInAnyOrder(got.Runs[i].Rows, run.Rows) {
			return fmt.Sprintf("run %d leaves %d rows, which are not the original's %d", i+1, len(got.Runs[i].Rows), len(run.Rows))
		}
	}
	return ""
}

// check keeps the property from passing on refusals alone. A long run must also have switched between every two of BigQuery's strategies,
// and between delete+insert and each other strategy of DuckDB's.
func (met tally) check(t *testing.T) {
	asked, offered := 0, 0
	for _, way := range slices.SortedFunc(maps.Keys(met.asked), func(a, b pair) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) }) {
		asked, offered = asked+met.asked[way], offered+met.offered[way]
		t.Logf("%s to %s: %d of %d", way.from, way.to, met.offered[way], met.asked[way])
	}
	if t.Logf("%d of %d were switched", offered, asked); offered*3 < asked {
		t.Error("that is less than a third")
	}
	if *count == 0 {
		return
	}
	var ways []pair
	bigQuery := []string{"append", "merge", "insert_overwrite", "insert_overwrite_static", "insert_overwrite_copy", microbatch}
	for _, one := range bigQuery {
		for _, other := range bigQuery {
			ways = append(ways, pair{one, other})
		}
	}
	for _, other := range []string{"append", "merge", microbatch} {
		ways = append(ways, pair{"delete+insert", other}, pair{other, "delete+insert"})
	}
	for _, way := range ways {
		if way.from != way.to && met.offered[way] == 0 {
			t.Errorf("no model was switched from %s to %s: try more", way.from, way.to)
		}
	}
}
