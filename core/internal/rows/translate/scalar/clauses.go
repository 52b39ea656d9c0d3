package scalar

import (
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

const (
	collectors    = "array_agg array_concat_agg string_agg"
	takesDistinct = "array_agg string_agg count countif sum avg min max any_value logical_and logical_or bit_and bit_or bit_xor" +
		" stddev stddev_samp stddev_pop variance var_samp var_pop"
	takesNulls = "array_agg first_value last_value nth_value percentile_cont percentile_disc"
	needsOrder = "rank dense_rank percent_rank cume_dist ntile lag lead first_value last_value nth_value"
	takesFrame = "first_value last_value nth_value"
)

// withClausesChecked rejects the clauses that BigQuery does not allow in a call, most of which DuckDB would.
func withClausesChecked(class duck.Class, translate translation) translation {
	return func(c duck.Call) (duck.Expr, error) {
		if c.Standard && class != duck.Scalar {
			return withStandardClauses(class, translate, c)
		}
		name := strings.ToUpper(c.Name)
		if clause := forbiddenClause(class, c); clause != "" {
			return duck.Expr{}, duck.Reject(messages.New("scalar.clause_forbidden", "function", name, "clause", clause))
		}
		if class == duck.Window && !c.Windowed || among(c.Name, needsOrder) && !strings.Contains(c.Over, "ORDER BY") {
			clause := "OVER (…)"
			if among(c.Name, needsOrder) {
				clause = "OVER (ORDER BY …)"
			}
			return duck.Expr{}, duck.Reject(messages.New("scalar.clause_needed", "function", name, "clause", clause))
		}
		return translate(c)
	}
}

// withStandardClauses takes the clauses that other warehouses allow, where DuckDB means the same by them.
func withStandardClauses(class duck.Class, translate translation, c duck.Call) (duck.Expr, error) {
	if !among(c.Name, collectors+" any_value min_by max_by") {
		c.OrderBy = ""
	}
	rest := c
	rest.OrderBy = ""
	if among(c.Name, "lag lead array_agg") {
		rest.Nulls = ""
	}
	if !among(c.Name, takesFrame) {
		rest.Over = ""
	}
	if clause := forbiddenClause(class, rest); clause != "" {
		return duck.Expr{}, c.Unsupported("… " + clause + " …")
	}
	return translate(c)
}

func forbiddenClause(class duck.Class, c duck.Call) string {
	collects := among(c.Name, collectors) && !c.Windowed
	switch {
	case c.Windowed && (class == duck.Scalar || c.Name == "array_concat_agg"):
		return "OVER"
	case c.Distinct && !among(c.Name, takesDistinct):
		return "DISTINCT"
	case c.Distinct && len(c.Args) > 0 && !isOrdered(c.Args[0].Type):
		return "DISTINCT " + string(c.Args[0].Type.Kind)
	case c.Nulls != "" && (!among(c.Name, takesNulls) || c.Windowed && class == duck.Aggregate):
		return c.Nulls + " NULLS"
	case c.OrderBy != "" && !collects:
		return "ORDER BY"
	case c.Limit != nil && !collects:
		return "LIMIT"
	case class == duck.Window && !among(c.Name, takesFrame) && hasFrame(c.Over):
		return "ROWS / RANGE"
	}
	return ""
}

func hasFrame(over string) bool {
	over = strings.TrimSpace(over)
	return strings.HasSuffix(over, " PRECEDING") || strings.HasSuffix(over, " FOLLOWING") || strings.HasSuffix(over, " CURRENT ROW")
}

func over(c duck.Call) string {
	if !c.Windowed {
		return ""
	}
	return " OVER (" + c.Over + ")"
}

// notConstant refuses an argument that is not a literal. BigQuery may take a variable or a constant expression there.
func notConstant(c duck.Call) error {
	return c.Unsupported("<expression>")
}

// wholeConstant spells x, which must be an integer literal of at least minimum.
func wholeConstant(c duck.Call, x duck.Expr, minimum int64) (string, error) {
	if x.Literal == nil {
		return "", notConstant(c)
	}
	n, err := strconv.ParseInt(*x.Literal, 10, 64)
	if err != nil {
		n, err = strconv.ParseInt(*x.Literal, 0, 64)
	}
	if err != nil || n < minimum || !x.Type.Is(typed.Int64) {
		return "", duck.Reject(messages.New("scalar.too_small", "function", strings.ToUpper(c.Name), "minimum", strconv.FormatInt(minimum, 10)))
	}
	return strconv.FormatInt(n, 10), nil
}
