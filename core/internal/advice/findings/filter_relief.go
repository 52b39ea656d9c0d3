package findings

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// What a model or its project shows, by which a general note does not apply to it.

// alternatives lists the conditions that an OR offers in place of one.
func (f *filter) alternatives(c *selection.Condition) (others []*selection.Condition) {
	var search func(among []*selection.Condition)
	search = func(among []*selection.Condition) {
		for _, group := range among {
			for i, part := range group.Parts {
				if group.Kind == selection.Any && slices.Contains(selection.Leaves(group.Parts[i:i+1]), c) {
					others = slices.Concat(others, group.Parts[:i], group.Parts[i+1:])
				}
				search([]*selection.Condition{part})
			}
		}
	}
	for _, b := range f.Branches {
		search(b.Conditions)
		search(b.Side)
	}
	return selection.Leaves(others)
}

// letsLateRowsIn reports whether a condition passes a row that is older than the newest, by as much as the needs say.
func (f *filter) letsLateRowsIn(c *selection.Condition) bool {
	switch {
	case !c.Lower():
		return c.Kind == selection.AntiJoin
	case goesByArrival(c.Subject):
		return true
	case afterWatermark(c) && lookback(c) <= 0:
		return false
	}
	run := f.runs([]*selection.Condition{c})[0]
	return len(selection.Branch{}.WindowOf(c, run).Before(run.Newest.Add(-f.lateness()))) > 0
}

// fillsEmptyTable reports whether a condition passes rows while the model's table has none.
func fillsEmptyTable(c *selection.Condition) bool {
	return c.Kind == selection.AntiJoin || c.Lower() && (!afterWatermark(c) || c.Bound.Guarded)
}

// goesByArrival reports whether no row can arrive with an old value. A row can be changed long before it is loaded,
// so a name does not count where the input states another column as its load time.
func goesByArrival(v selection.Value) bool {
	if stated := loadTimeOf(v.Column); stated != "" {
		return strings.EqualFold(stated, v.Column.Name)
	}
	return marksArrival(v) || v.Column != nil && isIngestionTime(v.Column.Name)
}

func loadTimeOf(column *selection.Column) string {
	if column == nil || column.Scan == nil || column.Scan.Input == nil {
		return ""
	}
	return column.Scan.Input.LoadedAt
}

func isIngestionTime(name string) bool { return name == "_partitiontime" || name == "_partitiondate" }

// hookDeletesNewest reports whether a pre-hook takes the newest rows out of the table, which sets a watermark back.
func (f *filter) hookDeletesNewest() bool {
	model := f.Model.LaterRun()
	for _, job := range model.HookJobs(standin.New(model), dbt.PreHook) {
		sql := sqltext.Plain(job.SQL)
		script := standin.Parse(model, sql)
		if script != nil && slices.ContainsFunc(script.Statements, func(statement syntax.Statement) bool {
			return selection.DeletesNewest(model, sql, statement)
		}) {
			return true
		}
	}
	return false
}

// couldPrune reports whether the best of filters on a comparison's column might skip any part of an input.
func (f *filter) couldPrune(c *selection.Condition) bool {
	column := c.Subject.Column
	if column.Scan != nil {
		return dividedBy(column.Scan, column.Name)
	}
	name := column.Name
	if column.Computed {
		name = ""
	}
	return f.scansAny(func(scan *selection.Scan) bool { return dividedBy(scan, name) })
}

func (f *filter) scansAny(test func(*selection.Scan) bool) bool {
	return slices.ContainsFunc(f.Branches, func(b selection.Branch) bool { return slices.ContainsFunc(b.Scans, test) })
}

// dividedBy reports whether a table may be partitioned or clustered by a column, or with "" by any.
func dividedBy(scan *selection.Scan, column string) bool {
	if scan.Input == nil || scan.Input.PartitionBy == nil || isIngestionTime(column) {
		return true
	}
	by := slices.Clone(scan.Input.ClusterBy)
	if len(scan.Input.PartitionBy) > 0 {
		field, _ := scan.Input.PartitionBy.Get("field")
		name, named := field.(string)
		if !named {
			return true
		}
		by = append(by, name)
	}
	return slices.ContainsFunc(by, func(name string) bool { return column == "" || strings.EqualFold(strings.Trim(name, "` "), column) })
}
