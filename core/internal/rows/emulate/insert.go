package emulate

import (
	"cmp"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

func (j *job) insert(n *syntax.Insert) error {
	t, err := j.writable(n.Target.Names())
	if err != nil {
		return j.at(n.Target, err)
	}
	for _, name := range n.Partition {
		if !t.isKey(name.Text) {
			return j.reject(name, messages.New("emulate.not_partition_column", "table", t.name(), "column", name.Text))
		}
	}
	names, err := j.insertedColumns(n, t)
	if err != nil {
		return err
	}
	positions, err := j.positions(t, names)
	if err != nil {
		return err
	}
	rows, err := j.insertedRows(t, positions, n.Query)
	if err != nil {
		return err
	}
	if !n.Overwrite && n.ReplaceWhere == nil && n.ReplaceOn == nil {
		return j.write(*t, t.selectAll()+" UNION ALL "+rows)
	}
	fresh, err := j.make(j.checked(t, rows, writtenColumn), t.shape())
	if err != nil {
		return err
	}
	replaced, err := j.replaced(n, t, fresh.storage)
	if err != nil {
		return err
	}
	return j.write(*t, t.selectAll()+" AS "+targetAlias+" WHERE ("+replaced+") IS NOT TRUE UNION ALL FROM "+fresh.storage)
}

// insertedColumns names the columns that a statement fills, or is nil for all of them.
func (j *job) insertedColumns(n *syntax.Insert, t *table) (names []*syntax.Name, err error) {
	if !n.ByName && (n.Columns != nil || !j.steps.ShortRows) {
		return n.Columns, nil
	}
	given := t.fields()
	if values, ok := n.Query.Body.(*syntax.Values); ok && !n.ByName {
		given = given[:min(len(given), len(values.Rows[0].Fields))]
	} else if query, err := j.translate(n.Query); err != nil {
		return nil, err
	} else if n.ByName {
		given = query.Columns
	} else {
		given = given[:min(len(given), len(query.Columns))]
	}
	return namesOf(given, n.Target.Span), nil
}

func namesOf(fields []typed.Field, at syntax.Span) []*syntax.Name {
	names := make([]*syntax.Name, len(fields))
	for i, field := range fields {
		names[i] = &syntax.Name{Span: at, Text: field.Name, Quoted: true}
	}
	return names
}

// replaced is the condition on the target's rows that make way for those in fresh.
func (j *job) replaced(n *syntax.Insert, t *table, fresh string) (string, error) {
	if n.Overwrite {
		return j.overwritten(n, t, fresh)
	}
	if err := t.checkChangeable(); err != nil {
		return "", err
	}
	target := translate.Range{Alias: cmp.Or(n.Alias, n.Target.Last()).Text, DuckAlias: targetAlias, Columns: t.visible()}
	if n.ReplaceOn != nil {
		source := translate.Range{DuckAlias: sourceAlias, Columns: t.visible()}
		if n.QueryAlias != nil {
			source.Alias = n.QueryAlias.Text
		}
		on, err := j.condition(n.ReplaceOn, target, source)
		return anyRow(fresh, on), err
	}
	where, err := j.condition(n.ReplaceWhere, target)
	if err != nil {
		return "", err
	}
	return where, j.refuseAny("FROM "+fresh+" AS "+targetAlias+" WHERE ("+where+") IS NOT TRUE",
		messages.New("emulate.outside_replace_where", "condition", j.text(n.ReplaceWhere)))
}

func anyRow(table, condition string) string {
	return "EXISTS (SELECT 1 FROM " + table + " AS " + sourceAlias + " WHERE " + condition + ")"
}

func (j *job) overwritten(n *syntax.Insert, t *table, fresh string) (string, error) {
	if !j.overwritesDynamically || t.keys == nil {
		if t.isHive() && j.scans(n.Query, t) {
			return "", duck.Reject(messages.New("emulate.overwrites_source", "table", t.name()))
		}
		return "TRUE", nil
	}
	old, same := t.keyValues(targetAlias+"."), t.keyValues(sourceAlias+".")
	if len(old) < len(t.keys) {
		return "", duck.Unsupported("INSERT OVERWRITE … PARTITIONED BY (bucket(…) | truncate(…))")
	}
	for i := range same {
		same[i] += " IS NOT DISTINCT FROM " + old[i]
	}
	return anyRow(fresh, strings.Join(same, " AND ")), nil
}

// scans reports whether a query has t in a FROM, perhaps through views. Spark does not look inside the subqueries of expressions.
func (j *job) scans(query *syntax.Query, t *table) (found bool) {
	syntax.Inspect(query, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Source:
			if path, ok := n.Of.(*syntax.Path); ok {
				read := j.find(path.Names())
				found = found || read == t || read != nil && read.view != nil && j.scans(read.view.query, t)
			}
			return true
		case *syntax.Query, *syntax.Select, *syntax.SetOperation, *syntax.Join:
			return true
		}
		return false
	})
	return found
}
