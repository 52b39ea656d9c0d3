package rowsview

import (
	"cmp"
	"slices"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// MaxRows is the most that one table draws in the page.
const MaxRows = 300

// What a line can say of a row, besides a RowMark's own words.
const (
	deleted = "deleted"
	missing = "missing"
)

// Table is rows with what happened to them.
type Table struct {
	Columns []scenario.Column
	Rows    []scenario.Row
	Marks   []scenario.RowMark
	// DeletedFrom has the partition of each of Deleted, where that is known.
	Deleted     []scenario.Row
	DeletedFrom []string
	Missing     []scenario.Row
}

// AfterRun is the model's table after a run. Faults are left out where the verdict does not count them.
func AfterRun(run scenario.RunResult, verdict Verdict) Table {
	table := Table{run.Columns, run.Rows, run.Marks, run.Deleted, run.DeletedFrom, run.Missing}
	if verdict.Kind == Unknown {
		table.Missing, table.Marks = nil, slices.Clone(run.Marks)
		for i := range table.Marks {
			table.Marks[i].Fault = ""
		}
	}
	return table
}

// AfterStatement is a table part of the way through a run.
func AfterStatement(state scenario.TableState) Table {
	return Table{Columns: state.Columns, Rows: state.Rows, Marks: state.Marks, Deleted: state.Deleted}
}

// Size counts the lines that the table would have with no limit.
func (t Table) Size() int { return len(t.Rows) + len(t.Deleted) + len(t.Missing) }

// section orders a table's groups. Only partitions have more than one.
type section int

const (
	missingRows section = iota
	partitions
	deletedRows
)

type groupKey struct {
	section   section
	partition string
}

type line struct {
	groupKey
	row           scenario.Row
	change, fault string
}

type group struct {
	groupKey
	lines []line
}

func (t Table) lines() []line {
	lines := make([]line, 0, t.Size())
	for i, row := range t.Rows {
		var mark scenario.RowMark
		if i < len(t.Marks) {
			mark = t.Marks[i]
		}
		lines = append(lines, line{groupKey{partitions, mark.Partition}, row, mark.Change, mark.Fault})
	}
	for i, row := range t.Deleted {
		key := groupKey{section: deletedRows}
		if i < len(t.DeletedFrom) {
			key = groupKey{partitions, t.DeletedFrom[i]}
		}
		lines = append(lines, line{key, row, deleted, ""})
	}
	for _, row := range t.Missing {
		lines = append(lines, line{groupKey{section: missingRows}, row, "", missing})
	}
	return lines
}

// mostTelling picks the most lines that are drawn: the faults, each kind in turn so that none crowds out another, then the changes.
func mostTelling(lines []line, most int) []line {
	byFault, faults := map[string][]line{}, []string{missing, "repeated", "stale"}
	var changed, rest []line
	for _, l := range lines {
		switch {
		case slices.Contains(faults, l.fault):
			byFault[l.fault] = append(byFault[l.fault], l)
		case l.change != "":
			changed = append(changed, l)
		default:
			rest = append(rest, l)
		}
	}
	var picked []line
	for turn := range most {
		for _, fault := range faults {
			if turn < len(byFault[fault]) {
				picked = append(picked, byFault[fault][turn])
			}
		}
	}
	return slices.Concat(picked, changed, rest)[:most]
}

// groups are in the order of their partitions, except that a table cut short leads with those that have faults.
func (t Table) groups(most int) []group {
	lines, cut := t.lines(), t.Size() > most
	if cut {
		lines = mostTelling(lines, most)
	}
	var groups []group
	index := map[groupKey]int{}
	for _, l := range lines {
		if _, found := index[l.groupKey]; !found {
			index[l.groupKey] = len(groups)
			groups = append(groups, group{groupKey: l.groupKey})
		}
		at := index[l.groupKey]
		groups[at].lines = append(groups[at].lines, l)
	}
	urgency := func(g group) int {
		if cut && g.lines[0].fault != "" {
			return 0
		}
		return 1
	}
	slices.SortFunc(groups, func(a, b group) int {
		return cmp.Or(cmp.Compare(a.section, b.section), urgency(a)-urgency(b), comparePartitions(a.partition, b.partition))
	})
	return groups
}

// Line is a row of a table, for those that draw it otherwise than as HTML.
type Line struct {
	// Cells are spelled so that none can be taken for NULL, which is nil.
	Cells scenario.Row
	// Partition is "" where there is none, or it is not known.
	Partition string
	// Change and Fault are zero for a row that was left alone, and for one that is right.
	Change Change
	Fault  messages.Text
	// Deleted says that the table held the row before.
	Deleted bool
}

// Lines are at most so many of the table's, in the order of HTML. Faults are the last to be left out.
func (t Table) Lines(most int) (lines []Line) {
	for _, g := range t.groups(most) {
		for _, l := range g.lines {
			drawn := Line{Cells: slices.Clone(l.row), Partition: l.partition, Change: changeNamed(l.change), Fault: faultLabel(l.fault)}
			drawn.Deleted = l.change == deleted
			for i, value := range l.row {
				if value != nil {
					drawn.Cells[i] = new(spell(*value))
				}
			}
			lines = append(lines, drawn)
		}
	}
	return lines
}

// Faults counts the lines that are missing, repeated or stale.
func (t Table) Faults() int {
	count := len(t.Missing)
	for _, mark := range t.Marks {
		if mark.Fault != "" {
			count++
		}
	}
	return count
}
