package simulate

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const mostSnapshots = 200

// connection is the dbt.Connection of one run.
type connection struct {
	*timeline
	model *dbt.Model
	jobs  int
	// sentPlaceholder says that a job had one that could not be passed over.
	sentPlaceholder bool
	trace           []rows.Statement
	// seen is each table as the last snapshot found it.
	seen map[string]engine.Contents
}

// Send executes a job.
func (c *connection) Send(job dbt.Job) (*scenario.Answer, error) {
	if c.jobs++; c.jobs > mostJobs {
		return nil, tooManyJobs()
	}
	if job.Call != "" {
		err := c.database.Call(job, engine.Path(c.model.This))
		c.snapshot(job, engine.Executed{Err: err})
		return nil, err
	}
	sql := job.SQL
	if job.Action != dbt.PreHook && job.Action != dbt.PostHook {
		sql = asFunctions(c.model, sql, c.macroCalls)
	} else if c.support == dbt.RowsTranslated {
		sql = c.withoutIdleStatements(sql)
	}
	c.sentPlaceholder = c.sentPlaceholder || diag.HasPlaceholder(sql)
	answer, err := c.database.Execute(sql, func(statement engine.Executed) { c.snapshot(job, statement) })
	if err == nil && answer == nil {
		answer = &scenario.Answer{}
	}
	return answer, locate(err, c.model)
}

// Table gives an existing table the model's layout, as the model made it.
func (c *connection) Table(relation dbt.Relation) dbt.Table {
	found, exists := c.database.Table(engine.Path(relation))
	switch {
	case !exists:
		return dbt.Table{}
	case found.View:
		return dbt.Table{Kind: dbt.ViewKind}
	case relation == c.model.This:
		return c.model.Adapter.TableFor(c.model.Config)
	}
	return dbt.Table{Kind: dbt.TableKind}
}

// Columns lists a relation's columns.
func (c *connection) Columns(relation dbt.Relation, _ string) ([]scenario.Column, error) {
	found, _ := c.database.Table(engine.Path(relation))
	return c.model.Stored(found.Columns), nil
}

// SelectColumns gives what a contract declares, or else asks the database.
func (c *connection) SelectColumns(sql string) ([]scenario.Column, error) {
	declared := c.scenario.Columns
	known := !slices.ContainsFunc(declared, func(column scenario.Column) bool {
		return column.Type == "" || diag.HasPlaceholder(column.Name+column.Type)
	})
	if len(declared) > 0 && known && c.model.Config.Contracted {
		return declared, nil
	}
	columns, err := c.database.Describe(withHeader(c.model, asFunctions(c.model, sql, c.macroCalls)))
	return columns, locate(err, c.model)
}

func withHeader(model *dbt.Model, sql string) string {
	return model.Config.Header.Text() + "\n" + sql
}

// snapshot records the model's table and its temp tables after a statement.
func (c *connection) snapshot(job dbt.Job, statement engine.Executed) {
	if !c.Trace || len(c.trace) == mostSnapshots {
		return
	}
	if c.seen == nil {
		c.seen = map[string]engine.Contents{c.model.This.Identifier: c.before}
	}
	state := scenario.Snapshot{Start: statement.Start, End: statement.End, Variables: statement.Variables, Tables: []scenario.TableState{}}
	failure, seen := statement.Err, map[string]engine.Contents{}
	for _, table := range c.ownTables() {
		name := table[len(table)-1]
		contents, err := c.database.Read(table)
		failure = cmp.Or(failure, err)
		change := compareRuns(c.seen[name], contents, keyColumns(c.model, contents))
		seen[name] = contents
		state.Tables = append(state.Tables, scenario.TableState{
			Name: name, Temporary: name != c.model.This.Identifier, Columns: nonNil(contents.Columns),
			Rows: cells(contents.Rows), Marks: change.marks, Deleted: cells(change.deleted),
		})
	}
	c.trace, c.seen = append(c.trace, rows.Statement{Snapshot: state, Job: job, Err: locate(failure, c.model)}), seen
}

// ownTables lists the model's table, and then those that dbt names after it.
func (c *connection) ownTables() [][]string {
	var own [][]string
	for _, table := range c.database.Tables() {
		if slices.Equal(table, engine.Path(c.model.This)) {
			own = slices.Insert(own, 0, table)
		} else if strings.Contains(table[len(table)-1], "__dbt_") {
			own = append(own, table)
		}
	}
	return own
}

// locate points an error in a statement at the model or an ephemeral one, if the line at fault is there just once, or else its words are.
func locate(err error, model *dbt.Model) error {
	failure, ok := errors.AsType[*diag.Error](err)
	if !ok || failure.Place.Source == nil || failure.Place.Source.Name != "" {
		return err
	}
	sql, start, end := failure.Place.Source.Text, failure.Place.Start, failure.Place.End
	lineStart := strings.LastIndexByte(sql[:start], '\n') + 1
	lineStart += len(sql[lineStart:start]) - len(strings.TrimLeft(sql[lineStart:start], " \t"))
	lineEnd := end + max(0, strings.IndexByte(sql[end:], '\n'))
	files := []*diag.Source{{Name: "model", Text: model.Scenario.Model}}
	for _, input := range model.Inlined {
		files = append(files, &diag.Source{Name: input.File(), Text: input.Model})
	}
	located := *failure
	for _, context := range [][2]int{{lineStart, lineEnd}, {start, end}} {
		sought := sql[context[0]:context[1]]
		having := slices.DeleteFunc(slices.Clone(files), func(file *diag.Source) bool { return !strings.Contains(file.Text, sought) })
		if sought != "" && len(having) == 1 && strings.Count(having[0].Text, sought) == 1 {
			text := having[0]
			at := strings.Index(text.Text, sought) + start - context[0]
			located.Place = diag.Place{Source: text, Start: at, End: at + end - start}
			return &located
		}
	}
	line, _, _ := strings.Cut(sql[lineStart:], "\n")
	located.Message, located.Place = messages.New("rows.in_statement", "problem", failure.Message, "line", abridged(line)), diag.Place{}
	return &located
}

func abridged(line string) string {
	const longest = 120
	if runes := []rune(line); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return line
}
