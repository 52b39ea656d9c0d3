// Package translate turns GoogleSQL's queries and expressions into DuckDB's, resolving every name and type on the way.
// What BigQuery would reject is a duck.QueryError, and what cannot be run faithfully a duck.UnsupportedSQL.
package translate

import (
	"cmp"
	"strconv"
	"time"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/standard"
	"github.com/increlab/increlab/core/internal/rows/translate/temporal"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Environment is what a statement can see. Any of its functions may be nil.
type Environment struct {
	// Source is the text that was parsed; every error has its place there.
	Source *diag.Source
	// Dialect is the SQL that Source is written in; nil is GoogleSQL. A translator's is never nil.
	Dialect *dialect.Dialect
	// Now is the run's clock.
	Now time.Time
	// Zones are the names of time zones that the tables hold.
	Zones []string
	Table func(path []string) (Table, bool)
	// Variable and Function, which finds a temporary function, are given names in lower case.
	Variable func(name string) (duck.Expr, bool)
	Function func(name string) (*syntax.CreateFunction, bool)
	// Standard also allows (a, b) IN (SELECT a, b …), which BigQuery does not.
	Standard bool
	// PassOver gives a column that cannot be run the type typed.Unrun, and refuses only where its value decides something.
	PassOver bool
}

// Table is a table as DuckDB holds it; SQL can stand in a FROM clause, before an alias.
type Table struct {
	SQL     string
	Columns []Column
}

// Column is a column of a Table or a Range.
type Column struct {
	Name string
	Type typed.Type
	// SQL is the column's name in DuckDB, or an expression in which {alias} stands for the table's alias.
	SQL string
	// Hidden marks a pseudo-column, such as _PARTITIONTIME: it can be named, and is not part of *.
	Hidden bool
	// Exact means that Name matches only in its own case.
	Exact bool
}

// Range puts the target or the source of a statement in an expression's scope.
// The translator's own aliases begin with an underscore, so DuckAlias must not.
type Range struct {
	Alias     string
	DuckAlias string
	Columns   []Column
}

// Query is a query in DuckDB's SQL, whose columns are named c0, c1 and so on.
type Query struct {
	SQL string
	// Columns has an empty name where GoogleSQL gives none.
	Columns []typed.Field
	// Values are the same columns as operands, for duck.Coerce: a bare NULL or a literal is still known as one.
	Values []duck.Expr
}

// Query translates a query. The fields of a SELECT AS STRUCT become its columns.
func (env Environment) Query(n *syntax.Query) (result Query, err error) {
	defer catch(&err)
	t := env.begin(n)
	rows := t.query(scope{}, n)
	if rows.valueTable && rows.columns[0].value.Type.Is(typed.Struct) {
		from := t.subquerySource(rows, "")
		rows = project(from.columns, " FROM "+from.sql)
	}
	result.SQL = rows.sql
	for i, c := range rows.columns {
		result.Columns = append(result.Columns, typed.Field{Name: c.name, Type: c.value.Type.Settled()})
		c.value.SQL = columnName(i)
		result.Values = append(result.Values, c.value)
	}
	return result, nil
}

// Expr translates an expression that may name the columns of ranges. Only a bare name can be typed.Unrun.
func (env Environment) Expr(x syntax.Expr, ranges ...Range) (result duck.Expr, err error) {
	defer catch(&err)
	t, from := env.begin(x), &source{}
	for _, r := range ranges {
		table := tableSource(r)
		from.ranges, from.columns = append(from.ranges, table.ranges...), append(from.columns, table.columns...)
	}
	if path, ok := x.(*syntax.Path); ok {
		return t.path(scope{from: from}, path), nil
	}
	return t.expr(scope{from: from}, x), nil
}

// Type resolves a type.
func (env Environment) Type(n *syntax.Type) (result typed.Type, err error) {
	defer catch(&err)
	return env.begin(n).typeOf(n), nil
}

// translator translates one query or expression. Its methods unwind to catch when they refuse.
type translator struct {
	Environment
	functions library
	// rules are the warehouse's switches for values, within an overload's body too. They are empty for BigQuery.
	rules standard.Rules
	// expanding is set within the body of an overload, where Dialect is GoogleSQL.
	expanding *expansion
	// warehouse is the name that messages use.
	warehouse string
	// structs holds the fields of each struct that the query builds, so that literals among them still coerce.
	structs               map[string][]duck.Expr
	aliases, depth, spent int
	// inlining holds the calls of temporary functions and overloads that are being expanded, outermost first.
	inlining []syntax.Node
	// inValue says that a query is part of an expression.
	inValue bool
	// inTry is set within the argument of TRY.
	inTry bool
}

func (env Environment) begin(root syntax.Node) *translator {
	env.Dialect = cmp.Or(env.Dialect, googleSQL)
	t := &translator{Environment: env, functions: libraryOf(env.Dialect), warehouse: env.Dialect.Warehouse(), structs: map[string][]duck.Expr{}}
	if t.standard() {
		t.rules.Values = &env.Dialect.Values
	}
	if env.Dialect.Documents.Implicit {
		t.rules.Unwrap = env.Dialect.Documents.Unwrap
	}
	t.requireParsed(root)
	syntax.Inspect(root, func(n syntax.Node) bool {
		if literal, ok := n.(*syntax.Literal); ok {
			t.Zones = temporal.NoteZone(t.Zones, literal.Value)
		}
		return true
	})
	return t
}

// standard reports whether the SQL at hand is free of the restrictions that only GoogleSQL has.
func (t *translator) standard() bool { return !t.Dialect.IsGoogleSQL() }

// alias returns a name that nothing else in the SQL has.
func (t *translator) alias() string {
	t.aliases++
	return "_t" + strconv.Itoa(t.aliases)
}

func columnName(position int) string { return "c" + strconv.Itoa(position) }
