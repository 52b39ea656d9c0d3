//go:build cgo

package soundness

import (
	"fmt"
	"slices"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/present/evidence"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
	"github.com/increlab/increlab/core/testkit/models"
)

func TestFindingsAndProbeAgree(t *testing.T) {
	engine, met := testkit.Open(t, duckdb.Open), map[string]int{}
	eachModel(t, 50, func(t *testing.T, _ int, m models.Model) {
		checked := core.Check(m.Scenario, core.Options{})
		testkit.Check(t, checked.Error)
		kind, problem := compare(m, checked.Findings, probeFor(t, m, checked.Findings, engine))
		if met[kind]++; problem != "" {
			t.Errorf("%s\nneeds: %s\n%s", problem, testkit.JSON(m.Needs), m.Model)
		}
	})
	if t.Log(met); met[warned] == 0 || met[sound] == 0 {
		t.Error("there should be both warned and sound models")
	}
}

// probeFor stops once it has the ordinary day, and has tried the events that can bear out each warning.
func probeFor(t *testing.T, m models.Model, found []scenario.Finding, engine core.Engine) []scenario.EventResult {
	enough := false
	probed := core.Probe(m.Scenario, engine, core.ProbeOptions{
		Progress: func(soFar scenario.Probed) { enough = settled(m, found, soFar.Events) },
		Stop:     func() bool { return enough },
	})
	testkit.Check(t, probed.Error)
	return probed.Events
}

func settled(m models.Model, found []scenario.Finding, results []scenario.EventResult) bool {
	awaitsWitness := func(f scenario.Finding) bool {
		return lacksWitness(m, f, results) && slices.ContainsFunc(scenario.Events()[len(results):], func(e scenario.Event) bool { return evidence.On(f.Code, e) })
	}
	return len(results) > 0 && (results[0].Verdict != scenario.Holds || !slices.ContainsFunc(found, awaitsWitness))
}

func isWarning(f scenario.Finding) bool { return f.Severity == scenario.Warning }

// lacksWitness reports whether a warning about rows is borne out neither on an ordinary day nor on an event that the needs name.
func lacksWitness(m models.Model, f scenario.Finding, results []scenario.EventResult) bool {
	return isWarning(f) && evidence.AboutRows(f.Code) && !slices.ContainsFunc(results, func(r scenario.EventResult) bool {
		return happens(m, f, r) && evidence.Fits(f.Code, r)
	})
}

// happens reports whether an event may bear a warning out. An ordinary history loads each row at the instant of its event,
// so it takes another event for two times, or two sources, to differ.
func happens(m models.Model, f scenario.Finding, r scenario.EventResult) bool {
	return r.Needed || m.MixesTimes || f.Code == "shared_watermark"
}

// isHidden reports whether another fault stands where a warning's witness would, as an event has only one.
// A wrong ordinary day hides every event.
func isHidden(m models.Model, f scenario.Finding, results []scenario.EventResult) bool {
	return slices.ContainsFunc(results, func(r scenario.EventResult) bool {
		return r.Verdict == scenario.Breaks && happens(m, f, r) && (r.Event == scenario.Ordinary || evidence.On(f.Code, r.Event))
	})
}

// What a model turned out to be.
const (
	warned   = "warned"
	hidden   = "warned, and wrong in another way"
	noted    = "noted"
	sound    = "sound"
	untried  = "not tried"
	disputed = "disputed"
)

// leavesOpen reports whether a note answers for a wrong ordinary day, as the history assumes what the model's text does not say.
func leavesOpen(note scenario.Finding, m models.Model, ordinary scenario.EventResult) bool {
	unread := ordinary.Cause == "passes_by" || ordinary.Cause == "not_read_again"
	switch note.Code {
	case "watermark_skips_ties":
		// The input may arrive a whole day at a time.
		return unread
	case "window_can_skip":
		// Runs may be more than daily, and a table may be meant to wait for a day to end.
		return unread
	case "predicate_hides_rows":
		// The other side of an OR may allow every row that is selected again.
		return (m.PredicateHasOr || m.MixesTimes) && evidence.Fits(note.Code, ordinary)
	}
	// How two of an input's times relate is in the data.
	return m.MixesTimes && evidence.Fits(note.Code, ordinary)
}

// compare names a break on an ordinary day that no finding tells of, or a warning that no rows bear out.
func compare(m models.Model, found []scenario.Finding, results []scenario.EventResult) (kind, problem string) {
	ordinary := results[0]
	if slices.ContainsFunc(found, isWarning) {
		return bearOut(m, found, results)
	}
	switch {
	case ordinary.Verdict == scenario.Holds:
		return sound, ""
	case slices.ContainsFunc(found, func(f scenario.Finding) bool { return leavesOpen(f, m, ordinary) }):
		return noted, ""
	}
	return disputed, fmt.Sprintf("no warning among %v, and yet (%s): %s", codesOf(found), ordinary.Cause, ordinary.Message)
}

func bearOut(m models.Model, found []scenario.Finding, results []scenario.EventResult) (kind, problem string) {
	if ordinary := results[0]; ordinary.Verdict == scenario.NotTried {
		// Only a run that fails, of which a warning tells, keeps these models from being tried.
		if !slices.ContainsFunc(found, func(f scenario.Finding) bool { return isWarning(f) && !evidence.AboutRows(f.Code) }) {
			return disputed, fmt.Sprintf("no witness for %v: %s", codesOf(found), ordinary.Message)
		}
		return untried, ""
	}
	kind = hidden
	for _, f := range found {
		switch lacks := lacksWitness(m, f, results); {
		case lacks && !isHidden(m, f, results):
			return disputed, "no witness for " + f.Code + ": " + f.Message
		case !lacks && isWarning(f):
			kind = warned
		}
	}
	return kind, ""
}

func codesOf(found []scenario.Finding) (codes []string) {
	for _, f := range found {
		codes = append(codes, f.Code)
	}
	return codes
}
