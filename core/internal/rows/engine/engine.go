// Package engine is the generator's view of DuckDB, and of a warehouse that is made of it.
// The command and the browser each supply an Engine; nothing else in core knows which.
package engine

import (
	"time"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/scenario"
)

// Engine is one in-memory DuckDB connection that can reach no file or network, with its time zone at UTC.
type Engine interface {
	// Query runs one or more statements and returns the rows of the last. Callers cast every column
	// that they read to VARCHAR; a NULL is nil. The error's text is DuckDB's own.
	Query(sql string) ([][]*string, error)
}

// Database is a warehouse on an Engine. It serves one timeline after another.
type Database interface {
	dbt.Session
	// Start begins a timeline, with no tables.
	Start(setup Setup) error
	// SetClock begins a run.
	SetClock(now time.Time) error
	// LoadedType is the type to load a column as, given the one that it was read as and the one declared, if any.
	LoadedType(read, declared string) string
	// Load creates or replaces a table. Its cells are text, as Read gives it.
	Load(path []string, columns []scenario.Column, rows []scenario.Row) error
	// Execute runs a script up to the first statement that fails. after, which may be nil, hears of each.
	// The answer is nil unless the last statement is a query.
	Execute(script string, after func(Executed)) (*scenario.Answer, error)
	// Call makes a job's API call for the model at this.
	Call(job dbt.Job, this []string) error
	// OnlyReads reports whether a script is known to leave every lasting table as it is.
	OnlyReads(script string) bool
	// Prepare gives the session what a model's pre-hooks would leave in it, such as a macro or a variable.
	Prepare(hooks func() []string)
	// Select gives the rows of a script's last statement as a table would hold them. It changes no lasting table.
	Select(script string) (Contents, error)
	// Describe gives the columns of a script's last statement, without running it.
	Describe(script string) ([]scenario.Column, error)
	// Read gives the rows of a table or a view. A missing one has no columns.
	Read(path []string) (Contents, error)
	// Table describes the table or the view at path, if there is one.
	Table(path []string) (Table, bool)
	// Tables lists the path of every table and view, in order.
	Tables() [][]string
	// Ambiguous reports whether a MERGE of this run has chosen between several source rows for one target row.
	Ambiguous() bool
	// Close leaves the engine with nothing of this database.
	Close() error
}

// Setup is what a timeline needs of its database.
type Setup struct {
	// Catalog is where a session begins, and This is the model's relation.
	Catalog string
	This    dbt.Relation
	// Traits and Types are the adapter's, and Dialect is its SQL where that is translated. Left out, they are BigQuery's.
	Traits  *dbt.Traits
	Types   typed.Names
	Dialect *dialect.Dialect
	// Standard says that the statements are those of dbt's default macros, and not the warehouse's own.
	Standard bool
	// PassOver leaves empty a column that cannot be worked out and decides nothing, where the warehouse is emulated.
	PassOver bool
}

// Executed reports on one statement of a script.
type Executed struct {
	// Start and End are the statement's bytes in the script.
	Start, End int
	// Variables are the script's, as text.
	Variables scenario.Object
	Err       error
}

// Path is how a Database names a relation.
func Path(relation dbt.Relation) []string {
	if relation.Database == "" && relation.Schema == "" {
		return []string{relation.Identifier}
	}
	return []string{relation.Database, relation.Schema, relation.Identifier}
}
