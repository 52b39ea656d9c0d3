package simulate

import (
	"errors"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// recordReading keeps the types that an input was read with, and assumes those that are in doubt.
func (t *timeline) recordReading(input dbt.Input, table samples.Table) {
	t.found.Inputs = append(t.found.Inputs, scenario.InputTable{Name: input.Name(), Columns: table.Columns})
	for _, column := range table.Columns {
		if column.Type == string(typed.JSON) && t.adapter.Traits().Dialect == syntax.GoogleSQL {
			t.jsonAsText = true
			message := messages.New("rows.json_as_text", "input", input.Name(), "column", column.Name)
			t.assume(dbt.Assumption{Code: "column_type", Name: input.Name() + "." + column.Name, Message: message})
		}
	}
	for _, note := range table.Notes {
		message := messages.New("samples.in_input", "input", input.Name(), "problem", note.Message)
		t.assume(dbt.Assumption{Code: "column_type", Name: input.Name() + "." + table.Columns[note.Column].Name, Message: message})
	}
}

// doubted takes back the claim that BigQuery would reject a statement, where that may only be for JSON having been read as text.
func (t *timeline) doubted(failure error) error {
	rejection, ours := errors.AsType[*diag.Error](failure)
	if !t.jsonAsText || !ours || rejection.Code != duck.QueryError || !strings.Contains(rejection.Message.In(messages.English), string(typed.String)) {
		return failure
	}
	return diag.New(duck.UnsupportedSQL, messages.New("rows.maybe_json", "problem", rejection.Message)).At(rejection.Place)
}
