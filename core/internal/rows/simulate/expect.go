package simulate

import (
	"errors"
	"slices"
	"strconv"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// expected reads the table that run n must leave, whose columns are among those given.
// It goes through the database, so that each value is spelled as the table's own are.
func (t *timeline) expected(model *dbt.Model, n int, csv string, columns []scenario.Column) (engine.Contents, error) {
	columns = slices.Clone(columns)
	for i, column := range columns {
		if isUnrun(column) {
			columns[i].Type = string(typed.String)
		}
	}
	unreadable := func(problem messages.Text) error {
		return diag.New(diag.InvalidScenario, messages.New("rows.expect_unreadable", "index", n-1, "number", n, "problem", problem))
	}
	table, problem := samples.ReadAmong(csv, columns)
	if !problem.IsZero() {
		return engine.Contents{}, unreadable(problem)
	}
	for i, column := range table.Columns {
		table.Columns[i].Type = t.database.LoadedType(column.Type, columns[samples.ColumnAt(columns, column.Name)].Type)
	}
	path := []string{model.Target.Database, "increlab", "expected"}
	if err := t.database.Load(path, table.Columns, table.At(n)); err != nil {
		if failure, ours := errors.AsType[*diag.Error](err); ours && failure.Code != diag.LimitExceeded {
			err = unreadable(failure.Message)
		}
		return engine.Contents{}, err
	}
	t.assume(dbt.Assumption{Code: "expect", Name: strconv.Itoa(n), Message: messages.New("rows.assumed_expect", "number", n)})
	return t.database.Read(path)
}

// asCSVHasThem reads an empty text as NULL, since CSV spells both alike.
func asCSVHasThem(rows []engine.Row) []engine.Row {
	rows = slices.Clone(rows)
	for r := range rows {
		rows[r].Cells = slices.Clone(rows[r].Cells)
		for i, cell := range rows[r].Cells {
			if cell != nil && *cell == "" {
				rows[r].Cells[i] = nil
			}
		}
	}
	return rows
}
