package choice

import (
	"math"
	"slices"

	"github.com/increlab/increlab/core/scenario"
)

// anyLateDays stands for a model that no late row breaks.
const anyLateDays = 30

// ResultOf is the verdict on an event, or the zero value.
func ResultOf(results []scenario.EventResult, event scenario.Event) scenario.EventResult {
	if at := slices.IndexFunc(results, func(r scenario.EventResult) bool { return r.Event == event }); at >= 0 {
		return results[at]
	}
	return scenario.EventResult{}
}

// Survived adds to the needs whatever a probe found that the model stands.
func Survived(needs scenario.Needs, results []scenario.EventResult) scenario.Needs {
	holds := func(event scenario.Event) bool { return ResultOf(results, event).Verdict == scenario.Holds }
	// To need moves is to need updates, which the model must then stand too.
	needs.Moves = needs.Moves || holds(scenario.MovedRow) && holds(scenario.Update)
	needs.Updates = needs.Updates || needs.Moves || holds(scenario.Update)
	needs.Deletes = needs.Deletes || holds(scenario.Delete)
	needs.Reruns = needs.Reruns || holds(scenario.Rerun)
	if days := ResultOf(results, scenario.LateRow).HoldsDays; days != nil {
		needs.LateDays = max(needs.LateDays, *days)
	} else if holds(scenario.LateRow) {
		needs.LateDays = max(needs.LateDays, anyLateDays)
	}
	return needs
}

// cannotHappen says that the model has no input which the event could befall.
func cannotHappen(r scenario.EventResult) bool { return r.Reason == "no_such_input" }

// unmet lists the needed events that are not known to hold.
func unmet(results []scenario.EventResult) []scenario.EventResult {
	return slices.DeleteFunc(slices.Clone(results), func(r scenario.EventResult) bool {
		return !r.Needed || r.Verdict == scenario.Holds || cannotHappen(r)
	})
}

// Standing orders the verdicts on one event. It is the days of delay that the model stands.
func Standing(r scenario.EventResult) int {
	switch {
	case r.Verdict == scenario.Holds:
		return math.MaxInt
	case r.HoldsDays != nil:
		return *r.HoldsDays
	}
	return 0
}

// IsAsked reports whether one of the questions is about an event, so that the needs can name it.
func IsAsked(event scenario.Event) bool {
	return slices.Contains([]scenario.Event{scenario.Rerun, scenario.LateRow, scenario.Update, scenario.MovedRow, scenario.Delete}, event)
}

// losses words what a rewrite stands less well than the model does, and counts those that the user's answers have not waived.
func (t *Trial) losses(after []scenario.EventResult) (reasons []scenario.Reason, unwaived int) {
	for _, before := range t.Before {
		now := ResultOf(after, before.Event)
		if cannotHappen(now) || Standing(now) >= Standing(before) {
			continue
		}
		reasons = append(reasons, t.reason("gives_up", "event", before.Event.Title(t.Language), "before", before.Label, "after", now.Label))
		if waived := IsAsked(before.Event) || before.Verdict != scenario.Holds; !t.Stated || !waived {
			unwaived++
		}
	}
	return reasons, unwaived
}
