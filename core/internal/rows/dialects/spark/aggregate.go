package spark

import (
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/jvm"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

var aggregates = []dialect.Overload{
	{"count", "ANY, ANY, ANY...", "count(_complete($1, $2, $*))"},
	{"count_if", "BOOL", "countif($1)"},
	{"bool_and every", "BOOL", "logical_and($1)"},
	{"bool_or any some", "BOOL", "logical_or($1)"},
	{"min max", "STRUCT|ARRAY", ""},
	{"median", "FLOAT64", "percentile_cont($1, 0.5)"},
	{"percentile", "FLOAT64, FLOAT64", "percentile_cont($1, $2)"},
	{"percentile_cont", "FLOAT64, FLOAT64", "percentile_cont($2, $1)"},
	{"percentile_disc", "FLOAT64, FLOAT64", "percentile_disc($2, $1)"},
	{"nth_value", "ANY, INT64, BOOL", ""},
	{"std", "FLOAT64", "stddev($1)"},
	{"listagg string_agg", "STRING", "string_agg($1, '')"},
	{"listagg string_agg", "STRING, STRING", "string_agg($1, $2)"},
}

var aggregateFunctions = map[string]translation{
	"first first_value any_value": fromEnd("first"),
	"count":                       count,
	"last last_value":             fromEnd("last"),
	"collect_list array_agg":      collect,
	"collect_set": func(c duck.Call) (duck.Expr, error) {
		c.Distinct = true
		return collect(c)
	},
}

func count(c duck.Call) (duck.Expr, error) {
	if c.Windowed && c.Distinct {
		return duck.Expr{}, duck.Reject(messages.New("translate.clause_not_taken", "function", "COUNT(DISTINCT …)", "clause", "OVER"))
	}
	return scalar.Functions()["count"].Translate(c)
}

// neighbour is LAG or LEAD, either of which is the other with a negative offset.
func neighbour(c duck.Call) (duck.Expr, error) {
	if len(c.Args) > 1 && c.Args[1].Literal != nil {
		if offset, err := strconv.Atoi(*c.Args[1].Literal); err == nil && offset < 0 {
			c.Name, c.Args = map[string]string{"lag": "lead", "lead": "lag"}[c.Name], slices.Clone(c.Args)
			c.Args[1].Expr = whole(-offset)
		}
	}
	return scalar.Functions()[c.Name].Translate(c)
}

// fromEnd is first or last, which take true as a second argument for IGNORE NULLS.
// Outside a window Spark promises no order, and here it is that of the rows.
func fromEnd(end string) translation {
	return func(c duck.Call) (duck.Expr, error) {
		args, err := c.Want(1, typed.Null, typed.Bool)
		if err != nil {
			return duck.Expr{}, err
		}
		if len(args) == 2 && args[1].Literal == nil {
			return duck.Expr{}, jvm.NotLiteral(c)
		}
		x, skipsNulls := args[0], c.Nulls == "IGNORE" || len(args) == 2 && strings.EqualFold(*args[1].Literal, "true")
		if c.Windowed {
			c.Name, c.Args, c.Nulls = end+"_value", c.Args[:1], map[bool]string{true: "IGNORE"}[skipsNulls]
			return scalar.Functions()[c.Name].Translate(c)
		}
		filter := ""
		if skipsNulls {
			filter = x.SQL + " IS NOT NULL"
		}
		return duck.As(scalar.Aggregated(c, end, x.SQL, filter), x.Type.Settled()), nil
	}
}

// collect leaves NULLs out, and gives an empty array for no rows.
func collect(c duck.Call) (duck.Expr, error) {
	args, err := c.Want(1, typed.Null)
	if err != nil {
		return duck.Expr{}, err
	}
	x := args[0]
	if x.Type.Is(typed.Array) {
		return duck.Expr{}, c.Unsupported(x.Type.String())
	}
	// Spark's order for a set is that of a hash table, which no model can count on. Sorted, it is the same in every run.
	list := scalar.Aggregated(c, "list", x.SQL, x.SQL+" IS NOT NULL")
	if c.Distinct {
		list = "list_sort(" + list + ")"
	}
	return duck.As("coalesce("+list+", [])", typed.ArrayOf(x.Type.Settled())), nil
}

// complete packs the arguments of count(a, b), which counts only the rows where none is NULL.
func complete(c duck.Call) (duck.Expr, error) {
	var values, tests []string
	for _, arg := range c.Args {
		values, tests = append(values, "CAST(["+arg.SQL+"] AS VARCHAR)"), append(tests, arg.SQL+" IS NOT NULL")
	}
	return duck.As("CASE WHEN "+strings.Join(tests, " AND ")+" THEN "+strings.Join(values, " || ")+" END", typed.Of(typed.String)), nil
}
