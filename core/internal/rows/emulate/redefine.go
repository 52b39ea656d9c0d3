package emulate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

// redefine carries out the actions that change what a table's columns may hold.
func (j *job) redefine(old *table, actions []*syntax.AlterAction) (err error) {
	if actions[0].Kind == "REPLACE" {
		return j.replaceColumns(old, actions)
	}
	t, values := *old, old.storedNames()
	t.columns = slices.Clone(old.columns)
	for _, action := range actions {
		switch action.Kind {
		case "CONSTRAIN":
			if !action.Conditional || t.constraintAt(action.Constraint) < 0 {
				err = j.constrain(&t, action.Constraint)
			}
		case "UNCONSTRAIN":
			err = j.unconstrain(&t, action)
		case "ALTER":
			err = j.alterColumn(&t, action.Column, values)
		default:
			err = duck.Unsupported(j.text(action))
		}
		if err != nil {
			return j.at(action, err)
		}
	}
	return j.write(t, "SELECT "+strings.Join(values, ", ")+" FROM "+old.storage)
}

// alterColumn makes a column NOT NULL, or changes its type and with it its entry among values.
func (j *job) alterColumn(t *table, n *syntax.ColumnDef, values []string) error {
	i := indexOf(t.columns, n.Name.Text)
	if i < 0 {
		return t.noColumn(n.Name.Text)
	}
	old := &t.columns[i]
	if n.NotNull {
		old.required = true
		return nil
	}
	wanted, err := j.readColumn(n)
	switch {
	case err != nil:
		return err
	case j.steps.Retypes || wanted.Type.Kind == old.Type.Kind && (t.format == "" && wanted.Type.Size.Scale == old.Type.Size.Scale || wanted.Type.Size == old.Type.Size):
	case t.format == "iceberg" || t.properties["delta.enabletypewidening"] == "true":
		return duck.Unsupported("ALTER COLUMN … TYPE")
	default:
		return duck.Reject(messages.New("emulate.cannot_retype", "column", old.Name, "from", j.typeName(old.Type), "to", j.typeName(wanted.Type)))
	}
	value, err := j.convert(duck.Expr{SQL: values[i], Type: old.Type}, wanted.Field)
	values[i], old.Type, old.longest, old.loose = value.SQL, wanted.Type, 0, false
	return err
}

// replaceColumns changes the catalog and not the files, which are read by name. Partition columns stay.
func (j *job) replaceColumns(t *table, actions []*syntax.AlterAction) error {
	columns := slices.DeleteFunc(slices.Clone(t.columns), func(c column) bool { return !t.isKey(c.Name) })
	for _, action := range actions {
		if action.Kind != "REPLACE" || !t.isHive() {
			return j.at(action, duck.Unsupported("REPLACE COLUMNS"))
		}
		c, err := j.readColumn(action.Column)
		if err != nil {
			return err
		}
		if i := indexOf(t.columns, c.Name); i >= 0 && t.columns[i].Type.Kind != c.Type.Kind {
			return j.at(action, duck.Unsupported("REPLACE COLUMNS ("+j.text(action)+")"))
		}
		columns = append(columns, c)
	}
	return j.reshape(t, columns)
}
