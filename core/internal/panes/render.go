package panes

import (
	"errors"
	"fmt"
	"hash"
	"hash/fnv"
	"reflect"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/scenario"
)

// Renderings is what came of rendering a model in every way that the page can show it.
type Renderings struct {
	Reads dbt.Reads
	// Inputs are the refs and sources that were met.
	Inputs []scenario.Input
	// Asked has the places of the scenario's answers whose own query was sent.
	Asked map[int]bool
	// Partial says that some rendering failed or guessed its way, so that the model may read more than Reads has.
	Partial bool

	project *dbt.Project
	answers []scenario.Answer
	digest  hash.Hash64
	// built says that some pane ran to its end, and ranAway that a template met a limit.
	built, ranAway bool
}

// RenderAll plans every pane of a valid scenario, for each kind of run, on its own warehouse and on some others.
// It also runs the model at each moment of its timeline.
func RenderAll(s scenario.Scenario, others []warehouse.Warehouse) *Renderings {
	r := &Renderings{Reads: dbt.NewReads(), Asked: map[int]bool{}, answers: s.Answers, digest: fnv.New64a()}
	var err error
	if r.project, err = dbt.Load(s, new(analysis.Cache)); err != nil {
		r.stopped(err)
		return r
	}
	r.project.Reads = r.Reads
	for _, run := range kindsOfRun(s) {
		r.renderPanes(run, others)
	}
	for i, moment := range s.Timeline {
		run := withRun(s, i == 0, moment.FullRefresh)
		run.Run = scenario.Run{Now: moment.Now, FullRefresh: moment.FullRefresh}
		if c := r.load(run); c != nil {
			r.renderOwn(c)
		}
	}
	r.Partial = r.Partial || !r.built
	return r
}

// Same reports whether both gave the same jobs and the same kinds of error.
func (r *Renderings) Same(other *Renderings) bool { return r.digest.Sum64() == other.digest.Sum64() }

func kindsOfRun(s scenario.Scenario) []scenario.Scenario {
	runs := []scenario.Scenario{s}
	for _, run := range []scenario.Scenario{withRun(s, true, false), withRun(s, false, false), withRun(s, false, true)} {
		if !reflect.DeepEqual(run, s) {
			runs = append(runs, run)
		}
	}
	return runs
}

func withRun(s scenario.Scenario, first, fullRefresh bool) scenario.Scenario {
	if s.Run.FullRefresh = fullRefresh; first {
		s.Existing = &scenario.Existing{Kind: "none"}
	} else if s.Existing != nil && (s.Existing.Kind == "none" || s.Existing.Kind == "view") {
		s.Existing = nil
	}
	return s
}

// load gives nil if there is nothing to render.
func (r *Renderings) load(s scenario.Scenario) *Comparison {
	if r.ranAway {
		return nil
	}
	c := &Comparison{project: r.project}
	if err := c.load(s); err != nil {
		r.stopped(err)
		return nil
	}
	return c
}

func (r *Renderings) renderPanes(s scenario.Scenario, others []warehouse.Warehouse) {
	home := r.load(s)
	if home == nil {
		return
	}
	r.renderOwn(home)
	for _, w := range append([]warehouse.Warehouse{home.Warehouse}, others...) {
		v := home.visit(s, w)
		for _, way := range w.Strategies() {
			if r.ranAway {
				return
			}
			pane := v.pane(way)
			r.add(pane.Model, pane.Outcome)
		}
	}
}

// renderOwn runs the model as it is written, which may be under no pane's strategy.
func (r *Renderings) renderOwn(c *Comparison) {
	r.add(analysis.Of(c.Model), c.Model.Run(standin.New(c.Model), mostBatches))
}

func (r *Renderings) add(model *analysis.Model, outcome dbt.Outcome) {
	for _, job := range outcome.Jobs {
		fmt.Fprintln(r.digest, job.Action, job.Call, job.SQL)
	}
	if err, ok := errors.AsType[*diag.Error](outcome.Err); ok && err.Place.Source != nil && err.Code != diag.InvalidConfig {
		r.stopped(err)
	}
	fmt.Fprintln(r.digest, diag.CodeOf(outcome.Err))
	r.built = r.built || outcome.Err == nil && len(outcome.Jobs) > 0
	if model == nil {
		return
	}
	r.Partial = r.Partial || slices.ContainsFunc(model.Doubts.Assumed, func(a dbt.Assumption) bool { return a.Code == "branch" })
	answers := dbt.NewAnswers(r.answers, model.Traits.Dialect)
	for _, job := range outcome.Jobs {
		if !job.Fetch {
			continue
		}
		if at, found := answers.Bound(job.SQL); found {
			r.Asked[at] = true
		}
	}
	for _, input := range slices.Concat(model.Inputs, model.Inlined) {
		reads := func(job dbt.Job) bool {
			return strings.Contains(strings.ToLower(strings.ReplaceAll(job.SQL, "`", "")), strings.ToLower(input.Relation.Identifier))
		}
		if input.IsLiteral() && !slices.ContainsFunc(outcome.Jobs, reads) {
			continue
		}
		if !slices.ContainsFunc(r.Inputs, func(met scenario.Input) bool { return dbt.SameInput(met, input.Input) }) {
			r.Inputs = append(r.Inputs, input.Input)
		}
	}
}

func (r *Renderings) stopped(err error) {
	fmt.Fprintln(r.digest, diag.CodeOf(err))
	r.Partial, r.ranAway = true, r.ranAway || diag.CodeOf(err) == diag.LimitExceeded
}
