package sampled

import (
	"cmp"
	"slices"
	"time"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/isotime"
	"github.com/increlab/increlab/core/internal/rows"
	"github.com/increlab/increlab/core/internal/rows/simulate"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/scenario"
)

// withoutWaived is the sample history with the waived events undone, and those of them that it had.
func (q Question) withoutWaived(cache *analysis.Cache, runs []rows.Run) (simulate.History, []scenario.Event) {
	history := simulate.History{Rows: map[string]samples.Table{}}
	for _, run := range runs {
		history.Runs = append(history.Runs, run.Moment)
	}
	project, err := dbt.Load(q.Before, cache)
	if err != nil {
		return history, nil
	}
	met := map[scenario.Event]bool{}
	for _, input := range q.Before.Inputs {
		at := slices.IndexFunc(q.Roles, func(role scenario.Input) bool { return dbt.SameInput(role, input) })
		table, err := project.Samples(input)
		// An input without times is a lookup, whose change cannot be waived.
		if at < 0 || input.CSV == "" || err != nil || q.Roles[at].EventTime+q.Roles[at].LoadedAt == "" {
			continue
		}
		u := undoing{Question: q, role: q.Roles[at], columns: table.Columns, runs: history.Runs, met: met}
		table.Rows = u.undo(table.Rows)
		history.Rows[samples.Name(input)] = table
	}
	return history, slices.DeleteFunc(scenario.Events(), func(event scenario.Event) bool { return !met[event] })
}

// undoing takes the waived events out of one input's rows.
type undoing struct {
	Question
	role    scenario.Input
	columns []scenario.Column
	runs    []scenario.Moment
	met     map[scenario.Event]bool
}

// undo leaves a late row out, and lets a row that was changed or deleted stay as it was.
func (u undoing) undo(given []samples.Row) (kept []samples.Row) {
	for rest := slices.SortedStableFunc(slices.Values(given), func(a, b samples.Row) int { return cmp.Compare(a.FirstRun, b.FirstRun) }); len(rest) > 0; {
		var versions []samples.Row
		versions, rest = u.nextVersions(rest)
		if u.isLate(versions[0]) && u.waives(scenario.LateRow) {
			continue
		}
		kept = append(kept, versions[0])
		for _, next := range versions[1:] {
			last, event := &kept[len(kept)-1], scenario.Update
			if u.cell(*last, u.role.EventTime) != u.cell(next, u.role.EventTime) {
				event = scenario.MovedRow
			}
			if u.waives(event) {
				last.LastRun = next.LastRun
			} else {
				kept = append(kept, next)
			}
		}
		if last := &kept[len(kept)-1]; last.LastRun > 0 && last.LastRun < len(u.runs) && u.waives(scenario.Delete) {
			last.LastRun = 0
		}
	}
	return kept
}

// nextVersions takes the first row off, with each that takes its place in turn.
func (u undoing) nextVersions(sorted []samples.Row) (versions, rest []samples.Row) {
	for at := 0; at >= 0; {
		last := sorted[at]
		versions, sorted = append(versions, last), slices.Delete(sorted, at, at+1)
		at = slices.IndexFunc(sorted, func(next samples.Row) bool {
			return last.LastRun > 0 && next.FirstRun == last.LastRun+1 && u.areOneRow(last, next)
		})
	}
	return versions, sorted
}

// areOneRow goes by the event time where there is no key.
func (u undoing) areOneRow(a, b samples.Row) bool {
	names := []string(u.role.Key)
	if len(names) == 0 {
		names = []string{u.role.EventTime}
	}
	return !slices.ContainsFunc(names, func(name string) bool { return u.cell(a, name) != u.cell(b, name) })
}

// isLate reports whether the run before a row's first came more than the needs' late days after the row's time.
func (u undoing) isLate(row samples.Row) bool {
	text := u.cell(row, u.role.EventTime)
	happened, known := isotime.Parse(text)
	if !known || row.FirstRun < 2 || row.FirstRun > len(u.runs) {
		return false
	}
	if len(text) == len(time.DateOnly) {
		happened = happened.AddDate(0, 0, 1).Add(-time.Second)
	}
	missed, _ := isotime.Parse(cmp.Or(u.runs[row.FirstRun-2].Now, scenario.DefaultNow)) // The scenario is valid.
	return happened.AddDate(0, 0, u.Before.Needs.LateDays).Before(missed)
}

// waives also notes that the rows have the event.
func (u undoing) waives(event scenario.Event) bool {
	u.met[event] = slices.Contains(u.Waived, event)
	return u.met[event]
}

func (u undoing) cell(row samples.Row, name string) string {
	at := samples.ColumnAt(u.columns, name)
	if at < 0 || row.Cells[at] == nil {
		return ""
	}
	return *row.Cells[at]
}
