package emulate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

// constraint is a key or a CHECK that the warehouse enforces, and the script that declared it.
type constraint struct {
	*syntax.Constraint
	source *diag.Source
}

// constrain keeps a constraint with t, unless it is only a hint.
func (j *job) constrain(t *table, n *syntax.Constraint) error {
	switch {
	case n.Check == nil && !j.steps.EnforcesKeys:
		return nil
	case n.Kind == "FOREIGN":
		return j.at(n, duck.Unsupported("FOREIGN KEY"))
	case t.constraintAt(n) >= 0:
		return j.reject(n, messages.New("emulate.constrained_twice", "table", t.name()))
	}
	t.columns = slices.Clone(t.columns)
	for _, name := range n.Columns {
		i := indexOf(t.columns, name.Text)
		if i < 0 {
			return j.at(name, t.noColumn(name.Text))
		}
		t.columns[i].required = t.columns[i].required || n.Kind == "PRIMARY"
	}
	t.constraints = append(slices.Clip(t.constraints), constraint{n, j.source})
	return nil
}

// constraintAt finds the constraint that has n's name, or is a primary key as n is.
func (t *table) constraintAt(n *syntax.Constraint) int {
	return slices.IndexFunc(t.constraints, func(c constraint) bool {
		return c.Kind == "PRIMARY" && n.Kind == "PRIMARY" || c.Name != nil && n.Name != nil && c.Name.Text == n.Name.Text
	})
}

// unconstrain drops a constraint by its name. One that was given none has a name of the warehouse's making, which is not known here.
func (j *job) unconstrain(t *table, action *syntax.AlterAction) error {
	if i := t.constraintAt(action.Constraint); i >= 0 {
		t.constraints = slices.Delete(slices.Clone(t.constraints), i, i+1)
	} else if !action.Conditional || slices.ContainsFunc(t.constraints, func(c constraint) bool { return c.Name == nil }) {
		return duck.Unsupported(j.text(action))
	}
	return nil
}

// enforce refuses a table whose rows break a constraint.
func (d *Database) enforce(t *table) error {
	for _, c := range t.constraints {
		j := &job{Database: d, source: c.source}
		offenders, err := j.offenders(t, c.Constraint)
		if err == nil {
			err = d.refuseAny("FROM "+t.storage+" AS "+targetAlias+offenders, messages.New("emulate.breaks_constraint", "constraint", j.text(c)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// offenders is the clauses that leave only the rows which break a constraint. A key goes with any column of it that is dropped.
func (j *job) offenders(t *table, n *syntax.Constraint) (string, error) {
	if n.Check != nil {
		holds, err := j.condition(n.Check, translate.Range{DuckAlias: targetAlias, Columns: t.visible()})
		if t.format == "delta" {
			return " WHERE (" + holds + ") IS NOT TRUE", err
		}
		return " WHERE (" + holds + ") IS FALSE", err
	}
	key := make([]string, len(n.Columns))
	for i, name := range n.Columns {
		at := indexOf(t.columns, name.Text)
		if at < 0 {
			return " WHERE FALSE", nil
		}
		if err := duck.CheckRun(t.columns[at].Type); err != nil {
			return "", err
		}
		key[i] = columnName(at)
	}
	return " WHERE " + strings.Join(key, " IS NOT NULL AND ") + " IS NOT NULL GROUP BY " + strings.Join(key, ", ") + " HAVING count(*) > 1", nil
}

// refuseAny fails with a message if the clauses of a query, from its FROM on, leave a row.
func (d *Database) refuseAny(clauses string, message messages.Text) error {
	rows, err := d.fetch("SELECT '' " + clauses + " LIMIT 1")
	if len(rows) > 0 {
		return duck.Reject(message)
	}
	return err
}
