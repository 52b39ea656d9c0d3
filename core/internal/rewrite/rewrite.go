// Package rewrite takes a model to another strategy, or mends it within its own.
// The packages below it propose candidates, and it offers only one that it has proved on rows.
package rewrite

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/internal/advice/choice"
	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/panes"
	"github.com/increlab/increlab/core/internal/rewrite/batches"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/rewrite/keyed"
	"github.com/increlab/increlab/core/internal/rewrite/mend"
	"github.com/increlab/increlab/core/internal/rewrite/overwrite"
	"github.com/increlab/increlab/core/internal/rewrite/sampled"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Request is a valid scenario, and what to rewrite it for: the pane To, or else the event Fix.
type Request struct {
	Scenario scenario.Scenario
	To       string
	Fix      scenario.Event
	Begin    string
	// KeepConfig leaves the YAML config and the macros as they are.
	KeepConfig bool
	Language   messages.Language
	Cache      *analysis.Cache
}

// Judge is what the prover asks about a scenario.
type Judge interface {
	// Original is the probe of the request's scenario.
	Original() (scenario.Probed, error)
	// Probe ends early once lost says that the verdicts so far rule the scenario out.
	Probe(s scenario.Scenario, lost func([]scenario.EventResult) bool) (scenario.Probed, error)
	Compare(s scenario.Scenario) scenario.Comparison
	// SameAnswer reports whether a full refresh of each gives the same rows.
	SameAnswer(before, after scenario.Scenario) bool
	// OnSamples runs both on the user's own rows.
	OnSamples(question sampled.Question) (*sampled.Fault, error)
}

// prover is one request on its way.
type prover struct {
	Request
	judge   Judge
	subject draft.Subject
	// pane is the one that is wanted, and shown is the same as a reader has it. own is the model as it is.
	pane       *panes.Pane
	shown, own scenario.Pane
	before     scenario.Probed
	// guessedBegin says that the subject's Begin is neither the request's nor the model's.
	guessedBegin bool
}

// Switch gives the rewrite. With an error, the result has only what is known of the model as it is.
func Switch(request Request, judge Judge) (scenario.Switched, error) {
	p := &prover{Request: request, judge: judge}
	if err := p.prepare(); err != nil {
		return scenario.Switched{Before: p.before.Events}, err
	}
	best, err := p.choose()
	best.Before, best.Assumptions = p.before.Events, p.before.Assumptions
	return best, err
}

func (p *prover) prepare() (err error) {
	comparison := panes.New(p.Cache, p.Scenario)
	if len(comparison.Panes) == 0 {
		return comparison.Err
	}
	at := slices.IndexFunc(comparison.Panes, func(pane *panes.Pane) bool { return pane.Strategy.ID == p.To || p.To == "" && pane.Own })
	if at < 0 {
		return cmp.Or(p.unknownPane(comparison), comparison.Err, draft.Cannot(messages.New("switch.no_strategy")))
	}
	if p.pane = comparison.Panes[at]; p.pane.Strategy.Elsewhere != "" {
		return draft.Cannot(messages.New("switch.elsewhere", "id", p.pane.Strategy.ID))
	} else if p.pane.Model == nil {
		return p.pane.Outcome.Err
	}
	shown := p.judge.Compare(p.Scenario)
	p.shown, p.own = shown.Panes[at], ownPane(shown)
	if p.before, err = p.judge.Original(); err != nil {
		return err
	}
	p.subject = draft.Subject{
		Cache: p.Cache, Scenario: p.Scenario, Model: analysis.Of(comparison.Model), Pane: p.pane.Scenario, Strategy: p.pane.Strategy,
		Inputs: p.before.Inputs, Needs: p.Scenario.Needs, Before: p.before.Events, Witness: choice.ResultOf(p.before.Events, p.Fix),
	}
	if p.To != "" {
		p.subject.To = p.pane.Model
	}
	p.settleBegin()
	return p.obstacle()
}

func (p *prover) unknownPane(comparison *panes.Comparison) error {
	if p.To == "" {
		return nil
	}
	return diag.New(diag.Usage, messages.New("command.bad_value", "flag", "--to", "value", p.To, "known", listed(comparison.Panes, func(pane *panes.Pane) string { return pane.Strategy.ID })))
}

// obstacle is what rules out every rewrite.
func (p *prover) obstacle() error {
	ordinary, witness := choice.ResultOf(p.before.Events, scenario.Ordinary), p.subject.Witness
	switch {
	case ordinary.Reason == "keeps_history":
		return draft.Cannot(messages.New("switch.keeps_history"))
	case witness.Reason == "already_wrong":
		return draft.Cannot(messages.New("switch.ordinary_first"))
	case witness.Verdict == scenario.NotTried:
		return draft.Cannot(messages.New("switch.no_witness", "why", witness.Message))
	}
	return nil
}

// candidates begin with the model as it is, where that may do. Without needs, those that keep what the model stands today come next.
func (p *prover) candidates() (candidates []draft.Candidate, instead error) {
	if p.Fix != "" && p.subject.Witness.Verdict == scenario.Holds {
		return []draft.Candidate{{}}, nil
	}
	if p.Fix == "" && p.pane.Own && !p.before.Fails() {
		candidates = []draft.Candidate{{}}
	}
	write := p.writer()
	if keeping := p.subject; p.Fix == "" && keeping.Needs == (scenario.Needs{}) {
		all := choice.Survived(keeping.Needs, p.before.Events)
		for _, keeping.Needs = range slices.Compact([]scenario.Needs{all, {LateDays: all.LateDays, Reruns: all.Reruns}}) {
			more, _ := write(&keeping) // What cannot be kept is listed as given up.
			candidates = append(candidates, more...)
		}
	}
	more, instead := write(&p.subject)
	return append(candidates, more...), instead
}

func (p *prover) writer() draft.Writer {
	if p.Fix != "" {
		return mend.Write
	}
	switch effect := p.pane.Model.Behaviour().Effect; {
	case effect == strategy.Unknown:
		return func(*draft.Subject) ([]draft.Candidate, error) {
			return nil, draft.Cannot(messages.New("switch.no_strategy"))
		}
	case p.pane.Strategy.Needs.Has(strategy.Batches):
		return batches.Write
	case effect == strategy.Appends || effect == strategy.Merges || effect == strategy.DeletesByKey:
		return keyed.Write
	}
	return overwrite.Write
}

func ownPane(comparison scenario.Comparison) scenario.Pane {
	for _, pane := range comparison.Panes {
		if pane.Own {
			return pane
		}
	}
	return scenario.Pane{Error: comparison.Error}
}
