package emulate

import (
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
	t.storage = "(" + d.checked(t, query.SQL, "0") + ")"
	return t
}

func (d *Database) contentsOf(query translate.Query) (engine.Contents, error) {
	return d.read(d.resultTable(query))
}

// fewRows is how many rows are worth asking for first. DuckDB is slow to set up a sort or a large LIMIT, whatever the rows.
const fewRows = 2000

func (d *Database) fetchFew(query string) (rows [][]*string, all bool, err error) {
	rows, err = d.fetch(query + " LIMIT " + strconv.Itoa(fewRows+1))
	return rows, len(rows) <= fewRows, err
}

// sorted gives each of a table's rows as its encoded values, its partition and its serial.
func (d *Database) sorted(t *table) ([][]*string, error) {
	order := t.storedNames()
	if t.partitions.exists() {
		order = slices.Insert(order, 0, t.partitionStart())
	}
	order = append(t.keyValues(""), order...)
	items := "SELECT " + t.encodedValues() + ", " + t.partitionLabel() + ", CAST(" + writtenColumn + " AS VARCHAR)"
	if t.count <= fewRows {
		const ascending = ", 'ASC NULLS FIRST'"
		rows, all, err := d.fetchFew(items + ", hex(create_sort_key(" + strings.Join(order, ascending+", ") + ascending + ")) FROM " + t.storage)
		if all {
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
		contents.Rows[r] = engine.Row{Cells: cells, Partition: *encoded[width], Written: written}
	}
	return contents, nil
}

// answerOf keeps the order of the query's rows.
func (d *Database) answerOf(query translate.Query) (*scenario.Answer, error) {
	t := d.resultTable(query)
	values := "SELECT " + t.encodedValues() + " FROM " + t.storage
	rows, all, err := d.fetchFew(values)
	if !all {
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
