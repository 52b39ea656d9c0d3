package emulate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/translate"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// merger spells a MERGE as one query for the table's next rows. The rows fall into three groups, in each of which
// the first WHEN that applies is chosen by its number.
type merger struct {
	*job
	table          *table
	target, source translate.Range
	// whens are the arms of each group's CASE.
	whens map[group]string
	// writes are the clauses that insert or update.
	writes []rowWriter
	// sourceIsEmpty says that the source is known to have no rows, and sourceIsStored that it only reads a table.
	sourceIsEmpty, sourceIsStored bool
	// joined says that the statement is an UPDATE or a DELETE, and evolves that it is a MERGE WITH SCHEMA EVOLUTION.
	joined, evolves bool
}

// rowWriter is the select list of the rows that a clause writes.
type rowWriter struct {
	group       group
	number, row string
}

type group int

const (
	paired group = iota
	targetOnly
	sourceOnly
)

// pairsQuery names the source and the pairs. A pair holds each side's row as a struct, under that side's alias.
const pairsQuery = `WITH source_rows AS MATERIALIZED (SELECT *, row_number() OVER () AS id FROM %s),
paired AS MATERIALIZED (SELECT target, source, %s AS clause FROM %s AS target, source_rows AS source WHERE %s)
`

// onePartner keeps one of each target row's pairs.
const onePartner = "(FROM paired QUALIFY row_number() OVER (PARTITION BY target.id ORDER BY clause NULLS LAST, source) = 1)"

// merge runs a MERGE or, if joined is set, another statement put as one.
func (j *job) merge(n *syntax.Merge, joined bool) (err error) {
	m := &merger{job: j, whens: map[group]string{}, joined: joined}
	if m.table, m.target, err = j.target(n.Target); err != nil {
		return err
	}
	from, err := m.readSource(n.Source)
	if err == nil && n.Evolves {
		err = m.evolve(n)
	}
	if err != nil {
		return err
	}
	on, err := j.condition(n.On, m.ranges(paired)...)
	if err != nil {
		return err
	}
	for i, clause := range n.Clauses {
		if err = m.addClause(strconv.Itoa(i), clause); err == nil && !joined && j.isGoogleSQL() {
			err = j.checkUncorrelated(clause)
		}
		if err != nil {
			return err
		}
	}
	from = m.storeSource(from)
	if isLiteral(n.On, "FALSE") || m.sourceIsEmpty {
		return m.withoutPairs(from)
	}
	err = m.withPairs(from, on, m.refusesDuplicates())
	if diag.CodeOf(err) == engine.MergeMultipleMatches && m.picks() {
		m.ambiguous = true
		return m.withPairs(from, on, "")
	}
	return err
}

// storeSource works out a subquery of a few rows by itself, as other strategies have the same one, and it is often empty.
func (m *merger) storeSource(from string) string {
	t := &table{}
	for _, c := range m.source.Columns {
		t.columns = append(t.columns, column{Field: typed.Field{Name: c.Name, Type: c.Type}})
	}
	// Storing would turn a NULL array into an empty one.
	if m.sourceIsStored || slices.ContainsFunc(t.columns, func(c column) bool { return c.Type.HoldsArray() }) {
		return from
	}
	unbracketed := from[1 : len(from)-1]
	rows, err := m.makeIfFew(m.checked(t, unbracketed, asCreated), t.shape())
	if err != nil || !rows.isFew() {
		return from // The fault may be in a column that the statement does not read.
	}
	m.sourceIsEmpty = rows.count == 0
	return rows.storage
}

// withoutPairs needs no join, as no row has a partner.
func (m *merger) withoutPairs(from string) error {
	kept := m.choice(targetOnly) + " IS NULL"
	sides := map[group]string{targetOnly: m.table.storage + " AS target"}
	if !m.sourceIsEmpty {
		sides[sourceOnly] = "source_rows AS source"
	}
	written := m.written(sides)
	switch {
	case written == "" && m.whens[targetOnly] == "":
		return nil
	case written == "":
		return m.thin(*m.table, kept)
	}
	return m.write(*m.table, "WITH source_rows AS (FROM "+from+") FROM "+sides[targetOnly]+" WHERE "+kept+written)
}

func (m *merger) withPairs(from, on, refusal string) error {
	targets := "(SELECT *, rowid AS id FROM " + m.table.storage + ")"
	sides := map[group]string{
		paired:     "paired",
		targetOnly: targets + " AS target ANTI JOIN (SELECT target.id AS taken FROM paired) ON taken = id",
		sourceOnly: "source_rows AS source ANTI JOIN (SELECT source.id AS taken FROM paired) ON taken = id",
	}
	changed := "SELECT target.id AS taken FROM paired WHERE clause IS NOT NULL"
	if refusal != "" {
		changed = "SELECT target.id AS taken FROM paired GROUP BY 1 HAVING CASE " + refusal + " ELSE count(clause) > 0 END"
	} else if m.picks() {
		sides[paired] = onePartner
	}
	if m.whens[targetOnly] != "" {
		changed += " UNION ALL SELECT id FROM (SELECT target.* FROM " + sides[targetOnly] + ") AS target WHERE " + m.choice(targetOnly) + " IS NOT NULL"
	}
	return m.write(*m.table, fmt.Sprintf(pairsQuery, from, m.choice(paired), targets, on)+
		"SELECT * EXCLUDE (id) FROM "+targets+" ANTI JOIN ("+changed+") ON taken = id"+m.written(sides))
}

