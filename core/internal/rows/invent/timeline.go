package invent

import (
	"cmp"
	"slices"
	"time"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/isotime"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Change is a scenario's new inputs and timeline, and a sentence that says what was done.
type Change struct {
	Inputs   []scenario.Input
	Timeline []scenario.Moment
	Account  messages.Text
}

// unchanged spells out the timeline of a scenario that has none: a run a day, ending at its clock.
func unchanged(s scenario.Scenario) Change {
	c := Change{Inputs: slices.Clone(s.Inputs), Timeline: slices.Clone(s.Timeline)}
	if len(c.Timeline) > 0 {
		return c
	}
	var tables []samples.Table
	for _, input := range s.Inputs {
		table, _ := samples.Read(input) // One that cannot be read names no runs.
		tables = append(tables, table)
	}
	c.Timeline = samples.ImpliedTimeline(c.lastClock(s), tables)
	return c
}

func (c *Change) put(input scenario.Input, table samples.Table) {
	// A type stays as it was declared, which may say more than the table's name for it.
	columns := table.Declarations(input.Columns)
	for i, column := range columns {
		for _, declared := range input.Columns {
			if declared.Name == column.Name && typed.Tells(declared.Type) && typed.Named(declared.Type) == typed.Named(column.Type) {
				columns[i] = declared
			}
		}
	}
	input.Columns, input.CSV = columns, table.CSV()
	if at := slices.IndexFunc(c.Inputs, func(listed scenario.Input) bool { return dbt.SameInput(listed, input) }); at >= 0 {
		c.Inputs[at] = input
	} else {
		c.Inputs = append(c.Inputs, input)
	}
}

// lastClock is the time of the last run, or else the scenario's clock.
func (c *Change) lastClock(s scenario.Scenario) time.Time {
	now := ""
	if len(c.Timeline) > 0 {
		now = c.Timeline[len(c.Timeline)-1].Now
	}
	at, _ := isotime.Parse(cmp.Or(now, s.Run.Now, scenario.DefaultNow))
	return at
}

func (c *Change) addRun(s scenario.Scenario) {
	c.Timeline = append(c.Timeline, momentAt(c.lastClock(s).Add(day)))
}

// renumber rewrites the inputs in which a row's runs change, and drops the rows that are to go.
func (c *Change) renumber(move func(*samples.Row) (keep bool)) (dropped int, err error) {
	for _, input := range c.Inputs {
		table, err := samples.Read(input)
		if err != nil {
			return 0, err
		}
		var rows []samples.Row
		moved := false
		for _, before := range table.Rows {
			row := before
			keep := move(&row)
			if moved = moved || !keep || row.FirstRun != before.FirstRun || row.LastRun != before.LastRun; keep {
				rows = append(rows, row)
			}
		}
		if dropped += len(table.Rows) - len(rows); moved {
			c.put(input, samples.Table{Columns: table.Columns, Rows: rows})
		}
	}
	return dropped, nil
}

// AddRun adds a run, a day after the last.
func AddRun(s scenario.Scenario) Change {
	c := unchanged(s)
	c.addRun(s)
	c.Account = messages.New("samples.run_added", "run", len(c.Timeline), "now", samples.SpellTime(c.lastClock(s), typed.Timestamp))
	return c
}

// Rerun adds a run soon after the last, on the same day, that sees the same rows.
func Rerun(s scenario.Scenario) (Change, error) {
	c := unchanged(s)
	last, at := len(c.Timeline), c.lastClock(s)
	if soon := at.Add(10 * time.Minute); soon.Hour() == at.Hour() {
		at = soon
	}
	c.Timeline = append(c.Timeline, momentAt(at))
	c.Account = messages.New("samples.rerun", "run", last+1, "previous", last, "now", samples.SpellTime(at, typed.Timestamp))
	_, err := c.renumber(func(row *samples.Row) bool {
		if row.FirstRun > last {
			row.FirstRun++
		}
		if row.LastRun >= last {
			row.LastRun++
		}
		return true
	})
	return c, err
}

// RemoveRun removes a run, counted from 1, and the rows that no other run sees. Every other run sees what it saw.
func RemoveRun(s scenario.Scenario, run int) (Change, error) {
	c := unchanged(s)
	if run < 1 || run > len(c.Timeline) {
		return c, refusal(messages.New("samples.no_such_run", "run", run))
	}
	c.Timeline = slices.Delete(c.Timeline, run-1, run)
	dropped, err := c.renumber(func(row *samples.Row) bool {
		if max(row.FirstRun, 1) == run && row.LastRun == run {
			return false
		}
		if row.FirstRun > run {
			row.FirstRun--
		}
		if row.LastRun >= run {
			row.LastRun--
		}
		return true
	})
	if c.Account = messages.New("samples.run_removed", "run", run); dropped > 0 {
		c.Account = messages.New("samples.run_and_rows_removed", "run", run, "rows", dropped)
	}
	return c, err
}
