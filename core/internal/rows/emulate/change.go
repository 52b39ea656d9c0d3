package emulate

import (
	"slices"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/rows/translate"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

// The aliases in DuckDB of the two sides of a statement.
const (
	targetAlias = "target"
	sourceAlias = "source"
)

// target finds the table that a statement changes.
func (j *job) target(n *syntax.Source) (*table, translate.Range, error) {
	path, ok := n.Of.(*syntax.Path)
	if !ok {
		return nil, translate.Range{}, j.at(n, duck.Unsupported(j.text(n)))
	}
	t, err := j.writable(path.Names())
	if err == nil {
		err = t.checkChangeable()
	}
	if err != nil {
		return nil, translate.Range{}, j.at(path, err)
	}
	return t, translate.Range{Alias: aliasOf(n), DuckAlias: targetAlias, Columns: t.visible()}, nil
}

func aliasOf(n *syntax.Source) string {
	if n.Alias != nil {
		return n.Alias.Text
	}
	if path, ok := n.Of.(*syntax.Path); ok {
		return path.Parts[len(path.Parts)-1].Text
	}
	return ""
}

// positions finds named columns among the assignable ones. No names stand for every ordinary column.
func (j *job) positions(t *table, names []*syntax.Name) ([]int, error) {
	if names == nil {
		if t.partitions.byIngestion() {
			return nil, duck.Reject(messages.New("emulate.ingestion_needs_columns"))
		}
		return firstPositions(len(t.columns)), nil
	}
	var positions []int
	for _, name := range names {
		i := indexOf(t.assignable(), name.Text)
		switch {
		case i < 0:
			return nil, j.at(name, t.noColumn(name.Text))
		case slices.Contains(positions, i):
			return nil, j.reject(name, messages.New("emulate.assigned_twice", "column", name.Text))
		}
		positions = append(positions, i)
	}
	return positions, nil
}

func firstPositions(count int) []int {
	positions := make([]int, count)
	for i := range positions {
		positions[i] = i
	}
	return positions
}

// insertedRows gives the rows of a query or of VALUES in t's stored shape.
func (j *job) insertedRows(t *table, positions []int, n *syntax.Query) (string, error) {
	if values, ok := n.Body.(*syntax.Values); ok && n.Rest == nil {
		rows := make([]string, len(values.Rows))
		for i, tuple := range values.Rows {
			row, err := j.tupleRow(t, positions, tuple)
			if err != nil {
				return "", err
			}
			rows[i] = "(" + row + ")"
		}
		return "SELECT * FROM (VALUES " + strings.Join(rows, ", ") + ")", nil
	}
	query, err := j.translate(n)
	if err != nil {
		return "", err
	}
	row, err := j.newRow(t, positions, query.Values)
	return "SELECT " + row + " FROM (" + query.SQL + ")", err
}

// valuesOf reads the source's columns, as * does.
func valuesOf(columns []translate.Column) (values []duck.Expr) {
	for _, c := range columns {
		if !c.Hidden {
			values = append(values, duck.Expr{SQL: sourceAlias + "." + c.SQL, Type: c.Type})
		}
	}
	return values
}

func (j *job) tupleRow(t *table, positions []int, tuple *syntax.Struct, ranges ...translate.Range) (string, error) {
	values := make([]duck.Expr, len(tuple.Fields))
	for i, item := range tuple.Fields {
		var err error
		if values[i], err = j.expr(item.X, ranges...); err != nil {
			return "", err
		}
	}
	row, err := j.newRow(t, positions, values)
	return row, j.at(tuple, err)
}

// newRow is a select list in t's stored shape, with values at positions and defaults elsewhere.
func (j *job) newRow(t *table, positions []int, values []duck.Expr) (string, error) {
	if len(values) != len(positions) {
		return "", duck.Reject(messages.New("emulate.column_count", "wanted", len(positions), "got", len(values)))
	}
	columns := t.assignable()
	row := make([]string, len(columns))
	for i, c := range columns {
		row[i] = duck.As("NULL", c.Type).SQL
	}
	if t.partitions.byIngestion() {
		row[len(row)-1] = t.partitions.floor("TIMESTAMP " + duck.Quote(j.now.UTC().Format(time.DateTime)))
	}
	for i, position := range positions {
		value, err := j.convert(values[i], columns[position].slot())
		if err != nil {
			return "", err
		}
		row[position] = value.SQL
	}
	return strings.Join(append(row, j.stamp()), ", "), nil
}

// updatedRow is a select list in t's stored shape: the target's row after the assignments.
func (j *job) updatedRow(t *table, assignments []*syntax.Assignment, ranges ...translate.Range) (string, error) {
	names := make([]*syntax.Name, len(assignments))
	for i, assignment := range assignments {
		path, ok := assignment.Target.(*syntax.Path)
		if !ok || len(path.Parts) > 2 || len(path.Parts) == 2 && !strings.EqualFold(path.Parts[0].Text, ranges[0].Alias) {
			return "", j.at(assignment.Target, duck.Unsupported("SET "+j.text(assignment.Target)))
		}
		names[i] = path.Parts[len(path.Parts)-1]
	}
	positions, err := j.positions(t, names)
	if err != nil {
		return "", err
	}
	row := t.storedNames()
	for i := range row {
		row[i] = targetAlias + "." + row[i]
	}
	for i, position := range positions {
		value, err := j.converted(assignments[i].Value, t.assignable()[position].slot(), ranges...)
		if err != nil {
			return "", err
		}
		row[position] = value.SQL
	}
	row[len(row)-1] = j.stamp()
	return strings.Join(row, ", "), nil
}

// update is a MERGE with one clause.
func (j *job) update(n *syntax.Update) error {
	if n.Where == nil && !j.steps.Standard {
		return duck.Reject(messages.New("emulate.needs_where", "statement", "UPDATE"))
	}
	return j.merge(&syntax.Merge{Target: n.Target, Source: n.From, On: n.Where, Clauses: []*syntax.MergeClause{{Matched: true, Action: n}}}, true)
}

func (j *job) delete(n *syntax.Delete) error {
	switch {
	case !j.steps.Standard && n.Using != nil:
		return j.reject(n.Using, messages.New("emulate.not_bigquery", "syntax", "DELETE … USING"))
	case !j.steps.Standard && n.Where == nil:
		return duck.Reject(messages.New("emulate.needs_where", "statement", "DELETE"))
	case n.Using != nil:
		return j.merge(&syntax.Merge{Target: n.Target, Source: n.Using, On: n.Where, Clauses: []*syntax.MergeClause{{Matched: true, Action: n}}}, true)
	}
	t, target, err := j.target(n.Target)
	if err != nil {
		return err
	}
	doomed, err := j.condition(n.Where, target)
	if err != nil {
		return err
	}
	return j.thin(*t, "("+doomed+") IS NOT TRUE")
}

func (j *job) truncate(n *syntax.Truncate) error {
	t, err := j.writable(n.Target.Names())
	if err != nil {
		return j.at(n.Target, err)
	}
	return j.thin(*t, "FALSE")
}
