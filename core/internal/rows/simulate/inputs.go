package simulate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/isotime"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// schedule gives the runs to make, once the inputs and the timeline are known to make sense together.
// Its refusals are no part of reading a scenario, so a stored one that earns them still opens.
func (t *timeline) schedule(model *dbt.Model) ([]scenario.Moment, error) {
	moments := t.history.Runs
	if moments == nil {
		moments = t.scenario.Timeline
	}
	if err := cmp.Or(checkRunCount(len(moments)), checkOrder(moments), checkListedOnce(t.scenario.Inputs), checkRelations(model)); err != nil {
		return nil, err
	}
	tables, err := t.readSamples(model)
	if err != nil {
		return nil, err
	}
	if len(moments) == 0 {
		if err := checkRunCount(lastRunNamed(tables)); err != nil {
			return nil, err
		}
		moments = samples.ImpliedTimeline(model.Now, tables)
		message := messages.New("rows.assumed_timeline", "count", len(moments), "now", moments[len(moments)-1].Now)
		t.assume(dbt.Assumption{Code: "timeline", Message: message})
	}
	for i, table := range tables {
		if at := slices.IndexFunc(table.Rows, func(row samples.Row) bool { return row.FirstRun > len(moments) }); at >= 0 {
			return nil, diag.New(diag.InvalidScenario,
				messages.New("rows.unseen_row", "input", model.Inputs[i].Name(), "row", at+1, "first", table.Rows[at].FirstRun, "last", len(moments)))
		}
	}
	return moments, nil
}

func lastRunNamed(tables []samples.Table) (last int) {
	for _, table := range tables {
		for _, row := range table.Rows {
			last = max(last, row.FirstRun, row.LastRun)
		}
	}
	return last
}

func checkOrder(moments []scenario.Moment) error {
	for i := 1; i < len(moments); i++ {
		above, now := cmp.Or(moments[i-1].Now, scenario.DefaultNow), cmp.Or(moments[i].Now, scenario.DefaultNow)
		earlier, _ := isotime.Parse(above) // The scenario is valid.
		if later, _ := isotime.Parse(now); later.Before(earlier) {
			return diag.New(diag.InvalidScenario, messages.New("rows.runs_out_of_order", "number", i+1, "index", i, "now", now, "previous", above))
		}
	}
	return nil
}

func checkListedOnce(inputs []scenario.Input) error {
	listed := map[[4]string]int{}
	for i, input := range inputs {
		id := [4]string{input.Ref, input.Source, input.Table, input.Relation}
		if first, twice := listed[id]; twice {
			return diag.New(diag.InvalidScenario, messages.New("rows.input_twice", "input", samples.Name(input), "first", first, "second", i))
		}
		listed[id] = i
	}
	return nil
}

// checkRelations refuses a relation that is no table's name, or is another spelling of an input above it.
func checkRelations(model *dbt.Model) error {
	for i, input := range model.Scenario.Inputs {
		if input.Relation == "" {
			continue
		}
		path := dbt.RelationPath(input.Relation)
		if slices.Contains(path, "") || strings.ContainsAny(input.Relation, "{}();") || model.SameTable(model.RelationAt(path), model.This) {
			return diag.New(diag.InvalidScenario, messages.New("rows.bad_relation", "index", i, "found", samples.Excerpt(input.Relation)))
		}
		if first := model.InputAt(path); first != nil && !dbt.SameInput(first.Input, input) {
			return diag.New(diag.InvalidScenario, messages.New("rows.relation_twice", "index", i, "other", first.Name()))
		}
	}
	return nil
}

// readSamples reads the rows of each of the model's inputs.
func (t *timeline) readSamples(model *dbt.Model) (tables []samples.Table, err error) {
	needsRows := func(input dbt.Input) error {
		return diag.New(NeedsRows, messages.New("rows.needs_rows", "input", input.Name()))
	}
	rows := 0
	for _, input := range model.Inputs {
		_, given := t.history.Rows[input.Name()]
		if given = given || input.CSV != ""; !given && len(input.Columns) == 0 {
			return nil, needsRows(input)
		}
		table, err := t.samples(input)
		if err != nil {
			return nil, err
		}
		if rows += len(table.Rows); rows > samples.MaxRows {
			return nil, diag.New(diag.LimitExceeded, messages.New("rows.too_many_rows"))
		}
		if !given {
			t.found.Unsupplied = cmp.Or(t.found.Unsupplied, input.Name())
		} else if len(table.Rows) == 0 {
			t.assume(dbt.Assumption{Code: "empty_input", Name: input.Name(), Message: messages.New("rows.assumed_empty", "input", input.Name())})
		}
		t.recordReading(input, table)
		tables = append(tables, table)
	}
	if rows == 0 && len(tables) > 0 {
		return nil, needsRows(model.Inputs[0])
	}
	return tables, nil
}

func (t *timeline) samples(input dbt.Input) (samples.Table, error) {
	if table, given := t.history.Rows[input.Name()]; given {
		return table, nil
	}
	return t.project.Samples(input.Input)
}

// loadInputs gives each input the rows that run n sees.
func (t *timeline) loadInputs(model *dbt.Model, n int) error {
	for _, input := range model.Inputs {
		table, err := t.samples(input)
		if err == nil {
			err = t.database.Load(engine.Path(input.Relation), t.inputColumns(model, input, table.Columns), table.At(n))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// inputColumns gives an input's columns as the warehouse's catalog would have them.
func (t *timeline) inputColumns(model *dbt.Model, input dbt.Input, read []scenario.Column) []scenario.Column {
	columns, declared := slices.Clone(read), make([]string, len(read))
	for i, column := range input.Columns {
		if at := samples.ColumnAt(columns, strings.TrimSpace(input.Known[i].Name)); at >= 0 && typed.Tells(column.Type) {
			declared[at] = column.Type
		}
	}
	for i, column := range columns {
		columns[i].Type = t.database.LoadedType(column.Type, declared[i])
		// A name that the model quotes is taken to have been created so.
		if quote := model.Traits.Quote; !strings.Contains(model.Scenario.Model, quote+column.Name+quote) {
			columns[i].Name = model.Traits.Dialect.Fold(column.Name, false)
		}
	}
	return columns
}
