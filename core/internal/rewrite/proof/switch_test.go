//go:build cgo

package proof

import (
	"flag"
	"fmt"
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

const microbatch, deleteInsert = "microbatch", "delete+insert"

var bigQuery = []string{"append", "merge", "insert_overwrite", "insert_overwrite_static", "insert_overwrite_copy", microbatch}

type pair struct{ from, to string }

func TestEveryPairOfStrategiesIsSwitchedAndLeavesTheOriginalsRows(t *testing.T) {
	for _, from := range bigQuery {
		t.Run(from, func(t *testing.T) { switchToEach(t, from, bigQuery) })
	}
	t.Run(deleteInsert, func(t *testing.T) { switchToEach(t, deleteInsert, []string{"append", "merge", microbatch}) })
}

// switchToEach draws models of one strategy until each target has been offered for one, and has stood a dense history.
func switchToEach(t *testing.T, from string, targets []string) {
	const mostModels = 12
	engine := testkit.Open(t, duckdb.Open)
	wanted := slices.DeleteFunc(slices.Clone(targets), func(to string) bool { return to == from })
	// Each strategy has seeds of its own, as one seed gives all of them the same zone and shape.
	first := (slices.Index(bigQuery, from) + 1) * mostModels
	for seed := first; len(wanted) > 0; seed++ {
		if seed == first+mostModels {
			t.Fatalf("none of %d models was switched to %v", mostModels, wanted)
		}
		m := models.Portable(from).Example(seed)
		if own, _ := strategiesOf(t, m.Scenario); own != from {
			t.Fatalf("%s\nhas the strategy %s", m.Model, own)
		}
		trial := trial{engine: engine, original: m, random: rand.New(rand.NewPCG(uint64(seed), 0))}
		hastily := hastySwitch(engine, m.Scenario)
		wanted = slices.DeleteFunc(wanted, func(to string) bool {
			m.Needs = within(to, randomNeeds(trial.random))
			there := trial.prove(t, m.Scenario, hastily, pair{from, to})
			if there == nil || from != deleteInsert {
				return there != nil
			}
			// DuckDB's other strategies are not generated.
			return trial.prove(t, *there, hastySwitch(engine, *there), pair{to, from}) != nil
		})
	}
}

// within drops the needs that a strategy cannot meet, however the model is written. The rest are all that is asked.
func within(strategy string, needs scenario.Needs) scenario.Needs {
	switch needs.Deletes, needs.Stated = false, true; strategy {
	case "merge", deleteInsert:
	case "insert_overwrite", "insert_overwrite_copy":
		needs.Moves = false
	default:
		needs.Updates, needs.Moves = false, false
	}
	return needs
}

// The long run has every shape of SELECT and needs that may be out of reach, so that many switches must be refused.
func TestAnyModelIsSwitchedRightlyOrRefused(t *testing.T) {
	engine, asked, offered := testkit.Open(t, duckdb.Open), 0, 0
	for seed := range max(*count, 1) {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			m := models.Any().Example(seed)
			trial := trial{engine: engine, original: m, random: rand.New(rand.NewPCG(uint64(seed), 0))}
			m.Needs = randomNeeds(trial.random)
			own, targets := strategiesOf(t, m.Scenario)
			if *count == 0 {
				targets, m.Needs = []string{"merge"}, within("merge", m.Needs)
			}
			probed := core.Probe(m.Scenario, engine, core.ProbeOptions{})
			for _, to := range targets {
				there := trial.prove(t, m.Scenario, wholeSwitch(engine, &probed), pair{own, to})
				if asked++; there == nil {
					continue
				}
				// The way back starts from a writer's own text, and from strategies that are not generated on that warehouse.
				if offered++; to != own && *count > 0 {
					trial.prove(t, *there, wholeSwitch(engine, nil), pair{to, own})
				}
			}
		})
	}
	if t.Logf("%d of %d were switched", offered, asked); offered*4 < asked {
		t.Error("that is less than a quarter, so the property rests on refusals")
	}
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
	random   *rand.Rand
}

// prove gives the switched model, or nil if none is offered.
func (tr trial) prove(t *testing.T, s scenario.Scenario, rewrite switcher, way pair) *scenario.Scenario {
	switched := rewrite(s, way.to)
	story := fmt.Sprintf("%s to %s, needs %s\n%s", way.from, way.to, testkit.JSON(s.Needs), s.Model)
	if refusal := switched.Error; refusal != nil {
		if refusal.Code != draft.CannotRewrite || refusal.Message == "" || switched.Scenario != nil {
			t.Errorf("%s\nshould be switched or refused: %s", story, testkit.JSON(refusal))
		}
		t.Logf("%s\nrefused: %s", story, refusal.Message)
		return nil
	}
	t.Logf("%s to %s, needs %s: offered", way.from, way.to, testkit.JSON(s.Needs))
	story += "became\n" + switched.Scenario.Model
	if own, _ := strategiesOf(t, *switched.Scenario); own != way.to {
		t.Errorf("%s\nwhose strategy is %s", story, own)
	}
	history := dense.New(tr.random, tr.original.Batched || way.from == microbatch || way.to == microbatch)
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
