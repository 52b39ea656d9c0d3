package simulate

import (
	"cmp"
	"time"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/simulate/volatile"
	"github.com/increlab/increlab/core/scenario"
)

// refresh is what the model gives when it is run whole: not incremental, and with no batch's filter.
type refresh struct {
	engine.Contents
	err            error
	hasPlaceholder bool
	volatile       volatile.Parts
	// expected says that the run's own expect stands in its place.
	expected bool
}

func (t *timeline) refresh(model *dbt.Model) (whole refresh) {
	link := readOnly{&connection{timeline: t, model: model}}
	// This transaction is never committed.
	if err := link.Begin(); err != nil {
		return refresh{err: err}
	}
	defer func() { whole.err = cmp.Or(whole.err, link.Release()) }()
	sql, err := model.CompileWhole(link)
	if err != nil {
		return refresh{err: err}
	}
	t.database.Prepare(func() []string { return model.PreHooksWhole(link) })
	t.macroCalls = macroCalls(model, sql)
	sql = asFunctions(model, sql, t.macroCalls)
	script := withHeader(model, sql)
	whole.hasPlaceholder = diag.HasPlaceholder(script)
	if whole.Contents, err = t.database.Select(script); err != nil {
		whole.err = locate(err, model)
		return whole
	}
	whole.volatile = volatile.Find(model, sql, t.anotherDay(model))
	return whole
}

// anotherDay is the model's SELECT under a clock that differs in every part, or "" if that cannot be had.
// What differs from today's is what the Jinja takes from the clock.
func (t *timeline) anotherDay(model *dbt.Model) string {
	other, err := model.At(model.Now.AddDate(1, 1, 1).Add(time.Hour + time.Minute + time.Second))
	if err != nil {
		return ""
	}
	sql, _ := other.CompileWhole(readOnly{&connection{timeline: t, model: other}})
	return asFunctions(model, sql, t.macroCalls)
}

// readOnly is a warehouse without the model's table, which answers the model's queries and changes nothing.
type readOnly struct{ *connection }

func (r readOnly) Table(relation dbt.Relation) dbt.Table {
	if relation == r.model.This {
		return dbt.Table{}
	}
	return r.connection.Table(relation)
}

func (r readOnly) Send(job dbt.Job) (*scenario.Answer, error) {
	if !job.Fetch || !r.database.OnlyReads(job.SQL) {
		return &scenario.Answer{}, nil
	}
	answer, err := r.database.Execute(job.SQL, nil)
	return answer, locate(err, r.model)
}