// written adds to a query the rows that the clauses write, for the groups that have a FROM clause in sides.
func (m *merger) written(sides map[group]string) (sql string) {
	for _, w := range m.writes {
		chosen := "clause"
		if w.group != paired {
			chosen = m.choice(w.group)
		}
		if from, ok := sides[w.group]; ok {
			sql += "\nUNION ALL SELECT " + w.row + " FROM " + from + " WHERE " + chosen + " = " + w.number
		}
	}
	return sql
}

// readSource returns SQL for a FROM clause. An UPDATE without a source has one row of nothing.
func (m *merger) readSource(from syntax.Table) (string, error) {
	if from == nil {
		m.sourceIsStored = true
		return "(SELECT 1)", nil
	}
	n, ok := from.(*syntax.Source)
	if !ok {
		return "", m.at(from, duck.Unsupported("UPDATE … FROM … JOIN"))
	}
	m.source = translate.Range{Alias: aliasOf(n), DuckAlias: sourceAlias}
	if strings.EqualFold(m.source.Alias, m.target.Alias) {
		return "", m.reject(n, messages.New("emulate.same_alias", "alias", m.source.Alias))
	}
	if path, ok := n.Of.(*syntax.Path); ok && n.AsOf == nil && n.Sample == nil {
		// Read directly, a table keeps its pseudo-columns.
		if t, ok := m.readable(path.Names()); ok {
			m.source.Columns = t.Columns
			m.readsOnly(path)
			return t.SQL, nil
		}
	}
	if path := selectedFrom(n); path != nil {
		m.readsOnly(path)
	}
	query, err := m.translateSource(n)
	m.source.Columns = queryColumns(query.Columns)
	if _, ok := n.Of.(*syntax.Unnest); ok && err == nil && query.Columns[0].Name == m.source.Alias {
		m.source.Alias = "" // It names the element, not a row.
	}
	return "(" + query.SQL + ")", err
}

// translateSource gives a subquery the SQL that it has alone, so that it is known for the query of a table.
// A lone column may be a value, which its alias names.
func (m *merger) translateSource(n *syntax.Source) (translate.Query, error) {
	if inner, ok := n.Of.(*syntax.Query); ok && n.Columns == nil && n.AsOf == nil && n.Sample == nil && !n.Lateral && !n.WithOffset && !n.WithOrdinality {
		if query, err := m.translate(inner); err != nil || len(query.Columns) > 1 {
			return query, err
		}
	}
	return m.translate(syntax.SelectAll(n))
}

func (m *merger) ranges(g group) []translate.Range {
	switch {
	case g == sourceOnly:
		return []translate.Range{m.source}
	case g == targetOnly || m.source.Columns == nil:
		return []translate.Range{m.target}
	}
	return []translate.Range{m.target, m.source}
}

func (m *merger) addClause(number string, clause *syntax.MergeClause) error {
	g := sourceOnly
	if clause.Matched {
		g = paired
	} else if clause.BySource {
		g = targetOnly
	}
	if _, inserts := clause.Action.(*syntax.Insert); inserts != (g == sourceOnly) {
		return m.reject(clause, messages.New("emulate.merge_action"))
	}
	condition, err := m.condition(clause.Condition, m.ranges(g)...)
	if err != nil {
		return err
	}
	m.whens[g] += " WHEN " + condition + " THEN " + number
	var row string
	switch action := m.spelledOut(clause.Action).(type) {
	case *syntax.Insert:
		row, err = m.insertedRow(action)
	case *syntax.Update:
		row, err = m.updatedRow(m.table, action.Set, m.ranges(g)...)
	default:
		return nil
	}
	m.writes = append(m.writes, rowWriter{g, number, row})
	return m.at(clause.Action, err)
}

func (m *merger) insertedRow(n *syntax.Insert) (string, error) {
	positions, err := m.positions(m.table, n.Columns)
	if err != nil {
		return "", err
	}
	if n.Row {
		return m.newRow(m.table, positions, valuesOf(m.source.Columns))
	}
	values, ok := n.Query.Body.(*syntax.Values)
	if !ok || len(values.Rows) != 1 {
		return "", duck.Unsupported(m.text(n))
	}
	return m.tupleRow(m.table, positions, values.Rows[0], m.source)
}

func (m *merger) choice(g group) string {
	if m.whens[g] == "" {
		return "CAST(NULL AS INTEGER)"
	}
	return "CASE" + m.whens[g] + " END"
}

// readsOnly notes what is known of a source that has the rows at path, which may be a view's.
func (m *merger) readsOnly(path *syntax.Path) {
	t := m.find(path.Names())
	m.sourceIsStored = t == nil || t.view == nil // With no table, it is the list of partitions.
	m.sourceIsEmpty = t != nil && t.view == nil && t.count == 0
}

// selectedFrom is t, if a source is (SELECT columns FROM t), as dbt reads its temp table.
func selectedFrom(n *syntax.Source) *syntax.Path {
	query, ok := n.Of.(*syntax.Query)
	if !ok || query.With != nil || query.OrderBy != nil {
		return nil
	}
	body, ok := query.Body.(*syntax.Select)
	if !ok || body.GroupBy != nil || body.Having != nil || body.Qualify != nil || slices.ContainsFunc(body.Items, func(item *syntax.Item) bool {
		star, isStar := item.X.(*syntax.Star)
		_, isColumn := item.X.(*syntax.Path)
		return !isColumn && (!isStar || star.Of != nil || star.Replace != nil)
	}) {
		return nil
	}
	if source, ok := body.From.(*syntax.Source); ok {
		path, _ := source.Of.(*syntax.Path)
		return path
	}
	return nil
}
