// Package draft has what the writers of rewrites share. A writer only proposes: package rewrite decides, on rows.
package draft

import (
	"reflect"
	"slices"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// CannotRewrite is the code of a refusal that says what to write instead.
const CannotRewrite = "cannot_rewrite"

// Subject is a model to rewrite.
type Subject struct {
	Cache *analysis.Cache
	// Scenario and Model are the user's.
	Scenario scenario.Scenario
	Model    *analysis.Model
	// Pane and To are the same model under the config of the Strategy that is wanted. To is nil for a mend.
	Pane     scenario.Scenario
	To       *analysis.Model
	Strategy strategy.Strategy
	// Inputs have the key, event_time and loaded_at that a probe goes by, given or inferred.
	Inputs []scenario.Input
	Needs  scenario.Needs
	// Begin is a microbatch's first day, as "2024-06-23". It is always set.
	Begin string
	// Before is the verdicts on the model as it is.
	Before []scenario.EventResult
	// Witness is the verdict that a mend must turn.
	Witness scenario.EventResult

	// filtered is the user's model, where Model is that without its filter.
	filtered *analysis.Model
	// assumesDays says that Needs.LateDays is neither the user's nor measured.
	assumesDays bool
}

// Candidate is one way to rewrite the model.
type Candidate struct {
	// Edits are of the user's texts.
	Edits []edit.Edit
	// Config is set after them, together with the pane's config, which it beats. Nil unsets a key.
	Config scenario.Object
	// Inputs, unless nil, replace the scenario's.
	Inputs []scenario.Input
	// Changes explain the Edits, the Config and the Inputs. The pane's own config is explained by the prover.
	Changes []Change
}

// With is the candidate and the edits and changes of another. What both have is there once.
func (c Candidate) With(other Candidate) Candidate {
	for _, e := range other.Edits {
		if !slices.ContainsFunc(c.Edits, func(had edit.Edit) bool {
			return had.Text == e.Text && had.Place.Start == e.Place.Start && had.Place.End == e.Place.End
		}) {
			c.Edits = append(slices.Clip(c.Edits), e)
		}
	}
	for _, change := range other.Changes {
		if !slices.ContainsFunc(c.Changes, func(had Change) bool { return reflect.DeepEqual(had, change) }) {
			c.Changes = append(slices.Clip(c.Changes), change)
		}
	}
	return c
}

// Change is one thing that a candidate does, and why.
type Change struct {
	Code   string
	Reason messages.Text
	// Key is the config key that it explains, if any.
	Key string
}

// Writer proposes candidates, the smallest change first. Its error is from Cannot. Given with candidates, it is what to say if none is proved.
type Writer func(*Subject) ([]Candidate, error)

// Cannot refuses a rewrite. The message says what to write instead.
func Cannot(instead messages.Text) error { return diag.New(CannotRewrite, instead) }
