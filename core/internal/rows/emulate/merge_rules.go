package emulate

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// refusesDuplicates is the arms of a CASE over one target row's pairs that fail where the warehouse does. It is "" if none can.
func (m *merger) refusesDuplicates() string {
	var updates []string
	for _, w := range m.writes {
		if w.group == paired {
			updates = append(updates, w.number)
		}
	}
	refuse := " THEN " + duck.Raise(multipleMatchesKey)
	switch rule := m.steps.Duplicates; {
	case m.whens[paired] == "" && rule != dialect.SameClauseTwice, updates == nil && m.joined:
		return ""
	case rule == dialect.ChangedTwice:
		return "WHEN count(clause) > 1" + refuse
	case rule == dialect.SameClauseTwice:
		return "WHEN count(*) > count(DISTINCT coalesce(clause, -1))" + refuse +
			" WHEN count(clause) > 1 THEN " + duck.RaiseUnsupported("emulate.two_clauses")
	case updates == nil:
		return ""
	case rule == dialect.UpdatedAndChanged:
		return "WHEN count(clause) > 1 AND bool_or(clause IN (" + strings.Join(updates, ", ") + "))" + refuse
	}
	return "WHEN count(clause) > 0 AND count(*) > 1" + refuse
}

// picks reports whether the warehouse takes any one of several source rows, where it might refuse them.
// That is so of an UPDATE … FROM, except on BigQuery.
func (m *merger) picks() bool { return m.mergePicks || m.joined && !m.isGoogleSQL() }

// sourceFields lists the source's columns, as * does.
func (m *merger) sourceFields() (fields []typed.Field) {
	for _, c := range m.source.Columns {
		if !c.Hidden {
			fields = append(fields, typed.Field{Name: c.Name, Type: c.Type})
		}
	}
	return fields
}

// evolve adds to the target the source's columns that the clauses write and it lacks.
func (m *merger) evolve(n *syntax.Merge) error {
	columns := slices.Clone(m.table.columns)
	for _, c := range columnsOf(m.sourceFields()) {
		writes := func(clause *syntax.MergeClause) bool { return writesColumn(clause.Action, c.Name) }
		if indexOf(columns, c.Name) < 0 && slices.ContainsFunc(n.Clauses, writes) {
			columns = append(columns, c)
		}
	}
	if m.evolves = true; len(columns) == len(m.table.columns) {
		return nil
	}
	if err := m.reshape(m.table, columns); err != nil {
		return err
	}
	m.table = m.find(m.table.path)
	m.target.Columns = m.table.visible()
	return nil
}

func writesColumn(action syntax.Statement, name string) bool {
	switch n := action.(type) {
	case *syntax.Insert:
		return n.ByName || slices.ContainsFunc(n.Columns, func(c *syntax.Name) bool { return strings.EqualFold(c.Text, name) })
	case *syntax.Update:
		return n.ByName || slices.ContainsFunc(n.Set, func(a *syntax.Assignment) bool {
			path, ok := a.Target.(*syntax.Path)
			return ok && strings.EqualFold(path.Last().Text, name)
		})
	}
	return false
}

// starred spells out the * of a clause: each of the target's columns takes the source's of that name.
// The source must have them all, unless the schema evolves.
func (m *merger) starred(at syntax.Span) (names []*syntax.Name, values []syntax.Expr) {
	have := columnsOf(m.sourceFields())
	for _, name := range namesOf(m.table.fields(), at) {
		if !m.evolves || indexOf(have, name.Text) >= 0 {
			names = append(names, name)
			values = append(values, &syntax.Path{Span: at, Parts: []*syntax.Name{{Span: at, Text: m.source.Alias, Quoted: true}, name}})
		}
	}
	return names, values
}

// spelledOut gives an action without its *.
func (m *merger) spelledOut(action syntax.Statement) syntax.Statement {
	at := action.Range()
	if n, ok := action.(*syntax.Update); ok && n.ByName {
		update := &syntax.Update{Span: at}
		names, values := m.starred(at)
		for i := range names {
			update.Set = append(update.Set, &syntax.Assignment{Span: at, Target: &syntax.Path{Span: at, Parts: names[i : i+1]}, Value: values[i]})
		}
		return update
	}
	if n, ok := action.(*syntax.Insert); ok && n.ByName {
		row := &syntax.Struct{Span: at}
		names, values := m.starred(at)
		for _, value := range values {
			row.Fields = append(row.Fields, &syntax.Item{Span: at, X: value})
		}
		return &syntax.Insert{Span: at, Columns: names, Query: &syntax.Query{Span: at, Body: &syntax.Values{Span: at, Rows: []*syntax.Struct{row}}}}
	}
	return action
}
