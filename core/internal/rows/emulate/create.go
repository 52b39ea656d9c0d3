package emulate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

func (j *job) create(n *syntax.CreateTable) error {
	t := &table{path: j.qualify(n.Name.Names()), temporary: n.Temporary}
	old := j.find(t.path)
	switch {
	case n.Kind == "MATERIALIZED VIEW":
		return j.at(n.Name, duck.Unsupported("CREATE MATERIALIZED VIEW"))
	case len(t.path) > 3 || !j.steps.Standard && n.Temporary != (len(t.path) == 1):
		return j.reject(n.Name, messages.New("emulate.table_path", "table", t.name()))
	case old == nil:
	case n.IfNotExists:
		return nil
	case !n.OrReplace && (!j.steps.Standard || !n.Temporary):
		return j.reject(n.Name, messages.New("emulate.exists", "name", t.name()))
	default:
		if err := old.checkKind(n.Kind); err != nil {
			return j.at(n.Name, err)
		}
	}
	if n.Kind == "VIEW" {
		return j.createView(n, t)
	}
	rows, err := j.firstRows(n, t)
	if err != nil {
		return err
	}
	if err := j.layOut(n, t); err != nil {
		return err
	}
	if old != nil && old.partitions != t.partitions {
		return j.reject(n.Name, messages.New("emulate.other_partitioning", "table", t.name()))
	}
	if n.Query == nil {
		rows = "SELECT " + strings.Repeat("NULL, ", len(t.assignable())) + "0 WHERE FALSE"
	}
	write := j.write
	if n.Columns == nil {
		write = j.writeFirst
	}
	if err := write(*t, rows); err != nil || !t.isHive() || t.keys == nil {
		return err
	}
	return j.reshape(j.find(t.path), t.columns) // That puts them in the format's order.
}

// tableColumns are those that a table takes from a query.
func (d *Database) tableColumns(query translate.Query) []column {
	columns := columnsOf(query.Columns)
	for i := range columns {
		columns[i].Name = cmp.Or(columns[i].Name, d.steps.Unnamed)
		if query.Values[i].Type.Is(typed.Null) && d.steps.NullColumn != "" {
			columns[i].Type = typed.Of(d.steps.NullColumn)
		}
		columns[i].loose = d.steps.LooseDecimals && columns[i].Type.Is(typed.Numeric)
	}
	return columns
}

func (t *table) checkKind(kind string) error {
	switch {
	case t.view != nil && kind != "VIEW":
		return duck.Reject(messages.New("emulate.is_view", "table", t.name()))
	case t.view == nil && kind != "TABLE":
		return duck.Reject(messages.New("emulate.is_table", "table", t.name()))
	}
	return nil
}

func (j *job) createView(n *syntax.CreateTable, t *table) error {
	if n.Query == nil || n.Columns != nil {
		return j.at(n.Name, duck.Unsupported("CREATE VIEW … (…)"))
	}
	t.view = &view{source: j.source, query: n.Query}
	query, err := j.expand(t.view, 0)
	if err != nil {
		return err
	}
	t.columns = j.tableColumns(query)
	if err := j.checkNames(t.columns); err != nil {
		return err
	}
	j.put(*t)
	return nil
}

// firstRows gives t its columns, and returns the rows of the statement's query, if it has one.
func (j *job) firstRows(n *syntax.CreateTable, t *table) (rows string, err error) {
	for _, definition := range n.Columns {
		c, err := j.readColumn(definition)
		if err != nil {
			return "", err
		}
		if sizes := definition.Type.Parameters; c.Type.Is(typed.String) && sizes != nil {
			c.longest, _ = integerLiteral(sizes[0])
		}
		t.columns = append(t.columns, c)
	}
	switch {
	case n.Query == nil:
	case n.Columns != nil:
		if rows, err = j.insertedRows(t, firstPositions(len(t.columns)), n.Query); err != nil {
			return "", err
		}
	default:
		query, err := j.translate(n.Query)
		if err != nil {
			return "", err
		}
		t.columns, rows = j.tableColumns(query), query.SQL
	}
	return rows, j.checkNames(t.columns)
}

func (j *job) readColumn(n *syntax.ColumnDef) (column, error) {
	switch {
	case n.Type == nil:
		return column{}, j.reject(n, messages.New("emulate.untyped_column", "column", n.Name.Text))
	case j.passOver && n.Type.Name == string(typed.Unrun):
		return column{Field: typed.Field{Name: n.Name.Text, Type: unrunType()}}, nil
	case n.Default != nil:
		return column{}, j.at(n.Default, duck.Unsupported("DEFAULT"))
	}
	of, err := j.environment().Type(n.Type)
	return column{Field: typed.Field{Name: n.Name.Text, Type: of}, required: n.NotNull}, j.at(n.Type, err)
}

func (j *job) layOut(n *syntax.CreateTable, t *table) (err error) {
	if n.PartitionBy != nil {
		if t.partitions, err = j.readPartitioning(n.PartitionBy, t); err != nil {
			return err
		}
	}
	if t.partitions.byIngestion() && n.Query != nil {
		return j.reject(n.PartitionBy, messages.New("emulate.ingestion_with_query"))
	}
	if t.clusterBy, err = j.readClustering(n.ClusterBy, t); err != nil {
		return err
	}
	if order := finalOrder(n.Query); order != nil && (t.partitions.exists() || t.clusterBy != nil) {
		return j.reject(order, messages.New("emulate.ordered_layout"))
	}
	t.setOptions(n.Options)
	for _, constraint := range n.Constraints {
		if err := j.constrain(t, constraint); err != nil {
			return err
		}
	}
	return j.readLake(n, t)
}

// setOptions ignores every option but two. In particular, no table expires whole.
func (t *table) setOptions(options []*syntax.NamedValue) {
	for _, option := range options {
		switch strings.ToLower(option.Name.Text) {
		case "require_partition_filter":
			t.needsFilter = isLiteral(option.Value, "TRUE") && t.partitions.exists()
		case "partition_expiration_days":
			t.lifetime = lifetime(option.Value)
		}
	}
}

// isLiteral reports whether x is a boolean or a number, spelled as one of values.
func isLiteral(x syntax.Expr, values ...string) bool {
	switch n := x.(type) {
	case *syntax.Paren:
		return isLiteral(n.X, values...)
	case *syntax.Literal:
		return n.Kind != syntax.StringLiteral && slices.Contains(values, n.Value)
	}
	return false
}

func (j *job) drop(n *syntax.Drop) error {
	if n.Kind == "FUNCTION" {
		name := strings.ToLower(strings.Join(n.Name.Names(), "."))
		if j.functions[name] == nil && !n.IfExists {
			return duck.Unsupported("DROP FUNCTION")
		}
		delete(j.functions, name)
		return nil
	}
	t := j.find(n.Name.Names())
	switch {
	case n.Cascade && !j.steps.Standard:
		return duck.Reject(messages.New("emulate.not_bigquery", "syntax", "DROP "+n.Kind+" … CASCADE"))
	case t == nil && n.IfExists:
		return nil
	case t == nil:
		return j.at(n.Name, noTable(n.Name.Names()))
	}
	if err := t.checkKind(n.Kind); err != nil {
		return j.at(n.Name, err)
	}
	j.remove(t.path)
	return nil
}
