package emulate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/translate"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Read gives the rows of a table or a view. A missing one has no columns.
func (d *Database) Read(path []string) (_ engine.Contents, err error) {
	defer func() { err = d.named(err) }()
	t := d.find(path)
	switch {
	case t == nil:
		return engine.Contents{}, nil
	case t.view != nil:
		query, err := d.expand(t.view, 0)
		if err != nil {
			return engine.Contents{}, err
		}
		return d.contentsOf(query)
	}
	return d.read(t)
}

// resultTable stands for a query's result, so that it is checked and read as a table is.
func (d *Database) resultTable(query translate.Query) *table {
	t := &table{columns: d.tableColumns(query)}
	for i, name := range resultNames(t.fields()) {
		t.columns[i].Name = name
	}
	t.stored = subquery(d.checked(t, query.SQL, asCreated))
	return t
}

// contentsOf stores a few rows on its way if the model has no table yet, as that is about to be made of the same query.
func (d *Database) contentsOf(query translate.Query) (_ engine.Contents, err error) {
	t := d.resultTable(query)
	if d.find(engine.Path(d.own)) == nil {
		if t.stored, err = d.makeIfFew(d.checked(t, query.SQL, asCreated), t.shape()); err != nil {
			return engine.Contents{}, err
		}
	}
	return d.read(t)
}

// sorted gives each of a table's rows as its encoded values, its partition and its serial.
func (d *Database) sorted(t *table) ([][]*string, error) {
	order := t.storedNames()
	if t.partitions.exists() {
		order = slices.Insert(order, 0, t.partitionStart())
	}
	order = append(t.keyValues(""), order...)
	items := "SELECT " + t.encodedValues() + ", " + t.partitionLabel() + ", CAST(" + writtenColumn + " AS VARCHAR)"
	switch {
	case t.count == 0:
		return nil, nil
	case t.count == 1:
		return d.fetch(items + " FROM " + t.storage)
	case t.count <= fewRows:
		const ascending = ", 'ASC NULLS FIRST'"
		rows, err := d.fetch(firstFew(items + ", hex(create_sort_key(" + strings.Join(order, ascending+", ") + ascending + ")) FROM " + t.storage))
		if len(rows) <= fewRows {
			return slices.SortedFunc(slices.Values(rows), func(a, b []*string) int { return strings.Compare(*a[len(a)-1], *b[len(b)-1]) }), err
		}
	}
	return engine.Fetch(d.fetch, items+" FROM "+t.storage+" ORDER BY "+strings.Join(order, " NULLS FIRST, ")+" NULLS FIRST")
}

func (d *Database) read(t *table) (engine.Contents, error) {
	width := len(t.columns)
	rows, err := d.sorted(t)
	if err != nil {
		return engine.Contents{}, err
	}
	contents := engine.Contents{Columns: d.describe(t.fields()), Rows: make([]engine.Row, len(rows))}
	for _, c := range t.columns {
		if c.Type.Is(typed.Unrun) {
			if contents.Unrun == nil {
				contents.Unrun = map[string]messages.Text{}
			}
			contents.Unrun[strings.ToLower(c.Name)] = *c.Type.Why
		}
	}
	for r, encoded := range rows {
		cells := make(scenario.Row, width)
		for i, c := range t.columns {
			value, err := decode(encoded[i], c.Type)
			if err != nil {
				return engine.Contents{}, err
			}
			cells[i] = cellText(value, c.Type)
		}
		written, err := strconv.Atoi(*encoded[width+1])
		if err != nil {
			return engine.Contents{}, engineError(err)
		}
		contents.Rows[r] = engine.Row{Cells: cells, Partition: *encoded[width], Written: cmp.Or(written, t.created)}
	}
	return contents, nil
}

// answerOf keeps the order of the query's rows.
func (d *Database) answerOf(query translate.Query) (*scenario.Answer, error) {
	t := d.resultTable(query)
	values := "SELECT " + t.encodedValues() + " FROM " + t.storage
	rows, err := d.fetch(firstFew(values))
	if len(rows) > fewRows {
		rows, err = engine.Fetch(d.fetch, values)
	}
	if err != nil {
		return nil, err
	}
	answer := &scenario.Answer{Columns: d.describe(t.fields()), Rows: make([][]any, len(rows))}
	for r, cells := range rows {
		for i, c := range t.columns {
			value, err := decode(cells[i], c.Type)
			if err != nil {
				return nil, err
			}
			answer.Rows[r] = append(answer.Rows[r], answerValue(value, c.Type))
		}
	}
	return answer, nil
}

func (t *table) encodedValues() string {
	values := make([]string, len(t.columns))
	for i, c := range t.columns {
		values[i] = encode(columnName(i), c.Type) + " AS text" + strconv.Itoa(i)
	}
	return strings.Join(values, ", ")
}
