package dbt

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const maxPlanBytes = 500_000_000

// Outcome is what a run sent, and how it ended.
type Outcome struct {
	Jobs []Job
	// Batches counts a microbatch run's batches, those left out of Jobs too.
	Batches     int
	Assumptions []Assumption
	// Reshapers are the labels of the project's macros that made statements, or parts of them, in place of dbt's.
	Reshapers []string
	Err       error
}

// run is one invocation of dbt on a model.
type run struct {
	*Model
	connection Connection
	// existing is what dbt's relation cache holds for the model. It lags behind the warehouse, as hooks can tell.
	existing Kind
	jobs     []Job
	bytes    int
	// answers follows what the first counted jobs have taken, the last of them lastAnswer.
	answers             *Answers
	lastAnswer, counted int
	// sourceMap is that of the SELECT last compiled.
	sourceMap scenario.SourceMap
	assumed   []Assumption
	// upstreams has what each ephemeral model came to.
	upstreams map[*Model]*rendering
	// deliver, unless nil, takes the jobs and the assumptions so far, and says whether to go on.
	deliver func([]Job, []Assumption) bool
	// overrides says that the project replaces some of the Originals. replaced are its macros in place of dbt's others.
	overrides bool
	replaced  []*jinja.Macro
	reshapers []string
	// refreshes and refreshErr are what came of should_full_refresh().
	refreshes  bool
	refreshErr error
}

// Assume lists something that the adapter took for granted, once however many batches do.
func (b *Build) Assume(assumption Assumption) {
	b = cmp.Or(b.actual, b)
	same := func(listed Assumption) bool { return listed.Code == assumption.Code && listed.Name == assumption.Name }
	if !b.Failed() && !slices.ContainsFunc(b.assumed, same) {
		b.assumed = append(b.assumed, assumption)
	}
}

func (m *Model) newRun(connection Connection) *run {
	r := &run{Model: m, connection: connection, existing: connection.Table(m.This).Kind}
	r.askRefresh()
	return r
}

// Compile renders the model's SELECT as "dbt compile" does: whole, with no batch's filters.
func (m *Model) Compile(connection Connection) (string, error) {
	if err := m.checkMicrobatch(); err != nil {
		return "", err
	}
	return m.CompileWhole(connection)
}

// CompileWhole is Compile, without holding a microbatch model to its config.
func (m *Model) CompileWhole(connection Connection) (string, error) {
	r := m.newRun(connection)
	rendered, err := m.newContext(&Build{run: r}).renderModel()
	if r.existing == TableKind {
		err = cmp.Or(r.refreshErr, err)
	}
	return rendered.text, err
}

// Run is "dbt run". Past mostBatches, unless that is 0, only the first and the last batch are run.
func (m *Model) Run(connection Connection, mostBatches int) Outcome {
	return m.runWith(connection, mostBatches, nil)
}

// RunInParts runs every batch, and holds the jobs of only a few. It hands them to deliver, with all the assumptions so far,
// and stops if that returns false. The outcome has the jobs that are left.
func (m *Model) RunInParts(connection Connection, deliver func([]Job, []Assumption) bool) Outcome {
	return m.runWith(connection, 0, deliver)
}

func (m *Model) runWith(connection Connection, mostBatches int, deliver func([]Job, []Assumption) bool) Outcome {
	if err := cmp.Or(m.checkWindow(), m.checkMicrobatch()); err != nil {
		return Outcome{Err: err}
	}
	if !m.Config.Enabled {
		return Outcome{Assumptions: []Assumption{{Code: "model_disabled", Message: messages.New("dbt.disabled")}}}
	}
	r := m.newRun(connection)
	r.assumed, r.deliver = append(m.unmodelled(), r.assumed...), deliver
	r.sortReplacements()
	var outcome Outcome
	if m.Config.IsMicrobatch() {
		outcome.Batches, outcome.Err = r.buildBatches(mostBatches)
	} else {
		outcome.Err = r.build(nil)
	}
	outcome.Assumptions, outcome.Reshapers = r.assumed, r.reshapers
	if r.bytes <= maxPlanBytes {
		outcome.Jobs = r.jobs
	}
	return outcome
}

// buildBatches stops when the first batch fails. A later failure does not stop dbt.
func (r *run) buildBatches(most int) (count int, failure error) {
	s, err := r.schedule(r.existing)
	if err != nil {
		return 0, err
	}
	stride := 1
	if most > 0 && s.count > most {
		stride = s.count - 1
	}
	for i := 0; i < s.count; i += stride {
		before := r.bytes
		err := r.build(s.batch(i))
		// Batches after the first are alike, so the second foretells the size of the plan.
		if r.bytes > maxPlanBytes || i == 1 && (r.bytes-before)*(s.count-1) > maxPlanBytes {
			r.jobs = nil
			return s.count, diag.New(diag.LimitExceeded, messages.New("dbt.plan_too_large"))
		}
		if err != nil && (i == 0 || isOurs(err)) {
			return s.count, err
		}
		if failure = cmp.Or(failure, err); i > 0 && !r.handOver() {
			break
		}
	}
	return s.count, failure
}

// handOver delivers the jobs that are held, once they are many, and reports whether the run should go on.
func (r *run) handOver() bool {
	const mostHeld = 256
	if r.deliver == nil || len(r.jobs) < mostHeld {
		return true
	}
	r.answerPlace()
	jobs := r.jobs
	r.jobs, r.counted = nil, 0
	return r.deliver(jobs, r.assumed)
}

// isOurs tells what increlab cannot do from what dbt refuses.
func isOurs(err error) bool {
	code := diag.CodeOf(err)
	return code == diag.LimitExceeded || code == diag.Unsupported || code == NeedsColumns || code == NeedsAnswer
}

func (r *run) build(batch *Batch) error {
	b := &Build{run: r, Batch: batch, Existing: r.existing, err: r.refreshErr}
	b.compile()
	if !b.Failed() {
		r.Adapter.Materialize(b)
	}
	b.release()
	if !b.Failed() {
		r.existing = TableKind
	}
	return b.err
}
