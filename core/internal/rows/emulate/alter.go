package emulate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

func (j *job) alter(n *syntax.AlterTable) error {
	switch {
	case n.Cascade && !j.steps.Standard:
		word := syntax.Span{Start: n.End - len("cascade"), End: n.End}
		return j.notUnderstood(&syntax.Unknown{Span: n.Span, Problem: word, Reason: messages.New("sql.unexpected", "text", j.source.Text[word.Start:word.End])})
	case n.IfExists && j.find(n.Name.Names()) == nil:
		return nil
	case n.RenameTo != nil:
		return j.rename(n)
	}
	old, err := j.writable(n.Name.Names())
	if err != nil {
		return j.at(n.Name, err)
	}
	// A column that is dropped and added again must not keep its values, so the old one loses its name.
	t, columns := *old, slices.Clone(old.columns)
	t.columns = slices.Clone(old.columns)
	for _, action := range n.Actions {
		switch action.Kind {
		case "SET":
			t.setOptions(action.Options)
			t.setProperties(action.Properties)
		case "CONSTRAIN", "UNCONSTRAIN", "ALTER", "REPLACE":
			return j.redefine(old, n.Actions)
		case "ADD":
			columns, err = j.addColumn(columns, action)
		default:
			columns, err = t.dropColumn(columns, action)
		}
		if err != nil {
			return j.at(action, err)
		}
	}
	return j.reshape(&t, columns)
}

func (j *job) addColumn(columns []column, action *syntax.AlterAction) ([]column, error) {
	added, err := j.readColumn(action.Column)
	switch {
	case err != nil:
		return nil, err
	case action.Conditional && indexOf(columns, added.Name) >= 0:
		return columns, nil
	case added.required && !j.isGoogleSQL():
		return nil, duck.Unsupported("ADD COLUMN … NOT NULL")
	case added.required:
		return nil, duck.Reject(messages.New("emulate.add_required", "column", added.Name))
	}
	return append(columns, added), nil
}

func (t *table) dropColumn(columns []column, action *syntax.AlterAction) ([]column, error) {
	name := action.Column.Name.Text
	i := indexOf(columns, name)
	switch {
	case i < 0 && action.Conditional:
		return columns, nil
	case i < 0:
		return nil, t.noColumn(name)
	case t.format == "delta" && t.properties["delta.columnmapping.mode"] == "" && t.properties["delta.enableicebergcompatv2"] == "":
		return nil, duck.Reject(messages.New("emulate.needs_mapping", "column", name))
	}
	if stored := indexOf(t.columns, name); stored >= 0 {
		t.columns[stored].Name = ""
	}
	return slices.Delete(columns, i, i+1), t.checkLoose(name)
}

// checkLoose refuses a column that the table's layout depends on.
func (t *table) checkLoose(name string) error {
	if upper := strings.ToUpper(name); upper == t.partitions.column || slices.Contains(t.clusterBy, upper) || t.isKey(name) {
		return duck.Reject(messages.New("emulate.layout_column", "column", name))
	}
	return nil
}

// reshape gives a table other columns. Those that it has by name keep their values.
func (d *Database) reshape(old *table, columns []column) error {
	if err := d.checkNames(columns); err != nil {
		return err
	}
	t := *old
	t.columns = t.arranged(columns)
	return d.write(t, "SELECT "+strings.Join(old.valuesFor(&t), ", ")+", "+writtenColumn+" FROM "+old.storage)
}

// valuesFor selects from t the assignable columns of another table, by name.
func (t *table) valuesFor(other *table) (values []string) {
	have, stored := t.assignable(), t.storedNames()
	for _, c := range other.assignable() {
		if i := indexOf(have, c.Name); i >= 0 {
			values = append(values, stored[i])
		} else {
			values = append(values, duck.As("NULL", c.Type).SQL)
		}
	}
	return values
}

func (j *job) rename(n *syntax.AlterTable) error {
	switch t := j.find(n.Name.Names()); {
	case t == nil:
		return noTable(n.Name.Names())
	case n.RenameColumn == nil:
		return j.renameTable(*t, n.RenameTo.Text)
	default:
		return j.renameColumn(*t, n.RenameColumn.Text, n.RenameTo.Text)
	}
}

func (j *job) renameTable(t table, name string) error {
	old := t.path
	t.path = append(slices.Clone(old[:len(old)-1]), name)
	if j.find(t.path) != nil {
		return duck.Reject(messages.New("emulate.exists", "name", t.name()))
	}
	j.put(t)
	j.remove(old)
	return nil
}

func (j *job) renameColumn(t table, from, to string) error {
	i := indexOf(t.columns, from)
	if i < 0 {
		return t.noColumn(from)
	}
	t.columns = slices.Clone(t.columns)
	t.columns[i].Name = to
	if err := cmp.Or(t.checkKind("TABLE"), t.checkLoose(from), j.checkNames(t.columns)); err != nil {
		return err
	}
	j.put(t)
	return nil
}
