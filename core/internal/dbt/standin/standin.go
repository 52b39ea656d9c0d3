// Package standin pretends to be the warehouse when nothing is executed.
// It accepts every job, answers from the scenario, and keeps the catalog that the jobs would leave.
package standin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Warehouse is a dbt.Connection for one run of one model.
type Warehouse struct {
	// Answer gives the result of a job whose result dbt reads, or nil. By default it comes from Answers.
	Answer func(job dbt.Job) *scenario.Answer
	// Answers are the scenario's.
	Answers *dbt.Answers

	model *dbt.Model
	// The catalog is the inputs and the model's own table, beneath what the jobs have changed. Most runs send no job.
	inputs  []dbt.Input
	own     *table
	changed map[dbt.Relation]*table
	// heard are the positional answers that the model's own queries have had in this run.
	heard []scenario.Answer
}

type table struct {
	dbt.Table
	// columns is nil until somebody states or changes them. Until then they are the SELECT's.
	columns []scenario.Column
}

// New returns the warehouse that the model's scenario describes.
func New(model *dbt.Model) *Warehouse {
	w := &Warehouse{model: model, inputs: model.Inputs, own: existing(model)}
	w.Answers = dbt.NewAnswers(model.Scenario.Answers, model.Traits.Dialect)
	w.Answer = func(job dbt.Job) *scenario.Answer { return w.Answers.At(w.Answers.Take(job.SQL)) }
	return w
}

// find gives nil for a relation that does not exist.
func (w *Warehouse) find(relation dbt.Relation) *table {
	if relation == w.model.This {
		return w.own
	}
	if found, changed := w.changed[relation]; changed {
		return found
	}
	for i := len(w.inputs) - 1; i >= 0; i-- {
		if w.inputs[i].Relation == relation {
			return &table{Table: dbt.Table{Kind: dbt.TableKind}, columns: w.model.Stored(w.inputs[i].Known)}
		}
	}
	return nil
}

// put drops a relation if t is nil.
func (w *Warehouse) put(relation dbt.Relation, t *table) {
	switch {
	case relation == w.model.This:
		w.own = t
	case w.changed == nil:
		w.changed = map[dbt.Relation]*table{relation: t}
	default:
		if delete(w.changed, relation); t != nil || w.find(relation) != nil {
			w.changed[relation] = t
		}
	}
}

// Bound lists the answers that name their queries.
func Bound(answers []scenario.Answer) []scenario.Answer {
	return slices.DeleteFunc(slices.Clone(answers), func(answer scenario.Answer) bool { return answer.SQL == "" })
}

func existing(model *dbt.Model) *table {
	given := model.Scenario.Existing
	switch {
	case given == nil && model.Config.Materialized == "view":
		return &table{Table: dbt.Table{Kind: dbt.ViewKind}}
	case given == nil:
		return &table{Table: model.Adapter.TableFor(model.Config)}
	case given.Kind == "none":
		return nil
	}
	found := &table{Table: dbt.Table{Kind: dbt.Kind(cmp.Or(given.Kind, "table")), ClusterBy: given.ClusterBy}}
	if len(given.PartitionBy) > 0 {
		found.PartitionBy, _ = python.FromJSON(given.PartitionBy).(*jinja.Dict)
	}
	found.columns = given.Columns
	return found
}

// Send applies a job to the catalog.
func (w *Warehouse) Send(job dbt.Job) (*scenario.Answer, error) {
	current := w.find(job.Relation)
	switch {
	case job.Creates != nil:
		w.put(job.Relation, &table{Table: *job.Creates})
	case job.Drops:
		w.put(job.Relation, nil)
	case job.RenamesTo != "":
		w.put(job.Relation, nil)
		w.put(job.Relation.Named(job.RenamesTo), current)
	case job.NewColumns != nil && current != nil:
		current.columns = nil
		w.put(job.Relation, current)
		for _, column := range job.NewColumns {
			current.columns = append(current.columns, scenario.Column{Name: column.Name, Type: column.Type})
		}
	case job.Fetch:
		answer := w.Answer(job)
		if answer != nil && answer.SQL == "" && job.Guess == nil && len(answer.Columns) > 0 {
			w.heard = append(w.heard, *answer)
		}
		return answer, nil
	}
	return nil, nil
}

// Table looks a relation up in the catalog.
func (w *Warehouse) Table(relation dbt.Relation) dbt.Table {
	if found := w.find(relation); found != nil {
		return found.Table
	}
	return dbt.Table{}
}

// Columns lists a relation's columns. A relation that does not exist has none.
func (w *Warehouse) Columns(relation dbt.Relation, compiled string) ([]scenario.Column, error) {
	found := w.find(relation)
	switch {
	case found == nil && relation == w.model.This:
		return nil, nil
	case found != nil && len(found.columns) > 0:
		return found.columns, nil
	case found == nil || found.Select == "" && relation != w.model.This:
		return nil, dbt.UnknownColumns(relation)
	}
	columns, err := w.columnsOf(found, compiled)
	return slices.DeleteFunc(slices.Clone(columns), func(column scenario.Column) bool {
		return strings.EqualFold(column.Name, found.Without)
	}), err
}

// columnsOf takes the table that this run found to have the columns of a first run, or failing that, of this one.
func (w *Warehouse) columnsOf(found *table, compiled string) ([]scenario.Column, error) {
	if found.Select != "" || len(w.model.Scenario.Columns) > 0 {
		return w.SelectColumns(found.Select)
	}
	// Once the model is rendered, the remaining answers are to dbt's own questions, and no use to a first run.
	answers := append(Bound(w.model.Scenario.Answers), w.heard...)
	if compiled == "" {
		answers = w.model.Scenario.Answers
	}
	first, compileErr := firstRun(w.model, answers)
	if compileErr == nil {
		if columns, err := w.SelectColumns(first); err == nil || compiled == "" {
			return columns, err
		}
	}
	return w.SelectColumns(compiled)
}

// FirstRun compiles the model as it is on a first run, whole.
func FirstRun(model *dbt.Model) (string, error) {
	return firstRun(model, model.Scenario.Answers)
}

func firstRun(model *dbt.Model, answers []scenario.Answer) (string, error) {
	empty := New(model)
	empty.Answers = dbt.NewAnswers(answers, model.Traits.Dialect)
	empty.own = nil
	return model.CompileWhole(empty)
}

// SelectColumns gives the scenario's columns, or else infers them.
func (w *Warehouse) SelectColumns(sql string) ([]scenario.Column, error) {
	if given := w.model.Scenario.Columns; len(given) > 0 {
		return given, nil
	}
	inferred, err := Infer(w.model, sql)
	if err != nil {
		return nil, err
	}
	if len(inferred.Gaps) > 0 {
		return nil, diag.New(dbt.NeedsColumns, messages.New("dbt.needs_columns", "reason", inferred.Gaps[0].Message))
	}
	return slices.Clone(inferred.Columns), nil
}
