package simulate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// difference is how a table differs from a full refresh.
type difference struct {
	key key
	// table and wanted are the two sides, in the table's columns.
	table, wanted []engine.Row
	// missing and lost index wanted; the others index table. lost are the missing rows that have no older version there.
	missing, lost          []int
	extra, repeated, stale []int
}

func differ(table, wanted []engine.Row, k key) difference {
	d := difference{table: table, wanted: wanted, key: k}
	d.missing, d.extra = cancel(wanted, table, allOf(wanted), allOf(table), whole, nil)
	right := map[string]bool{}
	for _, row := range wanted {
		right[identity(row.Cells)] = true
	}
	for _, i := range d.extra {
		if right[identity(table[i].Cells)] {
			d.repeated = append(d.repeated, i)
		} else {
			d.stale = append(d.stale, i)
		}
	}
	d.lost, _ = cancel(wanted, table, d.missing, d.stale, k.of, nil)
	return d
}

// judge describes the table after a run.
func (t *timeline) judge(model *dbt.Model, after engine.Contents, whole refresh, failure error) rows.Run {
	change := compareRuns(t.before, after, keyColumns(model, after))
	result := scenario.RunResult{
		Columns: nonNil(after.Columns), Rows: cells(after.Rows), Missing: []scenario.Row{}, Extra: []scenario.Row{},
		Marks: change.marks, Deleted: cells(change.deleted), Touched: change.touched,
	}
	for _, row := range change.deleted {
		result.DeletedFrom = append(result.DeletedFrom, row.Partition)
	}
	compared := t.compared(after, whole, &result)
	table := project(after, compared)
	if whole.expected {
		table = asCSVHasThem(table)
	}
	d := differ(table, project(whole.Contents, compared), keyColumns(model, engine.Contents{Columns: compared}))
	var causes []scenario.Cause
	if whole.err == nil && !whole.volatile.PicksRows {
		d.describe(&result, project(whole.Contents, after.Columns))
		causes = evidence{
			difference: d, model: model, Behaviour: t.behaviour(model), columns: compared, failure: failure, everHeld: t.everHeld,
			ambiguous: t.database.Ambiguous(),
		}.causes()
	}
	if whole.expected && failure == nil {
		// A cause tells how the table came to differ from a full refresh.
		causes = nil
	}
	for _, row := range table {
		t.everHeld[identity(row.Cells)] = true
	}
	if result.NoVerdict = t.withheld(result, whole, failure); result.NoVerdict == nil {
		result.Verdict = &scenario.Verdict{Lost: len(d.lost), Repeated: len(d.repeated), Stale: len(d.stale), Causes: causes}
	} else if failure != nil {
		result.NoVerdict.Causes = causes
	}
	t.unfaithful = t.unfaithful || slices.Contains([]string{duck.UnsupportedSQL, diag.Unsupported}, diag.CodeOf(failure))
	return rows.Run{RunResult: result, Err: failure}
}

// compared gives the columns that count. One that is left out keeps its place, under a name that no column has, and so reads as NULL.
func (t *timeline) compared(after engine.Contents, whole refresh, result *scenario.RunResult) []scenario.Column {
	compared := slices.Clone(after.Columns)
	for i, column := range after.Columns {
		why, unrun := whole.Unrun[strings.ToLower(column.Name)]
		if !unrun {
			why, unrun = after.Unrun[strings.ToLower(column.Name)]
		}
		switch {
		case unrun:
			compared[i].Name, result.LeftOut = "", append(result.LeftOut, column.Name)
			message := messages.New("rows.column_not_run", "column", column.Name, "reason", why)
			t.assume(dbt.Assumption{Code: "column_not_run", Name: column.Name, Message: message})
		case whole.expected && samples.ColumnAt(whole.Columns, column.Name) < 0:
			compared[i].Name = ""
		case whole.volatile.Has(column.Name):
			compared[i].Name, result.LeftOut = "", append(result.LeftOut, column.Name)
			t.assume(dbt.Assumption{Code: "column_left_out", Name: column.Name, Message: messages.New("rows.left_out", "column", column.Name)})
		}
	}
	return compared
}

// withheld says why a run proves nothing, or is nil.
func (t *timeline) withheld(result scenario.RunResult, whole refresh, failure error) *scenario.NoVerdict {
	var code string
	switch same := len(result.Missing)+len(result.Extra) == 0; {
	case failure != nil:
		code = "run_failed"
	case t.unfaithful:
		code = "after_unsupported"
	case whole.volatile.PicksRows:
		code = "random_rows"
	case same && whole.expected && !slices.ContainsFunc(whole.Columns, func(c scenario.Column) bool { return !slices.Contains(result.LeftOut, c.Name) }):
		code = "no_columns"
	case whole.expected:
		return nil
	case same && t.found.Unsupplied != "":
		code = "empty_input"
	case same && len(t.everHeld) == 0:
		code = "empty_table"
	case same && len(result.LeftOut) == len(result.Columns):
		code = "no_columns"
	default:
		return nil
	}
	return &scenario.NoVerdict{Code: code}
}

// describe fills in the rows that differ. wanted is the full refresh, with no column left out.
func (d difference) describe(result *scenario.RunResult, wanted []engine.Row) {
	for _, i := range d.missing {
		result.Missing = append(result.Missing, wanted[i].Cells)
	}
	for _, i := range d.extra {
		result.Extra, result.Marks[i].Fault = append(result.Extra, result.Rows[i]), "stale"
	}
	for _, i := range d.repeated {
		result.Marks[i].Fault = "repeated"
	}
}
