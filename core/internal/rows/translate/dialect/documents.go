package dialect

import (
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Documents are the switches of JSON values, and the functions that make a table. Package document has what goes in them.
type Documents struct {
	// Wrap casts a value to JSON. Unwrap gives the STRING from which a cast of JSON to another type goes on.
	Wrap   func(x duck.Expr, safe bool) (duck.Expr, error)
	Unwrap func(x duck.Expr, to typed.Type, safe bool) (duck.Expr, error)
	// Implicit means that a document is cast to whatever type is wanted of it, and that [1, 2] is a document.
	Implicit bool
	// Subscripts are v[0] and v['a'].
	Subscripts bool
	// StringPath, if set, reads v:a.b from JSON in a string.
	StringPath func(x duck.Expr, path string) (duck.Expr, error)
	// Tables are the functions that may stand in FROM, by their names in lower case.
	Tables map[string]func(duck.Call) (Rows, error)
	// Counters are the functions that number the rows of such a table from 0, with spaces between.
	Counters string
	// TablesAsItems lets them stand in a select list too. AliasIsValue lets the alias of a table of one column name that column.
	TablesAsItems, AliasIsValue bool
}

// Rows are what a table function gives.
type Rows struct {
	// Lists are DuckDB's lists, which are read side by side. The shorter ones are filled with NULL.
	Lists []string
	// Columns and Where, if any, read the items of the lists as e0, e1 and so on. A column without a name takes the table's alias.
	Columns []Column
	Where   string
}

// Column is a column of Rows.
type Column struct {
	Name string
	duck.Expr
}
