// Package simulate runs a model on its sample rows, once for each moment of a timeline.
// It sends the adapter's own jobs to an emulated warehouse, or to DuckDB itself, so there is no second account of what a strategy does.
package simulate

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// NeedsRows is the code of an input that has neither sample rows nor columns, and of inputs none of which has a row.
const NeedsRows = "needs_rows"

// Simulator runs any number of models and histories on one engine, and what they have in common is worked out once. It must be closed.
type Simulator struct {
	Engine engine.Engine
	// Trace asks for the state after every statement.
	Trace bool

	// database is of the kind that support names.
	database engine.Database
	support  dbt.RowSupport
	// timeUp is the error of the query that outlasted the engine's limit, if one has.
	timeUp error
}

// Halted reports whether a query has outlasted the engine's limit, after which nothing more is run.
func (s *Simulator) Halted() bool { return s.timeUp != nil }

// History is what happens to a model. What it leaves out is taken from the model's scenario.
type History struct {
	Runs []scenario.Moment
	// Rows are those of each input, by its name, with the columns that the model knows it to have.
	Rows map[string]samples.Table
	// Backfill are vars that the first run and each full refresh have, over those of the run.
	Backfill scenario.Object
}

// timeline is one model on its way through its runs.
type timeline struct {
	*Simulator
	history  History
	project  *dbt.Project
	scenario scenario.Scenario
	adapter  dbt.Adapter
	// behaviour is that of the adapter whose statements are run.
	behaviour func(*dbt.Model) strategy.Behaviour
	// before is the model's table as the last run left it.
	before engine.Contents
	// everHeld are the rows that the table has had after any run.
	everHeld map[string]bool
	// unfaithful says that a run has met SQL that cannot be run here, so the table is not the warehouse's.
	unfaithful bool
	jsonAsText bool
	// macroCalls are the placeholders in this run's SELECT that may turn out to decide nothing.
	macroCalls []string
	found      rows.Simulation
}

// Run takes a model from Parse through a history.
func (s *Simulator) Run(model *analysis.Model, history History) rows.Simulation {
	t, moments, err := s.start(model.Model, history)
	if err != nil {
		return rows.Simulation{Err: err}
	}
	for i := 0; err == nil && i < len(moments); i++ {
		err = t.run(i+1, moments[i])
	}
	t.found.Err = cmp.Or(s.timeUp, err)
	return t.found
}

func (s *Simulator) start(model *dbt.Model, history History) (*timeline, []scenario.Moment, error) {
	found, findErr := warehouse.Find(model.Scenario.Adapter)
	project, loadErr := dbt.Load(model.Scenario, model.Memory())
	if err := cmp.Or(findErr, loadErr); err != nil {
		return nil, nil, err
	}
	if !model.Config.Enabled {
		return nil, nil, Disabled(model)
	}
	t := &timeline{
		Simulator: s, history: history, project: project, scenario: model.Scenario, adapter: model.Adapter,
		behaviour: found.Behaviour, everHeld: map[string]bool{}, found: rows.Simulation{Warehouse: model.Traits.Title},
	}
	moments, err := t.schedule(model)
	if err != nil {
		return nil, nil, err
	}
	if err := t.open(model); err != nil {
		return nil, nil, err
	}
	if sql := DialectOf(model.Traits.Name); sql != nil {
		t.assume(dbt.Assumption{Code: "session", Message: sql.Session})
	}
	return t, moments, nil
}

// Disabled is the error for a model that dbt does not build.
func Disabled(model *dbt.Model) error {
	return diag.New("model_disabled", messages.New("rows.disabled")).At(model.Config.Place("enabled"))
}

// run makes run number n. It fails only when the simulation cannot go on; what dbt or the warehouse refuses is in the result.
func (t *timeline) run(n int, moment scenario.Moment) error {
	model, backfill, err := t.parse(n, moment)
	if err != nil {
		return err
	}
	if !model.Config.Enabled {
		return Disabled(model)
	}
	link := &connection{timeline: t, model: model}
	if err := link.checkJobs(); err != nil {
		return err
	}
	if err := t.database.SetClock(model.Now); err != nil {
		return err
	}
	if err := t.loadInputs(model, n); err != nil {
		return err
	}
	whole := t.refresh(backfill)
	if diag.CodeOf(whole.err) == diag.LimitExceeded {
		return whole.err
	}
	outcome := model.Run(link, 0)
	if diag.CodeOf(outcome.Err) == diag.LimitExceeded || dbt.IsReplacedMacro(outcome.Err) {
		return outcome.Err
	}
	t.assume(slices.Concat(model.Doubts.Assumed, outcome.Assumptions)...)
	if err := link.checkPlaceholders(outcome, whole); err != nil {
		return err
	}
	after, err := t.database.Read(engine.Path(model.This))
	if err != nil {
		return err
	}
	if len(after.Columns) == 0 {
		after.Columns = whole.Columns
	}
	if moment.Expect != "" && len(after.Columns) > 0 {
		whole = refresh{expected: true}
		if whole.Contents, err = t.expected(model, n, moment.Expect, after.Columns); err != nil {
			return err
		}
	}
	result := t.judge(model, after, whole, t.doubted(cmp.Or(outcome.Err, whole.err)))
	result.Moment, result.Statements = moment, link.trace
	t.before, t.found.Runs = after, append(t.found.Runs, result)
	return nil
}

// parse gives the model as run number n has it, and as that run's full refresh does.
func (t *timeline) parse(n int, moment scenario.Moment) (model, backfill *dbt.Model, err error) {
	s := dbt.WithoutLocations(t.scenario)
	s.Run = scenario.Run{Now: moment.Now, FullRefresh: moment.FullRefresh}
	s.Vars = varsOf(s, moment)
	whole := s
	whole.Vars = varsOf(s, scenario.Moment{Vars: t.history.Backfill})
	if backfill, err = t.project.Parse(whole, t.adapter); err != nil || n == 1 || len(t.history.Backfill) == 0 {
		return backfill, backfill, err
	}
	model, err = t.project.Parse(s, t.adapter)
	return model, backfill, err
}

// varsOf gives a run's vars: its own, over the scenario's.
func varsOf(s scenario.Scenario, moment scenario.Moment) scenario.Object {
	vars := s.Vars
	for _, member := range moment.Vars {
		vars = vars.With(member.Key, member.Value)
	}
	return vars
}

// assume lists each assumption once, however many runs make it.
func (t *timeline) assume(assumptions ...dbt.Assumption) {
	for _, a := range assumptions {
		if !slices.ContainsFunc(t.found.Assumed, func(listed dbt.Assumption) bool { return listed.Code == a.Code && listed.Name == a.Name }) {
			t.found.Assumed = append(t.found.Assumed, a)
		}
	}
}
