package present

import (
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// InOrder gives panes as they are shown: the model's own, the warehouse's strategies, their other forms, the stand-ins.
func InOrder(panes []scenario.Pane) []scenario.Pane {
	var ranks [4][]scenario.Pane
	for _, pane := range panes {
		rank := 1
		switch {
		case pane.Own:
			rank = 0
		case pane.Refusal != nil:
			rank = 3
		case pane.ID != pane.Title:
			rank = 2
		}
		ranks[rank] = append(ranks[rank], pane)
	}
	return slices.Concat(ranks[:]...)
}

// Listed is InOrder, except that the panes with these IDs come first, in that order.
func Listed(panes []scenario.Pane, first []string) []scenario.Pane {
	rest := InOrder(panes)
	var picked []scenario.Pane
	for _, id := range first {
		if at := slices.IndexFunc(rest, func(pane scenario.Pane) bool { return pane.ID == id }); at >= 0 {
			picked = append(picked, rest[at])
			rest = slices.Delete(rest, at, at+1)
		}
	}
	return append(picked, rest...)
}

func placeOf(panes []scenario.Pane, id string) int {
	return slices.IndexFunc(panes, func(pane scenario.Pane) bool { return pane.ID == id || id == "" && pane.Own })
}

// ChosenPane finds a pane by its ID, or without one the model's own.
func ChosenPane(panes []scenario.Pane, id string) *scenario.Pane {
	at := placeOf(panes, id)
	if at < 0 {
		return nil
	}
	return &panes[at]
}

// Rival is the strategy to set against a pane at first: the next one that the warehouse does not refuse.
func Rival(panes []scenario.Pane, id string) string {
	at := placeOf(panes, id)
	for _, pane := range slices.Concat(panes[at+1:], panes[:max(at, 0)]) {
		if pane.Refusal == nil {
			return pane.ID
		}
	}
	return ""
}

// Title names a pane in prose.
func Title(pane scenario.Pane) string { return Titled(pane.Title, pane.Variant) }

// Titled is a title, and then its variant if it has one.
func Titled(title, variant string) string {
	if variant == "" {
		return title
	}
	return title + " · " + variant
}

// StepCount says how many jobs, calls or batches a pane has.
func StepCount(pane scenario.Pane) messages.Text {
	if pane.OmittedBatches() > 0 {
		return messages.New("page.batches", "count", pane.Batches)
	}
	calls := 0
	for _, step := range pane.Steps {
		if step.Kind == "api" {
			calls++
		}
	}
	jobs := messages.New("page.jobs", "count", len(pane.Steps)-calls)
	if len(pane.Steps)-calls == 1 {
		jobs = messages.New("page.one_job")
	}
	if calls == 0 {
		return jobs
	}
	return messages.New("page.jobs_and_calls", "jobs", jobs, "count", calls)
}

// DiffOf sets the first two of some panes against each other. The model's own, and then its rival, stand in for any that are lacking.
func DiffOf(panes []scenario.Pane, ids []string) *scenario.Diff {
	if len(ids) == 0 || len(ids) == 1 && ChosenPane(panes, ids[0]) == ChosenPane(panes, "") {
		ids = []string{Rival(panes, "")}
	}
	if len(ids) == 1 {
		ids = []string{"", ids[0]}
	}
	return &scenario.Diff{Left: scenario.DiffSide{Pane: ids[0]}, Right: scenario.DiffSide{Pane: ids[1]}}
}
