package simulate

import (
	"context"
	"errors"
	"slices"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// mostJobs is for one run. An hourly model that begins years back would keep the engine busy for minutes.
const mostJobs = 2000

func tooManyJobs() error { return diag.New(diag.LimitExceeded, messages.New("rows.too_many_jobs")) }

// checkJobs foretells a microbatch run's jobs from a plan of its first and its last batch, before any is executed.
func (c *connection) checkJobs() error {
	if !c.model.Config.IsMicrobatch() {
		return nil
	}
	s := c.model.Scenario
	if s.Existing = nil; c.Table(c.model.This).Kind == dbt.Absent {
		s.Existing = &scenario.Existing{Kind: "none"}
	}
	s.Placeholders = true
	model, err := c.project.Parse(dbt.WithoutLocations(s), c.adapter)
	if err != nil {
		return err
	}
	const firstAndLast = 2
	plan, perBatch := model.Run(standin.New(model), firstAndLast), 1
	if plan.Err == nil && len(plan.Jobs) > 0 {
		last := plan.Jobs[len(plan.Jobs)-1].Batch
		// Hooks run once, and not in every batch.
		perBatch = len(slices.DeleteFunc(plan.Jobs, func(job dbt.Job) bool {
			return job.Batch != last || job.Action == dbt.PreHook || job.Action == dbt.PostHook
		}))
	}
	if (plan.Batches-1)*perBatch >= mostJobs {
		return tooManyJobs()
	}
	return nil
}

func checkRunCount(count int) error {
	if count > samples.MaxRuns {
		return diag.New(diag.LimitExceeded, messages.New("rows.too_many_runs", "count", count))
	}
	return nil
}

// limited is the way to the engine. Once a query has outlasted the engine's limit, every later one fails at once,
// so that no caller who passes over an error can wait for the same query again.
type limited struct{ *Simulator }

func (t limited) Query(sql string) ([][]*string, error) {
	if t.timeUp != nil {
		return nil, t.timeUp
	}
	rows, err := t.Engine.Query(sql)
	if errors.Is(err, context.DeadlineExceeded) {
		err = diag.New(diag.LimitExceeded, messages.New("rows.engine_deadline"))
	}
	if diag.CodeOf(err) == diag.LimitExceeded {
		t.timeUp = err
	}
	return rows, err
}
