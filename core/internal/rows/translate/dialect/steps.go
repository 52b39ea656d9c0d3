package dialect

import "github.com/increlab/increlab/core/internal/sql/typed"

// Steps are the switches of statements, tables and transactions.
type Steps struct {
	// Standard means that statements are as in standard SQL: a DELETE needs no WHERE, and a temporary table outlives its script.
	Standard     bool
	Transactions Transactions
	// TruncateCommits means that TRUNCATE ends the open transaction.
	TruncateCommits bool
	Duplicates      Duplicates
	Assignment      Assignment
	// LiteralsFitAnything lets a string literal go into a column of any type, whatever Assignment says.
	LiteralsFitAnything bool
	// LooseDecimals means that a decimal column which a table takes from a query holds any number of decimals.
	LooseDecimals bool
	// ShortRows lets an INSERT without a list of columns leave out the last of them.
	ShortRows bool
	// EnforcesKeys means that PRIMARY KEY, UNIQUE and FOREIGN KEY refuse rows, and are not just hints.
	EnforcesKeys bool
	// Retypes means that ALTER TABLE can give a column another kind of type.
	Retypes bool
	// Format is that of a table that names none, where tables are files in a lake.
	Format string
	// HiveDefinitions means that ALTER and DROP quote names with backticks, though queries do not.
	HiveDefinitions bool
	// PartitionsMove means that a table in Hive's layout moves its partition columns to the end. Otherwise they must be there.
	PartitionsMove bool
	// Unnamed is the name that a table gives a column which has none. If it is empty, such a table is refused.
	Unnamed string
	// NamesByText means instead that such a column is named after its expression, which is not followed here.
	NamesByText bool
	// NullColumn is the kind of the column that a table makes of a bare NULL, if not an integer. With typed.Null, such a table is refused.
	NullColumn typed.Kind
	// NoZonesInHive means that a table in Hive's layout cannot hold a time with a zone.
	NoZonesInHive bool
	// IdleSettings are the beginnings of the names of session settings that bear on no row, in lower case and with spaces between.
	IdleSettings string
}

// Transactions is when a warehouse's statements are undone.
type Transactions int

// The ways of transactions.
const (
	// WithinScript is for a BEGIN that lasts to the end of its script at most.
	WithinScript Transactions = iota
	// WholeScript makes each script one transaction.
	WholeScript
	// AroundModel is dbt's own transaction around a model and its hooks. Outside it, each script is one.
	AroundModel
	// OnRequest commits each statement, except after a BEGIN. A statement that defines a table commits all before it.
	OnRequest
	// NoTransactions commits each statement.
	NoTransactions
)

// Duplicates is when a MERGE refuses a target row that several source rows match.
type Duplicates int

// The rules for duplicates.
const (
	// AnyPartnerOfChanged refuses if the MERGE can update, and a clause applies to any of the source rows.
	AnyPartnerOfChanged Duplicates = iota
	// ChangedTwice refuses if clauses apply to two of them.
	ChangedTwice
	// UpdatedAndChanged is ChangedTwice, but a row may be deleted twice.
	UpdatedAndChanged
	// SameClauseTwice refuses if two of them choose the same clause, or both choose none.
	SameClauseTwice
)

// Assignment is how far a value is cast to fit its column. Each allows what those before it do.
type Assignment int

// The rules of assignment.
const (
	// Widening casts only where nothing is lost.
	Widening Assignment = iota
	// WithinFamily casts any number to any other, and any date or time to any other.
	WithinFamily
	// AlsoToText casts anything to a string.
	AlsoToText
	// AnyCast does whatever CAST does.
	AnyCast
)
