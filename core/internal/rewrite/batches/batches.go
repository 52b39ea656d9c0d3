// Package batches rewrites a model for microbatch. Each batch runs the SELECT of a full refresh, on the rows that dbt gives it.
package batches

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// rewriting is a model on its way to microbatch.
type rewriting struct {
	*draft.Subject
	// text and inputs are as far as they have been rewritten, and pane is those under microbatch's config.
	text    string
	inputs  []scenario.Input
	pane    *panes.Pane
	config  scenario.Object
	changes []draft.Change
}

// Write is a draft.Writer.
func Write(s *draft.Subject) ([]draft.Candidate, error) {
	return s.Finish(rewritten(s.WithinDays()))
}

func rewritten(s *draft.Subject) ([]draft.Candidate, error) {
	r := &rewriting{Subject: s, text: s.Scenario.Model, inputs: slices.Clone(s.Scenario.Inputs)}
	for _, step := range []func() error{r.dropFilter, r.timeInputs, r.spareLookups, r.bracketAliased} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	r.setLookback()
	candidate := draft.Candidate{Config: r.config, Inputs: r.inputs, Changes: r.changes}
	if r.text != s.Scenario.Model {
		candidate.Edits = s.Becomes(r.text)
	}
	candidate.Changes = append(candidate.Changes, s.Assumed()...)
	return []draft.Candidate{candidate}, draft.Cannot(messages.New("batches.unproved", "column", s.To.Config.EventTime.Text()))
}

func (r *rewriting) model() *analysis.Model { return r.pane.Model }

func (r *rewriting) explain(code string, reason messages.Text) {
	r.changes = append(r.changes, draft.Change{Code: code, Reason: reason})
}

// read takes a text as the model's, and analyses it.
func (r *rewriting) read(text string) error {
	s := r.Pane
	s.Model, s.Inputs = text, r.inputs
	compared := panes.Own(r.Cache, s)
	if len(compared.Panes) == 0 || compared.Panes[0].Model == nil || compared.Panes[0].Model.Incremental().Err != nil {
		return draft.Cannot(messages.New("batches.filter_stays"))
	}
	r.text, r.pane = text, compared.Panes[0]
	return nil
}

// apply makes edits of the text as it now is.
func (r *rewriting) apply(edits []edit.Edit) error {
	edited, _ := edit.Apply(scenario.Scenario{Model: r.text}, edits...)
	return r.read(edited.Model)
}

func (r *rewriting) setLookback() {
	size := r.To.Config.BatchSize
	needed := max(batchesFor(r.Needs.LateDays, size), batchesInWindow(r.Model, size), 1)
	if given, err := strconv.Atoi(r.Model.Config.Lookback.Text()); err == nil && r.Model.Config.Lookback.IsSet && given >= needed {
		return
	}
	r.config = r.config.With("lookback", json.Number(strconv.Itoa(needed)))
	reason := messages.New("batches.lookback_window", "count", needed)
	if needed == batchesFor(r.Needs.LateDays, size) {
		reason = messages.New("batches.lookback_late", "count", needed, "days", r.Needs.LateDays)
	}
	r.changes = append(r.changes, draft.Change{Code: "lookback", Key: "lookback", Reason: reason})
}
