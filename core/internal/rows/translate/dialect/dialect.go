// Package dialect describes how a warehouse's SQL differs from the GoogleSQL that the translator's function libraries implement.
// It is plain data, and the zero value of every switch is what BigQuery does.
package dialect

import (
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

// Dialect is one warehouse's SQL. It is not changed once it has been made.
type Dialect struct {
	// Name is the warehouse's, as messages write it.
	Name string
	// Types maps the warehouse's name of a type, in upper case, to ours: "TIMESTAMP_NTZ": "DATETIME".
	Types map[string]string
	// Same lists, with spaces between, the core functions that mean exactly the same here.
	Same string
	// Functions are the rest. They are tried in order: for the exact kinds, then with GoogleSQL's coercions,
	// and, if neither Custom nor Same takes the call, with the dialect's.
	// The list is made when it is asked for, to keep the start short.
	Functions func() []Overload
	// Custom holds functions written in Go, where a table will not do, by their names in lower case.
	// An overload may call one whose name is not the core's; one that begins with _ is for overloads alone.
	Custom map[string]duck.Function
	// Casts are the functions that, given one argument, cast it to one of the warehouse's types: "int": "INT", "try_to_date": "TRY DATE".
	Casts map[string]string
	// Units maps spellings of date parts, in lower case, to ours: "dd": "DAY". Our own spellings need no entry.
	Units map[string]string

	Values  Values
	Queries Queries
	Steps   Steps

	Documents Documents
	// BeforeCast, if set, takes a value toward a type in ways that no switch describes. The cast goes on from what it gives.
	BeforeCast func(x duck.Expr, to typed.Type, safe bool) (duck.Expr, error)
	// AfterCast, if set, finishes a written cast of x, for types that Types does not tell apart.
	AfterCast func(x, result duck.Expr, typeName string) (duck.Expr, error)

	// Session states the settings that are assumed.
	Session messages.Text
}

// IsGoogleSQL reports whether the types and the functions are the core's own.
func (d *Dialect) IsGoogleSQL() bool { return d == nil || d.Types == nil }

// Warehouse is the name for messages.
func (d *Dialect) Warehouse() string {
	if d == nil || d.Name == "" {
		return "BigQuery"
	}
	return d.Name
}

// FirstArgument stands in Casts for a type that the call itself names, before the value.
const FirstArgument = "$1"

// Refused is the Gives of a signature that the warehouse rejects.
const Refused = "!"

// Overload is one signature of a function, and its meaning. It is an alias so that tables need not name the fields.
type Overload = struct {
	// Names are the function's names in lower case, with spaces between.
	Names string
	// Takes lists the arguments, with commas between. Each is one of our kinds (or several: "DATE|DATETIME"), ANY, NUMBER or TIME_LIKE;
	// or "unit", a date part as a bare word or a string, perhaps with those allowed: "unit:DAY|WEEK".
	// The last may end in "...", for any number of further arguments. "*" alone is the star of count(*).
	Takes string
	// Gives is a GoogleSQL expression, read as BigQuery would, in which $1 is the first argument and $* those of the "...".
	// The call's DISTINCT, ORDER BY, FILTER, NULLS and OVER go to each aggregate or window function in it.
	// A unit is written out, also as '$1'. The key of WITHIN GROUP is the last argument of mode and percentile_*.
	// It is "" for a signature that exists and cannot be run.
	Gives string
}
